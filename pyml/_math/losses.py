"""The losses that linear models and neural networks minimise.

Each takes scores and targets of shape (outputs, rows), and returns each row's loss (rows,) and its slope
along each score (outputs, rows). Scores may have further axes in front, to try many models at once.
Rows run along the last axis because NumPy is quickest over long contiguous runs.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math._fast.simd import exp_in_place
from pyml._math.activations import sigmoid, softmax

Loss: TypeAlias = Callable[[Floats, Floats], tuple[Floats, Floats]]


def half_squared_error(scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """½(score − y)², whose slope is the error itself."""
    errors = scores - targets
    return errors[..., 0, :] ** 2 / 2, errors


def cross_entropy(scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """−ln(probability of the true class), whose slope is probability − target."""
    if len(targets) == 1:
        signs = 1 - 2 * targets
        odds_against = signs * scores
        decay, is_wrong = exp_in_place(-np.abs(scores)), odds_against > 0
        losses = np.where(is_wrong, odds_against, 0) + np.log1p(decay)
        return losses[..., 0, :], signs * np.where(is_wrong, 1, decay) / (1 + decay)
    lowered = scores - scores.max(axis=-2, keepdims=True)
    powers = exp_in_place(lowered.copy())
    totals = powers.sum(axis=-2)
    return np.log(totals) - (lowered * targets).sum(axis=-2), powers / totals[..., None, :] - targets


def hinge(scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """max(0, 1 − y·score) with y = ±1, summed over the outputs: each class against the rest."""
    signs = 2 * targets - 1
    shortfalls = 1 - signs * scores
    # A row on the margin has slope 0, whichever side of it rounding leaves the row.
    return np.maximum(shortfalls, 0).sum(axis=-2), -signs * (shortfalls > 1e-12)


def class_targets(codes: Indices, n_classes: int) -> Floats:
    """Return a 0/1 output for each class, (classes, rows); two classes need only the second one's."""
    classes = np.arange(1 if n_classes == 2 else 0, n_classes)
    targets: Floats = (classes[:, None] == codes).astype(np.float64)
    return targets


def class_probabilities(scores: Floats) -> Floats:
    """Turn scores (outputs, rows) into probabilities (rows, classes), by the sigmoid or by softmax."""
    if len(scores) == 1:
        return np.column_stack([sigmoid(-scores[0]), sigmoid(scores[0])])
    return softmax(scores.T)


def class_log_probabilities(scores: Floats) -> Floats:
    """Return the logarithm of `class_probabilities`, finite even where a probability rounds to zero."""
    scores = np.vstack([np.zeros_like(scores), scores]) if len(scores) == 1 else scores
    lowered = scores - scores.max(axis=0)
    logs: Floats = (lowered - np.logaddexp.reduce(lowered)).T
    return logs
