"""Normal distributions on the main picture, as rings at one and two standard deviations."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.linalg import row_blocks
from pyml.workbench.results.picture_types import Layer, Line, Points
from pyml.workbench.results.plot_plane import Plane

# With more distributions than this, a second ring each would hide the points.
_MOST_DOUBLED = 6


def ellipses(plane: Plane, means: Floats, covariances: Floats, tones: Indices) -> tuple[list[Layer], str]:
    """Return the rings and means, and the start of a sentence about them; nothing if they have no place.

    `covariances` are matrices (k, columns, columns), or their diagonals (k, columns).
    """
    centres = plane.locate(means)
    if centres is None or plane.mode == "strip":
        return [], ""
    shadows, angles = _shadows(plane, means[0]), np.linspace(0, 2 * np.pi, 73)
    circle = np.array([np.cos(angles), np.sin(angles)])
    radii = (1, 2) if len(tones) <= _MOST_DOUBLED else (1,)
    layers: list[Layer] = []
    for tone, x, y, covariance in zip(tones.tolist(), *centres, covariances, strict=True):
        reach = shadows * covariance if covariance.ndim == 1 else shadows @ covariance
        squares, directions = np.linalg.eigh(reach @ shadows.T)
        across, up = directions * np.sqrt(np.maximum(squares, 0)) @ circle
        layers += [Line(x + r * across, y + r * up, tone, width=2 / r, dashed=r > 1) for r in radii]
    rings = "1 and 2 standard deviations" if len(radii) > 1 else "1 standard deviation"
    return [
        *layers,
        Points(*centres, tones, mark="centre", sizes=0.75),
    ], f"Ellipses show {rings} from each mean"


def _shadows(plane: Plane, origin: Floats) -> Floats:
    """Return how far one unit of each prepared column reaches along the two axes, (2, columns)."""
    count = len(origin)
    blocks = (np.eye(some.stop - some.start, count, some.start) for some in row_blocks(count, count))
    ends = np.hstack([np.array(plane.locate(origin + block)) for block in blocks])
    shadows: Floats = ends - np.array(plane.locate(origin))
    return shadows
