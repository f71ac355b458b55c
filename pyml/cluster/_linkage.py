"""The merges of agglomerative clustering, in O(n²) time.

A merge is (a row of one cluster, a row of the other, their distance). Merges are found in the order that is
cheapest; sorted by distance, they are those of "always merge the closest two clusters".
"""

from typing import TypeAlias

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._math.linalg import product
from pyml._math.ties import TIE, first_smallest
from pyml.metrics._distances import Distances
from pyml.metrics._euclidean import CANCELLED, centred_on, middle_of

Merge: TypeAlias = tuple[int, int, float]


class Clusters:
    """The clusters so far, each in a slot. `members` names one row of each slot's cluster."""

    def __init__(self, n_rows: int) -> None:
        self.members: Indices = np.arange(n_rows)
        self.sizes = np.ones(n_rows)

    def distances_from(self, slot: int) -> Floats:
        """Return the distance to each slot: infinite to itself and to those that are empty."""
        raise NotImplementedError

    def merge(self, kept: int, emptied: int) -> None:
        """Move one slot's cluster into another's."""
        raise NotImplementedError

    def tidy(self, slots: list[int]) -> list[int]:
        """Drop the empty slots if that pays, and return where `slots` are now."""
        return slots


class WardClusters(Clusters):
    """Ward's distance √(2·rise in SSE) needs only each cluster's size and mean, and so no table."""

    def __init__(self, X: Floats) -> None:
        super().__init__(len(X))
        means, lengths = centred_on(X, middle_of(X))
        # A column (b, ‖b‖²) for each mean b. An empty slot's length is infinite.
        self._columns = np.ascontiguousarray(np.column_stack([means, lengths]).T)
        self._half_inverse_sizes = 0.5 / self.sizes
        self._n_empty = 0

    def distances_from(self, slot: int) -> Floats:
        squares = self._squared_gaps(slot)
        # The rise in SSE is ‖mean a − mean b‖² / (1/size a + 1/size b).
        squares /= self._half_inverse_sizes + self._half_inverse_sizes[slot]
        return np.sqrt(squares, out=squares)

    def _squared_gaps(self, slot: int) -> Floats:
        """Return ‖a‖² − 2a·b + ‖b‖² for each mean b, or plain differences where those terms cancel."""
        factors, length = -2 * self._columns[:, slot], self._columns[-1, slot]
        factors[-1] = 1
        squares: Floats = product(factors[None], self._columns)[0] + length
        squares[slot] = np.inf
        if squares[squares.argmin()] < CANCELLED * length:
            close = np.flatnonzero(squares < CANCELLED * length)
            gaps = self._columns[:-1, close] - self._columns[:-1, slot, None]
            squares[close] = np.einsum("kj,kj->j", gaps, gaps)
        return squares

    def merge(self, kept: int, emptied: int) -> None:
        self.sizes[kept] += self.sizes[emptied]
        mean = self._columns[:-1, kept]
        mean += self.sizes[emptied] / self.sizes[kept] * (self._columns[:-1, emptied] - mean)
        self._columns[-1, kept], self._columns[-1, emptied] = mean @ mean, np.inf
        self._half_inverse_sizes[kept] = 0.5 / self.sizes[kept]
        self._n_empty += 1

    def tidy(self, slots: list[int]) -> list[int]:
        if self._n_empty < max(32, len(self.sizes) // 16):
            return slots
        used = np.flatnonzero(np.isfinite(self._columns[-1]))
        self.members, self.sizes = self.members[used], self.sizes[used]
        self._columns, self._half_inverse_sizes = self._columns.take(used, axis=1), 0.5 / self.sizes
        self._n_empty = 0
        moved: list[int] = used.searchsorted(slots).tolist()
        return moved


class TabledClusters(Clusters):
    """Complete and average linkage: a merged cluster's distances follow from those of its two parts."""

    def __init__(self, table: Floats, linkage: str) -> None:
        super().__init__(len(table))
        self._table, self._linkage = table, linkage
        self._closed = np.zeros(len(table))
        np.fill_diagonal(table, np.inf)

    def distances_from(self, slot: int) -> Floats:
        distances: Floats = self._table[slot] + self._closed
        return distances

    def merge(self, kept: int, emptied: int) -> None:
        first, second = self._table[kept], self._table[emptied]
        size = self.sizes[kept] + self.sizes[emptied]
        if self._linkage == "complete":
            merged = np.maximum(first, second)
        else:
            merged = self.sizes[kept] / size * first + self.sizes[emptied] / size * second
        self._table[kept] = self._table[:, kept] = merged
        self.sizes[kept], self._closed[emptied] = size, np.inf


def distance_table(distances: Distances) -> Work[Floats]:
    """Measure every pair of rows once, and mirror the result."""
    rows = distances.rows
    table = np.empty((len(rows), len(rows)))
    for block in distances.blocks(len(rows)):
        onward = slice(block.start, None)
        table[block, onward] = measured = distances(rows[block], onward)
        table[onward, block] = measured.T
        yield Step(block.stop / len(rows))
    return table


def nearest_neighbour_chain(clusters: Clusters) -> Work[list[Merge]]:
    """Walk from a cluster to its nearest, and on, until two are each other's nearest; merge those; go on.

    With these linkages, a merged cluster is never nearer to a third than the nearer of its parts was. So no
    other merge can come between such a pair, and the rest of the chain stays valid.
    """
    n_merges = len(clusters.members) - 1
    merges: list[Merge] = []
    chain: list[int] = []
    while len(merges) < n_merges:
        chain = chain or [0]  # A merge keeps the lower slot, so the first is never empty.
        distances = clusters.distances_from(chain[-1])
        nearest = first_smallest(distances)
        # Only rounding can lead back to an earlier link than the last, and that is a tie too.
        if len(chain) > 1 and (distances[chain[-2]] <= distances[nearest] * (1 + TIE) or nearest in chain):
            height = float(distances[chain[-2]])
            kept, emptied = sorted((chain.pop(), chain.pop()))
            merges.append((int(clusters.members[kept]), int(clusters.members[emptied]), height))
            clusters.merge(kept, emptied)
            chain = clusters.tidy(chain)
            yield Step(len(merges) / n_merges)
        else:
            chain.append(nearest)
    return merges


def spanning_tree(distances: Distances) -> Work[list[Merge]]:
    """Single linkage merges along the minimum spanning tree: grow it by the nearest outside row (Prim)."""
    rows = distances.rows
    to_tree, attach_to = np.full(len(rows), np.inf), np.zeros(len(rows), np.intp)
    outside = np.ones(len(rows), bool)
    merges: list[Merge] = []
    newest = 0
    for count in range(1, len(rows)):
        outside[newest], to_tree[newest] = False, np.inf
        to_newest = distances(rows[newest : newest + 1])[0]
        nearer = np.flatnonzero((to_newest * (1 + TIE) < to_tree) & outside)
        to_tree[nearer], attach_to[nearer] = to_newest[nearer], newest
        newest = first_smallest(to_tree)
        merges.append((int(attach_to[newest]), newest, float(to_tree[newest])))
        yield Step(count / (len(rows) - 1))
    return merges
