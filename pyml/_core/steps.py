"""Fitting as a sequence of steps, so that one implementation can run through, pause or be watched."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Step:
    """One pause in a long computation.

    A bare `Step(progress)` only lets the caller report progress or stop. A step with a `kind` is one that
    a textbook would number (a Newton update, a split, a merge): `facts` holds the numbers that the
    algorithm used in it, and `snapshot()` builds the fitted model as it stands after it. The snapshot is
    lazy so that plain fitting pays nothing for it, and is valid only until the generator is resumed.
    """

    progress: float
    kind: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    snapshot: Callable[[], Any] | None = None


Work: TypeAlias = Generator[Step, None, Result]
Steps: TypeAlias = Work[None]


def run(work: Work[Result]) -> Result:
    """Run to the end without pausing, and return the result."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result


def within(work: Work[Result], start: float, end: float) -> Work[Result]:
    """Pass on the steps of `work` whole, with their progress mapped into `start`..`end`."""
    span = end - start
    return _mapped(
        work, lambda step: Step(start + step.progress * span, step.kind, step.facts, step.snapshot)
    )


def as_part(work: Work[Result], index: int, count: int) -> Work[Result]:
    """Report `work` as mere progress through part `index` of `count`: a member, a fold or a candidate."""
    return _mapped(work, lambda step: Step((index + step.progress) / count))


def _mapped(work: Work[Result], change: Callable[[Step], Step]) -> Work[Result]:
    try:
        while True:
            yield change(next(work))
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        work.close()
