"""How a regressor errs: predicted against actual, and the spread of the errors."""

from dataclasses import replace

import numpy as np

from pyml._core.steps import Work
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Answers, Scene, shown_rows
from pyml.workbench.results.picture_types import Axis, Boxes, Key, Line, Plot, Points, Rule, axis_for
from pyml.workbench.views.diagnose.held_out import held_out_rows, regresses
from pyml.workbench.views.shared.registry import view

_MOST_BINS = 41


@view("predicted_actual", "Predicted against actual", regresses, place="diagnose", rank=10)
def predicted_against_actual(scene: Scene) -> Work[Plot]:
    answers, part = yield from scene.held_out_answers()
    axis = axis_for("", answers.actual, (yield from _finished(scene)).predicted)
    shown, target = shown_rows(len(answers.rows)), scene.data.target
    rows = held_out_rows(scene, len(answers.rows))
    drawn = (
        f"{len(shown):,} of the {rows}, chosen at random" if len(shown) < len(answers.rows) else f"The {rows}"
    )
    hollow, row_ids = np.full(len(shown), part == "test"), scene.data.rows[answers.rows[shown]]
    return Plot(
        summary=f"Predicted against actual {target} for {rows}.",
        caption=f"{drawn}. A point above the diagonal is predicted too high; a curve is a pattern that the "
        "model misses.",
        legend=[Key("Perfect prediction", "muted", "dash")],
        x=replace(axis, label=f"Actual {target}"),
        y=replace(axis, label=f"Predicted {target}"),
        layers=[
            Line(axis.domain, axis.domain, "muted", width=1, dashed=True),
            Points(answers.actual[shown], answers.predicted[shown], "train", hollow=hollow, row_ids=row_ids),
        ],
        square=True,
    )


@view("error_sizes", "Errors", regresses, place="diagnose", rank=20)
def error_sizes(scene: Scene) -> Work[Plot]:
    answers, _ = yield from scene.held_out_answers()
    final, errors = (yield from _finished(scene)), answers.actual - answers.predicted
    reach = float(np.abs(final.predicted - final.actual).max()) or 1.0
    count = min(_MOST_BINS, 2 * int(np.sqrt(len(errors))) + 1)
    edges = np.linspace(-reach, reach, count + 1)
    counts = np.histogram(np.clip(errors, -reach, reach), edges)[0]
    half, most = (number(size) for size in np.quantile(np.abs(errors), [0.5, 0.9]))
    rows, gap = held_out_rows(scene, len(errors)), 0.08 * reach / count
    beyond = " The end bars include larger errors." if np.abs(errors).max() > reach else ""
    return Plot(
        summary=f"The errors on {rows}: half are within {half}.",
        caption=f"Half of the {rows} are predicted to within {half}, and nine in ten to within {most}. "
        f"The mean error is {number(errors.mean())}.{beyond}",
        x=axis_for(f"Actual − predicted {scene.data.target}", edges, margin=0.02),
        y=Axis("Examples", (0, 1.08 * float(counts.max())), "whole"),
        layers=[Boxes(edges[:-1] + gap, np.zeros(count), edges[1:] - gap, counts, opacity=0.8), Rule("x", 0)],
    )


def _finished(scene: Scene) -> Work[Answers]:
    """The finished model's answers set the axes, which then stay still along the timeline."""
    return (yield from replace(scene, moment=scene.experiment.last).held_out_answers())[0]
