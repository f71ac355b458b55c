"""Linear models that learn by walking downhill."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_number, random_generator
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats, Seed
from pyml._math.epochs import History, Rows, pausing_batches, set_aside
from pyml._math.linalg import product, row_products, stacked_columns
from pyml._math.losses import Loss, class_probabilities, class_targets, cross_entropy, hinge
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model._base import LinearClassifier, LinearModel, LinearRegressor

_LOSSES: dict[str, Loss] = {"log_loss": cross_entropy, "hinge": hinge}

# An objective this many times its starting value is taken never to come back.
_DIVERGED = 1e4


@dataclass(frozen=True)
class _Objective:
    """The objective: mean loss + ½Σ l2·w², over weights (outputs, terms) with the intercept first."""

    loss: Loss
    l2: Floats

    @np.errstate(over="ignore", invalid="ignore")
    def at(self, weights: Floats, rows: Rows) -> tuple[float, float, Floats]:
        """Return the mean loss, the objective and its gradient on these rows."""
        losses, slopes = self.loss(product(weights, rows.columns), rows.targets)
        shares, decay = rows.weights / rows.weights.sum(), self.l2 * weights
        loss = float((losses * shares).sum())
        gradient = row_products(slopes * shares, rows.columns) + decay
        return loss, loss + float(np.vdot(decay, weights)) / 2, gradient


class _GradientDescent(LinearModel):
    """Repeats weights ← weights − learning_rate·gradient, from all-zero weights."""

    n_iter_: int
    loss_curve_: list[float]
    validation_loss_curve_: list[float] | None

    def __init__(
        self,
        *,
        learning_rate: float = 0.1,
        alpha: float = 0.0,
        batch_size: int | None = None,
        max_iter: int = 1000,
        tol: float = 1e-4,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        n_iter_no_change: int = 10,
        fit_intercept: bool = True,
        random_state: Seed = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.alpha = alpha
        self.batch_size = batch_size
        self.max_iter = max_iter
        self.tol = tol
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.n_iter_no_change = n_iter_no_change
        self.fit_intercept = fit_intercept
        self.random_state = random_state

    def _descending(self, X: Floats, targets: Floats, row_weights: Floats) -> Steps:
        """Yield "start", "epoch" for each pass over the rows, and "restore" if an earlier one was best.

        All have the facts `iteration`, `objective` and `validation_loss` (None without early stopping).
        "epoch" adds `loss` (without the penalty), `objective_before`, `step_size`, `batches` and, each of
        shape (outputs, 1 + columns) with the intercept first, `before`, `gradient` (summed over the
        batches) and `after` = before − step_size·gradient.
        """
        rate = check_number("learning_rate", self.learning_rate, above=0)
        max_iter = check_count("max_iter", self.max_iter)
        patience = check_count("n_iter_no_change", self.n_iter_no_change)
        tol = check_number("tol", self.tol, at_least=0)
        size = len(X) if self.batch_size is None else check_count("batch_size", self.batch_size)
        alpha = check_number("alpha", self.alpha, at_least=0)
        random, stratify = random_generator(self.random_state), self._estimator_type == "classifier"
        rows = Rows(stacked_columns(np.full(len(X), float(self.fit_intercept)), X), targets, row_weights)
        rows, held_out = set_aside(rows, self.early_stopping, self.validation_fraction, stratify, random)
        problem, scale = (
            _Objective(self._loss(), np.append(0, np.full(X.shape[1], alpha))),
            _GradientScale.of(rows),
        )
        weights, history = np.zeros((len(targets), len(rows.columns))), History(tol=0)

        def record(objective: float) -> dict[str, Any]:
            return history.record(weights, objective, problem.at(weights, held_out)[0] if held_out else None)

        def snapshot() -> "_GradientDescent":
            return self._copy_with(**self._coefficients(weights), **history.attributes())

        _, start, gradient = problem.at(weights, rows)
        yield Step(0.0, "start", record(start), snapshot)
        for epoch in range(1, max_iter + 1):
            if size < len(rows):
                batches = _summing_batch_gradients(problem, weights, rows, size, rate, random)
                gradient = yield from within(batches, (epoch - 1) / max_iter, epoch / max_iter)
            with np.errstate(over="ignore", invalid="ignore"):
                after = weights - rate * gradient
            loss, objective, next_gradient = problem.at(after, rows)
            if not math.isfinite(objective):
                break
            facts = {"loss": loss, "step_size": rate, "batches": math.ceil(len(rows) / size)}
            update = {"before": weights, "gradient": gradient, "after": after}
            weights, gradient = after, next_gradient
            yield Step(epoch / max_iter, "epoch", record(objective) | facts | update, snapshot)
            converged = scale.largest_slope(gradient) <= tol or history.epochs_without_gain >= patience
            if converged or objective > _DIVERGED * start:
                break
        is_steady = size >= len(rows) and problem.loss is not hinge
        promised = rate * float(np.vdot(gradient, gradient)) if is_steady else None
        if not math.isfinite(objective) or _overshoots(history.objectives, promised):
            self._warn(f"The loss did not fall: the step is too large. Lower learning_rate (now {rate:g})")
        elif not converged:
            self._warn(f"Gradient descent had not converged after {max_iter} epochs. Raise max_iter")
        weights = history.best_weights
        vars(self).update(vars(snapshot()))
        if history.best_epoch < history.epoch:
            yield Step(1.0, "restore", history.best_facts(), snapshot)
        yield Step(1.0)

    def _coefficients(self, weights: Floats) -> dict[str, Any]:
        raise NotImplementedError

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        return 1 / total_weight, 0, self.alpha

    def _warn(self, advice: str) -> None:
        warn(f"{advice}, or scale the columns.", ConvergenceWarning)


def _overshoots(objectives: list[float], promised: float | None) -> bool:
    """Tell whether the last epoch went up, or bounced across the valley to no lower a point.

    `promised` is the fall that the slope predicts. A small enough step on a smooth objective keeps
    part of that promise. Batches and the hinge promise nothing (None), and must only end below the start.
    """
    *earlier, last = objectives
    noise = 1e-9 * earlier[0]
    if promised is None:
        return last > earlier[0] + noise
    return last > min(earlier) + noise or (last >= min(earlier) and promised > noise)


def _summing_batch_gradients(
    problem: _Objective, weights: Floats, rows: Rows, size: int, rate: float, random: np.random.Generator
) -> Work[Floats]:
    """Step downhill on each batch in turn, and return the sum of the gradients that were followed."""
    total, between_pauses = np.zeros_like(weights), pausing_batches(size * weights.size)
    for index, batch in enumerate(rows.batches(size, random), start=1):
        with np.errstate(over="ignore", invalid="ignore"):
            total += problem.at(weights - rate * total, batch)[2]
        if index % between_pauses == 0:
            yield Step(min(1, index * size / len(rows)))
    return total


@dataclass(frozen=True)
class _GradientScale:
    """Measures a gradient as if the data were standardised, so that no unit or offset hides a slope."""

    means: Floats
    spreads: Floats

    @classmethod
    def of(cls, rows: Rows) -> "_GradientScale":
        """Learn the scale of the columns, of which the first is the intercept's, and of the targets."""
        means = rows.columns.mean(axis=1) * rows.columns[0, 0]
        means[0] = 0
        spreads = np.array([np.abs(rest).mean() for rest in map(np.subtract, rows.columns, means)])
        spreads = np.where(spreads > 1e-12 * np.abs(means), spreads, np.inf)
        return cls(means, spreads * (rows.targets.std() if np.ptp(rows.targets) else 1))

    def largest_slope(self, gradient: Floats) -> float:
        """Return the steepest slope along any one weight."""
        return float((np.abs(gradient - gradient[:, :1] * self.means) / self.spreads).max())


