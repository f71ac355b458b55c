"""Lloyd's algorithm with less work once few rows change cluster. The steps and the result are the same.

A row is not measured again until the centres have moved far enough to use up its lead over the second
nearest centre (Hamerly's bounds). A mean is corrected for the rows that came and went, and not summed again.
"""

from collections.abc import Generator

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math._fast.indexing import take, take_rows
from pyml._math._fast.simd import folded_minima
from pyml._math.linalg import BLOCK_CELLS, row_blocks
from pyml._math.ties import TIE
from pyml.cluster._centres import nearest_centres, summed_offsets
from pyml.cluster._lloyd import Lloyd
from pyml.metrics._euclidean import SquaredDistances

# With fewer rows, keeping the bounds takes longer than measuring every row.
_FEWEST_ROWS = 2000


def lloyd_run(squares_to: SquaredDistances, weights: Floats, start: Floats) -> Lloyd:
    """Begin a run in the form that is faster for this many rows."""
    return (Lloyd if len(weights) < _FEWEST_ROWS else IncrementalLloyd)(squares_to, weights, start)


class IncrementalLloyd(Lloyd):
    """Keeps each row's lead: a lower bound on how much farther any other centre is than its own."""

    def __init__(self, squares_to: SquaredDistances, weights: Floats, start: Floats) -> None:
        super().__init__(squares_to, weights, start)
        self._leads = np.zeros(len(weights))

    def _nearest_centres(self) -> Generator[None, None, Indices]:
        labels, doubtful = self.labels.copy(), np.flatnonzero(self._leads <= 0)
        if self.iteration > 0:
            for block in row_blocks(len(doubtful), max(self.centres.shape)):
                self._renew_leads(doubtful[block])
                yield None
            doubtful = np.flatnonzero(self._leads <= 0)
        for block in row_blocks(len(doubtful), max(self.centres.shape)):
            rows = doubtful[block]
            squares = self._squares_to(self.centres, rows)
            labels[rows] = nearest = nearest_centres(squares)
            self._leads[rows] = _leads_over_others(squares, nearest)
            yield None
        return labels

    def _renew_leads(self, rows: Indices) -> None:
        """Most rows stay where they are. Estimated distances show that, with no search for the nearest."""
        squares, errors = self._squares_to.estimate(self.centres, rows)
        self._leads[rows] = _leads_over_others(squares, take(self.labels, rows), float(errors.max()))

    def _update(self, tolerance: float, *, is_last: bool) -> None:
        assigned = self.labels
        super()._update(tolerance, is_last=is_last)
        if self.refilled:
            self._leads[self.labels != assigned] = 0
        # By the triangle inequality, a lead shrinks by at most the moves of the own centre and of one rival.
        self._leads -= take(self.shifts + _largest_of_the_others(self.shifts), self.labels)

    def _next_centres(self, tolerance: float, *, is_last: bool) -> tuple[Floats, bool]:
        few_moved = self.rows.size > BLOCK_CELLS and 3 * len(self.moved) < len(self.rows)
        if not few_moved or self.refilled or not (totals := self._totals()).all():
            return super()._next_centres(tolerance, is_last=is_last)
        means = self._corrected_means(totals)
        converged = self._is_small_move(means, tolerance)
        # The final centres carry none of the corrections' rounding.
        return self._means() if converged or is_last else means, converged

    def _corrected_means(self, totals: Floats) -> Floats:
        rows, weights = take_rows(self.rows, self.moved), self.weights[self.moved]
        came = summed_offsets(rows, weights, self.labels[self.moved], self.centres)
        went = summed_offsets(rows, weights, self._previous_labels[self.moved], self.centres)
        return self.centres + (came - went) / totals[:, None]


def _leads_over_others(squares: Floats, labels: Indices, error: float = 0) -> Floats:
    """Return the leads from squared distances (centres, rows) that may be off by `error`.

    A tie has no lead. The distances are overwritten.
    """
    cells, own = squares.ravel(), labels * len(labels) + np.arange(len(labels))
    distances = np.sqrt(take(cells, own) + error) * (1 + 2 * TIE)
    cells[own] = np.inf
    rivals = folded_minima(cells[None], len(labels))[0] - error
    leads: Floats = np.sqrt(rivals * (rivals > 0)) - distances
    return leads


def _largest_of_the_others(values: Floats) -> Floats:
    ranked = np.sort(np.append(values, 0))
    largest: Floats = np.where(values == ranked[-1], ranked[-2], ranked[-1])
    return largest
