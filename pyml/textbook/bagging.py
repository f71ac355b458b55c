"""Bagging: fit copies of one model, each to a bootstrap sample of the rows, and average their answers."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np

from pyml.textbook.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.textbook.voting import class_shares


def bootstrap(m: int, rng: np.random.Generator) -> np.ndarray:
    """Draw m of m rows with replacement. About 63% of the rows are drawn at least once."""
    return rng.integers(m, size=m)


class Bagging:
    def __init__(self, estimator: Any = None, n_estimators: int = 10, random_state: int = 0) -> None:
        self.estimator, self.n_estimators, self.random_state = estimator, n_estimators, random_state

    def members(self, X: np.ndarray, y: np.ndarray, model: Any) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        rng = np.random.default_rng(self.random_state)
        self.estimators_ = []
        for n in range(1, self.n_estimators + 1):
            rows = bootstrap(len(X), rng)
            self.estimators_.append(deepcopy(model).fit(X[rows], y[rows]))
            yield f"Member {n} learned from {len(np.unique(rows))} of the {len(X)} examples."

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self


class BaggingClassifier(Bagging):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_ = np.unique(y)
        yield from self.members(X, y, self.estimator or DecisionTreeClassifier())

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.mean([class_shares(model, X, self.classes_) for model in self.estimators_], axis=0)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class BaggingRegressor(Bagging):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        yield from self.members(X, y, self.estimator or DecisionTreeRegressor())

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.mean([model.predict(X) for model in self.estimators_], axis=0)
