import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import compose, preprocessing

from pyml.compose import TransformedTargetRegressor
from pyml.linear_model import Lasso
from pyml.preprocessing import FunctionTransformer, StandardScaler

X = np.random.default_rng(0).uniform(1, 2, (50, 3))


@pytest.mark.parametrize(
    "settings", [{"func": np.log1p, "inverse_func": np.expm1}, {"transformer": StandardScaler()}]
)
def test_a_transformed_target_matches(settings):
    y = np.exp(X.sum(axis=1))
    expected = compose.TransformedTargetRegressor(Lasso(0.01), **settings).fit(X, y).predict(X)
    assert_allclose(TransformedTargetRegressor(Lasso(0.01), **settings).fit(X, y).predict(X), expected)


def test_a_function_and_its_names_match():
    settings = {"func": np.round, "kw_args": {"decimals": 1}, "feature_names_out": "one-to-one"}
    ours, theirs = (
        FunctionTransformer(**settings).fit(X),
        preprocessing.FunctionTransformer(**settings).fit(X),
    )
    assert_allclose(ours.transform(X), theirs.transform(X))
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
