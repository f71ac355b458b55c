import math

import numpy as np
import pytest

from pyml.datasets import generate
from pyml.workbench.lessons.figures.boosting import say_of_a_stump
from tests.support.course import says, score, shown
from tests.support.ensemble_lessons import curves
from tests.support.lesson_scenes import scene

SLUG = "boosting"


def test_three_rounds_by_hand():
    rounds = [shown(SLUG, 0, f"round={count}").facts for count in (1, 2, 3)]
    assert [facts["answers"].tolist() for facts in rounds] == [[1, 1, -1, -1, -1], [-1] * 4 + [1], [1] * 5]
    assert [facts["error"] for facts in rounds] == pytest.approx([0.2, 0.25, 1 / 6])
    for facts, error, alpha in zip(
        rounds, ("0.2", "0.25", "0.167"), ("0.693", "0.549", "0.805"), strict=True
    ):
        says(error, facts["error"])
        says(alpha, facts["alpha"])
    says("0.5", math.exp(-rounds[0]["alpha"]))
    reweighed = 0.2 * np.exp(rounds[0]["alpha"] * np.array([-1, -1, -1, -1, 1]))
    for text, weight in zip(["0.1"] * 4 + ["0.4", "0.8"], [*reweighed, reweighed.sum()], strict=True):
        says(text, weight)
    assert rounds[0]["after"] == pytest.approx(reweighed / 0.8)
    assert rounds[0]["after"] == pytest.approx([1 / 8] * 4 + [1 / 2])


def test_the_weighted_vote_gets_all_five_and_equal_votes_tie():
    facts = shown(SLUG, 1).facts
    assert facts["right"] == 5
    says("0.661", facts["totals"][4])
    says("-0.44", facts["totals"][2])
    assert [shown(SLUG, 1, f"rounds=2&equal={flag}").facts["ties"] for flag in ("false", "true")] == [0, 3]


def test_weak_stumps_add_up_to_a_ring():
    errors = curves(SLUG, 2, "error_by_round")
    assert (round(100 * errors["Train"][0]), errors["Train"][49], errors["Test"][49]) == (32, 0, 0.04)
    assert errors["Train"][9] < 0.02
    assert np.median(errors["Each tree's ε"]) > 0.3


def test_a_wrong_label_gathers_weight_until_it_is_fitted():
    wrong, right = (shown(SLUG, 3, f"rounds=60&wrong={flag}").facts for flag in ("true", "false"))
    assert (wrong["own"][0], round(100 * wrong["own"][5])) == (1 / 60, 42)
    assert (shown(SLUG, 3).facts["called"], wrong["called"], right["called"]) == (0, 1, 0)
    assert wrong["weights"].mean(axis=0).max() == pytest.approx(wrong["own"].mean())
    assert right["own"][-1] < 1e-6
    X, y = generate("blobs", n=60, noise=0.6)
    neighbours = np.linalg.norm(X - X[y == 0].mean(axis=0), axis=1).argsort()[1:11]
    assert wrong["weights"][-1, neighbours].sum() > 10 * right["weights"][-1, neighbours].sum()


def test_residuals_shrink():
    losses = curves(SLUG, 4, "loss_by_round")["Train"]
    start = losses[0] / (1 - score(shown(SLUG, 4), "train"))
    says("1.26", start)
    says("0.10", losses[9])
    assert losses[49] < 0.02
    rate = scene(SLUG, 4).model.learning_rate
    says("0.3", rate)
    says("272", 260 + rate * 40)


def test_too_many_rounds_overfit():
    slow, fast = (curves(SLUG, 5, "loss_by_round", f"learning_rate={rate}") for rate in (0.1, 1))
    assert (np.diff(slow["Train"]) < 0).all()
    assert abs(slow["Test"].argmin() + 1 - 50) <= 5
    says("0.40", slow["Test"].min())
    assert slow["Test"][-1] > 0.43
    assert fast["Test"].argmin() < 10
    says("0.60", fast["Test"][-1])
    stopped = shown(SLUG, 5, "n_iter_no_change=10")
    assert stopped.timeline.count < 100
    assert score(stopped) > score(shown(SLUG, 5))


def test_stumps_cannot_add_up_to_xor():
    assert score(shown(SLUG, 6)) < 0.6
    assert score(shown(SLUG, 6, "members.0.max_depth=2")) > 0.95


def test_the_question_on_votes():
    says("0.3", np.dot([1.2, 0.4, 0.5], [1, -1, -1]))
    says("1.2", 0.3 + 0.4 + 0.5)


@pytest.mark.parametrize("seed", range(10))
def test_the_exercise_agrees_with_the_weights_that_it_states(seed):
    drawn = say_of_a_stump(np.random.default_rng(seed))
    weights = [float(text) for text in drawn.values["weights"].split(", ")]
    error = sum(weights[int(row) - 1] for row in drawn.values["rows"].split(" and "))
    assert sum(weights) == pytest.approx(1)
    assert drawn.answer == pytest.approx(math.atanh(1 - 2 * error))
