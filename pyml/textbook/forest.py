"""Random forest: average trees, each grown on a bootstrap sample, with random features at each split."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.textbook.bagging import bootstrap
from pyml.textbook.tree import best_split, descend, gini, grow, variance


class RandomForest:
    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: Any = "sqrt",
        random_state: int = 0,
    ) -> None:
        self.n_estimators, self.max_depth, self.min_samples_leaf = n_estimators, max_depth, min_samples_leaf
        self.max_features, self.random_state = max_features, random_state

    def features_to_draw(self, p: int) -> int:
        """Return how many of the p features a split may choose from."""
        if self.max_features == "sqrt":
            return int(np.sqrt(p))
        if isinstance(self.max_features, float):
            return max(1, int(self.max_features * p))
        return self.max_features or p

    def trees(self, X: np.ndarray, Y: np.ndarray, impurity: Any) -> Iterator[str]:
        """Fit to X (rows, features) and Y, as `grow` takes it. Each `yield` is one step of the timeline."""
        rng = np.random.default_rng(self.random_state)

        def random_split(X: np.ndarray, Y: np.ndarray, w: np.ndarray) -> Any:
            features = rng.permutation(X.shape[1])[: self.features_to_draw(X.shape[1])]
            found = best_split(X[:, features], Y, w, impurity, self.min_samples_leaf)
            if found is None:  # None of the drawn features can split these rows, so try all.
                return best_split(X, Y, w, impurity, self.min_samples_leaf)
            return features[found[0]], found[1]

        self.trees_ = []
        for n in range(1, self.n_estimators + 1):
            draws = np.bincount(bootstrap(len(X), rng), minlength=len(X))  # How often each row was drawn.
            rows = draws > 0
            self.trees_.append(grow(X[rows], Y[rows], draws[rows], self.max_depth or len(X), random_split))
            yield f"Tree {n} learned from {rows.sum()} examples, and is {self.trees_[-1]['height']} deep."

    def average(self, X: np.ndarray) -> np.ndarray:
        return np.mean([descend(tree, X) for tree in self.trees_], axis=0)

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self


class RandomForestClassifier(RandomForest):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_ = np.unique(y)
        yield from self.trees(X, y[:, None] == self.classes_, gini)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.average(X)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class RandomForestRegressor(RandomForest):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        yield from self.trees(X, np.column_stack([y, y**2]), variance)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.average(X)[:, 0]
