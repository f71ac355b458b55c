"""Choose settings by cross-validating candidates, such as every combination."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, Self

import numpy as np

from pyml._core.meta_estimators import borrowed, offered_if
from pyml._core.steps import Steps, as_part, run, within
from pyml._core.types import Data, Floats, Indices
from pyml.base import BaseEstimator, estimator_type, fitting
from pyml.metrics._scorers import names_several, scorers_for, scoring_model
from pyml.model_selection._splitters import splits_for
from pyml.model_selection._trials import Outcome, Trials, score_table, with_settings

# Mean scores that agree to this share of their size differ only by rounding, and tie.
_TIE = 1e-12


def _best_has(search: "Search", method: str) -> bool:
    return bool(search.refit) and hasattr(getattr(search, "best_estimator_", search.estimator), method)


class Search(BaseEstimator):
    """Cross-validate some candidates on the same splits, and refit the best on all rows."""

    estimator: Any
    scoring: Any
    n_jobs: int | None
    refit: Any
    cv: Any
    error_score: Any
    return_train_score: bool

    classes_ = borrowed("best_estimator_", "classes_")
    n_features_in_ = borrowed("best_estimator_", "n_features_in_")
    feature_names_in_ = borrowed("best_estimator_", "feature_names_in_")

    def fit(self, X: Data, y: Data = None, **params: Any) -> Self:
        """Search, and return the search. `groups` goes to the splitter, other arguments to each `fit`."""
        return run(fitting(self, X, y, **params))

    def _fit_steps(self, X: Data, y: Data, groups: Data = None, **params: Any) -> Steps:
        """Yield a step of kind "trial" for each candidate and fold, as `Trials.trying_all` does."""
        grid, decisive = self._candidates(), self._decisive_score()
        trials = Trials(X, y, scorers_for(self.scoring), params, self.error_score, self.return_train_score)
        splits = splits_for(self.cv, self.estimator, trials.X, trials.y, groups)
        candidates = [with_settings(self.estimator, settings) for settings in grid]
        searching = 1 - bool(self.refit) / (len(grid) * len(splits) + 1)
        plan = [(candidate, splits) for candidate in candidates]
        outcomes = yield from within(trials.trying_all(plan, self.n_jobs), 0, searching)
        self.n_splits_ = len(splits)
        self.cv_results_ = tabulate(grid, outcomes, trials)
        if callable(self.refit):
            self.best_index_ = int(self.refit(self.cv_results_))
        elif decisive is None:
            return
        else:
            self.best_index_ = int(self.cv_results_[f"rank_test_{decisive}"].argmin())
            self.best_score_ = float(self.cv_results_[f"mean_test_{decisive}"][self.best_index_])
            if math.isnan(self.best_score_):
                raise ValueError(
                    "No candidate has a score on every split. Use fewer folds, or another score."
                )
        self.best_params_ = grid[self.best_index_]
        if self.refit:
            refitting = as_part(
                fitting(candidates[self.best_index_], X, trials.as_given(trials.y), **params), 0, 1
            )
            self.best_estimator_ = yield from within(refitting, searching, 1)

    @offered_if(_best_has)
    def predict(self, X: Data) -> Any:
        """Return the best model's predictions."""
        return self._best().predict(X)

    @offered_if(_best_has)
    def predict_proba(self, X: Data) -> Any:
        """Return the best model's class probabilities."""
        return self._best().predict_proba(X)

    @offered_if(_best_has)
    def decision_function(self, X: Data) -> Any:
        """Return the best model's decision values."""
        return self._best().decision_function(X)

    @offered_if(_best_has)
    def transform(self, X: Data) -> Any:
        """Return the rows as the best model transforms them."""
        return self._best().transform(X)

    def score(self, X: Data, y: Data = None) -> float:
        """Score the best model on these rows, by the scorer that chose it."""
        name = self._decisive_score()
        if name is None:
            raise ValueError("There are several scorers. Set refit to the name of the one that decides.")
        return run(scoring_model({name: scorers_for(self.scoring)[name]}, self._best(), X, y))[name]

    @property
    def _estimator_type(self) -> str | None:
        return estimator_type(self.estimator)

    def _best(self) -> Any:
        self._check_fitted()
        if not self.refit:
            raise ValueError("This search kept no model. Set refit=True, and fit it again.")
        return self.best_estimator_

    def _decisive_score(self) -> str | None:
        if not names_several(self.scoring):
            return "score"
        if callable(self.refit) or self.refit is False:
            return None
        if self.refit not in self.scoring:
            raise ValueError(f"With several scorers, refit must be False or one of {list(self.scoring)}.")
        return str(self.refit)

    def _candidates(self) -> list[dict[str, Any]]:
        raise NotImplementedError


