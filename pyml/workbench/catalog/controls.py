"""The kinds of control that the page can show for a setting. Values are text, as they are in a link."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Task: TypeAlias = Literal["classification", "regression", "unsupervised"]
# What the features may hold: categories or 0/1 columns, and missing numbers or dates.
Need: TypeAlias = Literal["categories", "missing"]
CLASSIFICATION: tuple[Task, ...] = ("classification",)
REGRESSION: tuple[Task, ...] = ("regression",)
SUPERVISED = CLASSIFICATION + REGRESSION
EVERY_TASK: tuple[Task, ...] = (*SUPERVISED, "unsupervised")


@dataclass(frozen=True)
class Control:
    """A setting, with one sentence on what it does.

    It applies `when` other settings have these values, and the features hold what it `needs`.
    """

    key: str
    label: str
    help: str
    default: str
    tasks: tuple[Task, ...] = field(default=EVERY_TASK, kw_only=True)
    when: Mapping[str, tuple[str, ...]] = field(default_factory=dict, kw_only=True)
    needs: Need | None = field(default=None, kw_only=True)

    @property
    def values(self) -> tuple[str, ...]:
        """Every value that the control offers, in order."""
        raise NotImplementedError


@dataclass(frozen=True)
class Slider(Control):
    """Moves along `stops`. A stop may be a word, such as `none` for no limit.

    A typed value may lie beyond the stops, but not beyond the `limits`.
    """

    stops: tuple[str, ...]
    limits: tuple[float, float] | None = field(default=None, kw_only=True)
    type: str = "slider"

    @property
    def values(self) -> tuple[str, ...]:
        return self.stops


@dataclass(frozen=True)
class Choice(Control):
    """Picks one of `options`: pairs of a value and its label."""

    options: tuple[tuple[str, str], ...]
    type: str = "choice"

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(value for value, _ in self.options)


@dataclass(frozen=True)
class Switch(Control):
    type: str = "switch"

    @property
    def values(self) -> tuple[str, ...]:
        return ("false", "true")


@dataclass(frozen=True)
class Members(Control):
    """Picks `fewest` to `most` inner models, as comma-separated ids. Member i's settings are `key.i.name`.

    `argument` is the constructor argument that takes them; "layer" puts them before the final estimator.
    """

    argument: str
    fewest: int = 1
    most: int = 1
    type: str = "members"

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(",".join(["tree"] * count) for count in (self.fewest, self.most))


def evenly(low: float, high: float, step: float = 1) -> tuple[str, ...]:
    """Return stops from `low` to `high`, `step` apart."""
    return tuple(f"{low + i * step:g}" for i in range(round((high - low) / step) + 1))


def by_ratio(low: float, high: float, *, whole: bool = False) -> tuple[str, ...]:
    """Return round stops from `low` to `high`, about evenly apart on a logarithmic scale."""
    decades = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    stops = (float(f"{lead}e{decade}") for decade in decades for lead in (1, 1.5, 2, 3, 4, 5, 7))
    return tuple(f"{stop:g}" for stop in stops if low <= stop <= high and (stop.is_integer() or not whole))


def options(**labels: str) -> tuple[tuple[str, str], ...]:
    return tuple(labels.items())
