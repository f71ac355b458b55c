"""Lloyd's algorithm: assign each row to its nearest centre, move each centre to its mean, and repeat."""

from collections.abc import Generator, Iterator

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.linalg import row_blocks, squared_lengths
from pyml._math.ties import first_smallest
from pyml.cluster._centres import cluster_errors, cluster_means, nearest_centres, squared_errors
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
        """Give each row to its nearest centre."""
        labels = yield from self._nearest_centres()
        self._previous_labels, self.labels = self.labels, labels
        self.moved = np.flatnonzero(labels != self._previous_labels)
        yield "assign"

    def _update(self, tolerance: float, *, is_last: bool) -> None:
        """Move each centre to the mean of its rows."""
        self._refill_empty_clusters()
        means, is_small_move = self._next_centres(tolerance, is_last=is_last)
        self.shifts = np.sqrt(squared_lengths(means - self.centres))
        self.converged = (is_small_move and not self.refilled) or not self.shifts.any()
        self.centres = means

    def _nearest_centres(self) -> Generator[None, None, Indices]:
        labels = np.empty_like(self.labels)
        for rows in row_blocks(len(labels), max(self.centres.shape)):
            labels[rows] = nearest_centres(self._squares_to(self.centres, rows))
            yield None
        return labels

    def _next_centres(self, tolerance: float, *, is_last: bool) -> tuple[Floats, bool]:
        """Return the new centres, and whether they are close enough to the old ones to stop."""
        means = self._means()
        return means, self._is_small_move(means, tolerance)

    def _means(self) -> Floats:
        return cluster_means(self.rows, self.weights, self.labels, self.centres)

    def _totals(self) -> Floats:
        return np.bincount(self.labels, self.weights, len(self.centres)).astype(np.float64)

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
                self.labels[row], errors[row] = cluster, 0
                self.refilled.append(cluster)
