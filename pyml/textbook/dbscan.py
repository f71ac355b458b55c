"""DBSCAN: a cluster is all that a chain of core points can reach. The other points are noise, -1.

A core point has at least `min_samples` points, itself included, within the distance ε (`eps`).
"""

from collections.abc import Iterator

import numpy as np

from pyml.textbook.knn import euclidean


class DBSCAN:
    def __init__(self, eps: float = 0.5, min_samples: int = 5) -> None:
        self.eps, self.min_samples = eps, min_samples

    def steps(self, X: np.ndarray, y: None = None) -> Iterator[str]:
        """Fit to X (rows, features). Each `yield` is one step of the timeline."""
        near = euclidean(X, X) <= self.eps  # (rows, rows)
        self.X_, self.core_ = X, near.sum(axis=1) >= self.min_samples
        self.labels_ = np.full(len(X), -1)
        yield f"Of the {len(X)} points, {self.core_.sum()} are core points."
        for start in np.flatnonzero(self.core_):
            if self.labels_[start] != -1:
                continue
            cluster = self.labels_.max() + 1
            reached = np.arange(len(X)) == start
            while reached.any():
                self.labels_[reached] = cluster
                yield f"Cluster {cluster + 1} has grown to the size {np.sum(self.labels_ == cluster)}."
                # Only core points pass the cluster on to their neighbours.
                reached = near[reached & self.core_].any(axis=0) & (self.labels_ == -1)

    def fit(self, X: np.ndarray, y: None = None) -> "DBSCAN":
        for _ in self.steps(X, y):
            pass
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Give each new point the cluster of the nearest core point within ε, or else -1."""
        distances = np.where(self.core_, euclidean(X, self.X_), np.inf)
        return np.where(distances.min(axis=1) <= self.eps, self.labels_[distances.argmin(axis=1)], -1)
