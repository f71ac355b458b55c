"""Grow one tree leaf by leaf, always making the split that gains most."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices, Mask
from pyml.ensemble._histogram.bins import NO_CATEGORY, Bins
from pyml.ensemble._histogram.splits import G, H, N, Split, SplitFinder, can_split, summing_histogram, sums_of
from pyml.ensemble._histogram.tree import HistogramTree
from pyml.tree._structure import NO_CHILD, NO_SPLIT

_CELLS_BETWEEN_PAUSES = 1 << 20


@dataclass(slots=True)
class _Node:
    rows: Indices
    sums: Floats
    depth: int
    split: Split | None = None
    children: tuple["_Node", ...] = ()


def growing(
    finder: SplitFinder, gradients: Floats, hessians: Floats | None
) -> Work[tuple[HistogramTree, Floats]]:
    """Return a tree for these gradients and Hessians (None if all are 1), and its value for each row."""
    bins, rules = finder.bins, finder.rules
    amounts = [gradients] if hessians is None else [gradients, hessians]
    root = _Node(np.arange(len(gradients)), np.array(sums_of(amounts)), 0)
    waiting: list[tuple[int, int, _Node, Split, Floats]] = []

    def consider(node: _Node, histogram: Floats, number: int) -> None:
        if can_split(node.sums, node.depth, rules) and (split := finder.best(histogram, node.sums)):
            heapq.heappush(waiting, (_priority(split.gain), number, node, split, histogram))

    consider(root, (yield from summing_histogram(bins, bins.places, amounts)), 0)
    n_leaves, cells = 1, 0
    while waiting and n_leaves < rules.max_leaf_nodes:
        _, _, node, split, histogram = heapq.heappop(waiting)
        cells += len(node.rows) * len(bins.edges) + 4 * histogram.size
        _divide(node, split, bins)
        n_leaves += 1
        small = min(node.children, key=lambda child: len(child.rows))
        if n_leaves < rules.max_leaf_nodes and any(can_split(c.sums, c.depth, rules) for c in node.children):
            # Only the smaller child's rows are summed. The other has the rest of the parent's histogram.
            places, own = bins.places.take(small.rows, axis=0), [one[small.rows] for one in amounts]
            of_small = yield from summing_histogram(bins, places, own)
            histogram -= of_small
            for side, child in enumerate(node.children):
                consider(child, of_small if child is small else histogram, 2 * n_leaves + side)
        if cells > _CELLS_BETWEEN_PAUSES:
            cells = 0
            yield Step(0.0)
    return _finished(root, bins, rules.l2_regularization, gradients, hessians)


def _priority(gain: float) -> int:
    """Rank gains by their first digits, so that rounding errors do not decide between equal ones."""
    return -int(math.log(gain) * 1e8)


def _divide(node: _Node, split: Split, bins: Bins) -> None:
    """Give a leaf two children, and hand its rows on to them."""
    codes = bins.columns[split.feature][node.rows]
    if split.categories is not None:
        is_left = _category_mask(split).take(codes)
    else:
        is_left = codes <= split.last_bin
        if split.missing_go_left and bins.has_missing[split.feature]:
            is_left |= codes == len(bins.edges[split.feature])
    node.children = (
        _Node(node.rows[is_left.nonzero()], split.left_sums, node.depth + 1),
        _Node(node.rows[(~is_left).nonzero()], node.sums - split.left_sums, node.depth + 1),
    )
    node.split, node.rows = split, np.empty(0, np.intp)


def _category_mask(split: Split) -> Mask:
    is_left = np.zeros(NO_CATEGORY + 1, bool)
    is_left[split.categories], is_left[NO_CATEGORY] = True, split.missing_go_left
    return is_left


def _finished(
    root: _Node, bins: Bins, penalty: float, gradients: Floats, hessians: Floats | None
) -> tuple[HistogramTree, Floats]:
    """Lay the nodes out depth first as flat arrays, and give each row its leaf's value."""
    nodes, waiting = [], [root]
    while waiting:
        nodes.append(node := waiting.pop())
        waiting += reversed(node.children)
    number, count = {id(node): index for index, node in enumerate(nodes)}, len(nodes)
    left, right = np.full((2, count), NO_CHILD, np.int32)
    feature, threshold = np.full(count, NO_SPLIT, np.int32), np.full(count, float(NO_SPLIT))
    missing_go_left, leaves = np.zeros(count, bool), np.empty(len(gradients), np.intp)
    categories = np.zeros((count, 32 * bins.is_categorical.any()), np.uint8)
    for index, node in enumerate(nodes):
        if (split := node.split) is None:
            leaves[node.rows] = index
            continue
        left[index], right[index] = index + 1, number[id(node.children[1])]
        feature[index], missing_go_left[index] = split.feature, split.missing_go_left
        if split.categories is None:
            threshold[index] = bins.edges[split.feature][split.last_bin]
        else:
            threshold[index], categories[index] = np.nan, np.packbits(_category_mask(split))
    sums = np.array([node.sums for node in nodes]).T
    # Where every probability is 0 or 1 the loss is flat, and Newton's step has no size.
    weights = np.maximum(sums[H], 1e-15)
    values = -sums[G] / (weights + penalty)
    squares = np.bincount(leaves, gradients**2 / (1 if hessians is None else hessians + 1e-9), count)
    for index in np.flatnonzero(left != NO_CHILD)[::-1].tolist():
        squares[index] = squares[index + 1] + squares[right[index]]
    tree = HistogramTree(
        *(left, right, feature, threshold, values[:, None, None]),
        impurity=np.maximum(squares + values * sums[G], 0) / weights,
        n_node_samples=sums[N].astype(np.int32),
        weighted_n_node_samples=weights,
        max_depth=max(node.depth for node in nodes),
        missing_go_to_left=missing_go_left,
        left_categories=categories,
    )
    return tree, values[leaves]
