"""Mutual information, in nats, from distances to nearest neighbours: no bins to choose.

Where two variables are related, a point's neighbours in both together are also most of its neighbours in
each alone. The formulas are written with the digamma function ψ, and need distinct values.
"""

import math

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices

_TILE_POINTS = 48


def with_classes(x: Floats, codes: Indices, k: int) -> float:
    """Return Ross's estimate for numbers and classes: ψ(n) + mean of ψ(k) − ψ(class size) − ψ(m).

    m counts the points of any class that are nearer than a point's k-th neighbour in its own, with itself.
    A class of one row has no neighbours, and is left out.
    """
    sizes = np.bincount(codes)[codes]
    order = np.lexsort((x, codes))
    order = order[sizes[order] > 1]
    if len(order) == 0:
        return 0.0
    x, codes, sizes = x[order], codes[order], sizes[order]
    # On a line, the k nearest of a class lie among the k before and the k after.
    distances = np.full((len(x), 2 * k), np.inf)
    for lag in range(1, k + 1):
        gaps = np.where(codes[lag:] == codes[:-lag], x[lag:] - x[:-lag], np.inf)
        distances[lag:, lag - 1] = distances[:-lag, k + lag - 1] = gaps
    ranks = np.minimum(k, sizes - 1)
    radii = np.sort(distances, axis=1)[np.arange(len(x)), ranks - 1]
    psi = _digamma_table(len(x))
    return float(psi[len(x)] + np.mean(psi[ranks] - psi[sizes] - psi[_count_nearer(x, radii)]))


def with_numbers(x: Floats, y: Floats, k: int) -> Work[float]:
    """Return Kraskov's estimate for two numbers: ψ(n) + ψ(k) − mean of ψ(mₓ) + ψ(mᵧ).

    mₓ counts the points that are nearer in x than a point's k-th neighbour in the plane, with itself.
    """
    k = min(k, len(x) - 1)
    if k == 0:
        return 0.0
    order = np.argsort(x, kind="stable")
    x, y, radii = x[order], y[order], np.empty(len(x))
    tiles = _tiles(y, max(_TILE_POINTS, k + 1))
    for index, tile in enumerate(tiles):
        # No point's k-th neighbour is farther than its k-th within the tile, so only that reach is searched.
        reach = _kth_distance(x, y, tile, tile, k) * (1 + 1e-9)
        start = np.searchsorted(x, (x[tile] - reach).min())
        band = y[start : np.searchsorted(x, (x[tile] + reach).max(), side="right")]
        near = start + np.flatnonzero((band >= (y[tile] - reach).min()) & (band <= (y[tile] + reach).max()))
        radii[tile] = _kth_distance(x, y, tile, near, k)
        yield Step((index + 1) / len(tiles))
    psi = _digamma_table(len(x))
    return float(psi[len(x)] + psi[k] - np.mean(psi[_count_nearer(x, radii)] + psi[_count_nearer(y, radii)]))


def _tiles(y: Floats, size: int) -> list[Indices]:
    """Cut points that are sorted by x into strips, and each strip by y into tiles of at least `size`."""
    strips = np.array_split(np.arange(len(y)), max(1, math.isqrt(len(y) // size)))
    upwards = (strip[np.argsort(y[strip], kind="stable")] for strip in strips)
    return [tile for strip in upwards for tile in np.array_split(strip, max(1, len(strip) // size))]


def _kth_distance(x: Floats, y: Floats, points: Indices, among: Indices, k: int) -> Floats:
    """Return each point's distance, as the larger of |Δx| and |Δy|, to the k-th nearest besides itself."""
    distances = np.maximum(np.abs(x[points, None] - x[among]), np.abs(y[points, None] - y[among]))
    return np.partition(distances, k, axis=1)[:, k]


def _count_nearer(values: Floats, radii: Floats) -> Indices:
    """Count the values that are strictly within each one's radius, itself included."""
    ordered = np.sort(values)
    # The neighbour that set the radius must stay outside it, however value ± radius is rounded.
    inside = radii - 4 * np.spacing(np.abs(values) + radii)
    first, past = ordered.searchsorted(values - inside), ordered.searchsorted(values + inside, side="right")
    counts: Indices = np.maximum(past - first, 1)
    return counts


def _digamma_table(most: int) -> Floats:
    """Return ψ(n) = 1 + 1/2 + … + 1/(n − 1) − γ at position n, for n from 1 to `most`."""
    harmonic: Floats = np.concatenate([[-np.inf, 0], np.cumsum(1 / np.arange(1, most))])
    return harmonic - np.euler_gamma