class GradientDescentRegressor(LinearRegressor, _GradientDescent):
    """A line fitted by repeating w ← w − learning_rate·gradient from zero, on ½·MSE + ½·alpha·Σw².

    - `learning_rate`: the size of every step. If it is too large the loss grows, and fitting stops with a
      warning. The columns are used as given, so scale them first.
    - `alpha`: the strength of the penalty, which spares the intercept.
    - `batch_size`: the rows behind each step. None is all of them; 1 is stochastic gradient descent.
    - `max_iter`: the most epochs (passes over the rows), after which it warns.
    - `tol`, `n_iter_no_change`: it stops once no slope, in standardised units, is above `tol`, or after
      that many epochs with no new lowest loss. It keeps the weights of the best epoch.
    - `early_stopping`: judge the epochs by the loss on a `validation_fraction` of the rows, set aside.
    - `fit_intercept`: False holds b at 0.
    - `random_state`: seeds the batches and the validation rows.

    Fitted: `coef_` (columns,), `intercept_`, `n_iter_`, and for each epoch `loss_curve_` (the objective)
    and `validation_loss_curve_` (the mean loss; None without early stopping). The objective is that of
    scikit-learn's `SGDRegressor`, but the step is constant and by default uses every row.
    """

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X, y, weights = self._learn_rows(X, y, sample_weight)
        yield from self._descending(X, stacked_columns(y), weights)

    def _coefficients(self, weights: Floats) -> dict[str, Any]:
        return {"intercept_": float(weights[0, 0]), "coef_": weights[0, 1:]}


