"""Cross-validation within the training rows, so that no choice made by it has seen a test row.

A fold is a `Split` whose `test` rows are its validation rows.
"""

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Work, as_part, within
from pyml._core.types import Indices
from pyml.workbench.common.errors import Refusal, noting_warnings
from pyml.workbench.fitting.answers import Answers
from pyml.workbench.fitting.final_model import post_processing_of_fold
from pyml.workbench.fitting.folds import fold_answers, folds_within
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split, split_rows
from pyml.workbench.results.metrics import baseline_answers, measure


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
    """Return the folds of the training rows, which are cut as the test rows were."""
    if plan.task == "unsupervised":
        raise Refusal(f"{plan.entry.name} predicts no target, so it has no score to validate.", prompt=True)
    return folds_within(plan, split_rows(plan))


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
    return f"{len(folds)} {kind}{noun} of the {n_rows:,} training examples{manner.get(method, '')}"


def _scoring(plan: Plan, fold: Split, with_train: bool) -> Work[FoldScores]:
    share = 0.3 if plan.goal.learns_decisions else 1
    parts = yield from within(fold_answers(plan, fold, with_train=with_train), 0, share)
    post = yield from within(post_processing_of_fold(plan, fold), share, 1)
    scores = [measure(post.applied_to(part), plan) for part in parts]
    return FoldScores(scores[0], scores[1] if with_train else {})
