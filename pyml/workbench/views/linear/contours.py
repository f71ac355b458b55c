"""Contours of the loss over two weights, with the solver's trail and the shape of the penalty."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.steps import Work, within
from pyml._core.types import Floats, Indices
from pyml.workbench.catalog.controls import Choice, Control
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Contours, Key, Layer, Line, Plot, Points, Rule
from pyml.workbench.views.linear import is_linear
from pyml.workbench.views.linear.landscape import Landscape, landscape_of
from pyml.workbench.views.linear.terms import chosen_output, weights_of
from pyml.workbench.views.shared.bars import largest
from pyml.workbench.views.shared.descent import descends, objective_name, retracing
from pyml.workbench.views.shared.feature_names import column_name, column_names
from pyml.workbench.views.shared.registry import view

_MOST_SCORES = 200_000
_MOST_CHOICES = 40
_LEVELS = 11
# A diverging trail leaves the frame once the objective is this many times its start.
_ESCAPE = 5


@dataclass(frozen=True)
class _Map:
    """What stays still along the timeline. `trail` (steps, 2) is empty for a closed form."""

    x: Axis
    y: Axis
    trail: Floats
    layers: list[Layer]
    legend: list[Key]
    reading: str


def _has_contours(scene: Scene) -> bool:
    return is_linear(scene) and len(scene.prepared.X) * len(weights_of(scene.model)) <= _MOST_SCORES


@view("contours", "Contours", lambda s: _has_contours(s) and s.offers("learning_rate"), rank=48)
@view("contours", "Contours", lambda s: _has_contours(s) and not s.offers("learning_rate"), rank=58)
def loss_contours(scene: Scene) -> Work[Plot]:
    output = chosen_output(scene)
    terms, controls = _chosen_terms(scene, output.index)
    name = "contours", output.index, *terms.tolist()
    ground = yield from scene.remember(name, lambda: _mapping(scene, output.index, terms), by_step=False)
    layers, legend = list(ground.layers), list(ground.legend)
    here = weights_of(scene.model)[output.index, terms]
    if scene.moment:
        (across, up), walked = ground.trail.T, slice(scene.moment.number)
        layers += [
            Line(across, up, "accent", width=1, opacity=0.3),
            Line(across[walked], up[walked], "accent", width=1.5),
            Points(across[walked], up[walked], "accent", sizes=0.75),
        ]
        legend.append(Key("Steps", "accent", "line"))
    layers.append(Points(here[:1], here[1:], "accent", mark="centre", sizes=0.65))
    return Plot(
        summary=f"Loss contours. {ground.x.label}: {number(here[0])}. {ground.y.label}: {number(here[1])}.",
        caption=ground.reading + _held_note(scene, terms),
        legend=[
            *legend,
            Key("Current parameters" if scene.moment else "Fitted parameters", "accent", "centre"),
        ],
        controls=[*output.controls, *controls],
        x=ground.x,
        y=ground.y,
        layers=layers,
        square=True,
    )


def _chosen_terms(scene: Scene, output: int) -> tuple[Indices, list[Control]]:
    """Return two positions in [intercept, *columns]: the user's, or else the two that matter most."""
    names = column_names(scene)
    if len(names) <= 2:
        return np.array([0, 1]) + len(names) - 1, []
    effects = np.abs(weights_of(scene.experiment.model)[output, 1:]) * scene.prepared.X.std(axis=0)
    ranked = np.argsort(-effects, kind="stable").tolist()
    chosen: list[int] = []
    keys = {"view.weight_x": "Across", "view.weight_y": "Up"}
    for key in keys:
        name = scene.plan.settings.text(key)
        wanted = [names.index(name)] if name in names else []
        chosen.append(next(column for column in wanted + ranked if column not in chosen))
    offered = sorted({*largest(effects, _MOST_CHOICES).tolist(), *chosen})
    options = tuple((names[column], names[column]) for column in offered)
    return np.array(chosen) + 1, [
        Choice(key, label, "The feature whose weight lies along this axis.", names[column], options)
        for (key, label), column in zip(keys.items(), chosen, strict=True)
    ]


