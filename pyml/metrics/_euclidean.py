"""Squared Euclidean distances at the speed of a matrix product and the accuracy of plain differences.

‖a − b‖² = ‖a‖² − 2a·b + ‖b‖² turns many distances into one product, but the terms cancel when two rows are
much closer to each other than to the origin. Moving the origin into the data cures most of that; the pairs
that are still too close, as inside far-apart groups, are measured again by their differences.
"""

from functools import cached_property
from typing import Literal

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml._math._fast.indexing import take, take_rows
from pyml._math.linalg import product, row_blocks, squared_lengths

EVERY_ROW = slice(None)

# A squared distance below this share of ‖a‖² has lost more than three digits to cancellation.
CANCELLED = 1e-3
_LARGEST_TERM = 1e290
# From this many columns, picking out whole rows is quicker than picking out of each column.
_LONG_ROW = 8
# A rough squared distance may be off by this share of itself, beyond its cancellation error.
ROUGHNESS = 2e-4
_MOST_ROUGH_COLUMNS = 1000
# Single precision neither overflows below this, nor loses digits above its inverse.
_SINGLE_RANGE = 1e30


class SquaredDistances:
    """Squared Euclidean distances from any rows to the fixed `rows` (n, d).

    Set `will_pick` if calls will often name some of the fixed rows by their positions.
    """

    def __init__(self, rows: Floats, *, will_pick: bool = False) -> None:
        self.rows = rows
        self._origin = middle_of(rows)
        # A column (b, 1, ‖b‖²) for each row b. Its dot product with (−2a, ‖a‖², 1) is the whole formula.
        self._keeps_rows_together = will_pick and rows.shape[1] >= _LONG_ROW
        order: Literal["F", "C"] = "F" if self._keeps_rows_together else "C"
        self._columns = np.empty((rows.shape[1] + 2, len(rows)), order=order)
        for block in row_blocks(*rows.shape):
            centred, self._columns[-1, block] = centred_on(rows[block], self._origin)
            self._columns[:-2, block], self._columns[-2, block] = centred.T, 1

    def __call__(self, A: Floats, among: slice | Indices = EVERY_ROW) -> Floats:
        """Return the squared distance from each row of A to each fixed row, or to those `among` them."""
        squares, lengths = self._by_product(A, among)
        cancelled = np.flatnonzero(squares < CANCELLED * lengths[:, None])
        if len(cancelled):
            own, other = np.divmod(cancelled, squares.shape[1])
            positions = np.arange(*among.indices(len(self.rows))) if isinstance(among, slice) else among
            squares[own, other] = self.of_pairs(A, own, positions[other])
        return squares

    def from_own_row(self, index: int) -> Floats:
        """Return the squared distances (n,) from one of the fixed rows, in few NumPy calls."""
        factors, length = -2 * self._columns[:, index], self._columns.item(-1, index)
        factors[-2], factors[-1] = length, 1
        squares: Floats = product(factors[None], self._columns)[0]
        squares[index] = np.inf
        if squares.item(squares.argmin()) < CANCELLED * length:
            close = np.flatnonzero(squares < CANCELLED * length)
            squares[close] = squared_lengths(self.rows.take(close, 0) - self.rows[index])
        squares[index] = 0
        return squares

    def estimate(self, A: Floats, among: slice | Indices = EVERY_ROW) -> tuple[Floats, Floats]:
        """Return the squared distances (m, n) by the product alone, and each row's cancellation error."""
        squares, lengths = self._by_product(A, among)
        return squares, 8 * len(self._columns) * np.finfo(float).eps * lengths

    def rough_estimate(self, A: Floats) -> tuple[Array, Floats] | None:
        """Return `estimate` in single precision, which is about twice as fast, if the numbers allow it."""
        factors, lengths = self._factors(A)
        if self._single_columns is None or lengths.max() > _SINGLE_RANGE:
            return None
        errors = 8 * len(self._columns) * float(np.finfo(np.float32).eps) * lengths + 1 / _SINGLE_RANGE
        return product(factors.astype(np.float32), self._single_columns), errors

    @cached_property
    def _single_columns(self) -> Array | None:
        fits = self.rows.shape[1] <= _MOST_ROUGH_COLUMNS and self._columns[-1].max() <= _SINGLE_RANGE
        return self._columns.astype(np.float32) if fits else None

    def of_pairs(self, A: Floats, own: Indices, other: Indices) -> Floats:
        """Return ‖A[own] − rows[other]‖², pair by pair, from the differences."""
        squares = np.empty(len(own))
        for block in row_blocks(len(own), A.shape[1]):
            squares[block] = squared_lengths(take_rows(A, own[block]) - take_rows(self.rows, other[block]))
        return squares

    def _by_product(self, A: Floats, among: slice | Indices) -> tuple[Floats, Floats]:
        factors, lengths = self._factors(A)
        return product(factors, self._columns_of(among)), lengths

    def _factors(self, A: Floats) -> tuple[Floats, Floats]:
        centred, lengths = centred_on(A, self._origin)
        factors = np.empty((len(A), len(self._columns)))
        factors[:, :-2], factors[:, -2], factors[:, -1] = -2 * centred, lengths, 1
        return factors, lengths

    def _columns_of(self, among: slice | Indices) -> Floats:
        if isinstance(among, slice):
            return self._columns[:, among]
        if self._keeps_rows_together:
            return take_rows(self._columns.T, among).T
        return take(self._columns, among)


def centred_on(A: Floats, origin: Floats) -> tuple[Floats, Floats]:
    """Return the rows as seen from `origin`, and their squared lengths, which must not overflow."""
    centred = A - origin
    lengths = squared_lengths(centred)
    check_size(lengths.max())
    return centred, lengths


def check_size(term: float) -> None:
    """Refuse a term of a distance that is so large that a sum of such terms could overflow."""
    if not term < _LARGEST_TERM:
        raise ValueError("X holds values so large that distances overflow. Scale the columns first.")


def middle_of(rows: Floats) -> Floats:
    """Return a point inside the data that outliers cannot drag away: the medians of a few spread rows."""
    sample = np.sort(rows[:: 1 + len(rows) // 64], axis=0)
    middle: Floats = sample[len(sample) // 2]
    return middle
