"""Sort the training columns once, for every node of every tree that is grown on them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Floats, Indices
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

    A missing value ranks above all others. The last `n_mirrored` of `ordered` list the columns with missing
    values once more, and there they rank below all others. So the two scans try both sides for them.
    """

    X: Floats
    ordered: Indices
    order: Array
    ranks: Array
    binary: BinaryColumns
    n_mirrored: int


def rank_columns(X: Floats) -> Work[RankedColumns]:
    """Prepare the columns of X (rows, columns) for growing trees."""
    binary = BinaryColumns.of(X)
    ordered = np.delete(np.arange(X.shape[1]), binary.features)
    mirrored, n_plain = np.flatnonzero(np.isnan(X.min(axis=0))), len(ordered)
    ordered = np.append(ordered, mirrored)
    order = np.empty((len(ordered), len(X)), np.int64)
    ranks = np.zeros(order.shape, np.int32)
    for place, column in enumerate(ordered):
        values = np.ascontiguousarray(X[:, column])
        if column in mirrored:
            values = np.where(np.isnan(values), np.inf if place < n_plain else -np.inf, values)
        _positions_in(order[place])[:] = rows = values.argsort(kind="stable")
        ascending = values[rows]
        rises = np.append(False, ascending[1:] > ascending[:-1])
        _ranks_in(order[place])[:] = ranks[place, rows] = rises.cumsum()
        yield Step(place / len(ordered))
    return RankedColumns(X, ordered, order, ranks, binary, len(mirrored))


class NodeSorter:
    """Gives the rows of a level's nodes in ascending order of a column.

    Where nodes look at most of the columns, it keeps all of them sorted from level to level. Where they
    look at few, as in a random forest, it sorts only those that are asked for.
    """

    def __init__(self, columns: RankedColumns, max_features: int) -> None:
        self._ranks = columns.ranks
        self._order = columns.order if columns.X.shape[1] <= _SORTING_COST * max_features else None

    def descend(self, level: Level, open_sizes: Indices, is_root: bool, pause: Step) -> Steps:
        """Go down to `level`. `open_sizes` counts the rows of each node at its depth, or is 0 for a leaf."""
        if self._order is not None:
            parts = open_sizes if is_root else open_sizes.reshape(2, -1).sum(axis=1)
            self._order = yield from _inherited_order(self._order, level, parts, is_root, pause)

    def sorted_runs(self, level: Level, places: Indices, nodes: Indices) -> tuple[Indices, Array]:
        """Return the positions and ranks of the rows of each (ordered column, node) pair, run after run."""
        sizes, n_rows = level.sizes[nodes], self._ranks.shape[1]
        if self._order is not None:
            entries = _runs_of(
                self._order.ravel(), places * self._order.shape[1] + level.starts[nodes], sizes
            )
            return _positions_in(entries).astype(np.intp), _ranks_in(entries)
        positions = _concatenated_ranges(level.starts[nodes], sizes)
        ranks = self._ranks.ravel()[(places * n_rows).repeat(sizes) + level.rows[positions]]
        runs = (np.arange(len(sizes), dtype=np.int64) * n_rows).repeat(sizes)
        ascending = (runs + ranks).argsort(kind="stable")
        return positions[ascending], ranks[ascending]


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
            positions[:] = moved = new_positions.take(positions)
            for start, stop in together:
                kept = entries.compress((start <= moved) & (moved < stop))
                inherited[columns, start:stop] = kept.reshape(-1, stop - start)
            yield pause
    return inherited


def _positions_in(entries: Array) -> Array:
    return entries.view(np.int32)[::2]


def _ranks_in(entries: Array) -> Array:
    return entries.view(np.int32)[1::2]


def _runs_of(entries: Array, firsts: Indices, sizes: Indices) -> Array:
    """Join ascending runs of entries. Runs that already lie side by side are not copied."""
    start, stop = firsts[0], firsts[-1] + sizes[-1]
    return (
        entries[start:stop] if stop - start == sizes.sum() else entries[_concatenated_ranges(firsts, sizes)]
    )


def _concatenated_ranges(firsts: Indices, sizes: Indices) -> Indices:
    """Count up from each of `firsts`, for as many numbers as its size."""
    counts: Indices = (firsts - (sizes.cumsum() - sizes)).repeat(sizes)
    counts += np.arange(len(counts))
    return counts
