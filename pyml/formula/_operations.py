"""All that a formula can do. Each operation takes and gives arrays with a value for each row.

A number is a float, with NaN where it is missing. A condition is the number 1 or 0, or NaN where it cannot
be decided. A date is its seconds since 1970, as a float too. Text is a str object, or None.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from pyml._core.types import Array, Floats, Mask
from pyml.preprocessing._dates import _PARTS

NUMBER, CONDITION, DATE, TEXT = "number", "condition", "date", "text"
_DAY = 86_400
_LATEST = 253_402_300_799  # The last second of the year 9999.
_EARLIEST = -62_135_596_800


class Signature(NamedTuple):
    """The kinds that an operation takes, where `...` repeats the last, and the kind that it gives."""

    takes: tuple[Any, ...]
    gives: str
    compute: Callable[..., Array]
    reads_missing: bool = False


def missing_in(values: Array) -> Mask:
    mask: Mask = np.equal(values, np.array(None)) if values.dtype == object else np.isnan(values)
    return mask


def as_seconds(dates: Array) -> Floats:
    return np.where(np.isnat(dates), np.nan, dates.astype("M8[s]").astype(np.int64))


def as_dates(seconds: Floats) -> Array:
    known = ~np.isnan(seconds)
    return np.where(
        known, np.where(known, seconds, 0).astype(np.int64).astype("M8[s]"), np.datetime64("NaT", "s")
    )


def both(a: Floats, b: Floats) -> Floats:
    """One false side decides it, even if the other is missing."""
    return np.where((a == 0) | (b == 0), 0.0, a * b)


def either(a: Floats, b: Floats) -> Floats:
    return 1 - both(1 - a, 1 - b)


def _days_later(seconds: Floats, days: Floats) -> Floats:
    later = np.round(seconds + days * _DAY)
    return np.where((later >= _EARLIEST) & (later <= _LATEST), later, np.nan)


def _rounded(values: Floats, places: Floats | float = 0) -> Floats:
    """A half goes away from zero, as in a spreadsheet. The inner rounding tells 1.005 from 1.00499."""
    scale = 10.0 ** np.trunc(places)
    rounded: Floats = np.sign(values) * np.floor(np.round(np.abs(values) * scale, 9) + 0.5) / scale
    return rounded


def _chosen(condition: Floats, yes: Array, no: Array) -> Array:
    nothing: Any = None if yes.dtype == object else np.nan
    return np.where(np.isnan(condition), nothing, np.where(condition == 1, yes, no))


def _first_known(*options: Array) -> Array:
    return reduce(lambda first, second: np.where(missing_in(first), second, first), options)


def _numeric(compute: Callable[..., Array], count: int = 1) -> list[Signature]:
    return [Signature((NUMBER,) * count, NUMBER, compute)]


def _extreme(pick: np.ufunc) -> list[Signature]:
    return [
        Signature((kind, kind, ...), kind, lambda *values: reduce(pick, values)) for kind in (NUMBER, DATE)
    ]


def _date_part(part: str) -> list[Signature]:
    return [Signature((DATE,), NUMBER, lambda seconds: _PARTS[part](as_dates(seconds), None))]


def _textual(function: Callable[..., object], count: int, gives: str) -> list[Signature]:
    return [Signature((TEXT,) * count, gives, np.frompyfunc(function, count, 1))]


def _comparison(compare: np.ufunc) -> list[Signature]:
    return [Signature((kind, kind), CONDITION, compare) for kind in (NUMBER, DATE, TEXT)]


_KINDS = (NUMBER, DATE, TEXT)

OPERATORS = {
    "+": [
        *_numeric(np.positive),
        *_numeric(np.add, 2),
        Signature((DATE, NUMBER), DATE, _days_later),
        Signature((NUMBER, DATE), DATE, lambda days, date: _days_later(date, days)),
    ],
    "-": [
        *_numeric(np.negative),
        *_numeric(np.subtract, 2),
        Signature((DATE, DATE), NUMBER, lambda late, early: (late - early) / _DAY),
        Signature((DATE, NUMBER), DATE, lambda date, days: _days_later(date, -days)),
    ],
    "*": _numeric(np.multiply, 2),
    "/": _numeric(np.divide, 2),
    "%": _numeric(np.mod, 2),
    "^": _numeric(np.power, 2),
    "=": _comparison(np.equal),
    "!=": _comparison(np.not_equal),
    "<": _comparison(np.less),
    "<=": _comparison(np.less_equal),
    ">": _comparison(np.greater),
    ">=": _comparison(np.greater_equal),
    "and": [Signature((CONDITION, CONDITION), CONDITION, both, reads_missing=True)],
    "or": [Signature((CONDITION, CONDITION), CONDITION, either, reads_missing=True)],
    "not": [Signature((CONDITION,), CONDITION, lambda condition: 1 - condition)],
}

FUNCTIONS = {
    "log": _numeric(np.log),
    "ln": _numeric(np.log),
    "log10": _numeric(np.log10),
    "log2": _numeric(np.log2),
    "log1p": _numeric(np.log1p),
    "exp": _numeric(np.exp),
    "sqrt": _numeric(np.sqrt),
    "abs": _numeric(np.abs),
    "round": [*_numeric(_rounded), *_numeric(_rounded, 2)],
    "floor": _numeric(np.floor),
    "ceil": _numeric(np.ceil),
    "min": _extreme(np.minimum),
    "max": _extreme(np.maximum),
    "if": [Signature((CONDITION, kind, kind), kind, _chosen, reads_missing=True) for kind in _KINDS],
    "missing": [Signature((kind,), CONDITION, missing_in, reads_missing=True) for kind in _KINDS],
    "coalesce": [Signature((kind, kind, ...), kind, _first_known, reads_missing=True) for kind in _KINDS],
    "date": [Signature((DATE,), DATE, lambda seconds: seconds // _DAY * _DAY)],
    "year": _date_part("year"),
    "quarter": [Signature((DATE,), NUMBER, lambda at: (_PARTS["month"](as_dates(at), None) + 2) // 3)],
    "month": _date_part("month"),
    "day": _date_part("day"),
    "weekday": _date_part("weekday"),
    "hour": [Signature((DATE,), NUMBER, lambda seconds: seconds % _DAY // 3600)],
    "contains": _textual(lambda text, part: part.casefold() in text.casefold(), 2, CONDITION),
    "length": _textual(len, 1, NUMBER),
    "lower": _textual(str.lower, 1, TEXT),
}
