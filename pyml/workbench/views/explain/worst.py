"""The held-out rows that the model gets most wrong."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Indices
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Answers, Scene
from pyml.workbench.results.picture_types import Grid
from pyml.workbench.views.diagnose.held_out import held_out_rows, is_supervised
from pyml.workbench.views.shared.registry import view
from pyml.workbench.views.shared.row_list import row_list

_MOST_LISTED = 20


@view("worst_rows", "Worst-predicted examples", is_supervised, place="explain", rank=30)
def worst_rows(scene: Scene) -> Work[Grid]:
    answers, _ = yield from scene.held_out_answers()
    rank = _largest_errors if scene.plan.task == "regression" else _surest_mistakes
    order, leading, told = rank(scene, answers)
    advice = "Look for wrong values, and for what these examples share that no feature records."
    return row_list(scene, answers.rows[order], leading, told, f"{told} {advice}")


def _largest_errors(scene: Scene, answers: Answers) -> tuple[Indices, dict[str, list[str]], str]:
    errors = answers.actual - answers.predicted
    order = np.argsort(-np.abs(errors), kind="stable")[:_MOST_LISTED]
    columns = {f"Actual {scene.data.target}": answers.actual, "Predicted": answers.predicted, "Error": errors}
    leading = {title: [number(value, 4) for value in values[order]] for title, values in columns.items()}
    return order, leading, f"{len(order)} of the {held_out_rows(scene, len(errors))}, largest error first."


def _surest_mistakes(scene: Scene, answers: Answers) -> tuple[Indices, dict[str, list[str]], str]:
    wrong, rows = np.flatnonzero(answers.actual != answers.predicted), held_out_rows(scene, len(answers.rows))
    if not len(wrong):
        raise Refusal(f"The model makes no mistake on the {rows}.", prompt=True)
    scores, names = answers.scores, scene.data.class_names
    told = f"{len(wrong):,} of the {rows} {'is' if len(wrong) == 1 else 'are'} misclassified"
    if scores is not None:
        lead = scores[wrong, answers.predicted[wrong]] - scores[wrong, answers.actual[wrong]]
        wrong, told = wrong[np.argsort(-lead, kind="stable")], f"{told}, most confident mistake first"
    order = wrong[:_MOST_LISTED]
    leading = {
        f"Actual {scene.data.target}": [names[code] for code in answers.actual[order]],
        "Predicted": [names[code] for code in answers.predicted[order]],
    }
    if scores is not None and scene.gives_probabilities:
        leading["Confidence"] = [percent(chance) for chance in scores[order, answers.predicted[order]]]
    return order, leading, told + (f"; {len(order)} are listed." if len(order) < len(wrong) else ".")
