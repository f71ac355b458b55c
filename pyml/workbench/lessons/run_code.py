"""Run the code that a reader has typed into a lesson. The page calls this in a worker of its own."""

import io
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from pyml._core.steps import Step, Work
from pyml.datasets._examples import TARGETS
from pyml.workbench.data import file_cache

MAX_OUTPUT = 20_000
_NAME = "<your code>"


@dataclass(frozen=True)
class Printed:
    output: str
    error: str | None = None


class _Output(io.StringIO):
    """Keeps the first `MAX_OUTPUT` characters, so that a loop that prints for ever fills no memory."""

    def write(self, text: str) -> int:
        if (room := MAX_OUTPUT - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n… (the rest is cut off)")
        return len(text)


def run_code(source: str) -> Work[Printed]:
    # An example that is not here yet restarts the call, which must happen before the code has done anything.
    for name in TARGETS:
        if name in source:
            file_cache.example(name)
    yield Step(0.0)
    output = _Output()
    with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings(action="always"):
        warnings.showwarning = lambda message, category, *_: print(f"{category.__name__}: {message}")
        try:
            exec(compile(source, _NAME, "exec"), {"__name__": "__main__"})
        except BaseException as error:
            return Printed(output.getvalue(), _explained(error))
    return Printed(output.getvalue())


def _explained(error: BaseException) -> str:
    """Name the error and the reader's own line, without the frames of the library."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _NAME]
    message = "".join(traceback.format_exception_only(error)).rstrip()
    return f"Line {lines[-1]}: {message}" if lines else message
