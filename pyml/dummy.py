"""Baselines that ignore X: the scores that a real model has to beat."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_rows, as_targets, as_weights
from pyml._core.check_params import check_choice, check_number, random_generator
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Floats, Seed
from pyml.base import ClassifierMixin, RegressorMixin, WeightedFitMixin

__all__ = ["DummyClassifier", "DummyRegressor"]


class _Dummy(WeightedFitMixin):
    """X may hold anything, since only its rows are counted."""

    def _learn_row_count(self, X: Data) -> int:
        rows = as_rows(X)
        if len(rows.shape) == 2:
            self._remember_columns(rows, rows.shape[1])
        return len(rows)

    def _row_count(self, X: Data) -> int:
        self._check_fitted()
        return len(as_rows(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.no_validation = (tags.classifier_tags or tags.regressor_tags).poor_score = True
        return tags


class DummyClassifier(ClassifierMixin, _Dummy):
    """Predict from the shares of the classes alone.

    `strategy` is "prior" (the commonest class, with the shares as probabilities), "most_frequent" (the
    same class, with certainty), "stratified" (a class drawn by the shares), "uniform" (any class, equally
    likely) or "constant" (the label `constant`). `random_state` seeds the draws. A tie goes to the first
    in `classes_`.

    Fitted: `classes_`, `n_classes_` and `class_prior_` (classes,).
    """

    def __init__(self, *, strategy: str = "prior", random_state: Seed = None, constant: Any = None) -> None:
        self.strategy = strategy
        self.random_state = random_state
        self.constant = constant

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        check_choice(
            "strategy", self.strategy, ("prior", "most_frequent", "stratified", "uniform", "constant")
        )
        codes = self._learn_classes(y, self._learn_row_count(X))
        if self.strategy == "constant" and self.constant not in self.classes_.tolist():
            raise ValueError(f"constant must be one of {self.classes_.tolist()}, but is {self.constant!r}.")
        totals = np.bincount(codes, as_weights(sample_weight, len(codes)))
        self.n_classes_ = len(totals)
        self.class_prior_: Floats = totals / totals.sum()
        yield Step(1.0)

    def predict(self, X: Data) -> Array:
        """Return the strategy's label for each row."""
        if self.strategy != "uniform":
            return super().predict(X)
        n_rows = self._row_count(X)
        return self.classes_[random_generator(self.random_state).integers(self.n_classes_, size=n_rows)]

    def predict_proba(self, X: Data) -> Floats:
        """Return the strategy's probabilities: (rows, classes)."""
        n_rows = self._row_count(X)
        if self.strategy == "prior":
            return np.tile(self.class_prior_, (n_rows, 1))
        if self.strategy == "uniform":
            return np.full((n_rows, self.n_classes_), 1 / self.n_classes_)
        if self.strategy == "stratified":
            chosen = random_generator(self.random_state).choice(self.n_classes_, n_rows, p=self.class_prior_)
        elif self.strategy == "constant":
            chosen = np.full(n_rows, self.classes_.tolist().index(self.constant))
        else:
            chosen = np.full(n_rows, self.class_prior_.argmax())
        certain: Floats = 1.0 * (chosen[:, None] == np.arange(self.n_classes_))
        return certain


class DummyRegressor(RegressorMixin, _Dummy):
    """Predict one number for every row.

    `strategy` is "mean", "median", "quantile" (at the share `quantile`) or "constant" (the number
    `constant`). Quantiles interpolate between rows; with weights they are the value at which the running
    weight reaches that share, or midway between two values where it does so exactly.

    Fitted: `constant_`, of shape (1, 1) as in scikit-learn.
    """

    def __init__(
        self, *, strategy: str = "mean", constant: float | None = None, quantile: float | None = None
    ) -> None:
        self.strategy = strategy
        self.constant = constant
        self.quantile = quantile

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        check_choice("strategy", self.strategy, ("mean", "median", "quantile", "constant"))
        y = as_targets(y, self._learn_row_count(X))
        weights = as_weights(sample_weight, len(y))
        if self.strategy == "mean":
            value = float(np.average(y, weights=weights))
        elif self.strategy == "constant":
            value = check_number("constant", self.constant)
        else:
            wanted = 0.5 if self.strategy == "median" else self.quantile
            share = check_number("quantile", wanted, at_least=0, at_most=1)
            value = float(np.quantile(y, share)) if sample_weight is None else _quantile(y, weights, share)
        self.constant_: Floats = np.array([[value]])
        yield Step(1.0)

    @portable
    def predict(self, X: Data) -> Floats:
        """Return the constant for each row."""
        return np.full(self._row_count(X), self.constant_.item())


def _quantile(values: Floats, weights: Floats, share: float) -> float:
    """Average the quantiles reached from below and from above, which differ only on an exact tie."""
    values, weights = values[weights > 0], weights[weights > 0]
    lower = np.quantile(values, share, weights=weights, method="inverted_cdf")
    upper = -np.quantile(-values, 1 - share, weights=weights, method="inverted_cdf")
    return float(lower + upper) / 2
