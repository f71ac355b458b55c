"""The exact search for the best split of every node of a level."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math._fast.indexing import first_maxima, running_sums, take
from pyml._math.linalg import BLOCK_CELLS, row_blocks
from pyml._math.ties import TIE
from pyml.tree._candidates import Candidates
from pyml.tree._criteria import Criterion, Summary
from pyml.tree._fast.level_wise import Level
from pyml.tree._fast.many_classes import gains_by_class_counts, suits_class_counts
from pyml.tree._fast.presort import NodeSorter, RankedColumns
from pyml.tree._structure import halfway

_IMPOSSIBLE = -1.0
_TABLE_CELLS = 4 * BLOCK_CELLS


class Splits(NamedTuple):
    """A split for each entry. Its gain is negative if no split is possible.

    `missing_left` is set where the node has missing values that gain more on the left.
    """

    feature: Indices
    threshold: Floats
    gain: Floats
    missing_left: Mask

    def at(self, entries: Indices) -> "Splits":
        return Splits._make([take(array, entries) for array in self])


@dataclass(frozen=True, eq=False)
class SplitSearch:
    """Scores every threshold of every candidate column, for all the nodes of a level at once.

    Gains that agree to ten digits tie. The column that the node tries first wins, at its lowest threshold,
    and missing values go right.
    """

    columns: RankedColumns
    level: Level
    summary: Summary
    sorter: NodeSorter
    criterion: Criterion
    min_samples_leaf: int
    max_features: int
    pause: Step

    def best_splits(self) -> Work[Splits]:
        found = []
        for block in row_blocks(len(self.level.sizes), self.columns.X.shape[1], _TABLE_CELLS):
            found.append((yield from self._best_of(np.arange(block.start, block.stop))))
        return found[0] if len(found) == 1 else Splits(*map(np.concatenate, zip(*found, strict=True)))

    def _best_of(self, nodes: Indices) -> Work[Splits]:
        """Draw each node's columns, find the best split of each, and keep the best of those."""
        priority = self.level.column_priorities(nodes, self.columns.X.shape[1])
        drawn = Candidates.of(nodes, _lowest(priority, self.max_features), priority)
        splits = yield from self._binary_splits(drawn)
        yield from self._scan(drawn, splits, np.True_)
        best_gains = drawn.spread(np.maximum.reduceat(splits.gain, drawn.starts))
        best = splits.at(drawn.first_tried(splits.gain >= best_gains - TIE))
        if self.max_features < priority.shape[1] and len(stuck := (best.gain < 0).nonzero()[0]):
            further = yield from self._first_possible(nodes[stuck], priority[stuck])
            for array, replacement in zip(best, further, strict=True):
                array[stuck] = replacement
        return best

    def _first_possible(self, nodes: Indices, priority: Array) -> Work[Splits]:
        """A node that drew only useless columns goes on drawing until one can split it."""
        may_split = self.columns.binary.varying(self.level, nodes) | (self.columns.places >= 0)
        may_split[:, 0] = True  # Every node needs a candidate, even one that cannot be split.
        drawn = Candidates.of(nodes, may_split, priority)
        splits = yield from self._binary_splits(drawn)
        yield from self._scan(drawn, splits, drawn.priority < drawn.lowest_priority(splits.gain >= 0))
        return splits.at(drawn.first_tried(splits.gain >= 0))

    def _binary_splits(self, drawn: Candidates) -> Work[Splits]:
        """List a split for each candidate, and score those on binary columns."""
        binary, features = self.columns.binary, drawn.features
        gains = np.full(len(features), _IMPOSSIBLE)
        if binary.most_rare:
            possible, sums = yield from binary.sums_on_rare_side(
                self.level, drawn, self._terms, self.min_samples_leaf, self.pause
            )
            gains[possible] = self.criterion.gains(sums, take(self._totals, take(drawn.owners, possible)), 1)
        return Splits(features, take(binary.thresholds, features), gains, np.zeros(len(gains), bool))

    def _scan(self, drawn: Candidates, splits: Splits, wanted: Mask | np.bool_) -> Steps:
        """Enter in the list the best threshold of each wanted candidate that is not binary."""
        for cells, gain, threshold in self._scanned(drawn, self.columns.places, wanted):
            splits.gain[cells], splits.threshold[cells] = gain, threshold
            yield self.pause
        if self.columns.has_missing:
            for cells, gain, threshold in self._scanned(drawn, self.columns.mirrored_places, wanted):
                # A cut just after the missing values has no threshold. The first scan has its mirror image.
                wins = (gain > splits.gain[cells] + TIE) & ~np.isnan(threshold)
                splits.gain[cells[wins]], splits.threshold[cells[wins]] = gain[wins], threshold[wins]
                splits.missing_left[cells[wins]] = True
                yield self.pause

    def _scanned(
        self, drawn: Candidates, column_places: Indices, wanted: Mask | np.bool_
    ) -> Iterator[tuple[Indices, Floats, Floats]]:
        """Yield batches of candidates, column after column, with their best gains and thresholds."""
        places = take(column_places, drawn.features)
        cells = ((places >= 0) & wanted).nonzero()[0]
        cells = take(cells, take(places, cells).astype(np.uint16).argsort(kind="stable"))
        places, nodes = take(places, cells), take(drawn.owners, cells)
        n_terms = 4 if self._counts_classes else len(self._terms)
        for pairs in _batches(take(self.level.sizes, nodes), BLOCK_CELLS // n_terms):
            yield cells[pairs], *self._best_thresholds(places[pairs], nodes[pairs])

    def _best_thresholds(self, places: Indices, nodes: Indices) -> tuple[Floats, Floats]:
        """Lay each pair's rows in a run, from lowest value to highest, and score a cut after every row."""
        sizes = take(self.level.sizes, nodes)
        positions, ranks = self.sorter.sorted_runs(self.level, places, nodes)
        if self._counts_classes:
            gains = gains_by_class_counts(self.criterion, self.level, positions, sizes)
        else:
            left = running_sums(take(self._terms, positions), sizes)
            gains = self.criterion.gains(left, take(self._totals, nodes), sizes)

        # No cut lies between equal values, or leaves too few rows on a side.
        if (is_tied := ranks[:-1] == ranks[1:]).any():
            gains[:-1] = np.where(is_tied, _IMPOSSIBLE, gains[:-1])
        ends, too_few = sizes.cumsum(), np.arange(self.min_samples_leaf)[:, None]
        gains[ends - sizes + too_few[:-1]] = gains[ends - 1 - too_few] = _IMPOSSIBLE

        cuts = first_maxima(gains, sizes, TIE)
        rows = take(self.level.rows, take(positions, np.array([cuts, cuts + 1])))
        low, high = self.columns.values(rows, take(self.columns.ordered, places))
        thresholds = halfway(low, high)
        if self.columns.has_missing:
            thresholds[np.isnan(high)] = np.inf
        return take(gains, cuts), thresholds

    @cached_property
    def _counts_classes(self) -> bool:
        return suits_class_counts(self.criterion, self.level)

    @cached_property
    def _terms(self) -> Floats:
        return self.criterion.terms(self.level, self.summary)

    @cached_property
    def _totals(self) -> Floats:
        return self.level.total(self._terms)


def _lowest(priority: Array, count: int) -> Mask:
    """Mark the `count` lowest entries in each row of the table."""
    if count == priority.shape[1]:
        return np.ones(priority.shape, bool)
    lowest: Mask = priority <= np.partition(priority, count - 1, axis=1)[:, count - 1, None]
    return lowest


def _batches(sizes: Indices, cells: int) -> Iterator[slice]:
    """Cut consecutive runs into batches of about `cells` cells, which stay in the processor's cache."""
    ends, start = sizes.cumsum(dtype=np.int64), 0
    while start < len(sizes):
        stop = int(ends.searchsorted(ends[start] + cells, side="right"))
        yield slice(start, stop)
        start = stop
