"""The geometry of centres: the nearest one to each row, the means of clusters, and the k-means++ start."""

import math
from typing import Any

import numpy as np

from pyml._core.check_params import check_count
from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._math._fast.indexing import take_rows
from pyml._math.linalg import row_blocks, squared_lengths
from pyml._math.ties import TIE, first_smallest
from pyml.metrics._euclidean import SquaredDistances


def check_cluster_count(n_clusters: Any, n_rows: int) -> None:
    """Require a number of clusters that `n_rows` rows can fill."""
    if check_count("n_clusters", n_clusters) > n_rows:
        raise ValueError(
            f"n_clusters is {n_clusters}, but there are only {n_rows} sample(s) to group. "
            "Lower n_clusters or add rows."
        )


def nearest_centres(squares: Floats) -> Indices:
    """Return each row's label from squared distances (centres, rows). A tie goes to the first centre."""
    labels: Indices = (squares <= squares.min(axis=0) * (1 + TIE)).argmax(axis=0)
    return labels


def squared_errors(X: Floats, centres: Floats, labels: Indices) -> Floats:
    """Return each row's squared distance to the centre of its cluster."""
    errors = np.empty(len(X))
    for block in row_blocks(*X.shape):
        errors[block] = squared_lengths(X[block] - take_rows(centres, labels[block]))
    return errors


def cluster_errors(X: Floats, weights: Floats, labels: Indices, centres: Floats) -> Floats:
    """Return the weighted sum of squared errors of each cluster."""
    errors = weights * squared_errors(X, centres, labels)
    return np.bincount(labels, errors, len(centres)).astype(np.float64)


def cluster_means(X: Floats, weights: Floats, labels: Indices, centres: Floats) -> Floats:
    """Return the weighted mean of each cluster. An empty cluster keeps its place in `centres`."""
    # Summing offsets from one member loses no digits far from the origin, and is exact for equal rows.
    member = np.full(len(centres), -1)
    np.maximum.at(member, labels, np.arange(len(X)))
    anchors = np.where(member[:, None] >= 0, X[member], centres)
    totals = np.bincount(labels, weights, len(centres))
    return anchors + summed_offsets(X, weights, labels, anchors) / np.where(totals > 0, totals, 1)[:, None]


def summed_offsets(X: Floats, weights: Floats, labels: Indices, centres: Floats) -> Floats:
    """Return Σ w·(x − centre) over the rows of each cluster, of shape (centres, columns)."""
    sums = np.zeros(centres.size)
    cells = np.arange(centres.size).reshape(centres.shape)
    for block in row_blocks(*X.shape):
        offsets = X[block] - take_rows(centres, labels[block])
        offsets *= weights[block, None]
        sums += np.bincount(take_rows(cells, labels[block]).ravel(), offsets.ravel(), centres.size)
    return sums.reshape(centres.shape)


def kmeans_plus_plus(
    squares_to: SquaredDistances, weights: Floats, k: int, generator: np.random.Generator
) -> Work[Floats]:
    """Pick k rows by greedy k-means++.

    Each new centre is the best of a few rows, drawn with a chance in proportion to their squared distance
    from the centres so far.
    """
    X = squares_to.rows
    chosen = [_draw(weights, 1, generator)[0]]
    nearest = squares_to(X[chosen])[0]
    for count in range(1, k):
        chances = weights * nearest
        candidates = _draw(chances if chances.any() else weights, 2 + int(math.log(k)), generator)
        outcomes = np.minimum(nearest, squares_to(X[candidates]))
        best = first_smallest(outcomes @ weights)
        chosen.append(candidates[best])
        nearest = outcomes[best]
        yield Step(count / k)
    return X[chosen]


def _draw(chances: Floats, count: int, generator: np.random.Generator) -> Indices:
    """Draw positions with replacement, in proportion to their chances."""
    running = chances.cumsum()
    drawn: Indices = running.searchsorted((1 - generator.random(count)) * running[-1])
    return drawn
