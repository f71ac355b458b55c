"""The tree of merges, as flat arrays. Nodes 0..n−1 are the rows, and merge i makes the node n + i."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.ties import ascending_order
from pyml.cluster._linkage import Merge


def tree_of(merges: list[Merge]) -> tuple[Indices, Floats]:
    """Sort merges by height, and return the two nodes that each joins (n − 1, 2) and the heights."""
    n_rows = len(merges) + 1
    heights = np.array([height for _, _, height in merges])
    order = ascending_order(heights)
    above = list(range(2 * n_rows - 1))
    children = []
    for node, index in enumerate(order.tolist(), n_rows):
        left, right = sorted(_top(above, row) for row in merges[index][:2])
        above[left] = above[right] = node
        children.append((left, right))
    # Tied heights keep their order, and so may fall in the last digits.
    return np.array(children, np.intp).reshape(-1, 2), np.maximum.accumulate(heights[order])


def labels_after(children: Indices, n_merges: int) -> Indices:
    """Return each row's cluster after the lowest merges, numbered in the order of their first rows."""
    n_rows = len(children) + 1
    above = np.arange(n_rows + n_merges)
    above[children[:n_merges]] = n_rows + np.arange(n_merges)[:, None]
    # Each pass doubles how far up a node points, so even the deepest tree takes log n passes.
    while not np.array_equal(higher := above[above], above):
        above = higher
    _, first_rows, clusters = np.unique(above[:n_rows], return_index=True, return_inverse=True)
    return first_rows.argsort().argsort()[clusters]


def node_sizes(children: Indices) -> list[int]:
    """Return how many rows lie under each node."""
    sizes = [1] * (len(children) + 1)
    for left, right in children.tolist():
        sizes.append(sizes[left] + sizes[right])
    return sizes


def leaf_order(children: Indices) -> Indices:
    """Return the rows from left to right, in an order in which no branches cross."""
    n_rows, pairs = len(children) + 1, children.tolist()
    leaves, waiting = [], [2 * n_rows - 2]
    while waiting:
        if (node := waiting.pop()) < n_rows:
            leaves.append(node)
        else:
            waiting.extend(reversed(pairs[node - n_rows]))
    return np.array(leaves, np.intp)


def _top(above: list[int], node: int) -> int:
    """Climb to the newest node over this one, halving the path for the next climb."""
    while above[node] != node:
        above[node] = above[above[node]]
        node = above[node]
    return node
