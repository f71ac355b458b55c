"""The two axes of the main picture: where each row lies on them, and which row each place stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml.table import Table
from pyml.workbench.results.column_axis import Ruler
from pyml.workbench.results.picture_types import Axis


class Plane:
    """A "curve" has the target up its side, a "strip" has nothing there, and "pca" is a projection."""

    mode: Literal["columns", "curve", "strip", "pca"]
    x: Axis
    y: Axis
    caption: str
    # The columns along the two axes, where they are columns.
    columns: tuple[str, ...] = ()

    def project(self, rows: Indices) -> tuple[Floats, Floats]:
        """Return where rows of the dataset lie. A row with a gap on either axis gets NaN."""
        raise NotImplementedError

    def inputs_at(self, x: Floats, y: Floats) -> Array:
        """Return the prepared row, as the model sees it, that each place stands for."""
        raise NotImplementedError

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

    @cached_property
    def _frame(self) -> tuple[Floats, Floats] | None:
        """The prepared row at the lower left corner, and the map from steps away from it to the axes."""
        corners = self.inputs_at(*self.place(np.array([0, 1, 0, 0.3]), np.array([0, 0, 1, 0.6])))
        if corners.dtype == object or self.x.names or self.y.names:
            return None
        steps = corners[1:3] - corners[0]
        is_flat = np.allclose(corners[3] - corners[0], [0.3, 0.6] @ steps, atol=1e-6 * np.abs(steps).max())
        return (corners[0], np.linalg.pinv(steps)) if is_flat else None


@dataclass(eq=False)
class ColumnPlane(Plane):
    """Columns of the table along the axes, with every other feature `held` at one value."""

    mode: Literal["columns", "curve", "strip", "pca"]
    x: Axis
    y: Axis
    caption: str
    across: Ruler
    up: Ruler
    held: Mapping[str, Array]
    kinds: Mapping[str, str]
    preparation: Any

    def __post_init__(self) -> None:
        self.columns = (self.across.name, self.up.name)

    def project(self, rows: Indices) -> tuple[Floats, Floats]:
        return self.across.positions[rows], self.up.positions[rows]

    def inputs_at(self, x: Floats, y: Floats) -> Array:
        columns = {name: np.repeat(value, len(x)) for name, value in self.held.items()}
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
