"""Minimal cost-complexity pruning: keep the subtree T that minimises R(T) + α·(the leaves of T).

R(T) is the impurity of T's leaves, each times its share of the training weight.
"""

import heapq

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._math.ties import TIE
from pyml.tree._structure import NO_CHILD, Tree

_NODES_A_PAUSE = 10_000


def pruned(tree: Tree, alpha: float) -> Tree:
    """Return the smallest of the subtrees with the lowest cost."""
    left, right, levels = tree.children_left, tree.children_right, _splits_by_depth(tree)
    # A split adds one leaf. It is kept if it and the kept splits below it save more than they cost.
    profit = tree.decreases() / tree.weighted_n_node_samples[0] - alpha * (1 + TIE)
    profit[left == NO_CHILD] = 0
    for nodes in reversed(levels):
        profit[nodes] = np.maximum(profit[nodes] + profit[left[nodes]] + profit[right[nodes]], 0)
    kept, nodes = [np.empty(0, np.intp)], np.zeros(1, np.intp)
    while len(nodes := nodes[profit[nodes] > 0]):
        kept.append(nodes)
        nodes = np.concatenate([left[nodes], right[nodes]])
    return tree.with_splits(np.concatenate(kept), len(kept) - 1)


def pruning_path(tree: Tree) -> Work[tuple[Floats, Floats]]:
    """Return 0 and each α at which a branch is cut (the weakest link), and R(T) from that α on."""
    shares = tree.weighted_n_node_samples / tree.weighted_n_node_samples[0]
    decreases = (tree.decreases() / tree.weighted_n_node_samples[0]).tolist()
    left, right = tree.children_left.tolist(), tree.children_right.tolist()
    # For each branch, a heap of its cuts, the last first: (−α, the rise in R, the leaves removed).
    cuts: dict[int, list[tuple[float, float, int]]] = {}
    for done, node in enumerate(np.flatnonzero(tree.children_left != NO_CHILD)[::-1].tolist()):
        smaller, below = sorted((cuts.pop(left[node], []), cuts.pop(right[node], [])), key=len)
        for cut in smaller:
            heapq.heappush(below, cut)
        # Cutting here also makes every cut below that would have come at this α or later.
        rise, count = decreases[node], 1
        while below and -below[0][0] >= rise / count * (1 - TIE):
            _, own_rise, own_count = heapq.heappop(below)
            rise, count = rise + own_rise, count + own_count
        heapq.heappush(below, (-rise / count, rise, count))
        cuts[node] = below
        if done % _NODES_A_PAUSE == 0:
            yield Step(done / tree.n_leaves)
    ordered = np.array([(0, 0, 0), *sorted(cuts.get(0, []), reverse=True)], np.float64)
    unpruned = (shares * tree.impurity)[tree.children_left == NO_CHILD].sum()
    return np.abs(ordered[:, 0]), unpruned + ordered[:, 1].cumsum()


def _splits_by_depth(tree: Tree) -> list[Indices]:
    levels, nodes = [], np.zeros(1, np.intp)
    while len(nodes := nodes[tree.children_left[nodes] != NO_CHILD]):
        levels.append(nodes)
        nodes = np.concatenate([tree.children_left[nodes], tree.children_right[nodes]])
    return levels
