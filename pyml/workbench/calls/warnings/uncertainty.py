"""Probabilities that disagree with what happens, and a target that is on the wrong scale."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.common.wording import number, percent
from pyml.workbench.fitting.plan import model_change
from pyml.workbench.results.decisions import funnel_ratio, reliability_of
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.diagnose.intervals import USE_LOG
from pyml.workbench.views.diagnose.reliability import calibration_cures

_FEWEST_TEST_ROWS = 100
_FAR_ABOVE = 3


def uncertainty(scene: Scene) -> Work[list[Notice]]:
    """These matter to someone who will act on the predictions, and so are for a user's own file."""
    if scene.data.source.kind != "file" or not len(scene.prepared.split.test):
        return []
    return (yield from _funnel(scene) if scene.plan.task == "regression" else _miscalibrated(scene))


def extrapolation(scene: Scene) -> Work[list[Notice]]:
    """What is linear in ln(y) is exponential in y, so one unusual row can ruin the squared errors."""
    if scene.prepared.scale.kind != "log":
        return []
    largest = scene.data.y[scene.prepared.split.train].max()
    predicted = (yield from scene.held_out_answers())[0].predicted
    if not (count := int((predicted > _FAR_ABOVE * largest).sum())):
        return []
    message = (
        f"For {counted(count, 'example')} the model predicts up to {number(predicted.max())}, though the "
        f"largest {scene.data.target} in training is {number(largest)}. On a log scale, an extreme value of "
        "a feature multiplies the prediction. Such examples dominate R² and RMSE. Trees do not extrapolate "
        "in this way."
    )
    trees = Cure("Use boosted trees", model_change(scene.plan.settings.given, "hist_boosting"))
    return [Notice("extrapolation", message, (), (trees,))]


def _miscalibrated(scene: Scene) -> Work[list[Notice]]:
    answers, positive = (yield from scene.answers("test")), scene.plan.goal.positive
    if not answers.are_probabilities or len(answers.rows) < _FEWEST_TEST_ROWS or len(scene.data.classes) < 2:
        return []
    bins = reliability_of(answers, positive)
    if not bins.is_off:
        return []
    worst = int(np.argmax(bins.counts * np.abs(bins.predicted - bins.observed)))
    stated, seen = (percent(shares[worst], places=1) for shares in (bins.predicted, bins.observed))
    subject = "their likeliest class" if positive is None else repr(scene.data.class_names[positive])
    message = (
        f"{bins.counts[worst]:,} test examples get a mean probability of {stated} "
        f"for {subject}, but {seen} of them are in that class. "
    )
    cures = calibration_cures(scene)
    advice = "Calibration corrects this." if cures else "Use the probabilities only to rank the examples."
    return [Notice("miscalibrated", message + advice, (), cures)]


def _funnel(scene: Scene) -> Work[list[Notice]]:
    if not (ratio := (yield from funnel_ratio(scene))):
        return []
    message = (
        f"The errors vary {number(ratio, 2)} times as much for high predictions of {scene.data.target} as "
        "for low ones. On a log scale the model fits ratios, and intervals widen with the prediction."
    )
    return [Notice("residuals_fan_out", message, (str(scene.data.target),), (USE_LOG,))]
