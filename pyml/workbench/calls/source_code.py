"""Which of the library's source files a model runs."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass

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


def source(settings: Mapping[str, str]) -> Work[list[SourceFile]]:
    """Return the files of the model and of its members, the model's own first. The page has their text."""
    return _files_of(build_model((yield from planning(settings))))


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
