"""Values and estimators as Python source. Text is only ever written as a string literal."""

import math
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyml._saving._names import name_of
from pyml.base import BaseEstimator

WIDTH = 100
_INDENT = "    "


class Code(str):
    """An expression of our own, which is written as it stands."""


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Any, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)


class Source:
    """A script in the making, which collects its imports as it grows."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._imports: dict[str, set[str]] = defaultdict(set)
        self._modules: set[str] = set()

    def imported(self, path: str) -> str:
        """Import a public name such as `metrics.r2_score`, and return what to call it."""
        module, _, name = f"pyml.{path}".rpartition(".")
        self._imports[module].add(name)
        return name

    def section(self, comment: str) -> None:
        self._lines += ["", f"# {comment}"]

    def add(self, *lines: str, needs: str | None = None) -> None:
        """Add lines that hold no text of the user's, other than through `repr`."""
        self._lines += lines
        self._modules |= {needs} if needs else set()

    def assign(self, name: str, value: Any) -> None:
        self.add(self._laid_out(value, f"{name} = ", "", ""))

    def text(self, docstring: str) -> str:
        groups = [
            [f'"""{docstring}"""'],
            [f"import {name}" for name in sorted(self._modules & sys.stdlib_module_names)],
            ["import numpy as np"] if "numpy" in self._modules else [],
            [
                f"from {home} import {', '.join(sorted(names))}"
                for home, names in sorted(self._imports.items())
            ],
        ]
        return "\n".join(["\n\n".join("\n".join(group) for group in groups if group), *self._lines, ""])

    def _laid_out(self, value: Any, before: str, after: str, indent: str) -> str:
        """Write a value on one line if it fits, and else an item a line; plain items fill their lines."""
        line = f"{indent}{before}{self._flat(value)}{after}"
        opening, items, closing = self._parts(value)
        if len(line) <= WIDTH or not items:
            return line
        inner = indent + _INDENT
        lines = [self._laid_out(item, label, ",", inner) for label, item in items]
        if not any(label or self._parts(item)[1] for label, item in items):
            lines = _filled(lines)
        return "\n".join([f"{indent}{before}{opening}", *lines, f"{indent}{closing}{after}"])

    def _flat(self, value: Any) -> str:
        opening, items, closing = self._parts(value)
        comma = "," if isinstance(value, tuple) and len(value) == 1 else ""
        return opening + ", ".join(label + self._flat(item) for label, item in items) + comma + closing

    def _parts(self, value: Any) -> tuple[str, list[tuple[str, Any]], str]:
        """Return the text before a value's items, each item with its label, and the text after them."""
        if isinstance(value, BaseEstimator):
            value = self._constructing(value)
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, Call):
            named = [(f"{name}=", item) for name, item in value.keywords.items()]
            return f"{value.function}(", [*(("", item) for item in value.arguments), *named], ")"
        if isinstance(value, dict):
            return "{", [(f"{self._scalar(key)}: ", item) for key, item in value.items()], "}"
        if isinstance(value, list | tuple):
            opening, closing = "[]" if isinstance(value, list) else "()"
            return opening, [("", item) for item in value], closing
        return self._scalar(value), [], ""

    def _scalar(self, value: Any) -> str:
        if isinstance(value, Code):
            return value
        if isinstance(value, str):
            return quoted(value)
        if isinstance(value, float) and not math.isfinite(value):
            return f'float("{value}")'
        if isinstance(value, np.ufunc):
            self._modules.add("numpy")
            return f"np.{value.__name__}"
        return self.imported(str(name_of(value))) if callable(value) else repr(value)

    def _constructing(self, model: BaseEstimator) -> Call:
        """Leave out the defaults. A list of steps or members goes first, without its name."""
        settings = {name: getattr(model, name) for name in model._defaults()}
        changed = {name: own for name, own in settings.items() if repr(own) != repr(model._defaults()[name])}
        members = [changed.pop(name) for name in ("steps", "transformers", "regressor") if name in changed]
        return Call(self.imported(str(name_of(type(model)))), tuple(members), changed)


def quoted(text: str) -> str:
    """Return a string literal, in double quotes where that needs no further escapes."""
    literal = repr(text)
    return literal if '"' in text else f'"{literal[1:-1]}"'


def _filled(lines: list[str]) -> list[str]:
    filled = lines[:1]
    for line in lines[1:]:
        if len(joined := f"{filled[-1]} {line.lstrip()}") <= WIDTH:
            filled[-1] = joined
        else:
            filled.append(line)
    return filled
