"""Support vector machine: f(x) = Σ α_i y_i K(x_i, x) + b, with the widest margin that the cost C allows.

Sequential minimal optimisation (SMO) solves the dual problem, two α at a time:
maximise Σ α_i - ½ Σ α_i α_j y_i y_j K(x_i, x_j), with Σ α_i y_i = 0 and 0 ≤ α_i ≤ C.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np


def smo(K: np.ndarray, y: np.ndarray, C: float, tol: float) -> Iterator[tuple[np.ndarray, float, float]]:
    """Yield α·y (rows), b, and how far they are from optimal. K is (rows, rows), and y is +1 or -1."""
    ay = np.zeros(len(y))
    lowest, highest = np.minimum(0, C * y), np.maximum(0, C * y)  # The limits of α·y, as 0 ≤ α ≤ C.
    slope = y.astype(float)  # The slope of the dual along each α·y, which is y - K @ ay.
    for _ in range(100 * len(y)):
        # Raising one α·y and lowering another by the same step keeps their sum at 0. Take the steepest pair.
        i = np.where(ay < highest, slope, -np.inf).argmax()
        j = np.where(ay > lowest, slope, np.inf).argmin()
        violation = slope[i] - slope[j]
        yield ay, (slope[i] + slope[j]) / 2, violation
        if violation < tol:
            break
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        step = min(violation / curvature, highest[i] - ay[i], ay[j] - lowest[j])
        ay[i] += step
        ay[j] -= step
        slope -= step * (K[i] - K[j])


class SVC:
    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: Any = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
    ) -> None:
        self.C, self.kernel, self.degree = C, kernel, degree
        self.gamma, self.coef0, self.tol = gamma, coef0, tol

    def K(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        """Return the kernel of each row of A with each row of B: (rows of A, rows of B)."""
        if self.kernel == "linear":
            return A @ B.T
        if self.kernel == "poly":
            return (self.gamma_ * A @ B.T + self.coef0) ** self.degree
        squared_distances = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
        return np.exp(-self.gamma_ * squared_distances)

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_ = np.unique(y)
        self.gamma_ = 1 / (X.shape[1] * X.var()) if self.gamma == "scale" else self.gamma
        self.machines_ = {}  # There is one machine for each pair of classes.
        for first, second in combinations(range(len(self.classes_)), 2):
            rows = np.isin(y, self.classes_[[first, second]])
            points, signs = X[rows], np.where(y[rows] == self.classes_[second], 1, -1)
            for ay, b, violation in smo(self.K(points, points), signs, self.C, self.tol):
                support = ay != 0
                self.machines_[first, second] = points[support], ay[support], b
                yield f"There are {support.sum()} support vectors. The largest violation is {violation:.3g}."

    def fit(self, X: np.ndarray, y: np.ndarray) -> "SVC":
        for _ in self.steps(X, y):
            pass
        return self

    def f(self, X: np.ndarray, pair: tuple[int, int]) -> np.ndarray:
        support_vectors, ay, b = self.machines_[pair]
        return self.K(X, support_vectors) @ ay + b

    def votes(self, X: np.ndarray) -> np.ndarray:
        """Return the number of machines (rows, classes) that prefer each class."""
        votes = np.zeros((len(X), len(self.classes_)))
        for first, second in self.machines_:
            winners = np.where(self.f(X, (first, second)) > 0, second, first)
            votes[np.arange(len(X)), winners] += 1
        return votes

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.f(X, (0, 1)) if len(self.classes_) == 2 else self.votes(X)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.votes(X).argmax(axis=1)]
