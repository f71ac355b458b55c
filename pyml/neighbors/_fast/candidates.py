"""Find a few rows among which a query's k nearest must be, so that only those are measured exactly."""

import math
from collections.abc import Iterator

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml._math._fast.simd import folded_minima
from pyml._math.ties import TIE
from pyml.metrics._distances import Distances
from pyml.metrics._euclidean import ROUGHNESS

# With smaller groups, reading all scores again is quicker than picking out those of a few groups.
_LARGE_GROUP = 16
# With fewer rows, single precision saves less than its further candidates cost.
_FEWEST_ROUGH_ROWS = 2000


def candidates_by_block(
    distances: Distances, queries: Floats, k: int, skip_self: bool
) -> Iterator[tuple[slice, Indices, Indices, Floats]]:
    """Yield a block of queries, its candidates as (query in the block, row), and their scores.

    Single precision screens the rows until it leaves too many candidates, as inside far-apart groups.
    """

    def candidates(
        block: slice, scores: Array, errors: Floats, share: float
    ) -> tuple[Indices, Indices, Floats]:
        if skip_self:
            np.fill_diagonal(scores[:, block], np.inf)
        own, other = _candidate_pairs(scores, errors, share, k)
        return own, other, scores[own, other]

    done, n_rows = 0, len(distances.rows)
    for block in distances.blocks(len(queries), itemsize=4) if n_rows >= _FEWEST_ROUGH_ROWS else ():
        if (rough := distances.screen_roughly(queries[block])) is None:
            break
        own, other, scores = candidates(block, *rough, ROUGHNESS)
        yield block, own, other, scores
        done = block.stop
        if len(own) > (done - block.start) * (2 * k + n_rows // 100):
            break
    for rest in distances.blocks(len(queries) - done):
        block = slice(done + rest.start, done + rest.stop)
        yield block, *candidates(block, *distances.screen(queries[block]), TIE)


def _candidate_pairs(scores: Array, errors: Floats, share: float, k: int) -> tuple[Indices, Indices]:
    """Return the (query, row) pairs that may be among the k nearest, in order of query and row.

    `scores` (queries, rows) rise with distance. Each may be off by its query's entry of `errors`, and by
    a `share` of itself.

    Deal the rows into many groups. The k-th smallest of the groups' minima is a radius that holds k rows, one
    from each of k groups. It holds few more, since the true neighbours seldom share a group.
    """
    n_rows = scores.shape[1]
    n_groups = min(max(8 * k, 3 * math.isqrt(n_rows)), n_rows)
    minima = folded_minima(scores, n_groups) if n_rows >= 2 * n_groups else scores
    radii = (np.partition(minima, k - 1, axis=1)[:, k - 1] + 2 * errors) * (1 + 4 * share)
    radii = radii.astype(scores.dtype, copy=False)
    if n_rows >= _LARGE_GROUP * n_groups:
        own, groups = np.divmod(np.flatnonzero(minima <= radii[:, None]), n_groups)
        # Ties can put most groups within the radius.
        if 8 * len(own) < minima.size:
            members = groups[:, None] + np.arange(0, n_rows, n_groups)
            cells = members + n_rows * own[:, None]
            is_within = (members < n_rows) & (scores.take(cells, mode="clip") <= radii[own, None])
            return np.divmod(np.sort(cells[is_within]), n_rows)
    return np.divmod(np.flatnonzero(scores <= radii[:, None]), n_rows)
