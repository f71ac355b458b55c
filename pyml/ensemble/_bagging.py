"""Bagging: copies of any model, each fitted to its own resample."""

from typing import Any

import numpy as np

from pyml._core.check_params import check_flag
from pyml._core.types import Array, Floats, Indices, Seed
from pyml.ensemble._averaging import Averaging, AveragingClassifier, AveragingRegressor
from pyml.ensemble._resampling import Resampling, draw_count
from pyml.tree._cart import DecisionTreeClassifier, DecisionTreeRegressor, column_count


class _Bagging(Averaging):
    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 10,
        *,
        max_samples: float | None = None,
        max_features: float = 1.0,
        bootstrap: bool = True,
        bootstrap_features: bool = False,
        oob_score: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.estimator, self.n_estimators = estimator, n_estimators
        self.max_samples, self.max_features = max_samples, max_features
        self.bootstrap, self.bootstrap_features = bootstrap, bootstrap_features
        self.oob_score, self.random_state = oob_score, random_state

    @property
    def _allows_missing(self) -> bool:  # type: ignore[override]
        return getattr(self._base(), "_allows_missing", False)

    @property
    def estimators_features_(self) -> list[Indices]:
        """The columns that each member sees."""
        self._check_fitted()
        drawn = map(self._columns_of, range(len(self.estimators_)))
        return [np.arange(self.n_features_in_) if columns is None else columns for columns in drawn]

    def _resampling(self, y: Array, weights: Floats) -> Resampling:
        return Resampling(
            weights,
            draw_count(self.max_samples, weights, self.bootstrap),
            self.bootstrap,
            self.n_features_in_,
            column_count(self.max_features, self.n_features_in_),
            check_flag("bootstrap_features", self.bootstrap_features),
        )


class BaggingClassifier(AveragingClassifier, _Bagging):
    """Fit copies of a classifier to bootstrap samples of the rows, and average their probabilities.

    A bootstrap sample draws n of the n rows with replacement, and so holds about 63% of them. Averaging m
    members of variance σ² and correlation ρ leaves the variance ρσ² + (1 − ρ)σ²/m. Members without
    probabilities vote. A tie goes to the first in `classes_`.

    - `estimator`: the base model; a full decision tree if None. `n_estimators`: how many copies.
    - `max_samples`: the rows that each draws: a count, a share (of the total weight), or None for n.
    - `max_features`: the columns that each draws: a count or a share.
    - `bootstrap`, `bootstrap_features`: draw rows, and columns, with replacement. A bootstrap draws rows
      with chances in proportion to `sample_weight`.
    - `oob_score`: judge each training row by the members that did not draw it.

    Fitted: `estimator_`, `estimators_`, `estimators_samples_`, `estimators_features_`, `classes_`,
    `n_classes_`, `feature_importances_` where the members have them, and with `oob_score` the accuracy
    `oob_score_` and the probabilities `oob_decision_function_`.

    Unlike in scikit-learn, members know the real labels, a member whose sample holds one class just
    predicts it, and `oob_score_` leaves out rows that every member drew.
    """

    def _base(self) -> Any:
        return DecisionTreeClassifier() if self.estimator is None else self.estimator


class BaggingRegressor(AveragingRegressor, _Bagging):
    """Fit copies of a regressor to bootstrap samples of the rows, and average their predictions.

    The settings and attributes are those of `BaggingClassifier`. With `oob_score`, `oob_prediction_` has
    each training row's out-of-bag prediction, and `oob_score_` their R².
    """

    def _base(self) -> Any:
        return DecisionTreeRegressor() if self.estimator is None else self.estimator
