"""Newton's method for logistic regression: step to the minimum of the local quadratic approximation."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml._math.linalg import gram_matrix
from pyml.linear_model._coordinate_descent import (
    L1Quadratic,
    damped_inverse,
    steepest_slopes,
    with_unit_diagonal,
)
from pyml.linear_model._log_loss import LogLoss, Point

# Above these many weights, forming a Hessian costs more than a few dozen products with it.
_MOST_TERMS = 160
_MOST_SOFTMAX_WEIGHTS = 64


@dataclass(frozen=True)
class Update:
    """One Newton update: after.weights = before.weights + step_size · direction."""

    before: Point
    after: Point
    gradient: Floats
    hessian: Floats | None
    direction: Floats
    step_size: float
    predicted_decrease: float  # the fall in the objective that its slope promised for a whole step

    def remaining(self) -> float:
        """Return the Newton decrement relative to the objective: a unit-free distance from the optimum."""
        return float(np.sqrt(max(self.predicted_decrease, 0) / max(self.before.objective, 1e-300)))


def newton_update(problem: LogLoss, point: Point, accuracy: float) -> Work[Update]:
    """Solve Hessian · direction = −gradient, then halve the step until the objective falls enough.

    Where the equation is solved by iteration, its residual is cut to the share `accuracy`.
    """
    gradient, hessian = problem.gradient(point), None
    if problem.l1.any():
        direction = yield from _direction_with_l1(problem, point, gradient, accuracy)
    elif gradient.size <= (_MOST_TERMS if len(gradient) == 1 else _MOST_SOFTMAX_WEIGHTS):
        hessian = yield from problem.hessian(point, np.ones(gradient.shape, dtype=bool))
        scaled, scales = with_unit_diagonal(hessian, damping=1e-13)
        solution = np.linalg.solve(scaled, -gradient.ravel() / scales) / scales
        direction = _summing_to_zero(solution.reshape(gradient.shape))
    else:
        direction = yield from _conjugate_gradients(problem, point, gradient, accuracy)
    l1_change = problem.l1 * (np.abs(point.weights + direction) - np.abs(point.weights))
    predicted_decrease = -float((gradient * direction + l1_change).sum())
    step_size, after = yield from _backtracking(problem, point, direction, predicted_decrease)
    return Update(point, after, gradient, hessian, direction, step_size, predicted_decrease)


def _backtracking(
    problem: LogLoss, point: Point, direction: Floats, predicted_decrease: float
) -> Work[tuple[float, Point]]:
    changes = problem.scores(direction)
    rounding = 1e-14 * point.objective + 1e-16
    for halvings in range(60):
        size = 0.5**halvings
        trial = problem.at(point.weights + size * direction, point.scores + size * changes)
        if trial.objective <= point.objective - 1e-4 * size * predicted_decrease + rounding:
            return size, trial
        yield Step(0.0)
    return 0.0, point


def _summing_to_zero(weights: Floats) -> Floats:
    """Softmax ignores what all classes share, so keep the shortest weights: those that sum to zero."""
    return weights if len(weights) == 1 else weights - weights.mean(axis=0)


def _conjugate_gradients(problem: LogLoss, point: Point, gradient: Floats, accuracy: float) -> Work[Floats]:
    """Solve Newton's equation from products with the Hessian alone, each about the cost of a gradient."""
    precondition = yield from _preconditioner(problem, point)
    direction, residual = np.zeros_like(gradient), _summing_to_zero(-gradient)
    search = _summing_to_zero(precondition(residual))
    first_size = size = np.vdot(residual, search)
    for _ in range(min(2 * gradient.size, 500)):
        hessian_search = problem.hessian_times(point, search)
        curvature = np.vdot(search, hessian_search)
        if curvature <= 0:
            break
        direction = direction + size / curvature * search
        residual = residual - size / curvature * hessian_search
        guess = _summing_to_zero(precondition(residual))
        previous, size = size, np.vdot(residual, guess)
        if size <= accuracy**2 * first_size:
            break
        search = guess + size / previous * search
        yield Step(0.0)
    return direction


def _preconditioner(problem: LogLoss, point: Point) -> Work[Callable[[Floats], Floats]]:
    """Invert a cheap approximation of the Hessian: each class's own block, or the diagonal."""
    variances = problem.variances(point)
    if len(problem.columns) > _MOST_TERMS:
        diagonal = np.array(
            [np.einsum("jn,jn,n->j", problem.columns, problem.columns, row) for row in variances]
        )
        diagonal += problem.l2
        return lambda residual: residual / np.where(diagonal > 1e-300, diagonal, 1)
    inverses = np.empty((len(variances), len(problem.columns), len(problem.columns)))
    for output, row in enumerate(variances):
        block = yield from gram_matrix(problem.columns, row)
        inverses[output] = damped_inverse(block + np.diag(problem.l2))
        yield Step(0.0)
    return lambda residual: np.einsum("kij,kj->ki", inverses, residual)


def _direction_with_l1(problem: LogLoss, point: Point, gradient: Floats, accuracy: float) -> Work[Floats]:
    """Minimise the quadratic plus the L1 penalty by coordinate descent, over a working set of weights."""
    l1 = np.broadcast_to(problem.l1, gradient.shape)
    violations = np.abs(steepest_slopes(point.weights, gradient, l1))
    chosen = (point.weights != 0) | (l1 == 0)
    # Admitting the worst violators, a limited number at a time, keeps the Hessian small.
    largest = np.sort(violations[~chosen])[-max(100, int(chosen.sum()) // 2) :]
    chosen |= (violations > 0) & (violations >= largest.min(initial=np.inf) * (1 - 1e-9))
    hessian = yield from problem.hessian(point, chosen)
    quadratic = L1Quadratic(
        point.weights[chosen], gradient[chosen], l1[chosen], hessian.diagonal(), hessian.__getitem__
    )
    scales = with_unit_diagonal(hessian, 0)[1]
    goal = max(accuracy * (quadratic.violations() / scales).max(), 1e-13)
    for sweep in range(1, 201):
        yield from (Step(0.0) for _ in quadratic.sweeping([]))
        if sweep % (2 + quadratic.sweeps_worth_a_solve()) == 0:
            yield from (Step(0.0) for _ in quadratic.solving())
            if (quadratic.violations() / scales).max() <= goal:
                break
    direction = np.zeros_like(gradient)
    direction[chosen] = quadratic.weights - point.weights[chosen]
    direction[:, 0] = _summing_to_zero(direction[:, 0])
    return direction
