"""ID3: split on the feature with the highest information gain, with a branch for each of its categories."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np


def entropy(y: np.ndarray) -> float:
    """Return H(Y) = -Σ p(y) log₂ p(y), in bits."""
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -(p * np.log2(p)).sum()


def information_gain(x: np.ndarray, y: np.ndarray) -> float:
    """Return I(X; Y) = H(Y) - H(Y | X), for one feature's categories x (rows) and the labels y (rows)."""
    remaining = sum(np.mean(x == category) * entropy(y[x == category]) for category in set(x))
    return entropy(y) - remaining


def descend(node: Any, X: np.ndarray) -> np.ndarray:
    """Return the class shares (rows, classes) of the last node that has a branch to each row of X."""
    shares = np.tile(node["shares"], (len(X), 1))
    for category, child in node["branches"].items():
        rows = X[:, node["feature"]] == category
        shares[rows] = descend(child, X[rows])
    return shares


class ID3Classifier:
    def __init__(self, max_depth: int | None = None) -> None:
        self.max_depth = max_depth

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        """Fit to categories X (rows, features) and y (rows). Each `yield` is one step of the timeline."""
        self.classes_ = np.unique(y)
        self.root_ = self.leaf(y)
        yield f"The root has all {len(y)} examples, and an entropy of {entropy(y):.3f} bits."
        waiting = deque([(self.root_, X, y, 0)])
        while waiting:
            node, X, y, depth = waiting.popleft()
            features = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
            if entropy(y) == 0 or not features or depth == self.max_depth:
                continue
            gains = np.round([information_gain(X[:, j], y) for j in features], 12)  # Rounding keeps ties.
            node["feature"] = features[gains.argmax()]
            for category in dict.fromkeys(X[:, node["feature"]]):  # Each category, once.
                rows = X[:, node["feature"]] == category
                node["branches"][category] = self.leaf(y[rows])
                waiting.append((node["branches"][category], X[rows], y[rows], depth + 1))
            yield f"Splitting {len(y)} examples on feature {node['feature']} gains {gains.max():.3f} bits."

    def leaf(self, y: np.ndarray) -> Any:
        return {"shares": (y[:, None] == self.classes_).mean(axis=0), "branches": {}}

    def fit(self, X: np.ndarray, y: np.ndarray) -> "ID3Classifier":
        for _ in self.steps(X, y):
            pass
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return descend(self.root_, X)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
