"""Compare a function's result with the right one, and say how they differ.

A value is a number, None, a `Text`, or a list or dict of values. `read` makes one of any JSON.
"""

import math
from pprint import pformat
from typing import Any

_MAX_SHOWN = 900


class Text(str):
    """How Python printed something that is not a number."""

    __repr__ = str.__str__


def read(written: Any) -> Any:
    """Undo `plain` of sandbox/lab.py."""
    if isinstance(written, dict):
        return {key: read(item) for key, item in written.items()}
    if isinstance(written, list):
        return [read(item) for item in written]
    try:
        return float(written) if isinstance(written, str) else written
    except ValueError:
        return Text(written)


def difference(got: Any, right: Any, place: str = "") -> str | None:
    """Say where `got` first differs from `right` by more than rounding. It may have more keys in a dict."""
    name = f"result{place}" if place else "The result"
    parts: Any = None
    if isinstance(right, dict) and isinstance(got, dict):
        if missing := [key for key in right if key not in got]:
            return f"{name} has no key {missing[0]!r}."
        parts = right
    elif isinstance(right, list) and isinstance(got, list):
        if None not in (_shape(got), _shape(right)) and _shape(got) != _shape(right):
            return f"{name} has the shape {_shape(got)}, but must have the shape {_shape(right)}."
        if len(got) != len(right):
            return f"{name} has the length {len(got)}, but must have the length {len(right)}."
        parts = range(len(right))
    if parts is not None:
        found = (difference(got[key], right[key], f"{place}[{key!r}]") for key in parts)
        return next(filter(None, found), None)
    if _is_number(got) and _is_number(right):
        if not _is_close(got, right):
            return f"{name} is {got:.7g}, but must be {right:.7g}."
        if isinstance(right, int) and not isinstance(got, int):
            return f"{name} is the float {got}, but must be the integer {right}. Use int() or .astype(int)."
        return None
    return None if got == right else f"{name} is {_described(got)}, but must be {_described(right)}."


def stray_key(got: Any, right: Any, known: set[str], place: str = "") -> str | None:
    """Find a key that has a meaning elsewhere in the lab, in a dict that must not have it."""
    if not (isinstance(got, dict) and isinstance(right, dict)):
        return None
    if stray := sorted(got.keys() & known - right.keys()):
        return f"{f'result{place}' if place else 'The result'} must not have the key {stray[0]!r}."
    found = (stray_key(got.get(key), right[key], known, f"{place}[{key!r}]") for key in right)
    return next(filter(None, found), None)


def general_hint(got: Any, right: Any) -> str | None:
    """Recognise the mistakes that any function can have."""
    if got is None:
        return "A function returns None if it ends without `return`. Printing a value does not return it."
    numbers, wanted = _numbers(got), _numbers(right)
    if not all(map(math.isfinite, numbers)):
        return "nan or inf comes from dividing by 0, from the mean of no values, or from the logarithm of 0."
    shape, right_shape = _shape(got), _shape(right)
    if shape and right_shape and shape != right_shape and shape == right_shape[::-1]:
        return "The rows and the columns are exchanged. `.T` transposes an array."
    # One number is a multiple of any other, so it shows no pattern.
    pairs = list(zip(numbers, wanted, strict=False))
    if shape is not None and shape == right_shape and len({abs(b) for _, b in pairs if b}) > 1:
        factor = next(a / b for a, b in pairs if b)
        if factor and not _is_close(factor, 1) and all(_is_close(a, factor * b) for a, b in pairs):
            return f"Each of your numbers is {factor:.4g} times the right one. Check the signs and divisions."
    return None


def shown(value: Any) -> str:
    text = pformat(_rounded(value), width=64, compact=True, sort_dicts=False)
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}…"


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return float(f"{round(value, 12):.5g}") + 0.0 if isinstance(value, float) else value


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def _is_close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-7) or (math.isnan(a) and math.isnan(b))


def _shape(value: Any) -> tuple[int, ...] | None:
    """Return the shape that it has as an array of numbers, if it is one."""
    if not isinstance(value, list):
        return () if _is_number(value) else None
    first, *others = {_shape(item) for item in value} or {()}
    return None if first is None or others else (len(value), *first)


def _numbers(value: Any) -> list[float]:
    if isinstance(value, dict | list):
        return [x for item in (value.values() if isinstance(value, dict) else value) for x in _numbers(item)]
    return [value] if _is_number(value) else []


def _described(value: Any) -> str:
    if isinstance(value, list):
        return f"an array of shape {_shape(value)}" if _shape(value) else f"a list of length {len(value)}"
    return "a dict" if isinstance(value, dict) else "one number" if _is_number(value) else f"{value!r:.80}"
