import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._saving import from_text, to_text
from pyml.compose import TransformedTargetRegressor
from pyml.dummy import DummyRegressor
from pyml.frozen import FrozenEstimator
from pyml.linear_model import LinearRegression, Ridge
from pyml.model_selection import ConformalRegressor, LeaveOneOut
from tests.support.penguin_pipeline import PENGUINS, on_table


def on_log_scale(model):
    return TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)


@pytest.mark.parametrize(("coverage", "half_width"), [(0.7, 7), (0.71, 8), (0.9, 9)])
def test_the_half_width_is_the_finite_sample_quantile(coverage, half_width):
    always_ten = FrozenEstimator(DummyRegressor().fit([[0]], [10]))
    y = 10 + np.array([1, -2, 3, -4, 5, -6, 7, -8, 9])
    model = ConformalRegressor(always_ten, coverage=coverage).fit(np.zeros((9, 1)), y)
    assert model.predict_interval([[0]]).tolist() == [[10 - half_width, 10 + half_width]]
    assert model.predict_interval([[0]], coverage=0.5).tolist() == [[5, 15]]


def test_the_errors_are_those_of_held_out_rows():
    model = ConformalRegressor(DummyRegressor(), coverage=0.5, cv=LeaveOneOut()).fit(
        np.zeros((3, 1)), [0, 2, 10]
    )
    assert model.residuals_.tolist() == [3, 6, 9]


def test_a_bound_below_zero_on_a_square_root_scale_sets_no_limit():
    always_one = FrozenEstimator(DummyRegressor().fit([[0]], [1]))
    model = TransformedTargetRegressor(
        ConformalRegressor(always_one, coverage=0.5), func=np.sqrt, inverse_func=np.square
    )
    # The roots are all 4, so on their scale the interval runs from 1 − 3 to 1 + 3.
    assert model.fit(np.zeros((3, 1)), [16] * 3).predict_interval([[0]]).tolist() == [[-np.inf, 16]]


def test_too_few_rows_are_refused():
    with pytest.raises(ValueError, match=r"95% need the errors of at least 19 rows, but have 18"):
        ConformalRegressor(Ridge(), coverage=0.95).fit(np.zeros((18, 1)), np.arange(18))


def test_a_log_target_gives_multiplicative_intervals_in_either_order_even_on_sorted_rows():
    random = np.random.default_rng(0)
    X = random.uniform(0, 4, (12_000, 1))
    y = np.exp(X[:, 0] + 0.3 * random.normal(size=len(X)))
    train = np.argsort(y[:4000])
    inside = on_log_scale(ConformalRegressor(LinearRegression(), coverage=0.8)).fit(X[train], y[train])
    outside = ConformalRegressor(on_log_scale(LinearRegression()), coverage=0.8).fit(X[train], y[train])
    lower, upper = inside.predict_interval(X[4000:]).T
    assert_allclose(outside.predict_interval(X[4000:]).T, [lower, upper])
    # 80% of a normal distribution lie within 1.2816 standard deviations.
    assert_allclose(upper / inside.predict(X[4000:]), np.exp(0.3 * 1.2816), rtol=0.02)
    assert 0.78 < np.mean((lower <= y[4000:]) & (y[4000:] <= upper)) < 0.82


def test_a_pipeline_over_a_table_gets_intervals_and_is_saved():
    table = PENGUINS.take(~np.isnan(PENGUINS[PENGUINS.columns[5]]))
    model = ConformalRegressor(on_log_scale(on_table(Ridge()))).fit(table, table[table.columns[5]])
    assert_array_equal(
        from_text(to_text(model, {}))[0].predict_interval(table), model.predict_interval(table)
    )
