"""The learning curve: cross-validated scores as the model is given more and more rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml.workbench.common.errors import Refusal
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.cross_validation import folds_in_words, folds_of
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Plot, axis_for
from pyml.workbench.studies.score_curves import score_curves
from pyml.workbench.studies.study import (
    Study,
    Trial,
    Verdict,
    concluding,
    fitting_settings,
    share_of,
)

_SHARES = (0.1, 0.2, 0.35, 0.5, 0.75, 1.0)


def learning_curve(scene: Scene) -> Work[Plot]:
    return scene.remember("learning", lambda: concluding(learning_study(scene.plan)), by_step=False)


def learning_study(plan: Plan) -> Study:
    folds, settings = folds_of(plan), fitting_settings(plan)
    # Few rows make several shares the same size, and the largest of those stands for them.
    shares = {
        float(np.mean([share_of(len(fold.train), share) for fold in folds])): share for share in _SHARES
    }
    batches = [
        [Trial(settings, fold, share, True) for fold in range(len(folds))] for share in shares.values()
    ]
    return Study(plan, batches, partial(_picture, plan, np.array(list(shares)), folds_in_words(plan, folds)))


def _picture(plan: Plan, sizes: Floats, folds: str, verdicts: Sequence[Verdict]) -> Plot | None:
    faults = [verdict.fault for verdict in verdicts if verdict.fault]
    if len(faults) == len(verdicts):
        raise Refusal(f"A fold has too few examples for these settings. {faults[-1]}", prompt=True)
    if not any(verdict.scores() for verdict in verdicts):
        return None
    layers, axis, legend = score_curves(sizes, verdicts, plan.goal.metric)
    gaps = " Sizes too small for these settings are left out." if faults else ""
    return Plot(
        summary=f"Training and validation {axis.label} with {sizes[0]:,.0f} to {sizes[-1]:,.0f} examples.",
        caption="If validation still improves, more examples would help; if the curves have met, only "
        f"another model will. From {folds}.{gaps}",
        legend=legend,
        x=replace(axis_for("Training examples", [0], sizes, margin=0.03), scale="whole"),
        y=axis,
        layers=layers,
    )
