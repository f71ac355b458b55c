"""Principal component analysis: the axes u of most variance are the eigenvectors of the covariance S."""

from collections.abc import Iterator

import numpy as np


def covariance(X: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """Return S = Σ (x - x̄)(x - x̄)ᵀ / (n - 1), of shape (features, features), for X (rows, features)."""
    centred = X - mean
    return centred.T @ centred / (len(X) - 1)


def principal_axes(S: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Solve S u = λ u. Return the variances λ, largest first, and their axes u as the rows of a matrix."""
    variances, vectors = np.linalg.eigh(S)  # The least comes first, and the vectors are columns.
    return variances[::-1], vectors.T[::-1]


def project(X: np.ndarray, mean: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Return the coordinates z = (x - x̄) · u (rows, k) of each point along the axes (k, features)."""
    return (X - mean) @ axes.T


def reconstruct(Z: np.ndarray, mean: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """Return the points x̄ + z₁u₁ + … + z_k u_k (rows, features) that have the coordinates Z (rows, k)."""
    return mean + Z @ axes


class PCA:
    def __init__(self, n_components: int | None = None, center: bool = True) -> None:
        self.n_components, self.center = n_components, center

    def steps(self, X: np.ndarray, y: None = None) -> Iterator[str]:
        """Fit to X (rows, features). Each `yield` is one step of the timeline."""
        self.mean_ = X.mean(axis=0) if self.center else np.zeros(X.shape[1])
        variances, axes = principal_axes(covariance(X, self.mean_))
        # u and -u are the same axis. Choose the one whose largest entry is positive.
        axes = np.array([u * np.sign(u[np.abs(u).round(10).argmax()]) for u in axes])
        for k in range(1, (self.n_components or min(X.shape)) + 1):
            self.components_, self.explained_variance_ = axes[:k], variances[:k]
            self.explained_variance_ratio_ = variances[:k] / variances.sum()
            kept = self.explained_variance_ratio_.sum()
            yield f"Axis {k} has the variance {variances[k - 1]:.3g}. The axes so far keep {kept:.1%}."

    def fit(self, X: np.ndarray, y: None = None) -> "PCA":
        for _ in self.steps(X, y):
            pass
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return project(X, self.mean_, self.components_)

    def inverse_transform(self, Z: np.ndarray) -> np.ndarray:
        return reconstruct(Z, self.mean_, self.components_)
