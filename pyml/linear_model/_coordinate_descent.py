"""Minimises a quadratic plus an L1 penalty: the lasso's whole problem, and each L1 logistic step's."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pyml._core.types import Floats

_MOVES_BETWEEN_PAUSES = 16
# Added to a unit diagonal, this makes a Hessian with flat directions invertible.
DAMPING = 1e-11


@dataclass
class L1Quadratic:
    """A point `weights` in the problem ½wᵀHw − c·w + Σ l1·|w|, with `gradient` = Hw − c there.

    `row(j)` returns row j of H, and `curvatures` is its diagonal. Only the rows of weights that leave zero
    are ever asked for. Moves replace `weights` and `gradient` rather than overwrite them.
    """

    weights: Floats
    gradient: Floats
    l1: Floats
    curvatures: Floats
    row: Callable[[int], Floats]

    def sweeping(self, pulls: list[float]) -> Iterator[None]:
        """Give each weight in turn its best value, with the others held still, pausing now and then.

        That is the soft threshold sign(pull)·max(|pull| − l1, 0) / curvature. Each pull is added to `pulls`.
        """
        weights, gradient, moves = self.weights.tolist(), self.gradient.copy(), 0
        for j, (curvature, l1) in enumerate(zip(self.curvatures.tolist(), self.l1.tolist(), strict=True)):
            pull = curvature * weights[j] - gradient.item(j)
            pulls.append(pull)
            # The margin keeps rounding from giving a weight to the exact copy of a column that has one.
            is_free = abs(pull) > l1 * (1 + 1e-12) and curvature > 0
            best = (pull - math.copysign(l1, pull)) / curvature if is_free else 0.0
            if best != weights[j]:
                gradient += (best - weights[j]) * self.row(j)
                weights[j], moves = best, moves + 1
                if moves % _MOVES_BETWEEN_PAUSES == 0:
                    yield
        self.weights, self.gradient = np.array(weights), gradient

    def violations(self) -> Floats:
        """Return how far each weight is from meeting its condition for the optimum."""
        return np.abs(steepest_slopes(self.weights, self.gradient, self.l1))


def steepest_slopes(weights: Floats, gradient: Floats, l1: Floats) -> Floats:
    """Return the slope of loss + penalty along each weight. At zero, the penalty cancels up to l1 of it."""
    return gradient + np.where(weights == 0, -np.clip(gradient, -l1, l1), l1 * np.sign(weights))


def with_unit_diagonal(hessian: Floats, damping: float) -> tuple[Floats, Floats]:
    """Return the Hessian in units in which its diagonal is 1 + damping, and the size of those units."""
    scales = np.sqrt(np.where(hessian.diagonal() > 1e-300, hessian.diagonal(), 1))
    scaled = hessian / scales / scales[:, None]
    np.fill_diagonal(scaled, 1 + damping)
    return scaled, scales
