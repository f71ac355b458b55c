import math

import numpy as np
import pytest

from pyml.workbench.lessons.figures.what_is_learning import cross_validated_error
from tests.support.course import score, shown

SLUG = "what-is-learning"


def test_the_cut_between_two_species():
    assert shown(SLUG, 0).facts == {"wrong": 89, "fewest": 9, "birds": 219}
    assert shown(SLUG, 0, "cut=44.6,0").facts["wrong"] == 9


@pytest.mark.parametrize(("kind", "labels"), [("all", 342), ("some", 9), ("none", 0)])
def test_each_kind_of_learning_finds_the_species(kind, labels):
    facts = shown(SLUG, 1, f"labels={kind}").facts
    assert facts["labels"] == labels
    assert facts["agreement"] > 0.9


def test_the_memoriser_wins_in_training_and_loses_on_new_rows():
    samples = [shown(SLUG, 2, f"seed={seed}").facts for seed in range(21)]
    assert round(100 * samples[0]["memoriser"][1], 1) == 21.5
    assert samples[0]["line"] == pytest.approx((0.16, 0.14), abs=5e-4)
    assert all(facts["memoriser"][0] == 0 < facts["line"][0] for facts in samples)
    assert all(facts["memoriser"][1] > facts["line"][1] for facts in samples)


def test_a_middling_depth_does_best():
    results = [shown(SLUG, 3, f"max_depth={depth}") for depth in (1, 2, "none")]
    assert [score(result) for result in results] == pytest.approx([0.81, 0.87, 0.81])
    assert score(results[-1], "train") == 1
    assert 2 * 1000 * math.exp(-2 * 1000 * 0.1**2) < 1 / 100_000


def test_cross_validation_is_steadier_than_one_hold_out():
    facts = shown(SLUG, 4).facts
    assert [facts["single"].min(), facts["single"].max()] == pytest.approx([0.05, 0.35])
    assert [facts["crossed"].min(), facts["crossed"].max()] == pytest.approx([0.15, 0.18])
    assert round(facts["risk"], 2) == 0.14


def test_each_model_wins_once():
    errors = shown(SLUG, 5).facts["errors"]
    assert errors.argmin(axis=1).tolist() == [0, 1, 2, 3]
    assert errors[0, 2] > 0.3
    assert errors[2, 2] < 0.02


@pytest.mark.parametrize("seed", range(3))
def test_the_unlimited_tree_loses_to_the_small_one(seed):
    deep, small = shown(SLUG, 6, f"seed={seed}"), shown(SLUG, 6, f"seed={seed}&max_depth=3")
    assert score(deep, "train") == 1 > score(small, "train")
    assert score(deep) < score(small) - 0.02


def test_the_exercise_is_the_mean_of_the_folds_error_rates():
    drawn = cross_validated_error(np.random.default_rng(0))
    mistakes = np.array(drawn.values["mistakes"].replace(" and", ",").split(","), dtype=float)
    assert drawn.answer == pytest.approx(np.mean(mistakes / int(drawn.values["size"])))
