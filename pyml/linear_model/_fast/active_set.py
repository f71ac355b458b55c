"""Finish coordinate descent with a linear solve for the weights that are not zero (the active set)."""

from collections.abc import Iterator

import numpy as np

from pyml._core.types import Floats, Mask
from pyml.linear_model._coordinate_descent import DAMPING, L1Quadratic, with_unit_diagonal


def solving_active_set(quadratic: L1Quadratic) -> Iterator[None]:
    """Move all the non-zero weights at once to their best values, pausing now and then.

    While no sign changes, the penalty is linear and one Newton step is exact. That ends the long
    zigzag of single weights between correlated columns.
    """
    active = np.flatnonzero(quadratic.weights)
    if not len(active):
        return
    rows = np.array([quadratic.row(j) for j in active.tolist()])
    hessian, before, l1 = rows[:, active], quadratic.weights[active], quadratic.l1[active]
    scaled, scales = with_unit_diagonal(hessian, DAMPING)
    try:
        root = np.linalg.inv(np.linalg.cholesky(scaled)).T / scales[:, None]
    except np.linalg.LinAlgError:
        return  # Rounding has bent a flat direction downwards: the sweeps go on alone.
    after = before.copy()
    yield from _stepping_within_orthant(
        after, quadratic.gradient[active] + l1 * np.sign(before), root, l1 > 0
    )
    move = after - before
    if move @ (quadratic.gradient[active] + hessian @ move / 2) + l1 @ (np.abs(after) - np.abs(before)) < 0:
        quadratic.weights, quadratic.gradient = quadratic.weights.copy(), quadratic.gradient + move @ rows
        quadratic.weights[active] = after


def sweeps_worth_a_solve(quadratic: L1Quadratic) -> int:
    """Return about how many sweeps cost as much as `solving_active_set` does now."""
    return int(np.count_nonzero(quadratic.weights) ** 2 / 10_000)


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