def _mapping(scene: Scene, output: int, terms: Indices) -> Work[_Map]:
    land, fitted = landscape_of(scene, output, terms), weights_of(scene.experiment.model)[output, terms]
    trail, landmarks = yield from within(_walking(scene, output, terms), 0, 0.5)
    is_regression = scene.plan.task == "regression"
    outline = _penalty_outline(land, fitted) if is_regression and terms.all() else None
    landmarks = np.vstack([landmarks, [0, 0], fitted, *([land.least_squares()] if is_regression else [])])
    labels = [f"Weight of {column_name(scene, term - 1)}" if term else "Intercept" for term in terms]
    # With no circle and no trail to keep true, each axis takes its column's scale, which rounds the bowl.
    is_free = terms.all() and outline is None and not len(trail)
    spreads = scene.prepared.X[:, terms - 1].std(axis=0)
    units = spreads if is_free and spreads.all() else np.ones(2)
    held = landmarks if outline is None else np.vstack([landmarks, outline])
    x, y = _frame(labels, held, units, bool(terms.all()))
    width = 121 if land.rest.size <= 10 else 49 if land.rest.size <= 5000 else 25
    pairs = np.stack(np.meshgrid(np.linspace(*x.domain, width), np.linspace(*y.domain, width)), axis=-1)
    pairs = np.vstack([pairs.reshape(-1, 2), fitted])
    heights = yield from within(land.losses(pairs), 0.5, 1)
    if outline is None:
        heights += land.penalties(pairs)
    grid = heights[:-1]
    # Steps that are even in the square root space the rings of a bowl evenly.
    levels = grid.min() + np.ptp(grid) * np.linspace(0, 1, _LEVELS + 2)[1:-1] ** 2
    layers: list[Layer] = [Rule("x", 0), Rule("y", 0), Contours(width, grid, levels.tolist(), "train")]
    if outline is None:
        name = objective_name(scene)
        reading = f"Each contour joins points of equal {name}. The best parameters are at the centre."
        return _Map(x, y, trail, layers, [Key(f"Equal {name}", "train", "line")], reading)
    bottom = land.least_squares()
    layers += [
        Contours(width, grid, [float(heights[-1])], "train", line_width=2.25),
        Line(outline[:, 0], outline[:, 1], "ink"),
        Points(bottom[:1], bottom[1:], mark="cross"),
    ]
    legend = [Key("Equal loss", "train", "line"), Key("Equal penalty", "ink", "line")]
    shape = "diamond, often at a corner" if land.l1.any() else "circle"
    reading = f"The fit is where the lowest contour touches the penalty's {shape}."
    return _Map(x, y, trail, layers, [*legend, Key("No penalty", "ink", "cross")], reading)


def _walking(scene: Scene, output: int, terms: Indices) -> Work[tuple[Floats, Floats]]:
    """Return the pair of weights after each step, and those of them that the frame must hold."""

    def measure(facts: Mapping[str, Any], model: Any) -> list[float]:
        return [*weights_of(model)[output, terms], facts["objective"]]

    if not descends(scene):
        return np.empty((0, 2)), np.empty((0, 2))
    steps = np.array((yield from retracing(scene, measure)))
    is_near = (steps[:, 2] <= _ESCAPE * steps[0, 2]) | (np.arange(len(steps)) < 2)
    return steps[:, :2], steps[is_near, :2]


def _penalty_outline(land: Landscape, fitted: Floats) -> Floats | None:
    """Return the diamond or the circle of pairs that pay the same penalty as the fitted one."""
    if land.l1.any():
        corners = np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])
        return float(np.abs(fitted).sum()) * corners.astype(np.float64)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = float(np.hypot(*fitted)) * np.column_stack([np.cos(angles), np.sin(angles)])
    return circle if land.l2.any() else None


def _frame(labels: list[str], landmarks: Floats, units: Floats, same_units: bool) -> tuple[Axis, Axis]:
    """Equal units keep a circle round, and a step of gradient descent square to its contour."""
    low, high = landmarks.min(axis=0), landmarks.max(axis=0)
    spans = (high - low) * units
    is_lopsided = not same_units and 0 < 20 * spans.min() < spans.max() and spans[0] > spans[1]
    halves = 0.72 * (spans if is_lopsided else np.full(2, spans.max() or 1)) / units
    x, y = (
        Axis(label, (middle - half, middle + half))
        for label, middle, half in zip(labels, ((low + high) / 2).tolist(), halves.tolist(), strict=True)
    )
    return x, y


def _held_note(scene: Scene, terms: Indices) -> str:
    weights = weights_of(scene.experiment.model)
    if weights.size > 3:
        return " Other weights are held at their fitted values."
    is_held = terms.all() and scene.plan.task != "regression"
    return " The intercept is held at its fitted value." if is_held else ""
