"""Distances and kernels between every row of X (m, d) and every row of Y (n, d), as a table (m, n).

Without Y, the rows of X are compared with each other.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_choice, check_flag
from pyml._core.sklearn_compat import portable
from pyml._core.types import Data, Floats
from pyml._math.linalg import row_blocks, row_products
from pyml.metrics._distances import Metric, distances_to, unit_rows
from pyml.metrics._kernels import KERNEL_SETTINGS, kernel_to

__all__ = [
    "cosine_distances",
    "cosine_similarity",
    "euclidean_distances",
    "linear_kernel",
    "manhattan_distances",
    "pairwise_distances",
    "pairwise_kernels",
    "polynomial_kernel",
    "rbf_kernel",
    "sigmoid_kernel",
]


@portable
def pairwise_distances(X: Data, Y: Data = None, metric: Metric = "euclidean", **kwds: Any) -> Floats:
    """Return the distance from each row a of X to each row b of Y (or of X), by one of these metrics.

    - "euclidean" or "l2": √Σ(aᵢ − bᵢ)², accurate however far the rows are from the origin.
    - "sqeuclidean": its square.
    - "manhattan", "cityblock" or "l1": Σ|aᵢ − bᵢ|.
    - "chebyshev": max|aᵢ − bᵢ|.
    - "minkowski", with `p`: (Σ|aᵢ − bᵢ|ᵖ)^(1/p).
    - "cosine": 1 − cos(a, b). A row of zeros is at 1 from every other row.
    - "jaccard": 1 − |a ∩ b| / |a ∪ b|, where a row is the set of its non-zero columns.
    - "hamming": the share of columns that differ.
    - "mahalanobis", with a covariance `V` or its inverse `VI`: √((a − b)ᵀ·VI·(a − b)). Without either it
      uses the covariance of Y, where scikit-learn asks for one.
    - "precomputed": X is the square table already.
    - A function of two rows, which is given `kwds` too.
    """
    A, B = _row_pair(X, Y)
    distances = distances_to(B, metric, kwds)
    table = np.empty((len(A), len(B)))
    for block in distances.blocks(len(A)):
        table[block] = distances(A[block])
    if A is B and metric == "cosine":
        np.fill_diagonal(table, 0)
    return table


@portable
def euclidean_distances(X: Data, Y: Data = None, *, squared: bool = False) -> Floats:
    """Return ‖a − b‖ for each row a of X and b of Y; with `squared`, its square."""
    return pairwise_distances(X, Y, "sqeuclidean" if check_flag("squared", squared) else "euclidean")


def manhattan_distances(X: Data, Y: Data = None) -> Floats:
    """Return Σ|aᵢ − bᵢ| for each row a of X and b of Y."""
    return pairwise_distances(X, Y, "manhattan")


def cosine_distances(X: Data, Y: Data = None) -> Floats:
    """Return 1 − cos(a, b) for each row a of X and b of Y."""
    return pairwise_distances(X, Y, "cosine")


@portable
def cosine_similarity(X: Data, Y: Data = None) -> Floats:
    """Return a·b / (‖a‖·‖b‖) for each row a of X and b of Y, and 0 where one is all zeros."""
    A, B = _row_pair(X, Y)
    cosines: Floats = row_products(unit_rows(A), unit_rows(B)).clip(-1, 1)
    return cosines


@portable
def pairwise_kernels(
    X: Data, Y: Data = None, metric: str | Callable[..., float] = "linear", **kwds: Any
) -> Floats:
    """Return the kernel of each row of X with each row of Y (or of X).

    `metric` is "linear", "poly" or "polynomial", "rbf", "sigmoid", "cosine", or a function of two rows.
    `kwds` are that kernel's own settings, as in `rbf_kernel` and the others.
    """
    A, B = _row_pair(X, Y)
    if callable(metric):
        return kernel_to(B, lambda A, B: np.array([[metric(a, b, **kwds) for b in B] for a in A]))(A)
    known = KERNEL_SETTINGS.get(check_choice("metric", metric, [*KERNEL_SETTINGS, "cosine"]), ())
    if unknown := [name for name in kwds if name not in known]:
        raise ValueError(
            f"The {metric} kernel has no setting {unknown[0]!r}. Its settings: {', '.join(known) or 'none'}."
        )
    if metric == "cosine":
        return cosine_similarity(A, B)
    kernel, table = kernel_to(B, metric, **kwds), np.empty((len(A), len(B)))
    for block in row_blocks(*table.shape):
        table[block] = kernel(A[block])
    return table


@portable
def linear_kernel(X: Data, Y: Data = None) -> Floats:
    """Return a·b for each row a of X and b of Y."""
    return pairwise_kernels(X, Y, "linear")


def polynomial_kernel(
    X: Data, Y: Data = None, degree: int = 3, gamma: float | None = None, coef0: float = 1
) -> Floats:
    """Return (γ·a·b + coef0)^degree, for a whole `degree`. `gamma` is 1/columns unless given."""
    return pairwise_kernels(X, Y, "poly", degree=degree, gamma=gamma, coef0=coef0)


def rbf_kernel(X: Data, Y: Data = None, gamma: float | None = None) -> Floats:
    """Return exp(−γ·‖a − b‖²), the Gaussian of width σ where γ = 1/2σ². `gamma` is 1/columns unless given."""
    return pairwise_kernels(X, Y, "rbf", gamma=gamma)


def sigmoid_kernel(X: Data, Y: Data = None, gamma: float | None = None, coef0: float = 1) -> Floats:
    """Return tanh(γ·a·b + coef0), which often breaks Mercer's condition. `gamma` is 1/columns by default."""
    return pairwise_kernels(X, Y, "sigmoid", gamma=gamma, coef0=coef0)


def _row_pair(X: Data, Y: Data) -> tuple[Floats, Floats]:
    A = as_matrix(X)
    B = A if Y is None or Y is X else as_matrix(Y, "Y")
    if A.shape[1] != B.shape[1]:
        raise ValueError(f"X has {A.shape[1]} columns and Y has {B.shape[1]}. Give both the same columns.")
    return A, B
