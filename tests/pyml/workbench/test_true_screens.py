"""What a picture or sentence prints can be checked by hand against the data."""

import re
from datetime import date, timedelta

import numpy as np
import pytest

from pyml.workbench.catalog import MODELS
from tests.support.own_files import as_csv, opened_as
from tests.support.weighted_views import numbers_in, picture_of, probe_of, run_of, scene_of, sentence_of
from tests.support.workbench import call

CLOSE = "data=drawn&split.test=0&data.points=" + ";".join(
    [*(f"{x},0,A" for x in (-2, -1, 0, 1.26)), *(f"{x},0,B" for x in (1.27, 1.8, 2, 2.6))]
)


def test_a_threshold_between_close_values_has_a_further_digit_everywhere():
    link = f"{CLOSE}&model=tree"
    assert sentence_of(link, 1).startswith("Is x ≤ 1.265? Of 8 rows")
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
    assert "there is one try" in call("run", dragged).main.plot.caption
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
