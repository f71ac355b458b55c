"""The table that the settings name: generated, drawn, an example or the user's file."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml.datasets import generate
from pyml.table import Table
from pyml.workbench.catalog import DEFAULT_SOURCE
from pyml.workbench.catalog.data import SOURCES, Source
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data import file_cache
from pyml.workbench.data.read_errors import opening

CLASS_NAMES = "ABCDEF"
MAX_GENERATED = 100_000
MAX_DRAWN = 5_000

_files: Cache[Table] = Cache(2_000_000, lambda table: table.shape[0] * table.shape[1] + 100_000)


def source_of(given: Mapping[str, str]) -> Source:
    name = given.get("data", DEFAULT_SOURCE)
    if name not in SOURCES:
        known = ", ".join(SOURCES)
        raise Refusal(
            f"There is no data called {name!r}. Choose from: {known}.", Cure("Use moons", {"data": None})
        )
    return SOURCES[name]


def loading(source: Source, settings: Settings) -> Work[Table]:
    """Return every row and column of the source."""
    if source.kind == "generator":
        return _generated(source, settings)
    if source.kind == "drawn":
        return _drawn(settings)
    key = (source.id, settings.text("data.file"), settings.fingerprint(only=["read"]))
    return (yield from _files.get(key, lambda: _reading(source, settings)))


def read_overrides(settings: Settings) -> dict[str, object]:
    """Return the `read.` settings as arguments of `read_table`."""
    return {name: settings.structure(f"read.{name}") for name in settings.under("read.")}


def _reading(source: Source, settings: Settings) -> Work[Table]:
    from pyml.table._read import reading  # Not at the top, where the first picture would wait for it.

    if source.kind == "example":
        return file_cache.example(source.id)
    if not settings.text("data.file"):
        raise Refusal("Open a file to model it.", prompt=True)
    content, overrides = file_cache.recall(settings.text("data.file")), read_overrides(settings)
    with opening(content, overrides):
        return (yield from reading(content, **overrides))


def generator_arguments(settings: Settings) -> dict[str, Any]:
    """Return the `data.` settings as arguments of `generate`."""
    return {
        "n": settings.count("data.n", at_least=1, at_most=MAX_GENERATED),
        "noise": settings.number("data.noise", at_least=0, at_most=100),
        "classes": settings.count("data.classes", at_least=2, at_most=len(CLASS_NAMES)),
        "imbalance": settings.number("data.imbalance", at_least=0, at_most=0.999),
        "seed": settings.count("seed"),
    }


def _generated(source: Source, settings: Settings) -> Table:
    X, y = generate(source.id, **generator_arguments(settings))
    if source.task == "regression":
        return Table({"x": X[:, 0], "y": y})
    return Table({"x": X[:, 0], "y": X[:, 1], "class": np.array(list(CLASS_NAMES), dtype=object)[y]})


def _drawn(settings: Settings) -> Table:
    """Read `x,y,class;x,y,class;…`, where a point without a label has an empty class."""
    points = [_drawn_point(text) for text in settings.text("data.points").split(";") if text]
    if len(points) > MAX_DRAWN:
        raise ValueError(f"A drawing may hold {MAX_DRAWN:,} points, and this one holds {len(points):,}.")
    columns = {
        name: np.array([point[axis] for point in points], np.float64) for axis, name in enumerate("xy")
    }
    if settings.text("data.task") == "regression":
        return Table(columns)
    labels = np.array([label for *_, label in points], dtype=object)
    return Table(columns | {"class": labels}, {"class": "category"})


def _drawn_point(text: str) -> tuple[float, float, str | None]:
    try:
        x, y, label = [*text.split(","), ""][:3]
        if text.count(",") <= 2 and label in ("", *CLASS_NAMES) and abs(float(x)) + abs(float(y)) < 1e100:
            return float(x), float(y), label or None
    except ValueError:
        pass
    raise Refusal(
        f"The drawn point {text[:40]!r} is damaged: a point reads like 1.5,-2,A. The link may be cut short.",
        Cure("Clear the drawing", {"data.points": None}),
    )
