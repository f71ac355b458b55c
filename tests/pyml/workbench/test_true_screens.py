"""What a picture or sentence prints can be checked by hand against the data."""

import re
from datetime import date, timedelta

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.catalog import MODELS
from tests.support.own_files import as_csv, opened_as
from tests.support.weighted_views import (
    layers_of,
    numbers_in,
    picture_of,
    probe_of,
    run_of,
    scene_of,
    sentence_of,
)
from tests.support.workbench import call

CLOSE = "data=drawn&split.test=0&data.points=" + ";".join(
    [*(f"{x},0,A" for x in (-2, -1, 0, 1.26)), *(f"{x},0,B" for x in (1.27, 1.8, 2, 2.6))]
)


def test_a_threshold_between_close_values_has_a_further_digit_everywhere():
    link = f"{CLOSE}&model=tree"
    assert sentence_of(link, 1).startswith("Is x ≤ 1.265? Of 8 examples")
    assert picture_of(link, "tree").nodes[0].test == "≤ 1.265"
    assert "x > 1.265" in probe_of(link, 2, 0).text
    for ensemble in ("adaboost", "gradient_boosting"):
        assert (
            picture_of(f"{CLOSE}&model={ensemble}&n_estimators=1", "newest_tree").nodes[0].test == "≤ 1.265"
        )


@pytest.mark.parametrize(
    "settings", ["data=moons&data.noise=1", "data=wine&prep.scale=true", "data=auto_mpg"]
)
def test_a_hand_count_agrees_at_every_node(settings):
    link = f"{settings}&model=tree&max_depth=6"
    scene = scene_of(link)
    nodes = {node.id: node for node in picture_of(link, "tree").nodes}
    reaching = {0: scene.plan.features.take(scene.prepared.rows)}
    for node in list(nodes.values())[1:]:
        parent = nodes[node.parent]
        values = reaching[parent.id][parent.label]
        says_yes = (
            values == parent.test[2:] if parent.test[0] == "=" else values <= numbers_in(parent.test)[0]
        )
        reaching[node.id] = reaching[parent.id].take(np.flatnonzero(says_yes == (node.branch == "yes")))
        assert len(reaching[node.id]) == node.rows


@pytest.mark.parametrize("data", ["moons", "iris"])
def test_a_hand_count_agrees_with_every_bin(data):
    link = f"data={data}&model=id3&max_depth=1&split.test=0"
    root, *bins = picture_of(link, "tree").nodes
    values = scene_of(link).plan.features[root.label]
    for node in bins:
        ends = numbers_in(node.branch)
        low, high = {"<": [-np.inf, *ends], "≥": [*ends, np.inf]}.get(node.branch[0], ends)
        assert ((low <= values) & (values < high)).sum() == node.rows
        assert len(node.branch) < 20


def test_a_date_is_rounded_to_the_side_that_keeps_the_count():
    days = [str(date(2024, 1, 1) + timedelta(day)) for day in range(10)]
    given = opened_as(as_csv({"day": days, "kind": ["a"] * 5 + ["b"] * 5}), "kind") | {"split.test": "0"}
    assert call("picture", given | {"model": "tree"}, kind="tree").nodes[0].test == "≤ 2024-01-05"
    nodes = call("picture", given | {"model": "id3", "prep.bins": "2"}, kind="tree").nodes
    assert [node.branch for node in nodes[1:]] == ["< 2024-01-06", "≥ 2024-01-06"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ("tol=0", "It has converged"),
        ("tol=0&max_iter=1", "at its limit of 1 update."),
        ("tol=100&data.n=3000", "less than the tolerance"),
    ],
)
def test_k_means_says_why_it_stops(settings, reason):
    assert reason in run_of(f"data=moons&model=kmeans&{settings}").timeline.sentence


def test_dragged_centres_replace_the_tries_and_the_picture_says_so():
    link = {"v": "2", "data": "iris", "model": "kmeans"}
    dragged = link | call("drag", link, action="centre", index=0, x=5, y=3)
    assert "there is only one start" in call("run", dragged).main.plot.caption
    [tries] = [control for control in MODELS["kmeans"].controls if control.key == "n_init"]
    assert dragged["init"] not in tries.when["init"]


