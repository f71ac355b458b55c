"""The loss after each step of the solver, on the training rows and on rows that it does not learn from."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import counted, listed
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Layer, Line, Plot, Points, Rule, Tone, axis_for
from pyml.workbench.views.shared.descent import descends, is_penalised, loss_name, retracing
from pyml.workbench.views.shared.registry import view

# Losses that span more than this ratio are drawn on a logarithmic axis.
_WIDE_RATIO = 30


@view("loss", "Loss", descends, rank=52)
def loss_curve(scene: Scene) -> Work[Plot]:
    table = yield from scene.remember("losses", lambda: _measuring(scene), by_step=False)
    now = table[min(scene.moment.number if scene.moment else len(table), len(table)) - 1]
    # Going back to the best epoch is a step of the timeline, but no new point of the curves.
    table = table[:-1] if scene.experiment.last and scene.experiment.last.kind == "restore" else table
    steps, reached = table[:, 0], min(scene.moment.number if scene.moment else len(table), len(table))
    curves: list[tuple[str, Tone]] = [
        ("Training, with penalty" if is_penalised(scene) else "Training", "train"),
        ("Validation", "accent"),
        ("Test", "test"),
    ]
    layers: list[Layer] = [Rule("x", float(now[0]))]
    legend, readings = [], []
    for column, (name, tone) in enumerate(curves, start=1):
        losses = table[:, column]
        if np.isfinite(losses).any():
            layers += [
                Line(steps, losses, tone, width=1.5, opacity=0.25),
                Line(steps[:reached], losses[:reached], tone),
                Points(now[:1], now[column : column + 1], tone, sizes=1.3),
            ]
            readings.append(f"{name}: {number(now[column])}")
            legend.append(Key(readings[-1], tone, "line"))
    unit = "Epoch" if scene.offers("validation_loss_curve_") else "Update"
    return Plot(
        summary=f"The loss over {counted(len(steps) - 1, unit.lower())}. {listed(readings)}.",
        caption=_caption(table[:, 1], has_validation=np.isfinite(now[2]), has_test=np.isfinite(now[3])),
        legend=legend,
        x=replace(axis_for(unit, steps, [1], margin=0.03), scale="whole"),
        y=_loss_axis(loss_name(scene), table[:, 1:]),
        layers=layers,
    )


def _measuring(scene: Scene) -> Work[Floats]:
    """Return a row for each step: its place on the x axis, and the training, validation and test loss."""
    test_loss, by_epoch = (yield from _test_meter(scene)), scene.offers("validation_loss_curve_")

    def measure(facts: Mapping[str, Any], model: Any) -> list[float | None]:
        place = facts["iteration"] if by_epoch else len(model.loss_curve_)
        return [place, facts["objective"], facts.get("validation_loss"), test_loss(model)]

    table = np.array((yield from retracing(scene, measure)), dtype=np.float64)
    return np.where(np.isfinite(table), table, np.nan)


def _test_meter(scene: Scene) -> Work[Callable[[Any], float | None]]:
    """Return a function for a model's mean loss on the test rows, less those of a class that it never saw."""
    finished, rows = scene.experiment.model, scene.prepared.split.test
    if scene.plan.task == "classification":
        rows = rows[np.isin(scene.data.codes[rows], scene.data.codes_of(finished.classes_))]
    if not len(rows):
        return lambda model: None
    X = yield from scene.experiment.inputs(rows)
    targets, weights = finished._targets(scene.prepared.scale.applied(scene.data.y[rows]), np.ones(len(rows)))

    def mean_loss(model: Any) -> float:
        scores = model.predict(X)[None] if scene.plan.task == "regression" else model._scores(X)
        return float(model._loss()(scores, targets)[0] @ weights / weights.sum())

    return mean_loss


def _loss_axis(name: str, losses: Floats) -> Axis:
    low, high = float(np.nanmin(losses)), float(np.nanmax(losses))
    label = name[0].upper() + name[1:]
    if low > 0 and high > _WIDE_RATIO * low:
        return Axis(f"{label} (log scale)", (low / 1.3, high * 1.3), "log")
    return Axis(label, (0, 1.05 * high or 1))


def _caption(training: Floats, *, has_validation: bool, has_test: bool) -> str:
    if training[-1] > 1.01 * training[0]:
        return "The training loss has grown: the steps are too large. Lower the learning rate."
    if has_validation:
        return "The solver lowers the training loss, and keeps the epoch whose validation loss is lowest."
    if has_test:
        return (
            "The solver sees only the training loss. If the test loss starts to rise, the model is "
            "overfitting."
        )
    return "The solver lowers the training loss. Use a test set to see whether it overfits."
