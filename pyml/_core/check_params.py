"""Checks of an estimator's settings. Each returns the value, or raises an error that names the setting."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from pyml._core.types import Seed

Choice = TypeVar("Choice")


def check_count(name: str, value: Any, *, at_least: int = 1) -> int:
    """Require a whole number of `at_least` or more."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < at_least:
        raise ValueError(f"{name} must be a whole number of at least {at_least}, but is {value!r}.")
    return int(value)


def check_number(
    name: str,
    value: Any,
    *,
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    below: float | None = None,
    allow_infinity: bool = False,
) -> float:
    """Require a number within the given bounds."""
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if (
        (math.isfinite(number) or (allow_infinity and number == math.inf))
        and (at_least is None or number >= at_least)
        and (above is None or number > above)
        and (at_most is None or number <= at_most)
        and (below is None or number < below)
    ):
        return number
    bounds = {"of at least": at_least, "above": above, "at most": at_most, "below": below}
    wanted = " and".join(f" {words} {bound:g}" for words, bound in bounds.items() if bound is not None)
    raise ValueError(
        f"{name} must be a {'' if allow_infinity else 'finite '}number{wanted}, but is {value!r}."
    )


def check_choice(name: str, value: Choice, choices: Collection[Any]) -> Choice:
    """Require one of a few names (or None, where that is listed)."""
    if not (value is None or isinstance(value, str)) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, but is {value!r}.")
    return value


def check_flag(name: str, value: Any) -> bool:
    """Require True or False."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, but is {value!r}.")
    return bool(value)


def random_generator(random_state: Seed) -> np.random.Generator:
    """Turn a `random_state` setting into a generator that gives the same numbers on every platform."""
    if random_state is None or isinstance(random_state, np.random.Generator):
        return np.random.default_rng(random_state)
    # An integer goes first, so that a worker need not load RandomState for it.
    if not isinstance(random_state, int | np.integer) and isinstance(random_state, np.random.RandomState):
        return np.random.default_rng(random_state.randint(2**31 - 1))
    return np.random.default_rng(check_count("random_state", random_state, at_least=0))
