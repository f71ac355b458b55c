"""Call a student's functions on a lab's inputs, and report what they return. calls/labs/ judges that."""

import ast
import importlib.util
import inspect
import sys
from collections.abc import Callable
from functools import wraps
from types import FrameType
from typing import Any, get_args, get_origin

import numpy as np

from pyml.workbench.sandbox.user_code import CodeError, execute, explained

# A result is cut off beyond these, which no right answer reaches. The page refuses deeper nesting.
_MAX_DEPTH = 10
_MAX_ITEMS = 2_000


class StudentFile(dict[str, Any]):
    """The names that a student's source defines. Those in `replaced` run the textbook's function instead.

    Each of the lab's `functions` is wrapped as it is defined, so that this also holds where the source
    keeps it for later, as in a default argument.
    """

    def __init__(self, source: str, textbook: str, functions: list[str], replaced: list[str]) -> None:
        self.solution, self.functions, self.replaced = solution_of(textbook), functions, replaced
        execute(source, self)

    def __setitem__(self, name: str, value: Any) -> None:
        is_task = name in self.functions and callable(value)
        super().__setitem__(name, self._replaceable(name, value) if is_task else value)

    def _replaceable(self, name: str, own: Callable[..., Any]) -> Callable[..., Any]:
        right = self.solution[name]
        signature = inspect.signature(right)

        @wraps(own)
        def function(*arguments: Any, **keywords: Any) -> Any:
            if name not in self.replaced:
                return _with_arrays(own(*arguments, **keywords), signature.return_annotation)
            given = signature.bind(*arguments, **keywords).arguments
            return right(**{key: _with_arrays(given[key], right.__annotations__[key]) for key in given})

        return function


def solution_of(textbook: str) -> dict[str, Any]:
    """Return the names of a textbook file. It is a copy, so its calls differ from those of an import."""
    spec: Any = importlib.util.find_spec(f"pyml.textbook.{textbook}")
    names: dict[str, Any] = {"__name__": "solution"}
    exec(spec.loader.get_code(spec.name), names)
    return names


def _with_arrays(value: Any, annotation: Any) -> Any:
    """Make an array of a list where the textbook has one, since the code around it uses NumPy."""
    if not isinstance(value, list | tuple | np.ndarray):
        return value
    if get_origin(annotation) in (list, tuple):
        return [_with_arrays(item, get_args(annotation)[0]) for item in value]
    try:
        # np.linalg.eig gives complex numbers even for a symmetric matrix.
        return np.real_if_close(value) if annotation is np.ndarray else value
    except ValueError:  # Its rows differ in length, which the checks report.
        return value


_loaded: list[StudentFile] = []


def load(source: str, textbook: str, functions: list[str]) -> None:
    """Run the student's source, for `outputs` to use."""
    _loaded[:] = [StudentFile(source, textbook, functions, [])]


def outputs(name: str, checks: list[str], replaced: list[str]) -> list[dict[str, Any]]:
    """Run each check with the student's function of this name, and the textbook's for those in `replaced`.

    An output has a `value` or an `error`, and may say which argument was `changed`, or that the function
    is `blank` or `borrowed` from pyml.
    """
    file = _loaded[0]
    if not callable(file.get(name)):
        raise CodeError(f"The code has no function called {name}. Keep its line that starts with def.")
    file.replaced = replaced
    return [_output(file, name, check) for check in checks]


def _output(file: StudentFile, function: str, check: str) -> dict[str, Any]:
    notes: dict[str, Any] = {}

    def note_call(frame: FrameType, event: str, _: object) -> None:
        module = str(frame.f_globals.get("__name__"))
        if event == "call" and module.startswith("pyml.") and not module.startswith(f"{__package__}."):
            notes["borrowed"] = True

    def watched(*arguments: Any, **keywords: Any) -> Any:
        given = inspect.signature(file.solution[function]).bind(*arguments, **keywords).arguments
        before = {name: plain(value) for name, value in given.items()}
        sys.setprofile(note_call)
        try:
            result = file[function](*arguments, **keywords)
        finally:
            sys.setprofile(None)
        if changed := [name for name in given if plain(given[name]) != before[name]]:
            notes["changed"] = changed[0]
        return result

    try:
        return {"value": plain(evaluate(check, file.solution | {function: watched})), **notes}
    except Exception as cause:
        error = explained(cause)
        return {"error": str(error), "line": error.line, "blank": isinstance(cause, NotImplementedError)}


def evaluate(check: str, names: dict[str, Any]) -> Any:
    """Run a check's lines with these names, and return the value of the last."""
    *setup, last = map(ast.unparse, ast.parse(check).body)
    exec("\n".join(setup), names)
    return eval(last, names)


def plain(result: Any) -> Any:
    """Return a result as JSON, in which arrays, lists and tuples are alike.

    A float is written as text, because JavaScript would turn 1.0 into 1, and JSON has no NaN.
    """
    room = _MAX_ITEMS

    def written(value: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist() if value.size <= _MAX_ITEMS else range(value.size)
        if isinstance(value, dict | list | tuple | range) and (depth == _MAX_DEPTH or len(value) > room):
            return "…"
        if isinstance(value, dict):
            return {str(key)[:80]: written(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | range):
            return [written(item, depth + 1) for item in value]
        if isinstance(value, int) and abs(value) < 2**53:
            return int(value)
        return None if value is None else f"{value:#.10g}" if isinstance(value, float) else repr(value)[:80]

    return written(result, 0)
