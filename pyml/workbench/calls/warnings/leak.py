"""A column that predicts the target by itself is often a copy of the answer, or written down after it."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.columns import levels_of
from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Array, Floats, Indices
from pyml._core.wording import listed
from pyml.base import fitting
from pyml.metrics import balanced_accuracy_score, r2_score
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.workbench.calls.warnings.identifiers import leaving_out
from pyml.workbench.common.errors import Notice
from pyml.workbench.fitting.plan import Plan

LEAKING_SCORE = 0.99
LEAKING_CORRELATION = 0.999
_FEWEST_ROWS = 20
_FOLDS = 5
_DEPTH = 8
# Most columns are cleared by one fit on a few rows. Only a suspect is tried on every row.
_SCREENED_ROWS = 1000
_SUSPECT_SCORE = 0.7

# (training values, their targets, new values) -> predictions. Classes are integers, and amounts floats.
Guesser: TypeAlias = Callable[[Array, Array, Array], Work[Array]]


def leaks(plan: Plan) -> Work[list[Notice]]:
    """Ask about the columns that give the target away. Made-up data has no past to leak from."""
    data, names = plan.data, plan.data.features.columns
    rows = np.flatnonzero(data.has_target)
    if plan.task == "classification":
        # The only row of a class cannot be predicted from the others.
        rows = rows[np.bincount(data.codes[rows])[data.codes[rows]] > 1]
    y = (data.codes if plan.task == "classification" else data.y)[rows]
    if data.is_made_up or len(names) < 2 or len(rows) < _FEWEST_ROWS or np.ptp(y) == 0:
        return []
    order = np.random.default_rng(0).permutation(len(rows))
    rows, y = rows[order], y[order]
    if plan.task == "regression":
        # Units change no score here, and huge ones could not be squared.
        y = y / np.abs(y).max()
    found = {}
    for index, name in enumerate(names):
        if evidence := (yield from as_part(_evidence(data.table[name][rows], y), index, len(names))):
            found[name] = evidence
    if not found:
        return []
    suspects = listed([repr(name) for name in found])
    if len(found) == 1:
        question = (
            f"Does {suspects} give away {data.target!r}? Alone it reaches {next(iter(found.values()))}."
        )
    else:
        question = f"Do {suspects} give away {data.target!r}? Each alone predicts it almost perfectly."
    message = f"{question} A column that is only known afterwards flatters the score."
    cures = (leaving_out(plan, list(found)),) if len(found) < len(names) else ()
    return [Notice("leak", message, tuple(found), cures)]


def _evidence(column: Array, y: Array) -> Work[str | None]:
    """Word what one column achieves alone, if that is too good to be true. The rows come shuffled."""
    yield Step(0.0)
    is_amount, is_label = y.dtype.kind == "f", column.dtype == object
    codes = levels_of(column)[1]
    trials: list[tuple[Guesser, Array]] = [(_by_level if is_label else _by_tree, codes)]
    if is_amount and column.dtype.kind == "f" and not is_missing(column).any():
        trials.append((_by_line, column))
    for guesser, values in trials:
        screened = slice(None if is_label else _SCREENED_ROWS)
        if (yield from _cross_validated(guesser, values[screened], y[screened], 1)) < _SUSPECT_SCORE:
            continue
        if (score := (yield from _cross_validated(guesser, values, y, _FOLDS))) >= LEAKING_SCORE:
            return f"a cross-validated {'R²' if is_amount else 'balanced accuracy'} of {score:.3f}"
    if is_amount and not is_label and (known := ~is_missing(column)).sum() >= max(_FEWEST_ROWS, len(y) / 2):
        correlation = _rank_correlation(codes[known], y[known])
        if abs(correlation) >= LEAKING_CORRELATION:
            return f"a rank correlation of {correlation:.3f}"
    return None


def _cross_validated(guesser: Guesser, values: Array, y: Array, folds_used: int) -> Work[float]:
    """Score the held-out predictions of the first few folds together."""
    fold_of = np.empty(len(y), dtype=np.intp)
    # Dealing the rows out in order of their target gives each fold its share of every class.
    fold_of[np.argsort(y, kind="stable")] = np.arange(len(y)) % _FOLDS
    predicted = np.empty_like(y)
    for fold in range(folds_used):
        held = fold_of == fold
        predicted[held] = yield from as_part(guesser(values[~held], y[~held], values[held]), fold, folds_used)
    score = r2_score if y.dtype.kind == "f" else balanced_accuracy_score
    return float(score(y[fold_of < folds_used], predicted[fold_of < folds_used]))


def _by_tree(ranks: Indices, y: Array, new: Indices) -> Work[Array]:
    tree = (
        DecisionTreeRegressor(max_depth=_DEPTH)
        if y.dtype.kind == "f"
        else DecisionTreeClassifier(max_depth=_DEPTH, class_weight="balanced")
    )
    yield from fitting(tree, ranks[:, None], y)
    return tree.predict(new[:, None])


def _by_line(values: Floats, y: Floats, new: Floats) -> Work[Array]:
    yield Step(0.0)
    with np.errstate(all="ignore"):
        centred = values - values.mean()
        slope = centred @ (y - y.mean()) / (centred @ centred)
        predicted: Floats = y.mean() + slope * (new - values.mean())
    return np.where(np.isfinite(predicted), predicted, y.mean())


def _by_level(levels: Indices, y: Array, new: Indices) -> Work[Array]:
    """Answer with the mean, or the commonest class, of the training rows that have the same label."""
    yield Step(0.0)
    size = max(levels.max(), new.max()) + 1
    if y.dtype.kind == "f":
        counts = np.bincount(levels, minlength=size)[new]
        return np.where(counts, np.bincount(levels, y, size)[new] / np.maximum(counts, 1), y.mean())
    answers, most = np.full(size, np.bincount(y).argmax()), np.zeros(size)
    for code in np.unique(y):
        counts = np.bincount(levels[y == code], minlength=size)
        answers[counts > most] = code
        most = np.maximum(most, counts)
    return answers[new]


def _rank_correlation(first: Array, second: Array) -> float:
    """Spearman's: the correlation of the ranks, in which equal values share their mean rank."""
    a, b = _centred_ranks(first), _centred_ranks(second)
    return float(a @ b / spread) if (spread := np.sqrt((a @ a) * (b @ b))) else 0.0


def _centred_ranks(values: Array) -> Floats:
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(counts) - counts / 2)[codes] - len(values) / 2
    return ranks
