"""What can go wrong in a call, and what the user is told: errors, refusals and warnings."""

import sys
import warnings
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from importlib.util import find_spec
from opcode import opname
from typing import Any, Literal, TypeVar

from pyml._core.steps import Work

Result = TypeVar("Result")


class Missing(Exception):
    """Something that the browser has not fetched yet. The worker supplies it, and starts the call again."""

    def __init__(self, kind: Literal["file", "example", "package", "bundle"], name: str) -> None:
        super().__init__(kind, name)
        self.kind = kind
        self.name = name


def need_package(name: str) -> None:
    """Have the browser install one of the site's optional wheels. Elsewhere, installing is up to pip."""
    if sys.platform == "emscripten" and find_spec(name.replace("-", "_")) is None:
        raise Missing("package", name)


def raised_in(error: Exception) -> str | None:
    """Name the module of a `raise` of pyml's, which is worded for users. Others come from NumPy or Python."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or opname[last.tb_frame.f_code.co_code[last.tb_lasti]] != "RAISE_VARARGS":
        return None
    module: str = last.tb_frame.f_globals["__name__"]
    return module if module.startswith("pyml.") else None


def describe(error: Exception) -> dict[str, Any]:
    """Return the `kind` of an error, a `message` for the user and any `details`; never a traceback."""
    # NumPy refuses an array past the address space with a ValueError.
    if isinstance(error, MemoryError) or str(error).startswith("array is too big"):
        advice = "Use fewer rows or columns, or a smaller model."
        return {"kind": "memory", "message": f"This needs more memory than the browser gives a tab. {advice}"}
    if isinstance(error, ValueError) and raised_in(error):
        details = getattr(error, "details", None)
        return {
            "kind": "input",
            "message": str(error),
            "details": details if isinstance(details, dict) else {},
        }
    return {
        "kind": "internal",
        "message": "pyml could not finish this, through a fault of its own. Try other settings or another "
        "model; if you report it, include the link of this page.",
        "details": {"cause": f"{type(error).__name__}: {error}"},
    }


@dataclass(frozen=True)
class Cure:
    """A button that changes settings. An empty text among `changes` stands for itself; None unsets a key."""

    label: str
    changes: Mapping[str, str | None]


@dataclass(frozen=True)
class Notice:
    kind: str
    message: str
    columns: tuple[str, ...] = ()
    cures: tuple[Cure, ...] = ()


class Refusal(ValueError):
    """Settings that cannot give a result, with the ways out. A `prompt` asks for a next step: no fault."""

    def __init__(self, message: str, *cures: Cure, prompt: bool = False) -> None:
        super().__init__(message)
        self.details = {"cures": [asdict(cure) for cure in cures], "prompt": prompt}


def unknown_key(key: str, known: list[str], owner: str = "There is") -> Refusal:
    close = get_close_matches(key, known, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return Refusal(f"{owner} no setting {key!r}.{hint}", Cure("Remove it", {key: None}))


def noting_warnings(work: Work[Result], messages: list[str]) -> Work[Result]:
    """Pass on `work`, and add the text of each new warning that it gives to `messages`."""
    try:
        while True:
            # Jobs take turns, so the filter must not stay in force across a pause.
            with warnings.catch_warnings(record=True, action="always") as caught:
                try:
                    step = next(work)
                except StopIteration as finished:
                    result: Result = finished.value
                    return result
                finally:
                    for warning in caught or ():
                        if issubclass(warning.category, UserWarning) and str(warning.message) not in messages:
                            messages.append(str(warning.message))
            yield step
    finally:
        work.close()
