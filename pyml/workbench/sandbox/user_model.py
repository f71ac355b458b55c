"""Fit a user's class, rewind it to any `yield`, and answer the questions of calls/user_model/ with numbers.

A rewind fits again and pauses, so no copy of the model is kept for each step.
"""

import importlib
import inspect
import io
import random
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import numpy as np

from pyml._core.types import Array, Floats
from pyml.workbench.common.packed_arrays import pack, unpack
from pyml.workbench.sandbox.lab import StudentFile
from pyml.workbench.sandbox.user_code import FILE_NAME, CodeError, execute

# Plain code often builds an array of (rows asked, rows fitted, features), so it is asked for few at a time.
_BLOCK_CELLS = 2_000_000
_MAX_SENTENCE = 500
_METHODS = ("predict", "predict_proba", "decision_function", "score_samples")


class _Fit:
    """One fit of the user's class, paused after `step` yields."""

    def __init__(self, build: Callable[[], Any], X: Array, y: Array | None, seed: int) -> None:
        self.step, self.sentence, self.X = 0, "", X
        self.line: int | None = None
        self.again = partial(_Fit, build, X, y, seed)
        # A rewind must repeat the fit, also of code that uses the global generators.
        random.seed(seed)
        np.random.seed(seed % 2**32)  # noqa: NPY002
        self.model = build()
        data = (X.copy(),) if y is None else (X.copy(), y.copy())
        steps = _method(self.model, "steps" if hasattr(self.model, "steps") else "fit")(*data)
        self._steps: Iterator[Any] = steps if inspect.isgenerator(steps) else iter(())

    def advance(self, step: int | None = None) -> None:
        """Go on to this step, or to the end."""
        for said in self._steps if step != self.step else ():
            self.step, self.line = self.step + 1, _paused_line(self._steps)
            self.sentence = "" if said is None else str(said)[:_MAX_SENTENCE]
            if self.step == step:
                break


_fits: dict[str, _Fit] = {}


def fit(
    source: str, name: str, arguments: dict[str, Any], X: Any, y: Any, seed: int, lab: Any = None
) -> dict[str, Any]:
    """Fit the class called `name`. Return its number of steps, and the arguments that it does not take.

    If the source is a lab's, `lab` holds the other arguments of `StudentFile`.
    """
    build = (StudentFile(source, **lab) if lab else execute(source)).get(name)
    if not isinstance(build, type):
        raise CodeError(f"The code must define a class called {name}. Run fits that class.")
    accepted = inspect.signature(build).parameters
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in accepted.values())
    given = {key: value for key, value in arguments.items() if takes_all or key in accepted}
    _fits.clear()
    finished = _fits["finished"] = _Fit(
        lambda: build(**{key: _argument(value) for key, value in given.items()}),
        _rows(X),
        None if y is None else np.array(y),
        seed,
    )
    finished.advance()
    return {"steps": finished.step, "ignored": sorted(arguments.keys() - given.keys())}


def state(step: int | None, attributes: list[str]) -> dict[str, Any]:
    """Return a step's sentence and line, the model's methods, and those of the `attributes` that it has."""
    paused = _at(step)
    found = {name: getattr(paused.model, name, None) for name in attributes}
    return {
        "sentence": paused.sentence,
        "line": paused.line,
        "methods": [name for name in _METHODS if hasattr(paused.model, name)],
        **{name: pack(_numbers(value, name)) for name, value in found.items() if value is not None},
    }


def answer(step: int | None, methods: list[str], X: Any) -> dict[str, Any]:
    """Return what each of the methods gives for the rows of X."""
    paused, rows = _at(step), _rows(X)
    size = max(16, _BLOCK_CELLS // max(paused.X.size, 1))
    blocks = [rows[start : start + size] for start in range(0, len(rows), size)]
    return {
        name: pack(np.concatenate([_row_by_row(paused.model, name, block) for block in blocks]))
        for name in methods
    }


def _at(step: int | None) -> _Fit:
    if step is None:
        return _fits["finished"]
    # The fit has printed all this before.
    with redirect_stdout(io.StringIO()):
        paused = _fits.pop("rewound", None)
        if paused is None or paused.step > step:
            paused = _fits["finished"].again()
        paused.advance(step)
    _fits["rewound"] = paused
    return paused


def _row_by_row(model: Any, name: str, X: Array) -> Floats:
    method = _method(model, name)
    code = getattr(method, "__code__", None)
    line = code.co_firstlineno if code and code.co_filename == FILE_NAME else None
    values = _numbers(method(X.copy()), f"The result of {name}", line)
    if values.shape[:1] != (len(X),):
        raise CodeError(
            f"{name} must return one result for each row of X. It was given {len(X):,} rows, "
            f"and returned the shape {values.shape}.",
            line,
        )
    return values


def _numbers(value: Any, what: str, line: int | None = None) -> Floats:
    if value is None:
        raise CodeError(f"{what} is None. Is a return statement missing?", line)
    try:
        return np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError):
        raise CodeError(f"{what} must be an array of numbers, but is {value!r:.80}.", line) from None


def _method(model: Any, name: str) -> Any:
    if not callable(method := getattr(model, name, None)):
        raise CodeError(f"{type(model).__name__} needs a method called {name}.")
    return method


def _paused_line(steps: Any) -> int | None:
    """Return the user's line at which a generator waits, following each `yield from`."""
    line = None
    while frame := getattr(steps, "gi_frame", None):
        if frame.f_code.co_filename == FILE_NAME:
            line = frame.f_lineno
        steps = steps.gi_yieldfrom
    return line


def _rows(X: Any) -> Array:
    """Rows with categories come as lists."""
    return np.array(X, dtype=object) if isinstance(X, list) else unpack(X)


def _argument(value: Any) -> Any:
    """Rebuild an argument from JSON. A member of an ensemble is the library's estimator."""
    match value:
        case {"estimator": [module, name], "arguments": arguments}:
            build = getattr(importlib.import_module(module), name)
            return build(**{key: _argument(item) for key, item in arguments.items()})
        case {"tuple": items}:
            return tuple(map(_argument, items))
        case list():
            return [_argument(item) for item in value]
    return value
