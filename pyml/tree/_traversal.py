"""Send rows down binary trees: all the rows, and several trees, one level at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math._fast.indexing import take, take_rows
from pyml._math.linalg import row_blocks
from pyml.tree._fast.quickscorer import quickscorer_leaves, suits_quickscorer
from pyml.tree._structure import NO_CHILD, Tree

_LEAVES_TOGETHER = 1 << 17
_PATHS_TOGETHER = 1 << 15
# Every so many levels, the paths that have reached a leaf are put aside, if there are enough to pay for that.
_LEVELS_TOGETHER = 6
_FEW_PATHS = 1000


def leaves_reached(trees: Sequence[Tree], X: Floats) -> Iterator[Indices]:
    """Yield, for each tree in turn, the leaf that each row of X reaches."""
    return _leaves_by_descent(*_with_missing_filled(trees, X))


def _leaves_by_descent(trees: Sequence[Tree], X: Floats) -> Iterator[Indices]:
    largest = max((tree.node_count for tree in trees), default=0)
    for group in row_blocks(len(trees), max(len(X), largest // 4), _LEAVES_TOGETHER):
        yield from _descend(trees[group], X)


def leaf_values(trees: Sequence[Tree], X: Floats, as_votes: bool = False) -> Iterator[Floats]:
    """Yield each tree's means (rows, 1) or class shares (rows, classes); `as_votes` makes them 0 or 1."""
    trees, X = _with_missing_filled(trees, X)
    is_quick = suits_quickscorer(trees, X)
    for tree, leaves in zip(
        trees, (quickscorer_leaves if is_quick else _leaves_by_descent)(trees, X), strict=True
    ):
        value = tree.value[tree.children_left == NO_CHILD, 0] if is_quick else tree.value[:, 0]
        if as_votes:
            value = 1.0 * (value.argmax(axis=1)[:, None] == np.arange(value.shape[1]))
        yield take_rows(value, leaves)


def _with_missing_filled(trees: Sequence[Tree], X: Floats) -> tuple[Sequence[Tree], Floats]:
    """Return trees and rows that reach the same leaves with no NaN, so that a plain comparison will do.

    A missing value becomes +∞. A node that sends it left asks a copy of the column, in which it is −∞.
    """
    if not np.isnan(X.min(initial=0)):
        return trees, X
    is_missing = np.isnan(X)
    copied = np.flatnonzero(is_missing.any(axis=0))
    copies = np.arange(X.shape[1], dtype=np.int32)
    copies[copied] = X.shape[1] + np.arange(len(copied))
    redirected = [
        replace(
            tree,
            feature=np.where(tree.missing_go_to_left, copies[np.maximum(tree.feature, 0)], tree.feature),
            threshold=np.minimum(tree.threshold, np.finfo(np.float64).max),
        )
        for tree in trees
    ]
    high, low = np.where(is_missing, np.inf, X), np.where(is_missing[:, copied], -np.inf, X[:, copied])
    return redirected, np.hstack([high, low])


def _descend(trees: Sequence[Tree], X: Floats) -> Indices:
    """Lay the trees end to end, and return the leaves (trees, rows)."""
    sizes = np.array([tree.node_count for tree in trees])
    roots = sizes.cumsum() - sizes
    right = np.concatenate([tree.children_right for tree in trees])
    is_leaf, numbers = right == NO_CHILD, np.arange(len(right))
    thresholds = np.concatenate([tree.threshold for tree in trees])
    features = np.maximum(np.concatenate([tree.feature for tree in trees]), 0, dtype=np.intp)
    # Node n has its children at 2n and 2n + 1. The left one is the next node, and a leaf leads to itself.
    children = np.where(is_leaf, numbers, [numbers + 1, right + roots.repeat(sizes)]).ravel("F")
    max_depth = max(tree.max_depth for tree in trees)

    leaves = np.empty((len(trees), len(X)), np.intp)
    for block in row_blocks(len(X), len(trees), _PATHS_TOGETHER):
        cells = X[block].ravel()
        starts = np.tile(np.arange(0, len(cells), X.shape[1]), len(trees))
        nodes = roots.repeat(block.stop - block.start)
        paths, reached = np.arange(len(nodes)), np.empty_like(nodes)
        for depth in range(1, max_depth + 1):
            goes_right = take(cells, starts + take(features, nodes)) > take(thresholds, nodes)
            nodes = take(children, nodes + nodes + goes_right.astype(np.intp))
            if depth % _LEVELS_TOGETHER == 0 and depth < max_depth and len(nodes) > _FEW_PATHS:
                is_done = take(is_leaf, nodes)
                done, going = is_done.nonzero()[0], (~is_done).nonzero()[0]
                reached[take(paths, done)] = take(nodes, done)
                paths, starts, nodes = take(paths, going), take(starts, going), take(nodes, going)
        reached[paths] = nodes
        leaves[:, block] = reached.reshape(len(trees), -1) - roots[:, None]
    return leaves
