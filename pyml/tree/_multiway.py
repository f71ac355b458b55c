"""A tree with a branch for each category, as flat arrays, and its growth by information gain."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices
from pyml._math.impurity import class_shares, entropy, times_log2
from pyml._math.ties import TIE
from pyml.tree._structure import NO_SPLIT, with_exact_ties

_CANNOT_SPLIT = -1.0


@dataclass(frozen=True, eq=False, repr=False)
class MultiwayTree:
    """One entry a node in each array. Nodes are numbered level by level from the root 0.

    A node asks for the column `feature` (-2 in a leaf), and holds the rows of its `parent` that have the
    category number `category` (both -1 in the root). `value` is (nodes, 1, classes) class shares, and
    `impurity` their entropy. `gains` (splits, columns) has a row for each node that is split: every column's
    information gain there, or -1 for a column that has only one category left.
    """

    parent: Indices
    category: Indices
    depth: Indices
    feature: Indices
    value: Floats
    impurity: Floats
    n_node_samples: Indices
    weighted_n_node_samples: Floats
    gains: Floats

    @property
    def node_count(self) -> int:
        return len(self.feature)

    @property
    def n_leaves(self) -> int:
        return self.node_count - len(self.gains)

    @property
    def max_depth(self) -> int:
        return int(self.depth[-1])

    @property
    def splits(self) -> Indices:
        """The nodes that have children."""
        return np.flatnonzero(self.feature != NO_SPLIT)

    def children(self, node: int) -> range:
        return range(*self.parent.searchsorted([node, node + 1]).tolist())

    def apply(self, codes: Indices) -> Indices:
        """Follow category numbers (columns, rows) down, until a leaf or a category with no branch."""
        width = int(max(self.category.max(), codes.max())) + 2
        branches = _pairs(self.parent, self.category + 1, width)
        reached, rows = np.zeros(codes.shape[1], np.intp), np.arange(codes.shape[1])
        while len(rows := rows[self.feature[reached[rows]] != NO_SPLIT]):
            nodes = reached[rows]
            wanted = _pairs(nodes, codes[self.feature[nodes], rows] + 1, width)
            child = np.minimum(branches.searchsorted(wanted), self.node_count - 1)
            exists = branches[child] == wanted
            rows = rows[exists]
            reached[rows] = child[exists]
        return reached

    def decrease_by_column(self, n_columns: int) -> Floats:
        """Return how much of the tree's entropy the splits on each column remove."""
        weights = self.weighted_n_node_samples
        decreases = self.gains.max(axis=1) * weights[self.splits] / weights[0]
        return np.bincount(self.feature[self.splits], decreases, n_columns).astype(np.float64)

    def first_splits(self, count: int) -> "MultiwayTree":
        """Return the tree of the first `count` splits, at least one."""
        last = int(self.splits[count - 1])
        kept = slice(self.children(last).stop)
        return MultiwayTree(
            self.parent[kept],
            self.category[kept],
            self.depth[kept],
            np.where(np.arange(kept.stop) <= last, self.feature[kept], NO_SPLIT),
            self.value[kept],
            self.impurity[kept],
            self.n_node_samples[kept],
            self.weighted_n_node_samples[kept],
            self.gains[:count],
        )


def grow_multiway(
    codes: Indices, labels: Indices, weights: Floats, n_classes: int, max_depth: int
) -> Work[MultiwayTree]:
    """Grow ID3 on category numbers (columns, rows), splitting all the nodes of a level together."""
    rows = np.flatnonzero(weights > 0)
    nodes, parent, category = np.zeros_like(rows), np.array([-1]), np.array([-1])
    width, n_above = int(codes.max()) + 1, 0
    levels: list[tuple[Array, ...]] = []
    while n_nodes := len(parent):
        depth, sizes = len(levels), np.bincount(nodes)
        counts = np.bincount(nodes * n_classes + labels[rows], weights[rows], n_nodes * n_classes)
        counts = counts.reshape(n_nodes, n_classes)
        total, impurity = counts.sum(axis=1), entropy(counts)
        is_open = (impurity > 0) & (depth < max_depth)
        rows, nodes = rows[is_open[nodes]], nodes[is_open[nodes]]

        gains = np.empty((n_nodes, len(codes)))
        shares = weights[rows] / total[nodes]
        for column, values in enumerate(codes):
            gains[:, column] = _information_gain(impurity, nodes, values[rows], labels[rows], shares)
            yield Step(min(1, (depth + column / len(codes)) / (max_depth + 1)))
        best = gains.max(axis=1)
        is_split = best >= 0
        feature = np.where(is_split, (gains >= best[:, None] - TIE).argmax(axis=1), NO_SPLIT)
        value, depths = with_exact_ties(class_shares(counts))[:, None], np.full(n_nodes, depth)
        levels.append((parent, category, depths, feature, value, impurity, sizes, total, gains[is_split]))

        rows, nodes = rows[is_split[nodes]], nodes[is_split[nodes]]
        branches, nodes = np.unique(_pairs(nodes, codes[feature[nodes], rows], width), return_inverse=True)
        parent, category = (n_above + branches // width).astype(np.intp), (branches % width).astype(np.intp)
        n_above += n_nodes
    return MultiwayTree(*map(np.concatenate, zip(*levels, strict=True)))


def _information_gain(
    before: Floats, nodes: Indices, values: Indices, labels: Indices, shares: Floats
) -> Floats:
    """Return H(class) − H(class | column) in each node, as H(class) + H(column) − H(column, class)."""
    branch_nodes, branch_shares, branches = _groups(nodes, values, shares)
    cell_branches, cell_shares, _ = _groups(branches, labels, shares)
    of_column = -np.bincount(branch_nodes, times_log2(branch_shares), len(before))
    joint = -np.bincount(branch_nodes[cell_branches], times_log2(cell_shares), len(before))
    can_split = np.bincount(branch_nodes, minlength=len(before)) > 1
    return np.where(can_split, np.maximum(before + of_column - joint, 0), _CANNOT_SPLIT)


def _groups(outer: Indices, inner: Indices, shares: Floats) -> tuple[Indices, Array, Indices]:
    """Group rows by two numbers. Return each group's outer number and total share, and each row's group."""
    width = int(inner.max(initial=0)) + 1
    keys, groups = np.unique(_pairs(outer, inner, width), return_inverse=True)
    return (keys // width).astype(np.intp), np.bincount(groups, shares), groups


def _pairs(outer: Indices, inner: Indices, width: int) -> Array:
    return outer.astype(np.int64) * width + inner
