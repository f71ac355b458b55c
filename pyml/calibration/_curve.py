"""The points of a reliability diagram."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets
from pyml._core.check_params import check_choice, check_count
from pyml._core.types import Data, Floats, Indices, Mask
from pyml.metrics._probability import is_positive


def calibration_curve(
    y_true: Data, y_prob: Data, *, pos_label: Any = None, n_bins: int = 5, strategy: str = "uniform"
) -> tuple[Floats, Floats]:
    """Group rows by predicted probability. Return each bin's share of positive rows, and its mean prediction.

    The bins are equally wide ("uniform") or equally full ("quantile"), and empty ones are left out.
    `y_prob` is the probability of `pos_label`, which may be left out for the labels 0 and 1 or -1 and 1.
    """
    truth = as_labels(y_true, name="y_true")
    if len(set(truth.tolist())) > 2:
        raise ValueError("Only binary classification is supported. Pass y_true == label for one class.")
    probabilities = as_targets(y_prob, len(truth), "y_prob")
    if probabilities.min() < 0 or probabilities.max() > 1:
        raise ValueError("y_prob must hold probabilities, from 0 to 1. Use a column of predict_proba.")
    return reliability_bins(is_positive(truth, pos_label), probabilities, n_bins, strategy)[:2]


def reliability_bins(
    positive: Mask, probabilities: Floats, n_bins: int, strategy: str
) -> tuple[Floats, Floats, Indices]:
    """Return the share of positive rows, the mean probability and the number of rows of each filled bin."""
    edges = np.linspace(0, 1, check_count("n_bins", n_bins) + 1)
    if check_choice("strategy", strategy, ("uniform", "quantile")) == "quantile":
        edges = np.percentile(probabilities, 100 * edges)
    _, bins, counts = np.unique(
        edges[1:-1].searchsorted(probabilities), return_inverse=True, return_counts=True
    )
    return np.bincount(bins, positive) / counts, np.bincount(bins, probabilities) / counts, counts
