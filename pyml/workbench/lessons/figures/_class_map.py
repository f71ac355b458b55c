"""A classifier of two columns, drawn as coloured ground under its rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml._core.types import Array, Floats
from pyml.workbench.results.picture_types import Axis, Key, Surface


def places_on(x: Axis, y: Axis, width: int) -> Floats:
    """Return a grid of (width², 2) places in the order of a `Surface`: from the bottom row up."""
    across, up = np.meshgrid(np.linspace(*x.domain, width), np.linspace(*y.domain, width))
    return np.column_stack([across.ravel(), up.ravel()])


def class_map(model: Any, x: Axis, y: Axis, width: int = 161) -> Surface:
    """Colour each place evenly by the model's answer there, which must be a tone: 0, 1, …"""
    tones: Array = model.predict(places_on(x, y, width))
    return Surface(width, np.full(len(tones), 110, dtype=np.uint8), tones.astype(np.uint8))


def class_keys(names: Sequence[str]) -> list[Key]:
    return [Key(name, tone) for tone, name in enumerate(names)]
