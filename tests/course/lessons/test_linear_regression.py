import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.lessons.figures.linear_regression import HOURS, PAY, slope_by_hand
from pyml.workbench.worker.methods import METHODS
from tests.support.course import says, score, shown
from tests.support.lesson_outputs import first_layer, picture, printed

SLUG = "linear-regression"


def test_exact_payslips_give_the_rule_and_noisy_ones_an_estimate():
    assert shown(SLUG, 0).facts["line"] == pytest.approx((500, 50))
    intercept, slope = shown(SLUG, 0, "noise=200").facts["line"]
    says("522", intercept)
    says("47.2", slope)
    assert "522" not in shown(SLUG, 0, "noise=200&seed=1").readout


def test_residuals_cancel_for_the_flat_line_and_for_the_best():
    flat, best = (shown(SLUG, 1, changes).facts for changes in ("left=2,1625&right=43,1625", "solve=true"))
    assert [flat["residuals"].sum(), best["residuals"].sum()] == pytest.approx([0, 0], abs=1e-8)
    assert best["line"] == pytest.approx(np.polyfit(HOURS, PAY, 1)[::-1])
    says("298,512", (best["residuals"] ** 2).sum())
    says("-125", shown(SLUG, 1).facts["residuals"][0])


def test_the_three_points():
    facts = shown(SLUG, 2).facts
    assert facts["line"] == pytest.approx((0.5, 0.5))
    says("0.5", facts["line"][1])
    says("1.5", facts["rss"])
    says("0.25", facts["residuals"][0] ** 2)
    assert facts["residuals"] ** 2 == pytest.approx([0.25, 1, 0.25])
    assert shown(SLUG, 2, "second=1,0.5").facts["line"] == pytest.approx((0, 0.5))
    assert printed(SLUG).count("0.50 + 0.50 x") == 2


def test_descent_reaches_the_closed_form_unless_the_step_is_too_long():
    exact = run(
        METHODS["run"](settings={"data": "line", "data.n": "40", "split.test": "0", "model": "linear"})
    )
    for rate, epochs in (("0.1", 49), ("0.01", pytest.approx(500, abs=15))):
        result = shown(SLUG, 3, f"learning_rate={rate}")
        # From 0, the first step of the intercept is the rate times the mean of y.
        path = first_layer(picture(SLUG, 3, "contours", f"learning_rate={rate}"), "line")
        says(rate, path.x[1] / np.mean(first_layer(result.main.plot, "points").y))
        assert result.timeline.count - 1 == epochs
        assert score(result, "train") == pytest.approx(score(exact, "train"), abs=1e-4)
    for index, changes in ((3, "learning_rate=1"), (5, "")):
        losses = first_layer(picture(SLUG, index, "loss", changes), "line").y
        assert (np.diff(losses) > 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_each_broken_assumption_leaves_its_own_mark(seed):
    cases = ("none", "linear", "independent", "normal", "constant")
    none, linear, independent, normal, constant = (
        shown(SLUG, 4, f"broken={c}&seed={seed}").facts for c in cases
    )
    assert linear["bend"] < -200 < -50 < none["bend"]
    assert independent["correlation"] > 0.7 > 0.25 > abs(none["correlation"])
    assert normal["largest"] > 3.4 > none["largest"]
    assert constant["widening"] > 2 > 1.4 > none["widening"]
    assert [facts["slope"] for facts in (independent, normal, constant)] == pytest.approx([50] * 3, abs=2.5)


def test_the_exercise_shows_working_that_gives_its_answer():
    for seed in range(20):
        exercise = slope_by_hand(np.random.default_rng(seed))
        products, squares = (
            float(exercise.values[name].replace("−", "-")) for name in ("products", "squares")
        )
        assert exercise.answer == pytest.approx(products / squares)
