"""The error of an ensemble against the number of its members or rounds."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Array, Floats
from pyml._math.linalg import row_blocks
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Layer, Line, Plot, Points, Rule, Tone, axis_for
from pyml.workbench.views.ensembles import fits_residuals, resamples, reweighs
from pyml.workbench.views.ensembles.judging import Trial, trial_on
from pyml.workbench.views.shared.registry import view

_BLOCK_ROWS = 500
_LEAST_PROBABILITY = 1e-15


class Curve(NamedTuple):
    label: str
    values: Floats
    tone: Tone
    dashed: bool = False


@view("out_of_bag", "Error", resamples, rank=20)
def out_of_bag(scene: Scene) -> Work[Plot]:
    curves, note = yield from _staged_curves(scene, ("train", "test"))
    caption = (
        "Out of bag, each training example is predicted only by the members that were not trained on it. "
        "This needs no test set."
    )
    if scene.experiment.model.bootstrap:
        errors = yield from scene.remember(
            "out of bag",
            lambda: scene.experiment.model._out_of_bag_errors(scene.prepared.X, scene.prepared.y),
            by_step=False,
        )
        curves.append(Curve("Out of bag", errors, "ink"))
    else:
        caption = "Without a bootstrap there is no out-of-bag error."
    return by_step_plot(curves, "Members", _measure(scene), caption + note, len(scene.model.estimators_))


@view("error_by_round", "Error", reweighs, rank=20)
def error_by_round(scene: Scene) -> Work[Plot]:
    curves, note = yield from _staged_curves(scene, ("train", "test"))
    caption = "The error of the weighted median of the trees so far."
    if scene.plan.task == "classification":
        curves.append(Curve("Each tree's ε", scene.experiment.model.estimator_errors_, "muted", dashed=True))
        caption = (
            "Each tree stays weak on its reweighted examples (ε), but their weighted vote becomes accurate."
        )
    return by_step_plot(curves, "Rounds", _measure(scene), caption + note, len(scene.model.estimators_))


@view("loss_by_round", "Loss", fits_residuals, rank=20)
def loss_by_round(scene: Scene) -> Work[Plot]:
    model = scene.experiment.model
    tested, note = yield from _staged_curves(scene, ("test",))
    curves = [Curve("Train", model._losses_by_round(), "train"), *tested]
    if None not in (aside := [facts["validation_loss"] for facts in model._facts_]):
        curves.append(Curve("Validation", np.array(aside), "ink"))
    caption = "Rounds lower the training loss. If the test loss starts to rise, the model is overfitting."
    return by_step_plot(curves, "Rounds", _measure(scene), caption + note, len(scene.model.estimators_))


def by_step_plot(
    curves: Sequence[Curve],
    unit: str,
    measure: str,
    caption: str,
    now: int,
    *,
    first: int = 1,
    from_zero: bool = True,
) -> Plot:
    """Draw whole curves over the counts `first`, `first` + 1, …, and mark the timeline's place on them."""
    counts = first + np.arange(len(curves[0].values))
    layers: list[Layer] = [Rule("x", now)] if now < counts[-1] else []
    for curve in curves:
        layers.append(Line(counts, curve.values, curve.tone, 1.25 if curve.dashed else 2, curve.dashed))
        layers.append(Points([now], [curve.values[now - first]], curve.tone))
    y = axis_for(measure, *(curve.values for curve in curves), [0] * from_zero)
    values = ", ".join(f"{curve.label} {number(curve.values[now - first])}" for curve in curves)
    return Plot(
        summary=f"{measure} against {unit.lower()}. At {now}: {values}.",
        caption=caption,
        legend=[Key(curve.label, curve.tone, "dash" if curve.dashed else "line") for curve in curves],
        x=Axis(unit, (first - 0.5, counts[-1] + 0.5 + 0.02 * len(counts)), "whole"),
        y=y,
        layers=layers,
    )


def _measure(scene: Scene) -> str:
    if scene.plan.task == "regression":
        return "Mean squared error" + f" of {scene.fitted_target}" * (scene.prepared.scale.kind != "none")
    return "Log loss" if fits_residuals(scene) else "Error rate"


def _staged_curves(scene: Scene, parts: Sequence[Literal["train", "test"]]) -> Work[tuple[list[Curve], str]]:
    """Return a curve for each part that has rows, and a sentence on any that use only some of them."""

    def tracing() -> Work[tuple[list[Curve], str]]:
        curves, note = list[Curve](), ""
        for index, part in enumerate(parts):
            trial = yield from trial_on(scene, part)
            if trial.n_rows:
                errors = yield from as_part(_staged_errors(scene, trial), index, len(parts))
                curves.append(Curve(part.title(), errors, part))
                note += f" {part.title()}: {trial.name}." if len(trial.y) < trial.n_rows else ""
        return curves, note

    curves, note = yield from scene.remember("staged errors", tracing, by_step=False)
    return list(curves), note


def _staged_errors(scene: Scene, trial: Trial) -> Work[Floats]:
    model = scene.experiment.model
    by_chance = fits_residuals(scene) and scene.plan.task == "classification"
    totals = np.zeros(len(model.estimators_))

    def losses(answer: Array, y: Array) -> Array:
        if by_chance:
            chances = (answer * (y[:, None] == model.classes_)).sum(axis=1)
            return np.asarray(-np.log(np.maximum(chances, _LEAST_PROBABILITY)))
        return np.asarray((answer - y) ** 2 if scene.plan.task == "regression" else answer != y)

    for block in row_blocks(len(trial.y), 1, _BLOCK_ROWS):
        stages = (model.staged_predict_proba if by_chance else model.staged_predict)(trial.X[block])
        for index, answer in enumerate(stages):
            totals[index] += losses(answer, scene.prepared.scale.applied(trial.y[block])).sum()
            yield Step(block.start / len(trial.y))
    return totals / len(trial.y)
