"""Local outlier factor: the mean density around a point's k neighbours, over the density around it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.textbook.knn import euclidean, nearest


class LocalOutlierFactor:
    def __init__(self, n_neighbors: int = 20, contamination: Any = "auto") -> None:
        self.n_neighbors, self.contamination = n_neighbors, contamination

    def steps(self, X: np.ndarray, y: None = None) -> Iterator[str]:
        """Fit to X (rows, features). Each `yield` is one step of the timeline."""
        self.X_, self.k_ = X, min(self.n_neighbors, len(X) - 1)
        distances = euclidean(X, X)
        np.fill_diagonal(distances, np.inf)  # A point is not its own neighbour.
        self.k_distance_ = np.sort(distances, axis=1)[:, self.k_ - 1]
        neighbours = nearest(distances, self.k_)
        self.density_ = self.density(distances, neighbours)
        factors = self.density_[neighbours].mean(axis=1) / self.density_
        limit = 1.5 if self.contamination == "auto" else np.quantile(factors, 1 - self.contamination)
        # The signs are turned, so that a higher score means a more normal point.
        self.negative_outlier_factor_, self.offset_ = -factors, -limit
        yield f"Points with a factor above {limit:.3g} are outliers: {np.sum(factors > limit)} of {len(X)}."

    def density(self, distances: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
        """Return 1 / the mean reach. The reach to b is at least b's distance to its own k-th neighbour."""
        reach = np.maximum(np.take_along_axis(distances, neighbours, axis=1), self.k_distance_[neighbours])
        return 1 / (reach.mean(axis=1) + 1e-10)  # Duplicate points have the reach 0.

    def fit(self, X: np.ndarray, y: None = None) -> "LocalOutlierFactor":
        for _ in self.steps(X, y):
            pass
        return self

    def score_samples(self, X: np.ndarray) -> np.ndarray:
        """Return minus the factor of each new point."""
        distances = euclidean(X, self.X_)
        neighbours = nearest(distances, self.k_)
        return -self.density_[neighbours].mean(axis=1) / self.density(distances, neighbours)

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return -1 for an outlier, and 1 for a normal point."""
        return np.where(self.score_samples(X) < self.offset_, -1, 1)
