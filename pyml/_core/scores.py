"""The two metrics behind every model's `score`. `pyml.metrics` publishes them with the rest."""

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets, as_weights
from pyml._core.check_params import check_flag
from pyml._core.sklearn_compat import portable, warn
from pyml._core.types import Array, Data
from pyml.exceptions import UndefinedMetricWarning


def label_pair(y_true: Data, y_pred: Data) -> tuple[Array, Array]:
    """Check true and predicted labels against each other."""
    truth = as_labels(y_true, name="y_true")
    predicted = as_labels(y_pred, len(truth), "y_pred")
    if isinstance(truth[0], str) != isinstance(predicted[0], str):
        raise ValueError("One of y_true and y_pred holds text and the other numbers. Use the same labels.")
    return truth, predicted


def accuracy_score(
    y_true: Data, y_pred: Data, *, normalize: bool = True, sample_weight: Data = None
) -> float:
    """Return the share of rows whose label is predicted rightly, or without `normalize` their number."""
    truth, predicted = label_pair(y_true, y_pred)
    right, weights = truth == predicted, as_weights(sample_weight, len(truth))
    return float(
        np.average(right, weights=weights) if check_flag("normalize", normalize) else weights @ right
    )


@portable
def r2_score(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """Return R² = 1 − RSS / TSS: 1 is perfect, 0 is as good as the mean, and worse is negative.

    A constant target has no variance to explain: the score is then 1 for a perfect fit and 0 otherwise.
    """
    truth = as_targets(y_true, name="y_true")
    predicted = as_targets(y_pred, len(truth), "y_pred")
    weights = as_weights(sample_weight, len(truth))
    if len(truth) < 2:
        warn("R² is undefined on a single row. Score at least two.", UndefinedMetricWarning)
        return float("nan")
    truth, predicted, weights = truth[weights > 0], predicted[weights > 0], weights[weights > 0]
    if (span := np.ptp(truth)) == 0:
        return float((truth == predicted).all())
    # In units near the span, the squares of y neither overflow nor vanish. A power of two rounds nothing.
    unit = 2.0 ** np.floor(np.log2(span))
    residuals, deviations = (truth - predicted) / unit, (truth - np.average(truth, weights=weights)) / unit
    return float(1 - weights @ residuals**2 / (weights @ deviations**2))
