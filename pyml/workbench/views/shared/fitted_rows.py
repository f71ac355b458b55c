"""The rows that a model was fitted on, as the user knows them: by number, and by place in the picture."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.plot_plane import Plane

# Up to this many rows of a hierarchy, each has its number beside its point and under its leaf.
MOST_NAMED_ROWS = 20
# The pointer is on a row when it is within this share of the frame.
_SNAP = 0.015


def row_number(scene: Scene, position: int) -> str:
    """Return the number, from 1, that a row of `prepared.X` has in the whole table."""
    return f"{scene.data.rows[scene.prepared.rows[position]] + 1:,}"


def places_of(scene: Scene, plane: Plane, positions: Indices) -> tuple[Floats, Floats]:
    """Return where rows of `prepared.X` lie on the plane."""
    return plane.project(scene.prepared.rows[positions])


def row_under_pointer(scene: Scene, plane: Plane, x: float, y: float) -> tuple[int, float, float] | None:
    """Return the position in `prepared.X` of the drawn row at this place, and where exactly it lies."""
    across, up = places_of(scene, plane, scene.shown_fitted)
    gaps = np.hypot(*plane.shares(across - x + plane.x.domain[0], up - y + plane.y.domain[0]))
    if not (gaps < _SNAP).any():
        return None
    nearest = np.nanargmin(gaps)
    return int(scene.shown_fitted[nearest]), across[nearest], up[nearest]


def shows_every_column(scene: Scene, plane: Plane) -> bool:
    """Tell whether the model sees a row just as it sees the place where that row is drawn."""
    has_two = plane.mode == "columns" and len(scene.plan.features.columns) == 2
    return has_two and not (plane.x.names or plane.y.names)


def sampling_note(used: int, available: int) -> str:
    """Return a sentence to append to a caption, if a picture rests on only some of the rows."""
    return f" From {used:,} of the {available:,} examples, chosen at random." if used < available else ""
