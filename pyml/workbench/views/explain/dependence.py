"""Partial dependence: the mean prediction if every row had the same value in one column."""

from dataclasses import replace

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats
from pyml._core.wording import counted
from pyml.table import Table
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.column_roles import known_values
from pyml.workbench.results.choose_axes import column_plane, drawable_columns
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import (
    Axis,
    Key,
    Layer,
    Line,
    Plot,
    Points,
    Segments,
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


@view("partial_dependence", "Partial dependence", is_supervised, place="explain", rank=20)
def partial_dependence(scene: Scene) -> Work[Plot]:
    features, chosen = scene.plan.features, scene.plan.settings.text(COLUMN)
    columns = yield from scene.remember("movable", lambda: _finding_columns(scene), by_step=False)
    if not columns:
        raise Refusal(
            "No column has a range of values to move along: each is free text or empty.", prompt=True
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
    return replace(plot, controls=[Choice(COLUMN, "Column", "The column to move.", chosen, options)])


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
    traced = yield from tracing_dependence(scene.experiment.pipeline, features.take(rows), grids, kind="both")
    label, tones, keys = _outputs(scene)
    layers: list[Layer] = []
    singles = (
        traced.individual[0][:_SINGLE_ROWS] if len(tones) == 1 and not axis.names else np.empty((0, len(x)))
    )
    layers += [Line(x, curve, "muted", width=1, opacity=0.35) for curve in singles]
    for curve, tone in zip(traced.average, tones, strict=True):
        if not axis.names:
            layers.append(Line(x, curve, tone, width=2.5))
        if len(x) < _GRID_POINTS or axis.names:
            layers.append(Points(x, curve, tone, sizes=1.3))
    up = axis_for(label, traced.average, singles, [0, 1] if scene.offers("predict_proba") else [])
    if features.kinds[name] == "number":
        deciles, (bottom, top) = np.quantile(known, np.arange(1, 10) / 10), up.domain
        layers.append(
            Segments(deciles, np.full(9, bottom), deciles, np.full(9, bottom + 0.03 * (top - bottom)))
        )
    sampled = counted(len(rows), "training row") + (" drawn at random" if len(rows) < len(train) else "")
    return Plot(
        summary=f"{label} as {name} changes.",
        caption=f"The mean answer for {sampled}, with {name} set to each value. It shows what the model "
        f"does, not what causes what.{note}",
        legend=[*keys, Key(f"{len(singles)} single rows", "muted", "line")] if len(singles) else keys,
        x=axis,
        y=up,
        layers=layers,
    )


def _grid_for(name: str, known: Array, kind: str) -> tuple[Array, Floats, Axis, str]:
    """Return the values to try, their places on the axis, the axis, and a note on what it leaves out."""
    from pyml.inspection._dependence import grids_for

    if kind == "category":
        levels, counts = np.unique(known, return_counts=True)
        grid = levels[np.sort(np.argsort(-counts, kind="stable")[:MOST_LEVELS])]
        note = f" These are the {len(grid)} commonest of {len(levels):,}." if len(grid) < len(levels) else ""
        return grid, np.arange(len(grid), dtype=np.float64), category_axis(name, grid.tolist()), note
    [grid] = grids_for(Table({name: known}), [name], grid_resolution=_GRID_POINTS).values()
    if kind == "date":
        x = grid.astype("M8[s]").astype("M8[ms]").astype(np.float64)
        return grid, x, replace(axis_for(name, x), scale="time"), ""
    return grid, grid, axis_for(name, grid), " Ticks mark each tenth of the rows."


def _outputs(scene: Scene) -> tuple[str, list[Tone], list[Key]]:
    """Return what the answer is called, the tone of each curve, and the legend."""
    if scene.plan.task == "regression":
        return f"Predicted {scene.data.target}", ["train"], [Key("Mean", "train", "line")]
    codes, names = scene.data.codes_of(scene.experiment.model.classes_).tolist(), scene.data.class_names
    codes = codes[1:] if len(codes) == 2 else codes
    answer = "Decision value" if scene.offers("decision_function") else "Share predicted"
    answer = "Probability" if scene.offers("predict_proba") else answer
    keys = [Key(names[code], code) for code in codes] if len(codes) <= _MOST_KEYS else []
    return f"{answer}: {names[codes[0]]}" if len(codes) == 1 else answer, codes, keys
