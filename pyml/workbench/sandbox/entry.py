"""The only entry point that the sandbox's worker calls. Text goes in, and text comes out."""

import builtins
import importlib
import random
import sys
from collections.abc import Callable

# Bound now, so that a user's change to the json module does not reach them.
from json import dumps, loads
from typing import Any

import numpy as np

from pyml.workbench.sandbox.user_code import console, explained

# What code does through these is outside Python's memory, so restoring that memory does not undo it.
_BROWSER_MODULES = frozenset({"js", "pyodide", "pyodide_js", "_pyodide", "asyncio"})
# Compiled parts of NumPy, and the SIMD kernel, must load before the memory is copied. The others only save
# time in each run.
_PRELOADED = (
    "numpy.linalg",
    "pyml._math.linalg",
    "numpy.ma",
    "pyml.base",
    "pyml.workbench.sandbox.user_model",
)


def call(function: str, arguments: str, write: Callable[[str], object]) -> str:
    """Call a function of this folder, such as `user_code.run_script`, with keyword arguments in JSON.

    Return JSON with its `value`, or with the message of its `error` and the user's `line`.
    """
    module, _, name = function.rpartition(".")
    try:
        with console(write):
            value = getattr(importlib.import_module(f"{__package__}.{module}"), name)(**loads(arguments))
        return dumps({"value": value}, allow_nan=False)
    except BaseException as cause:
        error = explained(cause)
        return dumps({"error": str(error), "line": error.line})


def prepare(
    write: Callable[[str], object], on_browser_use: Callable[[], object]
) -> Callable[[str, str, bool], str]:
    """Bring Python to the state that every run starts from, and return the function that makes the calls."""
    for name in _PRELOADED:
        importlib.import_module(name)
    plain_import, seeds = builtins.__import__, (random.seed, np.random.seed)
    sys.modules.pop("js", None)

    def watched_import(name: str, *arguments: Any, **keywords: Any) -> Any:
        if name.partition(".")[0] in _BROWSER_MODULES:
            on_browser_use()
        return plain_import(name, *arguments, **keywords)

    def watched_call(function: str, arguments: str, is_first: bool) -> str:
        # The restored memory would otherwise give every run the same random numbers.
        for seed in seeds if is_first else ():
            seed()
        reply = call(function, arguments, write)
        if "js" in sys.modules:  # importlib does not go through __import__.
            on_browser_use()
        return reply

    builtins.__import__ = watched_import
    return watched_call
