"""Cross-validation within the training rows, so that no choice made by it has seen a test row.

A fold is a `Split` whose `test` rows are its validation rows.
"""

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.columns import levels_of
from pyml._core.steps import Work, as_part, within
from pyml._core.types import Array, Indices
from pyml.base import fitting, predicting
from pyml.model_selection import GroupKFold, KFold, StratifiedKFold
from pyml.workbench.catalog.data import FOLDS
from pyml.workbench.common.errors import Refusal, noting_warnings
from pyml.workbench.fitting.experiment import fitted_rows, unfitted_pipeline
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split, split_rows, split_shape
from pyml.workbench.results.fitted_state import Answers, classifying
from pyml.workbench.results.metrics import baseline_answers, measure

MOST_FOLDS = 20
_FITTING = 0.8


@dataclass(frozen=True)
class FoldScores:
    """Each metric by name, as `measure` gives them. `train` is empty unless it was asked for."""

    validation: Mapping[str, float]
    train: Mapping[str, float]


@dataclass(frozen=True)
class Spread:
    """The mean of some folds' scores, and their sample standard deviation (0 for a single fold)."""

    mean: float
    deviation: float


def folds_of(plan: Plan) -> list[Split]:
    """Cut the training rows as the test rows were cut: by class, by group or by time.

    There are `split.folds` of them, or fewer where the rows, groups or times do not suffice.
    """
    if plan.task == "unsupervised":
        raise Refusal(f"{plan.entry.name} predicts no target, so it has no score to validate.", prompt=True)
    split = split_rows(plan)
    rows, shape = split.train, split_shape(plan, split.train)
    wanted = plan.settings.count(FOLDS.key, at_least=2, at_most=MOST_FOLDS)
    # R² needs two rows to score.
    count = min(wanted, len(rows) // 2)
    if "groups" in shape:
        count = min(count, len(levels_of(shape["groups"])[0]))
    if count < 2:
        parts = []
    elif "times" in shape:
        parts = _by_time(shape["times"], count)
    else:
        parts = _at_random(rows, shape, count, plan.seed)
    if not parts:
        unit = "groups" if "groups" in shape else "different times" if "times" in shape else "rows"
        raise Refusal(f"There are too few {unit} in training to cross-validate. Add some.", prompt=True)
    return [Split(rows[train], rows[validation], split.unlabelled) for train, validation in parts]


def fitting_fold(plan: Plan, fold: Split) -> Work[Any]:
    """Return the preparation and the model as one, fitted afresh on the fold's training rows."""
    rows, y = fitted_rows(plan, fold)
    return noting_warnings(as_part(fitting(unfitted_pipeline(plan), plan.features.take(rows), y), 0, 1), [])


def answering(plan: Plan, pipeline: Any, rows: Indices) -> Work[Answers]:
    """Return what a fitted pipeline says of some of the table's rows."""
    X = plan.features.take(rows)
    if plan.task == "regression":
        return Answers(rows, plan.data.y[rows], (yield from predicting(pipeline, X)))
    return Answers(rows, plan.data.codes[rows], *(yield from classifying(pipeline, X, plan.data)))


def scoring_fold(plan: Plan, fold: Split, *, with_train: bool = False) -> Work[FoldScores]:
    """Fit on one fold, and score its validation rows (and, if asked, its training rows)."""
    return noting_warnings(_scoring(plan, fold, with_train), [])


def cross_validating(plan: Plan, *, with_train: bool = False) -> Work[list[FoldScores]]:
    """Score the plan's model on each of its folds in turn."""
    folds, scores = folds_of(plan), []
    for index, fold in enumerate(folds):
        scores.append(
            (yield from as_part(scoring_fold(plan, fold, with_train=with_train), index, len(folds)))
        )
    return scores


def baseline_scores(plan: Plan, fold: Split) -> FoldScores:
    """Score the answer that ignores the columns: the commonest class, or the mean, of the training rows."""
    is_regression = plan.task == "regression"
    targets = plan.data.y if is_regression else plan.data.codes

    def scored(rows: Indices) -> dict[str, float]:
        ties = None if is_regression else np.zeros((len(rows), len(plan.data.classes)))
        perfect = Answers(rows, targets[rows], targets[rows], ties)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return measure(baseline_answers(targets[fold.train], perfect, plan.task), plan)

    return FoldScores(scored(fold.test), scored(fold.train))


def spread_of(scores: Iterable[Mapping[str, float]], metric: str) -> Spread:
    """Sum up one metric over the folds that could give it. Where none could, both numbers are NaN."""
    values = [fold[metric] for fold in scores if metric in fold]
    if not values:
        return Spread(math.nan, math.nan)
    return Spread(float(np.mean(values)), float(np.std(values, ddof=1)) if len(values) > 1 else 0.0)


def folds_in_words(plan: Plan, folds: Sequence[Split]) -> str:
    """Describe the folds, as in "5 stratified folds of the 225 training rows"."""
    n_rows = len(folds[-1].train) + len(folds[-1].test)
    method, column = plan.settings.text("split.by"), plan.settings.text("split.column")
    kind = "stratified " if method == "random" and plan.task == "classification" else ""
    manner = {"group": f", each {column} kept whole", "time": f", each later in {column} than its training"}
    noun = "fold" if len(folds) == 1 else "folds"
    return f"{len(folds)} {kind}{noun} of the {n_rows:,} training rows{manner.get(method, '')}"


def _scoring(plan: Plan, fold: Split, with_train: bool) -> Work[FoldScores]:
    # Many classifiers refuse to learn from one class, and all that accept it answer as the baseline does.
    if plan.task == "classification" and len(np.unique(plan.data.codes[fold.train])) == 1:
        guessed = baseline_scores(plan, fold)
        return FoldScores(guessed.validation, guessed.train if with_train else {})
    pipeline = yield from within(fitting_fold(plan, fold), 0, _FITTING)
    parts, scores = [fold.test, fold.train] if with_train else [fold.test], []
    for index, rows in enumerate(parts):
        work = as_part(answering(plan, pipeline, rows), index, len(parts))
        scores.append(measure((yield from within(work, _FITTING, 1)), plan))
    return FoldScores(scores[0], scores[1] if with_train else {})


def _at_random(rows: Indices, shape: dict[str, Any], count: int, seed: int) -> list[tuple[Indices, Indices]]:
    if "groups" in shape:
        return list(GroupKFold(count).split(rows, groups=shape["groups"]))
    splitter = StratifiedKFold if "stratify" in shape else KFold
    # That a rare class is missing from some folds does no harm to their scores.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return list(splitter(count, shuffle=True, random_state=seed).split(rows, shape.get("stratify")))


def _by_time(times: Array, count: int) -> list[tuple[Indices, Indices]]:
    """Validate each stretch of time on all that came before it, cutting only where the time changes."""
    moments = levels_of(times)[1]
    order = np.argsort(moments, kind="stable")
    changes = np.flatnonzero(np.diff(moments[order])) + 1
    if not len(changes):
        return []
    even = np.arange(1, count + 1) * (len(times) / (count + 1))
    cuts = sorted({int(changes[np.abs(changes - place).argmin()]) for place in even})
    return [
        (order[:start], order[start:end]) for start, end in zip(cuts, [*cuts[1:], len(times)], strict=True)
    ]
