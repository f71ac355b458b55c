"""Random forests: bagged trees in which every split chooses among a few random columns."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import weigh_classes
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml.ensemble._averaging import Averaging, AveragingClassifier, AveragingRegressor
from pyml.ensemble._resampling import Resampling, draw_count
from pyml.tree._cart import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.tree._traversal import leaves_reached


class _Forest(Averaging):
    max_samples: float | None
    _allows_missing = True

    # The default for a subclass whose own constructor stores only the arguments of an earlier release.
    ccp_alpha: float = 0.0

    def apply(self, X: Data) -> Indices:
        """Return the leaf that each row reaches in each tree: (rows, trees)."""
        X = self._check_input(X)
        return np.column_stack(list(leaves_reached([member.tree_ for member in self.estimators_], X)))

    def _tree_settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in DecisionTreeRegressor._defaults()} | {
            "random_state": None
        }

    def _resampling(self, y: Array, weights: Floats) -> Resampling:
        if self.max_samples is not None and not self.bootstrap:
            raise ValueError(
                "max_samples sets the size of a bootstrap sample. Set bootstrap=True, or omit it."
            )
        n_draws, width = draw_count(self.max_samples, weights, self.bootstrap), self.n_features_in_
        return Resampling(weights, n_draws, self.bootstrap, width, width, bootstrap_columns=False)


class RandomForestClassifier(AveragingClassifier, _Forest):
    """Grow deep trees on bootstrap samples, and average their class shares.

    Each split chooses among `max_features` columns drawn at random, √p of the p by default. That makes the
    trees less alike, so their average varies less. X may hold NaN, as for one tree.

    `n_estimators`, `bootstrap`, `max_samples` and `oob_score` are as in `BaggingClassifier`, and the other
    settings as in `DecisionTreeClassifier`. `class_weight` multiplies `sample_weight`, by which a bootstrap
    draws its rows; "balanced_subsample" instead balances the classes within each tree's sample.

    Fitted: `estimator_`, `estimators_` (trees that know the real labels), `estimators_samples_`, `classes_`,
    `n_classes_`, `feature_importances_`, and with `oob_score` also `oob_score_` and `oob_decision_function_`.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        max_features: float | str | None = "sqrt",
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        bootstrap: bool = True,
        oob_score: bool = False,
        random_state: Seed = None,
        class_weight: Any = None,
        ccp_alpha: float = 0.0,
        max_samples: float | None = None,
    ) -> None:
        self.n_estimators, self.criterion, self.class_weight = n_estimators, criterion, class_weight
        self.max_depth, self.max_leaf_nodes = max_depth, max_leaf_nodes
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.max_features, self.min_impurity_decrease = max_features, min_impurity_decrease
        self.bootstrap, self.max_samples = bootstrap, max_samples
        self.oob_score, self.random_state, self.ccp_alpha = oob_score, random_state, ccp_alpha

    def _base(self) -> Any:
        class_weight = "balanced" if self._balances_each_tree() else None
        return DecisionTreeClassifier(**self._tree_settings(), class_weight=class_weight)

    def _resampling(self, y: Array, weights: Floats) -> Resampling:
        if self.class_weight is not None and not self._balances_each_tree():
            weights = weigh_classes(self.class_weight, self.classes_, self._known_codes(y), weights)
        return super()._resampling(y, weights)

    def _balances_each_tree(self) -> bool:
        return isinstance(self.class_weight, str) and self.class_weight == "balanced_subsample"


class RandomForestRegressor(AveragingRegressor, _Forest):
    """Grow deep regression trees on bootstrap samples, and average their predictions.

    By default every split sees all the columns. The settings and attributes are those of
    `RandomForestClassifier`; with `oob_score`, it has `oob_prediction_`, and `oob_score_` is their R².
    """

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        max_features: float | str | None = 1.0,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        bootstrap: bool = True,
        oob_score: bool = False,
        random_state: Seed = None,
        ccp_alpha: float = 0.0,
        max_samples: float | None = None,
    ) -> None:
        self.n_estimators, self.criterion = n_estimators, criterion
        self.max_depth, self.max_leaf_nodes = max_depth, max_leaf_nodes
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.max_features, self.min_impurity_decrease = max_features, min_impurity_decrease
        self.bootstrap, self.max_samples = bootstrap, max_samples
        self.oob_score, self.random_state, self.ccp_alpha = oob_score, random_state, ccp_alpha

    def _base(self) -> Any:
        return DecisionTreeRegressor(**self._tree_settings())
