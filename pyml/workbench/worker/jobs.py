"""The only entry point that the worker calls.

A job is a generator of steps. The worker advances each one a slice of time at a time, and reads its
messages in between: that is how jobs interleave, and how one is stopped without threads or signals.
"""

import json
import time
from contextlib import suppress
from typing import Any

from pyml._core.steps import Work
from pyml.exceptions import _WeightsNotFoundError
from pyml.workbench.common.errors import Missing, describe
from pyml.workbench.data import file_cache
from pyml.workbench.fitting.plain_words import refusing_plainly
from pyml.workbench.worker.encode import Encoded, encode
from pyml.workbench.worker.methods import METHODS
from pyml.workbench.worker.reports import (
    ErrorReport,
    MissingReport,
    ProgressReport,
    ResultReport,
    UnencodedReport,
)
from pyml.workbench.worker.warm_up import warming_up

_jobs: dict[int, Work[Any]] = {}
_warming = warming_up()


def start(job: int, method: str, arguments: str) -> None:
    """Set up a call of `method` with keyword arguments in JSON. Nothing runs, or fails, until `advance`."""
    _jobs[job] = _call(method, arguments)


def advance(job: int, seconds: float) -> Encoded:
    """Run a job for one step or more, and return a `JobReport`.

    No exception leaves here: in JavaScript it would keep its frames, and their arrays, alive.
    """
    work = _jobs.pop(job)
    deadline = time.monotonic() + seconds
    try:
        try:
            step = next(work)
            while time.monotonic() < deadline:
                step = next(work)
        except StopIteration as finished:
            return encode(ResultReport(type="result", value=finished.value))
        _jobs[job] = work
        return encode(ProgressReport(step.progress))
    except Missing as missing:
        return encode(MissingReport(missing.kind, missing.name))
    except _WeightsNotFoundError as lack:
        return encode(UnencodedReport(lack.texts))
    except Exception as error:
        return encode(ErrorReport(**describe(error)))


def cancel(job: int) -> None:
    """Stop a job at the step where it paused, if it is still running."""
    if job in _jobs:
        _jobs.pop(job).close()


def warm_up(seconds: float) -> bool:
    """Go on with the warm-up for one step or more, and tell whether any is left."""
    deadline = time.monotonic() + seconds
    # Nobody waits for this work, so an error, such as a lack of memory, only ends it.
    with suppress(Exception):
        return any(time.monotonic() >= deadline for _ in _warming)
    return False


def supply(kind: str, name: str, content: Any) -> None:
    """Take the "file" or "example" that a job was missing. `content` is a JavaScript byte array."""
    store = file_cache.remember if kind == "file" else file_cache.store_example
    store(name, content.to_bytes())


def supply_vectors(texts: str, values: Any) -> None:
    """Take the sentence vectors of a JSON list of texts. `values` is a JavaScript Float32Array."""
    from pyml.workbench.calls.sentence_vectors import keep_vectors

    keep_vectors(json.loads(texts), values.to_bytes())


def _call(method: str, arguments: str) -> Work[Any]:
    given = json.loads(arguments)
    return (yield from refusing_plainly(METHODS[method](**given), given.get("settings", {})))
