"""One column laid along an axis, whether it holds numbers, dates or categories."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pyml._core.types import Array, Floats
from pyml.table import Table
from pyml.workbench.common.wording import number
from pyml.workbench.data.column_roles import known_values
from pyml.workbench.results.picture_types import Axis, axis_for, category_axis

MOST_LEVELS = 30
_JITTER = 0.3


@dataclass(frozen=True)
class Ruler:
    """`positions` has one for each row of the table, or NaN. Rows of one category are shaken apart."""

    name: str
    axis: Axis
    positions: Floats

    def values_at(self, positions: Floats) -> Array:
        """Return the column's value at each position."""
        if self.axis.names:
            nearest = np.clip(np.rint(positions), 0, len(self.axis.names) - 1).astype(np.intp)
            return np.array(self.axis.names, dtype=object)[nearest]
        return (positions / 1000).astype("datetime64[s]") if self.axis.scale == "time" else positions


def ruler_for(table: Table, name: str, seed: int = 0) -> Ruler:
    values, kind = table[name], table.kinds[name]
    if kind == "number":
        return Ruler(name, axis_for(name, values), values)
    if kind == "date":
        positions = np.where(np.isnat(values), np.nan, values.astype(np.int64) * 1000.0)
        return Ruler(name, replace(axis_for(name, positions), scale="time"), positions)
    levels = sorted(set(known_values(table, name).tolist()))
    codes = {level: code for code, level in enumerate(levels)}
    positions = np.array([codes.get(value, np.nan) for value in values.tolist()], dtype=np.float64)
    return Ruler(name, category_axis(name, levels), positions + _jitter(len(table), seed))


def blank_ruler(n_rows: int) -> Ruler:
    """Spread the rows at random, so that those of a single column do not hide each other."""
    return Ruler("", Axis("", (-0.5, 0.5), "hidden"), _jitter(n_rows, 1))


def fits_an_axis(table: Table, name: str) -> bool:
    kind = table.kinds[name]
    if kind == "category":
        return 0 < len(set(table[name].tolist()) - {None}) <= MOST_LEVELS
    return kind != "text"


def typical_value(table: Table, name: str) -> tuple[Array, str]:
    """Return the median, or the commonest category, as an array of one value and in words."""
    known, kind = known_values(table, name), table.kinds[name]
    if kind == "text" or not len(known):
        return np.array([None]).astype(table[name].dtype), "empty"
    if kind == "category":
        [(commonest, _)] = Counter(known.tolist()).most_common(1)
        return np.array([commonest], dtype=object), commonest
    if kind == "date":
        middle = np.sort(known)[[len(known) // 2]]
        return middle, str(middle[0].astype("datetime64[D]"))
    median = np.median(known, keepdims=True)
    words = number(float(median[0]), 4)
    return median, words.replace(",", "") if abs(median[0]) < 10_000 else words  # It may be a year.


def _jitter(n_rows: int, seed: int) -> Floats:
    return np.random.default_rng(seed).uniform(-_JITTER, _JITTER, n_rows)
