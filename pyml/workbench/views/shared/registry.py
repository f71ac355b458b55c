"""The decorators by which a module of this package offers pictures, overlays, probes and sentences.

Each takes `when`, a test of what the scene's model offers. A decorated function returns its result, or is
a generator of steps that does.
"""

import importlib
import pkgutil
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar

from pyml._core.steps import Work
from pyml._core.types import Array
from pyml.workbench import views
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer

Function = TypeVar("Function", bound=Callable[..., Any])
When: TypeAlias = Callable[[Scene], bool]
Place: TypeAlias = Literal["side", "diagnose", "explain"]


@dataclass(frozen=True)
class Overlay:
    """What a model adds to the main picture: layers `under` and `over` the points, and changes to those.

    `sizes` (factors of the radius) and `tones` have a value for each row of `prepared.X`.
    """

    under: Sequence[Layer] = ()
    over: Sequence[Layer] = ()
    legend: Sequence[Key] = ()
    caption: str = ""
    hint: str = ""
    sizes: Array | None = None
    tones: Array | None = None


@dataclass(frozen=True)
class Probe:
    """What lights up under the pointer: words, layers over the main picture, and the nodes of a tree."""

    text: str = ""
    layers: Sequence[Layer] = ()
    nodes: Sequence[int] = ()


@dataclass(frozen=True)
class Offer:
    use: str
    name: str
    when: When
    function: Callable[..., Any]
    title: str = ""
    rank: int = field(default=50)
    costly: bool = False

    def result(self, *arguments: Any) -> Work[Any]:
        outcome = self.function(*arguments)
        return (yield from outcome) if isinstance(outcome, Generator) else outcome


_offers: list[Offer] = []
_families: dict[str, list[When]] = {}


def family(when: When) -> When:
    """Mark a test in a folder's `__init__.py`: the folder is imported only once a model passes such a test.

    The first picture waits for every import, so it should not load the views of other models.
    """
    _families.setdefault(when.__module__, []).append(when)
    return when


def view(
    kind: str, title: str, when: When, *, place: Place = "side", rank: int = 50, costly: bool = False
) -> Callable[[Function], Function]:
    """Register `function(scene) -> Picture`. Of a place's pictures, the lowest rank is shown first.

    A `costly` one in a tab shows the finished model, and on large data waits until it is asked for.
    """
    return _registering(place, kind, when, title, rank, costly)


def overlay(when: When) -> Callable[[Function], Function]:
    """Register `function(scene, plane) -> Overlay`."""
    return _registering("overlay", "", when)


def probe(when: When, *, of: Literal["place", "node"] = "place") -> Callable[[Function], Function]:
    """Register `function(scene, plane, x, y) -> Probe`, or for a node `function(scene, plane, node)`."""
    return _registering("probe", of, when)


def narrator(kind: str, when: When) -> Callable[[Function], Function]:
    """Register `function(scene, facts) -> str`: the sentence for a step of this kind."""
    return _registering("narrator", kind, when)


def dragging(action: str, when: When) -> Callable[[Function], Function]:
    """Register `function(scene, index, x, y) -> Changes`: what moving a `Handle` does to the settings."""
    return _registering("drag", action, when)


def offers(scene: Scene, uses: Sequence[str], name: str | None = None) -> list[Offer]:
    """Return what is registered for these uses (and this name) and applies to the scene, by rank."""
    for folder in _folders():
        if folder not in _families or any(when(scene) for when in _families[folder]):
            _import_modules(folder)
    named = (offer for offer in _offers if offer.use in uses and name in (None, offer.name))
    applying = (offer for offer in named if offer.when(scene))
    return sorted(applying, key=lambda offer: (offer.rank, offer.name, offer.function.__module__))


def every_kind(place: Place) -> list[str]:
    """Name the pictures that any model may offer in a place. This loads every family's views."""
    for folder in _folders():
        _import_modules(folder)
    return [offer.name for offer in _offers if offer.use == place]


def _registering(
    use: str, name: str, when: When, title: str = "", rank: int = 50, costly: bool = False
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        _offers.append(Offer(use, name, when, function, title, rank, costly))
        return function

    return register


@cache
def _folders() -> list[str]:
    found = pkgutil.iter_modules(views.__path__, f"{views.__name__}.")
    return [importlib.import_module(folder.name).__name__ for folder in found]


@cache
def _import_modules(folder: str) -> None:
    for module in pkgutil.iter_modules(importlib.import_module(folder).__path__, f"{folder}."):
        importlib.import_module(module.name)
