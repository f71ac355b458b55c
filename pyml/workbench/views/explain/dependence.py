"""Partial dependence: the mean prediction if every row had the same value in one column."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Mask
from pyml._core.wording import counted
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.column_roles import known_values
from pyml.workbench.results.choose_axes import column_plane, drawable_columns
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Key,
    Layer,
    Line,
    Plot,
    Points,
    Tone,
    axis_for,
    category_axis,
)
from pyml.workbench.results.plot_plane import MOST_LEVELS
from pyml.workbench.views.diagnose.held_out import is_supervised
from pyml.workbench.views.shared.registry import view

COLUMN = "view.dependence"
_MOST_ROWS = 300
_GRID_POINTS = 30
_SINGLE_ROWS = 30
_MOST_KEYS = 12
_FEW_ROWS = 10
# The height of the histogram, as a share of the curves'.
_STRIP = 0.13


def _has_more_than_text(scene: Scene) -> bool:
    return is_supervised(scene) and set(scene.plan.features.kinds.values()) != {"text"}


@view("partial_dependence", "Partial dependence", _has_more_than_text, place="explain", rank=20)
def partial_dependence(scene: Scene) -> Work[Plot]:
    features, chosen = scene.plan.features, scene.plan.settings.text(COLUMN)
    columns = yield from scene.remember("movable", lambda: _finding_columns(scene), by_step=False)
    if not columns:
        raise Refusal(
            "No feature has a range of values to move along: each is free text or empty.", prompt=True
        )
    if chosen not in columns:
        usable = features[columns]
        chosen = (
            column_plane(scene.data, usable, Settings({})).columns[0]
            if drawable_columns(usable)
            else columns[0]
        )
    plot = yield from scene.remember(("dependence", chosen), lambda: _picturing(scene, chosen), by_step=False)
    options = tuple((name, name) for name in columns)
    return replace(plot, controls=[Choice(COLUMN, "Feature", "The feature to move.", chosen, options)])


def _finding_columns(scene: Scene) -> Work[list[str]]:
    features, train, columns = scene.plan.features, scene.prepared.split.train, []
    for index, name in enumerate(features):
        if features.kinds[name] != "text" and not is_missing(features[name][train]).all():
            columns.append(name)
        yield Step(index / len(features.columns))
    return columns


def _picturing(scene: Scene, name: str) -> Work[Plot]:
    from pyml.inspection._dependence import tracing_dependence

    train, features = scene.prepared.split.train, scene.plan.features
    known = known_values(features[[name]].take(train), name)
    rows = np.random.default_rng(scene.plan.seed).permutation(train)[:_MOST_ROWS]
    grid, x, axis, note = _grid_for(name, known, features.kinds[name])
    grids = {features.columns.index(name): grid}
    traced = yield from tracing_dependence(scene.final_model, features.take(rows), grids, kind="individual")
    label, tones, keys, curves = _outputs(scene, traced.individual)
    means, is_sparse = curves.mean(axis=1), _sparse_steps(x, known) if not axis.names else None
    singles = curves[0][:_SINGLE_ROWS] if len(tones) == 1 and not axis.names else np.empty((0, len(x)))
    layers: list[Layer] = [Line(x, curve, "muted", width=1, opacity=0.35) for curve in singles]
    for curve, tone in zip(means, tones, strict=True):
        if is_sparse is not None:
            layers += _curve(x, curve, tone, is_sparse)
        if len(x) < _GRID_POINTS or axis.names:
            layers.append(Points(x, curve, tone, sizes=1.3))
    up = axis_for(label, means, singles, [0, 1] if scene.gives_probabilities else [])
    layers.append(_row_counts(grid, x, known, up))
    up = replace(up, domain=(up.domain[0] - _STRIP * (up.domain[1] - up.domain[0]), up.domain[1]))
    keys += [Key(f"{len(singles)} single examples", "muted", "line")] if len(singles) else []
    keys += [Key(f"Under {_FEW_ROWS} examples nearby", "ink", "dash")] if np.any(is_sparse) else []
    sampled = counted(len(rows), "training example") + (" drawn at random" if len(rows) < len(train) else "")
    return Plot(
        summary=f"{label} as {name} changes.",
        caption=f"The mean prediction for {sampled}, with {name} set to each value. It shows what the model "
        f"does, not what causes what.{note}",
        legend=[*keys, Key("Training examples", "muted", "box")],
        x=axis,
        y=up,
        layers=layers,
    )


def _grid_for(name: str, known: Array, kind: str) -> tuple[Array, Floats, Axis, str]:
    """Return the values to try, their places on the axis, the axis, and a note on what it leaves out."""
    if kind == "category":
        levels, counts = np.unique(known, return_counts=True)
        grid = levels[np.sort(np.argsort(-counts, kind="stable")[:MOST_LEVELS])]
        note = f" These are the {len(grid)} most common of {len(levels):,}." * (len(grid) < len(levels))
        return grid, np.arange(len(grid), dtype=np.float64), category_axis(name, grid.tolist()), note
    places = _places(known)
    x = np.unique(places)
    if len(x) >= _GRID_POINTS:
        # Even steps reach the tails, and quantiles keep the detail where most rows are.
        quantiles = np.quantile(places, np.linspace(0, 1, _GRID_POINTS // 2), method="nearest")
        x = np.union1d(np.linspace(x[0], x[-1], _GRID_POINTS), quantiles)
    if kind == "date":
        return (x / 1000).astype(np.int64).astype("M8[s]"), x, replace(axis_for(name, x), scale="time"), ""
    return x, x, axis_for(name, x), ""


def _places(known: Array) -> Floats:
    """Return where numbers or dates lie on their axis."""
    return (known.astype("M8[ms]") if known.dtype.kind == "M" else known).astype(np.float64)


def _sparse_steps(x: Floats, known: Array) -> Mask:
    """Mark the steps between neighbouring grid points that have few rows on or near them."""
    ordered, reach = np.sort(_places(known)), (x[-1] - x[0]) / _GRID_POINTS
    nearby = ordered.searchsorted(x[1:] + reach, side="right") - ordered.searchsorted(x[:-1] - reach)
    return np.asarray(nearby < _FEW_ROWS)


def _curve(x: Floats, y: Floats, tone: Tone, is_sparse: Mask) -> list[Line]:
    """Return a curve in stretches, which are dashed where the rows are few."""
    ends = [0, *(np.flatnonzero(np.diff(is_sparse)) + 1).tolist(), len(is_sparse)] if len(is_sparse) else []
    return [
        Line(x[start : end + 1], y[start : end + 1], tone, width=2.5, dashed=bool(is_sparse[start]))
        for start, end in pairwise(ends)
    ]


def _row_counts(grid: Array, x: Floats, known: Array, up: Axis) -> Boxes:
    """Return a histogram of the column, in a strip below the curves. A bar of one row can still be seen."""
    if known.dtype == object:
        tally = Counter(known.tolist())
        counts, left, right = np.array([tally[level] for level in grid]), x - 0.3, x + 0.3
    elif len(x) < _GRID_POINTS:
        half = (x[-1] - x[0] or 1) / _GRID_POINTS / 2
        counts, left, right = np.unique(known, return_counts=True)[1], x - half, x + half
    else:
        edges = np.linspace(x[0], x[-1], _GRID_POINTS + 1)
        counts, left, right = (
            np.diff(np.sort(_places(known)).searchsorted(edges[1:], "right"), prepend=0),
            edges[:-1],
            edges[1:],
        )
    height = _STRIP * (up.domain[1] - up.domain[0])
    bottom = np.full(len(counts), up.domain[0] - height)
    tops = bottom + height * np.where(counts > 0, np.maximum(counts / counts.max(), 0.06), 0)
    tips = [counted(count, "training example") for count in counts.tolist()]
    return Boxes(left, bottom, right, tops, "muted", opacity=0.5, tips=tips)


def _outputs(scene: Scene, curves: Floats) -> tuple[str, list[Tone], list[Key], Floats]:
    """Return what the answer is called, the tones, the legend, and the curves (tones, rows, grid) to draw."""
    if scene.plan.task == "regression":
        return f"Predicted {scene.data.target}", ["train"], [Key("Mean", "train", "line")], curves
    codes, names = scene.data.codes_of(scene.experiment.model.classes_).tolist(), scene.data.class_names
    answer = "Decision value" if scene.offers("decision_function") else "Share predicted"
    answer = "Probability" if scene.gives_probabilities else answer
    if len(codes) == 2:
        # Of two classes, the library traces the later one.
        is_first = scene.plan.goal.positive == codes[0]
        curves = (-curves if answer == "Decision value" else 1 - curves) if is_first else curves
        codes = codes[:1] if is_first else codes[1:]
    keys = [Key(names[code], code) for code in codes] if len(codes) <= _MOST_KEYS else []
    return f"{answer}: {names[codes[0]]}" if len(codes) == 1 else answer, codes, keys, curves
