"""Run a user's source text, and explain its errors by its own lines."""

import builtins
import io
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn

FILE_NAME = "<your code>"
MAX_OUTPUT = 20_000
_MAX_MESSAGE = 2_000


class CodeError(Exception):
    """A fault of the user's code that we have found, and worded for its author."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def execute(source: str, into: dict[str, Any] | None = None) -> dict[str, Any]:
    """Run source text as a script, and return the names that it defines, in a new dict or `into` this one."""
    names = {} if into is None else into
    names["__name__"] = "__main__"
    exec(compile(source, FILE_NAME, "exec", dont_inherit=True), names)
    return names


def run_script(source: str) -> None:
    """Run a lesson's sample for what it prints."""
    execute(source)


def explained(error: BaseException) -> CodeError:
    """Name the error and the last line of the user's own that led to it, without the library's frames."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE_NAME]
    line: int | None = lines[-1] if lines else None
    if isinstance(error, CodeError):
        message, line = str(error), error.line or line
    elif isinstance(error, SyntaxError) and error.filename == FILE_NAME:
        message, line = f"{type(error).__name__}: {error.msg}", error.lineno
    elif isinstance(error, ModuleNotFoundError) and error.name:
        message = (
            f"{error.name} is not available here. You can import numpy, pyml and most of Python's standard "
            "library. pyml has scikit-learn's names, and pyml.datasets has the example data."
        )
    else:
        # Only a whole traceback gives Python's "Did you mean" for a misspelt name.
        message = "".join(traceback.TracebackException.from_exception(error).format_exception_only()).rstrip()
    return CodeError(message[:_MAX_MESSAGE], line)


@contextmanager
def console(write: Callable[[str], object]) -> Iterator[None]:
    """Pass all that is printed, and each warning, to `write`. There is no keyboard to read from."""
    output, read = _Output(write), builtins.input
    builtins.input = _no_input
    try:
        with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings(action="default"):
            warnings.showwarning = lambda message, category, *_: print(f"{category.__name__}: {message}")
            yield
    finally:
        builtins.input = read


def _no_input(prompt: object = "", /) -> NoReturn:
    raise CodeError(
        "input() is not available here, because the code cannot wait for the keyboard. "
        "Put the value in the code instead, such as k = 3. print() works."
    )


class _Output(io.TextIOBase):
    """Passes on the first `MAX_OUTPUT` characters, so that a loop that prints for ever fills no memory."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write, self._room = write, MAX_OUTPUT

    def write(self, text: str) -> int:
        if text and self._room > 0:
            is_last = len(text) >= self._room
            self._write(f"{text[: self._room]}\n… (the rest is cut off)\n" if is_last else text)
            self._room -= len(text)
        return len(text)
