"""Agreement between two labellings, beyond what chance would give."""

import math

import numpy as np

from pyml._core.check_params import check_choice
from pyml._core.sklearn_compat import warn
from pyml._core.types import Data
from pyml.exceptions import UndefinedMetricWarning
from pyml.metrics._classification import confusion_matrix


def matthews_corrcoef(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """Return the correlation between the one-hot true and predicted labels: 1 is perfect, and 0 is chance.

    It is 0 if either has only one class.
    """
    shares = confusion_matrix(y_true, y_pred, sample_weight=sample_weight, normalize="all")
    true, predicted = shares.sum(axis=1), shares.sum(axis=0)
    if min(np.count_nonzero(true), np.count_nonzero(predicted)) < 2:
        return 0.0
    return float(
        (shares.trace() - true @ predicted) / math.sqrt((1 - true @ true) * (1 - predicted @ predicted))
    )


def cohen_kappa_score(
    y1: Data,
    y2: Data,
    *,
    labels: Data = None,
    weights: str | None = None,
    sample_weight: Data = None,
    replace_undefined_by: float = math.nan,
) -> float:
    """Return κ = 1 − observed disagreement / the disagreement of independent labellings.

    For ordered classes, `weights` makes a disagreement count by its distance: "linear" or "quadratic".
    `labels` is as in `confusion_matrix`. If no disagreement is possible, it warns and returns
    `replace_undefined_by`.
    """
    powers = {None: 0, "linear": 1, "quadratic": 2}
    shares = confusion_matrix(y1, y2, labels=labels, sample_weight=sample_weight, normalize="all")
    distances = np.abs(np.arange(len(shares), dtype=np.float64)[:, None] - np.arange(len(shares)))
    costs = (distances > 0) * distances ** powers[check_choice("weights", weights, powers)]
    by_chance = shares.sum(axis=1) @ costs @ shares.sum(axis=0)
    if by_chance == 0:
        warn("Cohen's kappa is undefined where both labellings have only one class.", UndefinedMetricWarning)
        return replace_undefined_by
    return float(1 - (costs * shares).sum() / by_chance)
