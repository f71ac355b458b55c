"""The training columns, sorted once for every node of every tree that is grown on them."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices, Mask


@dataclass(frozen=True, eq=False)
class RankedColumns:
    """A split depends only on the order of a column's values, so trees are grown on ranks.

    `ordered` lists the columns with more than two values. For each, `ranks` has each row's place among the
    distinct values, and `has_ties` whether any value repeats. `order` has an entry for each row, from lowest
    to highest, which holds its position and its rank in one 64-bit number, so that they move together.

    `binary` lists the others, such as one-hot columns. Each has one possible threshold, in `midpoints`, and
    needs no sorting. `rare` (rows, slots) names the binary columns in which a row has the rarer value, and
    fills its spare slots with `len(binary)`.
    """

    X: Floats
    ordered: Indices
    order: Array
    ranks: Array
    has_ties: Mask
    binary: Indices
    midpoints: Floats
    rare: Array


def rank_columns(X: Floats) -> Work[RankedColumns]:
    """Prepare the columns of X (rows, columns) for growing trees."""
    n_rows, n_columns = X.shape
    lowest, highest = X.min(axis=0), X.max(axis=0)
    is_binary = ((lowest == X) | (highest == X)).all(axis=0)
    ordered, binary = np.flatnonzero(~is_binary), np.flatnonzero(is_binary)
    order = np.empty((len(ordered), n_rows), np.int64)
    ranks = np.zeros(order.shape, np.int32)
    for place, column in enumerate(ordered):
        values = np.ascontiguousarray(X[:, column])
        positions_in(order[place])[:] = rows = values.argsort(kind="stable")
        ascending = values[rows]
        rises = np.append(False, ascending[1:] > ascending[:-1])
        ranks_in(order[place])[:] = ranks[place, rows] = rises.cumsum()
        yield Step(place / n_columns)
    has_ties = ranks.max(axis=1) < n_rows - 1
    midpoints = halfway(lowest[binary], highest[binary])
    rare = _rare_values((lowest < X)[:, binary])
    return RankedColumns(X, ordered, order, ranks, has_ties, binary, midpoints, rare)


def positions_in(entries: Array) -> Array:
    """Return a view of the positions in a run of entries of `order`."""
    return entries.view(np.int32)[::2]


def ranks_in(entries: Array) -> Array:
    """Return a view of the ranks in a run of entries of `order`."""
    return entries.view(np.int32)[1::2]


def halfway(low: Floats, high: Floats) -> Floats:
    """Return thresholds with low ≤ threshold < high, even where no float lies between the two."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)


def _rare_values(is_high: Mask) -> Array:
    n_rows, n_columns = is_high.shape
    is_rare = is_high ^ (is_high.mean(axis=0) > 0.5)
    counts = is_rare.sum(axis=1)
    rare = np.full((n_rows, counts.max()), n_columns, np.min_scalar_type(n_columns))
    rare[np.arange(rare.shape[1]) < counts[:, None]] = np.flatnonzero(is_rare) % max(n_columns, 1)
    return rare
