"""Gradient boosting: F_t(x) = F_t-1(x) + η h_t(x), where the tree h_t is fitted to the residuals."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from pyml.textbook.logistic import encode, for_every_class, log_loss, probabilities
from pyml.textbook.tree import best_split, descend, grow, variance


class GradientBoosting:
    def __init__(
        self,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int | None = 3,
        subsample: float = 1.0,
        random_state: int = 0,
    ) -> None:
        self.n_estimators, self.learning_rate, self.max_depth = n_estimators, learning_rate, max_depth
        self.subsample, self.random_state = subsample, random_state

    def start(self, X: np.ndarray, F_0: np.ndarray) -> np.ndarray:
        """Begin with no trees and the constant scores F_0 (outputs). Return F (rows, outputs)."""
        self.rng_, self.F_0_ = np.random.default_rng(self.random_state), F_0
        self.rounds_: list[list[Any]] = []
        return self.scores(X)

    def add_round(self, X: np.ndarray, residuals: np.ndarray, curvatures: np.ndarray) -> np.ndarray:
        """Fit a tree to each column of the residuals (rows, outputs). Return the change of F."""
        rows = self.rng_.permutation(len(X))[: max(1, int(self.subsample * len(X)))]
        columns = zip(residuals[rows].T, curvatures[rows].T, strict=True)
        self.rounds_.append([self.fit_tree(X[rows], r, c) for r, c in columns])
        return self.learning_rate * np.column_stack([self.h(tree, X) for tree in self.rounds_[-1]])

    def fit_tree(self, X: np.ndarray, r: np.ndarray, curvature: np.ndarray) -> Any:
        Y = np.column_stack([r, r**2, curvature])  # Each leaf will hold the means of these three.
        return grow(X, Y, np.ones(len(X)), self.max_depth or len(X), partial(best_split, impurity=variance))

    def h(self, tree: Any, X: np.ndarray) -> np.ndarray:
        """Return Newton's step in each row's leaf: the mean residual over the mean curvature of the loss."""
        residual, _, curvature = descend(tree, X).T
        K = len(self.F_0_)
        shrink = (K - 1) / K if K > 1 else 1  # K scores that move at once would go too far.
        return shrink * residual / np.maximum(curvature, 1e-100)

    def scores(self, X: np.ndarray) -> np.ndarray:
        F = np.tile(self.F_0_, (len(X), 1))
        for trees in self.rounds_:
            F += self.learning_rate * np.column_stack([self.h(tree, X) for tree in trees])
        return F

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self


class GradientBoostingRegressor(GradientBoosting):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        Y = y[:, None]
        F = self.start(X, Y.mean(axis=0))
        for t in range(1, self.n_estimators + 1):
            F += self.add_round(X, Y - F, np.ones_like(F))  # The squared loss has the curvature 1.
            yield f"After round {t}, the training MSE is {np.mean((Y - F) ** 2):.4g}."

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.scores(X)[:, 0]


class GradientBoostingClassifier(GradientBoosting):
    """F holds the log-odds of the second class, or a score for each of more than two classes."""

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_ = np.unique(y)
        Y = encode(y, self.classes_)
        shares = Y.mean(axis=0)
        F = self.start(X, np.log(shares / (1 - shares)) if len(shares) == 1 else np.log(shares))
        for t in range(1, self.n_estimators + 1):
            p = probabilities(F)
            F += self.add_round(X, Y - p, p * (1 - p))
            yield f"After round {t}, the training log loss is {log_loss(Y, probabilities(F)):.4g}."

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return for_every_class(probabilities(self.scores(X)))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
