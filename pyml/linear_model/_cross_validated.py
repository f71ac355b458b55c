"""Ridge regression and the lasso, with the strength of the penalty chosen by cross-validation."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_targets, as_weights
from pyml._core.check_params import check_count, check_flag, check_number
from pyml._core.steps import Step, Steps, Work, as_part, within
from pyml._core.types import Data, Floats
from pyml._math.linalg import centred_columns, counted_rows
from pyml.base import RegressorMixin, fitting
from pyml.linear_model._base import LinearRegressor
from pyml.linear_model._lasso import Lasso, tracing_lasso_path
from pyml.linear_model._ridge import Ridge
from pyml.metrics._scorers import get_scorer, scoring_model
from pyml.model_selection._splitters import splits_for

# The share of a fit's progress that goes to choosing alpha.
_SEARCH = 0.9


class RidgeCV(LinearRegressor):
    """`Ridge` with the best of `alphas`. A tie goes to the first.

    With `cv=None` it leaves out one row at a time, which needs no refit: a row's held-out residual is its
    residual / (1 − its leverage). Any other `cv` is as in `cross_validate`. `scoring` is a scorer or its
    name; None is the negative mean squared error with `cv=None`, and R² otherwise. `fit_intercept=False`
    holds b at 0.

    Fitted: `alpha_`, `best_score_`, `coef_` (columns,) and `intercept_`. With `store_cv_results` and
    `cv=None`, `cv_results_` (rows, alphas) has the held-out squared errors or, with `scoring`, predictions.
    """

    def __init__(
        self,
        alphas: Data = (0.1, 1.0, 10.0),
        *,
        fit_intercept: bool = True,
        scoring: Any = None,
        cv: Any = None,
        store_cv_results: bool = False,
    ) -> None:
        self.alphas = alphas
        self.fit_intercept = fit_intercept
        self.scoring = scoring
        self.cv = cv
        self.store_cv_results = store_cv_results

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        check_flag("fit_intercept", self.fit_intercept)
        if check_flag("store_cv_results", self.store_cv_results) and self.cv is not None:
            raise ValueError("store_cv_results needs cv=None. For the scores of folds, use GridSearchCV.")
        alphas = as_targets(np.ravel(self.alphas), name="alphas")
        for alpha in alphas.tolist():
            check_number("Each of alphas", alpha, at_least=0, above=0 if self.cv is None else None)
        X = self._learn_input(X)
        y, weights = as_targets(y, len(X)), as_weights(sample_weight, len(X))
        search = self._leaving_one_out if self.cv is None else self._scoring_folds
        scores = yield from within(search(X, y, weights, alphas), 0, _SEARCH)
        if np.isnan(scores).all():
            raise ValueError("No alpha has a score on every split. Use fewer folds, or another scoring.")
        self.alpha_, self.best_score_ = float(alphas[np.nanargmax(scores)]), float(np.nanmax(scores))
        best = Ridge(self.alpha_, fit_intercept=self.fit_intercept)
        yield from within(fitting(best, X, y, sample_weight=weights), _SEARCH, 1)
        self.coef_, self.intercept_ = best.coef_, best.intercept_

    def _leaving_one_out(self, X: Floats, y: Floats, weights: Floats, alphas: Floats) -> Work[Floats]:
        if np.count_nonzero(weights) < 2:
            raise ValueError("Leaving one row out needs two rows, but there is 1 sample. Add rows.")
        residuals = np.zeros((len(X), len(alphas)))
        residuals[weights > 0] = _held_out_residuals(*counted_rows(X, y, weights), alphas, self.fit_intercept)
        yield Step(0.5)
        if self.scoring is None:
            results = weights[:, None] * residuals**2
            scores: Floats = -results.mean(axis=0)
        else:
            results, scores = y[:, None] - residuals, np.empty(len(alphas))
            for index, predicted in enumerate(results.T):
                work = self._scoring(_GivenPredictions(), predicted, y, weights)
                scores[index] = yield from within(work, 0.5, 0.5)
        if self.store_cv_results:
            self.cv_results_ = results
        return scores

    def _scoring_folds(self, X: Floats, y: Floats, weights: Floats, alphas: Floats) -> Work[Floats]:
        splits = splits_for(self.cv, self, X, y)
        scores = np.empty((len(alphas), len(splits)))
        for done, (index, fold) in enumerate(np.ndindex(scores.shape)):
            model, (train, test) = Ridge(alphas.item(index), fit_intercept=self.fit_intercept), splits[fold]
            work = fitting(model, X[train], y[train], sample_weight=weights[train])
            yield from as_part(work, 2 * done, 2 * scores.size)
            scoring = self._scoring(model, X[test], y[test], weights[test])
            scores[index, fold] = yield from as_part(scoring, 2 * done + 1, 2 * scores.size)
        means: Floats = scores.mean(axis=1)
        return means

    def _scoring(self, model: Any, X: Floats, y: Floats, weights: Floats) -> Work[float]:
        scorers = {"score": get_scorer(self.scoring)}
        scores = yield from scoring_model(scorers, model, X, y, None if (weights == 1).all() else weights)
        return scores["score"]

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        return 2, 0, 2 * self.alpha_

    def _shape_for_column_target(self) -> None:
        self._make_intercept_an_array()


class _GivenPredictions(RegressorMixin):
    """Lets a scorer, which asks a model, judge predictions that are already known."""

    def predict(self, X: Floats) -> Floats:
        return X


def _held_out_residuals(X: Floats, y: Floats, weights: Floats, alphas: Floats, centre: bool) -> Floats:
    """Return each row's residual under the ridge fit to all other rows: (rows, alphas).

    With X = USVᵀ, the fit keeps the share s² / (s² + alpha) of y along each column of U.
    """
    columns, _ = centred_columns(X, y, weights=weights, centre=centre)
    U, singular, _ = np.linalg.svd(columns[:-1].T, full_matrices=False)
    spans = singular > 1e-13 * singular[0]
    U, target = U[:, spans], columns[-1]
    left_over, along = alphas / (singular[spans, None] ** 2 + alphas), target @ U
    residuals, slack = U @ (left_over * along[:, None]), U**2 @ left_over
    # Where U and the intercept span everything, these terms are only rounding error, which could dominate.
    if U.shape[1] + centre < len(U):
        residuals += (target - U @ along)[:, None]
        slack += (1 - centre * weights / weights.sum() - (U**2).sum(axis=1)).clip(0)[:, None]
    held_out: Floats = residuals / slack / np.sqrt(weights)[:, None]
    return held_out


class LassoCV(LinearRegressor):
    """`Lasso` with the alpha whose mean squared error over the folds of `cv` is least.

    `alphas` and `eps` choose the candidates as in `lasso_path`, and each fold fits them all along one path.
    `cv` is as in `cross_validate`. `fit_intercept`, `max_iter` and `tol` are those of `Lasso`.

    Fitted: `alpha_`, `alphas_` (largest first), `mse_path_` (alphas, folds), and of the final fit to all rows
    `coef_` (columns,), `intercept_`, `n_iter_` and `dual_gap_`.
    """

    def __init__(
        self,
        *,
        eps: float = 1e-3,
        alphas: Data = 100,
        fit_intercept: bool = True,
        max_iter: int = 1000,
        tol: float = 1e-4,
        cv: Any = None,
    ) -> None:
        self.eps = eps
        self.alphas = alphas
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter
        self.tol = tol
        self.cv = cv

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        check_flag("fit_intercept", self.fit_intercept)
        X = self._learn_input(X)
        y, weights = as_targets(y, len(X)), as_weights(sample_weight, len(X))
        self.alphas_ = self._candidates(self._centred(X, y, weights)[0])
        splits, errors = splits_for(self.cv, self, X, y), []
        for fold, (train, test) in enumerate(splits):
            if not (weights[train].any() and weights[test].any()):
                raise ValueError("A fold of cv has only rows whose sample_weight is zero. Leave them out.")
            columns, means = self._centred(X[train], y[train], weights[train])
            path = tracing_lasso_path(
                columns[:-1].T, columns[-1], alphas=self.alphas_, max_iter=self.max_iter, tol=self.tol
            )
            _, coefs, _ = yield from within(as_part(path, fold, len(splits)), 0, _SEARCH)
            residuals = (X[test] - means[:-1]) @ coefs - (y[test] - means[-1])[:, None]
            errors.append(np.average(residuals**2, axis=0, weights=weights[test]))
        self.mse_path_ = np.column_stack(errors)
        self.alpha_ = float(self.alphas_[self.mse_path_.mean(axis=1).argmin()])
        best = Lasso(self.alpha_, fit_intercept=self.fit_intercept, max_iter=self.max_iter, tol=self.tol)
        yield from within(as_part(fitting(best, X, y, sample_weight=weights), 0, 1), _SEARCH, 1)
        self.coef_, self.intercept_ = best.coef_, best.intercept_
        self.n_iter_, self.dual_gap_ = best.n_iter_, best.dual_gap_

    def _centred(self, X: Floats, y: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """Return columns (columns + 1, rows) whose plain mean squared error is the weighted one."""
        X, y, weights = counted_rows(X, y, weights)
        return centred_columns(X, y, weights=weights / weights.mean(), centre=self.fit_intercept)

    def _candidates(self, columns: Floats) -> Floats:
        eps = check_number("eps", self.eps, above=0, at_most=1)
        if np.ndim(self.alphas) > 0:
            return np.sort(as_targets(self.alphas, name="alphas"))[::-1]
        largest = float(np.abs(columns[:-1] @ columns[-1]).max()) / columns.shape[1] or 1e-15
        return np.geomspace(largest, largest * eps, check_count("alphas", self.alphas))

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        return 1 / total_weight, self.alpha_, 0
