import re

import numpy as np
import pytest

from pyml.workbench.lessons.figures.nearest_neighbours import jaccard_distance
from tests.support.course import says, score, shown
from tests.support.lesson_outputs import picture
from tooling.lessons import FOLDER

SLUG = "nearest-neighbours"
QUERY, VOTE, CHOOSING, UNITS, METRICS, BASKETS, RINGS = range(7)


def test_the_table_lists_the_five_nearest_penguins():
    text, facts = (FOLDER / f"{SLUG}.md").read_text("utf-8"), shown(SLUG, QUERY).facts
    rows = re.findall(r"^\| (\d+) \| (\S+) \| (\S+) \| (\w+) \|$", text, re.M)
    for row, (flipper, bill), species in zip(rows, facts["nearest"], facts["species"], strict=True):
        for written, value in zip(row[:3], (flipper, bill, np.hypot(flipper - 190, bill - 44)), strict=True):
            says(written, value)
        assert row[3] == ("Adelie", "Chinstrap")[species]
    says("1.6", facts["nearest"][0, 1] - 44)


def test_the_vote_on_the_new_penguin():
    five, one = (shown(SLUG, VOTE, f"k={k}").facts for k in (5, 1))
    assert (five["winner"], one["winner"], one["votes"]) == ("Chinstrap", "Adelie", [1, 0])
    says("0.6", five["votes"][1] / 5)


def test_leave_one_out_finds_a_medium_k():
    result = shown(SLUG, CHOOSING)
    assert (result.rows["train"], score(result, "train")) == (200, 1)
    plot = picture(SLUG, CHOOSING, "neighbour_count", "n_neighbors=100")
    _, left_out = (layer for layer in plot.layers if layer.type == "line")
    assert left_out.x[[0, left_out.y.argmax(), -1]].tolist() == [1, 5, 100]
    says("0.79", left_out.y[0])
    says("0.875", left_out.y.max())
    says("0.5", left_out.y[-1])


def test_standardisation_lets_the_bill_count():
    says("0.70", score(shown(SLUG, UNITS)))
    says("0.92", score(shown(SLUG, UNITS, "prep.scale=true")))


def test_the_metric_matters():
    def accuracies(seed):
        metrics = ("euclidean", "manhattan", "cosine", "mahalanobis")
        return [shown(SLUG, METRICS, f"metric={metric}&seed={seed}").facts["accuracy"] for metric in metrics]

    assert [f"{accuracy:.0%}" for accuracy in accuracies(0)] == ["78%", "76%", "72%", "96%"]
    assert all(scores[-1] > max(scores[:-1]) + 0.1 for scores in map(accuracies, (1, 2, 3)))


@pytest.mark.parametrize(("metric", "area"), [("euclidean", np.pi), ("manhattan", 2), ("cosine", 36 / 2)])
def test_each_unit_ball_has_its_area(metric, area):
    shaded = shown(SLUG, METRICS, f"metric={metric}").pictures[0].layers[0].depth > 0
    assert 36 * shaded.mean() == pytest.approx(area, rel=0.05)


def test_goods_that_nobody_buys_shrink_hamming_and_not_jaccard():
    small, large = shown(SLUG, BASKETS).facts, shown(SLUG, BASKETS, "goods=40").facts
    says("0.75", small["hamming"]["cd"])
    says("0.75", small["jaccard"]["cd"])
    says("0.075", large["hamming"]["cd"])
    assert large["jaccard"] == small["jaccard"]
    assert shown(SLUG, BASKETS, "basket=cd").facts["jaccard"]["c"] == 0.5


def test_cosine_distance_cannot_tell_rings_apart():
    assert score(shown(SLUG, RINGS)) == pytest.approx(0.5, abs=0.05)
    assert score(shown(SLUG, RINGS, "metric=euclidean")) == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_agrees_with_pythons_sets(seed):
    drawn = jaccard_distance(np.random.default_rng(seed))
    first, second = (set(drawn.values[name].strip("{}").split(", ")) for name in ("first", "second"))
    assert drawn.answer == pytest.approx(1 - len(first & second) / len(first | second))
    assert drawn.values["shared"] == str(len(first & second))
