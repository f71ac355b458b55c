"""Keep the kernel values that the solver has asked for, since it returns to the same rows many times."""

from functools import lru_cache

from pyml.metrics._kernels import Kernel
from pyml.svm._gram import Gram

# Up to this many cells, one call for the whole matrix is quicker than a call for each row that is needed.
_SMALL = 1 << 18


def cached_gram(kernel: Kernel, megabytes: float) -> Gram:
    """Compute rows when they are asked for, and keep the most recently used that fit in `megabytes`."""
    rows, cells = kernel.rows, int(megabytes * 2**20 / 8)
    if len(rows) ** 2 <= min(cells, _SMALL):
        whole = kernel(rows)
        return Gram(whole.__getitem__, whole.diagonal().copy())
    cached = lru_cache(maxsize=max(2, min(len(rows), cells // len(rows))))
    return Gram(cached(kernel.own_row), kernel.diagonal())
