"""k nearest neighbours: find the k training examples nearest to a point, and let them vote."""

from collections.abc import Iterator
from typing import Self

import numpy as np


def euclidean(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return √Σ (a - b)² from each row a of A to each row b of B: (rows of A, rows of B)."""
    squares = np.zeros((len(A), len(B)))
    for j in range(A.shape[1]):
        squares += (A[:, j, None] - B[:, j]) ** 2
    return np.sqrt(squares)


def manhattan(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return Σ |a - b| from each row a of A to each row b of B: (rows of A, rows of B)."""
    total = np.zeros((len(A), len(B)))
    for j in range(A.shape[1]):
        total += np.abs(A[:, j, None] - B[:, j])
    return total


def cosine(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return 1 - cos θ, for the angle θ between each row of A and each row of B."""
    lengths = np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))
    return 1 - A @ B.T / np.maximum(lengths, 1e-300)


def nearest(distances: np.ndarray, k: int) -> np.ndarray:
    """Return the indices (points, k) of the k least distances in each row, nearest first."""
    return np.argsort(distances, axis=1, kind="stable")[:, :k]


def vote(labels: np.ndarray, weights: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Return each class's share (points, classes) of the votes. `labels` and `weights` are (points, k)."""
    votes = np.column_stack([(weights * (labels == c)).sum(axis=1) for c in classes])
    return votes / votes.sum(axis=1, keepdims=True)


METRICS = {"euclidean": euclidean, "manhattan": manhattan, "cosine": cosine}


class KNeighbors:
    def __init__(self, n_neighbors: int = 5, weights: str = "uniform", metric: str = "euclidean") -> None:
        self.n_neighbors, self.weights, self.metric = n_neighbors, weights, metric

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        if self.metric not in METRICS:
            raise ValueError(f"This code has no {self.metric} distance. Add one to METRICS.")
        self.X_, self.y_ = X, y
        yield f"Fitting only stores the {len(X)} examples. The search happens in predict."

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        for _ in self.steps(X, y):
            pass
        return self

    def neighbours(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the targets of each point's neighbours, and the weights of their votes: (points, k)."""
        distances = METRICS[self.metric](X, self.X_)
        indices = nearest(distances, self.n_neighbors)
        if self.weights == "uniform":
            return self.y_[indices], np.ones(indices.shape)
        return self.y_[indices], 1 / np.maximum(np.take_along_axis(distances, indices, axis=1), 1e-100)


class KNeighborsClassifier(KNeighbors):
    @property
    def classes_(self) -> np.ndarray:
        return np.unique(self.y_)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        labels, weights = self.neighbours(X)
        return vote(labels, weights, self.classes_)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class KNeighborsRegressor(KNeighbors):
    def predict(self, X: np.ndarray) -> np.ndarray:
        targets, weights = self.neighbours(X)
        return np.average(targets, axis=1, weights=weights)
