"""The Gram matrix of the training rows, a row at a time: the solver needs few of its n rows at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from pyml._core.types import Floats, Indices
from pyml.metrics._kernels import Kernel

# Up to this many cells, one call for the whole matrix is quicker than a call for each row that is needed.
_SMALL = 1 << 18


@dataclass(frozen=True)
class Gram:
    """`row(i)` is K(xᵢ, x) for every training row x, and `diagonal` is K(x, x). Never write to either."""

    row: Callable[[int], Floats]
    diagonal: Floats


def computed_gram(kernel: Kernel, megabytes: float) -> Gram:
    """Compute rows when they are asked for, and keep the most recently used that fit in `megabytes`."""
    rows, cells = kernel.rows, int(megabytes * 2**20 / 8)
    if len(rows) ** 2 <= min(cells, _SMALL):
        whole = kernel(rows)
        return Gram(whole.__getitem__, whole.diagonal().copy())
    cached = lru_cache(maxsize=max(2, min(len(rows), cells // len(rows))))
    return Gram(cached(lambda i: kernel(rows[i : i + 1])[0]), kernel.diagonal())


def given_gram(table: Floats, rows: Indices) -> Gram:
    """Read the part of a precomputed matrix that belongs to `rows`."""
    return Gram(lambda i: table[rows[i]].take(rows), table.diagonal()[rows])


def check_square(table: Floats) -> Floats:
    """Require the shape of a Gram matrix."""
    if table.shape[0] != table.shape[1]:
        raise ValueError(
            f"With kernel='precomputed', X must be a square matrix of each row's kernel with each, but has "
            f"the shape {table.shape}."
        )
    return table
