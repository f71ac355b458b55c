"""The values that the main picture gives to the columns that are on neither axis.

Holding them at their medians makes rows that no data has: a penguin with a long bill, from an island where no
such penguin lives. The model's answer there says little about the points nearby. So each column follows a
least-squares fit to the two axes.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.types import Array, Floats
from pyml.table import Table

_MOST_ROWS = 2000
_MOST_LEVELS = 30


@dataclass(frozen=True)
class Trend:
    """`weights` (3, outputs) act on 1, x and y. A category has an output for each of its `levels`."""

    weights: Floats
    levels: Array | None = None

    def at(self, x: Floats, y: Floats) -> Array:
        """Return the fitted number, or the level whose fitted share is the largest."""
        fitted: Floats = self.weights[0] + x[:, None] * self.weights[1] + y[:, None] * self.weights[2]
        return fitted[:, 0] if self.levels is None else self.levels[fitted.argmax(axis=1)]


def trends_of(table: Table, names: list[str], x: Floats, y: Floats) -> dict[str, Trend]:
    """Fit those columns that are numbers or categories to the rows' places, given as shares of the axes."""
    rows = np.flatnonzero(np.isfinite(x + y))
    rows = rows[:: 1 + len(rows) // _MOST_ROWS]
    terms, trends = np.column_stack([np.ones(len(rows)), x[rows], y[rows]]), {}
    for name in (name for name in names if table.kinds[name] in ("number", "category")):
        values, levels = table[name][rows], None
        known = ~is_missing(values)
        if known.sum() <= terms.shape[1]:
            continue
        targets = values[known, None]
        if table.kinds[name] == "category":
            levels = np.array(
                [level for level, _ in Counter(values[known]).most_common(_MOST_LEVELS)], dtype=object
            )
            targets = (targets == levels).astype(np.float64)
        # Offsets from one row keep a constant column exactly constant.
        weights = np.linalg.lstsq(terms[known], targets - targets[0])[0]
        weights[0] += targets[0]
        trends[name] = Trend(weights, levels)
    return trends
