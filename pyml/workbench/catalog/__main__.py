"""Print the catalog as JSON, so that the page can show its controls before Python has loaded."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields

from pyml.datasets import generate
from pyml.workbench import catalog
from pyml.workbench.catalog import data
from pyml.workbench.catalog.controls import Control, Task
from pyml.workbench.catalog.entry import Entry
from pyml.workbench.common.link_settings import LINK_VERSION


@dataclass(frozen=True)
class Model:
    """What the page knows of an `Entry`. Each field but `family` and `tasks` is the entry's own."""

    id: str
    name: str
    about: str
    family: str
    tasks: Sequence[Task]
    controls: Sequence[Control]
    fixed: Mapping[str, str]
    practice: Mapping[str, str]
    scale_matters: bool
    takes_categories: bool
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


def described() -> Catalog:
    return Catalog(
        LINK_VERSION,
        [_model(entry, name) for name, entries in catalog.FAMILIES.items() for entry in entries],
        [Source(**vars(source), thumbnail=_thumbnail(source)) for source in data.SOURCES.values()],
        catalog.DEFAULT_SOURCE,
        catalog.DEFAULT_MODELS,
        data.GENERATOR_CONTROLS,
        data.SHARED_CONTROLS,
    )


def _model(entry: Entry, family: str) -> Model:
    own = (field.name for field in fields(Model) if field.name not in ("family", "tasks"))
    return Model(family=family, tasks=list(entry.classes), **{name: getattr(entry, name) for name in own})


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
