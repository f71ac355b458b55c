"""Scores of predicted labels, all read off the confusion matrix."""

import math
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_vector, as_weights, encode_labels
from pyml._core.check_params import check_choice, check_flag, check_number
from pyml._core.columns import positions_among
from pyml._core.scores import label_pair
from pyml._core.sklearn_compat import portable, warn
from pyml._core.types import Array, Data, Floats, Indices
from pyml.exceptions import UndefinedMetricWarning

_UNDEFINED_WHEN = {
    "Precision": "that is never predicted",
    "Recall": "that has no true rows",
    "F-score": "that is neither true nor predicted",
}


def confusion_matrix(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    sample_weight: Data = None,
    normalize: str | None = None,
) -> Array:
    """Count the rows of each true class (a row of the matrix) by their predicted class (a column).

    `labels` chooses and orders the classes, which are otherwise sorted. `normalize` turns counts into
    shares of each "true" class, of each "pred" class, or of "all".
    """
    axes = {None: None, "true": 1, "pred": 0, "all": None}
    axis = axes[check_choice("normalize", normalize, axes)]
    classes, truth, predicted = coded_labels(y_true, y_pred, labels)
    weights = None if sample_weight is None else as_weights(sample_weight, len(truth))
    size = len(classes) + 1
    counts = np.bincount(truth * size + predicted, weights, size * size).reshape(size, size)[:-1, :-1]
    if normalize is None:
        return counts
    totals = counts.sum(axis=axis, keepdims=True)
    shares: Floats = counts / np.where(totals > 0, totals, 1)
    return shares


