"""Paths of gradient descent over two parameters, and the contour plot that shows them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pyml._core.types import Floats
from pyml.workbench.lessons.figures._class_map import places_on
from pyml.workbench.results.picture_types import Axis, Contours, Layer, Line, Points, Tone

_WIDTH = 61
# Further out than any plot, and near enough that the page can still draw a line to it.
_FAR = 1e3


@dataclass(frozen=True, eq=False)
class SquaredError:
    """The MSE of the predictions X·w, for X (examples, parameters). An intercept is a feature of ones."""

    X: Floats
    y: Floats

    def loss(self, places: Floats) -> Floats:
        """Return the MSE at each of (places, parameters)."""
        losses: Floats = ((self.y - places @ self.X.T) ** 2).mean(axis=-1)
        return losses

    def gradient(self, w: Floats) -> Floats:
        return -2 * self.X.T @ (self.y - self.X @ w) / len(self.y)

    @property
    def hessian(self) -> Floats:
        return 2 * self.X.T @ self.X / len(self.y)

    @property
    def minimum(self) -> Floats:
        return np.asarray(np.linalg.lstsq(self.X, self.y)[0], dtype=np.float64)


def descend(
    gradient: Callable[[Floats], Floats], start: Floats, rate: float, steps: int, momentum: float = 0
) -> Floats:
    """Return the start and the place after each step. A path that diverges ends once it is far away."""
    path, velocity = [start], np.zeros_like(start)
    while len(path) <= steps and np.abs(path[-1]).max() < _FAR:
        velocity = momentum * velocity + gradient(path[-1])
        path.append(path[-1] - rate * velocity)
    return np.array(path)


def contour_layers(loss: Callable[[Floats], Floats], minimum: Floats, x: Axis, y: Axis) -> list[Layer]:
    """Return contours that are evenly spaced around the minimum, and a cross on it."""
    heights = np.sqrt(np.maximum(loss(places_on(x, y, _WIDTH)) - loss(minimum[None]), 0))
    levels = heights.max() * np.arange(1, 14) / 14
    return [
        Contours(_WIDTH, heights, levels.tolist(), "muted", 0.6),
        Points(minimum[:1], minimum[1:], mark="cross", sizes=1.2),
    ]


def path_layers(path: Floats, tone: Tone = "test") -> list[Layer]:
    """Return a line through the steps, with a larger dot on the last."""
    sizes = np.append(np.full(len(path) - 1, 0.5), 1.3)
    return [Line(path[:, 0], path[:, 1], tone, 1.5), Points(path[:, 0], path[:, 1], tone, sizes=sizes)]
