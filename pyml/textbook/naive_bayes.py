"""Gaussian naive Bayes: P(class | x) ∝ P(class) · Π P(x_j | class), with a normal density for each x_j."""

from collections.abc import Iterator

import numpy as np

from pyml.textbook.logistic import softmax


def log_density(X: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Return the logarithm of the normal density at each entry of X (rows, features)."""
    return -((X - mean) ** 2) / (2 * variance) - np.log(2 * np.pi * variance) / 2


class GaussianNB:
    def __init__(self, var_smoothing: float = 1e-9) -> None:
        self.var_smoothing = var_smoothing

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_, counts = np.unique(y, return_counts=True)
        self.class_prior_ = counts / len(y)
        self.theta_ = np.array([X[y == c].mean(axis=0) for c in self.classes_])  # (classes, features)
        self.var_ = np.array([X[y == c].var(axis=0) for c in self.classes_])
        self.var_ += self.var_smoothing * X.var(axis=0).max()  # No variance may be 0.
        priors = ", ".join(f"{prior:.2f}" for prior in self.class_prior_)
        yield f"Each class has a mean and a variance for each feature. The priors are {priors}."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "GaussianNB":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        # The features are taken to be independent, so their densities multiply, and the logarithms add.
        scores = np.zeros((len(X), len(self.classes_)))
        for c, prior in enumerate(self.class_prior_):
            scores[:, c] = np.log(prior) + log_density(X, self.theta_[c], self.var_[c]).sum(axis=1)
        return softmax(scores)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class MixedNB(GaussianNB):
    """For tables. It counts the levels 0, 1, … of the categorical features, and skips missing values."""

    def __init__(
        self, categorical_features: list[int] | None = None, alpha: float = 1.0, var_smoothing: float = 1e-9
    ) -> None:
        self.categorical_features, self.alpha, self.var_smoothing = categorical_features, alpha, var_smoothing

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_, counts = np.unique(y, return_counts=True)
        self.class_prior_ = counts / len(y)
        self.shares_ = {}  # For each counted feature, P(level | class), of shape (classes, levels).
        for j, x in enumerate(X.T):
            if j in (self.categorical_features or []) or set(x[~np.isnan(x)]) == {0, 1}:
                levels = np.arange(np.nanmax(x) + 1)
                table = np.array([(x[y == c, None] == levels).sum(axis=0) for c in self.classes_])
                # Laplace smoothing: a level that a class never had must not rule that class out.
                self.shares_[j] = (table + self.alpha) / (table + self.alpha).sum(axis=1, keepdims=True)
        self.numbers_ = [j for j in range(X.shape[1]) if j not in self.shares_]
        numbers = X[:, self.numbers_]
        self.theta_ = np.array([np.nanmean(numbers[y == c], axis=0) for c in self.classes_])
        self.var_ = np.array([np.nanvar(numbers[y == c], axis=0) for c in self.classes_])
        self.var_ += self.var_smoothing * np.nanvar(numbers, axis=0).max(initial=0)
        yield f"Features that are counted: {len(self.shares_)}. With a bell curve: {len(self.numbers_)}."

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        logs = log_density(X[:, None, self.numbers_], self.theta_, self.var_)  # (rows, classes, numbers)
        scores = np.log(self.class_prior_) + np.nansum(logs, axis=2)
        for j, shares in self.shares_.items():
            x = X[:, j] if j in (self.categorical_features or []) else X[:, j].clip(0, 1).round()
            known = x < shares.shape[1]  # False for a missing value, and for a new level.
            scores[known] += np.log(np.maximum(shares[:, x[known].astype(int)].T, 1e-300))
        return softmax(scores)
