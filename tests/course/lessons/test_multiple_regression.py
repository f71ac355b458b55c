import numpy as np
import pytest

from pyml.preprocessing import PolynomialFeatures
from pyml.workbench.lessons.figures.multiple_regression import HOURS, PAY, RATES, payslips
from tests.support.course import says, shown
from tests.support.lesson_outputs import printed

SLUG = "multiple-regression"


def test_a_coefficient_includes_the_effect_of_an_omitted_feature():
    one, two, three = (shown(SLUG, 0, f"columns={count}").facts["summary"] for count in (1, 2, 3))
    assert (round(one.coef[1]), round(two.coef[1]), round(three.coef[2])) == (81, 51, 69)
    says("2,500", 500 + RATES @ [30, 4, 2])
    assert three.residual_sd == pytest.approx(100, abs=10)


def test_the_standard_error_estimates_the_scatter_between_samples():
    usual, noisy, large = (shown(SLUG, 1, changes).facts for changes in ("", "noise=200", "rows=240"))
    assert (round(usual["spread"]), round(usual["error"]), usual["holds"]) == (6, 6, 94)
    assert [noisy["error"], large["error"]] == pytest.approx(
        [2 * usual["error"], usual["error"] / 2], rel=0.05
    )


def test_the_folded_formula_gives_the_standard_errors():
    hours, summary = payslips(0)[0], shown(SLUG, 0, "columns=3").facts["summary"]
    factors = np.linalg.inv(np.corrcoef(hours.T)).diagonal()
    assert summary.std_error[1:] == pytest.approx(
        summary.residual_sd / hours.std(axis=0) * (factors / 60) ** 0.5
    )


def test_correlation_inflates_only_the_features_involved():
    apart, near, tied = (shown(SLUG, 2, f"correlation={value}").facts for value in (0, 0.9, 0.99))
    assert apart["spreads"].round().tolist() == [5, 5, 5]
    assert tied["spreads"].round().tolist() == [34, 34, 5]
    assert (apart["spreads"] < near["spreads"])[:2].all()
    assert tied["rates"][:, 2] == pytest.approx(apart["rates"][:, 2])
    assert 2 <= (tied["rates"][:, 0] < 0).sum() <= 12
    for text in ("0.9", "0.98", "0.99"):
        says(text, np.corrcoef(payslips(0, 20_000, float(text))[0].T)[0, 1])
    says("0.98", 0.99**2)
    assert (round(1 / (1 - 0.99**2)), round(50**0.5)) == (50, 7)
    assert (tied["rates"] - RATES)[:, :2].sum(axis=1).std() < 6
    assert tied["factors"][:2] == pytest.approx([50, 50], rel=0.1)
    asked = shown(SLUG, 6).facts
    assert (asked["spreads"] > 20).tolist() == [True, True, False]
    assert asked["factors"][2] < 1.05


def test_the_product_lets_the_slopes_differ():
    plain, product = shown(SLUG, 3).facts, shown(SLUG, 3, "product=true").facts
    assert np.ptp(plain["slopes"]) < 1e-9
    assert product["slopes"] == pytest.approx([50, 75, 100], abs=3)
    assert (round(plain["spread"]), round(product["spread"])) == (254, 95)
    assert PolynomialFeatures(2, include_bias=False).fit_transform([[2, 3]]).tolist() == [[2, 3, 4, 6, 9]]


def test_a_flexible_curve_follows_the_outlier():
    line, bent, wild = (shown(SLUG, 4, f"degree={degree}").facts["rss"] for degree in (1, 2, 11))
    assert (round(line / bent), round(wild)) == (8, 0)
    assert bent == pytest.approx(np.polyfit(HOURS, PAY, 2, full=True)[1][0])
    assert PAY[HOURS == 40] == 2360
    bent, wild = (shown(SLUG, 5, changes).facts for changes in ("", "degree=11"))
    assert (round(bent["shift"]), round(wild["rss"])) == (473, 0)
    assert wild["shift"] > 7000


def test_the_change_suggested_for_the_code_inflates_two_factors():
    def factors(output):
        return [float(text) for text in output.partition("VIF [")[2].strip("]\n").split()]

    before, after = factors(printed(SLUG)), factors(printed(SLUG, ("normal(0, 2,", "normal(0, 1 / 5,")))
    assert max(before) < 5 < 50 < min(after[:2])
    assert after[2] < 1.2
