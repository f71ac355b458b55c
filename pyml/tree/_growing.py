"""Grow CART trees: split every node by its best question, and then do the same to its children.

Textbooks recurse node by node. Here all the nodes at one depth, of several trees, are split in one pass.
The trees are the same, and NumPy gets a few large calls instead of millions of small ones.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices, Mask
from pyml._math.ties import TIE
from pyml.tree._criteria import Criterion, Summary
from pyml.tree._fast.indexing import gather
from pyml.tree._fast.level_wise import Level, Sample
from pyml.tree._fast.presort import RankedColumns
from pyml.tree._splitting import SplitSearch
from pyml.tree._structure import NO_CHILD, NO_SPLIT, Tree

# Sorting a column afresh costs about this many times as much as keeping it sorted from level to level.
_SORTING_COST = 2


@dataclass(frozen=True)
class Rules:
    """A tree's checked settings, with every share turned into a count."""

    criterion: Criterion
    max_depth: int
    min_samples_split: int
    min_samples_leaf: int
    max_features: int
    max_leaf_nodes: int | None
    min_impurity_decrease: float


@dataclass
class _Layer:
    """What is kept of a level: all its nodes, and the questions of those (`parents`) that were split."""

    trees: Indices
    sizes: Indices
    nodes: Summary
    parents: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    feature: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    threshold: Floats = field(default_factory=lambda: np.empty(0))


def grow_trees(columns: RankedColumns, samples: list[Sample], rules: Rules) -> Work[list[Tree]]:
    """Grow one tree for each sample of the rows."""
    X, criterion = columns.X, rules.criterion
    level = Level.of_roots(samples)
    n_drawn, root_weights = len(level.rows), level.total(level.weights)
    order = columns.order if X.shape[1] <= _SORTING_COST * rules.max_features else None
    budget = _LeafBudget(rules.max_leaf_nodes - 1) if rules.max_leaf_nodes else None
    layers: list[_Layer] = []
    while len(level.sizes):
        layers.append(layer := _Layer(level.trees, level.sizes, criterion.summarise(level)))
        is_open = criterion.is_mixed(layer.nodes) & (level.sizes >= rules.min_samples_split)
        if len(layers) > rules.max_depth or not is_open.any():
            break
        level, nodes = level.only(is_open), Summary(*(array[is_open] for array in layer.nodes))
        progress = max(
            1 - len(level.rows) / n_drawn, (len(layers) - 1) / min(rules.max_depth, len(layers) + 20)
        )
        if order is not None:
            open_sizes, is_root = layer.sizes * is_open, len(layers) == 1
            parts = open_sizes if is_root else open_sizes.reshape(2, -1).sum(axis=1)
            order = yield from level.inherit_order(order, parts, is_root, Step(progress))

        terms = criterion.terms(level, nodes)
        feature, threshold, gain = yield from SplitSearch(
            columns, level, order, criterion, terms, rules.min_samples_leaf, rules.max_features, progress
        ).best_splits()

        decrease = gain * criterion.gain_unit(nodes) * nodes.weight / root_weights[level.trees]
        is_split = (gain >= 0) & (decrease >= rules.min_impurity_decrease * (1 - TIE))
        if budget:
            is_split = budget.allows(is_open, is_split, level.trees, decrease)
        layer.parents = is_open.nonzero()[0][is_split]
        layer.feature, layer.threshold = feature[is_split], threshold[is_split]
        goes_left = gather(X.ravel(), level.rows * X.shape[1] + level.spread(feature)) <= level.spread(
            threshold
        )
        level = level.children(is_split, goes_left)
    trees = _assemble(layers)
    return [tree.first_splits(budget.n_splits) for tree in trees] if budget else trees


class _LeafBudget:
    """Stops the branches that best-first growth could not reach within `n_splits` splits.

    A split's claim is the smallest decrease on the path down to it. Best-first growth makes a split only
    after all those with a higher claim, so one that `n_splits` others outrank is never made.
    """

    def __init__(self, n_splits: int) -> None:
        self.n_splits = n_splits
        self._trees, self._claims = np.empty(0, np.intp), np.empty(0)
        self._inherited: Floats | None = None

    def allows(self, is_open: Mask, is_split: Mask, trees: Indices, decrease: Floats) -> Mask:
        claims = decrease if self._inherited is None else np.minimum(decrease, self._inherited[is_open])
        self._trees = np.concatenate([self._trees, trees[is_split]])
        self._claims = np.concatenate([self._claims, claims[is_split]])
        allowed = is_split.copy()
        for tree in np.flatnonzero(np.bincount(self._trees) > self.n_splits):
            weakest = np.sort(self._claims[self._trees == tree])[-self.n_splits]
            allowed &= (trees != tree) | (claims >= weakest * (1 - TIE))
        self._inherited = np.tile(claims[allowed], 2)
        return allowed


def _assemble(layers: list[_Layer]) -> list[Tree]:
    """Lay the trees end to end, each numbered depth first, and cut them apart."""
    spans = _subtree_sizes(layers)
    bounds = np.concatenate([[0], spans[0].cumsum()])
    places, depths = [bounds[:-1]], np.zeros(len(spans[0]), np.intp)
    left, right = np.full((2, bounds[-1]), NO_CHILD, np.int32)
    feature, threshold = np.full(bounds[-1], NO_SPLIT, np.int32), np.full(bounds[-1], float(NO_SPLIT))
    for depth, (layer, below) in enumerate(zip(layers, spans[1:], strict=False), start=1):
        parents, trees = places[-1][layer.parents], layer.trees[layer.parents]
        children = np.array([parents + 1, parents + 1 + below[: len(parents)]])
        left[parents], right[parents] = children - bounds[trees]
        feature[parents], threshold[parents] = layer.feature, layer.threshold
        depths[trees] = depth
        places.append(children.ravel())
    source = np.empty(bounds[-1], np.intp)
    source[np.concatenate(places)] = np.arange(bounds[-1])
    weight, value, impurity, sizes = (
        gather(np.concatenate(arrays), source)
        for arrays in zip(*((*layer.nodes, layer.sizes) for layer in layers), strict=True)
    )
    fields = left, right, feature, threshold, value[:, None], impurity, sizes.astype(np.int32), weight
    trees_made = []
    for (start, stop), depth in zip(pairwise(bounds.tolist()), depths.tolist(), strict=True):
        arguments: list[Any] = [*(array[start:stop] for array in fields), depth]
        trees_made.append(Tree(*arguments))
    return trees_made


def _subtree_sizes(layers: list[_Layer]) -> list[Indices]:
    """Count the nodes at and below each node, layer by layer from the deepest."""
    spans = [np.ones(len(layer.sizes), np.intp) for layer in layers]
    for depth in reversed(range(len(layers) - 1)):
        spans[depth][layers[depth].parents] += spans[depth + 1].reshape(2, -1).sum(axis=0)
    return spans
