"""Gradient descent: start with all weights β at 0, and repeat β ← β - η · gradient of the loss.

The step size η is `learning_rate`. `alpha` adds the penalty ½ α Σ β² to the loss.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.textbook.logistic import encode, for_every_class, log_loss, probabilities


def squared_loss(y: np.ndarray, y_hat: np.ndarray) -> float:
    """Return half of the mean squared error, (1/2n) Σ (y - ŷ)²."""
    return np.mean((y - y_hat) ** 2) / 2


def gradient(X: np.ndarray, y: np.ndarray, y_hat: np.ndarray) -> np.ndarray:
    """Return the slope of the loss along each weight, (1/n) Σ (ŷ - y) x, for X (rows, weights)."""
    return X.T @ (y_hat - y) / len(X)


def descend(beta: np.ndarray, slope: np.ndarray, eta: float) -> np.ndarray:
    """Return the weights after one step of size η against the slope."""
    return beta - eta * slope


class GradientDescent:
    def __init__(
        self,
        learning_rate: float = 0.1,
        alpha: float = 0.0,
        batch_size: int | None = None,
        max_iter: int = 1000,
        tol: float = 1e-4,
        random_state: int = 0,
    ) -> None:
        self.learning_rate, self.alpha, self.batch_size = learning_rate, alpha, batch_size
        self.max_iter, self.tol, self.random_state = max_iter, tol, random_state

    def epochs(self, X: np.ndarray, y: np.ndarray, output: Any, loss: Any) -> Iterator[str]:
        """Fit to X (rows, features). `output` turns the weighted sums into ŷ, of the same shape as y."""
        rng = np.random.default_rng(self.random_state)
        X = np.column_stack([np.ones(len(X)), X])  # The weight of this column of ones is the intercept β₀.
        beta = np.zeros((X.shape[1], *y.shape[1:]))
        size = self.batch_size or len(X)
        for epoch in range(1, self.max_iter + 1):
            before, order = beta, rng.permutation(len(X))
            for start in range(0, len(X), size):
                batch = order[start : start + size]
                slope = gradient(X[batch], y[batch], output(X[batch] @ beta))
                slope[1:] += self.alpha * beta[1:]  # The intercept has no penalty.
                beta = descend(beta, slope, self.learning_rate)
            self.intercept_, self.coef_ = beta[0], beta[1:].T
            yield f"After epoch {epoch}, the loss is {loss(y, output(X @ beta)):.4g}."
            change = np.abs(beta - before).max()
            if change < self.tol * self.learning_rate or change > 1e12:  # It has converged, or diverged.
                break

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self


class GradientDescentRegressor(GradientDescent):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        yield from self.epochs(X, y, lambda z: z, squared_loss)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.intercept_ + X @ self.coef_


class GradientDescentClassifier(GradientDescent):
    """The gradient of the log loss has the same formula, with the probability p as ŷ."""

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_ = np.unique(y)
        yield from self.epochs(X, encode(y, self.classes_), probabilities, log_loss)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return for_every_class(probabilities(self.intercept_ + X @ self.coef_.T))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
