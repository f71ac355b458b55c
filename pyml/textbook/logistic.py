"""Logistic regression: the weights β with the least log loss L + Σ β² / (2Cn), by Newton's method.

With two classes, Y has one column, which is 1 for the second class. With more, it has one for each class.
"""

from collections.abc import Iterator

import numpy as np


def sigmoid(z: np.ndarray) -> np.ndarray:
    """Return σ(z) = 1 / (1 + e^-z), for each entry of z."""
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))  # Clipping prevents an overflow.


def softmax(z: np.ndarray) -> np.ndarray:
    """Return e^z / Σ e^z for each row of z (rows, classes)."""
    powers = np.exp(z - z.max(axis=1, keepdims=True))  # Subtracting the largest prevents an overflow.
    return powers / powers.sum(axis=1, keepdims=True)


def log_loss(Y: np.ndarray, p: np.ndarray) -> float:
    """Return L, the mean of -ln(probability of the true class). Y and p are (rows, 1 or classes)."""
    p_true = Y * p + (1 - Y) * (1 - p) if Y.shape[1] == 1 else (Y * p).sum(axis=1)
    return -np.log(np.maximum(p_true, 1e-300)).mean()


def gradient(X: np.ndarray, Y: np.ndarray, p: np.ndarray) -> np.ndarray:
    """Return ∂L/∂β = (1/n) Σ (p - y) x, of shape (columns of X, columns of Y)."""
    return X.T @ (p - Y) / len(X)


def hessian(X: np.ndarray, p: np.ndarray) -> np.ndarray:
    """Return the second derivatives of L, (weights, weights). For two classes: (1/n) Σ p (1 - p) x xᵀ."""
    outputs = range(p.shape[1])
    blocks = [[X.T * (p[:, c] * ((c == d) - p[:, d])) @ X for d in outputs] for c in outputs]
    return np.block(blocks) / len(X)


def probabilities(z: np.ndarray) -> np.ndarray:
    """Turn scores z (rows, 1 or classes) into probabilities of the same shape."""
    return sigmoid(z) if z.shape[1] == 1 else softmax(z)


def encode(y: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Return Y (rows, 1 or classes), which has 1 where the row is of the column's class, and 0 elsewhere."""
    Y = (y[:, None] == classes).astype(float)
    return Y[:, 1:] if len(classes) == 2 else Y


def for_every_class(p: np.ndarray) -> np.ndarray:
    """Return probabilities (rows, classes). With two classes, this adds the column of the first."""
    return np.hstack([1 - p, p]) if p.shape[1] == 1 else p


def objective(X: np.ndarray, Y: np.ndarray, beta: np.ndarray, penalty: np.ndarray) -> float:
    """Return what the fit minimises: the log loss plus the penalty on the weights."""
    return log_loss(Y, probabilities(X @ beta)) + (penalty * beta**2).sum() / 2


class LogisticRegression:
    def __init__(self, C: float = 1.0, max_iter: int = 100, tol: float = 1e-6) -> None:
        self.C, self.max_iter, self.tol = C, max_iter, tol

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_ = np.unique(y)
        Y = encode(y, self.classes_)
        X = np.column_stack([np.ones(len(X)), X])  # The weight of this column of ones is the intercept β₀.
        penalty = np.full((X.shape[1], Y.shape[1]), 1 / (self.C * len(X)))
        penalty[0] = 0  # The intercept has no penalty.
        beta = np.zeros_like(penalty)
        for _ in range(self.max_iter):
            self.intercept_, self.coef_ = beta[0], beta[1:].T
            p = probabilities(X @ beta)
            slope = gradient(X, Y, p) + penalty * beta
            yield f"The log loss is {log_loss(Y, p):.4g}. The steepest slope is {np.abs(slope).max():.2g}."
            if np.abs(slope).max() < self.tol:
                break
            # Newton's step is the slope divided by the curvature. It lists the weights class by class.
            curvature = hessian(X, p) + np.diag(penalty.T.ravel())
            step = np.linalg.pinv(curvature, 1e-12, hermitian=True) @ slope.T.ravel()
            step, before = step.reshape(beta.T.shape).T, objective(X, Y, beta, penalty)
            while objective(X, Y, beta - step, penalty) > before + 1e-12:  # Halve a step that goes too far.
                step = step / 2
            beta = beta - step

    def fit(self, X: np.ndarray, y: np.ndarray) -> "LogisticRegression":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return for_every_class(probabilities(self.intercept_ + X @ self.coef_.T))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
