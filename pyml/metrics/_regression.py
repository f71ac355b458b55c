"""How far predicted numbers lie from the true ones."""

import math

import numpy as np

from pyml._core.check_inputs import as_targets, as_weights
from pyml._core.check_params import check_count
from pyml._core.scores import r2_score
from pyml._core.sklearn_compat import portable, warn
from pyml._core.types import Data, Floats
from pyml.exceptions import UndefinedMetricWarning


@portable
def mean_absolute_error(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """Return the mean of |y − ŷ|, in the unit of y."""
    return _mean(np.abs(_residuals(y_true, y_pred)), sample_weight)


@portable
def mean_absolute_percentage_error(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """Return the mean of |y − ŷ| / |y|, as a share: 0.1 is 10%. It is huge where a y is zero."""
    sizes = np.maximum(np.abs(as_targets(y_true, name="y_true")), np.finfo(np.float64).eps)
    return _mean(np.abs(_residuals(y_true, y_pred)) / sizes, sample_weight)


@portable
def mean_squared_error(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """Return the mean of (y − ŷ)², in which a few large errors outweigh many small ones."""
    return _mean(_residuals(y_true, y_pred) ** 2, sample_weight)


@portable
def root_mean_squared_error(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """Return the square root of the mean squared error, which is in the unit of y."""
    return math.sqrt(mean_squared_error(y_true, y_pred, sample_weight=sample_weight))


@portable
def median_absolute_error(y_true: Data, y_pred: Data) -> float:
    """Return the median of |y − ŷ|, which outliers do not move."""
    return float(np.median(np.abs(_residuals(y_true, y_pred))))


@portable
def explained_variance_score(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """Return 1 − Var(y − ŷ) / Var(y): R², but forgiving an error that is the same in every row."""
    offset = _mean(_residuals(y_true, y_pred), sample_weight)
    return r2_score(y_true, as_targets(y_pred) + offset, sample_weight=sample_weight)


def adjusted_r2_score(y_true: Data, y_pred: Data, *, n_features: int) -> float:
    """Return 1 − (1 − R²)(n − 1) / (n − p − 1): R², charged for the p = `n_features` columns that it took.

    With no more rows than weights it is undefined: NaN, with a warning. scikit-learn has no counterpart.
    """
    n_rows = len(_residuals(y_true, y_pred))
    freedom = n_rows - check_count("n_features", n_features, at_least=0) - 1
    if freedom < 1:
        message = f"Adjusted R² on {n_features} columns needs {n_features + 2} rows, but there are {n_rows}."
        warn(message, UndefinedMetricWarning)
        return math.nan
    return 1 - (1 - r2_score(y_true, y_pred)) * (n_rows - 1) / freedom


def _residuals(y_true: Data, y_pred: Data) -> Floats:
    truth = as_targets(y_true, name="y_true")
    return truth - as_targets(y_pred, len(truth), "y_pred")


def _mean(errors: Floats, sample_weight: Data) -> float:
    return float(np.average(errors, weights=as_weights(sample_weight, len(errors))))
