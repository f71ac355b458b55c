"""The exact search for the best split of every node of a level."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math.linalg import BLOCK_CELLS, row_blocks
from pyml._math.ties import TIE
from pyml.tree._criteria import Criterion
from pyml.tree._fast.level_wise import Level
from pyml.tree._fast.presort import NodeSorter, RankedColumns
from pyml.tree._structure import halfway

_IMPOSSIBLE = -1.0
_LAST = np.uint64(2**64 - 1)
_TABLE_CELLS = 4 * BLOCK_CELLS
_Cells = tuple[Indices, Indices]


class Splits(NamedTuple):
    """The best split of each node. Its gain is negative if the node cannot be split.

    `missing_left` is set where the node has missing values that gain more on the left.
    """

    feature: Indices
    threshold: Floats
    gain: Floats
    missing_left: Mask


@dataclass(frozen=True, eq=False)
class SplitSearch:
    """Scores every threshold of every candidate column, for all the nodes of a level at once.

    Gains that agree to ten digits tie. The column that the node tries first wins, at its lowest threshold,
    and missing values go right.
    """

    columns: RankedColumns
    level: Level
    sorter: NodeSorter
    criterion: Criterion
    terms: Floats
    min_samples_leaf: int
    max_features: int
    pause: Step

    def best_splits(self) -> Work[Splits]:
        found = []
        for nodes in row_blocks(len(self.level.sizes), self.columns.X.shape[1], _TABLE_CELLS):
            found.append((yield from self._best_of(nodes)))
        return found[0] if len(found) == 1 else Splits(*map(np.concatenate, zip(*found, strict=True)))

    def _best_of(self, nodes: slice) -> Work[Splits]:
        """Fill a (columns, nodes) table with each column's best gain, and pick each node's best column."""
        priority = self.level.column_priorities(nodes, self.columns.X.shape[1])
        gains, thresholds = np.full(priority.shape, _IMPOSSIBLE), np.zeros(priority.shape)
        tables = gains, thresholds, np.zeros(priority.shape, bool)
        if (binary := self.columns.binary).rare.size:
            gains[binary.features] = yield from self._binary_gains(nodes)
            thresholds[binary.features] = binary.thresholds[:, None]
        drawn = _lowest(priority, self.max_features)
        yield from self._scan(drawn, nodes, *tables)
        best = np.where(drawn, gains, _IMPOSSIBLE).max(axis=0)
        winners = drawn & (gains >= best - TIE)
        if self.max_features < len(priority) and (stuck := best < 0).any():
            # A node that drew only useless columns goes on drawing until one can split it.
            sooner = priority < np.where(gains >= 0, priority, _LAST).min(axis=0)
            yield from self._scan(stuck & sooner & ~drawn, nodes, *tables)
            winners = np.where(stuck, gains >= 0, winners)
        feature = np.where(winners, priority, _LAST).argmin(axis=0)
        chosen = feature, np.arange(len(feature))
        return Splits(feature, thresholds[chosen], gains[chosen], tables[2][chosen])

    def _scan(
        self, wanted: Mask, nodes: slice, gains: Floats, thresholds: Floats, missing_left: Mask
    ) -> Steps:
        """Enter in the tables the best threshold of each wanted (ordered column, node) pair."""
        n_plain = len(self.columns.ordered) - self.columns.n_mirrored
        for cells, gain, threshold in self._scanned(wanted, nodes, slice(0, n_plain)):
            gains[cells], thresholds[cells] = gain, threshold
            yield self.pause
        if self.columns.n_mirrored:
            for (columns, members), gain, threshold in self._scanned(wanted, nodes, slice(n_plain, None)):
                # A cut just after the missing values has no threshold. The first scan has its mirror image.
                wins = (gain > gains[columns, members] + TIE) & ~np.isnan(threshold)
                cells = columns[wins], members[wins]
                gains[cells], thresholds[cells], missing_left[cells] = gain[wins], threshold[wins], True
                yield self.pause

    def _scanned(self, wanted: Mask, nodes: slice, part: slice) -> Iterator[tuple[_Cells, Floats, Floats]]:
        """Yield batches of table cells with their best gains and thresholds, for a part of the columns."""
        places, members = wanted[self.columns.ordered[part]].nonzero()
        places += part.start
        sizes = self.level.sizes[nodes].take(members)
        for pairs in _batches(sizes, BLOCK_CELLS // len(self.terms)):
            cells = self.columns.ordered.take(places[pairs]), members[pairs]
            yield cells, *self._best_thresholds(places[pairs], members[pairs] + nodes.start)

    def _best_thresholds(self, places: Indices, nodes: Indices) -> tuple[Floats, Floats]:
        """Lay each pair's rows in a run, from lowest value to highest, and score a cut after every row."""
        sizes, totals = self.level.sizes[nodes], self._totals[:, nodes]
        ends = sizes.cumsum()
        starts = ends - sizes
        positions, ranks = self.sorter.sorted_runs(self.level, places, nodes)
        left = _running_sums(self.terms.take(positions, axis=1), starts, totals)
        gains = self.criterion.gains(left, totals, sizes)

        # No cut lies between equal values, or leaves too few rows on a side.
        gains[:-1][ranks[:-1] == ranks[1:]] = _IMPOSSIBLE
        too_few = np.arange(self.min_samples_leaf)[:, None]
        gains[starts + too_few[:-1]] = gains[ends - 1 - too_few] = _IMPOSSIBLE

        best = np.maximum.reduceat(gains, starts)
        near_best = (gains >= (best - TIE).repeat(sizes)).nonzero()[0]
        cuts = near_best[near_best.searchsorted(starts)]
        rows = self.level.rows[positions[np.array([cuts, cuts + 1])]]
        low, high = self.columns.X[rows, self.columns.ordered[places]]
        thresholds = halfway(low, high)
        if self.columns.n_mirrored:
            thresholds[np.isnan(high)] = np.inf
        return best, thresholds

    def _binary_gains(self, nodes: slice) -> Work[Floats]:
        """Return the gain of the one threshold of each binary column: (columns, nodes)."""
        counts, sums = yield from self.columns.binary.sums_on_rare_side(
            self.level, nodes, self.terms, self.pause
        )
        smaller_sides = np.minimum(counts, self.level.sizes[nodes, None] - counts)
        members, features = (smaller_sides >= self.min_samples_leaf).nonzero()
        gains = np.full(counts.shape[::-1], _IMPOSSIBLE)
        totals = self._totals[:, nodes.start + members]
        gains[features, members] = self.criterion.gains(sums[:, members, features], totals, 1)
        return gains

    @cached_property
    def _totals(self) -> Floats:
        return self.level.total(self.terms)


def _lowest(priority: Array, count: int) -> Mask:
    """Mark the `count` lowest entries in each column of the table."""
    if count == len(priority):
        return np.ones(priority.shape, bool)
    lowest: Mask = priority <= np.partition(priority, count - 1, axis=0)[count - 1]
    return lowest


def _running_sums(terms: Floats, starts: Indices, totals: Floats) -> Floats:
    """Add up terms (terms, positions) along each run. Taking off the run before restarts the sum."""
    terms[:, starts[1:]] -= totals[:, :-1]
    return terms.cumsum(axis=1)


def _batches(sizes: Indices, cells: int) -> Iterator[slice]:
    """Cut consecutive runs into batches of about `cells` cells, which stay in the processor's cache."""
    ends, start = sizes.cumsum(dtype=np.int64), 0
    while start < len(sizes):
        stop = int(ends.searchsorted(ends[start] + cells, side="right"))
        yield slice(start, stop)
        start = stop
