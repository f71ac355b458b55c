"""A binary tree as flat arrays."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pyml._core.types import Floats, Indices, Mask

NO_CHILD = -1
NO_SPLIT = -2
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """One entry a node in each array. Nodes are numbered depth first, left before right, from the root 0.

    A row goes to `children_left` if its column `feature` is at most `threshold`. A leaf has -1 for its
    children and -2 for its feature and threshold. `value` is (nodes, 1, classes) class shares, or
    (nodes, 1, 1) means. `n_node_samples` counts a node's training rows, and `weighted_n_node_samples` adds
    up their weights.

    A missing value goes left where `missing_go_to_left` is set. If that is not given, it goes to the child
    with more training rows, or right if they are equal. A threshold of ∞ parts known from missing values.
    """

    children_left: NDArray[np.int32]
    children_right: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: Floats
    value: Floats
    impurity: Floats
    n_node_samples: NDArray[np.int32]
    weighted_n_node_samples: Floats
    max_depth: int
    missing_go_to_left: Mask = field(default_factory=lambda: np.empty(0, bool))

    def __post_init__(self) -> None:
        if not len(self.missing_go_to_left):
            sizes = self.n_node_samples
            vars(self)["missing_go_to_left"] = sizes[self.children_left] > sizes[self.children_right]

    @property
    def node_count(self) -> int:
        return len(self.feature)

    @property
    def n_leaves(self) -> int:
        return (self.node_count + 1) // 2

    def goes_left(self, node: int, values: Floats) -> Mask:
        """Answer a node's question for these values of its feature."""
        threshold = float(self.threshold[node])
        return ~(values > threshold) if self.missing_go_to_left[node] else values <= threshold

    def decreases(self) -> Floats:
        """Return weight × impurity of each node less that of its children: 0 for a leaf."""
        cost = self.weighted_n_node_samples * self.impurity
        decrease = np.maximum(cost - cost[self.children_left] - cost[self.children_right], 0)
        return np.where(self.children_left == NO_CHILD, 0, decrease)

    def decrease_by_column(self, n_columns: int) -> Floats:
        """Return how much of the tree's impurity the splits on each column remove."""
        totals = np.bincount(np.maximum(self.feature, 0), self.decreases(), n_columns)
        decrease: Floats = totals / self.weighted_n_node_samples[0]
        return decrease

    def best_first(self) -> Iterator[tuple[int, int]]:
        """Yield (node, depth) of each split, always taking the waiting one that removes most impurity."""
        if self.node_count == 1:
            return
        # Rounding keeps noise from deciding between equal splits: the lower node number goes first.
        shares = np.round(self.decreases() / (self.weighted_n_node_samples[0] * self.impurity[0]), 13)
        waiting = [(0.0, 0, 0)]
        while waiting:
            _, node, depth = heapq.heappop(waiting)
            yield node, depth
            for child in (int(self.children_left[node]), int(self.children_right[node])):
                if self.children_left[child] != NO_CHILD:
                    heapq.heappush(waiting, (-float(shares[child]), child, depth + 1))

    def first_splits(self, count: int) -> "Tree":
        """Return the tree of the first `count` splits of `best_first`."""
        splits, depths = np.array(list(islice(self.best_first(), count)), np.intp).reshape(-1, 2).T
        return self.with_splits(splits, int(depths.max(initial=-1)) + 1)

    def with_splits(self, splits: Indices, max_depth: int) -> "Tree":
        """Return the tree that makes only these splits, which must include each one's ancestors."""
        kept = np.sort(np.concatenate([[0], self.children_left[splits], self.children_right[splits]]))
        is_split = np.isin(kept, splits)
        left, right = (
            np.where(is_split, kept.searchsorted(children[kept]), NO_CHILD).astype(np.int32)
            for children in (self.children_left, self.children_right)
        )
        return Tree(
            left,
            right,
            np.where(is_split, self.feature[kept], NO_SPLIT),
            np.where(is_split, self.threshold[kept], NO_SPLIT),
            self.value[kept],
            self.impurity[kept],
            self.n_node_samples[kept],
            self.weighted_n_node_samples[kept],
            max_depth,
            is_split & self.missing_go_to_left[kept],
        )


def with_exact_ties(shares: Floats) -> Floats:
    """Make the leading class shares of each node equal where only rounding parts them, so the first wins."""
    largest = np.ascontiguousarray(shares.T).max(axis=0)[:, None]
    return np.where(shares >= largest - _ROUNDING, largest, shares)


def as_shares(amounts: Floats) -> Floats:
    """Scale importances to add up to 1, unless all are zero."""
    shares: Floats = amounts / (amounts.sum() or 1)
    return shares


def halfway(low: Floats, high: Floats) -> Floats:
    """Return thresholds with low ≤ threshold < high, even where no float lies between the two."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)
