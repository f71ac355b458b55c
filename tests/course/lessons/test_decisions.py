import numpy as np
import pytest

from pyml.frozen import FrozenEstimator
from pyml.inspection import shapley_values
from pyml.linear_model import LinearRegression
from pyml.metrics import brier_score_loss
from pyml.model_selection import ConformalRegressor
from pyml.tree import DecisionTreeRegressor
from pyml.workbench.lessons.figures._college import risks, students
from tests.support.course import say_all, says, shown

SLUG = "decisions"
BRIER, RELIABILITY, COSTS, INTERVALS, IMPORTANCE, WATERFALL, INTERVENTION, GROUPS = range(8)


def test_the_brier_score_of_three_students():
    facts = shown(SLUG, BRIER).facts
    say_all("0.9 0.6 0.2 0.01 0.36 0.04 0.137", [*facts["p"], *facts["squares"], facts["score"]])
    says("0.350", shown(SLUG, BRIER, "p=1").facts["score"])
    says("0.25", brier_score_loss([1, 0, 0], [0.5] * 3))


def test_calibration_corrects_naive_bayes():
    says("18%", students("test").failed.mean())
    found = [shown(SLUG, RELIABILITY, changes).facts for changes in ("", "calibrate=true", "model=logistic")]
    say_all("0.92 73%", [found[0]["predicted"][-1], found[0]["observed"][-1]])
    say_all("0.114 0.106", [facts["score"] for facts in found[:2]])
    raw, calibrated, logistic = (np.abs(facts["predicted"] - facts["observed"]).mean() for facts in found)
    assert max(calibrated, logistic) < raw / 2


def test_the_threshold_from_costs_is_far_cheaper_than_one_half():
    say_all("0.8 1.8", [1 - 0.2, 0.2 * 9])
    half, low, equal = (shown(SLUG, COSTS, changes).facts for changes in ("", "threshold=0.1", "miss=1"))
    say_all("0.1 0.5", [half["formula"], equal["formula"]])
    say_all("48 238 2,190 983", [*half["mistakes"], half["cost"], low["cost"]])
    assert sum(low["mistakes"]) > sum(half["mistakes"])
    assert low["cost"] < 1.05 * low["least"]


def test_the_intervals_are_conformal():
    usual, wide = shown(SLUG, INTERVALS).facts, shown(SLUG, INTERVALS, "coverage=95").facts
    say_all("10.3 81.8% 16.1", [usual["half_width"], usual["covered"], wide["half_width"]])
    training, validation = students("training"), students("validation")
    frozen = FrozenEstimator(LinearRegression().fit(training.X, training.marks))
    conformal = ConformalRegressor(frozen, coverage=0.8).fit(validation.X, validation.marks)
    assert conformal.half_width_ == pytest.approx(usual["half_width"])


def test_nine_errors_by_hand():
    X, errors = np.arange(9.0)[:, None], np.array([1, 2, 2, 3, 5, 6, 8, 10, 15])
    frozen = FrozenEstimator(LinearRegression().fit(X, np.full(9, 55.0)))
    assert ConformalRegressor(frozen, coverage=0.8).fit(X, 55 + errors).half_width_ == pytest.approx(10)


def test_visits_matter_most_and_the_locker_not_at_all():
    falls = shown(SLUG, IMPORTANCE).facts["falls"]
    assert falls.argmax() == 2
    say_all("0.12 0.000", falls[2:])
    say_all("0.02 0.02", shown(SLUG, IMPORTANCE, "copy=true").facts["falls"][[2, 4]])


def test_shapley_values_by_hand():
    model = DecisionTreeRegressor().fit([[0, 0], [1, 0], [0, 1], [1, 1]], [20, 30, 40, 70])
    assert shapley_values(model, [[1, 1]], [[0, 0]])[0] == pytest.approx([20, 30])


def test_the_waterfall_ends_at_the_prediction():
    facts = shown(SLUG, WATERFALL).facts
    say_all(
        "0.164 10 0.526 0.830",
        [facts["levels"][0], facts["student"][2], facts["values"][2], facts["levels"][-1]],
    )
    assert facts["levels"][-1] == pytest.approx(risks(students("test"))[3])
    assert (shown(SLUG, WATERFALL, "student=1").facts["values"][:2] < -0.04).all()


def test_more_visits_help_although_the_model_says_the_opposite():
    before, after = (shown(SLUG, INTERVENTION, f"extra={extra}").facts for extra in (0, 3))
    say_all("18% 18% 35% 12%", [*before.values(), *after.values()])
    assert students("test", 3).marks - students("test").marks == pytest.approx(3)


def test_the_model_misses_more_part_time_students():
    facts = shown(SLUG, GROUPS).facts
    say_all("9% 3% 19% 47% 15%", [facts["missed"], *facts["rates"].T.ravel()])
    changes = shown(SLUG, GROUPS, "threshold=0.05").facts["rates"] - facts["rates"]
    assert (changes[:, 0] < 0).all()
    assert (changes[:, 1] > 0.15).all()
