"""Losses of predicted probabilities, which reward being sure only when right."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_matrix, as_targets, as_weights, encode_labels
from pyml._core.check_params import check_flag
from pyml._core.columns import positions_among
from pyml._core.sklearn_compat import portable, warn
from pyml._core.types import Array, Data, Floats, Indices, Mask


@portable
def log_loss(
    y_true: Data, y_proba: Data, *, normalize: bool = True, sample_weight: Data = None, labels: Data = None
) -> float:
    """Return the cross-entropy: the mean of −ln p(true class), or its sum without `normalize`.

    `y_proba` has a column for each class in sorted order, or with two classes may be the later one's alone.
    `labels` lists the classes where y_true lacks some. A probability of 0 counts as 2.2e-16.
    """
    codes, probabilities = _class_probabilities(as_labels(y_true, name="y_true"), y_proba, labels)
    weights, tiny = as_weights(sample_weight, len(codes)), np.finfo(np.float64).eps
    losses = -np.log(probabilities[np.arange(len(codes)), codes].clip(tiny, 1 - tiny))
    return float(weights @ losses / (weights.sum() if check_flag("normalize", normalize) else 1))


@portable
def brier_score_loss(
    y_true: Data, y_proba: Data, *, sample_weight: Data = None, pos_label: Any = None, labels: Data = None
) -> float:
    """Return the mean squared gap between the probabilities and what happened (1 or 0).

    `y_proba` is the probability of `pos_label` (by default the later of `labels`), or has a column for each
    class as in `log_loss`. With more than two classes, the gaps of all are summed.
    """
    truth = as_labels(y_true, name="y_true")
    if np.ndim(y_proba) == 1:
        if len(set(truth.tolist())) > 2:
            raise ValueError("y_true has more than two classes. Give a column of probabilities for each.")
        if pos_label is None and labels is not None:
            pos_label = encode_labels(as_labels(labels, name="labels"))[0][-1]
        truth, labels = is_positive(truth, pos_label), [False, True]
    codes, probabilities = _class_probabilities(truth, y_proba, labels)
    n_classes = probabilities.shape[1]
    losses = ((probabilities - (codes[:, None] == np.arange(n_classes))) ** 2).sum(axis=1)
    mean = float(np.average(losses, weights=as_weights(sample_weight, len(codes))))
    return mean / 2 if n_classes == 2 else mean


def is_positive(truth: Array, pos_label: Any) -> Mask:
    """Mark the rows of the positive class, which goes without saying only for 0 and 1, or -1 and 1."""
    classes, codes = encode_labels(truth, "y_true")
    labels = classes.tolist()
    if pos_label is None and (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
        pos_label = 1
    if pos_label is None or (pos_label not in labels and len(labels) > 1):
        raise ValueError(f"Set pos_label to the positive one of the labels {labels}; it is {pos_label!r}.")
    return np.array([label == pos_label for label in labels])[codes]


def class_columns(truth: Array, values: Data, labels: Data, name: str) -> tuple[Indices, Floats]:
    """Check that `values` has a column for each class, and return each row's true column, and the values."""
    matrix = as_matrix(values, name)
    classes, codes = encode_labels(truth, "y_true")
    if labels is not None:
        seen, listed = classes, as_labels(labels, name="labels")
        classes = encode_labels(listed, "labels")[0]
        if classes.tolist() != listed.tolist():
            raise ValueError(f"labels must be sorted, as {classes.tolist()}, and the columns of {name} too.")
        codes = positions_among(classes, seen)[codes]
        if (codes < 0).any():
            raise ValueError(f"y_true holds {seen.tolist()}, but labels lists only {classes.tolist()}.")
    if matrix.shape != (len(truth), len(classes)):
        raise ValueError(
            f"{name} has shape {matrix.shape}, but there are {len(truth)} rows of {len(classes)} class(es). "
            "If y_true lacks a class, list them all in labels."
        )
    return codes, matrix


def _class_probabilities(truth: Array, y_proba: Data, labels: Data) -> tuple[Indices, Floats]:
    if np.shape(y_proba)[1:] in ((), (1,)):
        positive = as_targets(np.ravel(y_proba), len(truth), "y_proba")
        y_proba = np.column_stack([1 - positive, positive])
    codes, probabilities = class_columns(truth, y_proba, labels, "y_proba")
    if probabilities.min() < -1e-9 or probabilities.max() > 1 + 1e-9:
        raise ValueError("y_proba must hold probabilities, from 0 to 1. Use the output of predict_proba.")
    if np.abs(probabilities.sum(axis=1) - 1).max() > 1e-5:
        warn("The rows of y_proba do not sum to 1. Use the output of predict_proba.")
    return codes, probabilities
