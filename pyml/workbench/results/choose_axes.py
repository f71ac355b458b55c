"""Choose the plane of the main picture: the axes that the user picked, or else the most telling ones."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._core.wording import listed
from pyml.base import fitting
from pyml.table import Table
from pyml.workbench.catalog.roles import PROJECTOR, role_of
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import percent
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.fitting.experiment import Experiment
from pyml.workbench.results.other_columns import trends_of
from pyml.workbench.results.picture_types import Axis, axis_for
from pyml.workbench.results.plot_plane import (
    ColumnPlane,
    NearestRowPlane,
    Plane,
    ProjectedPlane,
    Ruler,
    blank_ruler,
    fits_an_axis,
    ruler_for,
    typical_value,
)

# With more number columns than this, no two of them tell much, so the picture starts as a projection.
_MANY_COLUMNS = 20
_ROWS_TO_JUDGE = 2000
_DRAWING_REACH = 3.0
_BLOCK_ROWS = 8192
# A projection that keeps less of the variance passes far from the rows, where a model answers differently.
_FAITHFUL_SHARE = 1 / 3
_GRID_WIDTH = 129


@dataclass(frozen=True)
class AxesMenu:
    """What the user may put on the axes, and what is there now."""

    columns: list[str]
    target: str | None
    can_project: bool
    projected: bool
    x: str
    y: str


_planes: Cache[tuple[Plane, AxesMenu]] = Cache(3)


def plane_key(experiment: Experiment, settings: Settings) -> tuple[str, ...]:
    chosen = (settings.text(f"view.{name}") for name in ("x", "y", "axes", "frame"))
    return experiment.prepared.key, str(experiment.plan.entry.scale_matters), *chosen


def plane_for(experiment: Experiment, settings: Settings, shown: Indices) -> Work[tuple[Plane, AxesMenu]]:
    """Return the plane on which the `shown` rows are drawn, and its menu."""
    return _planes.get(plane_key(experiment, settings), lambda: _choosing(experiment, settings, shown))


def column_plane(data: Dataset, features: Table, settings: Settings, preparation: Any = None) -> ColumnPlane:
    """Lay two of the features, or one and the target, along the axes."""
    x, y = _axis_columns(data, features, settings)
    mode: Literal["columns", "curve", "strip"] = (
        "columns" if y in features.kinds else "curve" if y else "strip"
    )
    across = ruler_for(data.table, x)
    up = ruler_for(data.table, y, seed=1) if y else blank_ruler(len(data.table))
    typical = {name: typical_value(features, name) for name in features if name not in (x, y)}
    held = {name: value for name, (value, _) in typical.items()}
    axes = _framed(data, across, up, settings, same_units=data.is_made_up and mode == "columns")
    plane = ColumnPlane(mode, *axes, "", across, up, held, features.kinds, preparation)
    if mode == "columns" and preparation is not None and not (axes[0].names or axes[1].names):
        plane.trends = trends_of(features, list(typical), *plane.shares(across.positions, up.positions))
    plane.caption = _other_columns_note(plane, {name: words for name, (_, words) in typical.items()})
    return plane


def _other_columns_note(plane: ColumnPlane, typical: dict[str, str]) -> str:
    settled = listed([f"{name} = {words}" for name, words in typical.items() if name not in plane.trends])
    if not plane.trends:
        return f"Other features are held at their median or most common value: {settled}." if settled else ""
    following = "In this slice, the other features take their usual values at each place, by a linear fit."
    if categories := [name for name, trend in plane.trends.items() if trend.levels is not None]:
        changing = " or ".join(categories) if len(categories) <= 2 else "a category"
        following += f" The prediction can jump where {changing} changes."
    return f"{following} Held: {settled}." if settled else following


def drawable_columns(features: Table) -> list[str]:
    return [name for name in features if fits_an_axis(features, name)]


def _choosing(experiment: Experiment, settings: Settings, shown: Indices) -> Work[tuple[Plane, AxesMenu]]:
    plan, X = experiment.plan, experiment.prepared.X
    columns = drawable_columns(plan.features)
    numbers = sum(kind == "number" for kind in plan.features.kinds.values())
    can_project = X.dtype != object and min(X.shape) >= 2 and (X.shape[1] > 2 or not columns)
    is_wide = numbers > _MANY_COLUMNS or (role_of(experiment.model) is PROJECTOR and "view.x" not in settings)
    wanted = settings.choice("view.axes", ("columns", "pca")) if "view.axes" in settings else None
    projected = can_project and (not columns or wanted == "pca" or (wanted is None and is_wide))
    if not columns and not projected:
        raise Refusal("No feature here can lie along an axis, so there is no picture.", prompt=True)
    plane: Plane
    if projected:
        plane = yield from _projecting(experiment, shown)
    else:
        plane = column_plane(plan.data, plan.features, settings, experiment.prepared.steps)
    target = plan.data.target if plan.task == "regression" else None
    x, y = plane.columns or ("", "")
    return plane, AxesMenu(columns, target, can_project, projected, x, y)


def _projecting(experiment: Experiment, shown: Indices) -> Work[Plane]:
    """Where the model cares about scale, project the space that it sees; elsewhere, standardise first."""
    from pyml.decomposition import PCA

    X, n_rows = experiment.prepared.X, len(experiment.plan.data.table)
    is_missing = np.isnan(X)
    means = np.where(is_missing, 0, X).sum(axis=0) / np.maximum((~is_missing).sum(axis=0), 1)

    def filled(rows: Floats) -> Floats:
        return np.where(np.isnan(rows), means, rows)

    X = filled(X)
    spreads = X.std(axis=0)
    as_seen = experiment.plan.entry.scale_matters
    units = np.ones(X.shape[1]) if as_seen else np.where(spreads > 0, spreads, 1)
    pca = yield from fitting(PCA(2), X if as_seen else X / units)
    positions = np.empty((n_rows, 2))
    for start in range(0, n_rows, _BLOCK_ROWS):
        rows = np.arange(start, min(start + _BLOCK_ROWS, n_rows))
        positions[rows] = pca.transform(filled((yield from experiment.inputs(rows))) / units)
        yield Step(rows[-1] / n_rows)
    x, y = (
        axis_for(f"Component {index + 1} ({percent(share)} of the variance)", positions[:, index])
        for index, share in enumerate(pca.explained_variance_ratio_)
    )
    caption = f"A PCA projection of {X.shape[1]:,} {'' if as_seen else 'standardised '}features."
    held = f"{caption} Every other direction is held at its mean."
    plane = ProjectedPlane(x, y, held, pca.mean_ * units, units, pca.components_, positions)
    # Between two numbers of bins or of categories lie values that are neither.
    has_levels = experiment.plan.entry.bins_numbers or (
        experiment.plan.keeps_raw_columns and "category" in experiment.plan.features.kinds.values()
    )
    is_faithful = pca.explained_variance_ratio_.sum() >= _FAITHFUL_SHARE and not has_levels
    if is_faithful or experiment.plan.task == "unsupervised":
        return plane
    caption += (
        " It leaves out much that the model uses, so each place shows the prediction for the nearest point."
    )
    inputs, cells = (yield from experiment.inputs(shown)), (yield from _nearest_points(plane, shown))
    return NearestRowPlane(x, y, caption, plane.mean, units, plane.directions, positions, inputs, cells)


def _nearest_points(plane: Plane, rows: Indices) -> Work[Indices]:
    """Return, on a grid over the plane, the position among `rows` of the one that lies nearest."""
    across, up = plane.shares(*plane.project(rows))
    steps, cells = np.linspace(0, 1, _GRID_WIDTH), np.empty((_GRID_WIDTH, _GRID_WIDTH), dtype=np.intp)
    sideways = (steps[:, None] - across) ** 2
    for line, height in enumerate(steps):
        cells[line] = (sideways + (height - up) ** 2).argmin(axis=1)
        yield Step(1.0)
    return cells


def _axis_columns(data: Dataset, features: Table, settings: Settings) -> tuple[str, str]:
    """Return the columns for the two axes. A choice that these data lack gives way to the default."""
    columns = drawable_columns(features)
    amount = data.target if data.task == "regression" and data.target not in features.kinds else None
    x, y = settings.text("view.x"), settings.text("view.y")
    ranked = columns if data.is_made_up else _most_telling(data, features, columns)
    x = x if x in columns else next((name for name in ranked if name != y), ranked[0])
    if y != x and (y in columns or y == amount):
        return x, y
    return x, next((name for name in ranked if name != x), amount or "")


def _most_telling(data: Dataset, features: Table, columns: list[str]) -> list[str]:
    """Put first the number column that follows the target best, and then those that add most to it.

    Categories come after numbers, and are ranked only where they are needed for an axis.
    """
    numbers = [name for name in columns if features.kinds[name] == "number"]
    others = [name for name in columns if name not in numbers]
    rows = np.flatnonzero(data.has_target)
    if len(columns) <= 2 or len(numbers) == 2 or len(rows) < 3:
        return numbers + others
    rows = rows[:: -(-len(rows) // _ROWS_TO_JUDGE)]
    is_class = data.codes[rows, None] == np.arange(len(data.classes))
    targets = _unit_columns(is_class.astype(np.float64) if len(data.classes) else data.y[rows, None])
    if len(numbers) < 2:
        return numbers + sorted(others, key=lambda name: -_share_told(features, name, rows, targets))
    X = _unit_columns(np.column_stack([features[name][rows] for name in numbers]))
    best = int(((X.T @ targets) ** 2).sum(axis=1).argmax())
    remainder = X - np.outer(X[:, best], X[:, best] @ X)
    # The floor keeps a near copy of the best column from winning on the sliver by which it differs.
    gains = ((remainder.T @ targets) ** 2).sum(axis=1) / np.maximum((remainder**2).sum(axis=0), 0.5)
    gains[best] = np.inf
    return [numbers[index] for index in np.argsort(-gains.round(9), kind="stable")] + others


def _share_told(features: Table, name: str, rows: Indices, targets: Floats) -> float:
    """Return how much of the targets' variance lies between a category's levels. A date comes before any."""
    if features.kinds[name] != "category":
        return np.inf
    _, levels, counts = np.unique(features[name][rows].astype(str), return_inverse=True, return_counts=True)
    sums = (levels == np.arange(len(counts))[:, None]) @ targets
    return round(float((sums**2 / counts[:, None]).sum()), 9)


def _unit_columns(X: Floats) -> Floats:
    """Centre each column at length 1, so that products are correlations. A gap counts as the mean."""
    known = np.isfinite(X)
    means = np.where(known, X, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    centred = np.where(known, X - means, 0)
    unit: Floats = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-300)
    return unit


def _framed(
    data: Dataset, across: Ruler, up: Ruler, settings: Settings, same_units: bool
) -> tuple[Axis, Axis]:
    """Return the axes. Equal lengths keep circles round, and a fixed frame keeps a drawing still."""
    x, y = across.axis, up.axis
    if "view.frame" in settings:
        left, right, bottom, top = _frame_of(settings)
        return replace(x, domain=(left, right)), replace(y, domain=(bottom, top))
    if data.source.kind == "drawn":
        reach = float(np.abs([*across.positions, *up.positions, 0]).max())
        reach = _DRAWING_REACH if reach <= _DRAWING_REACH else 1.05 * reach
        return replace(x, domain=(-reach, reach)), replace(y, domain=(-reach, reach))
    if not same_units:
        return x, y
    half = max(axis.domain[1] - axis.domain[0] for axis in (x, y)) / 2
    x, y = (
        replace(axis, domain=(sum(axis.domain) / 2 - half, sum(axis.domain) / 2 + half)) for axis in (x, y)
    )
    return x, y


def _frame_of(settings: Settings) -> list[float]:
    try:
        left, right, bottom, top = ends = [float(end) for end in settings.text("view.frame").split(",")]
        if left < right and bottom < top and max(map(abs, ends)) < 1e100:
            return ends
    except ValueError:
        pass
    raise Refusal(
        "view.frame must be four numbers: left, right, bottom, top.",
        Cure("Fit the points", {"view.frame": None}),
    )
