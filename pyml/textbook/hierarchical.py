"""Hierarchical clustering: start with each point as a cluster, and keep merging the two nearest clusters."""

from collections.abc import Iterator

import numpy as np

from pyml.textbook.knn import euclidean


def merged_distances(D: np.ndarray, sizes: np.ndarray, a: int, b: int, linkage: str) -> np.ndarray:
    """Return the distance from the union of clusters a and b to each cluster, from the distances D."""
    m, n = sizes[a], sizes[b]
    if linkage == "single":  # The distance of the two nearest points.
        return np.minimum(D[a], D[b])
    if linkage == "complete":  # The distance of the two farthest points.
        return np.maximum(D[a], D[b])
    if linkage == "average":  # The mean distance over all pairs of points.
        return (m * D[a] + n * D[b]) / (m + n)
    # Ward's distance is √(2Δ), where Δ is how much a merge would raise the SSE.
    squares = (m + sizes) * D[a] ** 2 + (n + sizes) * D[b] ** 2 - sizes * D[a, b] ** 2
    return np.sqrt(squares / (m + n + sizes))


class AgglomerativeClustering:
    def __init__(self, n_clusters: int = 2, linkage: str = "ward") -> None:
        self.n_clusters, self.linkage = n_clusters, linkage

    def steps(self, X: np.ndarray, y: None = None) -> Iterator[str]:
        """Fit to X (rows, features). Each `yield` is one step of the timeline."""
        self.X_, self.labels_ = X, np.arange(len(X))
        yield f"Each of the {len(X)} points is a cluster."
        cluster, sizes = np.arange(len(X)), np.ones(len(X))  # A cluster has the number of its first point.
        D = euclidean(X, X)
        np.fill_diagonal(D, np.inf)  # An infinite distance marks a pair that cannot merge.
        for _ in range(len(X) - self.n_clusters):
            a, b = divmod(int(D.argmin()), len(X))  # The row and the column of the least distance.
            distance = D[a, b]
            D[a, :] = D[:, a] = merged_distances(D, sizes, a, b, self.linkage)
            D[b, :] = D[:, b] = D[a, a] = np.inf
            cluster[cluster == b] = a
            sizes[a] += sizes[b]
            self.labels_ = np.unique(cluster, return_inverse=True)[1]
            yield f"Two clusters at the distance {distance:.3g} merge into one of {sizes[a]:.0f} points."

    def fit(self, X: np.ndarray, y: None = None) -> "AgglomerativeClustering":
        for _ in self.steps(X, y):
            pass
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Give each new point the cluster of the nearest training point."""
        return self.labels_[euclidean(X, self.X_).argmin(axis=1)]
