"""Estimate how a model does on rows that it has not seen, and choose its settings by that."""

from typing import TYPE_CHECKING

from pyml.model_selection._bias_variance import bias_variance_decomposition
from pyml.model_selection._conformal import ConformalRegressor
from pyml.model_selection._curves import learning_curve, validation_curve
from pyml.model_selection._holdout import train_test_split
from pyml.model_selection._search import GridSearchCV
from pyml.model_selection._splitters import (
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    LeaveOneOut,
    ShuffleSplit,
    StratifiedKFold,
    StratifiedShuffleSplit,
    TimeSeriesSplit,
)
from pyml.model_selection._threshold import FixedThresholdClassifier, TunedThresholdClassifierCV
from pyml.model_selection._validation import cross_val_predict, cross_val_score, cross_validate

if TYPE_CHECKING:
    from pyml.model_selection._random_search import RandomizedSearchCV
    from pyml.model_selection._repeated import RepeatedKFold, RepeatedStratifiedKFold

__all__ = [
    "ConformalRegressor",
    "FixedThresholdClassifier",
    "GridSearchCV",
    "GroupKFold",
    "GroupShuffleSplit",
    "KFold",
    "LeaveOneOut",
    "RandomizedSearchCV",
    "RepeatedKFold",
    "RepeatedStratifiedKFold",
    "ShuffleSplit",
    "StratifiedKFold",
    "StratifiedShuffleSplit",
    "TimeSeriesSplit",
    "TunedThresholdClassifierCV",
    "bias_variance_decomposition",
    "cross_val_predict",
    "cross_val_score",
    "cross_validate",
    "learning_curve",
    "train_test_split",
    "validation_curve",
]

# These are imported on first use.
_HOMES = {
    "RandomizedSearchCV": "pyml.model_selection._random_search",
    "RepeatedKFold": "pyml.model_selection._repeated",
    "RepeatedStratifiedKFold": "pyml.model_selection._repeated",
}
