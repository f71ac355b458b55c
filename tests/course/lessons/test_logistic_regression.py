import math

import numpy as np
import pytest

from pyml._math.activations import softmax
from pyml.workbench.lessons.figures.logistic_regression import HOURS, PASSED
from tests.support.course import score, shown
from tests.support.lesson_outputs import printed

SLUG = "logistic-regression"


def test_a_keen_student_tilts_the_line_but_not_the_curve():
    usual, keen = shown(SLUG, 0).facts, shown(SLUG, 0, "keenest=60").facts
    assert round(usual["at_12"][0], 2) == 1.37
    assert usual["halfway"] == pytest.approx((5, 5))
    assert keen["halfway"][0] > 8
    assert keen["halfway"][1] == pytest.approx(5, abs=0.05)


def test_the_sigmoid_and_the_slip():
    assert (round(math.e, 3), round(math.exp(-2), 3)) == (2.718, 0.135)
    assert [round(shown(SLUG, 1, f"slip={slip}").facts["chance"], 3) for slip in (0, 1)] == [0.881, 0.119]


def test_odds_and_log_odds():
    assert (round(math.log(0.8 / 0.2), 3), round(math.log(0.8), 3)) == (1.386, -0.223)
    assert pytest.approx(4.000) == 0.8 / 0.2
    assert shown(SLUG, 2).facts["line"] == pytest.approx((-4, 0.79), rel=0.011)
    chances, odds, logs = np.array([shown(SLUG, 2, f"hours={hours}").facts["now"] for hours in (5, 6, 7)]).T
    assert odds.round(1).tolist() == [1, 2.2, 4.9]
    assert np.diff(logs).round(2).tolist() == [0.79, 0.79]
    assert np.diff(chances, 2) < 0


def test_only_cross_entropy_is_convex():
    assert (round(-math.log(0.9), 2), round(-math.log(0.01), 1)) == (0.11, 4.6)
    facts = shown(SLUG, 3).facts
    assert (round(facts["gradients"][0], 1), round(facts["gradients"][1], 3)) == (-2.2, -0.009)
    chances = 1 / (1 + np.exp(3 * (HOURS - 5)))
    assert facts["gradients"][0] == pytest.approx(((chances - PASSED) * (HOURS - 5)).mean())
    dips = [(plot.layers[0].y - plot.layers[1].y).min() for plot in shown(SLUG, 3, "slope=-1").pictures[:2]]
    assert dips[0] > -1e-6
    assert dips[1] < -0.1


def test_the_threshold_trades_mistakes_and_leaves_auc_alone():
    cuts = [shown(SLUG, 4, f"threshold=1,{cut}").facts for cut in (0.5, 0.8, 0.2)]
    assert [facts["wrong"] for facts in cuts] == [(2, 2), (0, 3), (3, 0)]
    assert cuts[0]["boundary"] == pytest.approx(5)
    in_order = (HOURS[PASSED == 1, None] > HOURS[PASSED == 0]).mean()
    assert [facts["auc"] for facts in cuts] == pytest.approx([in_order] * 3)
    assert round(in_order, 3) == 0.906


def test_deviance_and_aic():
    fits = shown(SLUG, 5).facts["fits"]
    assert fits[0].deviance == pytest.approx(2 * 16 * math.log(2))
    assert [round(fit.deviance, 1) for fit in fits] == [22.2, 12.7, 9.5]
    assert [round(fit.aic, 1) for fit in fits] == [24.2, 16.7, 17.5]


def test_three_classes():
    assert softmax(np.array([[2.0, 1, 0]]))[0].round(3).tolist() == [0.665, 0.245, 0.090]
    usual, unsure = shown(SLUG, 6), shown(SLUG, 6, "C=0.01")
    assert score(usual) > 0.9
    depths = [result.main.plot.layers[0].depth.mean() for result in (usual, unsure)]
    assert depths[1] < 0.7 * depths[0]


def test_a_ring_needs_squared_columns():
    assert score(shown(SLUG, 7), "train") < 0.6
    assert score(shown(SLUG, 7)) == pytest.approx(0.5, abs=0.12)
    assert score(shown(SLUG, 7, "prep.degree=2")) > 0.95


def test_the_code_fits_the_same_students():
    assert "odds by 2.2\nAUC 0.906" in printed(SLUG)
