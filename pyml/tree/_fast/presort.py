"""Sort the training columns once, for every node of every tree that is grown on them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Floats, Indices
from pyml._math._fast.indexing import compress, concatenated_ranges, repeat, take
from pyml._math.linalg import row_blocks
from pyml.tree._fast.binary_columns import BinaryColumns
from pyml.tree._fast.level_wise import Level

# Sorting a column afresh costs about this many times as much as keeping it sorted from level to level.
_SORTING_COST = 2


@dataclass(frozen=True, eq=False)
class RankedColumns:
    """A split depends only on the order of a column's values, so trees are grown on ranks.

    `ordered` lists the columns with more than two values. For each, `ranks` has each row's place among the
    distinct values. `order` has an entry for each row, from lowest to highest, which holds its position and
    its rank in one 64-bit number, so that a scan reads both where they lie.

    A missing value ranks above all others. The end of `ordered` lists the columns with missing values once
    more, and there they rank below all others. So the two scans try both sides for them. `places` and
    `mirrored_places` give each column's first and second place in `ordered`, or −1.
    """

    X: Floats
    ordered: Indices
    order: Array
    ranks: Array
    binary: BinaryColumns
    places: Indices
    mirrored_places: Indices
    has_missing: bool

    def stay_sorted(self, max_features: int) -> bool:
        """Tell whether nodes look at so many of the columns that keeping all of them sorted pays."""
        return bool(self.X.shape[1] <= _SORTING_COST * max_features)

    def values(self, rows: Indices, features: Indices) -> Floats:
        """Return X[rows, features]."""
        return take(self.X.ravel(), rows * self.X.shape[1] + features)


def rank_columns(X: Floats) -> Work[RankedColumns]:
    """Prepare the columns of X (rows, columns) for growing trees."""
    X, lowest = np.ascontiguousarray(X), X.min(axis=0)
    binary = BinaryColumns.of(X, lowest, X.max(axis=0))
    ordered = np.delete(np.arange(X.shape[1]), binary.features)
    mirrored, n_plain = np.flatnonzero(np.isnan(lowest)), len(ordered)
    places, mirrored_places = np.full((2, X.shape[1]), -1)
    places[ordered], mirrored_places[mirrored] = np.arange(n_plain), n_plain + np.arange(len(mirrored))
    ordered = np.append(ordered, mirrored)
    order = np.empty((len(ordered), len(X)), np.int64)
    ranks = np.zeros(order.shape, np.int32)
    for place, column in enumerate(ordered):
        values = np.ascontiguousarray(X[:, column])
        if column in mirrored:
            values = np.where(np.isnan(values), np.inf if place < n_plain else -np.inf, values)
        _positions_in(order[place])[:] = rows = values.argsort(kind="stable")
        ascending = take(values, rows)
        rises = np.append(False, ascending[1:] > ascending[:-1])
        _ranks_in(order[place])[:] = ranks[place, rows] = rises.cumsum()
        yield Step(place / len(ordered))
    return RankedColumns(X, ordered, order, ranks, binary, places, mirrored_places, len(mirrored) > 0)


class NodeSorter:
    """Gives the rows of a level's nodes in ascending order of a column.

    Where nodes look at most of the columns, it keeps all of them sorted from level to level. Where they
    look at few, as in a random forest, it sorts only those that are asked for.
    """

    def __init__(self, columns: RankedColumns, max_features: int) -> None:
        self._ranks = columns.ranks
        self._order = columns.order if columns.stay_sorted(max_features) else None

    def descend(self, level: Level, open_sizes: Indices, is_root: bool, pause: Step) -> Steps:
        """Go down to `level`. `open_sizes` counts the rows of each node at its depth, or is 0 for a leaf."""
        if self._order is not None:
            parts = open_sizes if is_root else open_sizes.reshape(2, -1).sum(axis=1)
            self._order = yield from _inherited_order(self._order, level, parts, is_root, pause)

    def sorted_runs(self, level: Level, places: Indices, nodes: Indices) -> tuple[Indices, Array]:
        """Return the positions and ranks of the rows of each (ordered column, node) pair, run after run."""
        sizes, n_rows = take(level.sizes, nodes), self._ranks.shape[1]
        if self._order is not None:
            firsts = places * self._order.shape[1] + take(level.starts, nodes)
            entries = _runs_of(self._order.ravel(), firsts, sizes)
            return _positions_in(entries).astype(np.intp), _ranks_in(entries)
        positions = level.positions_of(nodes)
        ranks = take(self._ranks.ravel(), repeat(places * n_rows, sizes) + take(level.rows, positions))
        ascending = _order_within_runs(ranks, n_rows, sizes)
        return take(positions, ascending), take(ranks, ascending)


def _order_within_runs(ranks: Array, n_ranks: int, sizes: Indices) -> Indices:
    """Sort stably by rank, and then by run. NumPy sorts numbers of up to 16 bits in linear time."""
    order = ranks.astype(np.min_scalar_type(min(n_ranks, 0xFFFF))).argsort(kind="stable")
    if n_ranks > 0xFFFF:
        order = take(order, take((ranks >> 16).astype(np.uint16), order).argsort(kind="stable"))
    runs = repeat(np.arange(len(sizes), dtype=np.min_scalar_type(len(sizes))), sizes)
    return take(order, take(runs, order).argsort(kind="stable"))


def _inherited_order(
    order: Array, level: Level, part_sizes: Indices, parts_overlap: bool, pause: Step
) -> Work[Array]:
    """Turn the sorted entries (columns, positions) of the level above into those of this level.

    Sorted rows stay sorted when some are taken out, so each part of this level just picks its own rows
    from the level above. The parts are the trees' roots, which overlap, or the left and right children.
    """
    if len(part_sizes) == 1 and part_sizes[0] == order.shape[1]:
        return order
    inherited = np.empty((len(order), len(level.rows)), order.dtype)
    parts = [part for part in pairwise([0, *part_sizes.cumsum().tolist()]) if part[0] < part[1]]
    for together in [[part] for part in parts] if parts_overlap else [parts]:
        # Rows that are not among these go to the position after the last.
        first, end = together[0][0], together[-1][1]
        new_positions = np.full(order.shape[1], end, np.intp)
        new_positions[level.origins[first:end]] = np.arange(first, end)
        for columns in row_blocks(*order.shape):
            entries = order[columns].ravel().copy()
            positions = _positions_in(entries)
            positions[:] = moved = take(new_positions, positions.astype(np.intp))
            for start, stop in together:
                kept = compress(entries, (start <= moved) & (moved < stop))
                inherited[columns, start:stop] = kept.reshape(-1, stop - start)
            yield pause
    return inherited


def _positions_in(entries: Array) -> Array:
    return entries.view(np.int32)[::2]


def _ranks_in(entries: Array) -> Array:
    return entries.view(np.int32)[1::2]


def _runs_of(entries: Array, firsts: Indices, sizes: Indices) -> Array:
    """Join runs of entries. Runs that already lie side by side are not copied."""
    ends = firsts + sizes
    if (ends[:-1] == firsts[1:]).all():
        return entries[firsts[0] : ends[-1]]
    return take(entries, concatenated_ranges(firsts, sizes))
