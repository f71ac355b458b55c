"""What a lesson's own figures and exercises are made of. A lesson names one as `module.function`."""

import importlib
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypeAlias, TypedDict

import numpy as np

from pyml._core.steps import Step, Work
from pyml.workbench.catalog.controls import Control
from pyml.workbench.common.errors import noting_warnings
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.typed_numbers import typed_readings
from pyml.workbench.results.picture_types import Picture


@dataclass(frozen=True)
class Shown:
    """A picture for each panel, and a sentence with the numbers to notice. Tests read those in `facts`."""

    pictures: Sequence[Picture]
    readout: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)


Drawing: TypeAlias = Callable[[Settings], Shown | Work[Shown]]


@dataclass(frozen=True)
class Figure:
    """The titles of its `panels` and its `controls` are known beforehand, so the page can hold its place."""

    panels: Sequence[str]
    controls: Sequence[Control]
    draw: Drawing

    def showing(self, given: Mapping[str, str]) -> Work[Shown]:
        outcome = self.draw(Settings(given, {control.key: control.default for control in self.controls}))
        return (yield from noting_warnings(outcome, [])) if isinstance(outcome, Generator) else outcome


def figure(panels: Sequence[str], *controls: Control) -> Callable[[Drawing], Figure]:
    """Make a figure of `function(settings) -> Shown`, which may be a generator of steps."""
    return lambda draw: Figure(panels, controls, draw)


def position(settings: Settings, action: str, default: tuple[float, float]) -> tuple[float, float]:
    """Return where the reader has dragged the `Handle` of this action."""
    if action not in settings:
        return default
    x, y = settings.text(action).split(",")
    return float(x), float(y)


@dataclass(frozen=True)
class Exercise:
    """What `function(random generator)` returns: text for each {{name}} in the question, and the answer.

    An answer that `is_share` of a whole may also be given as a percentage, with or without the sign.
    """

    values: Mapping[str, str]
    answer: float
    tolerance: float = 0.006
    is_share: bool = False

    def accepts(self, typed: str) -> bool:
        """Mark an answer. Raises a ValueError if it is no number."""
        readings = typed_readings(typed)
        if self.is_share and "%" not in typed:
            readings += [reading / 100 for reading in readings]
        return any(abs(reading - self.answer) <= self.tolerance for reading in readings)


class DrawnFigure(TypedDict):
    pictures: Sequence[Picture]
    readout: str


class MarkedExercise(TypedDict):
    values: Mapping[str, str]
    is_right: NotRequired[bool]


def named(name: str) -> Any:
    module, _, function = name.partition(".")
    return getattr(importlib.import_module(f"pyml.workbench.lessons.figures.{module}"), function)


def lesson_figure(name: str, settings: Mapping[str, str]) -> Work[DrawnFigure]:
    shown = yield from named(name).showing(settings)
    return {"pictures": shown.pictures, "readout": shown.readout}


def exercise(name: str, seed: int, given: str | None = None) -> Work[MarkedExercise]:
    """Draw an exercise from a seed, and mark the reader's answer if there is one."""
    drawn: Exercise = named(name)(np.random.default_rng(seed))
    yield Step(1.0)
    if given is None:
        return {"values": drawn.values}
    return {"values": drawn.values, "is_right": drawn.accepts(given)}
