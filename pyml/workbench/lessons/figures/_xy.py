"""Points as the two arguments that a layer takes."""

from pyml._core.types import Floats


def xy(points: Floats) -> tuple[Floats, Floats]:
    """Return the first two columns of (rows, columns)."""
    return points[:, 0], points[:, 1]
