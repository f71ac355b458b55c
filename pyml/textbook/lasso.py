"""Lasso: the weights β with the least RSS + λ Σ |β|, by coordinate descent. `alpha` is λ / 2n."""

from collections.abc import Iterator

import numpy as np


def soft_threshold(value: float, amount: float) -> float:
    """Move a value towards 0 by an amount, but not past 0. This is what sets weights to exactly 0."""
    return np.sign(value) * max(abs(value) - amount, 0)


class Lasso:
    def __init__(self, alpha: float = 1.0, max_iter: int = 1000, tol: float = 1e-4) -> None:
        self.alpha, self.max_iter, self.tol = alpha, max_iter, tol

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        centred = X - X.mean(axis=0)  # Centring keeps the intercept out of the penalty.
        beta = np.zeros(X.shape[1])
        for _ in range(self.max_iter):
            before = beta.copy()
            for j in np.flatnonzero(X.std(axis=0) > 0):  # Find the best β_j while the others stay fixed.
                x = centred[:, j]
                beta[j] = 0
                residuals = y - y.mean() - centred @ beta  # What the other features leave unexplained.
                beta[j] = soft_threshold(np.mean(x * residuals), self.alpha) / np.mean(x**2)
            self.coef_, self.intercept_ = beta.copy(), y.mean() - X.mean(axis=0) @ beta
            change = np.abs(beta - before).max()
            yield f"The largest change of a weight was {change:.3g}. Weights at 0: {np.sum(beta == 0)}."
            if change <= self.tol * np.abs(beta).max():
                break

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Lasso":
        for _ in self.steps(X, y):
            pass
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.intercept_ + X @ self.coef_
