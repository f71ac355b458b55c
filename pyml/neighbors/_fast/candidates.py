"""Find a few rows among which a query's k nearest must be, so that only those are measured exactly."""

import math

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.ties import TIE


def candidate_pairs(scores: Floats, errors: Floats, k: int) -> tuple[Indices, Indices]:
    """Return the (query, row) pairs that may be among the k nearest, in order of query and row.

    `scores` (queries, rows) rise with distance, and each query's may be off by its entry of `errors`.
    """
    radii = (_radius_holding(scores, k) + 2 * errors) * (1 + 4 * TIE)
    return np.divmod(np.flatnonzero(scores <= radii[:, None]), scores.shape[1])


def _radius_holding(scores: Floats, k: int) -> Floats:
    """Return, for each query, a score that at least k rows reach and few more do.

    Deal the rows into many groups. The k-th smallest of the groups' minima is reached by k rows, one from
    each of k groups, and the true neighbours seldom share a group.
    """
    n_queries, n_rows = scores.shape
    n_groups = max(8 * k, 3 * math.isqrt(n_rows))
    if (depth := n_rows // n_groups) > 1:
        scores = scores[:, : depth * n_groups].reshape(n_queries, depth, n_groups).min(axis=1)
    return np.partition(scores, k - 1, axis=1)[:, k - 1]
