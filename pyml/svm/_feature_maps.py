"""The spaces behind the kernels: maps φ with K(a, b) = φ(a)·φ(b), which the kernel trick never computes.

A machine's curved boundary is the plane w·φ(x) + b = 0 there, with w = `dual_coef_` @ φ(`support_vectors_`).
"""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_count, check_number
from pyml._core.types import Data, Floats
from pyml._math.linalg import squared_lengths

_MOST_DEGREE = 50
_MOST_COLUMNS = 10_000
_MOST_CELLS = 20_000_000


def paraboloid_features(X: Data) -> Floats:
    """Add each row's squared length as a height, so that a plane can part rings: K = a·b + ‖a‖²·‖b‖²."""
    X = as_matrix(X)
    return _finite(np.column_stack([X, squared_lengths(X)]))


def polynomial_features(X: Data, degree: int = 2, gamma: float = 1, coef0: float = 1) -> Floats:
    """Return φ(X) for the kernel (γ·a·b + coef0)^degree: weighted products of columns, lowest degree first.

    With the defaults, (x, y) becomes (1, √2·x, √2·y, x², √2·xy, y²); with `coef0=0`, only the last three.
    """
    X, degree = as_matrix(X), _check_degree(degree)
    gamma, coef0 = check_number("gamma", gamma, at_least=0), check_number("coef0", coef0, at_least=0)
    with np.errstate(over="ignore", invalid="ignore"):
        # The constant is one more column, and then the kernel is a plain power of a dot product.
        constant = np.full((len(X), int(coef0 > 0)), math.sqrt(coef0))
        rows = np.hstack([constant, math.sqrt(gamma) * X])
        _check_size(len(X), math.comb(rows.shape[1] + degree - 1, degree))
        return _finite(math.sqrt(math.factorial(degree)) * _series_terms(rows, degree))


def gaussian_features(X: Data, gamma: float = 1, degree: int = 4) -> Floats:
    """Return the start of φ(X) for the kernel exp(−γ‖a − b‖²), whose whole has no end.

    The kernel is exp(−γ‖a‖²)·exp(−γ‖b‖²)·Σ (2γ·a·b)ᵏ / k!. These are the columns for k up to `degree`.
    """
    X, degree, gamma = as_matrix(X), _check_degree(degree), check_number("gamma", gamma, at_least=0)
    _check_size(len(X), math.comb(X.shape[1] + degree, degree))
    with np.errstate(over="ignore", invalid="ignore"):
        terms = np.hstack([_series_terms(math.sqrt(2 * gamma) * X, k) for k in range(degree + 1)])
        return _finite(terms * np.exp(-gamma * squared_lengths(X))[:, None])


def _series_terms(X: Floats, k: int) -> Floats:
    """Return φ(X) for (a·b)ᵏ / k!. By the multinomial theorem, it has Π xᵢ^pᵢ / √(pᵢ!) for all Σpᵢ = k."""
    columns = []
    for factors in combinations_with_replacement(range(X.shape[1]), k):
        repeats = math.prod(map(math.factorial, Counter(factors).values()))
        columns.append(X[:, list(factors)].prod(axis=1) / math.sqrt(repeats))
    return np.column_stack(columns)


def _check_degree(degree: int) -> int:
    return int(check_number("degree", check_count("degree", degree, at_least=0), at_most=_MOST_DEGREE))


def _check_size(n_rows: int, n_columns: int) -> None:
    if n_columns > _MOST_COLUMNS or n_rows * n_columns > _MOST_CELLS:
        raise ValueError(
            f"The lift would have {n_rows:,} rows of {n_columns:,} columns, but may have at most "
            f"{_MOST_COLUMNS:,} columns and {_MOST_CELLS:,} cells. Lower degree, or use the kernel itself."
        )


def _finite(lifted: Floats) -> Floats:
    if not np.isfinite(lifted).all():
        raise ValueError("The lift overflows. Scale the columns, or lower gamma or degree.")
    return lifted
