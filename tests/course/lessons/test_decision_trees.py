import numpy as np
import pytest

from pyml.datasets import generate
from pyml.metrics import entropy, gini_impurity
from pyml.workbench.lessons.figures.decision_trees import gini_gain
from pyml.workbench.results.picture_types import Line
from tests.support.course import score, shown

SLUG = "decision-trees"


def test_one_question_gets_seven_at_best():
    cuts = [f"revision={hours + 0.5},0" for hours in range(9)]
    cuts += [f"column=sleep&sleep=0,{hours}" for hours in np.arange(3.25, 10, 0.5)]
    assert max(shown(SLUG, 0, cut).facts["right"] for cut in cuts) == 7
    assert shown(SLUG, 0, "revision=3.5,0").facts == {"yes": [3, 0], "no": [1, 4], "right": 7}


@pytest.mark.parametrize(("passed", "gini", "bits"), [(5, 0.5, 1), (8, 0.32, 0.722), (10, 0, 0)])
def test_the_impurities(passed, gini, bits):
    assert shown(SLUG, 1, f"passed={passed}").facts == pytest.approx(
        {"gini": gini, "entropy": bits}, abs=5e-4
    )


def test_without_its_minus_the_even_mix_scores_lowest():
    assert shown(SLUG, 1, "no_minus=true").facts["entropy"] == -1


def test_the_best_cut_is_the_one_that_the_tree_makes():
    best = shown(SLUG, 2, "revision=3.5,0&reveal=true")
    assert round(best.facts["gain"], 3) == 0.549
    assert (
        best.facts["gain"] == best.facts["gains"].max() > shown(SLUG, 2, "column=sleep").facts["gains"].max()
    )
    assert "3/8 × 0 − 5/8 × 0.722" in best.readout
    assert "is revision ≤ 3.5?" in best.readout


def test_ignoring_sizes_flatters_a_group_of_one():
    gains = [shown(SLUG, 2, f"revision=1.5,0&unweighted={flag}").facts["gain"] for flag in ("false", "true")]
    assert np.round(gains, 3).tolist() == [0.138, 0.507]


@pytest.mark.parametrize("unweighted", ["false", "true"])
def test_a_cut_beyond_every_student_gains_nothing(unweighted):
    assert shown(SLUG, 2, f"revision=9,0&unweighted={unweighted}").facts["gain"] == pytest.approx(0)


def test_the_timeline_has_five_splits_of_225_points():
    result = shown(SLUG, 3)
    assert (result.rows["train"], result.timeline.count) == (225, 5)


def test_depth_helps_and_then_overfits():
    stump, box, full = (shown(SLUG, 4, f"max_depth={depth}") for depth in (1, 4, "none"))
    assert [round(100 * score(tree)) for tree in (stump, box, full)] == [57, 79, 72]
    assert score(full, "train") == 1
    assert score(shown(SLUG, 4, "max_depth=none&min_samples_leaf=15")) > score(full) + 0.03


def test_a_regression_tree_is_a_staircase():
    def steps(depth):
        curve = [
            one for one in shown(SLUG, 5, f"max_depth={depth}").main.plot.layers if isinstance(one, Line)
        ]
        return len(np.unique(curve[-1].y))

    assert steps(2) == 4 < steps(4) <= 16
    assert score(shown(SLUG, 5, "max_depth=none"), "train") == pytest.approx(1)


def test_greed_misses_the_perfect_tree_for_xor():
    X, y = generate("xor", n=300, noise=0, seed=1)
    assert (((X[:, 0] > 0) != (X[:, 1] > 0)) == y).all()
    assert round(100 * score(shown(SLUG, 6), "train")) == 61
    by_seed = [score(shown(SLUG, 6, f"seed={seed}"), "train") for seed in range(13)]
    assert np.median(by_seed) < 0.7 < 0.9 < max(by_seed)
    deep = shown(SLUG, 6, "max_depth=6")
    assert score(deep) == 1
    assert deep.timeline.count + 1 > 4


def test_scaling_changes_no_score():
    assert score(shown(SLUG, 7)) == score(shown(SLUG, 7, "prep.scale=false"))


def test_four_even_classes():
    assert (entropy(list("abcd")), gini_impurity(list("abcd"))) == (2, 0.75)


@pytest.mark.parametrize("seed", range(10))
def test_the_exercise_agrees_with_the_counts_that_it_states(seed):
    drawn = gini_gain(np.random.default_rng(seed))
    (a, b), (c, d) = (map(int, drawn.values[side].split()[::3]) for side in ("left", "right"))
    assert a + b + c + d == 10
    after = (2 * a * b / (a + b) + 2 * c * d / (c + d)) / 10
    assert drawn.answer == pytest.approx(2 * (a + c) * (b + d) / 100 - after)
