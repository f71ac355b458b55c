import math

import numpy as np
import pytest

from pyml.datasets import generate
from pyml.workbench.lessons.figures._penguins import penguins
from pyml.workbench.lessons.figures.simple_rules import BILLS, LABELS
from pyml.workbench.lessons.figures.what_is_learning import cross_validated_error
from tests.support.course import says, score, shown
from tests.support.lesson_outputs import printed

SLUG = "what-is-learning"


def test_ten_real_penguins_that_no_threshold_separates():
    bills, species = penguins("bill_length_mm")
    assert set(zip(BILLS, LABELS, strict=True)) <= set(zip(bills[:, 0].round(), species, strict=True))
    assert shown(SLUG, 0).facts["wrong"] == [38, 39, 41, 46]
    assert shown(SLUG, 0, "threshold=42").facts["wrong"] == [46]
    assert all(shown(SLUG, 0, f"threshold={threshold}").facts["wrong"] for threshold in range(34, 55))


def test_the_threshold_between_two_species():
    assert shown(SLUG, 1).facts == {"wrong": 89, "fewest": 9, "birds": 219}
    assert shown(SLUG, 1, "cut=44.6,0").facts["wrong"] == 9


@pytest.mark.parametrize(("kind", "labels"), [("all", 342), ("some", 9), ("none", 0)])
def test_each_kind_of_learning_finds_the_species(kind, labels):
    facts = shown(SLUG, 2, f"labels={kind}").facts
    assert facts["labels"] == labels
    assert facts["agreement"] > 0.9


def test_the_memoriser_wins_in_training_and_loses_on_the_test_set():
    samples = [shown(SLUG, 3, f"seed={seed}").facts for seed in range(21)]
    says("21.5%", samples[0]["memoriser"][1])
    assert samples[0]["line"] == pytest.approx((0.16, 0.14), abs=5e-4)
    assert all(facts["memoriser"][0] == 0 < facts["line"][0] for facts in samples)
    assert all(facts["memoriser"][1] > facts["line"][1] for facts in samples)


def test_a_grid_of_middle_size_does_best():
    coarse, middle, fine = (shown(SLUG, 4, f"cells={cells}").facts["errors"] for cells in (2, 4, 32))
    says("16%", coarse[0])
    says("18%", coarse[1])
    says("10%", middle[1])
    says("2%", fine[0])
    says("37%", fine[1])
    X, y = generate("moons", n=200, noise=0.6, seed=0)
    quadrants = (X > 0) @ [1, 2]
    assert coarse[0] == min(np.mean((rule >> quadrants) % 2 != y) for rule in range(16))


def test_the_bound_for_a_thousand_rules():
    assert 2 * 1000 * math.exp(-2 * 1000 * 0.1**2) < 1 / 100_000


def test_cross_validation_is_steadier_than_one_hold_out():
    facts = shown(SLUG, 5).facts
    assert [facts["single"].min(), facts["single"].max()] == pytest.approx([0.05, 0.35])
    assert [facts["crossed"].min(), facts["crossed"].max()] == pytest.approx([0.15, 0.18])
    assert round(facts["risk"], 2) == 0.14


def test_each_model_wins_once():
    errors = shown(SLUG, 6).facts["errors"]
    assert errors.argmin(axis=1).tolist() == [0, 1, 2, 3]
    assert errors[0, 2] > 0.3
    assert errors[2, 2] < 0.02


@pytest.mark.parametrize("seed", range(3))
def test_the_unlimited_tree_loses_to_the_small_one(seed):
    deep, small = shown(SLUG, 7, f"seed={seed}"), shown(SLUG, 7, f"seed={seed}&max_depth=3")
    assert score(deep, "train") == 1 > score(small, "train")
    assert score(deep) < score(small) - 0.02


def test_the_change_suggested_for_the_code_reverses_the_result():
    def held_out(output):
        return [int(line.split()[-1].rstrip("%")) for line in output.splitlines()]

    memoriser, line = held_out(printed(SLUG))
    assert memoriser > line
    memoriser, line = held_out(printed(SLUG, ('"blobs", n=500, noise=1.4', '"spirals", n=500, noise=0')))
    assert memoriser < line


def test_the_exercise_is_the_mean_of_the_folds_error_rates():
    drawn = cross_validated_error(np.random.default_rng(0))
    mistakes = np.array(drawn.values["mistakes"].replace(" and", ",").split(","), dtype=float)
    assert drawn.answer == pytest.approx(np.mean(mistakes / int(drawn.values["size"])))
