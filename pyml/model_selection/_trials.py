"""One candidate on one split: the unit of which cross-validation, searches and curves are made.

A trial depends on nothing but its arguments, so trials give the same numbers in any order and process.
"""

import copy
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_rows, as_vector, flattened, is_column, take_rows
from pyml._core.parallel import Job, Result, running_jobs
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Work, as_part, within
from pyml._core.types import Data, Floats, Indices
from pyml.base import clone, fitting, is_estimator
from pyml.exceptions import FitFailedWarning
from pyml.metrics._scorers import scoring_model
from pyml.model_selection._holdout import Split
from pyml.pipeline import Pipeline

# The share of a trial's progress that goes to fitting.
_FITTING = 0.8


@dataclass(frozen=True)
class Outcome:
    """A trial's scores by scorer, its times in seconds, and the error that ended it, if one did."""

    test: dict[str, float]
    train: dict[str, float]
    fit_time: float = 0.0
    score_time: float = 0.0
    model: Any = None
    error: Exception | None = None


@dataclass
class Trials:
    """What all trials of one study share: the data, and how a candidate is fitted and scored."""

    X: Data
    y: Data
    scorers: Mapping[str, Any] = field(default_factory=lambda: {"score": None})
    fit_params: Mapping[str, Any] | None = None
    error_score: Any = "raise"
    scores_training: bool = False
    keeps_models: bool = False

    def __post_init__(self) -> None:
        self.X = as_rows(self.X)
        self._y_is_column = is_column(self.y)
        self.y = None if self.y is None else as_vector(flattened(self.y), len(self.X))
        if self.error_score != "raise" and not isinstance(self.error_score, int | float):
            raise ValueError(f"error_score must be 'raise' or a number, but is {self.error_score!r}.")

    def trying_all(
        self, plan: Sequence[tuple[Any, Sequence[Split]]], n_jobs: int | None = None
    ) -> Work[list[list[Outcome]]]:
        """Try each candidate on each of its splits, and return the outcomes by candidate and split.

        After each trial comes a step of kind "trial", whose facts are `candidate`, `fold` and `outcome`.
        """
        places = [(row, fold) for row, (_, splits) in enumerate(plan) for fold in range(len(splits))]
        tasks = [
            partial(Trials.trying, candidate=each, split=split) for each, splits in plan for split in splits
        ]

        def facts(index: int, outcome: Outcome) -> dict[str, Any]:
            return {"candidate": places[index][0], "fold": places[index][1], "outcome": outcome}

        outcomes = yield from self.running(tasks, n_jobs, kind="trial", facts=facts)
        self._report_failures(outcomes)
        remaining = iter(outcomes)
        return [[next(remaining) for _ in splits] for _, splits in plan]

    def running(
        self, tasks: Sequence[Job[Result]], n_jobs: int | None, **narration: Any
    ) -> Work[list[Result]]:
        """Return each `task(trials)`. X and y travel apart from the tasks, so a worker gets them once."""
        blank = self._with_data(None, None)
        jobs = [partial(blank._doing, task) for task in tasks]
        return running_jobs(jobs, n_jobs, data=(self.X, self.y), **narration)

    def _doing(self, task: Job[Result], X: Data, y: Data) -> Work[Result]:
        return task(self._with_data(X, y))

    def _with_data(self, X: Data, y: Data) -> "Trials":
        trials = copy.copy(self)
        trials.X, trials.y = X, y
        return trials

    def trying(self, candidate: Any, split: Split) -> Work[Outcome]:
        """Fit a copy of the candidate on the split's training rows, and score it."""
        train, test = split
        started = time.perf_counter()
        try:
            model = yield from within(self.fitting_on(candidate, train), 0, _FITTING)
            fitted = time.perf_counter()
            on_test, on_train = yield from within(self._scoring(model, train, test), _FITTING, 1)
        except Exception as error:
            if self.error_score == "raise":
                raise
            failed = dict.fromkeys(self.scorers, float(self.error_score))
            return Outcome(failed, failed, time.perf_counter() - started, error=error.with_traceback(None))
        outcome = Outcome(on_test, on_train, fitted - started, time.perf_counter() - fitted)
        return replace(outcome, model=model) if self.keeps_models else outcome

    def fitting_on(self, candidate: Any, train: Indices) -> Work[Any]:
        """Return a copy of the candidate, fitted on these rows."""
        params = {
            name: np.asarray(value)[train] if np.asarray(value).shape[:1] == (len(self.X),) else value
            for name, value in (self.fit_params or {}).items()
        }
        return as_part(fitting(clone(candidate), *self.part(candidate, train, train), **params), 0, 1)

    def part(self, model: Any, rows: Indices, train: Indices) -> tuple[Data, Data]:
        """Return X and y at these rows. Of a matrix between all rows, a model sees its training columns."""
        X = take_rows(self.X, rows)
        y = None if self.y is None else self.as_given(self.y[rows])
        return np.asarray(X)[:, train] if _takes_pairs(model) else X, y

    def as_given(self, y: Data) -> Data:
        """Return some of the flat y in its original shape, which a model's predictions may follow."""
        return y[:, None] if self._y_is_column else y

    def _scoring(self, model: Any, train: Indices, test: Indices) -> Work[list[dict[str, float]]]:
        parts = [test, train] if self.scores_training else [test]
        scores: list[dict[str, float]] = [{}, {}]
        for index, rows in enumerate(parts):
            work = scoring_model(self.scorers, model, *self.part(model, rows, train))
            scores[index] = yield from as_part(work, index, len(parts))
        return scores

    def _report_failures(self, outcomes: list[Outcome]) -> None:
        errors = [outcome.error for outcome in outcomes if outcome.error is not None]
        if errors and len(errors) == len(outcomes):
            raise errors[0]
        if errors:
            warn(
                f"{len(errors)} of {len(outcomes)} fits failed, and score {self.error_score}. "
                f"The first said: {errors[0]}",
                FitFailedWarning,
            )


def score_table(outcomes: list[list[Outcome]], side: str = "test", name: str = "score") -> Floats:
    """Gather the "test" or "train" scores of one scorer: (candidates, splits)."""
    return np.array([[getattr(outcome, side)[name] for outcome in row] for row in outcomes])


def with_settings(estimator: Any, settings: Mapping[str, Any]) -> Any:
    """Return a candidate: an unfitted copy of the estimator, with these settings changed."""
    if not is_estimator(estimator):
        raise TypeError(f"estimator must be an estimator instance, such as Ridge(), but is {estimator!r}.")
    return clone(estimator).set_params(**{name: clone(value) for name, value in settings.items()})


def _takes_pairs(model: Any) -> bool:
    while isinstance(model, Pipeline):
        model = model._first
    settings = (getattr(model, name, None) for name in ("kernel", "metric"))
    return any(isinstance(setting, str) and setting == "precomputed" for setting in settings)
