"""Scores of how well a number ranks the positive rows above the others, over every threshold."""

import math
from itertools import combinations
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets, as_weights, encode_labels
from pyml._core.check_params import check_choice
from pyml._core.sklearn_compat import portable, warn
from pyml._core.types import Array, Data, Floats, Indices, Mask
from pyml.exceptions import UndefinedMetricWarning
from pyml.metrics._probability import class_columns, is_positive


def roc_curve(
    y_true: Data,
    y_score: Data,
    *,
    pos_label: Any = None,
    sample_weight: Data = None,
    drop_intermediate: bool = True,
) -> tuple[Floats, Floats, Floats]:
    """Return the false and the true positive rate of "score ≥ threshold", and the falling thresholds.

    The first threshold is infinite, and gives (0, 0). `pos_label` may be left out for the labels 0 and 1
    or -1 and 1. `drop_intermediate` leaves out points that lie midway on a straight stretch. A rate over
    a class that has no rows is NaN, with a warning.
    """
    false, true, thresholds = _checked_sweep(y_true, y_score, pos_label, sample_weight)
    if drop_intermediate and len(true) > 2:
        corners = np.r_[True, (np.diff(false, 2) != 0) | (np.diff(true, 2) != 0), True]
        false, true, thresholds = false[corners], true[corners], thresholds[corners]
    return _rate(np.r_[0, false], "negative"), _rate(np.r_[0, true], "positive"), np.r_[np.inf, thresholds]


@portable
def precision_recall_curve(
    y_true: Data, y_score: Data, *, pos_label: Any = None, sample_weight: Data = None
) -> tuple[Floats, Floats, Floats]:
    """Return the precision and the recall of "score ≥ threshold", and the rising thresholds.

    A last point of precision 1 and recall 0 has no threshold. Without positive rows the recall is NaN, with
    a warning (scikit-learn makes it 1).
    """
    false, true, thresholds = _checked_sweep(y_true, y_score, pos_label, sample_weight)
    precision, recall = np.r_[1, true / (true + false)], _rate(np.r_[0, true], "positive")
    return precision[::-1], recall[::-1], thresholds[::-1]


def auc(x: Data, y: Data) -> float:
    """Return the area under the straight lines through these points, whose x only rises or only falls."""
    across = as_targets(x, name="x")
    widths = np.diff(across)
    if len(widths) == 0 or ((widths < 0).any() and (widths > 0).any()):
        raise ValueError("x must hold at least two values, in rising or in falling order.")
    area = float(np.trapezoid(as_targets(y, len(across)), across))
    return -area if (widths < 0).any() else area


@portable
def roc_auc_score(
    y_true: Data,
    y_score: Data,
    *,
    average: str | None = "macro",
    sample_weight: Data = None,
    multi_class: str = "raise",
    labels: Data = None,
) -> Any:
    """Return the area under the ROC curve: the chance that a positive row outscores a negative one.

    A tie counts half. With two classes, `y_score` is that of the later one in sorted order. With more, it
    has a column for each class (of `labels`, where y_true lacks some), and `multi_class` is "ovr" (each
    class against the rest) or "ovo" (each pair). `average` is "macro", "weighted" by the rows involved, or
    None for all the areas. Where one side has no rows the area is undefined: NaN, with a warning.
    """
    check_choice("average", average, ("macro", "weighted", None))
    check_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    truth = as_labels(y_true, name="y_true")
    weights = as_weights(sample_weight, len(truth))
    if np.shape(y_score)[1:] in ((), (1,)):
        classes, codes = encode_labels(truth)
        if len(classes) > 2:
            raise ValueError(
                f"y_true has {len(classes)} classes. Give a score for each, and set multi_class."
            )
        return _area(codes == 1, as_targets(y_score, len(truth), "y_score"), weights)
    codes, scores = class_columns(truth, y_score, labels, "y_score")
    if multi_class == "raise":
        raise ValueError("y_score has several columns. Pass the positive one, or set multi_class='ovr'.")
    if multi_class == "ovr":
        areas = [_area(codes == k, column, weights) for k, column in enumerate(scores.T)]
        return _averaged(areas, np.bincount(codes, weights, len(areas)), average)
    pairs = list(combinations(np.unique(codes), 2)) or [(0, 1)]
    sizes = np.array([weights[np.isin(codes, pair)].sum() for pair in pairs])
    return _averaged([_pair_area(codes, scores, weights, pair) for pair in pairs], sizes, average)


