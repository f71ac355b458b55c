"""A Gaussian mixture, p(x) = Σ weight_k · N(x; mean_k, covariance_k), by expectation-maximisation (EM)."""

from collections.abc import Iterator

import numpy as np

from pyml.textbook.kmeans import KMeans
from pyml.textbook.logistic import softmax
from pyml.textbook.qda import log_density


class GaussianMixture:
    def __init__(
        self,
        n_components: int = 3,
        covariance_type: str = "full",
        reg_covar: float = 1e-6,
        max_iter: int = 100,
        tol: float = 1e-3,
        random_state: int = 0,
    ) -> None:
        self.n_components, self.covariance_type, self.reg_covar = n_components, covariance_type, reg_covar
        self.max_iter, self.tol, self.random_state = max_iter, tol, random_state

    def steps(self, X: np.ndarray, y: None = None) -> Iterator[str]:
        """Fit to X (rows, features). Each `yield` is one step of the timeline."""
        labels = KMeans(self.n_components, random_state=self.random_state).fit(X).predict(X)
        self.maximise(X, np.eye(self.n_components)[labels])
        yield f"Start from {self.n_components} clusters of k-means."
        previous = -np.inf
        for _ in range(self.max_iter):
            log_likelihood = np.logaddexp.reduce(self.log_joint(X), axis=1).mean()
            responsibilities = self.predict_proba(X)  # E step: P(component | x), (rows, components).
            self.maximise(X, responsibilities)  # M step.
            yield f"Before this iteration, the mean log-likelihood was {log_likelihood:.4g}."
            if abs(log_likelihood - previous) < self.tol:
                break
            previous = log_likelihood

    def maximise(self, X: np.ndarray, responsibilities: np.ndarray) -> None:
        """Fit each component to all rows, each weighted by the component's responsibility for it."""
        totals, identity = responsibilities.sum(axis=0) + 1e-15, np.eye(X.shape[1])
        self.weights_ = totals / len(X)
        self.means_ = responsibilities.T @ X / totals[:, None]  # (components, features)
        covariances = np.zeros((self.n_components, *identity.shape))
        for k, mean in enumerate(self.means_):
            covariances[k] = responsibilities[:, k] * (X - mean).T @ (X - mean) / totals[k]
            if self.covariance_type == "diag":  # No correlations.
                covariances[k] *= identity
            if self.covariance_type == "spherical":  # No correlations, and one variance.
                covariances[k] = covariances[k].diagonal().mean() * identity
        if self.covariance_type == "tied":  # One matrix for all components.
            covariances[:] = np.average(covariances, axis=0, weights=totals)
        self.covariances_ = covariances + self.reg_covar * identity  # No variance may be 0.

    def fit(self, X: np.ndarray, y: None = None) -> "GaussianMixture":
        for _ in self.steps(X, y):
            pass
        return self

    def log_joint(self, X: np.ndarray) -> np.ndarray:
        """Return ln(weight_k · N(x; mean_k, covariance_k)), of shape (rows, components)."""
        logs = [log_density(X, *gaussian) for gaussian in zip(self.means_, self.covariances_, strict=True)]
        return np.log(self.weights_) + np.column_stack(logs)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.log_joint(X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.log_joint(X).argmax(axis=1)
