"""Find Newton's direction without forming the Hessian, where there are many weights."""

from collections.abc import Callable

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml._math.linalg import gram_matrix
from pyml.linear_model._coordinate_descent import DAMPING, with_unit_diagonal
from pyml.linear_model._log_loss import LogLoss, Point, summing_to_zero

# Above these many weights, forming a Hessian costs more than a few dozen products with it.
_MOST_TERMS = 160
_MOST_SOFTMAX_WEIGHTS = 64


def suits_conjugate_gradients(gradient: Floats) -> bool:
    """Tell whether there are too many weights (outputs, terms) to form the Hessian."""
    return gradient.size > (_MOST_TERMS if len(gradient) == 1 else _MOST_SOFTMAX_WEIGHTS)


def conjugate_gradients(problem: LogLoss, point: Point, gradient: Floats, accuracy: float) -> Work[Floats]:
    """Solve Newton's equation from products with the Hessian alone, each about the cost of a gradient."""
    precondition = yield from _preconditioner(problem, point)
    direction, residual = np.zeros_like(gradient), summing_to_zero(-gradient)
    search = summing_to_zero(precondition(residual))
    first_size = size = np.vdot(residual, search)
    for _ in range(min(2 * gradient.size, 500)):
        hessian_search = problem.hessian_times(point, search)
        curvature = np.vdot(search, hessian_search)
        if curvature <= 0:
            break
        direction = direction + size / curvature * search
        residual = residual - size / curvature * hessian_search
        guess = summing_to_zero(precondition(residual))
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
        inverses[output] = _damped_inverse(block + np.diag(problem.l2))
        yield Step(0.0)
    return lambda residual: np.einsum("kij,kj->ki", inverses, residual)


def _damped_inverse(hessian: Floats) -> Floats:
    """Invert a Hessian that may be flat in some directions, whatever the units of its weights."""
    scaled, scales = with_unit_diagonal(hessian, DAMPING)
    inverse: Floats = np.linalg.inv(scaled) / scales / scales[:, None]
    return inverse
