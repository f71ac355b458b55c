"""Print the catalog as JSON, so that the page can show its controls before Python has loaded."""

import json
from dataclasses import asdict
from typing import Any

from pyml.datasets import generate
from pyml.workbench import catalog
from pyml.workbench.catalog import data
from pyml.workbench.catalog.entry import Entry
from pyml.workbench.common.link_settings import LINK_VERSION


def described() -> dict[str, Any]:
    return {
        "version": LINK_VERSION,
        "models": [_model(entry, name) for name, entries in catalog.FAMILIES.items() for entry in entries],
        "sources": [asdict(source) | _thumbnail(source) for source in data.SOURCES.values()],
        "default_source": catalog.DEFAULT_SOURCE,
        "default_models": catalog.DEFAULT_MODELS,
        "generator_controls": [asdict(control) for control in data.GENERATOR_CONTROLS],
        "shared_controls": [asdict(control) for control in data.SHARED_CONTROLS],
    }


def _model(entry: Entry, family: str) -> dict[str, Any]:
    shown = ("id", "name", "about", "controls", "fixed", "practice", "scale_matters", "takes_categories")
    fields = asdict(entry)
    extra = {"family": family, "tasks": list(entry.classes), "can_be_member": entry.can_be_member}
    return {name: fields[name] for name in shown} | extra


def _thumbnail(source: data.Source) -> dict[str, Any]:
    """A generator's pattern in small, as rows of x and y from 0 to 100, and the class."""
    if source.kind != "generator":
        return {}
    X, y = generate(source.id, n=40 if source.task == "regression" else 110, noise=0.07)
    across, up, tones = (X[:, 0], y, 0 * y) if source.task == "regression" else (X[:, 0], X[:, 1], y)
    scaled = [100 * (values - values.min()) / (values.max() - values.min()) for values in (across, up)]
    return {"thumbnail": [[round(value) for value in row] for row in zip(*scaled, tones, strict=True)]}


if __name__ == "__main__":
    print(json.dumps(described()))
