"""Logistic regression, for two classes and for more."""

import copy
import math
from typing import Any

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_number
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats, Indices, Mask
from pyml._math.linalg import centre_in_place, factoring, stacked_columns
from pyml._math.losses import Loss, class_log_probabilities, class_probabilities, class_targets, cross_entropy
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model._base import LinearClassifier
from pyml.linear_model._collinearity import Basis, finding_basis, warn_of_collinearity
from pyml.linear_model._coordinate_descent import with_unit_diagonal
from pyml.linear_model._log_loss import LogLoss, Point
from pyml.linear_model._newton import Update, newton_update
from pyml.linear_model._summary import LogisticSummary, notes_on_columns, standard_errors

_MOST_SUMMARISED = 1000
_MOST_SHOWN = 16
_SOLVERS = ("lbfgs", "liblinear", "newton-cg", "newton-cholesky", "sag", "saga")
_SEPARATION = (
    "separation: a boundary splits {} without error, so larger weights always fit better and no best "
    "weights exist. Use a penalty (a finite C)."
)
_COMPLETE = "Complete " + _SEPARATION.format("the classes")
_PARTIAL = "Quasi-complete " + _SEPARATION.format("off some rows, such as a rare category's,")


class LogisticRegression(LinearClassifier):
    """Class probabilities from linear scores: σ(w·x + b) for two classes, softmax for more.

    It minimises mean cross-entropy + (l1_ratio·Σ|w| + ½(1 − l1_ratio)·Σw²) / (C·n) over n rows, by Newton's
    method from all-zero weights. The intercept is not penalised.

    - `C`: a smaller value shrinks the weights more. `np.inf` is no penalty: plain maximum likelihood, which
      offers `summary()`, and warns of collinear columns and of classes that a boundary separates.
    - `l1_ratio`: 0 is the ridge (L2) penalty, 1 the lasso (L1), which sets weights to exactly zero.
    - `penalty`: an older way to say the same, which overrides `l1_ratio`: "l2", "l1", "elasticnet" (as
      `l1_ratio` says) or None (as `C=np.inf`).
    - `solver`: has no effect, since scikit-learn's solvers reach one optimum, except "liblinear". That
      takes two classes, and penalises b too, as the weight of a column that holds `intercept_scaling`.
    - `class_weight`: None, "balanced", or a dict from label to weight.
    - `fit_intercept`: False holds b at 0.
    - `tol`, `max_iter`: it stops after a step that promised less than tol² of the objective, or warns after
      `max_iter` steps.

    Fitted: `classes_`, `coef_` (classes, columns) and `intercept_` (classes,), with one row for two classes,
    `n_iter_` (1,), and `loss_curve_`, the objective after each step. A tie goes to the first class. Unlike
    scikit-learn's, its `tol` does not depend on the columns' units, so unscaled data converges too.
    """

    loss_curve_: list[float]
    _summary_: LogisticSummary | str

    # Defaults for a subclass whose own constructor stores only the arguments of an earlier release.
    penalty: str | None = "deprecated"
    solver: str = "lbfgs"
    intercept_scaling: float = 1

    def __init__(
        self,
        penalty: str | None = "deprecated",
        *,
        C: float = 1.0,
        l1_ratio: float = 0.0,
        tol: float = 1e-4,
        fit_intercept: bool = True,
        class_weight: Data = None,
        max_iter: int = 100,
        solver: str = "lbfgs",
        intercept_scaling: float = 1,
    ) -> None:
        self.penalty = penalty
        self.C = C
        self.l1_ratio = l1_ratio
        self.tol = tol
        self.fit_intercept = fit_intercept
        self.class_weight = class_weight
        self.max_iter = max_iter
        self.solver = solver
        self.intercept_scaling = intercept_scaling

    def predict_proba(self, X: Data) -> Floats:
        """Return the probability of each class, (rows, classes)."""
        return class_probabilities(self._scores(X))

    def predict_log_proba(self, X: Data) -> Floats:
        """Return the logarithm of `predict_proba`, finite even where the probability rounds to zero."""
        return class_log_probabilities(self._scores(X))

    def summary(self) -> LogisticSummary:
        """Return `coef`, `std_error`, `statistic` (z) and `p_value`, intercept first, with deviance and AIC.

        It needs `C=np.inf` and no `class_weight`. Coefficients are log-odds against the first class, so
        with more than two classes they are `coef_[1:] − coef_[0]`. A row of weight 2 counts as two rows.
        """
        self._check_fitted()
        if isinstance(self._summary_, str):
            raise ValueError(f"This fit has no summary. {self._summary_}")
        return copy.deepcopy(self._summary_)

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield "start" (facts `loss`, `objective`), then "newton" for each update.

        Its facts are `iteration`, `loss`, `objective`, `objective_before`, `step_size` and, each of shape
        (outputs, 1 + columns) with the intercept first, `before`, `gradient`, `direction` and `after` =
        before + step_size·direction. `hessian` solves hessian·direction = −gradient over the flattened
        arrays; it is None with an L1 penalty (which `gradient` leaves out too) or above 16 weights.
        """
        tol = max(check_number("tol", self.tol, at_least=0), 1e-7)  # Its square is at the limit of rounding.
        max_iter = check_count("max_iter", self.max_iter)
        X, codes, weights = self._learn_rows(X, y, sample_weight)
        problem, means = self._pose(X, codes, weights)
        basis = None
        if self._is_unpenalised():
            basis = yield from within(_dropping_dependent_columns(problem, means, weights), 0, 0.1)
        start = np.zeros((len(problem.targets), len(problem.columns)))
        point = problem.at(start)
        self._summary_ = "It did not converge. Raise max_iter."
        self._keep(point.weights, means, [])
        yield Step(0.1, "start", {"loss": point.loss, "objective": point.objective}, self._copy_with)
        remaining = 1.0
        for iteration in range(1, max_iter + 1):
            progress = 1 - 0.9 * 0.8 ** (iteration - 1)
            accuracy = min(max(remaining, 1e-4), 0.2)
            update = yield from within(newton_update(problem, point, accuracy), progress, progress)
            point, remaining = update.after, update.remaining()
            self._keep(point.weights, means, [*self.loss_curve_, point.objective])
            separated = basis is not None and point.loss < 1e-4 and problem.margins(point.scores).min() > 0
            converged = separated or remaining <= tol
            if converged or iteration == max_iter or update.step_size == 0:
                break
            yield Step(progress, "newton", _facts(update, means, iteration), self._copy_with)
        trouble = _COMPLETE if separated else _trouble(problem, update, converged, basis is not None)
        if trouble:
            warn(trouble, ConvergenceWarning)
        if basis is None:
            self._summary_ = "A penalty biases the weights, so their errors would mislead. Fit with C=np.inf."
        else:
            undetermined = basis.undetermined(X, self.fit_intercept)
            warn_of_collinearity(self._input_names(), undetermined)
            self._share_among_dependent_columns(basis, means)
            summarising = self._summarising(
                problem, point, basis, means, undetermined, weights.sum(), trouble
            )
            self._summary_ = yield from within(summarising, progress, 1)
        yield Step(1.0, "newton", _facts(update, means, iteration), self._copy_with)

    def _loss(self) -> Loss:
        return cross_entropy

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        strength = 1 / (check_number("C", self.C, above=0, allow_infinity=True) * total_weight)
        l1_ratio = check_number("l1_ratio", self.l1_ratio, at_least=0, at_most=1)
        check_choice("penalty", self.penalty, ("l1", "l2", "elasticnet", None, "deprecated"))
        strength *= self.penalty is not None
        l1_ratio = {"l1": 1.0, "l2": 0.0}.get(str(self.penalty), l1_ratio)
        return 1 / total_weight, strength * l1_ratio, strength * (1 - l1_ratio)

    def _is_unpenalised(self) -> bool:
        return self.penalty is None or math.isinf(self.C)

    def _intercept_share(self) -> float:
        """Return the factor on b in the penalty: 0, but for the solver "liblinear"."""
        scaling = check_number("intercept_scaling", self.intercept_scaling, above=0)
        if check_choice("solver", self.solver, _SOLVERS) != "liblinear":
            return 0.0
        if len(self.classes_) > 2:
            raise ValueError("solver='liblinear' takes only two classes. Leave solver out.")
        return 0.0 if self._is_unpenalised() else self.fit_intercept / scaling

    def _pose(self, X: Floats, codes: Indices, weights: Floats) -> tuple[LogLoss, Floats]:
        """Pose the problem on centred columns, which spares digits and leaves Newton's path unchanged."""
        factor, l1, l2 = self._objective_terms(weights.sum())
        columns = stacked_columns(np.full(len(X), float(self.fit_intercept)), X)
        share = self._intercept_share()
        # Centring moves the intercept, which a penalty on it would notice.
        centres = self.fit_intercept and share == 0
        means = centre_in_place(columns[1:], weights) if centres else np.zeros(X.shape[1])
        penalised = np.append(share, np.ones(X.shape[1]))
        targets = class_targets(codes, len(self.classes_))
        return LogLoss(columns, targets, factor * weights, l1 * penalised, l2 * penalised**2), means

    def _keep(self, weights: Floats, means: Floats, curve: list[float]) -> None:
        weights = _uncentred(weights, means)
        self.intercept_, self.coef_ = weights[:, 0], weights[:, 1:]
        self.loss_curve_, self.n_iter_ = curve, np.array([len(curve)])

    def _share_among_dependent_columns(self, basis: Basis, means: Floats) -> None:
        coef = basis.spread(self.coef_[:, basis.kept])
        self.coef_, self.intercept_ = coef, self.intercept_ + (self.coef_ - coef) @ means

    def _summarising(
        self,
        problem: LogLoss,
        point: Point,
        basis: Basis,
        means: Floats,
        undetermined: Mask,
        n: float,
        trouble: str,
    ) -> Work[LogisticSummary | str]:
        """Return the summary, or the reason why there is none. The covariance is the inverse Hessian."""
        n_contrasts, first = len(self.classes_) - 1, 0 if self.fit_intercept else 1
        free = np.zeros(point.weights.shape, dtype=bool)
        free[-n_contrasts:, 0], free[-n_contrasts:, 1 + basis.kept] = self.fit_intercept, True
        if trouble not in ("", _PARTIAL):
            return trouble
        if self.class_weight is not None:
            return "Class weights distort the likelihood that the errors come from. Fit without class_weight."
        if not 0 < free.sum() <= _MOST_SUMMARISED:
            return f"It has {free.sum()} coefficients, and a summary takes 1 to {_MOST_SUMMARISED}."
        scaled, scales = with_unit_diagonal((yield from problem.hessian(point, free)), damping=1e-13)
        roots = np.split(
            np.linalg.inv(np.linalg.cholesky(scaled)) / scales / math.sqrt(n), n_contrasts, axis=1
        )
        errors = [
            standard_errors(np.pad(root, ((0, 0), (first, 0))), basis, means, undetermined) for root in roots
        ]
        coef = np.column_stack([self.intercept_, self.coef_])
        names, deviance = self._input_names(), float(2 * n * point.loss)
        return LogisticSummary(
            terms=["intercept", *names][first:],
            coef=(coef[0] if n_contrasts == 1 else coef[1:] - coef[0])[..., first:],
            std_error=(errors[0] if n_contrasts == 1 else np.array(errors))[..., first:],
            aic=deviance + 2 * int(free.sum()),
            df_residual=float(n * n_contrasts - free.sum()),
            notes=notes_on_columns(names, basis, undetermined) + ([trouble] if trouble else []),
            deviance=deviance,
            null_deviance=float(2 * n * _null_loss(problem, self.fit_intercept)),
            classes=[str(label) for label in self.classes_.tolist()],
        )


