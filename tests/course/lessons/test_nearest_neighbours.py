import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.calls.workspace import picture
from pyml.workbench.lessons.figures.nearest_neighbours import jaccard_distance
from tests.support.course import figures_of, score, shown
from tooling.lessons import FOLDER, read_lesson

SLUG = "nearest-neighbours"


def test_the_vote_on_the_new_bird():
    five = shown(SLUG, 0)
    assert five.facts == shown(SLUG, 0, "bird=190,44").facts == {"votes": [2, 3], "winner": "Chinstrap"}
    assert "probability 0.6." in five.readout
    assert shown(SLUG, 0, "k=1").facts == {"votes": [1, 0], "winner": "Adelie"}


def test_a_middling_k_does_best_and_leave_one_out_finds_it():
    results = [shown(SLUG, 1, f"n_neighbors={k}") for k in (1, 15, 200)]
    assert (results[0].rows["train"], score(results[0], "train")) == (200, 1)
    assert [score(result) for result in results] == [0.80, 0.865, 0.5]
    settings = figures_of(read_lesson(FOLDER / f"{SLUG}.md"))[1]["settings"]
    _, left_out = (
        layer for layer in run(picture(settings, "neighbour_count")).layers if layer.type == "line"
    )
    assert left_out.x[left_out.y.argmax()] == 5
    assert max(left_out.y[0], left_out.y[-1]) < left_out.y[(left_out.x >= 3) & (left_out.x <= 25)].min()


def test_scaling_rescues_the_bill():
    scores = [score(shown(SLUG, 2, f"prep.scale={scale}")) for scale in ("false", "true")]
    assert scores == pytest.approx([0.70, 0.92], abs=0.005)


def test_the_metric_matters():
    def accuracies(seed):
        metrics = ("euclidean", "manhattan", "cosine", "mahalanobis")
        return [shown(SLUG, 3, f"metric={metric}&seed={seed}").facts["accuracy"] for metric in metrics]

    assert [f"{accuracy:.0%}" for accuracy in accuracies(0)] == ["78%", "76%", "72%", "96%"]
    assert all(scores[-1] > max(scores[:-1]) + 0.1 for scores in map(accuracies, (1, 2, 3)))


@pytest.mark.parametrize(("metric", "area"), [("euclidean", np.pi), ("manhattan", 2), ("cosine", 36 / 2)])
def test_each_unit_ball_has_its_area(metric, area):
    shaded = shown(SLUG, 3, f"metric={metric}").pictures[0].layers[0].depth > 0
    assert 36 * shaded.mean() == pytest.approx(area, rel=0.05)


def test_goods_that_nobody_buys_shrink_hamming_and_not_jaccard():
    small, large = shown(SLUG, 4).facts, shown(SLUG, 4, "goods=40").facts
    assert (small["hamming"]["cd"], small["jaccard"]["cd"], large["hamming"]["cd"]) == (0.75, 0.75, 0.075)
    assert large["jaccard"] == small["jaccard"]
    assert shown(SLUG, 4, "basket=cd").facts["jaccard"]["c"] == 0.5


def test_cosine_distance_cannot_tell_rings_apart():
    assert score(shown(SLUG, 5)) == pytest.approx(0.5, abs=0.05)
    assert score(shown(SLUG, 5, "metric=euclidean")) == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_agrees_with_pythons_sets(seed):
    drawn = jaccard_distance(np.random.default_rng(seed))
    first, second = (set(drawn.values[name].split(", ")) for name in ("first", "second"))
    assert drawn.answer == pytest.approx(1 - len(first & second) / len(first | second))
    assert drawn.values["shared"] == str(len(first & second))
