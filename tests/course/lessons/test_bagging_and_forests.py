import math

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.lessons.figures.bagging_and_forests import variance_of_average
from pyml.workbench.lessons.figures.forests import digit_errors
from tests.support.course import says, score, shown
from tests.support.ensemble_lessons import curves, member_scores

SLUG = "bagging-and-forests"


def test_a_majority_helps_only_voters_that_beat_guessing():
    three, many = (shown(SLUG, 0, f"voters={count}").facts["right"] for count in (3, 101))
    assert three == pytest.approx(0.6**3 + 3 * 0.6**2 * 0.4)
    says("64.8%", three)
    says("97.9%", many)
    one = shown(SLUG, 0).facts["right"]
    says("0.6", one)
    says("0.216", one**3)
    says("0.432", three - one**3)
    assert shown(SLUG, 0, "voters=101&chance=0.4").facts["right"] == pytest.approx(1 - many)


def test_one_sure_model_wins_the_soft_vote_alone():
    assert shown(SLUG, 1).facts == pytest.approx({"hard": 2 / 3, "soft": (0.51 + 0.51 + 0.01) / 3})
    first, _, third, _, soft = shown(SLUG, 1).pictures[0].layers[0].y2
    for text, value in (("0.51", first), ("0.01", third), ("0.99", 1 - third), ("0.34", soft)):
        says(text, value)
    assert shown(SLUG, 1, "third=0.49").readout.count("predicts “spam”") == 2


def test_a_bootstrap_is_as_large_as_the_data_and_holds_most_of_it():
    facts = shown(SLUG, 2).facts
    assert facts["times"].sum() == 100
    assert facts["mean"] == pytest.approx(63.4, abs=0.5)
    says("63.4%", 1 - 0.99**100)
    says("63.2%", 1 - 1 / math.e)
    assert round(1000 * 0.999**1000) == 368


def test_the_average_beats_each_of_its_trees():
    alone = member_scores(SLUG, 3)
    assert (len(alone), min(alone), max(alone)) == (9, 89, 93)
    says("93.5%", score(shown(SLUG, 3)))


def test_real_trees_follow_the_formula_down_to_its_limit():
    facts = shown(SLUG, 4, "rho=0.4").facts
    assert facts["measured"] == pytest.approx(facts["formula"], abs=0.05)
    says("0.46", facts["formula"][9])
    says("0.06", facts["formula"][9] - 0.4)
    says("0.4", facts["measured"][-1])
    assert shown(SLUG, 4).facts["formula"][-1] == 1 / 40


def test_worse_trees_make_a_better_forest():
    one, sixty = (shown(SLUG, 5, f"trees={count}").facts for count in (1, 60))
    assert (round(one["forest"]), round(one["bagging"])) == (27, 18)
    says("4.4", sixty["forest"])
    says("5.8", sixty["bagging"])


def test_the_out_of_bag_error_approaches_the_test_error():
    ten, sixty = (shown(SLUG, 6, f"trees={count}").facts for count in (10, 60))
    for name, text in {"test": "4.4", "out_of_bag": "6.0", "train": "0.0"}.items():
        says(text, sixty[name])
    assert ten["out_of_bag"] - ten["test"] > sixty["out_of_bag"] - sixty["test"]


@pytest.mark.parametrize("seed", range(3))
def test_that_is_no_fluke(seed):
    forest, _, _, bagging = run(digit_errors(seed))
    assert forest[0] > bagging[0]
    assert forest[-1] < bagging[-1]


def test_noise_features_hurt_the_forest():
    clean, noisy = (shown(SLUG, 7, f"columns={count}").facts for count in (0, 100))
    assert max(clean["forest"], clean["bagging"]) < 0.01
    assert noisy["useful"] == pytest.approx(1 - 92 / 102 * 91 / 101)
    assert (round(100 * noisy["useful"]), round(100 * noisy["forest"])) == (19, 27)
    assert noisy["bagging"] < 0.02


def test_five_times_the_trees_change_little():
    errors = curves(SLUG, 8, "out_of_bag")["Test"]
    assert errors[[29, 149]] == pytest.approx([1 / 12] * 2, abs=0.011)


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_agrees_with_the_sum_of_all_covariances(seed):
    drawn = variance_of_average(np.random.default_rng(seed))
    correlations = np.where(np.eye(int(drawn.values["trees"])), 1, float(drawn.values["rho"]))
    assert drawn.answer == pytest.approx(float(drawn.values["single"]) * correlations.mean())