class GradientDescentClassifier(LinearClassifier, _GradientDescent):
    """A linear boundary fitted by repeating w ← w − learning_rate·gradient, on mean loss + ½·alpha·Σw².

    `loss` is "log_loss", for logistic regression (softmax with more than two classes), or "hinge", for a
    linear support vector machine (each class against the rest), which has no `predict_proba`.
    `class_weight` is None, "balanced", or a dict from label to weight. The other settings are those of
    `GradientDescentRegressor`.

    Fitted: `classes_`, `coef_` (classes, columns) and `intercept_` (classes,), with one row for two classes,
    `n_iter_`, `loss_curve_` and `validation_loss_curve_`. A tie goes to the first class.
    """

    def __init__(
        self,
        loss: str = "log_loss",
        *,
        learning_rate: float = 0.1,
        alpha: float = 0.0,
        batch_size: int | None = None,
        max_iter: int = 1000,
        tol: float = 1e-4,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        n_iter_no_change: int = 10,
        fit_intercept: bool = True,
        class_weight: Data = None,
        random_state: Seed = None,
    ) -> None:
        super().__init__(
            learning_rate=learning_rate,
            alpha=alpha,
            batch_size=batch_size,
            max_iter=max_iter,
            tol=tol,
            early_stopping=early_stopping,
            validation_fraction=validation_fraction,
            n_iter_no_change=n_iter_no_change,
            fit_intercept=fit_intercept,
            random_state=random_state,
        )
        self.loss = loss
        self.class_weight = class_weight

    @property
    def predict_proba(self) -> Any:
        """`predict_proba(X)` returns the probability of each class, (rows, classes). It needs log loss."""
        if self.loss != "log_loss":
            raise AttributeError("Only loss='log_loss' gives probabilities. Use decision_function instead.")

        def predict_proba(X: Data) -> Floats:
            return class_probabilities(self._scores(X))

        return predict_proba

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X, codes, weights = self._learn_rows(X, y, sample_weight)
        yield from self._descending(X, class_targets(codes, len(self.classes_)), weights)

    def _loss(self) -> Loss:
        return _LOSSES[check_choice("loss", self.loss, _LOSSES)]

    def _coefficients(self, weights: Floats) -> dict[str, Any]:
        return {"intercept_": weights[:, 0], "coef_": weights[:, 1:]}