class GridSearchCV(Search):
    """Cross-validate every combination of settings on the same splits, and refit the best on all rows.

    `param_grid` is a dict of the values to try for each setting, or a list of such dicts. `scoring`, `cv`,
    `n_jobs`, `error_score` and `return_train_score` are as in `cross_validate`. `refit` is True or False,
    the name of the scorer that decides among several, or a function that picks a position from
    `cv_results_`. A tie goes to the first candidate. After refitting, the search predicts as the best does.

    Fitted: `cv_results_` (a dict with a value for each candidate under "params", "param_<name>",
    "split<k>_test_score", "mean_test_score", "std_test_score", "rank_test_score", "mean_fit_time" and the
    like), `best_index_`, `best_params_`, `best_score_`, `best_estimator_` and `n_splits_`. Unlike in
    scikit-learn, "param_<name>" is a plain array, with None where a candidate leaves that setting alone.
    """

    def __init__(
        self,
        estimator: Any,
        param_grid: Any,
        *,
        scoring: Any = None,
        n_jobs: int | None = None,
        refit: Any = True,
        cv: Any = None,
        error_score: Any = math.nan,
        return_train_score: bool = False,
    ) -> None:
        self.estimator = estimator
        self.param_grid = param_grid
        self.scoring = scoring
        self.n_jobs = n_jobs
        self.refit = refit
        self.cv = cv
        self.error_score = error_score
        self.return_train_score = return_train_score

    def _candidates(self) -> list[dict[str, Any]]:
        return combinations_of(self.param_grid)


def spaces_of(setting: str, given: Any, *, allow_distributions: bool = False) -> list[Mapping[str, Any]]:
    """Check a dict of the values to try for each setting, or a list of such dicts, and return the list."""
    spaces = [given] if isinstance(given, Mapping) else given
    if not (isinstance(spaces, Sequence) and spaces and all(isinstance(one, Mapping) for one in spaces)):
        raise ValueError(f"{setting} must be a dict of lists, or a list of such, but is {given!r}.")
    for space in spaces:
        for name, values in space.items():
            if allow_distributions and hasattr(values, "rvs"):
                continue
            if isinstance(values, str) or not isinstance(values, Sequence | np.ndarray) or len(values) == 0:
                raise ValueError(f"{setting}[{name!r}] must be a list of values to try, but is {values!r}.")
    return list(spaces)


def combinations_of(param_grid: Any) -> list[dict[str, Any]]:
    """List every combination of settings, with names in sorted order and the last changing fastest."""
    combinations = []
    for grid in spaces_of("param_grid", param_grid):
        names = sorted(grid)
        choices = product(*(grid[name] for name in names))
        combinations += [dict(zip(names, chosen, strict=True)) for chosen in choices]
    return combinations


def tabulate(grid: list[dict[str, Any]], outcomes: list[list[Outcome]], trials: Trials) -> dict[str, Any]:
    """Lay out the outcomes of a search as `cv_results_`."""
    results: dict[str, Any] = {"params": grid}
    for name in sorted(set().union(*grid)):
        results[f"param_{name}"] = np.fromiter((settings.get(name) for settings in grid), object, len(grid))
    tables = {
        name: np.array([[getattr(outcome, name) for outcome in row] for row in outcomes])
        for name in ("fit_time", "score_time")
    }
    for name in trials.scorers:
        for side in ("test", "train") if trials.scores_training else ("test",):
            table = tables[f"{side}_{name}"] = score_table(outcomes, side, name)
            results |= {f"split{fold}_{side}_{name}": scores for fold, scores in enumerate(table.T)}
        results[f"rank_test_{name}"] = _ranks(tables[f"test_{name}"].mean(axis=1))
    for name, table in tables.items():
        results |= {f"mean_{name}": table.mean(axis=1), f"std_{name}": table.std(axis=1)}
    return results


def _ranks(means: Floats) -> Indices:
    """Return 1 more than the number of clearly better candidates. One without a score comes last."""
    scores = np.where(np.isnan(means), -np.inf, means)
    clearly_more = scores * (1 + np.copysign(_TIE, scores))
    ranks: Indices = len(scores) + 1 - np.searchsorted(np.sort(scores), clearly_more, side="right")
    return ranks
