"""Rewind a fit. Snapshots are taken only on request: by replaying the fitted model, or by fitting again."""

import copy
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pyml._core.steps import Step, Work

MOST_SNAPSHOTS = 256
_SNAPSHOT_CELLS = 8_000_000
_PAUSE_SECONDS = 0.002


@dataclass(frozen=True)
class Moment:
    """Step `number` (from 1) of a fit: the numbers that it used, and the model as it stood after it."""

    number: int
    kind: str
    facts: Mapping[str, Any]
    model: Any


def last_moment(fit: Work[Any]) -> Work[tuple[Any, Moment | None]]:
    """Run a fit to its end. Return the model, and the last of its steps that a textbook would number."""
    count, last, due = 0, Step(0.0), 0.0
    try:
        while True:
            step = next(fit)
            if step.kind:
                count, last = count + 1, step
            # Passing a pause up to the worker costs as much as a step of a small fit.
            if time.monotonic() >= due:
                yield Step(step.progress)
                due = time.monotonic() + _PAUSE_SECONDS
    except StopIteration as finished:
        model = finished.value
    finally:
        fit.close()
    if hasattr(model, "_replay_steps"):
        count, last = 0, Step(0.0)
        for count, last in enumerate(model._replay_steps(), start=1):  # noqa: B007
            yield Step(1.0)
    return model, Moment(count, last.kind, last.facts, model) if last.kind else None


def window_around(number: int, model: Any, n_cells: int) -> range:
    """Return the steps to keep from one pass. A replay is cheap to repeat; a fit is not."""
    affordable = min(MOST_SNAPSHOTS, max(4, _SNAPSHOT_CELLS // max(n_cells, 1)))
    size = 1 if hasattr(model, "_replay_steps") else affordable
    first = (number - 1) // size * size + 1
    return range(first, first + size)


def moments_in(window: range, model: Any, refit: Callable[[], Work[Any]]) -> Work[dict[int, Moment]]:
    """Return the steps of `window` by number. `refit` must repeat the fit that gave `model`."""
    steps: Iterator[Step] = model._replay_steps() if hasattr(model, "_replay_steps") else refit()
    moments, number = {}, 0
    for step in steps:
        number += step.kind is not None
        if step.kind and step.snapshot and number in window:
            moments[number] = Moment(number, step.kind, copy.deepcopy(step.facts), step.snapshot())
        if number == window[-1]:
            break
        yield Step(number / window.stop)
    return moments
