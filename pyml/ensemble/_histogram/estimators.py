"""Histogram boosting for numbers and for classes."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import weigh_classes
from pyml._core.types import Array, Floats, Indices, Seed
from pyml.ensemble._gradient_boosting import LogLossBoosting, SquaredErrorBoosting
from pyml.ensemble._histogram.boosting import HistogramBoosting


class HistGradientBoostingRegressor(SquaredErrorBoosting, HistogramBoosting):
    """Gradient boosting that first sorts each feature into bins, which makes it fast on many rows.

    Each round grows a tree leaf by leaf, always making the split that lowers the loss most. A leaf's value is
    the Newton step −Σg / (Σh + `l2_regularization`), for the loss's gradients g and Hessians h in its rows.
    Missing values (NaN) need no imputing: each split learns which way they go.

    - `loss`: "squared_error". `max_iter`: the most rounds. `learning_rate`: how much of each tree is added.
    - `max_leaf_nodes`, `max_depth`, `min_samples_leaf`: limits on each tree.
    - `max_features`: the share of the features that each split may choose from.
    - `max_bins`: the most bins or categories of a feature, up to 255.
    - `categorical_features`: names, positions or a mask; "from_dtype" takes the categorical columns of a
      table or data frame. A split sends any subset of the categories left. Rare and unknown categories go
      where the missing values go.
    - `early_stopping`: stop once `n_iter_no_change` rounds have not raised the score by `tol`. "auto" does so
      above 10,000 rows. `scoring` is "loss" or as in `cross_validate`. `validation_fraction` is the share or
      number of the rows that are set aside for it; None scores the training rows.
    - `verbose` has no effect.

    Fitted: `n_iter_`, `n_trees_per_iteration_`, `do_early_stopping_`, `train_score_`, `validation_score_` and
    `is_categorical_`; and, unlike in scikit-learn, `estimators_` and `feature_importances_`.
    """

    def __init__(
        self,
        loss: str = "squared_error",
        *,
        learning_rate: float = 0.1,
        max_iter: int = 100,
        max_leaf_nodes: int | None = 31,
        max_depth: int | None = None,
        min_samples_leaf: int = 20,
        l2_regularization: float = 0.0,
        max_features: float = 1.0,
        max_bins: int = 255,
        categorical_features: Any = "from_dtype",
        early_stopping: bool | str = "auto",
        scoring: Any = "loss",
        validation_fraction: Any = 0.1,
        n_iter_no_change: int = 10,
        tol: float = 1e-7,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.loss, self.learning_rate, self.max_iter = loss, learning_rate, max_iter
        self.max_leaf_nodes, self.max_depth = max_leaf_nodes, max_depth
        self.min_samples_leaf, self.l2_regularization = min_samples_leaf, l2_regularization
        self.max_features, self.max_bins = max_features, max_bins
        self.categorical_features, self.early_stopping = categorical_features, early_stopping
        self.scoring, self.validation_fraction = scoring, validation_fraction
        self.n_iter_no_change, self.tol = n_iter_no_change, tol
        self.verbose, self.random_state = verbose, random_state

    def _hessians(self, residuals: Floats, weights: Floats) -> Floats | None:
        return None if (weights == 1).all() else weights

    def _score_of_loss(self, loss: float) -> float:
        """The loss whose gradient is the error itself is half the squared error."""
        return -loss / 2

    def _decoded(self, targets: Floats) -> Array:
        return targets.ravel()


class HistGradientBoostingClassifier(LogLossBoosting, HistogramBoosting):
    """Lower the log loss by adding trees on binned features to the log-odds.

    For a class of probability p, a row's gradient is p − (1 if it has the class, else 0), and its Hessian is
    p(1 − p). Two classes need one tree a round, and K classes need K.

    `loss` is "log_loss". `class_weight` is a dict by label, or "balanced". The other settings and the fitted
    attributes are those of `HistGradientBoostingRegressor`, with `classes_`.
    """

    def __init__(
        self,
        loss: str = "log_loss",
        *,
        learning_rate: float = 0.1,
        max_iter: int = 100,
        max_leaf_nodes: int | None = 31,
        max_depth: int | None = None,
        min_samples_leaf: int = 20,
        l2_regularization: float = 0.0,
        max_features: float = 1.0,
        max_bins: int = 255,
        categorical_features: Any = "from_dtype",
        early_stopping: bool | str = "auto",
        scoring: Any = "loss",
        validation_fraction: Any = 0.1,
        n_iter_no_change: int = 10,
        tol: float = 1e-7,
        verbose: int = 0,
        random_state: Seed = None,
        class_weight: Any = None,
    ) -> None:
        self.loss, self.learning_rate, self.max_iter = loss, learning_rate, max_iter
        self.max_leaf_nodes, self.max_depth = max_leaf_nodes, max_depth
        self.min_samples_leaf, self.l2_regularization = min_samples_leaf, l2_regularization
        self.max_features, self.max_bins = max_features, max_bins
        self.categorical_features, self.early_stopping = categorical_features, early_stopping
        self.scoring, self.validation_fraction = scoring, validation_fraction
        self.n_iter_no_change, self.tol = n_iter_no_change, tol
        self.verbose, self.random_state = verbose, random_state
        self.class_weight = class_weight

    def _row_weights(self, targets: Floats, weights: Floats) -> Floats:
        return weigh_classes(self.class_weight, self.classes_, _codes(targets), weights)

    def _hessians(self, residuals: Floats, weights: Floats) -> Floats | None:
        # |r| is p or 1 − p, whichever the row's class, so it gives p(1 − p) too.
        misses: Floats = np.abs(residuals)
        return weights * misses * (1 - misses)

    def _decoded(self, targets: Floats) -> Array:
        return self.classes_[_codes(targets)]


def _codes(targets: Floats) -> Indices:
    return np.asarray(targets[0] if len(targets) == 1 else targets.argmax(axis=0), dtype=np.intp)
