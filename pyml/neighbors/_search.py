"""Exact search for the k nearest rows, a block of queries at a time.

Sorting all n distances of a query is wasted work. A quick pass finds a radius that surely holds k rows; only
the few rows inside it are measured exactly and sorted.
"""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._math.ties import ascending_order
from pyml.metrics._distances import Distances
from pyml.neighbors._fast.candidates import candidates_by_block


def nearest_rows(
    distances: Distances, queries: Floats, k: int, *, skip_self: bool = False
) -> Work[tuple[Floats, Indices]]:
    """Return the distances and positions (queries, k) of each query's nearest rows, the nearest first.

    With `skip_self` the queries are the fixed rows themselves, and none is its own neighbour.
    """
    found, positions = np.empty((len(queries), k)), np.empty((len(queries), k), np.intp)
    for block, own, other, scores in candidates_by_block(distances, queries, k, skip_self):
        exact = distances.confirm(queries[block], own, other, scores)
        found[block], positions[block] = _closest_candidates(own, other, exact, k)
        yield Step(block.stop / len(queries))
    return found, positions


def _closest_candidates(own: Indices, other: Indices, exact: Floats, k: int) -> tuple[Floats, Indices]:
    """Keep each query's k nearest candidates, given as (query, row, distance) in order of query and row."""
    counts = np.bincount(own)
    starts = counts.cumsum() - counts
    table = np.full((len(counts), counts.max()), np.inf)
    table[own, np.arange(len(own)) - starts[own]] = exact
    chosen = starts[:, None] + ascending_order(table)[:, :k]
    return exact[chosen], other[chosen]
