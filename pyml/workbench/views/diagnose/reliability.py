"""The reliability diagram: whether rows that are given 20% are positive in about 20% of cases."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.wording import number, percent
from pyml.workbench.fitting.final_model import why_not_calibrated
from pyml.workbench.fitting.goal import CALIBRATE
from pyml.workbench.results.decisions import reliability_of
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Line, Plot, Points, Segments, Tone
from pyml.workbench.views.diagnose.cut import ranks_rows
from pyml.workbench.views.diagnose.held_out import held_out_rows, informs_decisions
from pyml.workbench.views.shared.registry import view


def calibration_cures(scene: Scene) -> tuple[Cure, ...]:
    """Return the button Calibrate, if it would do something."""
    seen = np.unique(scene.data.codes[scene.prepared.split.train])
    is_useless = scene.post.calibration or why_not_calibrated(scene.plan, scene.experiment.model, seen)
    return () if is_useless else (Cure("Calibrate", {CALIBRATE: "true"}),)


def _applies(scene: Scene) -> bool:
    return ranks_rows(scene) and informs_decisions(scene)


@view("reliability", "Reliability", _applies, place="diagnose", rank=25)
def reliability(scene: Scene) -> Work[Plot]:
    if not scene.gives_probabilities:
        raise Refusal(
            f"{scene.plan.entry.name} gives decision values, and no probabilities. Calibration turns them "
            "into probabilities, which costs and a threshold can then use.",
            *calibration_cures(scene),
            prompt=True,
        )
    (answers, _), positive = (yield from scene.held_out_answers()), scene.plan.goal.positive
    bins, rows = reliability_of(answers, positive), held_out_rows(scene, len(answers.rows))
    subject = "the likeliest class" if positive is None else scene.data.class_names[positive]
    tone: Tone = "test" if positive is None else positive
    low, high = (np.clip(bins.observed + side * bins.standard_errors, 0, 1) for side in (-2, 2))
    top = min(1, 1.1 * max(high.max(), bins.predicted.max(), 0.01))
    shares = (-0.02 * top, 1.02 * top)
    tips = [
        f"{counted(count, 'example')}: {percent(stated)} predicted, {percent(seen)} observed"
        for count, stated, seen in zip(bins.counts, bins.predicted, bins.observed, strict=True)
    ]
    undo = [Cure("Remove the calibration", {CALIBRATE: None})] if scene.post.calibration else []
    return Plot(
        summary=f"Reliability diagram for {subject}, with a Brier score of {number(bins.brier)}.",
        caption=f"Brier score = {number(bins.brier)} (the mean squared error of the probabilities; 0 is "
        f"perfect). Each dot is a group of the {rows}. A dot below the diagonal is predicted too high; the "
        f"mean distance is {number(100 * bins.gap, 2)} percentage points.",
        legend=[Key("Group, ± 2 standard errors", tone), Key("Calibrated", "muted", "dash")],
        actions=[*calibration_cures(scene), *undo],
        x=Axis(f"Predicted probability of {subject}", shares),
        y=Axis("Observed share", shares),
        layers=[
            Line([0, top], [0, top], "muted", width=1, dashed=True),
            Segments(bins.predicted, low, bins.predicted, high, tone, opacity=0.6),
            Line(bins.predicted, bins.observed, tone, width=1.5),
            Points(bins.predicted, bins.observed, tone, sizes=1.3, tips=tips),
        ],
        square=True,
    )
