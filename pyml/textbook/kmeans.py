"""k-means: move k centroids until each is the mean of the points nearest to it."""

from collections.abc import Iterator

import numpy as np


def nearest_centroid(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return, for each point of X (rows, features), the index of the nearest of centroids (k, features)."""
    differences = X[:, None, :] - centroids[None, :, :]  # (rows, k, features)
    return np.argmin((differences**2).sum(axis=2), axis=1)


def move_centroids(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return new centroids, each in the middle of its points. A centroid without points stays where it is."""
    moved = centroids.astype(float)
    for j in np.unique(labels):
        moved[j] = np.mean(X[labels == j], axis=0)
    return moved


def sse(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> float:
    """Return the sum of the squared distances from each point to its centroid."""
    return float(((X - centroids[labels]) ** 2).sum())


class KMeans:
    def __init__(self, n_clusters: int = 3, max_iter: int = 100, random_state: int = 0) -> None:
        self.n_clusters, self.max_iter, self.random_state = n_clusters, max_iter, random_state

    def steps(self, X: np.ndarray, y: None = None) -> Iterator[str]:
        """Fit to X (rows, features). Each `yield` is one step of the timeline."""
        rng = np.random.default_rng(self.random_state)
        self.cluster_centers_ = X[rng.choice(len(X), self.n_clusters, replace=False)]
        yield f"The {self.n_clusters} centroids start on randomly chosen points."
        for _ in range(self.max_iter):
            labels = self.predict(X)  # 1. Assign each point to its nearest centroid.
            centroids = move_centroids(X, labels, self.cluster_centers_)  # 2. Move each centroid.
            moved = np.linalg.norm(centroids - self.cluster_centers_)
            self.cluster_centers_ = centroids
            yield f"The centroids moved by {moved:.3g}. The SSE is {sse(X, labels, centroids):.4g}."
            if moved == 0:
                break

    def fit(self, X: np.ndarray, y: None = None) -> "KMeans":
        for _ in self.steps(X, y):
            pass
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return nearest_centroid(X, self.cluster_centers_)
