"""The two axes of the main picture: where each row lies on them, and which row each place stands for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml.table import Table
from pyml.workbench.common.wording import number
from pyml.workbench.data.column_roles import known_values
from pyml.workbench.results.other_columns import Trend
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


class Plane:
    """A "curve" has the target up its side, a "strip" has nothing there, and "pca" is a projection."""

    mode: Literal["columns", "curve", "strip", "pca"]
    x: Axis
    y: Axis
    caption: str
    # The columns along the two axes, where they are columns.
    columns: tuple[str, ...] = ()
    # Whether nearby places stand for similar rows, so that a line between two answers means something.
    is_continuous = True

    def project(self, rows: Indices) -> tuple[Floats, Floats]:
        """Return where rows of the dataset lie. A row with a gap on either axis gets NaN."""
        raise NotImplementedError

    def inputs_at(self, x: Floats, y: Floats) -> Array:
        """Return the prepared row, as the model sees it, that each place stands for."""
        raise NotImplementedError

    def _held_inputs_at(self, x: Floats, y: Floats) -> Array:
        """Return prepared rows that differ only along the axes."""
        return self.inputs_at(x, y)

    def locate(self, X: Floats) -> tuple[Floats, Floats] | None:
        """Return where prepared rows such as centres lie, or None if the plane is not flat to them."""
        if self._frame is None:
            return None
        origin, inverse = self._frame
        across, up = ((np.atleast_2d(X) - origin) @ inverse).T
        return self.place(across, up if self.mode in ("columns", "pca") else np.full(len(up), 0.5))

    def place(self, across: Floats, up: Floats) -> tuple[Floats, Floats]:
        """Turn shares of the axes' lengths, from 0 to 1, into positions."""
        (left, right), (bottom, top) = self.x.domain, self.y.domain
        return left + across * (right - left), bottom + up * (top - bottom)

    def shares(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Turn positions into shares of the axes' lengths, in which nearness is as the eye sees it."""
        (left, right), (bottom, top) = self.x.domain, self.y.domain
        return (x - left) / (right - left), (y - bottom) / (top - bottom)

    @cached_property
    def _frame(self) -> tuple[Floats, Floats] | None:
        """The prepared row at the lower left corner, and the map from steps away from it to the axes."""
        corners = self._held_inputs_at(*self.place(np.array([0, 1, 0, 0.3]), np.array([0, 0, 1, 0.6])))
        if corners.dtype == object or self.x.names or self.y.names:
            return None
        steps = corners[1:3] - corners[0]
        is_flat = np.allclose(corners[3] - corners[0], [0.3, 0.6] @ steps, atol=1e-6 * np.abs(steps).max())
        return (corners[0], np.linalg.pinv(steps)) if is_flat else None


@dataclass(eq=False)
class ColumnPlane(Plane):
    """Columns of the table along the axes, with every other feature `held`, unless it has a trend."""

    mode: Literal["columns", "curve", "strip", "pca"]
    x: Axis
    y: Axis
    caption: str
    across: Ruler
    up: Ruler
    held: Mapping[str, Array]
    kinds: Mapping[str, str]
    preparation: Any
    trends: Mapping[str, Trend] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.columns = (self.across.name, self.up.name)

    def project(self, rows: Indices) -> tuple[Floats, Floats]:
        return self.across.positions[rows], self.up.positions[rows]

    def inputs_at(self, x: Floats, y: Floats) -> Array:
        shares = self.shares(x, y)
        return self._prepared(x, y, {name: trend.at(*shares) for name, trend in self.trends.items()})

    def _held_inputs_at(self, x: Floats, y: Floats) -> Array:
        return self._prepared(x, y, {})

    def _prepared(self, x: Floats, y: Floats, following: dict[str, Array]) -> Array:
        columns = {
            name: np.repeat(value, len(x)) for name, value in self.held.items() if name not in following
        }
        columns |= following
        columns[self.across.name] = self.across.values_at(x)
        if self.mode == "columns":
            columns[self.up.name] = self.up.values_at(y)
        prepared: Array = self.preparation.transform(
            Table({name: columns[name] for name in self.kinds}, self.kinds)
        )
        return prepared


@dataclass(eq=False)
class ProjectedPlane(Plane):
    """The plane through the mean along two `directions` (2, columns) of the prepared columns over `units`."""

    x: Axis
    y: Axis
    caption: str
    mean: Floats
    units: Floats
    directions: Floats
    positions: Floats
    mode = "pca"

    def project(self, rows: Indices) -> tuple[Floats, Floats]:
        return self.positions[rows, 0], self.positions[rows, 1]

    def inputs_at(self, x: Floats, y: Floats) -> Array:
        return self.mean + np.column_stack([x, y]) @ (self.directions * self.units)

    def locate(self, X: Floats) -> tuple[Floats, Floats]:
        across, up = self.directions @ ((np.atleast_2d(X) - self.mean) / self.units).T
        return across, up


@dataclass(eq=False)
class NearestRowPlane(ProjectedPlane):
    """A projection in which each place stands for the drawn row that lies nearest to it.

    `inputs` are those rows, prepared. The grid `cells` has the nearest of them, from the bottom row up.
    """

    inputs: Floats
    cells: Indices
    is_continuous = False

    def inputs_at(self, x: Floats, y: Floats) -> Array:
        return self.inputs[self.nearest(*self.shares(x, y))]

    def nearest(self, across: Floats, up: Floats) -> Indices:
        """Return the position in `inputs` for places given as shares of the axes."""
        column, row = np.rint(np.clip([across, up], 0, 1) * (len(self.cells) - 1)).astype(np.intp)
        found: Indices = self.cells[row, column]
        return found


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
