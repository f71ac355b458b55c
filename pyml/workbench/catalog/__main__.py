"""Print the catalog as JSON, so that the page can show its controls before Python has loaded."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from pyml.datasets import generate
from pyml.workbench import catalog
from pyml.workbench.catalog import data
from pyml.workbench.catalog.controls import Control, Task
from pyml.workbench.catalog.defaults import special_defaults
from pyml.workbench.catalog.entry import Entry
from pyml.workbench.catalog.page import PARTS
from pyml.workbench.common.link_settings import ABOUT_DATA, LINK_VERSION, SHOWING


@dataclass(frozen=True)
class Model:
    """What the page knows of an `Entry`.

    `defaults` are those that take the place of the controls' own, by the link's version and the source's id.
    """

    id: str
    name: str
    about: str
    family: str
    tasks: Sequence[Task]
    controls: Sequence[Control]
    defaults: Mapping[str, Mapping[str, Mapping[str, str]]]
    takes_categories: bool
    bins_numbers: bool
    can_be_member: bool


@dataclass(frozen=True)
class Source(data.Source):
    """A generator's `thumbnail` is its pattern in small, as rows of x and y from 0 to 100, and the class."""

    thumbnail: Sequence[tuple[int, int, int]] | None = None


@dataclass(frozen=True)
class Catalog:
    version: int
    models: Sequence[Model]
    sources: Sequence[Source]
    default_source: str
    default_models: Mapping[Task, str]
    generator_controls: Sequence[Control]
    shared_controls: Sequence[Control]
    showing: Sequence[str]
    about_data: Sequence[str]
    parts: Mapping[str, str]


def described() -> Catalog:
    return Catalog(
        LINK_VERSION,
        [_model(entry, name) for name, entries in catalog.FAMILIES.items() for entry in entries],
        [Source(**vars(source), thumbnail=_thumbnail(source)) for source in data.SOURCES.values()],
        catalog.DEFAULT_SOURCE,
        catalog.DEFAULT_MODELS,
        data.GENERATOR_CONTROLS,
        data.SHARED_CONTROLS,
        SHOWING,
        ABOUT_DATA,
        PARTS,
    )


def _model(entry: Entry, family: str) -> Model:
    defaults = {
        str(version): {
            name: special_defaults(entry, source, version) for name, source in data.SOURCES.items()
        }
        for version in range(1, LINK_VERSION + 1)
    }
    made: dict[str, Any] = {"family": family, "tasks": list(entry.classes), "defaults": defaults}
    return Model(*(made[one.name] if one.name in made else getattr(entry, one.name) for one in fields(Model)))


def _thumbnail(source: data.Source) -> list[tuple[int, int, int]] | None:
    if source.kind != "generator":
        return None
    X, y = generate(source.id, n=40 if source.task == "regression" else 110, noise=0.07)
    across, up, tones = (X[:, 0], y, 0 * y) if source.task == "regression" else (X[:, 0], X[:, 1], y)
    scaled = [100 * (values - values.min()) / (values.max() - values.min()) for values in (across, up)]
    return [(round(left), round(top), round(tone)) for left, top, tone in zip(*scaled, tones, strict=True)]


def _without_none(items: list[tuple[str, object]]) -> dict[str, object]:
    """Leave out what the worker's encoding does, since the page has one type for both."""
    return {name: value for name, value in items if value is not None}


if __name__ == "__main__":
    print(json.dumps(asdict(described(), dict_factory=_without_none)))
