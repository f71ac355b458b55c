"""The noiseless shapes behind the generators.

Each takes every point's class (n,), the number of classes, and `spots` (n, 3): numbers from 0 to 1 that say
where on its class's shape a point lies. It returns (n, 2) points that roughly fill -1..1 both ways.
"""

import numpy as np

from pyml._core.types import Floats, Indices


def on_circle(turns: Floats) -> Floats:
    """Return the points (n, 2) at these fractions of a turn around the unit circle."""
    return np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def half_moons(is_lower: Indices, along: Floats) -> Floats:
    """Return points on the upper half of the unit circle, or on its mirror image through (0.5, 0.25)."""
    upper = on_circle(along / 2)
    return np.where(is_lower[:, None] == 1, [1, 0.5] - upper, upper)


def moons(labels: Indices, classes: int, spots: Floats) -> Floats:
    """Interlocking half circles; each further pair lies below the last."""
    pair, is_lower = np.divmod(labels, 2)
    points = half_moons(is_lower, spots[:, 0])
    points[:, 1] -= 1.6 * pair
    bottom = -1.6 * ((classes - 1) // 2) - (0 if classes % 2 else 0.5)
    half_height = (1 - bottom) / 2
    points -= [0.5, 1 - half_height]
    points /= [1.5, max(half_height, 1)]
    return points


def circles(labels: Indices, classes: int, spots: Floats) -> Floats:
    """Evenly spaced rings around one centre, the first class outermost."""
    radius = 1 - labels / (classes - 0.3)
    return radius[:, None] * on_circle(spots[:, 0])


def blobs(labels: Indices, classes: int, spots: Floats) -> Floats:
    """Round Gaussian clouds with their centres on a ring."""
    gaussian = np.sqrt(-2 * np.log1p(-spots[:, [1]])) * on_circle(spots[:, 0])  # the Box-Muller transform
    points: Floats = 0.65 * on_circle(labels / classes + 1 / 8) + 0.25 / np.sqrt(classes) * gaussian
    return points


def xor(labels: Indices, classes: int, spots: Floats) -> Floats:
    """A chequerboard whose square (i, j) has class (i + j) mod `classes`: neither column helps alone."""
    column = np.floor(spots[:, 2] * classes)
    squares = np.column_stack([column, (labels - column) % classes])
    inside = 0.06 + 0.88 * spots[:, :2]
    points: Floats = (squares + inside) * 2 / classes - 1
    return points


def spirals(labels: Indices, classes: int, spots: Floats) -> Floats:
    """One arm a class. More arms wind less, so that the gap between them stays the same."""
    radius = np.sqrt(0.02 + 0.98 * spots[:, 0])  # the root spreads the points evenly along an arm
    return radius[:, None] * on_circle((2.8 * radius + labels) / classes)


def line(x: Floats) -> Floats:
    return 0.6 * x + 0.5


def sine(x: Floats) -> Floats:
    return 1.5 * np.sin(1.5 * x)
