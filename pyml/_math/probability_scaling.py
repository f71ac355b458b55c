"""Smooth maps from a classifier's scores to probabilities, fitted by lowering the log loss."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices, Mask
from pyml._math.activations import sigmoid, softmax

_NEWTON_STEPS = 100
_BISECTIONS = 40


@dataclass(frozen=True)
class PlattScaling:
    """probability = 1 / (1 + exp(`a_`·score + `b_`))"""

    a_: float
    b_: float

    def predict(self, scores: Floats) -> Floats:
        return sigmoid(-(self.a_ * scores + self.b_))


@dataclass(frozen=True)
class TemperatureScaling:
    """probabilities = softmax(`beta_`·scores), where `beta_` is one over the temperature."""

    beta_: float

    def predict(self, scores: Floats) -> Floats:
        return softmax(self.beta_ * scores)


def fitting_platt(scores: Floats, positive: Mask, weights: Floats) -> Work[PlattScaling]:
    """Fit a logistic regression on the scores (rows,) by Newton's method.

    Platt's targets are (N₊ + 1) / (N₊ + 2) and 1 / (N₋ + 2) in place of 1 and 0. They keep the slope finite
    where the scores separate the classes.
    """
    n_positive, n_negative = weights[positive].sum(), weights[~positive].sum()
    targets = np.where(positive, (n_positive + 1) / (n_positive + 2), 1 / (n_negative + 2))
    centre, spread = (scores.max() + scores.min()) / 2, np.ptp(scores) or 1.0
    inputs, shares = np.stack([(scores - centre) / spread, np.ones(len(scores))]), weights / weights.sum()

    def loss(line: Floats) -> float:
        log_odds = line @ inputs
        return float(shares @ (np.logaddexp(0, log_odds) - targets * log_odds))

    line = np.array([0, np.log((n_positive + 1) / (n_negative + 1))])
    for iteration in range(_NEWTON_STEPS):
        probabilities = sigmoid(line @ inputs)
        gradient = inputs @ (shares * (probabilities - targets))
        hessian = (inputs * (shares * probabilities * (1 - probabilities))) @ inputs.T
        step, before = np.linalg.lstsq(hessian, gradient)[0], loss(line)
        while loss(line - step) > before + 1e-14:
            step /= 2
        line -= step
        yield Step(iteration / _NEWTON_STEPS)
        if step @ gradient < 1e-14:
            break
    return PlattScaling(float(-line[0] / spread), float(line[0] * centre / spread - line[1]))


def fitting_temperature(scores: Floats, codes: Indices, weights: Floats) -> Work[TemperatureScaling]:
    """Fit to scores (rows, classes). The loss is convex in β, so bisect ln β for the zero of its slope."""
    of_true_class = scores[np.arange(len(codes)), codes]
    low, high = -10.0, 10.0
    for iteration in range(_BISECTIONS):
        middle = (low + high) / 2
        expected = (softmax(np.exp(middle) * scores) * scores).sum(axis=1)
        low, high = (low, middle) if weights @ (expected - of_true_class) > 0 else (middle, high)
        yield Step(iteration / _BISECTIONS)
    return TemperatureScaling(float(np.exp(middle)))
