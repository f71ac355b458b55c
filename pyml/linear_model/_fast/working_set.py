"""Keep the Hessian of an L1 step small, by leaving most of the weights that are zero out of it."""

import numpy as np

from pyml._core.types import Floats, Mask
from pyml.linear_model._coordinate_descent import steepest_slopes


def working_set(weights: Floats, gradient: Floats, l1: Floats) -> Mask:
    """Mark the weights that may move: those in use, and a limited number of the others with most to gain."""
    violations = np.abs(steepest_slopes(weights, gradient, l1))
    chosen: Mask = (weights != 0) | (l1 == 0)
    largest = np.sort(violations[~chosen])[-max(100, int(chosen.sum()) // 2) :]
    chosen |= (violations > 0) & (violations >= largest.min(initial=np.inf) * (1 - 1e-9))
    return chosen
