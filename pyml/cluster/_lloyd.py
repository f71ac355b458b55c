"""Lloyd's algorithm: assign each row to its nearest centre, move each centre to its mean, and repeat.

Two shortcuts give the same result with less work once few rows change cluster. A row is not measured again
until the centres have moved far enough to use up its lead, and a mean is corrected for the rows that came
and went rather than summed afresh.
"""

from collections.abc import Iterator

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.linalg import BLOCK_CELLS, row_blocks, squared_lengths
from pyml._math.ties import first_smallest
from pyml.cluster._centres import (
    cluster_errors,
    cluster_means,
    nearest_centres,
    squared_errors,
    summed_offsets,
)
from pyml.metrics._euclidean import SquaredDistances


class Lloyd:
    """One run from one start, on rows of positive weight. A row that is not yet assigned has the label −1."""

    def __init__(self, squares_to: SquaredDistances, weights: Floats, start: Floats) -> None:
        self._squares_to, self.rows, self.weights = squares_to, squares_to.rows, weights
        self.centres = start
        self.labels: Indices = np.full(len(weights), -1, np.intp)
        self.iteration = 0
        self.converged = False
        self.moved: Indices = np.empty(0, np.intp)
        self.shifts: Floats = np.zeros(len(start))
        self.refilled: list[int] = []
        self._previous_labels = self.labels
        self._leads = np.zeros(len(weights))

    def stages(self, max_iter: int, tolerance: float) -> Iterator[str | None]:
        """Run to the end, yielding "assign" and "update" after those stages, and None at pauses inside."""
        yield from self._assign()
        while not self.converged and self.iteration < max_iter:
            self.iteration += 1
            self._update(tolerance, is_last=self.iteration == max_iter)
            yield "update"
            if self.shifts.any():
                yield from self._assign()
                # An assignment that empties a cluster is no place to stop, however small the last move.
                self.converged = self.converged and bool(self._totals().all())
        self.converged |= len(self.moved) == 0

    def sse(self) -> float:
        """Return the sum of squared errors as the run stands."""
        return float(cluster_errors(self.rows, self.weights, self.labels, self.centres).sum())

    def _assign(self) -> Iterator[str | None]:
        self._previous_labels, self.labels = self.labels, self.labels.copy()
        doubtful = np.flatnonzero(self._leads <= 0)
        # Picking out rows costs more than measuring the few others too.
        is_every_row = len(doubtful) > 0.75 * len(self.rows)
        count = len(self.rows if is_every_row else doubtful)
        for block in row_blocks(count, max(self.centres.shape), BLOCK_CELLS):
            rows = block if is_every_row else doubtful[block]
            self.labels[rows], self._leads[rows] = nearest_centres(self._squares_to(self.centres, rows))
            yield None
        self.moved = np.flatnonzero(self.labels != self._previous_labels)
        yield "assign"

    def _update(self, tolerance: float, *, is_last: bool) -> None:
        self._refill_empty_clusters()
        totals = self._totals()
        few_moved = self.rows.size > BLOCK_CELLS and 3 * len(self.moved) < len(self.rows)
        correcting = few_moved and totals.all() and not self.refilled
        means = self._corrected_means(totals) if correcting else self._fresh_means()
        self.converged = not self.refilled and self._is_small_move(means, tolerance)
        if correcting and (self.converged or is_last):
            means = self._fresh_means()  # The final centres carry none of the corrections' rounding.
        self.shifts = np.sqrt(squared_lengths(means - self.centres))
        self.converged |= not self.shifts.any()
        self.centres = means
        # By the triangle inequality, a lead shrinks by at most the moves of the own centre and of one rival.
        self._leads -= (self.shifts + _largest_of_the_others(self.shifts)).take(self.labels)

    def _totals(self) -> Floats:
        return np.bincount(self.labels, self.weights, len(self.centres)).astype(np.float64)

    def _fresh_means(self) -> Floats:
        return cluster_means(self.rows, self.weights, self.labels, self.centres)

    def _corrected_means(self, totals: Floats) -> Floats:
        rows, weights = self.rows.take(self.moved, axis=0), self.weights[self.moved]
        came = summed_offsets(rows, weights, self.labels[self.moved], self.centres)
        went = summed_offsets(rows, weights, self._previous_labels[self.moved], self.centres)
        return self.centres + (came - went) / totals[:, None]

    def _is_small_move(self, means: Floats, tolerance: float) -> bool:
        move = float(squared_lengths(means - self.centres).sum())
        if move == 0 or move > tolerance:
            return move == 0
        # Far-apart groups inflate the variance, and with it the tolerance, beyond the size of any cluster.
        variance_within = self.sse() / self.weights.sum() / self.rows.shape[1]
        return bool(move <= 0.01 * variance_within)

    def _refill_empty_clusters(self) -> None:
        """Give each empty cluster the row that is farthest from its centre, unless every row is on one."""
        self.refilled = []
        empty = np.flatnonzero(self._totals() == 0)
        if len(empty) == 0:
            return
        errors = squared_errors(self.rows, self.centres, self.labels)
        self.labels = self.labels.copy()
        for cluster in empty.tolist():
            if errors.any():
                row = first_smallest(2 * errors.max() - errors)
                self.labels[row], self._leads[row], errors[row] = cluster, 0, 0
                self.refilled.append(cluster)


def _largest_of_the_others(values: Floats) -> Floats:
    ranked = np.sort(np.append(values, 0))
    largest: Floats = np.where(values == ranked[-1], ranked[-2], ranked[-1])
    return largest
