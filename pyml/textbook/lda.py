"""Linear discriminant analysis: a normal distribution for each class, all with the same covariance."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from pyml.textbook.logistic import softmax


def shrunk(covariance: np.ndarray, share: float) -> np.ndarray:
    """Move a covariance (features, features) towards the sphere with the same mean variance."""
    sphere = covariance.diagonal().mean() * np.eye(len(covariance))
    return (1 - share) * covariance + share * sphere


def ledoit_wolf(offsets: np.ndarray) -> np.ndarray:
    """Return the covariance of centred rows, shrunk by its sampling error over its distance from a sphere."""
    spreads = np.where(offsets.std(axis=0) > 1e-12, offsets.std(axis=0), 1)
    Z = offsets / spreads  # Standardised, so that units do not matter.
    S = Z.T @ Z / len(Z)
    error = np.mean([((np.outer(z, z) - S) ** 2).sum() for z in Z]) / len(Z)
    distance = ((S - shrunk(S, 1)) ** 2).sum()
    return shrunk(S, error / distance if error < distance else 1) * np.outer(spreads, spreads)


class LinearDiscriminantAnalysis:
    def __init__(self, shrinkage: float | Literal["auto"] | None = None) -> None:
        self.shrinkage = shrinkage

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
        self.priors_ = counts / len(y)
        self.means_ = np.array([X[y == c].mean(axis=0) for c in self.classes_])  # (classes, features)
        self.xbar_ = X.mean(axis=0)

        # 1. Pool the covariance within the classes. Shrinkage moves it towards a sphere.
        offsets = X - self.means_[codes]
        if self.shrinkage == "auto":
            of_classes = [ledoit_wolf(offsets[y == c]) for c in self.classes_]
            self.covariance_ = np.average(of_classes, axis=0, weights=self.priors_)
        else:
            self.covariance_ = shrunk(offsets.T @ offsets / len(X), self.shrinkage or 0)

        # 2. Find the map after which that covariance is the identity. It drops directions that do not vary.
        variances, directions = np.linalg.eigh(self.covariance_)
        varies = variances > 1e-12 * variances.max()
        self.whitener_ = directions[:, varies] / np.sqrt(variances[varies])

        # 3. After that map, the discriminants are the principal components of the class means.
        means = np.sqrt(self.priors_)[:, None] * (self.means_ - self.xbar_) @ self.whitener_
        self.scalings_ = self.whitener_ @ np.linalg.svd(means)[2][: len(self.classes_) - 1].T
        yield f"Each of the {len(self.classes_)} classes has its own mean, and all share one covariance."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "LinearDiscriminantAnalysis":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        # ln P(class) − ½·(Mahalanobis distance)². Its quadratic part is the same for all classes,
        # so the boundaries are straight.
        squares = [(((X - mean) @ self.whitener_) ** 2).sum(axis=1) for mean in self.means_]
        return softmax(np.log(self.priors_) - np.column_stack(squares) / 2)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def transform(self, X: np.ndarray) -> np.ndarray:
        return (X - self.xbar_) @ self.scalings_
