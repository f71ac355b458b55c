"""Each class's bell on the main picture, as rings at one and two standard deviations."""

import numpy as np

from pyml._core.types import Floats
from pyml._math.linalg import row_blocks
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer, Line, Points
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.bayes import has_bell_curves
from pyml.workbench.views.shared.registry import Overlay, overlay

# With more classes than this, a second ring each would hide the points.
_MOST_DOUBLED = 6


@overlay(has_bell_curves)
def class_ellipses(scene: Scene, plane: Plane) -> Overlay:
    model = scene.model
    centres = plane.locate(model.theta_)
    if centres is None or plane.mode == "strip":
        return Overlay()
    shadows, tones = _shadows(plane, model.theta_[0]), scene.data.codes_of(model.classes_)
    angles = np.linspace(0, 2 * np.pi, 73)
    circle, radii = (
        np.array([np.cos(angles), np.sin(angles)]),
        (1, 2) if len(tones) <= _MOST_DOUBLED else (1,),
    )
    layers: list[Layer] = []
    for tone, x, y, variances in zip(tones.tolist(), *centres, model.var_, strict=True):
        squares, directions = np.linalg.eigh(shadows * variances @ shadows.T)
        across, up = directions * np.sqrt(np.maximum(squares, 0)) @ circle
        layers += [Line(x + r * across, y + r * up, tone, width=2 / r, dashed=r > 1) for r in radii]
    rings = "1 and 2 standard deviations" if len(radii) > 1 else "1 standard deviation"
    naive = ", and cannot tilt: the model takes the columns as independent" if plane.mode == "columns" else ""
    return Overlay(
        over=[*layers, Points(*centres, tones, mark="centre", sizes=0.75)],
        legend=[Key("Class mean", "muted", "centre")],
        caption=f"Rings lie {rings} from each mean{naive}.",
    )


def _shadows(plane: Plane, origin: Floats) -> Floats:
    """Return how far one unit of each prepared column reaches along the two axes, (2, columns)."""
    count = len(origin)
    blocks = (np.eye(some.stop - some.start, count, some.start) for some in row_blocks(count, count))
    ends = np.hstack([np.array(plane.locate(origin + block)) for block in blocks])
    shadows: Floats = ends - np.array(plane.locate(origin))
    return shadows
