"""Linear algebra in blocks that fit the cache: products, centring, Gram matrices and triangular factors."""

import sys
from collections.abc import Iterator

import numpy as np

from pyml._core.steps import Step, Work, within
from pyml._core.types import Array, Floats
from pyml._math._fast import simd

# NumPy in the browser has no BLAS: there a SIMD kernel, or else `einsum` over contiguous rows, beats `@`.
HAS_BLAS = sys.platform != "emscripten"

# Half a megabyte of float64: a block and its temporaries stay in the processor's cache.
BLOCK_CELLS = 1 << 16

# Below this, the cost of the call matters most, and that of `@` is the lowest.
_FEW_PRODUCTS = 3000

_PRODUCTS_BETWEEN_PAUSES = 50_000_000

# Going through AᵀA costs as many digits as its smallest scaled eigenvalue has zeros: four at most.
_SAFE_EIGENVALUE = 1e-4


def row_blocks(n_rows: int, cells_per_row: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Cut `n_rows` into consecutive slices of about `cells` cells each."""
    size = max(1, cells // max(1, cells_per_row))
    return (slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size))


def row_products(A: Floats, B: Floats) -> Floats:
    """Return the dot product of each row of A (m, d) with each row of B (n, d): A·Bᵀ, of shape (m, n)."""
    if HAS_BLAS or simd.kernel is not None:
        return product(A, B.T)
    return product(with_contiguous_rows(A), with_contiguous_rows(B).T)


def with_contiguous_rows(A: Floats) -> Floats:
    """Return the matrix, or a copy of it if the entries of a row do not lie side by side."""
    return A if A.strides[1] == A.itemsize else np.ascontiguousarray(A)


def squared_lengths(X: Floats) -> Floats:
    """Return the squared Euclidean length of each row."""
    lengths: Floats = np.einsum("ij,ij->i", X, X)
    return lengths


def product(A: Floats, B: Floats) -> Floats:
    """Return A·B for A (m, d) and B (d, n), by the quickest means that the platform has."""
    if HAS_BLAS or A.size * B.shape[-1] < _FEW_PRODUCTS:
        return A @ B
    result: Floats = simd.multiply(A, B) if simd.can_multiply(A, B) else np.einsum("ik,kj->ij", A, B)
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
    np.concatenate([matrix.T for matrix in matrices], out=columns)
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


def gram_matrix(columns: Floats, weights: Floats | None = None) -> Work[Floats]:
    """Return the Gram matrix XᵀWX of the columns (columns, rows), with pauses."""
    width, n_rows = columns.shape
    upper = np.zeros((width, width))
    # The matrix is symmetric, so bands of it from the diagonal rightwards are enough: half the work.
    bands = list(row_blocks(width, 1, 256 if HAS_BLAS else 8))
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
    return np.where(np.arange(width)[:, None] <= np.arange(width), upper, upper.T)


def factoring(columns: Floats, ridge: Floats | None = None) -> Work[Floats]:
    """Return R (at most columns, columns) for the columns (columns, rows); `ridge` joins AᵀA's diagonal."""
    width, n_rows = columns.shape
    if columns.size > BLOCK_CELLS and n_rows > width:
        gram = yield from within(gram_matrix(columns), 0, 0.3)
        if ridge is not None:
            gram += np.diag(ridge)
        if _is_well_conditioned(gram):
            return np.linalg.cholesky(gram).T.astype(np.float64)
    start = np.empty((0, width)) if ridge is None else np.diag(np.sqrt(ridge))
    return (yield from within(_qr_by_blocks(start, columns), 0.3, 1))


def _is_well_conditioned(gram: Floats) -> bool:
    """Cholesky's method succeeds exactly where all eigenvalues are positive."""
    try:
        np.linalg.cholesky(gram - _SAFE_EIGENVALUE * np.diag(gram.diagonal()))
    except np.linalg.LinAlgError:
        return False
    return True


def _qr_by_blocks(triangle: Floats, columns: Floats) -> Work[Floats]:
    """Fold the rows into the triangle a block at a time. QR never squares A, so it keeps its digits."""
    width, n_rows = columns.shape
    for rows in row_blocks(n_rows, width, max(BLOCK_CELLS, 2 * width * width)):
        triangle = np.asarray(np.linalg.qr(np.hstack([triangle.T, columns[:, rows]]).T, mode="r"))
        yield Step(rows.stop / n_rows)
    return triangle
