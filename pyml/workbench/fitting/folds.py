"""Folds of the training rows, and what a model that is fitted without a fold says of it.

A fold is a `Split` whose `test` rows are its validation rows.
"""

import hashlib
import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml._core.columns import levels_of
from pyml._core.meta_estimators import by_class
from pyml._core.steps import Work, as_part, within
from pyml._core.types import Array, Floats, Indices
from pyml.base import fitting, predicting
from pyml.model_selection import GroupKFold, KFold, StratifiedKFold
from pyml.workbench.catalog.data import FOLDS
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Refusal, noting_warnings
from pyml.workbench.fitting.answers import Answers, answering
from pyml.workbench.fitting.experiment import fitted_rows, unfitted_model
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split, split_shape
from pyml.workbench.fitting.text_encoding import embedding_ahead

MOST_FOLDS = 20
_FITTING = 0.8


@dataclass(frozen=True)
class RawAnswers:
    """Answers before any calibration or threshold.

    `margins` (rows, classes) are what calibration starts from: decision values, or else probabilities.
    """

    answers: Answers
    margins: Floats | None = None

    @property
    def size(self) -> int:
        return 3 * len(self.answers.rows) + (0 if self.margins is None else 2 * self.margins.size)


# The weights count cells. With these kept, another threshold or cost fits no fold again.
_of_folds: Cache[list[RawAnswers]] = Cache(3_000_000, lambda parts: 2_000 + sum(part.size for part in parts))


def folds_within(plan: Plan, split: Split, most: int = MOST_FOLDS) -> list[Split]:
    """Cut the training rows of a split as the test rows were cut: by class, by group or by time.

    There are `split.folds` of them, or fewer where the rows, groups or times do not suffice.
    """
    rows, shape = split.train, split_shape(plan, split.train)
    wanted = plan.settings.count(FOLDS.key, at_least=2, at_most=MOST_FOLDS)
    # R² needs two rows to score.
    count = min(wanted, most, len(rows) // 2)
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


def fold_answers(plan: Plan, fold: Split, *, with_train: bool = False) -> Work[list[RawAnswers]]:
    """Fit on a fold's training rows, and answer for its validation rows (and then, if asked, for those)."""
    rows = hashlib.sha256(b"/".join([fold.train.tobytes(), fold.test.tobytes()])).digest()
    parts = [fold.test, fold.train] if with_train else [fold.test]
    return _of_folds.get(
        (plan.fit_key, rows, with_train), lambda: noting_warnings(_answering_fold(plan, fold, parts), [])
    )


def cross_predicting(plan: Plan, folds: list[Split]) -> Work[RawAnswers]:
    """Return the answers for the validation rows of all folds, end to end."""
    parts: list[RawAnswers] = []
    for index, fold in enumerate(folds):
        parts += yield from as_part(fold_answers(plan, fold), index, len(folds))

    def joined(arrays: list[Any]) -> Any:
        return None if any(array is None for array in arrays) else np.concatenate(arrays)

    fields = {
        name: joined([getattr(part.answers, name) for part in parts])
        for name in ("rows", "actual", "predicted", "scores")
    }
    return RawAnswers(replace(parts[0].answers, **fields), joined([part.margins for part in parts]))


def _answering_fold(plan: Plan, fold: Split, parts: list[Indices]) -> Work[list[RawAnswers]]:
    model, answers = unfitted_model(plan), []
    if plan.task == "classification" and len(seen := np.unique(plan.data.codes[fold.train])) == 1:
        return [_of_one_class(plan, model, int(seen[0]), rows) for rows in parts]
    yield from within(embedding_ahead(plan), 0, 0)
    rows, y = fitted_rows(plan, fold)
    model = yield from within(as_part(fitting(model, plan.features.take(rows), y), 0, 1), 0, _FITTING)
    for index, rows in enumerate(parts):
        work = as_part(_raw_answers(plan, model, rows), index, len(parts))
        answers.append((yield from within(work, _FITTING, 1)))
    return answers


def _raw_answers(plan: Plan, model: Any, rows: Indices) -> Work[RawAnswers]:
    answers = yield from as_part(answering(plan, model, rows), 0, 2)
    if not (answers.are_probabilities and hasattr(model, "decision_function")):
        return RawAnswers(answers, answers.scores)
    values = yield from as_part(predicting(model, plan.features.take(rows), "decision_function"), 1, 2)
    return RawAnswers(answers, by_class(values, "decision_function", model.classes_, plan.data.classes))


def _of_one_class(plan: Plan, model: Any, code: int, rows: Indices) -> RawAnswers:
    """Many classifiers refuse to learn from one class, and all that accept it give this answer."""
    scores = np.zeros((len(rows), len(plan.data.classes)))
    scores[:, code] = 1
    predicted = np.full(len(rows), code)
    return RawAnswers(
        Answers(rows, plan.data.codes[rows], predicted, scores, hasattr(model, "predict_proba")), scores
    )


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
