"""Entropy, which a decision tree can use in place of the Gini impurity."""

import numpy as np


def entropy(p: np.ndarray) -> np.ndarray:
    """Return H = -Σ p log₂ p for each row of class shares p (groups, classes)."""
    return -(p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1)
