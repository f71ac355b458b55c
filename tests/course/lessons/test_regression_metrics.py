import numpy as np
import pytest

from pyml.metrics import r2_score
from pyml.workbench.lessons.figures.regression_metrics import DISTANCES, MINUTES
from tests.support.course import says, score, shown

SLUG = "regression-metrics"


def test_the_errors_and_their_averages():
    assert (MINUTES - 10 - 4 * DISTANCES).tolist() == [4, -6, 3, -5, 7, -2, 6, -7]
    calm, late = shown(SLUG, 0).facts, shown(SLUG, 0, "late=4,80").facts
    assert (calm["mae"], calm["mse"]) == (5, 28)
    says("5.29", calm["mse"] ** 0.5)
    says("11.1", late["mae"])
    says("19.7", late["mse"] ** 0.5)
    says("2,916", (80 - 10 - 4 * DISTANCES[3]) ** 2)


def test_r_squared_of_each_line():
    assert MINUTES.mean() == 28
    for slope, text in ((4, "0.725"), (0, "0.000"), (-4, "-2.37")):
        says(text, shown(SLUG, 1, f"slope={slope}").facts["r2"])
    total = shown(SLUG, 1).facts["total"]
    says("816", total)
    says("0.275", 8 * shown(SLUG, 0).facts["mse"] / total)
    assert r2_score(MINUTES[4:], np.full(4, MINUTES[:4].mean())) < 0
    assert r2_score([1, 2, 3], [3, 2, 1]) == -3


def test_noise_raises_r_squared_always_and_the_adjusted_one_a_third_of_the_time():
    curves = [shown(SLUG, 2, f"seed={seed}").facts for seed in range(21)]
    assert all((np.diff(facts["plain"]) > -1e-12).all() for facts in curves)
    assert all(facts["fresh"][-1] < facts["fresh"][0] for facts in curves)
    assert np.mean([np.diff(facts["adjusted"]) > 0 for facts in curves]) == pytest.approx(1 / 3, abs=0.05)
    assert all((np.diff(curves[seed]["adjusted"]) > 0).any() for seed in (0, 3))


def test_the_polynomial_is_below_zero_on_the_test_points():
    result = shown(SLUG, 3)
    assert result.rows["train"] == 15
    assert score(result, "train") > 0.9
    assert score(result) < -0.5
