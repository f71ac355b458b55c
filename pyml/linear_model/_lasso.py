"""Least squares with a penalty on the weights' sizes, which sets some of them to exactly zero."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix, as_targets
from pyml._core.check_params import check_count, check_number
from pyml._core.sklearn_compat import portable, warn
from pyml._core.steps import Step, Steps, Work, as_part, run, within
from pyml._core.types import Data, Floats
from pyml._math.linalg import (
    centred_columns,
    row_products,
    squared_lengths,
    stacked_columns,
)
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model._base import LinearRegressor
from pyml.linear_model._coordinate_descent import L1Quadratic
from pyml.linear_model._fast.active_set import solving_active_set, sweeps_worth_a_solve
from pyml.linear_model._fast.hessian_rows import hessian_rows


@dataclass
class _Problem:
    """½·MSE + l1·Σ|w| + ½·l2·Σw², which needs of the rows only H = XᵀX/n + l2·I, Xᵀy/n and yᵀy/n."""

    quadratic: L1Quadratic
    xy: Floats
    yy: float
    l2: float

    def objective(self) -> float:
        """Return the objective at the present weights."""
        return self._smooth_part() + float(self.quadratic.l1 @ np.abs(self.quadratic.weights))

    def violation(self) -> float:
        """Return the steepest slope left along any weight, as if X and y had unit scale."""
        scales = np.sqrt(self.quadratic.curvatures) * np.sqrt(self.yy)
        return float((self.quadratic.violations() / np.where(scales > 0, scales, np.inf)).max())

    def dual_gap(self) -> float:
        """Return a bound on how much further the objective could fall."""
        gradient, l1 = self.quadratic.gradient, float(self.quadratic.l1[0])
        if l1 == 0:
            return float(gradient @ gradient) / (2 * self.l2) if self.l2 else self.objective()
        # Residuals, shrunk until no column's product with them exceeds l1, prove a floor.
        shrink = l1 / max(l1, float(np.abs(gradient).max()))
        floor = shrink * (self.yy - float(self.xy @ self.quadratic.weights)) - shrink**2 * self._smooth_part()
        return max(self.objective() - floor, 0)

    def _smooth_part(self) -> float:
        return max(self.yy + float(self.quadratic.weights @ (self.quadratic.gradient - self.xy)), 0) / 2


def _descending(problem: _Problem, max_iter: int, tol: float) -> Steps:
    """Sweep over the weights until none wants to move, solving for the non-zero ones as their signs settle.

    Yields "sweep" and "solve", with the facts `iteration`, `objective_before`, `objective`, `threshold`
    (l1) and, of shape (columns,), `before` and `after`. "sweep" adds `pull` and `curvature`, for which
    after = sign(pull)·max(|pull| − threshold, 0) / curvature; "solve" adds `gradient`, without L1.
    """
    quadratic, sweeps_since_solve = problem.quadratic, 0

    def facts_before() -> dict[str, Any]:
        known = {"iteration": sweep, "threshold": float(quadratic.l1[0])}
        return known | {"before": quadratic.weights, "objective_before": problem.objective()}

    def step(kind: str, facts: dict[str, Any]) -> Step:
        return Step(
            1 - 0.9**sweep, kind, facts | {"after": quadratic.weights, "objective": problem.objective()}
        )

    for sweep in range(1, max_iter + 1):
        facts, pulls = facts_before(), list[float]()
        yield from (Step(1 - 0.9**sweep) for _ in quadratic.sweeping(pulls))
        yield step("sweep", facts | {"pull": np.array(pulls), "curvature": quadratic.curvatures})
        signs = np.sign(facts["before"])
        settled = np.array_equal(np.sign(quadratic.weights), signs)
        sweeps_since_solve += 1
        is_due = sweeps_since_solve > sweeps_worth_a_solve(quadratic) + (0 if settled else 3)
        if is_due and problem.violation() > 1e-14:
            facts, sweeps_since_solve = facts_before() | {"gradient": quadratic.gradient}, 0
            yield from (Step(1 - 0.9**sweep) for _ in solving_active_set(quadratic))
            yield step("solve", facts)
            settled &= np.array_equal(np.sign(quadratic.weights), signs)
        if problem.violation() <= max(tol * settled, 1e-13):
            return
    warn(
        f"Coordinate descent had not converged after {max_iter} sweeps. Raise max_iter or alpha.",
        ConvergenceWarning,
    )


def _problem_of(columns: Floats, n: float, l1: float, l2: float) -> Work[_Problem]:
    """Pose the problem at all-zero weights, given the columns of X and then y, (columns + 1, rows)."""
    X, y = columns[:-1], columns[-1:]
    row = yield from hessian_rows(X, n, l2)
    xy, yy = row_products(y, X)[0] / n, float(squared_lengths(y)[0] / n)
    quadratic = L1Quadratic(np.zeros(len(X)), -xy, np.full(len(X), l1), squared_lengths(X) / n + l2, row)
    return _Problem(quadratic, xy, yy, l2)


def _limits(max_iter: int, tol: float) -> tuple[int, float]:
    return check_count("max_iter", max_iter), check_number("tol", tol, at_least=0)


class ElasticNet(LinearRegressor):
    """Minimises ½·MSE + alpha·(l1_ratio·Σ|w| + ½(1 − l1_ratio)·Σw²): a blend of the lasso and ridge.

    Coordinate descent gives each weight in turn its best value. Once the signs settle, one linear solve
    takes the non-zero weights to the exact optimum. The intercept is not penalised.

    - `alpha`: the strength of the penalty. It depends on the columns' units, so scale them first.
    - `l1_ratio`: 1 is the lasso, and 0 is ridge. Between them, correlated columns share their weight.
    - `fit_intercept`: False holds b at 0.
    - `tol`, `max_iter`: it stops once the signs hold and no slope, in standardised units, is above `tol`
      (scikit-learn's bounds the dual gap instead), or warns after `max_iter` sweeps.

    Fitted: `coef_` (columns,), `intercept_`, `n_iter_` (sweeps), `loss_curve_` (the objective after each
    sweep or solve) and `dual_gap_`, a bound on how far the objective is above its minimum.
    """

    n_iter_: int
    loss_curve_: list[float]
    dual_gap_: float

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        l1_ratio: float = 0.5,
        fit_intercept: bool = True,
        max_iter: int = 1000,
        tol: float = 1e-4,
    ) -> None:
        self.alpha = alpha
        self.l1_ratio = l1_ratio
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter
        self.tol = tol

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield "start" (fact `objective`), then the steps of `_descending`."""
        limits = _limits(self.max_iter, self.tol)
        X, y, weights = self._learn_rows(X, y, sample_weight)
        _, l1, l2 = self._objective_terms(weights.sum())
        columns, means = centred_columns(X, y, weights=weights, centre=self.fit_intercept)
        problem = yield from within(_problem_of(columns, weights.sum(), l1, l2), 0, 0.5)

        def keep(sweeps: int, curve: list[float]) -> None:
            self._keep_weights(problem.quadratic.weights, means)
            self.n_iter_, self.loss_curve_, self.dual_gap_ = sweeps, curve, problem.dual_gap()

        keep(0, [])
        yield Step(0.5, "start", {"objective": problem.objective()}, self._copy_with)
        for step in within(_descending(problem, *limits), 0.5, 1):
            if step.kind:
                keep(step.facts["iteration"], [*self.loss_curve_, step.facts["objective"]])
            yield replace(step, snapshot=self._copy_with) if step.kind else step
        yield Step(1.0)

    def _shape_for_column_target(self) -> None:
        self._make_intercept_an_array()

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        alpha = check_number("alpha", self.alpha, at_least=0)
        l1_ratio = check_number("l1_ratio", self.l1_ratio, at_least=0, at_most=1)
        return 1 / total_weight, alpha * l1_ratio, alpha * (1 - l1_ratio)


class Lasso(ElasticNet):
    """Minimises ½·MSE + alpha·Σ|w|, which drops columns: a larger `alpha` sets more weights to exactly zero.

    A textbook's RSS + λ·Σ|w| over n rows is `alpha` = λ / 2n. This is `ElasticNet` with `l1_ratio=1`, and
    has its other settings (`fit_intercept`, `max_iter`, `tol`) and its fitted attributes.
    """

    l1_ratio = 1.0

    def __init__(
        self, alpha: float = 1.0, *, fit_intercept: bool = True, max_iter: int = 1000, tol: float = 1e-4
    ) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter
        self.tol = tol


@portable
def lasso_path(
    X: Data, y: Data, *, eps: float = 1e-3, alphas: Data = 100, max_iter: int = 1000, tol: float = 1e-4
) -> tuple[Floats, Floats, Floats]:
    """Fit the lasso at many penalties, each from the last: return `alphas`, `coefs` and `dual_gaps`.

    `alphas` lists the penalties, or counts them: they then fall, evenly on a log scale, from the smallest
    that keeps every weight at zero to `eps` times that. They are returned largest first, and `coefs` has
    the shape (columns, alphas). There is no intercept, so centre X and y first. `max_iter` and `tol` are
    those of `Lasso`.
    """
    return run(tracing_lasso_path(X, y, eps=eps, alphas=alphas, max_iter=max_iter, tol=tol))


def tracing_lasso_path(
    X: Data, y: Data, *, eps: float = 1e-3, alphas: Data = 100, max_iter: int = 1000, tol: float = 1e-4
) -> Work[tuple[Floats, Floats, Floats]]:
    """Compute `lasso_path`, with pauses."""
    limits, eps = _limits(max_iter, tol), check_number("eps", eps, above=0, at_most=1)
    X = as_matrix(X)
    problem = yield from within(_problem_of(stacked_columns(X, as_targets(y, len(X))), len(X), 0, 0), 0, 0)
    if np.ndim(alphas) == 0:
        largest = np.abs(problem.xy).max() or 1e-15
        penalties = largest * np.geomspace(1, eps, check_count("alphas", alphas))
    else:
        listed = as_targets(alphas, name="alphas").tolist()
        penalties = np.sort([check_number("Each of alphas", alpha, at_least=0) for alpha in listed])[::-1]
    coefs, gaps = np.empty((X.shape[1], len(penalties))), np.empty(len(penalties))
    for index, alpha in enumerate(penalties):
        problem.quadratic.l1 = np.full(X.shape[1], alpha)
        yield from as_part(_descending(problem, *limits), index, len(penalties))
        coefs[:, index], gaps[index] = problem.quadratic.weights, problem.dual_gap()
    return penalties, coefs, gaps
