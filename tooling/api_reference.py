"""`python -m tooling.api_reference` writes docs/api.md from the package's signatures and docstrings."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from pyml._core.porting.arguments import rules_of
from tooling.paths import ROOT
from tooling.public_api import exports, members, parameters, public_modules

PAGE = ROOT / "docs" / "api.md"

_HEAD = """# Python API

Every public name, by module. [python.md](python.md) is the manual. In shapes, rows are samples and columns
are features. All estimators have the methods of [`BaseEstimator`](#baseestimator).

This page is generated: change the docstrings, then run `python -m tooling.api_reference`.
"""
_OF_EVERY_ESTIMATOR = ("get_params", "set_params")
_WIDTH = 100


def page() -> str:
    modules = [module for module in public_modules() if exports(module)]
    index = ["| Module | Names |", "| --- | --- |"]
    for module in modules:
        names = ", ".join(f"`{name}`" for name in exports(module))
        index.append(f"| [{module.__name__}](#{module.__name__.replace('.', '')}) | {names} |")
    blocks = [_HEAD.strip(), "\n".join(index), *(block for module in modules for block in _section(module))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(module: ModuleType) -> Iterator[str]:
    yield f"## {module.__name__}"
    yield _prose(inspect.getdoc(module) or "")
    for name, thing in exports(module).items():
        yield f"### {name}"
        if not callable(thing):
            yield f"A {type(thing).__name__} of {len(thing)} values."
            continue
        yield f"```text\n{_declaration(name, thing)}\n```"
        yield _prose(inspect.getdoc(thing) or "")
        yield _further_arguments(name, thing)
        if inspect.isclass(thing):
            yield "\n".join(_member_lines(thing))


def _further_arguments(name: str, thing: Any) -> str:
    """List what the signature lacks but scikit-learn's has, by the rule that applies."""
    own = {parameter.name for parameter in parameters(thing)}
    rules = {key: rule for key, rule in rules_of(name).items() if key not in own and rule.values != ()}
    free = [f"`{key}`" for key, rule in rules.items() if rule.values is None or rule.all_alike]
    fixed = [
        f"`{key}={getattr(rule.values[0], '__name__', None) or repr(rule.values[0])}`"
        for key, rule in rules.items()
        if rule.values and not rule.all_alike
    ]
    lists = {"Accepted, with no effect": free, "Accepted only as": fixed}
    return " ".join(f"{title}: {', '.join(names)}." for title, names in lists.items() if names)


def _declaration(name: str, thing: Any) -> str:
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return f"class {name}({', '.join(base.__name__ for base in thing.__bases__)})"
    return "\n".join(
        textwrap.wrap(_call(name, thing), _WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    )


def _call(name: str, thing: Any) -> str:
    return f"{name}{inspect.Signature(parameters(thing))}"


def _member_lines(cls: type) -> Iterator[str]:
    for name, member in members(cls).items():
        if name in _OF_EVERY_ESTIMATOR and cls.__name__ != "BaseEstimator":
            continue
        text = " ".join(_prose(inspect.getdoc(member) or "").split())
        if not isinstance(member, property):
            yield f"- `{_call(name, member)}`{': ' * bool(text)}{text}"
        elif text:
            yield f"- `{name}`: {text}"


def _prose(docstring: str) -> str:
    """Escape what Markdown would take for markup, outside code spans and indented formulas."""
    return "\n\n".join(
        paragraph if paragraph.startswith("    ") else re.sub(r"`[^`]*`|[*<]|__", _escaped, paragraph)
        for paragraph in docstring.split("\n\n")
    )


def _escaped(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("`") else "".join(f"\\{mark}" for mark in found[0])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
