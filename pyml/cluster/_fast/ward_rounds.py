"""Ward's merges in rounds: all pairs of clusters that are each other's nearest merge at once.

A merged cluster is never nearer to a third than the nearer of its parts was. So these merges do not disturb
each other, and a cluster keeps its nearest until one of the two merges. A round measures many clusters in one
product, where the nearest-neighbour chain measures one at a time. Without ties there is only one tree, and
both find it. Any tie is left to the chain, whose order decides it.
"""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._math.linalg import row_blocks
from pyml._math.ties import TIE
from pyml.cluster._linkage import Merge
from pyml.metrics._euclidean import SquaredDistances, centred_on, middle_of

_CLEARLY_LARGER = 1 + 10 * TIE
# The rounds make 3 to 8 searches for each row. Where they find few merges they could make many more, so they
# stop at this number. A round itself takes as long as some searches.
_MOST_SEARCHES_PER_ROW = 15
_SEARCHES_PER_ROUND = 20


def merges_in_rounds(X: Floats) -> Work[list[Merge] | None]:
    """Return the merges, or None where there is a tie or the rounds do not pay."""
    means, _ = centred_on(X, middle_of(X))
    members, sizes = np.arange(len(X)), np.ones(len(X))
    nearest, squares = np.empty(len(X), np.intp), np.empty(len(X))
    unknown, searches_left = members, _MOST_SEARCHES_PER_ROW * len(X)
    merges: list[Merge] = []
    heights = np.empty(0)
    while len(means) > 1:
        searches_left -= len(unknown) + _SEARCHES_PER_ROUND
        if searches_left < 0:
            return None
        squares_to = SquaredDistances(means)
        for block in row_blocks(len(unknown), len(means)):
            slots = unknown[block]
            if (found := _clearly_nearest(squares_to, sizes, slots)) is None:
                return None
            nearest[slots], squares[slots] = found
            yield Step(len(merges) / (len(X) - 1))

        slots = np.arange(len(means))
        kept = np.flatnonzero((nearest[nearest] == slots) & (slots < nearest))
        emptied, new_heights = nearest[kept], np.sqrt(squares[kept])
        heights = np.sort(np.append(heights, new_heights), kind="stable")
        if (heights[1:] <= heights[:-1] * _CLEARLY_LARGER).any():
            return None
        merges += zip(members[kept].tolist(), members[emptied].tolist(), new_heights.tolist(), strict=True)
        sizes[kept] += sizes[emptied]
        means[kept] += (sizes[emptied] / sizes[kept])[:, None] * (means[emptied] - means[kept])

        has_merged, remains = np.zeros(len(means), bool), np.ones(len(means), bool)
        has_merged[kept], has_merged[emptied], remains[emptied] = True, True, False
        unknown = np.flatnonzero(has_merged[nearest[remains]])
        nearest = (remains.cumsum(dtype=np.intp) - 1)[nearest[remains]]
        means, members, sizes, squares = means[remains], members[remains], sizes[remains], squares[remains]
    return merges


def _clearly_nearest(
    squares_to: SquaredDistances, sizes: Floats, slots: Indices
) -> tuple[Indices, Floats] | None:
    """Return the nearest cluster to each of `slots` and its squared Ward distance, or None at a tie."""
    squares, own = squares_to(squares_to.rows[slots]), np.arange(len(slots))
    if sizes.max() > 1:
        squares /= 0.5 / sizes + 0.5 / sizes[slots, None]
    squares[own, slots] = np.inf
    nearest = squares.argmin(axis=1)
    least = squares[own, nearest]
    squares[own, nearest] = np.inf
    second = squares[own, squares.argmin(axis=1)]
    return (nearest, least) if (second > least * _CLEARLY_LARGER).all() else None
