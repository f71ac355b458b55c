"""A numeric target that was calculated from several columns: a total, a difference, a product or a ratio."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Floats
from pyml.table import Table

FORMULA_SCORE = 0.999
_MOST_TERMS = 12
_SEARCHED_ROWS = 500
_FEWEST_ROWS = 20


@dataclass(frozen=True)
class Formula:
    text: str
    columns: list[str]


def formula_for(features: Table, y: Floats) -> Work[Formula | None]:
    """Look for y = ±a ± b ± …, and for the same among logarithms. The rows come shuffled.

    Other weights are left alone: a target that is linear in its columns is what a linear model is for.
    """
    names = [name for name, kind in features.kinds.items() if kind == "number"]
    columns = {name: features[name] for name in names}
    if signs := (yield from as_part(_signs_of_sum(columns, y), 0, 2)):
        return _spelled(signs, "+", "−", "0")
    logarithms = {name: _logarithm(values) for name, values in columns.items()}
    if signs := (yield from as_part(_signs_of_sum(logarithms, _logarithm(y)), 1, 2)):
        return _spelled(signs, "×", "/", "1")
    return None


def _signs_of_sum(columns: dict[str, Floats], y: Floats) -> Work[dict[str, int]]:
    """Return the sign of each column of a sum that explains y, or nothing if there is none."""
    rows = np.flatnonzero(np.isfinite(y))[:_SEARCHED_ROWS]
    if len(columns) < 2 or len(rows) < _FEWEST_ROWS or not (unit := np.ptp(y[rows])):
        return {}
    names = list(columns)
    with np.errstate(all="ignore"):
        X, target = _centred(np.array([values[rows] for values in columns.values()]) / unit), y[rows] / unit
    target -= target.mean()
    chosen = yield from _forward_selection(X, target)
    if len(chosen) < 2:
        return {}
    weights = np.linalg.lstsq(X[chosen].T, target)[0]
    signs = {names[at]: int(np.sign(w)) for at, w in zip(chosen, weights, strict=True) if 0.5 < abs(w) < 1.5}
    # A column of tiny values can get any weight. A term stays only if the sum is clearly worse without it.
    for name in reversed(list(signs)):
        fewer = {other: sign for other, sign in signs.items() if other != name}
        if _unexplained(columns, y, fewer) <= 1.5 * _unexplained(columns, y, signs):
            signs = fewer
        yield Step(1.0)
    return signs if len(signs) > 1 and _unexplained(columns, y, signs) <= 1 - FORMULA_SCORE else {}


def _forward_selection(X: Floats, y: Floats) -> Work[list[int]]:
    """Keep adding the column that lowers the squared error of least squares most. X is (columns, rows)."""
    chosen: list[int] = []
    rest, residual, floors = X.copy(), y.copy(), 1e-12 * np.einsum("cr,cr->c", X, X)
    while len(chosen) < min(_MOST_TERMS, len(y) // 4) and residual @ residual > 1e-12 * (y @ y):
        lengths = np.einsum("cr,cr->c", rest, rest)
        gains = np.einsum("cr,r->c", rest, residual) ** 2 / np.where(lengths > floors, lengths, np.inf)
        if not gains[best := int(gains.argmax())]:
            break
        chosen.append(best)
        # What the chosen column explains is taken out of the target and of every other column.
        direction = rest[best] / np.sqrt(lengths[best])
        residual -= (residual @ direction) * direction
        rest -= np.outer(np.einsum("cr,r->c", rest, direction), direction)
        yield Step(len(chosen) / _MOST_TERMS)
    return chosen


@np.errstate(all="ignore")
def _unexplained(columns: dict[str, Floats], y: Floats, signs: dict[str, int]) -> float:
    """Return 1 − R² of the sum, on all the rows that have its terms. Those must be half of the rows."""
    errors = y - sum(sign * columns[name] for name, sign in signs.items())
    known = np.isfinite(errors)
    if known.sum() < max(_FEWEST_ROWS, len(y) / 2) or not (unit := np.ptp(y[known])):
        return np.inf
    # Below this share, the errors are those of floating-point numbers.
    return max(float((errors[known] / unit).var() / (y[known] / unit).var()), 1e-20)


def _centred(X: Floats) -> Floats:
    """Subtract each column's mean. A value that is missing, or far too large to be a term, counts as it."""
    known = np.abs(X) < 1e100
    means = np.where(known, X, 0).sum(axis=1, keepdims=True) / np.maximum(known.sum(axis=1, keepdims=True), 1)
    return np.where(known, X - means, 0)


def _logarithm(values: Floats) -> Floats:
    logarithms: Floats = np.log(np.where(values > 0, values, np.nan))
    return logarithms


def _spelled(signs: dict[str, int], plus: str, minus: str, neutral: str) -> Formula:
    added, taken = ([repr(name) for name in sorted(signs) if signs[name] == sign] for sign in (1, -1))
    return Formula(f" {minus} ".join([f" {plus} ".join(added) or neutral, *taken]), sorted(signs))
