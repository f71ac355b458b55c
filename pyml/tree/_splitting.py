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
from pyml.tree._fast.indexing import concatenated_ranges, gather, repeat_runs
from pyml.tree._fast.level_wise import Level
from pyml.tree._fast.presort import RankedColumns, halfway, positions_in, ranks_in

_IMPOSSIBLE = -1.0
_LAST = np.uint64(2**64 - 1)
_TABLE_CELLS = 4 * BLOCK_CELLS


class Splits(NamedTuple):
    """The best split of each node. Its gain is negative if the node cannot be split."""

    feature: Indices
    threshold: Floats
    gain: Floats


@dataclass(frozen=True, eq=False)
class SplitSearch:
    """Scores every threshold of every candidate column, for all the nodes of a level at once.

    `order` holds each ordered column's entries, sorted within each node. Where it is None, the rows are
    sorted on demand, which is cheaper when a node looks at only a few of the columns.

    Gains that agree to ten digits tie. The column that the node tries first wins, at its lowest threshold.
    """

    columns: RankedColumns
    level: Level
    order: Array | None
    criterion: Criterion
    terms: Floats
    min_samples_leaf: int
    max_features: int
    progress: float

    def best_splits(self) -> Work[Splits]:
        found = []
        for nodes in row_blocks(len(self.level.sizes), self.columns.X.shape[1], _TABLE_CELLS):
            found.append((yield from self._best_of(nodes)))
        return found[0] if len(found) == 1 else Splits(*map(np.concatenate, zip(*found, strict=True)))

    def _best_of(self, nodes: slice) -> Work[Splits]:
        """Fill a (columns, nodes) table with each column's best gain, and pick each node's best column."""
        priority = self.level.column_priorities(nodes, self.columns.X.shape[1])
        gains, thresholds = np.full(priority.shape, _IMPOSSIBLE), np.zeros(priority.shape)
        if self.columns.rare.size:
            gains[self.columns.binary] = yield from self._binary_gains(nodes)
            thresholds[self.columns.binary] = self.columns.midpoints[:, None]
        drawn = _lowest(priority, self.max_features)
        yield from self._scan(drawn, nodes, gains, thresholds)
        best = np.where(drawn, gains, _IMPOSSIBLE).max(axis=0)
        winners = drawn & (gains >= best - TIE)
        if self.max_features < len(priority) and (stuck := best < 0).any():
            # A node that drew only useless columns goes on drawing until one can split it.
            sooner = priority < np.where(gains >= 0, priority, _LAST).min(axis=0)
            yield from self._scan(stuck & sooner & ~drawn, nodes, gains, thresholds)
            winners = np.where(stuck, gains >= 0, winners)
        feature = np.where(winners, priority, _LAST).argmin(axis=0)
        chosen = feature, np.arange(len(feature))
        return Splits(feature, thresholds[chosen], gains[chosen])

    def _scan(self, wanted: Mask, nodes: slice, gains: Floats, thresholds: Floats) -> Steps:
        """Enter in the tables the best threshold of each wanted (ordered column, node) pair."""
        places, members = wanted[self.columns.ordered].nonzero()
        sizes = self.level.sizes[nodes].take(members)
        for pairs in _batches(sizes, BLOCK_CELLS // len(self.terms)):
            cells = self.columns.ordered.take(places[pairs]), members[pairs]
            gains[cells], thresholds[cells] = self._best_thresholds(
                places[pairs], members[pairs] + nodes.start
            )
            yield Step(self.progress)

    def _best_thresholds(self, places: Indices, nodes: Indices) -> tuple[Floats, Floats]:
        """Lay each pair's rows in a run, from lowest value to highest, and score a cut after every row."""
        sizes = gather(self.level.sizes, nodes)
        ends = sizes.cumsum()
        starts = ends - sizes
        positions, ranks = self._sorted_runs(places, nodes, sizes, starts)
        totals = gather(self._totals, nodes)
        left = _running_sums(gather(self._records, positions), starts, totals)
        gains = self.criterion.gains(self._by_term(left), self._by_term(totals), sizes)

        if ranks is not None:
            gains[:-1] = np.where(ranks[:-1] == ranks[1:], _IMPOSSIBLE, gains[:-1])
        too_few = np.arange(self.min_samples_leaf)[:, None]
        gains[starts + too_few[:-1]] = gains[ends - 1 - too_few] = _IMPOSSIBLE

        best = np.maximum.reduceat(gains, starts)
        near_best = (gains >= repeat_runs(best - TIE, sizes, starts)).nonzero()[0]
        cuts = near_best.take(near_best.searchsorted(starts))
        rows, X = gather(self.level.rows, gather(positions, np.array([cuts, cuts + 1]))), self.columns.X
        return best, halfway(*gather(X.ravel(), rows * X.shape[1] + gather(self.columns.ordered, places)))

    def _sorted_runs(
        self, places: Indices, nodes: Indices, sizes: Indices, starts: Indices
    ) -> tuple[Indices, Array | None]:
        """Return the positions of all the runs, and their values' ranks if any two could be equal."""
        firsts, has_ties = gather(self.level.starts, nodes), gather(self.columns.has_ties, places).any()
        if self.order is not None:
            firsts += places * self.order.shape[1]
            if firsts[-1] - firsts[0] == starts[-1]:
                entries = self.order.ravel()[firsts[0] : firsts[-1] + sizes[-1]]
            else:
                entries = gather(self.order.ravel(), concatenated_ranges(firsts, sizes, starts))
            return positions_in(entries).astype(np.intp), ranks_in(entries) if has_ties else None

        n_rows, shifts = len(self.columns.X), repeat_runs(firsts - starts, sizes, starts)
        cells = gather(self.level.rows, shifts + np.arange(len(shifts)))
        cells += repeat_runs(places * n_rows, sizes, starts)
        ranks = gather(self.columns.ranks.ravel(), cells)
        keys = repeat_runs(np.arange(len(sizes), dtype=np.int64) * n_rows, sizes, starts)
        keys += ranks
        # NumPy sorts small whole numbers in linear time, so a pass for each digit beats a comparison sort.
        ascending = np.lexsort(_digits(keys, len(sizes) * n_rows))
        return ascending + shifts, gather(ranks, ascending) if has_ties else None

    def _binary_gains(self, nodes: slice) -> Work[Floats]:
        """Return the gains (binary columns, nodes), visiting only the cells that hold a rarer value."""
        rare, sizes, first = self.columns.rare, self.level.sizes[nodes], self.level.starts[nodes.start]
        width = len(self.columns.binary) + 1
        table_rows = repeat_runs(
            np.arange(0, len(sizes) * width, width), sizes, self.level.starts[nodes] - first
        )
        counts = np.zeros(len(sizes) * width, np.intp)
        sums = np.zeros((len(self.terms), len(counts)))
        for block in row_blocks(len(table_rows), rare.shape[1], _TABLE_CELLS):
            positions = slice(first + block.start, first + block.stop)
            cells = (table_rows[block] + gather(rare, self.level.rows[positions]).T).ravel()
            counts += np.bincount(cells, minlength=len(counts))
            for total, term in zip(sums, self.terms[:, positions], strict=True):
                total += np.bincount(cells, np.tile(term, rare.shape[1]), len(counts))
            yield Step(self.progress)
        by_node = counts.reshape(-1, width)
        possible = np.flatnonzero(np.minimum(by_node, sizes[:, None] - by_node) >= self.min_samples_leaf)
        totals = self._by_term(gather(self._totals[nodes], possible // width))
        gains = np.full(len(counts), _IMPOSSIBLE)
        gains[possible] = self.criterion.gains(sums.take(possible, axis=1), totals, 1)
        return gains.reshape(-1, width).T[:-1]

    @cached_property
    def _totals(self) -> Array:
        return _as_records(self.level.total(self.terms))

    @cached_property
    def _records(self) -> Array:
        return _as_records(self.terms)

    def _by_term(self, records: Array) -> Floats:
        return records.view(np.float64).T[: len(self.terms)]


def _as_records(terms: Floats) -> Array:
    """Put each position's terms side by side. Paired as a complex number, two add up in the time of one."""
    records = np.zeros((terms.shape[1], len(terms) + len(terms) % 2))
    for place, term in enumerate(terms):
        records[:, place] = term
    return records.view(np.complex128)


def _digits(numbers: Array, bound: int) -> list[Array]:
    """Cut numbers below `bound` into parts of at most 16 bits, the lowest first."""
    if bound > 1 << 16:
        return [numbers.astype(np.uint16), *_digits(numbers >> 16, (bound >> 16) + 1)]
    return [numbers.astype(np.min_scalar_type(bound - 1))]


def _lowest(priority: Array, count: int) -> Mask:
    """Mark the `count` lowest entries in each column of the table."""
    if count == len(priority):
        return np.ones(priority.shape, bool)
    lowest: Mask = priority <= np.partition(priority, count - 1, axis=0)[count - 1]
    return lowest


def _running_sums(records: Array, starts: Indices, totals: Array) -> Array:
    """Add up records along each run. Taking off the total of the run before restarts the sum."""
    sums = np.empty_like(records)
    for pair, total, running in zip(records.T, totals.T, sums.T, strict=True):
        pair[starts[1:]] -= total[:-1]
        pair.cumsum(out=running)
    return sums


def _batches(sizes: Indices, cells: int) -> Iterator[slice]:
    """Cut consecutive runs into batches of about `cells` cells, which stay in the processor's cache."""
    ends, start = sizes.cumsum(dtype=np.int64), 0
    while start < len(sizes):
        stop = int(ends.searchsorted(ends[start] + cells, side="right"))
        yield slice(start, stop)
        start = stop
