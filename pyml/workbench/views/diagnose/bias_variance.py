"""The same model refitted on resamples of its training rows: how far it is off, and how much it wavers."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Floats, Indices
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.target_scale import on_target_scale
from pyml.workbench.results.fitted_state import MOST_POINTS, Scene, shown_rows
from pyml.workbench.results.picture_types import Key, Layer, Line, Plot, Points, Segments, Surface, axis_for
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.diagnose.held_out import held_out_rows, is_supervised
from pyml.workbench.views.main_picture.plot import scene_points
from pyml.workbench.views.shared.registry import view

if TYPE_CHECKING:
    from pyml.model_selection._bias_variance import BiasVariance

ROUNDS = 20
_GRID_WIDTH = 61
_CURVE_POINTS = 200
_MOST_BARS = 150
_MOST_KEYS = 6


@view("bias_variance", "Bias and variance", is_supervised, place="diagnose", rank=80, costly=True)
def bias_variance(scene: Scene) -> Work[Plot]:
    return scene.remember("resampled", lambda: _picturing(scene), by_step=False, by_plane=True, by_goal=False)


def _picturing(scene: Scene) -> Work[Plot]:
    split = scene.prepared.split
    held_out = split.test if len(split.test) else split.train
    rows = held_out[shown_rows(len(held_out))]
    plane = yield from scene.plane()
    if scene.plan.task == "classification":
        up, across = np.indices((_GRID_WIDTH, _GRID_WIDTH)).reshape(2, -1) / (_GRID_WIDTH - 1)
        parts = yield from _resampling(scene, rows, plane.inputs_at(*plane.place(across, up)))
        plot = _agreement(scene, plane, np.asarray(parts.predictions))
    elif plane.mode == "curve":
        x, y = plane.place(*[np.linspace(0, 1, _CURVE_POINTS)] * 2)
        parts = yield from _resampling(scene, rows, plane.inputs_at(x, y))
        plot = _curves(scene, plane, x, np.asarray(parts.predictions))
    else:
        drawn = rows[:: -(-len(rows) // _MOST_BARS)]
        parts = yield from _resampling(scene, rows, (yield from scene.experiment.inputs(drawn)))
        plot = _ranges(scene, scene.data.y[drawn], np.asarray(parts.predictions))
    error = "Error rate" if scene.plan.task == "classification" else "Squared error"
    judged = held_out_rows(scene, len(rows)) + (" drawn at random" if len(held_out) > MOST_POINTS else "")
    told = (
        f"{error} {number(parts.error)} = bias² and noise {number(parts.squared_bias)} + variance "
        f"{number(parts.variance)}, over {ROUNDS} fits to resampled examples, on {judged}."
    )
    return replace(plot, summary=f"{plot.summary} {told}", caption=f"{told} {plot.caption}")


def _resampling(scene: Scene, rows: Indices, points: Array) -> Work["BiasVariance"]:
    """Resample the labelled training rows. Self-training keeps all of its unlabelled ones."""
    from pyml.model_selection._bias_variance import _bootstrap, decomposing

    train, X, y = scene.prepared.split.train, scene.prepared.X, np.asarray(scene.prepared.y)
    model, y = on_target_scale(scene.plan, scene.experiment.model), scene.prepared.scale.restored(y)
    count, strata = len(train), np.maximum(scene.data.codes[train], 0)

    def draw(random: np.random.Generator) -> tuple[Array, Array]:
        positions = np.concatenate(
            [_bootstrap(X[:count], np.arange(count), strata, random)[1], np.arange(count, len(X))]
        )
        return X[positions], y[positions]

    sides = X[:count], y[:count], (yield from scene.experiment.inputs(rows)), scene.data.y[rows]
    try:
        return (
            yield from decomposing(
                model, *sides, ROUNDS, draw=draw, points=points, random_state=scene.plan.seed
            )
        )
    except ValueError as error:
        raise Refusal(f"A resample of the examples cannot be fitted. {error}", prompt=True) from error


def _agreement(scene: Scene, plane: Plane, labels: Array) -> Plot:
    names = scene.data.class_names
    codes = np.array([scene.data.codes_of(fit) for fit in labels])
    votes = np.array([(codes == code).sum(axis=0) for code in range(len(names))])
    ranked = np.sort(np.vstack([np.zeros(votes.shape[1]), votes]), axis=0)
    lead = np.rint(255 * (ranked[-1] - ranked[-2]) / ROUNDS).astype(np.uint8)
    return Plot(
        summary="The class that most of the resampled fits give each place.",
        caption="Pale colour is variance: the fits disagree. A point on another class's strong colour is "
        "bias or noise.",
        legend=[Key(name, tone) for tone, name in enumerate(names)] if len(names) <= _MOST_KEYS else [],
        x=plane.x,
        y=plane.y,
        layers=[
            Surface(_GRID_WIDTH, lead, votes.argmax(axis=0).astype(np.uint8)),
            scene_points(scene, plane),
        ],
        square=True,
    )


def _curves(scene: Scene, plane: Plane, x: Floats, fits: Floats) -> Plot:
    layers: list[Layer] = [replace(scene_points(scene, plane), tones="muted", opacity=0.6)]
    layers += [Line(x, fit, "test", width=1, opacity=0.35) for fit in fits]
    return Plot(
        summary="The curve of each resampled fit, and their mean.",
        caption="The curves' spread is variance; where their mean misses the points, that is bias.",
        legend=[Key("One fit", "test", "line"), Key("Mean of the fits", "ink", "line")],
        x=plane.x,
        y=plane.y,
        layers=[*layers, Line(x, fits.mean(axis=0))],
    )


def _ranges(scene: Scene, actual: Floats, fits: Floats) -> Plot:
    low, high, target = fits.min(axis=0), fits.max(axis=0), scene.data.target
    axis = axis_for("", actual, low, high)
    return Plot(
        summary=f"The range of the resampled predictions against the actual {target}.",
        caption=f"For {len(actual):,} of them: a long bar is variance; "
        "a mean off the diagonal is bias or noise.",
        legend=[Key("Range of the fits", "test", "line"), Key("Their mean", "ink")],
        x=replace(axis, label=f"Actual {target}"),
        y=replace(axis, label=f"Predicted {target}"),
        layers=[
            Line(axis.domain, axis.domain, "muted", width=1, dashed=True),
            Segments(actual, low, actual, high, "test", opacity=0.6),
            Points(actual, fits.mean(axis=0), sizes=0.7),
        ],
        square=True,
    )
