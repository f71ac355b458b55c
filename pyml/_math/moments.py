"""Means and sums of products of columns: what linear models and PCA need to know of their data."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats
from pyml._math.linalg import HAS_BLAS, row_blocks, row_products, with_contiguous_rows

_PRODUCTS_BETWEEN_PAUSES = 50_000_000


def product(A: Floats, B: Floats) -> Floats:
    """Return A·B for A (m, d) and B (d, n). Without BLAS it is quickest where B has long contiguous rows."""
    result: Floats = A @ B if HAS_BLAS else np.einsum("ik,kj->ij", A, B)
    return result


def centre_in_place(columns: Floats, weights: Floats) -> Floats:
    """Subtract its weighted mean from each of the columns (columns, rows), and return the means."""
    # Measuring from the first row keeps a large offset out of the sum, and makes a constant exactly zero.
    origins = columns[:, :1].copy()
    columns -= origins
    shifts = row_products(columns, weights[None]) / weights.sum()
    columns -= shifts
    means: Floats = (origins + shifts)[:, 0]
    return means


def check_squarable(columns: Floats) -> None:
    """Refuse numbers whose squares overflow."""
    if not np.einsum("ij,ij->", columns, columns) < 1e300:
        raise ValueError("The data holds numbers too large to square (near 1e150). Use larger units.")


def counted_rows(X: Floats, y: Array, weights: Floats) -> tuple[Floats, Array, Floats]:
    """Leave out the rows of weight zero."""
    if weights.all():
        return X, y, weights
    return X[weights > 0], y[weights > 0], weights[weights > 0]


def stacked_columns(*parts: Floats) -> Floats:
    """Copy matrices (rows, columns) and vectors (rows,) into one array (columns, rows), in that order."""
    matrices = [part.reshape(len(part), -1) for part in parts]
    columns = np.empty((sum(matrix.shape[1] for matrix in matrices), len(parts[0])))
    # Transposing block by block stays within the cache.
    for rows in row_blocks(columns.shape[1], len(columns), 1 << 14):
        np.concatenate([matrix[rows].T for matrix in matrices], out=columns[:, rows])
    check_squarable(columns)
    return columns


def centred_columns(*parts: Floats, weights: Floats, centre: bool) -> tuple[Floats, Floats]:
    """Return the stacked columns and their means, so that weighted least squares becomes a plain one.

    Centring takes the intercept out of the problem, and multiplying each row by √weight the weights.
    """
    columns = stacked_columns(*parts)
    means = centre_in_place(columns, weights) if centre else np.zeros(len(columns))
    if (weights != 1).any():
        columns *= np.sqrt(weights)
    return columns, means


def summing_products(columns: Floats, weights: Floats | None = None) -> Work[Floats]:
    """Return the Gram matrix XᵀWX of the columns (columns, rows), with pauses."""
    width, n_rows = columns.shape
    upper = np.zeros((width, width))
    # The matrix is symmetric, so bands of it from the diagonal rightwards are enough: half the work.
    bands = list(row_blocks(width, 1, 256 if HAS_BLAS else 4))
    since_pause = 0
    for rows in row_blocks(n_rows, min(width, 128)):
        block = with_contiguous_rows(columns[:, rows])
        weighted = block if weights is None else block * weights[rows]
        for band in bands:
            upper[band, band.start :] += row_products(weighted[band], block[band.start :])
            since_pause += weighted[band].size * (width - band.start)
            if since_pause > _PRODUCTS_BETWEEN_PAUSES:
                since_pause = 0
                yield Step(rows.start / n_rows)
    return np.triu(upper) + np.triu(upper, 1).T
