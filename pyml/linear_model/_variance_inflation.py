"""Variance inflation factors."""

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.steps import Work, run, within
from pyml._core.types import Data, Floats
from pyml._math.linalg import centred_columns, factoring, squared_lengths
from pyml.linear_model._collinearity import finding_basis


def variance_inflation_factors(X: Data) -> Floats:
    """Return how many times the other columns multiply the variance of each column's least-squares weight.

    The factor is 1 / (1 − R²), where R² is that of predicting the column from the others and an intercept.
    It is 1 for an uncorrelated column, and above 5 or 10 is usually called high. It is infinite for a
    constant column and for one that others determine exactly, as do all the one-hot levels of a category.
    """
    return run(measuring_inflation(X))


def measuring_inflation(X: Data) -> Work[Floats]:
    """Compute `variance_inflation_factors`, with pauses."""
    X = as_matrix(X)
    weights = np.ones(len(X))
    columns, means = centred_columns(X, weights=weights, centre=True)
    triangle = yield from within(factoring(columns), 0, 0.8)
    basis = yield from within(finding_basis(triangle, means, weights), 0.8, 1)
    factors = np.full(X.shape[1], np.inf)
    # The diagonal of (XᵀX)⁻¹ holds 1 / RSS of each column on the others, and that of XᵀX its total.
    factors[basis.kept] = squared_lengths(basis.recipes.T) * squared_lengths(triangle.T)[basis.kept]
    factors[basis.kept[basis.combinations.any(axis=0)]] = np.inf
    return factors
