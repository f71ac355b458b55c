"""The tails and quantiles behind p-values and Q-Q plots."""

import math
from itertools import count

import numpy as np

from pyml._core.types import Floats


def normal_p_values(z: Floats) -> Floats:
    """Return P(|Z| ≥ |z|) for a standard normal Z, in the shape of z."""
    return np.array([math.erfc(abs(value) / math.sqrt(2)) for value in z.flat]).reshape(z.shape)


def student_p_values(t: Floats, degrees: float) -> Floats:
    """Return P(|T| ≥ |t|) for Student's T with these degrees of freedom, in the shape of t."""
    return np.array([_f_tail(value * value, 1, degrees) for value in map(float, t.flat)]).reshape(t.shape)


def f_p_values(f: Floats, used: float, free: float) -> Floats:
    """Return P(F ≥ f) for Fisher's F with these two degrees of freedom, in the shape of f."""
    return np.array([_f_tail(float(value), used, free) for value in f.flat]).reshape(f.shape)


def normal_quantiles(shares: Floats) -> Floats:
    """Return the value below which each share, strictly between 0 and 1, of a standard normal lies."""
    from statistics import NormalDist  # Slow to import, and seldom needed.

    return np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), np.float64, len(shares))


def normal_scores(n: int) -> Floats:
    """Return where n sorted standard normal values are expected, by Blom's rule: a Q-Q plot's x axis."""
    return normal_quantiles((np.arange(1.0, n + 1) - 0.375) / (n + 0.25))


def _f_tail(f: float, used: float, degrees: float) -> float:
    """The tail is the incomplete beta function I(ν/2, u/2) at ν / (ν + uf). Student's t² is F with u = 1."""
    square = used * f
    if square == 0 or math.isinf(square):
        return float(square == 0)
    x, rest = degrees / (degrees + square), square / (degrees + square)
    # The continued fraction converges quickly only on the near side of the distribution's bulk.
    if x < (degrees + 2) / (degrees + used + 4):
        return _incomplete_beta(degrees / 2, used / 2, x, rest)
    return 1 - _incomplete_beta(used / 2, degrees / 2, rest, x)


def _incomplete_beta(a: float, b: float, x: float, rest: float) -> float:
    """Return xᵃ(1 − x)ᵇ / (a·B(a, b)) over 1 + d₁/(1 + d₂/(1 + …)), where `rest` is 1 − x."""
    fraction, numerator_ratio, denominator_ratio = 1.0, 1.0, math.inf
    for index in count(1):
        m = index // 2
        term = x * (-(a + m) * (a + b + m) if index % 2 else m * (b - m)) / ((a + index - 1) * (a + index))
        numerator_ratio = 1 + term / numerator_ratio
        denominator_ratio = 1 + term / denominator_ratio
        fraction *= numerator_ratio / denominator_ratio
        if not abs(numerator_ratio / denominator_ratio - 1) > 1e-15:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.pow(x, a) * math.pow(rest, b) * math.exp(-log_beta) / (a * fraction)
