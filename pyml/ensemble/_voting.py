"""Voting: fit unlike models on the same rows, and average what they say."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_targets
from pyml._core.check_params import check_choice, check_flag
from pyml._core.meta_estimators import class_response, first_method, offered_if
from pyml._core.steps import Step, Steps, as_part
from pyml._core.types import Array, Data, Floats
from pyml.base import ClassifierMixin, RegressorMixin, clone, fitting
from pyml.ensemble._heterogeneous import HeterogeneousEnsemble


class _Voting(HeterogeneousEnsemble):
    weights: Any

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield a "member" step for each, with the facts `index`, `name`, `weight` and `total_weight`.

        The total is that of the members so far, whose vote the snapshot gives.
        """
        members = self._active_members()
        X, y = self._learn_data(X, y)
        weights = self._member_weights()
        self.estimators_, self.names_ = [], []
        for index, (name, member) in enumerate(members):
            work = fitting(clone(member), X, y, sample_weight=sample_weight)
            self.estimators_ = [*self.estimators_, (yield from as_part(work, index, len(members)))]
            self.names_ = [*self.names_, name]
            self.weights_: Floats = weights[: index + 1]
            facts = {"index": index, "name": name, "weight": float(weights[index])}
            facts["total_weight"] = float(self.weights_.sum())
            yield Step((index + 1) / len(members), "member", facts, self._copy_with)

    def _member_weights(self) -> Floats:
        listed = len(self.estimators)
        weights = np.ones(listed) if self.weights is None else as_targets(self.weights, name="weights")
        if len(weights) != listed:
            raise ValueError(f"weights has {len(weights)} values. Give one for each of {listed} estimators.")
        kept: Floats = weights[[member != "drop" for _, member in self.estimators]]
        if (kept < 0).any() or not kept.any():
            raise ValueError(f"weights must be zero or more, and not all zero, but are {kept.tolist()}.")
        return kept

    def _average(self, answers: list[Floats]) -> Floats:
        # Early in a fit, every member so far may have weight zero.
        mean: Floats = np.average(answers, axis=0, weights=self.weights_ if self.weights_.any() else None)
        return mean


class VotingClassifier(ClassifierMixin, _Voting):
    """Predict the class with the most votes, or with the highest mean probability.

    `estimators` lists (name, classifier); "drop" leaves one out, and `name__setting` reaches its settings.
    With `voting="hard"` each member gives its whole vote to one class. With "soft" it shares the vote out
    by `predict_proba`, so that a sure member outweighs a doubtful one; a member that lacks that method,
    such as SVC, votes hard (scikit-learn refuses it). `weights` scales each member's vote. A tie goes to
    the first in `classes_`. `flatten_transform` shapes the output of `transform`.

    Fitted: `classes_`, and for the members kept `estimators_`, `names_`, `named_estimators_`, `weights_`.
    """

    def __init__(
        self,
        estimators: list[tuple[str, Any]],
        *,
        voting: str = "hard",
        weights: Any = None,
        flatten_transform: bool = True,
    ) -> None:
        self.estimators = estimators
        self.voting = voting
        self.weights = weights
        self.flatten_transform = flatten_transform

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        check_choice("voting", self.voting, ("hard", "soft"))
        check_flag("flatten_transform", self.flatten_transform)
        return super()._fit_steps(X, y, sample_weight)

    @offered_if(lambda self, _: self.voting == "soft")
    def predict_proba(self, X: Data) -> Floats:
        """Return the members' weighted mean probabilities: (rows, classes). This needs soft voting."""
        return self._average(self._votes(X))

    def transform(self, X: Data) -> Array:
        """Return each member's vote.

        Hard votes are positions in `classes_`, (rows, members). Soft votes are (rows, members × classes),
        or (members, rows, classes) without `flatten_transform`.
        """
        votes = self._votes(X)
        if self.voting == "hard":
            return np.column_stack([vote.argmax(axis=1) for vote in votes])
        return np.hstack(votes) if self.flatten_transform else np.array(votes)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the columns of `transform`."""
        self._check_fitted()
        width = len(self.classes_) if self.voting == "soft" else 1
        return np.array(self._output_names([width] * len(self.names_)), dtype=object)

    def _class_scores(self, X: Data) -> Floats:
        # Weights such as 0.1 + 0.2 against 0.3 are a tie, which rounding error must not decide.
        return self._average(self._votes(X)).round(12)

    def _votes(self, X: Data) -> list[Floats]:
        self._check_fitted()
        methods = ("predict_proba", "predict") if self.voting == "soft" else ("predict",)
        return [class_response(one, X, first_method(one, methods), self.classes_) for one in self.estimators_]


class VotingRegressor(RegressorMixin, _Voting):
    """Predict the mean of several regressors' predictions.

    `estimators` lists (name, regressor); "drop" leaves one out, and `name__setting` reaches its settings.
    `weights` makes the mean a weighted one.

    Fitted, for the members kept: `estimators_`, `names_`, `named_estimators_` and `weights_`.
    """

    def __init__(self, estimators: list[tuple[str, Any]], *, weights: Any = None) -> None:
        self.estimators = estimators
        self.weights = weights

    def predict(self, X: Data) -> Floats:
        """Return the members' weighted mean prediction for each row."""
        return self._average(list(self.transform(X).T))

    def transform(self, X: Data) -> Floats:
        """Return each member's predictions: (rows, members)."""
        self._check_fitted()
        return np.column_stack([member.predict(X) for member in self.estimators_])

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the columns of `transform`."""
        self._check_fitted()
        return np.array(self._output_names([1] * len(self.names_)), dtype=object)
