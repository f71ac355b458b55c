"""Linear regression: the weights β with the least residual sum of squares, RSS = Σ (y - ŷ)²."""

from collections.abc import Iterator

import numpy as np


class LinearRegression:
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.intercept_, self.coef_ = y.mean(), np.zeros(X.shape[1])
        yield f"Predicting the mean, {y.mean():.4g}, gives an RSS of {self.rss(X, y):.4g}."

        # The best line passes through the means, so centring leaves only the slopes to find.
        centred = X - X.mean(axis=0)
        # Solve the normal equations XᵀX β = Xᵀy. The pseudo-inverse also works if a feature repeats others.
        self.coef_ = np.linalg.pinv(centred.T @ centred) @ centred.T @ (y - y.mean())
        self.intercept_ = y.mean() - X.mean(axis=0) @ self.coef_
        yield f"Solving the normal equations gives an RSS of {self.rss(X, y):.4g}."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "LinearRegression":
        for _ in self.steps(X, y):
            pass
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.intercept_ + X @ self.coef_

    def rss(self, X: np.ndarray, y: np.ndarray) -> float:
        residuals = y - self.predict(X)
        return float((residuals**2).sum())
