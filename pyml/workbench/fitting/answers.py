"""What a fitted model says of some rows of the table, beside what is true of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import predicting
from pyml.model_selection import FixedThresholdClassifier
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.fitting.plan import Plan


@dataclass(frozen=True)
class Answers:
    """What the model says of some `rows`. Classes are positions in `data.classes`.

    A classifier's `scores` (rows, classes) are probabilities, or else decision values. They have a column
    for every class of the data, also one that the model has never seen.
    """

    rows: Indices
    actual: Array
    predicted: Array
    scores: Floats | None = None
    are_probabilities: bool = False


def answering(plan: Plan, model: Any, rows: Indices, X: Data = None) -> Work[Answers]:
    """Ask a fitted model about some of the table's rows. Give `X` to one that takes them prepared."""
    X = plan.features.take(rows) if X is None else X
    if plan.task == "classification":
        predicted, scores = yield from classifying(model, X, plan.data)
        return Answers(rows, plan.data.codes[rows], predicted, scores, hasattr(model, "predict_proba"))
    amounts = yield from predicting(model, X)
    if plan.settings.text("prep.target") == "log" and not ((amounts > 0) & (amounts < 1e150)).all():
        raise Refusal(
            f"For some rows, the predicted logarithm of {plan.data.target} is too extreme to turn back into "
            "a number. Look for extreme values in the columns, or choose another model.",
            Cure("Do not use a log scale", {"prep.target": None}),
        )
    return Answers(rows, plan.data.y[rows], amounts)


def classifying(model: Any, X: Data, data: Dataset) -> Work[tuple[Indices, Floats | None]]:
    """Return each row's predicted class, as a position in `data.classes`, and its scores if there are any."""
    known = data.codes_of(model.classes_)
    if hasattr(model, "predict_proba"):
        own, lowest = (yield from predicting(model, X, "predict_proba")), 0.0
        cut = threshold_of(model)
        predicted = known[decided(own, *cut) if cut else own.argmax(axis=1)]
    else:
        predicted = data.codes_of((yield from predicting(model, X)))
        if not hasattr(model, "decision_function"):
            return predicted, None
        own = yield from predicting(model, X, "decision_function")
        own = np.column_stack([-own, own]) if own.ndim == 1 else own
        lowest = float(own.min()) - 1
    scores = np.full((len(X), len(data.classes)), lowest)
    scores[:, known] = own
    return predicted, scores


def threshold_of(model: Any) -> tuple[int, float] | None:
    """Return the position of the positive class in `classes_` and its threshold, if the model has one."""
    if not isinstance(model, FixedThresholdClassifier) or model._response() != "predict_proba":
        return None
    positive = 1 if model.pos_label is None else model.classes_.tolist().index(model.pos_label)
    return positive, model._threshold()


def decided(probabilities: Floats, positive: int, threshold: float) -> Indices:
    """Choose between two classes, given their probabilities (rows, 2)."""
    return np.where(probabilities[:, positive] >= threshold, positive, 1 - positive)