def average_precision_score(
    y_true: Data,
    y_score: Data,
    *,
    average: str | None = "macro",
    pos_label: Any = 1,
    sample_weight: Data = None,
) -> Any:
    """Return Σ (rise in recall) × precision over the thresholds: the area under the precision-recall steps.

    Guessing scores the share of positive rows; without any it is NaN, with a warning. Given a column of
    scores for each class, it takes each against the rest, with `average` as in `roc_auc_score`.
    """
    check_choice("average", average, ("macro", "weighted", None))
    truth = as_labels(y_true, name="y_true")
    if np.shape(y_score)[1:] not in ((), (1,)):
        codes, scores = class_columns(truth, y_score, None, "y_score")
        weights = as_weights(sample_weight, len(truth))
        areas = [
            average_precision_score(codes == k, x, sample_weight=weights) for k, x in enumerate(scores.T)
        ]
        return _averaged(areas, np.bincount(codes, weights), average)
    if len(set(truth.tolist())) > 2:
        raise ValueError("y_true has more than two classes. Give a column of scores for each.")
    precision, recall, _ = precision_recall_curve(
        truth, y_score, pos_label=pos_label, sample_weight=sample_weight
    )
    rises = -np.diff(recall)
    # The rises sum to 1 only within rounding. Dividing by their sum gives a perfect ranking exactly 1.
    return float((rises * precision[:-1]).sum() / rises.sum())


def _checked_sweep(
    y_true: Data, y_score: Data, pos_label: Any, sample_weight: Data
) -> tuple[Floats, Floats, Floats]:
    positive = is_positive(as_labels(y_true, name="y_true"), pos_label)
    scores = as_targets(y_score, len(positive), "y_score")
    return _sweep(positive, scores, as_weights(sample_weight, len(positive)))


def _sweep(positive: Mask, scores: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Lower the threshold through each distinct score: the false and true positives so far, and the score."""
    order = np.argsort(-scores, kind="stable")
    order = order[weights[order] > 0]
    positive, scores, weights = positive[order], scores[order], weights[order]
    last_of_tie = np.r_[scores[1:] != scores[:-1], True]
    false, true = np.cumsum(weights * ~positive), np.cumsum(weights * positive)
    return false[last_of_tie], true[last_of_tie], scores[last_of_tie]


def _rate(running: Floats, side: str) -> Floats:
    if running[-1] == 0:
        warn(f"y_true has no {side} rows, so a rate over them is undefined.", UndefinedMetricWarning)
        return np.full(len(running), np.nan)
    rate: Floats = running / running[-1]
    return rate


def _area(positive: Mask, scores: Floats, weights: Floats) -> float:
    if not (weights[positive].any() and weights[~positive].any()):
        warn(
            "ROC AUC is undefined with only one class in y_true. Score rows of both.", UndefinedMetricWarning
        )
        return math.nan
    false, true, _ = _sweep(positive, scores, weights)
    return float(np.trapezoid(np.r_[0, true], np.r_[0, false]) / (true[-1] * false[-1]))


def _pair_area(codes: Indices, scores: Floats, weights: Floats, pair: tuple[Any, Any]) -> float:
    rows = np.isin(codes, pair)
    return sum(_area(codes[rows] == k, scores[rows, k], weights[rows]) for k in pair) / 2


def _averaged(areas: list[float], sizes: Array, average: str | None) -> Any:
    values = np.array(areas)
    if average == "weighted" and sizes.any():
        return float(np.average(values[sizes > 0], weights=sizes[sizes > 0]))
    return values if average is None else float(values.mean())
