"""A column that predicts the target by itself is often a copy of the answer, or written down after it."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.columns import gaps_in, levels_of
from pyml._core.meta_estimators import fit_transforming
from pyml._core.steps import Step, Work, as_part, within
from pyml._core.types import Array, Floats, Indices
from pyml._core.wording import listed
from pyml.base import fitting
from pyml.metrics import balanced_accuracy_score, r2_score
from pyml.table import Table
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.workbench.calls.warnings.derived import leak_by_formula
from pyml.workbench.calls.warnings.leak_formula import formula_for
from pyml.workbench.common.errors import Notice
from pyml.workbench.data.column_roles import leaving_out
from pyml.workbench.fitting.plan import Plan

LEAKING_SCORE = 0.99
LEAKING_CORRELATION = 0.999
_FEWEST_ROWS = 20
_FOLDS = 5
_DEPTH = 8
# One sort clears most columns, and one fit on a few rows most of the rest. Few are tried on every row.
_MOST_SUSPECTS = 20
_SCREENED_WORDS = 500
_SCREENED_ROWS = 1000
_SUSPECT_SCORE = 0.7

# (training values, their targets, new values) -> predictions. Classes are integers, and amounts floats.
Guesser: TypeAlias = Callable[[Array, Array, Array], Work[Array]]


def leaks(plan: Plan) -> Work[list[Notice]]:
    """Ask about the columns that give the target away. Made-up data has no past to leak from."""
    data, names = plan.data, plan.data.features.columns
    if data.formulas and (certain := leak_by_formula(plan)):
        return [certain]
    rows = np.flatnonzero(data.has_target)
    if plan.task == "classification":
        # The only row of a class cannot be predicted from the others.
        rows = rows[np.bincount(data.codes[rows])[data.codes[rows]] > 1]
    y: Array = (data.codes if plan.task == "classification" else data.y)[rows]
    if data.is_made_up or len(names) < 2 or len(rows) < _FEWEST_ROWS or np.ptp(y) == 0:
        return []
    order = np.random.default_rng(0).permutation(len(rows))
    features, y = data.features.take(rows[order]), y[order]
    texts = [name for name in names if data.word_counts.get(name)]
    found = yield from within(_single_leaks(features, texts, y), 0, 0.8)
    suspects = list(found)
    subject = listed([repr(name) for name in suspects])
    if len(found) == 1:
        question = f"Does {subject} reveal {data.target!r}? Alone it reaches {found[suspects[0]]}."
    elif found:
        question = f"Do {subject} reveal {data.target!r}? Each alone predicts it almost perfectly."
    elif plan.task == "regression" and (formula := (yield from within(formula_for(features, y), 0.8, 1))):
        suspects = formula.columns
        question = f"Was {data.target!r} calculated from other columns? It follows {formula.text}."
    else:
        return []
    message = f"{question} A column that is only known afterwards makes the score too high (data leakage)."
    cures = (leaving_out(plan.settings, suspects),) if len(suspects) < len(names) else ()
    return [Notice("leak", message, tuple(suspects), cures)]


def _single_leaks(features: Table, texts: list[str], y: Array) -> Work[dict[str, str]]:
    """Return the evidence against each column that predicts y alone. `texts` are also tried by words."""
    # Units change no score here, and huge ones could not be squared.
    y = y / np.abs(y).max() if y.dtype.kind == "f" else y
    ranks, suspicion = _centred_ranks(y), {}
    for index, name in enumerate(features):
        suspicion[name] = _agreement_of_neighbours(features[name], y, ranks)
        yield Step(index / features.shape[1] / 2)
    likeliest = sorted(suspicion, key=lambda name: -suspicion[name])[:_MOST_SUSPECTS]
    trials = [(name, _evidence) for name in likeliest if suspicion[name] >= _SUSPECT_SCORE]
    trials += [(name, _evidence_in_words) for name in texts]
    found = {}
    for index, (name, trial) in enumerate(trials):
        if evidence := (yield from within(as_part(trial(features[name], y), index, len(trials)), 0.5, 1)):
            found[name] = evidence
    return {name: found[name] for name in features if name in found}


def _agreement_of_neighbours(column: Array, y: Array, ranks: Floats) -> float:
    """Sort the rows by a column, and score each row's neighbours as predictions of its target.

    The score is about 0 for an unrelated column, and near 1 for one that determines the target.
    """
    order = np.argsort(levels_of(column)[1] if column.dtype == object else column, kind="stable")
    if y.dtype.kind == "f":
        # A steep relation shows best in the ranks, of the rows that have a value.
        tried = (y[order], ranks[order[~gaps_in(column)[order]]])
        return max(1 - float(np.mean(np.diff(own) ** 2) / own.var()) for own in tried if _varies(own))
    classes = y[order]
    same = classes[1:] == classes[:-1]
    agrees = np.append(same, False) | np.append(False, same)
    sizes = np.bincount(classes)
    recall = np.bincount(classes, agrees)[sizes > 0] / sizes[sizes > 0]
    by_chance = 1 - (1 - sizes[sizes > 0] / len(y)) ** 2
    return float((recall - by_chance).mean() / (1 - by_chance).mean())


def _varies(values: Floats) -> bool:
    return len(values) >= _FEWEST_ROWS and bool(values.var() > 0)


def _evidence_in_words(column: Array, y: Array) -> Work[str | None]:
    """Grow a tree on the words of a text column. Every class keeps some of the rows that are tried."""
    from pyml.feature_extraction.text import CountVectorizer

    rows = np.arange(min(len(y), _SCREENED_ROWS))
    if y.dtype.kind != "f":
        classes = np.unique(y)
        rows = np.concatenate(
            [np.flatnonzero(y == code)[: _SCREENED_ROWS // len(classes)] for code in classes]
        )
    counter = CountVectorizer(max_features=_SCREENED_WORDS, binary=True)
    if not any(map(counter._analyzer(), filter(None, column[rows]))) or np.ptp(y[rows]) == 0:
        return None
    words = yield from as_part(fit_transforming(counter, column[rows], None), 0, 10)
    if (yield from _cross_validated(_by_tree, words, y[rows], 1)) < _SUSPECT_SCORE:
        return None
    return _as_evidence((yield from _cross_validated(_by_tree, words, y[rows], _FOLDS)), y)


def _as_evidence(score: float, y: Array) -> str | None:
    metric = "R²" if y.dtype.kind == "f" else "balanced accuracy"
    return f"a cross-validated {metric} of {score:.3f}" if score >= LEAKING_SCORE else None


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
        if evidence := _as_evidence((yield from _cross_validated(guesser, values, y, _FOLDS)), y):
            return evidence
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


def _by_tree(values: Array, y: Array, new: Array) -> Work[Array]:
    """`values` are one column's ranks (rows,), or one column's words (rows, words)."""
    tree = (
        DecisionTreeRegressor(max_depth=_DEPTH)
        if y.dtype.kind == "f"
        else DecisionTreeClassifier(max_depth=_DEPTH, class_weight="balanced")
    )
    yield from fitting(tree, values.reshape(len(values), -1), y)
    return tree.predict(new.reshape(len(new), -1))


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
