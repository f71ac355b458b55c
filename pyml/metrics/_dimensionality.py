"""The curse of dimensionality in numbers: the cube is all corners, and every row is about equally far."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_count, random_generator
from pyml._core.steps import Step, Work, run
from pyml._core.types import Data, Floats, Mask, Seed
from pyml._math.linalg import row_blocks, squared_lengths
from pyml.metrics._distances import Metric, distances_to


def ball_share(dimensions: int) -> float:
    """Return the share of the unit cube that its inscribed ball fills: π^(n/2) / (Γ(n/2 + 1)·2ⁿ)."""
    n = check_count("dimensions", dimensions)
    # In logarithms, because Γ overflows long before the share underflows.
    return min(1.0, math.exp(n / 2 * math.log(math.pi) - math.lgamma(n / 2 + 1) - n * math.log(2)))


def inside_ball(points: Data) -> Mask:
    """Mark the points (rows, dimensions) of the cube [0, 1]ⁿ that lie within ½ of its centre."""
    return squared_lengths(as_matrix(points, "points") - 0.5) <= 0.25


def sampled_ball_share(dimensions: int, n_samples: int = 10_000, random_state: Seed = None) -> float:
    """Estimate `ball_share` from the uniform points `default_rng(seed).random((n_samples, dimensions))`."""
    n, generator = check_count("dimensions", dimensions), random_generator(random_state)
    blocks = row_blocks(check_count("n_samples", n_samples), n)
    hits = sum(int(inside_ball(generator.random((rows.stop - rows.start, n))).sum()) for rows in blocks)
    return hits / n_samples


@dataclass(frozen=True, eq=False)
class DistanceContrast:
    """Each row's distance to the `nearest` and the `farthest` of the other rows, of shape (rows,)."""

    nearest: Floats
    farthest: Floats

    @property
    def ratios(self) -> Floats:
        """Nearest over farthest. At 1, as where all rows are the same, "nearest" has lost its meaning."""
        ratios: Floats = np.divide(
            self.nearest, self.farthest, out=np.ones_like(self.nearest), where=self.farthest > 0
        )
        return ratios

    @property
    def mean_ratio(self) -> float:
        """The mean of `ratios`. It tends to 1 as independent columns are added, whatever their unit."""
        return float(self.ratios.mean())


def distance_contrast(X: Data, *, metric: Metric = "euclidean", **kwds: Any) -> DistanceContrast:
    """Compare each row's nearest other row with its farthest, by a metric of `pairwise_distances`."""
    return run(distance_contrast_steps(X, metric=metric, **kwds))


def distance_contrast_steps(X: Data, *, metric: Metric = "euclidean", **kwds: Any) -> Work[DistanceContrast]:
    """Compute `distance_contrast`, with a pause after each block of rows."""
    X = as_matrix(X)
    if len(X) < 2:
        raise ValueError("Distance contrast compares rows, but X has only 1. Add rows.")
    distances = distances_to(X, metric, kwds)
    nearest, farthest = np.empty(len(X)), np.empty(len(X))
    for block in distances.blocks(len(X)):
        table = distances(X[block])
        np.fill_diagonal(table[:, block], 0)
        farthest[block] = table.max(axis=1)
        np.fill_diagonal(table[:, block], np.inf)
        nearest[block] = table.min(axis=1)
        yield Step(block.stop / len(X))
    return DistanceContrast(nearest, farthest)
