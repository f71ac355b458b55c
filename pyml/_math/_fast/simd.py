"""Products, exponentials and minima by a SIMD kernel, where the host offers one.

NumPy in the browser has neither BLAS nor SIMD. pyml's site therefore registers the module `_pyml_simd`, which
is compiled from web/simd/. It takes the addresses of arrays and trusts them, so they are checked here.
"""

from importlib import import_module
from typing import Any

import numpy as np

from pyml._core.types import Floats

# All its functions are looked up here, once: the sandbox cannot restore a look-up made after it has started.
try:
    kernel: Any = import_module("_pyml_simd")
    _by_strips, _by_dots = kernel.by_strips, kernel.by_dots
    _exp, _fold_minima = kernel.exp, kernel.fold_minima
    take, repeat, total = kernel.take, kernel.repeat, kernel.total
    running_sums, first_maxima = kernel.running_sums, kernel.first_maxima
except ImportError:
    kernel = None

_FLOATS = frozenset({np.dtype(np.float64), np.dtype(np.float32)})
# The width of the kernel's narrowest strip.
_FEWEST_COLUMNS = 8
# Below this, checking the arrays and calling the kernel costs more than it saves.
_FEWEST_ENTRIES = 256


def can_multiply(A: Floats, B: Floats) -> bool:
    """Tell whether there is a kernel, and A and B are float matrices that fit and have entries."""
    return (
        kernel is not None
        and A.size > 0
        and B.size > 0
        and type(A) is type(B) is np.ndarray
        and A.ndim == B.ndim == 2
        and A.dtype == B.dtype
        and A.dtype in _FLOATS
        and A.shape[1] == len(B)
    )


def multiply(A: Floats, B: Floats) -> Floats:
    """Return A·B for matrices that `can_multiply` accepts, whatever their strides."""
    (m, depth), n, size = A.shape, B.shape[1], A.itemsize
    if n == 1 < m:
        return multiply(B.T, A.T).T  # The kernel has tiles for a single row, and none for a single column.
    C = np.empty((m, n), A.dtype)
    # Strips along B's rows suit short sums, and dot products along its columns long ones. Copying B into the
    # better order (packing) pays only if A has many rows.
    prefers_strips = depth < 64 if m >= 64 else B.strides[1] == size
    if prefers_strips and n >= _FEWEST_COLUMNS:
        B = B if B.strides[1] == size else B.copy()
        _by_strips(id(A), id(B), id(C))
    else:
        A = A if A.strides[1] == size else A.copy()
        B = B if B.strides[0] == size else B.copy("F")
        _by_dots(id(A), id(B), id(C))
    return C


def exp_in_place(x: Floats) -> Floats:
    """Replace each entry by its exponential, and return the array."""
    if not _is_large_run(x):
        return np.exp(x, out=x)
    _exp(id(x), x.size, x.itemsize)
    return x


def folded_minima(A: Floats, width: int) -> Floats:
    """Deal the columns of A (m, n) into `width` groups in turn, and return each row's minimum in each."""
    depth, rest = divmod(A.shape[1], width)
    if A.ndim == 2 and depth > 0 and _is_large_run(A):
        lowered = np.full((len(A), width), np.inf, A.dtype)
        _fold_minima(id(A), id(lowered), A.itemsize)
        return lowered
    minima: Floats = A[:, : depth * width].reshape(len(A), depth, width).min(axis=1)
    np.minimum(minima[:, :rest], A[:, depth * width :], out=minima[:, :rest])
    return minima


def _is_large_run(x: Floats) -> bool:
    """Tell whether there is a kernel, and x is enough floats for it, side by side and writeable."""
    is_worthwhile = kernel is not None and x.size >= _FEWEST_ENTRIES
    return is_worthwhile and type(x) is np.ndarray and x.dtype in _FLOATS and x.flags.carray
