"""Views use a class's position as its tone. Where classes have other tones, this swaps them in."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

import numpy as np

from pyml._core.types import Array
from pyml.workbench.data.dataset import Dataset

Shown = TypeVar("Shown")


def in_class_tones(data: Dataset, shown: Shown) -> Shown:
    """Return a picture, or anything that holds pictures or layers, with each class in its own tone."""
    own = data.class_tones
    if own == list(range(len(own))):
        return shown
    # The tones after the classes' take the unused ones, so that no two things come to share a colour.
    swapped: Shown = _swapping(
        shown, np.array([*own, *(tone for tone in range(max(own)) if tone not in own)])
    )
    return swapped


def _swapping(value: Any, table: Array, name: str = "") -> Any:
    if name in ("tone", "tones") and not isinstance(value, str | None):
        tones = np.array(value)
        is_listed = (tones >= 0) & (tones < len(table))
        tones[is_listed] = table[tones[is_listed]]
        return tones if tones.ndim else int(tones)
    if name == "shares":
        return [(_swapping(tone, table, "tone"), share) for tone, share in value]
    if is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value) if field.init]
        return replace(value, **{name: _swapping(getattr(value, name), table, name) for name in names})
    return [_swapping(item, table) for item in value] if isinstance(value, list) else value
