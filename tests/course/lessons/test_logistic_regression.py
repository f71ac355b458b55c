import math

import numpy as np
import pytest

from pyml._math.activations import softmax
from pyml.linear_model import LogisticRegression
from pyml.metrics import log_loss, roc_auc_score
from pyml.workbench.lessons.figures import logistic_training
from pyml.workbench.lessons.figures.logistic_regression import HOURS, PASSED
from tests.support.course import says, score, shown
from tests.support.lesson_outputs import printed

SLUG = "logistic-regression"
LINE, SIGMOID, ODDS, LIKELIHOOD, LOSS, DESCENT, TWO_LOSSES, THRESHOLD, SOFTMAX, COMPARING, RINGS = range(11)


def say_all(texts, values):
    for text, value in zip(texts.split(), values, strict=True):
        says(text, value)


def test_an_extreme_student_moves_the_line_but_not_the_curve():
    usual, extreme = shown(SLUG, LINE).facts, shown(SLUG, LINE, "keenest=60").facts
    says("1.37", usual["at_12"][0])
    assert usual["halfway"] == pytest.approx((5, 5))
    assert extreme["halfway"][0] > 8
    assert extreme["halfway"][1] == pytest.approx(5, abs=0.05)


def test_the_sigmoid_and_the_omitted_minus_sign():
    say_all("2.718 0.135", [math.e, math.exp(-2)])
    cases = "", "slip=true", "intercept=-4", "intercept=0"
    say_all("0.881 0.119 0.5 0.982", [shown(SLUG, SIGMOID, changes).facts["chance"] for changes in cases])


def test_odds_and_log_odds():
    p = 1 / (1 + math.exp(-1.386))
    say_all("0.8 0.2 -0.223", [p, 1 - p, math.log(0.8)])
    say_all("4.000 1.386", [0.8 / 0.2, math.log(0.8 / 0.2)])
    assert shown(SLUG, ODDS).facts["line"] == pytest.approx((-4, 0.8), rel=0.02)
    _, odds, logs = np.array([shown(SLUG, ODDS, f"hours={hours}").facts["now"] for hours in (5, 6, 7)]).T
    say_all("1.0 2.2 4.9", odds)
    say_all("0.79 0.79", np.diff(logs))


def test_the_likelihood_of_five_of_the_students():
    hours, passed = logistic_training.HOURS, logistic_training.PASSED
    assert set(zip(hours, passed, strict=True)) <= set(zip(HOURS, PASSED, strict=True))
    facts = shown(SLUG, LIKELIHOOD).facts
    p = 1 / (1 + np.exp(5 - hours))
    assert facts["outcomes"] == pytest.approx(p**passed * (1 - p) ** (1 - passed))
    say_all("0.119 0.378", facts["chances"][:2])
    say_all("0.881 0.378 0.378 0.731 0.881", facts["outcomes"])
    products = [shown(SLUG, LIKELIHOOD, f"slope={slope}").facts["outcomes"].prod() for slope in (1, 0, 3)]
    say_all("0.081 0.031 0.032", products)
    assert facts["best"] == pytest.approx(1, abs=0.15)


def test_cross_entropy_is_the_mean_negative_log_likelihood():
    losses, facts = shown(SLUG, LOSS).facts["losses"], shown(SLUG, LIKELIHOOD).facts
    assert losses.mean() == pytest.approx(-math.log(facts["outcomes"].prod()) / 5)
    assert losses.mean() == pytest.approx(log_loss(logistic_training.PASSED, facts["chances"]))
    say_all(
        "0.127 0.503 0.693", [losses[0], losses.mean(), shown(SLUG, LOSS, "slope=0").facts["losses"].mean()]
    )
    say_all("4.6 0.01", [-math.log(0.01), math.exp(-4.6)])


def test_the_descent_reaches_the_maximum_likelihood():
    x, passed = logistic_training.HOURS - 5, logistic_training.PASSED
    start, first, second, last = (shown(SLUG, DESCENT, f"steps={steps}").facts for steps in (0, 1, 2, 30))
    say_all("-1.00 0.25 0.25 -0.50 -1.00", (0.5 - passed) * x)
    say_all("-0.1 -0.4", start["gradient"])
    assert first["line"] == pytest.approx([0.1, 0.4])
    say_all("0.693 0.563 0.524 0.494", [facts["loss"] for facts in (start, first, second, last)])
    say_all("0.31 1.08", last["line"])
    model = LogisticRegression(C=np.inf).fit(x[:, None], passed)
    assert last["line"] == pytest.approx([model.intercept_[0], model.coef_[0, 0]], abs=2e-3)


def test_only_cross_entropy_is_convex():
    facts = shown(SLUG, TWO_LOSSES).facts
    say_all("-2.2 -0.009", facts["gradients"])
    chances = 1 / (1 + np.exp(3 * (HOURS - 5)))
    assert facts["gradients"][0] == pytest.approx(((chances - PASSED) * (HOURS - 5)).mean())
    plots = shown(SLUG, TWO_LOSSES, "slope=-1").pictures[:2]
    dips = [(plot.layers[0].y - plot.layers[1].y).min() for plot in plots]
    assert dips[0] > -1e-6
    assert dips[1] < -0.1


def test_the_threshold_exchanges_one_kind_of_mistake_for_the_other():
    cuts = [shown(SLUG, THRESHOLD, f"threshold=1,{cut}").facts for cut in (0.5, 0.8, 0.2)]
    assert [facts["wrong"] for facts in cuts] == [(2, 2), (0, 3), (3, 0)]
    assert cuts[0]["boundary"] == pytest.approx(5)


def test_three_classes():
    powers = np.exp([2, 1, 0])
    say_all("7.39 2.72 1 11.11", [*powers, powers.sum()])
    say_all("0.665 0.245 0.090", softmax(np.array([[2.0, 1, 0]]))[0])
    usual, unsure = shown(SLUG, SOFTMAX), shown(SLUG, SOFTMAX, "C=0.01")
    assert score(usual) > 0.9
    depths = [result.main.plot.layers[0].depth.mean() for result in (usual, unsure)]
    assert depths[1] < 0.7 * depths[0]


def test_deviance_aic_and_auc():
    fits = shown(SLUG, COMPARING).facts["fits"]
    assert fits[0].deviance == pytest.approx(2 * 16 * math.log(2))
    say_all("22.2 12.7 9.5", [fit.deviance for fit in fits])
    say_all("24.2 16.7 17.5", [fit.aic for fit in fits])
    assert (HOURS[PASSED == 1, None] > HOURS[PASSED == 0]).sum() == 58
    says("0.906", roc_auc_score(PASSED, HOURS))


def test_a_ring_needs_squared_features():
    assert score(shown(SLUG, RINGS), "train") < 0.6
    assert score(shown(SLUG, RINGS)) == pytest.approx(0.5, abs=0.12)
    assert score(shown(SLUG, RINGS, "prep.degree=2")) > 0.95


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_is_the_log_loss(seed):
    drawn = logistic_training.two_students(np.random.default_rng(seed))
    chances = [float(drawn.values[name]) for name in ("passed", "failed")]
    assert drawn.answer == pytest.approx(log_loss([1, 0], chances))


def test_the_code_fits_the_same_students_and_warns_if_they_are_separable():
    assert "odds by 2.2\nCross-entropy: 0.39" in printed(SLUG)
    assert "Warning" in printed(SLUG, (str(PASSED.tolist()), str([0] * 8 + [1] * 8)))
