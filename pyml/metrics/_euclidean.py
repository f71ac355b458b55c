"""Squared Euclidean distances at the speed of a matrix product and the accuracy of plain differences.

‖a − b‖² = ‖a‖² − 2a·b + ‖b‖² turns many distances into one product, but the terms cancel when two rows are
much closer to each other than to the origin. Moving the origin into the data cures most of that; the pairs
that are still too close, as inside far-apart groups, are measured again by their differences.
"""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.linalg import product, row_blocks, squared_lengths

EVERY_ROW = slice(None)

# A squared distance below this share of ‖a‖² has lost more than three digits to cancellation.
CANCELLED = 1e-3
_LARGEST_TERM = 1e290


class SquaredDistances:
    """Squared Euclidean distances from any rows to the fixed `rows` (n, d)."""

    def __init__(self, rows: Floats) -> None:
        self.rows = rows
        self._origin = middle_of(rows)
        self._columns, self._lengths = np.empty(rows.shape[::-1]), np.empty(len(rows))
        for block in row_blocks(*rows.shape):
            centred, self._lengths[block] = centred_on(rows[block], self._origin)
            self._columns[:, block] = centred.T

    def __call__(self, A: Floats, among: slice | Indices = EVERY_ROW) -> Floats:
        """Return the squared distance from each row of A to each fixed row, or to those `among` them."""
        squares, lengths = self._by_product(A, among)
        cancelled = np.flatnonzero(squares < CANCELLED * lengths[:, None])
        if len(cancelled):
            own, other = np.divmod(cancelled, squares.shape[1])
            positions = np.arange(*among.indices(len(self.rows))) if isinstance(among, slice) else among
            squares[own, other] = self.of_pairs(A, own, positions[other])
        return squares

    def estimate(self, A: Floats) -> tuple[Floats, Floats]:
        """Return the squared distances (m, n) by the product alone, and each row's cancellation error."""
        squares, lengths = self._by_product(A, EVERY_ROW)
        return squares, 8 * (len(self._columns) + 2) * np.finfo(float).eps * lengths

    def of_pairs(self, A: Floats, own: Indices, other: Indices) -> Floats:
        """Return ‖A[own] − rows[other]‖², pair by pair, from the differences."""
        squares = np.empty(len(own))
        for block in row_blocks(len(own), A.shape[1]):
            squares[block] = squared_lengths(A.take(own[block], 0) - self.rows.take(other[block], 0))
        return squares

    def _by_product(self, A: Floats, among: slice | Indices) -> tuple[Floats, Floats]:
        centred, lengths = centred_on(A, self._origin)
        squares = product(-2 * centred, self._centred_columns(among))
        squares += lengths[:, None]
        squares += self._lengths[among]
        return squares, lengths

    def _centred_columns(self, among: slice | Indices) -> Floats:
        if isinstance(among, slice):
            return self._columns[:, among]
        # Picking out whole rows and centring them again is quicker than picking out of each column.
        columns: Floats = np.subtract(self.rows.take(among, axis=0).T, self._origin[:, None], order="C")
        return columns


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
