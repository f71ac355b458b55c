"""The functions that turn scores into probabilities."""

import numpy as np

from pyml._core.types import Floats


def sigmoid(z: Floats) -> Floats:
    """Return 1 / (1 + e⁻ᶻ), without overflow."""
    decay = np.exp(-np.abs(z))
    share: Floats = np.where(z >= 0, 1 / (1 + decay), decay / (1 + decay))
    return share


def softmax(scores: Floats) -> Floats:
    """Turn each row of scores (rows, classes) into probabilities in proportion to eˢᶜᵒʳᵉ."""
    powers: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers
