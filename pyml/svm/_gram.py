"""The Gram matrix of the training rows, a row at a time: the solver needs few of its n rows at once."""

from collections.abc import Callable
from dataclasses import dataclass

from pyml._core.types import Floats, Indices


@dataclass(frozen=True)
class Gram:
    """`row(i)` is K(xᵢ, x) for every training row x, and `diagonal` is K(x, x). Never write to either."""

    row: Callable[[int], Floats]
    diagonal: Floats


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
