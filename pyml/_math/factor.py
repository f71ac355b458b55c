"""Shrinks a tall matrix A to a small triangle R with RᵀR = AᵀA, which poses the same least squares."""

import numpy as np

from pyml._core.steps import Step, Work, within
from pyml._core.types import Floats
from pyml._math.linalg import BLOCK_CELLS, row_blocks
from pyml._math.moments import summing_products

# Going through AᵀA costs as many digits as its smallest scaled eigenvalue has zeros: four at most.
_SAFE_EIGENVALUE = 1e-4


def factoring(columns: Floats, ridge: Floats | None = None) -> Work[Floats]:
    """Return R (at most columns, columns) for the columns (columns, rows); `ridge` joins AᵀA's diagonal."""
    width, n_rows = columns.shape
    if columns.size > BLOCK_CELLS and n_rows > width:
        gram = yield from within(summing_products(columns), 0, 0.3)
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
