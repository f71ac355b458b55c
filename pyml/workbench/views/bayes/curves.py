"""The factors of a naive Bayes model: bell curves for numbers and, in some models, shares for categories."""

from typing import Any

import numpy as np

from pyml._core.types import Floats, Indices, Mask


def log_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    logs: Floats = -((x - mean) ** 2 / variance + np.log(2 * np.pi * variance)) / 2
    return logs


def is_counted(model: Any) -> Mask:
    """Mark the features that have shares in place of bell curves."""
    return getattr(model, "is_categorical_", np.zeros(model.n_features_in_, bool))


def curved_features(model: Any) -> Indices:
    """Return the feature that each column of `theta_` and `var_` belongs to."""
    return np.flatnonzero(~is_counted(model))


def log_factors(model: Any, row: Floats) -> Floats:
    """Return ln p(xⱼ | class) for one row (1, features), of shape (classes, features)."""
    if not hasattr(model, "is_categorical_"):
        return log_density(row, model.theta_, model.var_)
    logs: Floats = model._log_factors(row)[0]
    return logs