def precision_score(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    sample_weight: Data = None,
    zero_division: Any = "warn",
) -> Any:
    """Return TP / (TP + FP): the share of the alerts that are right.

    The settings are those of `precision_recall_fscore_support`.
    """
    tally = Tally(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    return tally.precision()


def recall_score(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    sample_weight: Data = None,
    zero_division: Any = "warn",
) -> Any:
    """Return TP / (TP + FN): the share of the positive rows that are caught.

    The settings are those of `precision_recall_fscore_support`.
    """
    tally = Tally(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    return tally.recall()


def f1_score(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    pos_label: Any = 1,
    average: str | None = "binary",
    sample_weight: Data = None,
    zero_division: Any = "warn",
) -> Any:
    """Return 2·TP / (2·TP + FP + FN): the harmonic mean of precision and recall.

    The settings are those of `precision_recall_fscore_support`.
    """
    tally = Tally(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    return tally.f_score(beta=1.0)


@portable
def precision_recall_fscore_support(
    y_true: Data,
    y_pred: Data,
    *,
    beta: float = 1.0,
    labels: Data = None,
    pos_label: Any = 1,
    average: str | None = None,
    sample_weight: Data = None,
    zero_division: Any = "warn",
) -> tuple[Any, Any, Any, Array | None]:
    """Return precision, recall, the F-score (recall counting `beta` times as much) and the class sizes.

    `average` is None (an array with a value for each of `labels`), "binary" (the class `pos_label` alone),
    "macro" (the mean over classes), "weighted" (the mean weighted by class size) or "micro" (from the
    counts of all classes together). The sizes are None when averaging. `zero_division` is the value of
    0 / 0: 0, 1, NaN (left out of averages), or "warn" for 0 with a warning.
    """
    tally = Tally(y_true, y_pred, labels, pos_label, average, sample_weight, zero_division)
    f_score = tally.f_score(check_number("beta", beta, at_least=0))
    return tally.precision(), tally.recall(), f_score, tally.actual if average is None else None


def balanced_accuracy_score(
    y_true: Data, y_pred: Data, *, sample_weight: Data = None, adjusted: bool = False
) -> float:
    """Return the mean recall of the classes in y_true, so that a rare class counts as much as a common one.

    `adjusted` rescales it so that guessing scores 0.
    """
    recalls = recall_score(y_true, y_pred, average=None, sample_weight=sample_weight, zero_division=math.nan)
    recalls = recalls[~np.isnan(recalls)]
    if check_flag("adjusted", adjusted) and len(recalls) == 1:
        raise ValueError("The adjusted score is undefined when y_true has one class. Set adjusted=False.")
    chance = 1 / len(recalls) if adjusted else 0
    return float((recalls.mean() - chance) / (1 - chance))


class Tally:
    """Each class's right predictions (`hits`), `predicted` rows and `actual` rows, and their ratios."""

    def __init__(
        self,
        y_true: Data,
        y_pred: Data,
        labels: Data,
        pos_label: Any,
        average: str | None,
        sample_weight: Data,
        zero_division: Any,
    ) -> None:
        self.average = check_choice("average", average, (None, "binary", "macro", "weighted", "micro"))
        if zero_division not in ("warn", 0, 1) and zero_division == zero_division:
            raise ValueError(f"zero_division must be 'warn', 0, 1 or NaN, but is {zero_division!r}.")
        self.zero_division = zero_division
        self.classes, truth, predicted = coded_labels(y_true, y_pred, None if average == "binary" else labels)
        weights, size = as_weights(sample_weight, len(truth)), len(self.classes) + 1
        counted = ((truth, weights * (truth == predicted)), (predicted, weights), (truth, weights))
        counts = np.array([np.bincount(codes, amounts, size)[:-1] for codes, amounts in counted])
        if average == "binary":
            counts = counts[:, _is_positive_class(self.classes, pos_label)]
        if average in ("binary", "micro"):
            counts = counts.sum(axis=1, keepdims=True)
        self.hits, self.predicted, self.actual = counts

    def precision(self) -> Any:
        return self._ratio("Precision", self.hits, self.predicted)

    def recall(self) -> Any:
        return self._ratio("Recall", self.hits, self.actual)

    def f_score(self, beta: float) -> Any:
        return self._ratio("F-score", (1 + beta**2) * self.hits, beta**2 * self.actual + self.predicted)

    def _ratio(self, name: str, part: Floats, whole: Floats) -> Any:
        if self.zero_division == "warn" and not whole.all():
            warn(
                f"{name} is undefined for a class {_UNDEFINED_WHEN[name]}, and counts as 0. "
                "Set zero_division to choose its value.",
                UndefinedMetricWarning,
            )
        ratios = np.full(len(whole), 0.0 if self.zero_division == "warn" else float(self.zero_division))
        np.divide(part, whole, out=ratios, where=whole > 0)
        if self.average is None:
            return ratios
        defined = ~np.isnan(ratios)
        weighted = self.average == "weighted" and self.actual[defined].any()
        weights = self.actual[defined] if weighted else None
        return float(np.average(ratios[defined], weights=weights)) if defined.any() else math.nan


def coded_labels(y_true: Data, y_pred: Data, labels: Data) -> tuple[Array, Indices, Indices]:
    """Return the classes, and each true and predicted label's position among them; one past if absent."""
    truth, predicted = label_pair(y_true, y_pred)
    classes, codes = encode_labels(np.concatenate([truth, predicted]))
    if labels is not None:
        seen, classes = classes, as_vector(labels, name="labels")
        if len(set(classes.tolist())) < len(classes):
            raise ValueError(f"labels must list each class once, but is {classes.tolist()}.")
        if isinstance(seen[0], str) != isinstance(classes[0], str):
            raise ValueError(
                "One of labels and y_true holds text and the other numbers. Use the same labels."
            )
        codes = (positions_among(classes, seen) % (len(classes) + 1))[codes]
    return classes, codes[: len(truth)], codes[len(truth) :]


def _is_positive_class(classes: Array, pos_label: Any) -> list[bool]:
    labels = classes.tolist()
    if len(labels) > 2:
        raise ValueError(
            f"average='binary' needs two classes, but there are {len(labels)}. "
            "Choose average='macro', 'weighted', 'micro' or None."
        )
    if pos_label not in labels and (
        len(labels) == 2 or isinstance(labels[0], str) != isinstance(pos_label, str)
    ):
        raise ValueError(f"pos_label={pos_label!r} is not a label. Set it to one of {labels}.")
    return [label == pos_label for label in labels]