@pytest.mark.parametrize("model", ["linear", "lasso", "naive_bayes", "mlp", "tree", "pca", "kmeans"])
@pytest.mark.parametrize("reduced", [{}, {"prep.pca": "3"}], ids=["columns", "components"])
def test_no_python_name_reaches_a_picture(model, reduced):
    rng = np.random.default_rng(0)
    columns = {
        "size": rng.normal(size=60).round(2),
        "sex": rng.choice(["female", "male", ""], 60),
        "joined": [str(date(2024, 1, 1) + timedelta(int(day))) for day in rng.integers(300, size=60)],
        "notes": [" ".join(rng.choice(["late", "kind", "slow", "good", "very"], 8)) for _ in range(60)],
        "result": rng.choice(["yes", "no"], 60) if model == "naive_bayes" else rng.normal(size=60).round(2),
    }
    settings = opened_as(as_csv(columns), "result", model=model) | reduced
    settings |= {"max_iter": "3"} if model == "mlp" else {}
    shown = call("run", settings)
    results = [shown.main, shown.timeline, call("probe", settings, x=0, y=0)]
    results += [call("picture", settings, kind=view.kind) for view in shown.views if view.place == "side"]
    assert re.findall(r"\w*(?:_None|__|_days|_month|sex_|\bx\d+\b(?!=)|\bpca\d)\w*", repr(results)) == []


A_AND_C = "data=drawn&data.points=" + ";".join(f"{i},{i % 3},{'AC'[i > 11]}" for i in range(24))


@pytest.mark.parametrize("model", ["tree", "logistic", "svm", "naive_bayes"])
def test_a_drawing_of_a_and_c_has_no_b_and_c_keeps_its_colour(model):
    link = f"{A_AND_C}&model={model}"
    shown = run_of(link)
    pictures = [shown.main.plot, call("sketch", link).plot, call("thumbnail", link)]
    for picture in pictures:
        assert [(key.label, key.tone) for key in picture.legend[:2]] == [("A", 0), ("C", 2)]
        assert any(
            np.array_equal(points.tones, [0] * 12 + [2] * 12) for points in layers_of(picture, "points")
        )
    assert set(layers_of(shown.main.plot, "surface")[0].tones.flat) == {0, 2}
    pictures += [
        picture_of(link, view.kind)
        for view in shown.views
        if not view.costly and view.place != "explain" and view.kind != "summary"
    ]
    assert picture_of(link, "confusion").x.names == ["A", "C"]
    assert not re.search(r"\bB\b", repr([pictures, call("review", link)]))


def test_a_tree_and_a_prediction_show_c_in_its_colour():
    assert [tone for tone, _ in picture_of(A_AND_C, "tree").nodes[0].shares] == [0, 2]
    details = call("predict_row", A_AND_C, row={"x": "20", "y": "0"}).details
    assert [(line.label, line.tone) for line in details] == [("C", 2), ("A", 0)]


@pytest.mark.parametrize(
    ("data", "model"),
    [
        *((data, "tree") for data in ("iris", "wine", "auto_mpg", "breast_cancer", "digits")),
        ("penguins", "forest"),
        ("penguins", "knn"),
        ("wine", "kmeans"),
    ],
)
def test_the_default_background_agrees_with_the_model_at_most_points(data, model):
    scene = scene_of(f"data={data}&model={model}")
    plane, rows = run(scene.plane()), np.arange(len(scene.data.table))
    x, y = plane.project(rows)
    drawn = np.isfinite(x + y)
    behind = scene.model.predict(plane.inputs_at(x[drawn], y[drawn]))
    real = scene.model.predict(run(scene.experiment.inputs(rows[drawn])))
    assert np.mean(np.abs(behind - real) < 3.76 if data == "auto_mpg" else behind == real) > 0.85


def test_every_species_has_a_region_and_a_small_picture_says_that_it_is_a_slice():
    [surface] = layers_of(run_of("data=penguins&model=forest").main.plot, "surface")
    assert (np.bincount(surface.tones.flat) / surface.tones.size).min() > 0.1
    small = call("thumbnail", "data=wine&model=tree")
    assert set(layers_of(small, "surface")[0].tones.flat) == {0, 1, 2}
    assert numbers_in(small.caption, "slice matches")[0] > 80
    assert call("thumbnail", "data=moons&model=tree").caption == ""


def test_a_centre_is_drawn_at_the_mean_of_its_rows():
    *_, points, _, centres = layers_of(run_of("data=wine&model=kmeans").main.plot, "points")
    np.testing.assert_allclose(centres.x, [points.x[points.tones == tone].mean() for tone in range(3)])
