"""Scores of predictions and clusterings, measures of information, distances and kernels."""

from typing import TYPE_CHECKING

from pyml._core.scores import accuracy_score, r2_score
from pyml.metrics._classification import (
    balanced_accuracy_score,
    confusion_matrix,
    f1_score,
    precision_recall_fscore_support,
    precision_score,
    recall_score,
)
from pyml.metrics._clustering import (
    adjusted_rand_score,
    silhouette_samples,
    silhouette_score,
    sum_of_squared_errors,
)
from pyml.metrics._information import (
    conditional_entropy,
    entropy,
    gini_impurity,
    information_gain,
    mutual_info_score,
)
from pyml.metrics._probability import brier_score_loss, log_loss
from pyml.metrics._ranking import (
    auc,
    average_precision_score,
    precision_recall_curve,
    roc_auc_score,
    roc_curve,
)
from pyml.metrics._regression import (
    adjusted_r2_score,
    explained_variance_score,
    mean_absolute_error,
    mean_absolute_percentage_error,
    mean_squared_error,
    median_absolute_error,
    root_mean_squared_error,
)
from pyml.metrics._report import classification_report
from pyml.metrics._scorers import get_scorer, get_scorer_names, make_scorer
from pyml.metrics.pairwise import euclidean_distances, pairwise_distances, pairwise_kernels

if TYPE_CHECKING:
    from pyml.metrics._agreement import cohen_kappa_score, matthews_corrcoef

__all__ = [
    "accuracy_score",
    "adjusted_r2_score",
    "adjusted_rand_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "brier_score_loss",
    "classification_report",
    "cohen_kappa_score",
    "conditional_entropy",
    "confusion_matrix",
    "entropy",
    "euclidean_distances",
    "explained_variance_score",
    "f1_score",
    "get_scorer",
    "get_scorer_names",
    "gini_impurity",
    "information_gain",
    "log_loss",
    "make_scorer",
    "matthews_corrcoef",
    "mean_absolute_error",
    "mean_absolute_percentage_error",
    "mean_squared_error",
    "median_absolute_error",
    "mutual_info_score",
    "pairwise_distances",
    "pairwise_kernels",
    "precision_recall_curve",
    "precision_recall_fscore_support",
    "precision_score",
    "r2_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "root_mean_squared_error",
    "silhouette_samples",
    "silhouette_score",
    "sum_of_squared_errors",
]

# These are imported on first use.
_HOMES = {"cohen_kappa_score": "pyml.metrics._agreement", "matthews_corrcoef": "pyml.metrics._agreement"}
