"""Gradient boosting for numbers and for classes: the loss, its residuals and the best leaf values."""

from collections.abc import Iterator

import numpy as np

from pyml._core.check_inputs import as_labels
from pyml._core.check_params import check_choice
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml._math.epochs import Rows
from pyml._math.losses import class_log_probabilities, class_probabilities, class_targets, cross_entropy
from pyml.base import ClassifierMixin, RegressorMixin
from pyml.ensemble._additive import AdditiveTrees
from pyml.tree._cart import as_tree_targets

_EPSILON = float(np.finfo(np.float64).eps)


class SquaredErrorBoosting(RegressorMixin, AdditiveTrees):
    """What the boosters of a number share: the start is the mean, and the score is the prediction."""

    loss: str

    def predict(self, X: Data) -> Floats:
        """Return the mean target plus every round's correction."""
        return self._scores(X).ravel()

    def staged_predict(self, X: Data) -> Iterator[Floats]:
        """Yield the prediction after each round."""
        return (scores[0] for scores in self._staged_scores(X))

    def _learn_targets(self, y: Data, n_rows: int) -> Floats:
        check_choice("loss", self.loss, ("squared_error",))
        return self._targets(y, n_rows)

    def _targets(self, y: Data, n_rows: int) -> Floats:
        return as_tree_targets(y, n_rows)[None]

    def _best_constant(self, train: Rows) -> Floats:
        mean: Floats = np.average(train.targets, axis=1, weights=train.weights)
        return mean

    def _losses_and_residuals(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        residuals = targets - scores
        return residuals[0] ** 2, residuals


class GradientBoostingRegressor(SquaredErrorBoosting):
    """Start from the mean, and in each round add a little of a small tree fitted to the residuals.

        prediction ← prediction + learning_rate · tree(x),  where the tree learns y − prediction

    - `loss`: "squared_error", whose slope the residuals are.
    - `n_estimators`: the most rounds. `learning_rate`: how much of each tree is added.
    - `subsample`: the share of the rows that each round draws, without replacement.
    - `n_iter_no_change`: if set, `validation_fraction` of the rows are set aside, and boosting stops after
      this many rounds that fail to lower their best loss by `tol`. Every round made is kept.
    - The other settings are those of each `DecisionTreeRegressor`.

    Fitted: `estimators_` (rounds, 1), `n_estimators_`, `n_trees_per_iteration_`, `train_score_`,
    `max_features_` and `feature_importances_`.
    """

    # The default for a subclass whose own constructor stores only the arguments of an earlier release.
    ccp_alpha: float = 0.0

    def __init__(
        self,
        *,
        loss: str = "squared_error",
        learning_rate: float = 0.1,
        n_estimators: int = 100,
        subsample: float = 1.0,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        max_depth: int | None = 3,
        min_impurity_decrease: float = 0.0,
        random_state: Seed = None,
        max_features: float | str | None = None,
        max_leaf_nodes: int | None = None,
        validation_fraction: float = 0.1,
        n_iter_no_change: int | None = None,
        tol: float = 1e-4,
        ccp_alpha: float = 0.0,
    ) -> None:
        self.loss, self.learning_rate, self.n_estimators = loss, learning_rate, n_estimators
        self.subsample, self.random_state, self.ccp_alpha = subsample, random_state, ccp_alpha
        self.max_depth, self.max_leaf_nodes = max_depth, max_leaf_nodes
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.max_features, self.min_impurity_decrease = max_features, min_impurity_decrease
        self.validation_fraction, self.n_iter_no_change, self.tol = validation_fraction, n_iter_no_change, tol

    @property
    def train_score_(self) -> Floats:
        """The mean squared error after each round, on the rows that it used."""
        return self._losses_by_round()


class LogLossBoosting(ClassifierMixin, AdditiveTrees):
    """What the boosters of classes share: the scores are log-odds, which start from the class shares."""

    loss: str

    def decision_function(self, X: Data) -> Floats:
        """Return the second class's log-odds (rows,), or with more classes their scores (rows, classes)."""
        return _by_row(self._scores(X))

    def predict_proba(self, X: Data) -> Floats:
        """Return the probabilities (rows, classes)."""
        return class_probabilities(self._scores(X))

    def predict_log_proba(self, X: Data) -> Floats:
        """Return the logarithms of the probabilities (rows, classes)."""
        return class_log_probabilities(self._scores(X))

    def staged_decision_function(self, X: Data) -> Iterator[Floats]:
        """Yield `decision_function` after each round."""
        return map(_by_row, self._staged_scores(X))

    def staged_predict_proba(self, X: Data) -> Iterator[Floats]:
        """Yield `predict_proba` after each round."""
        return map(class_probabilities, self._staged_scores(X))

    def staged_predict(self, X: Data) -> Iterator[Array]:
        """Yield the labels after each round."""
        return (self.classes_[shares.argmax(axis=1)] for shares in self.staged_predict_proba(X))

    def _learn_targets(self, y: Data, n_rows: int) -> Floats:
        check_choice("loss", self.loss, ("log_loss",))
        codes = self._learn_classes(y, n_rows, needs_two=True)
        self.n_classes_ = len(self.classes_)
        return class_targets(codes, self.n_classes_)

    def _targets(self, y: Data, n_rows: int) -> Floats:
        return class_targets(self._known_codes(as_labels(y, n_rows)), self.n_classes_)

    def _best_constant(self, train: Rows) -> Floats:
        shares = np.clip(np.average(train.targets, axis=1, weights=train.weights), _EPSILON, 1 - _EPSILON)
        logs: Floats = np.log(shares)
        start: Floats = logs - (np.log1p(-shares) if self.n_classes_ == 2 else logs.mean())
        return start

    def _losses_and_residuals(self, scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
        losses, slopes = cross_entropy(scores, targets)
        return losses, -slopes


class GradientBoostingClassifier(LogLossBoosting):
    """Lower the log loss by adding small regression trees to the log-odds, starting from the class shares.

    Each round fits a tree to the residuals r = (1 if the row has the class, else 0) − probability p. A leaf's
    value is one Newton step, Σr / Σp(1 − p). Two classes need one tree a round. K classes need K, each step
    scaled by (K − 1) / K, and the probabilities are the softmax of their scores.

    `loss` is "log_loss". The other settings are those of `GradientBoostingRegressor`; the validation rows
    keep the classes' shares.

    Fitted: `estimators_` (rounds, trees a round), `n_estimators_`, `n_trees_per_iteration_`, `train_score_`,
    `classes_`, `n_classes_`, `max_features_` and `feature_importances_`.
    """

    # The default for a subclass whose own constructor stores only the arguments of an earlier release.
    ccp_alpha: float = 0.0

    def __init__(
        self,
        *,
        loss: str = "log_loss",
        learning_rate: float = 0.1,
        n_estimators: int = 100,
        subsample: float = 1.0,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        max_depth: int | None = 3,
        min_impurity_decrease: float = 0.0,
        random_state: Seed = None,
        max_features: float | str | None = None,
        max_leaf_nodes: int | None = None,
        validation_fraction: float = 0.1,
        n_iter_no_change: int | None = None,
        tol: float = 1e-4,
        ccp_alpha: float = 0.0,
    ) -> None:
        self.loss, self.learning_rate, self.n_estimators = loss, learning_rate, n_estimators
        self.subsample, self.random_state, self.ccp_alpha = subsample, random_state, ccp_alpha
        self.max_depth, self.max_leaf_nodes = max_depth, max_leaf_nodes
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.max_features, self.min_impurity_decrease = max_features, min_impurity_decrease
        self.validation_fraction, self.n_iter_no_change, self.tol = validation_fraction, n_iter_no_change, tol

    @property
    def train_score_(self) -> Floats:
        """The mean log loss after each round, on the rows that it used; twice that for two classes."""
        return self._losses_by_round() * (2 if self.n_classes_ == 2 else 1)

    def _set_leaves(self, values: Floats, leaves: Indices, residuals: Floats, weights: Floats) -> None:
        # |r| is p or 1 − p, whichever the row's class, so it gives p(1 − p) too.
        misses = np.abs(residuals)
        slope = np.bincount(leaves, weights * residuals, len(values))
        curvature = np.bincount(leaves, weights * misses * (1 - misses), len(values))
        totals = np.bincount(leaves, weights, len(values))
        scale = 1 if self.n_classes_ == 2 else 1 - 1 / self.n_classes_
        # Where every probability is 0 or 1 the loss is flat, and Newton's step has no size.
        steps = scale * slope / np.where(curvature > 1e-100 * totals, curvature, np.inf)
        np.copyto(values, steps, where=totals > 0)


def _by_row(scores: Floats) -> Floats:
    return scores.ravel() if len(scores) == 1 else scores.T
