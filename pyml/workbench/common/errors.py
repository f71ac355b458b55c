"""What can go wrong in a call, and what the user is told about it."""

import sys
from importlib.util import find_spec
from opcode import opname
from typing import Any, Literal


class Missing(Exception):
    """Something that the browser has not fetched yet. The worker supplies it, and starts the call again."""

    def __init__(self, kind: Literal["file", "example", "package"], name: str) -> None:
        super().__init__(kind, name)
        self.kind = kind
        self.name = name


def need_package(name: str) -> None:
    """Have the browser install one of the site's optional wheels. Elsewhere, installing is up to pip."""
    if sys.platform == "emscripten" and find_spec(name.replace("-", "_")) is None:
        raise Missing("package", name)


def is_our_own(error: Exception) -> bool:
    """Tell a `raise` of pyml's, which is worded for users, from a complaint by NumPy or Python."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or not last.tb_frame.f_globals["__name__"].startswith("pyml."):
        return False
    return opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"


def describe(error: Exception) -> dict[str, Any]:
    """Return the `kind` of an error, a `message` for the user and any `details`; never a traceback."""
    # NumPy refuses an array past the address space with a ValueError.
    if isinstance(error, MemoryError) or str(error).startswith("array is too big"):
        advice = "Use fewer rows or columns, or a smaller model."
        return {"kind": "memory", "message": f"This needs more memory than the browser gives a tab. {advice}"}
    if isinstance(error, ValueError) and is_our_own(error):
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
