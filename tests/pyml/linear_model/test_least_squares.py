"""Least squares, ridge and variance inflation, against hand calculations."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.exceptions import CollinearityWarning
from pyml.linear_model import LinearRegression, Ridge, variance_inflation_factors
from tests.support.linear import column, regression, timeline


def test_the_line_through_three_points():
    X, y = column(0, 1, 2), [0, 2, 1]
    model = LinearRegression().fit(X, y)
    summary = model.summary()
    assert_allclose(summary.coef, [0.5, 0.5])
    assert_allclose(model._objective(X, y, [[0.5], [0]], [0.5, 0]), [1.5, 5])
    assert_allclose(summary.std_error, np.sqrt([1.25, 0.75]))
    # With one degree of freedom t is Cauchy, and arctan(1/√3) is 30°.
    assert summary.p_value[1] == pytest.approx(2 / 3)
    assert (summary.r2, summary.adjusted_r2) == pytest.approx((0.25, -0.5))
    assert summary.aic == pytest.approx(3 * (np.log(np.pi) + 1) + 4)
    assert repr(summary).splitlines()[2].split() == ["x0", "0.5", "0.866025", "0.5774", "0.667"]


def test_powers_of_an_offset_column():
    model = LinearRegression().fit(column(*range(2020, 2025)) ** [1, 2], [4, 1, 0, 1, 4])
    assert model.predict([[2025, 2025**2]]) == pytest.approx([9])


def test_columns_of_very_different_scale():
    X, y = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1]]) * [1e6, 1e-3], [1, 1, -1, -1]
    model = LinearRegression().fit(X, y)
    assert_allclose(model.coef_, [0, 1000], atol=1e-15)
    assert model.score(X, y) == pytest.approx(1)


@pytest.mark.parametrize("unit", [1, 0.1])
@pytest.mark.parametrize("model", [LinearRegression(), Ridge(0)], ids=repr)
def test_collinear_columns_share_their_weight_and_warn(model, unit):
    x = column(1, 2, 3, 4) * unit
    with pytest.warns(CollinearityWarning, match="x0 and x1"):
        model.fit(np.hstack([x, x + 10]), 2 * x[:, 0])
    assert_allclose([*model.coef_, model.intercept_], [1, 1, -10])


def test_one_hot_and_constant_columns_raise_no_warning():
    X = np.column_stack([np.eye(3)[[0, 0, 1, 1, 2, 2]], np.full(6, 0.1)])
    model = LinearRegression().fit(X, [0, 2, 1, 3, 5, 7])
    assert_allclose([*model.coef_, model.intercept_], [-2, -1, 3, 0, 3])
    assert model.rank_ == 2
    assert len(model.summary().notes) == 2


def test_a_summary_needs_spare_rows():
    with pytest.raises(ValueError, match="more rows than coefficients"):
        LinearRegression().fit(column(0, 1), [0, 1]).summary()


@pytest.mark.parametrize(("penalty", "weight"), [(0, 2), (2, 1), (8, 0.4)])
def test_ridge_shrinks(penalty, weight):
    assert Ridge(penalty).fit(column(-1, 0, 1), [-2, 0, 2]).coef_ == pytest.approx([weight])


@pytest.mark.parametrize("model", [LinearRegression(), Ridge()], ids=repr)
def test_a_closed_form_has_no_timeline(model):
    assert timeline(model, *regression()) == []


def test_inflation_factors_are_the_diagonal_of_the_inverse_correlations():
    X, _ = regression()
    assert_allclose(variance_inflation_factors(X), np.linalg.inv(np.corrcoef(X.T)).diagonal())


def test_inflation_is_infinite_only_for_determined_columns():
    X, _ = regression()
    factors = variance_inflation_factors(np.column_stack([X, X[:, 0] - X[:, 1], np.ones(len(X))]))
    assert np.isinf(factors).tolist() == [True, True, False, False, True, True]
