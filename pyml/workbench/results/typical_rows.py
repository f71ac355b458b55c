"""A few made-up rows that stand for the training rows: the background that Shapley values start from.

A model file carries them, so they are summaries and not copies. Each column has its own distribution, and
the columns rise and fall together as they do in a sample of the real rows.
"""

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.columns import levels_of
from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices
from pyml.table import Table

MOST_TYPICAL_ROWS = 32


def summarising(table: Table, order: Indices) -> Work[Table]:
    """Return typical rows. The sample is spread evenly along `order`, a sorting of the table's rows."""
    count = min(MOST_TYPICAL_ROWS, len(table))
    sample, columns = order[_middles(len(order), count)], {}
    for name, kind in table.kinds.items():
        columns[name] = _typical_column(table[name], kind, sample)
        yield Step(len(columns) / table.shape[1])
    return Table(columns, table.kinds)


def _typical_column(values: Array, kind: str, sample: Indices) -> Array:
    """Give the sampled rows the column's quantiles, by their ranks. Gaps keep their share, and rank last."""
    column: Array = np.full(len(sample), None).astype(values.dtype)
    is_gap = is_missing(values)
    count = round(len(sample) * (1 - float(is_gap.mean())))
    # A text is compared with an empty one, so that only its own words are reasons.
    if kind == "text" or not count:
        return column
    if kind == "category":
        levels, codes = levels_of(values)
        places = codes.astype(np.float64)
        typical = levels[np.sort(codes[~is_gap])[_middles(int((~is_gap).sum()), count)]]
    else:
        places = values.astype(np.float64)
        typical = _slice_means(np.sort(places[~is_gap]), count)
        typical = typical.astype(np.int64).astype(values.dtype) if kind == "date" else typical
    ranked = np.argsort(np.where(is_gap, np.inf, places)[sample], kind="stable")
    column[ranked[:count]] = typical
    return column


def _middles(length: int, count: int) -> Indices:
    return ((np.arange(count) + 0.5) * length / count).astype(np.intp)


def _slice_means(ordered: Floats, count: int) -> Floats:
    """Cut sorted values into slices of equal weight, whose means then have the mean of the whole."""
    ends = np.arange(count + 1) * len(ordered) / count
    means = np.empty(count)
    for index in range(count):
        inside = np.arange(int(ends[index]), min(int(np.ceil(ends[index + 1])), len(ordered)))
        weights = np.minimum(inside + 1, ends[index + 1]) - np.maximum(inside, ends[index])
        # Measured from the first value, a slice of equal values gives exactly that value.
        first = ordered[inside[0]]
        means[index] = first + np.average(ordered[inside] - first, weights=weights)
    return means
