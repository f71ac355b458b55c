"""What bagging and boosting share: members of one kind, added one after another."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_labels
from pyml._core.columns import as_table, take_columns
from pyml._core.meta_estimators import class_response
from pyml._core.steps import Step
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import WeightedFitMixin, clone, estimator_type, is_estimator
from pyml.ensemble._members import is_cart
from pyml.tree._cart import as_tree_targets
from pyml.tree._structure import as_shares
from pyml.tree._traversal import leaf_values


class IncrementalEnsemble(WeightedFitMixin):
    """An ensemble that keeps the facts of each step, so that it can be replayed without refitting."""

    _step_kind: str
    _facts_: list[dict[str, Any]]

    def _replay_steps(self) -> Iterator[Step]:
        """Yield the steps of the fit again. These snapshots stay valid."""
        for count in range(1, len(self._facts_) + 1):
            yield self._step(count, count / len(self._facts_))

    def _step(self, count: int, progress: float) -> Step:
        return Step(progress, self._step_kind, self._facts_[count - 1], partial(self._first, count))

    def _first(self, count: int) -> Self:
        """Return the model as it stood after `count` steps."""
        raise NotImplementedError


class HomogeneousEnsemble(IncrementalEnsemble):
    """An ensemble of fitted copies of one base model, `estimator_`."""

    estimator_: Any
    estimators_: list[Any]
    classes_: Array

    def _first(self, count: int) -> Self:
        return self._copy_with(estimators_=self.estimators_[:count], _facts_=self._facts_[:count])

    def _learn_base(self, base: Any) -> None:
        if not is_estimator(base) or estimator_type(base) != self._estimator_type:
            raise ValueError(f"estimator must be a {self._estimator_type} instance, but is {base!r}.")
        self.estimator_ = clone(base)

    def _learn_data(self: Any, X: Data, y: Data) -> tuple[Data, Array]:
        """Trees get checked numbers. Any other base model gets the table as it is, and checks it itself."""
        if is_cart(self.estimator_):
            X = self._learn_input(X)
        else:
            X = as_table(X)
            self._remember_columns(X, X.shape[1])
        if self._estimator_type == "regressor":
            return X, as_tree_targets(y, len(X))
        labels = as_labels(y, len(X))
        self._learn_classes(labels, len(X))
        self.n_classes_ = len(self.classes_)
        return X, labels

    def _check_rows(self, X: Data) -> Data:
        self._check_fitted()
        if is_cart(self.estimator_):
            return self._check_input(X)
        X = as_table(X)
        self._check_columns(X, X.shape[1])
        return X

    def _columns_of(self, index: int) -> Indices | None:
        """Return the columns that a member sees, or None for all of them."""
        return None

    def _answers(self, X: Data, method: str = "predict", members: slice = slice(None)) -> Iterator[Floats]:
        """Yield each member's answer for checked rows: (rows, classes), or (rows, 1) in regression.

        A classifier's "predict" is 1 for its class and 0 for the others.
        """
        is_classifier = self._estimator_type == "classifier"
        if is_cart(self.estimator_) and self._columns_of(0) is None:
            trees = [member.tree_ for member in self.estimators_[members]]
            yield from leaf_values(trees, X, as_votes=is_classifier and method == "predict")
            return
        for index in range(len(self.estimators_))[members]:
            member, columns = self.estimators_[index], self._columns_of(index)
            rows = X if columns is None else take_columns(X, columns.tolist())
            if is_classifier:
                yield class_response(member, rows, method, self.classes_)
            else:
                yield np.asarray(member.predict(rows), np.float64).reshape(-1, 1)

    def _mean_importances(self, weights: Floats | None = None) -> Floats:
        """Average the members' importances, over all the columns."""
        total = np.zeros(self.n_features_in_)
        for index, member in enumerate(self.estimators_):
            columns = self._columns_of(index)
            shares = member.feature_importances_ * (1 if weights is None else weights[index])
            total += shares if columns is None else np.bincount(columns, shares, len(total))
        return as_shares(total)
