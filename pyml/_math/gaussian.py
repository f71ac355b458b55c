"""The multivariate normal distribution: its mean and covariance from rows, and its density."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._math.linalg import centred_columns, gram_matrix, row_blocks, row_products, squared_lengths


def mean_and_covariance(X: Floats, weights: Floats | None = None) -> Work[tuple[Floats, Floats]]:
    """Return the maximum-likelihood mean (columns,) and covariance (columns, columns): it divides by n."""
    weights = np.ones(len(X)) if weights is None else weights
    columns, mean = centred_columns(X, weights=weights, centre=True)
    return mean, (yield from gram_matrix(columns)) / weights.sum()


def precision_factor(covariance: Floats) -> Floats:
    """Return the upper triangular U with U·Uᵀ = Σ⁻¹, or raise LinAlgError. (x − μ)·U has covariance I."""
    return np.triu(np.linalg.inv(np.linalg.cholesky(covariance)).T).astype(np.float64)


def log_density(X: Floats, mean: Floats, factor: Floats) -> Floats:
    """Return ln N(x; μ, Σ) of each row, given a `precision_factor`, or a diagonal one as a vector."""
    squares = np.empty(len(X))
    with np.errstate(over="ignore", invalid="ignore"):
        for rows in row_blocks(len(X), X.shape[1]):
            offsets = X[rows] - mean
            whitened = offsets * factor if factor.ndim == 1 else row_products(offsets, factor.T)
            squares[rows] = squared_lengths(whitened)
    if not np.isfinite(squares).all():
        raise ValueError("X holds values too far from the fitted means to compare them. Check its units.")
    diagonal = factor if factor.ndim == 1 else factor.diagonal()
    logs: Floats = np.log(diagonal).sum() - (squares + X.shape[1] * np.log(2 * np.pi)) / 2
    return logs


def as_correlations(covariance: Floats) -> tuple[Floats, Floats]:
    """Return the correlation matrix and the standard deviations. A constant column has zeros, and 1."""
    spreads = np.sqrt(covariance.diagonal())
    spreads = np.where(spreads > 0, spreads, 1)
    return covariance / spreads / spreads[:, None], spreads
