"""Quadratic discriminant analysis: a normal distribution for each class, each with its own covariance."""

from collections.abc import Iterator

import numpy as np

from pyml.textbook.logistic import softmax


def log_density(X: np.ndarray, mean: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Return the logarithm of the multivariate normal density at each row of X (rows, features)."""
    offsets = X - mean
    squares = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1)  # Mahalanobis distance, squared.
    return -(squares + np.linalg.slogdet(2 * np.pi * covariance)[1]) / 2


class QuadraticDiscriminantAnalysis:
    def __init__(self, reg_param: float = 0.0) -> None:
        self.reg_param = reg_param

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_, counts = np.unique(y, return_counts=True)
        self.priors_ = counts / len(y)
        self.means_ = np.array([X[y == c].mean(axis=0) for c in self.classes_])  # (classes, features)
        self.covariance_ = []
        for c, mean in zip(self.classes_, self.means_, strict=True):
            offsets = X[y == c] - mean
            covariance = offsets.T @ offsets / len(offsets)  # (features, features)
            # A share of the identity keeps every variance above 0.
            self.covariance_.append((1 - self.reg_param) * covariance + self.reg_param * np.eye(len(mean)))
        yield f"Each of the {len(self.classes_)} classes has its own mean and its own covariance."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "QuadraticDiscriminantAnalysis":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        # Bayes' rule: P(class | x) ∝ P(class) · p(x | class).
        logs = [log_density(X, *gaussian) for gaussian in zip(self.means_, self.covariance_, strict=True)]
        return softmax(np.log(self.priors_) + np.column_stack(logs))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
