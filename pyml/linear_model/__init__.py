"""Models that score a row by a weighted sum of its columns."""

from typing import TYPE_CHECKING

from pyml.linear_model._gradient_descent import GradientDescentClassifier, GradientDescentRegressor
from pyml.linear_model._lasso import ElasticNet, Lasso, lasso_path
from pyml.linear_model._least_squares import LinearRegression
from pyml.linear_model._logistic import LogisticRegression
from pyml.linear_model._ridge import Ridge
from pyml.linear_model._variance_inflation import variance_inflation_factors

if TYPE_CHECKING:
    from pyml.linear_model._cross_validated import LassoCV, RidgeCV

__all__ = [
    "ElasticNet",
    "GradientDescentClassifier",
    "GradientDescentRegressor",
    "Lasso",
    "LassoCV",
    "LinearRegression",
    "LogisticRegression",
    "Ridge",
    "RidgeCV",
    "lasso_path",
    "variance_inflation_factors",
]

# These are imported on first use.
_HOMES = {"LassoCV": "pyml.linear_model._cross_validated", "RidgeCV": "pyml.linear_model._cross_validated"}
