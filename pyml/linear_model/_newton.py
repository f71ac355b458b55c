"""Newton's method for logistic regression: step to the minimum of the local quadratic approximation."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml.linear_model._coordinate_descent import L1Quadratic, with_unit_diagonal
from pyml.linear_model._fast.active_set import solving_active_set, sweeps_worth_a_solve
from pyml.linear_model._fast.conjugate_gradients import conjugate_gradients, suits_conjugate_gradients
from pyml.linear_model._fast.working_set import working_set
from pyml.linear_model._log_loss import LogLoss, Point, summing_to_zero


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
    elif suits_conjugate_gradients(gradient):
        direction = yield from conjugate_gradients(problem, point, gradient, accuracy)
    else:
        hessian = yield from problem.hessian(point, np.ones(gradient.shape, dtype=bool))
        scaled, scales = with_unit_diagonal(hessian, damping=1e-13)
        solution = np.linalg.solve(scaled, -gradient.ravel() / scales) / scales
        direction = summing_to_zero(solution.reshape(gradient.shape))
    l1_change = problem.l1 * (np.abs(point.weights + direction) - np.abs(point.weights))
    predicted_decrease = -float((gradient * direction + l1_change).sum())
    step_size, after = yield from _backtracking(problem, point, direction, predicted_decrease)
    return Update(point, after, gradient, hessian, direction, step_size, predicted_decrease)


def _backtracking(
    problem: LogLoss, point: Point, direction: Floats, predicted_decrease: float
) -> Work[tuple[float, Point]]:
    rounding = 1e-14 * point.objective + 1e-16
    for halvings in range(60):
        size = 0.5**halvings
        trial = problem.at(point.weights + size * direction)
        if trial.objective <= point.objective - 1e-4 * size * predicted_decrease + rounding:
            return size, trial
        yield Step(0.0)
    return 0.0, point


def _direction_with_l1(problem: LogLoss, point: Point, gradient: Floats, accuracy: float) -> Work[Floats]:
    """Minimise the quadratic plus the L1 penalty by coordinate descent, over a working set of weights."""
    l1 = np.broadcast_to(problem.l1, gradient.shape)
    chosen = working_set(point.weights, gradient, l1)
    hessian = yield from problem.hessian(point, chosen)
    quadratic = L1Quadratic(
        point.weights[chosen], gradient[chosen], l1[chosen], hessian.diagonal(), hessian.__getitem__
    )
    scales = with_unit_diagonal(hessian, 0)[1]
    goal = max(accuracy * (quadratic.violations() / scales).max(), 1e-13)
    for sweep in range(1, 201):
        yield from (Step(0.0) for _ in quadratic.sweeping([]))
        if sweep % (2 + sweeps_worth_a_solve(quadratic)) == 0:
            yield from (Step(0.0) for _ in solving_active_set(quadratic))
            if (quadratic.violations() / scales).max() <= goal:
                break
    direction = np.zeros_like(gradient)
    direction[chosen] = quadratic.weights - point.weights[chosen]
    direction[:, 0] = summing_to_zero(direction[:, 0])
    return direction
