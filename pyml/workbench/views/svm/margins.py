"""The margins, support vectors and slacks on the main picture, and f(x) under the pointer."""

from dataclasses import replace

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Floats
from pyml._core.wording import counted, listed
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Contours, Key, Labels, Layer, Points, Segments
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.main_picture.surface import on_grid
from pyml.workbench.views.shared.fitted_rows import places_of, row_number, shows_every_column
from pyml.workbench.views.shared.registry import Overlay, Probe, overlay, probe
from pyml.workbench.views.svm import has_support
from pyml.workbench.views.svm.standing import standing, trained_leads

_MOST_CLASSES = 12
_MANY_RINGS = 200


@overlay(has_support)
def margins_and_support(scene: Scene, plane: Plane) -> Work[Overlay]:
    model = scene.model
    support = np.intersect1d(model.support_, scene.shown_fitted)
    size = 0.6 if len(support) > _MANY_RINGS else 1
    rings = Points(*places_of(scene, plane, support), mark="ring", sizes=size, opacity=0.7 * size)
    drawn = Overlay(
        over=[rings, *_updated_rows(scene, plane)],
        legend=[Key("Support vector", "ink", "ring")],
        caption=f"{counted(len(model.support_), 'support vector')} among {len(scene.prepared.X):,} examples.",
    )
    if scene.is_rewound:
        drawn = replace(drawn, legend=[*drawn.legend, Key("Just updated", "accent", "ring")])
    if not plane.is_continuous:
        return drawn
    if len(model.classes_) > _MOST_CLASSES:
        return replace(drawn, caption=f"{drawn.caption} There are too many classes to draw their margins.")
    grids = yield from scene.remember("margins", lambda: _margin_grids(scene, plane), by_plane=True)
    lines, keys = _margin_lines(scene, grids), [Key("Margin", "ink", "dash")]
    if shows_every_column(scene, plane):
        slacks = yield from _slacks(scene, plane, grids)
        lines, keys = [*lines, *slacks], [*keys, Key("Slack", "muted", "line")]
        how = "An example has slack if its y·f(x) is less than 1."
        if not any((grid >= 1).any() for grid in grids.values()):
            how = "Nowhere does f(x) reach ±1, so there is no margin to draw: every example is inside it."
    else:
        how = "The margins are those of this slice, so support vectors need not touch them."
    return replace(drawn, under=lines, legend=[*keys, *drawn.legend], caption=f"{drawn.caption} {how}")


@probe(has_support)
def decision_here(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    leads = trained_leads(scene.model, plane.inputs_at(np.array([x]), np.array([y])))[0]
    if len(leads) == 2:
        where = "inside" if abs(leads[1, 0]) < 1 else "outside"
        return Probe(f"f(x) = {number(leads[1, 0])}: {where} the margin.")
    wins = (np.isfinite(leads) & (leads > 0)).sum(axis=1)
    ranked = [code for code in np.argsort(-wins, kind="stable") if wins[code]]
    votes = [f"{wins[code]} for {scene.model.classes_[code]}" for code in ranked]
    return Probe(f"The machines vote {listed(votes, 4)}." if votes else "")


def _margin_grids(scene: Scene, plane: Plane) -> Work[dict[int, Floats]]:
    """Return, by the tone of each class that has a machine, its lead over its closest rival at each place."""

    def least_leads(X: Array) -> Floats:
        least: Floats = trained_leads(scene.model, X).min(axis=2)
        return least

    width = 65 if scene.model.support_vectors_.size <= 20_000 else 33
    grids = yield from on_grid(scene, plane, least_leads, width)
    tones = scene.data.codes_of(scene.model.classes_).tolist()
    return {tone: grids[..., own] for own, tone in enumerate(tones) if np.isfinite(grids[..., own]).all()}


def _margin_lines(scene: Scene, grids: dict[int, Floats]) -> list[Layer]:
    if len(scene.model.classes_) > 2:
        return [Contours(len(grid), grid, [1], tone, 1.5, dashed=True) for tone, grid in grids.items()]
    return [
        layer
        for grid in list(grids.values())[1:]
        for layer in (
            Contours(len(grid), grid, [-1, 1], dashed=True),
            Contours(len(grid), grid, [0], line_width=1.75),
        )
    ]


def _slacks(scene: Scene, plane: Plane, grids: dict[int, Floats]) -> Work[list[Layer]]:
    rows = yield from standing(scene)
    is_straight = scene.offers("coef_") and len(grids) == 2 and plane.locate(scene.prepared.X[:1]) is not None
    layers: list[Layer] = []
    for tone, grid in grids.items():
        short = rows.positions[(rows.tones == tone) & (rows.margins < 1 - 2 * scene.model.tol)]
        if len(short) and grid.min() < 1 < grid.max():
            x, y = places_of(scene, plane, short)
            feet = _nearest_on_margin(grid, np.column_stack(plane.shares(x, y)), is_straight)
            layers.append(Segments(x, y, *plane.place(*feet.T), tone, width=1.25, opacity=0.75))
    return layers


def _nearest_on_margin(grid: Floats, starts: Floats, is_straight: bool) -> Floats:
    """Return the place nearest to each start (rows, 2), in shares of the axes, where the grid is 1."""
    is_beyond, cell = grid >= 1, 1 / (len(grid) - 1)
    is_edge = np.diff(is_beyond, axis=0, append=is_beyond[-1:]) | np.diff(
        is_beyond, axis=1, append=is_beyond[:, -1:]
    )
    slopes = np.stack([np.gradient(grid, cell, axis=axis) for axis in (1, 0)], axis=-1)[is_edge]
    steepness = np.maximum(np.hypot(*slopes.T), 1e-300)[:, None]
    normals = slopes / steepness
    # One Newton step takes a corner of a cell that the margin crosses onto the margin.
    way = np.clip((1 - grid[is_edge])[:, None] / steepness, -cell, cell)
    crossings = cell * np.argwhere(is_edge)[:, ::-1] + way * normals
    nearest = ((crossings**2).sum(axis=1) - 2 * starts @ crossings.T).argmin(axis=1)
    tangents = normals[nearest] @ np.array([[0, 1], [-1, 0]])
    along = ((starts - crossings[nearest]) * tangents).sum(axis=1, keepdims=True)
    feet: Floats = crossings[nearest] + tangents * (along if is_straight else np.clip(along, -cell, cell))
    return feet


def _updated_rows(scene: Scene, plane: Plane) -> list[Layer]:
    if not (scene.moment and scene.is_rewound):
        return []
    rows = np.array(scene.moment.facts["rows"])
    x, y = places_of(scene, plane, rows)
    rings = Points(x, y, "accent", "ring", sizes=1.45)
    if len(rows) > 2:
        return [rings]
    return [rings, Labels(x, y, [f"row {row_number(scene, row)}" for row in rows], "accent", lift=19)]
