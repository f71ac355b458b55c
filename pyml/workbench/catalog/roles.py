"""The roles that a model can have, and what a fitted model must offer in each.

A class declares its role by its mixin from `pyml.base`. Scores, pictures, predictions and exports ask for the
role, and rely only on what is stated here. Other attributes, such as `coef_`, only add pictures.
"""

from dataclasses import dataclass
from typing import Any

from pyml.base import estimator_type
from pyml.workbench.catalog.controls import Task

# A clusterer's label for a row that is in no cluster. No score, table or legend treats it as a cluster.
NOISE = -1


@dataclass(frozen=True)
class Role:
    """Every model of the role has what is `required`. Ask a model before using what is `optional`."""

    name: str
    task: Task
    gives: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


# `predict` gives one of `classes_`. The optional methods score the classes, in that order.
CLASSIFIER = Role(
    "classifier", "classification", "class", ("classes_", "predict"), ("predict_proba", "decision_function")
)

# `predict` gives one number for each row.
REGRESSOR = Role("regressor", "regression", "number", ("predict",))

# `labels_` holds each training row's cluster, numbered from 0, or NOISE. `n_clusters` (in a mixture,
# `n_components`) is the number that the user asked for; a model without it finds the number itself. `predict`
# assigns new rows, and `inertia_` is the sum of squared distances from the rows to their `cluster_centers_`.
CLUSTERER = Role(
    "clusterer",
    "unsupervised",
    "groups",
    ("labels_",),
    ("n_clusters", "predict", "cluster_centers_", "inertia_"),
)

# `transform` gives new columns, and `inverse_transform` rebuilds the rows from them.
PROJECTOR = Role(
    "projector",
    "unsupervised",
    "columns",
    ("transform", "inverse_transform", "get_feature_names_out"),
    ("explained_variance_ratio_",),
)

# A row whose score is below `offset_` is an outlier, for which `predict` gives −1. `score_samples` scores new
# rows, and `negative_outlier_factor_` holds the scores of the training rows.
OUTLIER_DETECTOR = Role(
    "outlier_detector",
    "unsupervised",
    "outliers",
    ("predict", "score_samples", "offset_", "negative_outlier_factor_"),
)

ROLES = {role.name: role for role in (CLASSIFIER, REGRESSOR, CLUSTERER, PROJECTOR, OUTLIER_DETECTOR)}


def role_of(model: Any) -> Role:
    """Return the role of a model, or of a pipeline's last step. A plain transformer is a projector."""
    return ROLES[estimator_type(model) or PROJECTOR.name]


def cluster_count(model: Any) -> int:
    """Count a clusterer's clusters. A centre without rows counts, and noise does not."""
    centres = getattr(model, "cluster_centers_", getattr(model, "means_", None))
    return int(model.labels_.max()) + 1 if centres is None else len(centres)
