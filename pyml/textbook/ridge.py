"""Ridge regression: the weights β with the least RSS + λ Σ β². The code calls λ `alpha`."""

from collections.abc import Iterator

import numpy as np


class Ridge:
    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.intercept_, self.coef_ = y.mean(), np.zeros(X.shape[1])
        yield f"With all weights at 0, the objective is {self.objective(X, y):.4g}."

        centred = X - X.mean(axis=0)  # Centring keeps the intercept out of the penalty.
        penalty = self.alpha * np.eye(X.shape[1])
        # Solve (XᵀX + λI) β = Xᵀy. With λ = 0, these are the normal equations of linear regression.
        self.coef_ = np.linalg.pinv(centred.T @ centred + penalty) @ centred.T @ (y - y.mean())
        self.intercept_ = y.mean() - X.mean(axis=0) @ self.coef_
        yield f"Solving for the weights lowers the objective to {self.objective(X, y):.4g}."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Ridge":
        for _ in self.steps(X, y):
            pass
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.intercept_ + X @ self.coef_

    def objective(self, X: np.ndarray, y: np.ndarray) -> float:
        rss = ((y - self.predict(X)) ** 2).sum()
        return rss + self.alpha * (self.coef_**2).sum()
