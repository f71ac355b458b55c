"""What the Python package promises: the names in its public modules' `__all__`, and their arguments.

`python -m tooling.public_api` adds new names to the committed list. It never takes one away.
"""

import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

import pyml
from tooling.paths import ROOT

PROMISED = ROOT / "tests" / "pyml" / "public_api.txt"
# The application is reached through its links and its command, not by import.
_APPLICATION = ("workbench", "cli")
# These repeat the library's names, and are documented by their source. tests/pyml/textbook holds their names.
_TEXTBOOK = "textbook"


def public_modules(package: ModuleType = pyml) -> Iterator[ModuleType]:
    yield package
    names = sorted(found.name for found in pkgutil.iter_modules(getattr(package, "__path__", [])))
    for name in names:
        if not name.startswith("_") and name not in (*_APPLICATION, _TEXTBOOK):
            yield from public_modules(import_module(f"{package.__name__}.{name}"))


def exports(module: ModuleType) -> dict[str, Any]:
    things = {name: getattr(module, name) for name in sorted(module.__all__, key=str.lower)}
    return {name: thing for name, thing in things.items() if not inspect.ismodule(thing)}


def public_objects() -> dict[str, Any]:
    return {
        f"{module.__name__}.{name}": thing
        for module in public_modules()
        for name, thing in exports(module).items()
    }


def members(cls: type) -> dict[str, Any]:
    """Return the public methods and properties that pyml defines for a class."""
    ours = (base for base in cls.__mro__ if base.__module__.startswith("pyml"))
    names = sorted({name for base in ours for name in vars(base) if not name.startswith("_")})
    found = {name: getattr(cls, name) for name in names}
    return {name: one for name, one in found.items() if inspect.isroutine(one) or isinstance(one, property)}


def parameters(thing: Any) -> list[inspect.Parameter]:
    """Return the parameters of a function or a constructor, without `self` and annotations."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return []
    listed = inspect.signature(thing).parameters.values()
    return [one.replace(annotation=one.empty) for one in listed if one.name != "self"]


def promises() -> dict[str, list[str]]:
    """Return each public name's arguments: `0:X` can go first by position, and `tol=0.1` has a default."""
    things = public_objects()
    for name, thing in list(things.items()):
        if inspect.isclass(thing):
            things |= {f"{name}.{member}": value for member, value in members(thing).items()}
    return {
        name: [
            (f"{place}:" * (one.kind is one.POSITIONAL_OR_KEYWORD) + str(one)).replace(" ", "")
            for place, one in enumerate(parameters(thing))
        ]
        for name, thing in things.items()
    }


def promised() -> dict[str, list[str]]:
    return {name: arguments for name, *arguments in map(str.split, PROMISED.read_text("utf-8").splitlines())}


def main() -> None:
    listed = promised() if PROMISED.exists() else {}
    for name, arguments in promises().items():
        listed[name] = list(dict.fromkeys([*listed.get(name, []), *arguments]))
    PROMISED.write_text("".join(" ".join([name, *listed[name]]) + "\n" for name in sorted(listed)), "utf-8")


if __name__ == "__main__":
    main()
