"""Minimises a quadratic plus an L1 penalty: the lasso's whole problem, and each L1 logistic step's."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pyml._core.types import Floats, Mask

_MOVES_BETWEEN_PAUSES = 16
_DAMPING = 1e-11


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

    def solving(self) -> Iterator[None]:
        """Move all the non-zero weights at once to their best values, pausing now and then.

        While no sign changes, the penalty is linear and one Newton step is exact. That ends the long
        zigzag of single weights between correlated columns.
        """
        active = np.flatnonzero(self.weights)
        if not len(active):
            return
        rows = np.array([self.row(j) for j in active.tolist()])
        hessian, before, l1 = rows[:, active], self.weights[active], self.l1[active]
        scaled, scales = with_unit_diagonal(hessian, _DAMPING)
        try:
            root = np.linalg.inv(np.linalg.cholesky(scaled)).T / scales[:, None]
        except np.linalg.LinAlgError:
            return  # Rounding has bent a flat direction downwards: the sweeps go on alone.
        after = before.copy()
        yield from _stepping_within_orthant(after, self.gradient[active] + l1 * np.sign(before), root, l1 > 0)
        move = after - before
        if move @ (self.gradient[active] + hessian @ move / 2) + l1 @ (np.abs(after) - np.abs(before)) < 0:
            self.weights, self.gradient = self.weights.copy(), self.gradient + move @ rows
            self.weights[active] = after

    def sweeps_worth_a_solve(self) -> int:
        """Return about how many sweeps cost as much as `solving` does now."""
        return int(np.count_nonzero(self.weights) ** 2 / 10_000)

    def violations(self) -> Floats:
        """Return how far each weight is from meeting its condition for the optimum."""
        return np.abs(steepest_slopes(self.weights, self.gradient, self.l1))


def steepest_slopes(weights: Floats, gradient: Floats, l1: Floats) -> Floats:
    """Return the slope of loss + penalty along each weight. At zero, the penalty cancels up to l1 of it."""
    return gradient + np.where(weights == 0, -np.clip(gradient, -l1, l1), l1 * np.sign(weights))


def damped_inverse(hessian: Floats) -> Floats:
    """Invert a Hessian that may be flat in some directions, whatever the units of its weights."""
    scaled, scales = with_unit_diagonal(hessian, _DAMPING)
    inverse: Floats = np.linalg.inv(scaled) / scales / scales[:, None]
    return inverse


def with_unit_diagonal(hessian: Floats, damping: float) -> tuple[Floats, Floats]:
    """Return the Hessian in units in which its diagonal is 1 + damping, and the size of those units."""
    scales = np.sqrt(np.where(hessian.diagonal() > 1e-300, hessian.diagonal(), 1))
    scaled = hessian / scales / scales[:, None]
    np.fill_diagonal(scaled, 1 + damping)
    return scaled, scales


def _stepping_within_orthant(
    weights: Floats, slopes: Floats, root: Floats, penalised: Mask
) -> Iterator[None]:
    """Take the Newton step −H⁻¹·slopes. A weight that reaches zero stays there, and the rest aim anew.

    H⁻¹ is given as root·rootᵀ. With correlated columns H⁻¹ is huge, and updating it would leave no digits;
    its root loses only half as many.
    """
    aim = -slopes @ root
    while True:
        direction = root @ aim
        crossing = np.flatnonzero(penalised & (weights * (weights + direction) < 0))
        if not len(crossing):
            weights += direction
            return
        shares = -weights[crossing] / direction[crossing]
        first, share = crossing[shares.argmin()], shares.min()
        weights += share * direction
        # Projecting out the moves that change this weight is far cheaper than factoring the smaller matrix.
        barred = root[first] / np.linalg.norm(root[first])
        aim = (1 - share) * (aim - (aim @ barred) * barred)
        root -= np.outer(root @ barred, barred)
        weights[first] = root[first] = 0
        yield