def _dropping_dependent_columns(problem: LogLoss, means: Floats, weights: Floats) -> Work[Basis]:
    """Zero the columns that add nothing: without a penalty, they would leave the optimum undecided."""
    triangle = yield from within(factoring(problem.columns[1:] * np.sqrt(weights)), 0, 0.8)
    basis = yield from within(finding_basis(triangle, means, weights), 0.8, 1)
    problem.columns[1 + basis.dependent] = 0
    return basis


def _trouble(problem: LogLoss, last: Update, converged: bool, unpenalised: bool) -> str:
    """Say why the last update did not reach an optimum; nothing if it did."""
    if not converged:
        return "LogisticRegression stopped before it converged. Raise max_iter, or lower C."
    if unpenalised:
        # A step that still helps some rows and harms none could be repeated for ever.
        gains = problem.margins(last.after.scores - last.before.scores)
        if gains.max() > 0.1 and gains.min() > -1e-3 * gains.max():
            return _PARTIAL
    return ""


def _null_loss(problem: LogLoss, has_intercept: bool) -> float:
    """Return the loss of the best model with no columns: the entropy of the classes' shares."""
    shares = problem.targets @ problem.shares
    shares = np.append(shares, 1 - shares) if len(shares) == 1 else shares
    return -float(shares[shares > 0] @ np.log(shares[shares > 0])) if has_intercept else math.log(len(shares))


def _uncentred(weights: Floats, means: Floats) -> Floats:
    return np.column_stack([weights[:, 0] - weights[:, 1:] @ means, weights[:, 1:]])


def _facts(update: Update, means: Floats, iteration: int) -> dict[str, Any]:
    """Restate an update for the columns as they were given, before centring."""
    offsets, hessian = np.append(0, means), None
    if update.hessian is not None and len(update.hessian) <= _MOST_SHOWN:
        shift = np.eye(len(offsets))
        shift[0] += offsets
        shift = np.einsum("ab,ij->aibj", np.eye(len(update.gradient)), shift).reshape(update.hessian.shape)
        hessian = shift.T @ update.hessian @ shift
    return {
        "iteration": iteration,
        "loss": update.after.loss,
        "objective": update.after.objective,
        "objective_before": update.before.objective,
        "step_size": update.step_size,
        "before": _uncentred(update.before.weights, means),
        "gradient": update.gradient + update.gradient[:, :1] * offsets,
        "hessian": hessian,
        "direction": _uncentred(update.direction, means),
        "after": _uncentred(update.after.weights, means),
    }
