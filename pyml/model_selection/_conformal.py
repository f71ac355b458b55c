"""Prediction intervals for any regressor, from the errors that it makes on held-out rows."""

import math
from numbers import Integral
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_rows, as_targets
from pyml._core.check_params import check_count, check_number
from pyml._core.steps import Steps, as_part, within
from pyml._core.types import Data, Floats, Seed
from pyml._core.wrappers import Wrapper, final_step
from pyml.base import RegressorMixin, clone, fitting, predicting
from pyml.frozen import FrozenEstimator
from pyml.model_selection._splitters import KFold, splits_for
from pyml.model_selection._trials import Trials
from pyml.model_selection._validation import predicting_held_out


class ConformalRegressor(RegressorMixin, Wrapper):
    """Give each prediction an interval that holds the true value for a share `coverage` of new rows.

    Cross-validation gives n absolute errors. A new row's error is about equally likely to take any of the
    n + 1 places among them, so the half-width is the ⌈(n + 1)·coverage⌉-th smallest. The share holds on
    average over rows like the training rows, and not for each kind of row.

    - `estimator`: a `TransformedTargetRegressor` has its errors measured on its transformed scale, so a log
      target gives intervals from prediction / factor to prediction · factor. A `FrozenEstimator` is not
      fitted again, and all rows measure its errors, so they must not be its training rows.
    - `cv`, `n_jobs`: as in `cross_validate`, but a number of folds shuffles the rows by `random_state`,
      because the folds of a sorted file are unlike new rows.

    Fitted: `estimator_` (on all rows), the sorted absolute errors `residuals_`, and `half_width_`.
    scikit-learn has no such class.
    """

    def __init__(
        self,
        estimator: Any,
        *,
        coverage: float = 0.9,
        cv: Any = 5,
        n_jobs: int | None = None,
        random_state: Seed = 0,
    ) -> None:
        self.estimator, self.coverage = estimator, coverage
        self.cv, self.n_jobs, self.random_state = cv, n_jobs, random_state

    def _fit_steps(self, X: Data, y: Data, groups: Data = None, **params: Any) -> Steps:
        """The steps of the fit to all rows pass through, with snapshots of the inner model alone."""
        estimator, X = self._check_inner("estimator", self.estimator), as_rows(X)
        y = as_targets(y, len(X))
        _conformal_rank(len(y), self.coverage)
        self.estimator_ = yield from within(fitting(clone(estimator), X, y, **params), 0, 0.2)
        if isinstance(estimator, FrozenEstimator):
            rows, predicted = (
                np.arange(len(y)),
                np.ravel((yield from within(predicting(estimator, X), 0.2, 1))),
            )
        else:
            splits = splits_for(self._splitter(groups), estimator, X, y, groups)
            work = predicting_held_out(estimator, Trials(X, y, fit_params=params), splits, n_jobs=self.n_jobs)
            rows, predicted = yield from within(as_part(work, 0, 1), 0.2, 1)
        self.residuals_ = np.sort(np.abs(self._on_model_scale(y[rows]) - self._on_model_scale(predicted)))
        self.half_width_ = self._half_width(self.coverage)

    def predict(self, X: Data) -> Any:
        """Return the predictions of the estimator, fitted to all rows."""
        return self._wrapped.predict(X)

    def predict_interval(self, X: Data, coverage: float | None = None) -> Floats:
        """Return each row's lower and upper bound (rows, 2). Another `coverage` needs no new fit."""
        centres = self._on_model_scale(np.ravel(self.predict(X)))
        half_width = self.half_width_ if coverage is None else self._half_width(coverage)
        bounds: Floats = centres[:, None] + [-half_width, half_width]
        scaled = self._transformed_target()
        return bounds if scaled is None else np.asarray(scaled._restore_bounds(bounds))

    def _splitter(self, groups: Data) -> Any:
        if groups is not None or not (self.cv is None or isinstance(self.cv, Integral)):
            return self.cv
        n_folds = 5 if self.cv is None else check_count("cv", self.cv, at_least=2)
        return KFold(n_folds, shuffle=True, random_state=self.random_state)

    def _half_width(self, coverage: float) -> float:
        return float(self.residuals_[_conformal_rank(len(self.residuals_), coverage) - 1])

    def _transformed_target(self) -> Any:
        """Return the `TransformedTargetRegressor` at the end of the model, if there is one."""
        model = self.estimator_
        model = final_step(model.estimator if isinstance(model, FrozenEstimator) else model)
        return model if hasattr(type(model), "_restore_bounds") else None

    def _on_model_scale(self, values: Floats) -> Floats:
        scaled = self._transformed_target()
        return values if scaled is None else np.asarray(scaled._transform(values))


def _conformal_rank(n_errors: int, coverage: float) -> int:
    coverage = check_number("coverage", coverage, above=0, below=1)
    # Rounding keeps 0.7 × 10 from counting as a little more than 7.
    rank = max(1, math.ceil(round((n_errors + 1) * coverage, 9)))
    if rank > n_errors:
        needed = math.ceil(round(coverage / (1 - coverage), 9))
        raise ValueError(
            f"Intervals with a coverage of {100 * coverage:g}% need the errors of at least {needed:,} rows, "
            f"but have {n_errors:,} sample(s). Add rows, or lower the coverage."
        )
    return rank
