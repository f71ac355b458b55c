"""NumPy's `take` and `repeat`, and sums and maxima along runs, by the kernel where the host offers one.

In the browser, NumPy copies each picked or repeated entry by a call that costs as much as ten additions.
The kernel (see `simd.py`) trusts the arrays that it gets, so any that are not plain go to NumPy.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math._fast import simd

Entry = TypeVar("Entry", bound=np.generic)

_INDEX = np.dtype(np.intp)
# Below this, checking the arrays and calling the kernel costs more than it saves.
FEWEST_ENTRIES = 512


def take(A: NDArray[Entry], indices: Indices) -> NDArray[Entry]:
    """Return A[..., indices]."""
    if indices.size >= FEWEST_ENTRIES and _are_plain(A, indices):
        length = A.shape[-1]
        C = np.empty(A.shape[:-1] + indices.shape, A.dtype)
        if simd.take(id(A), id(indices), id(C), A.size // length, length, indices.size, A.itemsize):
            return C
    return A[indices] if A.ndim == 1 else A.take(indices, -1)


def take_rows(A: NDArray[Entry], indices: Indices) -> NDArray[Entry]:
    """Return A[indices]."""
    if indices.size >= FEWEST_ENTRIES and _are_plain(A, indices):
        C = np.empty(indices.shape + A.shape[1:], A.dtype)
        if simd.take(id(A), id(indices), id(C), 1, len(A), indices.size, A.nbytes // len(A)):
            return C
    return A.take(indices, axis=0)


def compress(A: NDArray[Entry], is_kept: Mask) -> NDArray[Entry]:
    """Return A[..., is_kept]."""
    return take(A, is_kept.nonzero()[0])


def repeat(A: NDArray[Entry], sizes: Indices) -> NDArray[Entry]:
    """Repeat each entry along the last axis as many times as its size."""
    if _are_plain(A, sizes) and A.shape[-1:] == sizes.shape and A.itemsize in (1, 2, 4, 8):
        length = len(sizes)
        if (total := simd.total(id(sizes), length)) >= 0:
            C = np.empty((*A.shape[:-1], int(total)), A.dtype)
            simd.repeat(id(A), id(sizes), id(C), A.size // length, length, A.itemsize)
            return C
    return A.repeat(sizes, axis=-1)


def concatenated_ranges(firsts: Indices, sizes: Indices) -> Indices:
    """Count up from each of `firsts`, for as many numbers as its size."""
    counts = repeat(firsts - (sizes.cumsum() - sizes), sizes)
    counts += np.arange(len(counts))
    return counts


def running_sums(A: Floats, sizes: Indices) -> Floats:
    """Add up A (..., positions) along each of the runs, which are not empty. A is overwritten."""
    if _are_runs(A, sizes) and A.flags.writeable:
        simd.running_sums(id(A), id(sizes), A.size // A.shape[-1], len(sizes))
        return A
    # Taking off the run before restarts the sum.
    starts = sizes.cumsum() - sizes
    A[..., starts[1:]] -= np.add.reduceat(A, starts, axis=-1)[..., :-1]
    return A.cumsum(axis=-1, out=A)


def first_maxima(values: Floats, sizes: Indices, tolerance: float) -> Indices:
    """Return the first position in each run whose value is within `tolerance` of the run's largest."""
    if values.ndim == 1 and _are_runs(values, sizes):
        positions = np.empty(len(sizes), np.intp)
        simd.first_maxima(id(values), id(sizes), id(positions), len(sizes), tolerance)
        return positions
    starts = sizes.cumsum() - sizes
    near = (values >= (np.maximum.reduceat(values, starts) - tolerance).repeat(sizes)).nonzero()[0]
    return take(near, near.searchsorted(starts))


def _are_plain(A: Any, indices: Array) -> bool:
    """Tell whether there is a kernel, A has entries but no objects, and both arrays are contiguous."""
    return (
        simd.kernel is not None
        and type(A) is type(indices) is np.ndarray
        and indices.dtype == _INDEX
        and A.flags.c_contiguous
        and indices.flags.c_contiguous
        and A.ndim > 0
        and A.nbytes > 0
        and not A.dtype.hasobject
    )


def _are_runs(A: Floats, sizes: Indices) -> bool:
    is_floats = _are_plain(A, sizes) and A.dtype == np.float64 and sizes.ndim == 1
    return is_floats and bool(simd.total(id(sizes), len(sizes)) == A.shape[-1])
