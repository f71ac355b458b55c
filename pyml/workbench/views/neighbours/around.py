"""The neighbours of one place, drawn on the main picture."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.metrics._distances import Distances
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Layer, Line, Points, Segments, Tones
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.shared.fitted_rows import places_of, shows_every_column

# The metrics for which a step twice as long is twice as far, wherever it starts.
_NORMS = ("euclidean", "manhattan", "chebyshev", "minkowski", "mahalanobis")


def without_self(found: tuple[Floats, Indices], own: Indices) -> tuple[Floats, Indices]:
    """From the k + 1 nearest of some training rows, drop each row itself, or else (among copies) the last."""
    distances, neighbours = found
    keep = neighbours != own[:, None]
    keep[keep.all(axis=1), -1] = False
    return distances[keep].reshape(len(own), -1), neighbours[keep].reshape(len(own), -1)


def neighbourhood(
    scene: Scene, plane: Plane, x: float, y: float, neighbours: Indices, radius: float, distances: Distances
) -> list[Layer]:
    """Return a spoke to each neighbour, and the outline of all that is within the radius."""
    ends = places_of(scene, plane, neighbours)
    starts = np.full(len(neighbours), x), np.full(len(neighbours), y)
    tones: Tones = (
        scene.data.codes[scene.prepared.rows[neighbours]] if scene.plan.task == "classification" else "ink"
    )
    return [
        *ball(scene, plane, x, y, radius, distances),
        Segments(*starts, *ends, tones, width=1.5 if len(neighbours) <= 15 else 0.7),
        Points(*ends, tones, "ring", sizes=0.9),
        Points([x], [y], mark="cross", sizes=0.8),
    ]


def ball(scene: Scene, plane: Plane, x: float, y: float, radius: float, distances: Distances) -> list[Line]:
    """Return the outline of all that is within the radius, if the plane shows it truly."""
    model, first = scene.model, scene.prepared.X[:1]
    if model.metric not in _NORMS or not shows_every_column(scene, plane) or plane.locate(first) is None:
        return []
    angles = np.linspace(0, 2 * np.pi, 97)
    across, up = np.ptp(plane.x.domain) * np.cos(angles), np.ptp(plane.y.domain) * np.sin(angles)
    steps = plane.inputs_at(x + across, y + up) - plane.inputs_at(np.array([x]), np.array([y]))
    # The model measures only to its training rows, so the steps are taken from the first of them.
    lengths = distances(first + steps, slice(0, 1))[:, 0]
    reach = radius / np.where(lengths > 0, lengths, np.nan)
    return [Line(x + reach * across, y + reach * up, width=1.25, dashed=True)]
