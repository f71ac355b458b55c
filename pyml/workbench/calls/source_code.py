"""The source of the running algorithm, read from the installed package and cut into coloured pieces."""

import io
import keyword
import sys
import tokenize
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import pyml
from pyml._core.steps import Work
from pyml.base import BaseEstimator, is_estimator
from pyml.workbench.fitting.build_model import build_model
from pyml.workbench.fitting.plan import planning

# Every estimator leans on these, and none of them holds any of its mathematics.
_PLUMBING = ("pyml._core.", "pyml.base", "pyml.dummy", "pyml.exceptions")
# A model may use a file of these packages, whose own imports lead far from the model.
_NOT_FOLLOWED = ("metrics", "model_selection")


@dataclass(frozen=True)
class SourceFile:
    """`owner` is the class that it serves, or its package, and `about` the first line of its docstring."""

    path: str
    owner: str
    about: str


@dataclass(frozen=True)
class Listing:
    """Each of the `lines` of the file at `path` is a list of (text, kind), where plain text has no kind."""

    files: list[SourceFile]
    path: str
    lines: list[list[tuple[str, str]]]


def source(settings: Mapping[str, str]) -> Work[Listing]:
    """Return the files of the model and of its members, and the text of `view.file` or else of the first."""
    plan = yield from planning(settings)
    found = _files_of(build_model(plan))
    wanted = plan.settings.text("view.file")
    file = next((each for each in found if each.path == wanted), found[0])
    text = (Path(pyml.__file__).parents[1] / file.path).read_text(encoding="utf-8")
    return Listing(found, file.path, highlighted(text))


def highlighted(text: str) -> list[list[tuple[str, str]]]:
    """Cut Python source into lines of (text, kind). Joined again, they are the source."""
    rows = text.removesuffix("\n").split("\n")
    lines: list[list[tuple[str, str]]] = [[] for _ in rows]
    reached = [0] * len(rows)
    for (first, start), (last, end), kind in _coloured_spans(text):
        for row in range(first - 1, last):
            left = max(reached[row], start if row == first - 1 else 0)
            right = end if row == last - 1 else len(rows[row])
            lines[row] += [(rows[row][reached[row] : left], ""), (rows[row][left:right], kind)]
            reached[row] = right
    return [
        [piece for piece in [*line, (row[done:], "")] if piece[0]]
        for line, row, done in zip(lines, rows, reached, strict=True)
    ]


def _coloured_spans(text: str) -> Iterator[tuple[tuple[int, int], tuple[int, int], str]]:
    before = ""
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        name = tokenize.tok_name[token.type]
        if "STRING" in name:
            yield token.start, token.end, "string"
        elif name in ("COMMENT", "NUMBER"):
            yield token.start, token.end, name.lower()
        elif keyword.iskeyword(token.string):
            yield token.start, token.end, "keyword"
        elif before in ("def", "class"):
            yield token.start, token.end, "definition"
        before = token.string


def _files_of(model: BaseEstimator) -> list[SourceFile]:
    """List the files of the model's own package, then those of each member, and then what they lean on."""
    classes = [type(each) for each in (model, *model.get_params().values()) if is_estimator(each)]
    used = [(estimator, name) for estimator in classes for name in _modules_of(estimator)]
    owners: dict[str, str] = {}
    for estimator, name in used:
        if _package_of(name) == _package_of(estimator.__module__):
            owners.setdefault(name, estimator.__name__)
    for name in sorted({name for _, name in used} - owners.keys(), key=lambda name: (_is_shared(name), name)):
        owners[name] = "Shared" if _is_shared(name) else f"From pyml.{_package_of(name)}"
    return [
        SourceFile(
            f"{name.replace('.', '/')}.py", owner, (sys.modules[name].__doc__ or "").partition("\n")[0]
        )
        for name, owner in owners.items()
    ]


def _modules_of(estimator: type) -> list[str]:
    """Return the class's own module, and then those that it uses, nearest first."""
    names = [estimator.__module__]
    for name in names:
        if name == names[0] or _package_of(name) not in _NOT_FOLLOWED:
            homes = (getattr(value, "__module__", None) or "" for value in vars(sys.modules[name]).values())
            ours = (home for home in homes if home.startswith("pyml.") and not home.startswith(_PLUMBING))
            names += [home for home in dict.fromkeys(ours) if home not in names]
    return names


def _package_of(module: str) -> str:
    return module.split(".")[1]


def _is_shared(module: str) -> bool:
    return _package_of(module).startswith("_")
