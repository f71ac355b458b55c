"""Grow CART trees: split every node by its best question, and then do the same to its children."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Mask
from pyml._math.ties import TIE
from pyml.tree._criteria import Criterion, Summary
from pyml.tree._fast.assembly import Layer, assemble_trees
from pyml.tree._fast.leaf_budget import LeafBudget
from pyml.tree._fast.level_wise import Level, Sample
from pyml.tree._fast.presort import NodeSorter, RankedColumns
from pyml.tree._pruning import pruned
from pyml.tree._splitting import SplitSearch
from pyml.tree._structure import Tree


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
    ccp_alpha: float


def grow_trees(columns: RankedColumns, samples: list[Sample], rules: Rules) -> Work[list[Tree]]:
    """Grow one tree for each sample of the rows. Each turn of the loop handles all the nodes at one depth."""
    criterion, level = rules.criterion, Level.of_roots(samples)
    n_drawn, root_weights = len(level.rows), level.total(level.weights)
    sorter = NodeSorter(columns, rules.max_features)
    budget = LeafBudget(rules.max_leaf_nodes - 1) if rules.max_leaf_nodes else None
    layers: list[Layer] = []
    while len(level.sizes):
        # 1. Find each node's prediction and impurity. A node that is pure, small or deep is a leaf.
        depth = len(layers)
        layers.append(layer := Layer(level.trees, level.sizes, criterion.summarise(level)))
        is_open = criterion.is_mixed(layer.nodes) & (level.sizes >= rules.min_samples_split)
        if depth >= rules.max_depth or not is_open.any():
            break
        level, nodes = level.only(is_open), Summary(*(array[is_open] for array in layer.nodes))
        pause = Step(max(1 - len(level.rows) / n_drawn, depth / min(rules.max_depth, depth + 21)))

        # 2. Find the best column and threshold of each other node.
        yield from sorter.descend(level, layer.sizes * is_open, depth == 0, pause)
        feature, threshold, gain, missing_left = yield from SplitSearch(
            columns, level, nodes, sorter, criterion, rules.min_samples_leaf, rules.max_features, pause
        ).best_splits()

        # 3. Keep the splits that remove enough impurity.
        decrease = gain * criterion.gain_unit(nodes) * nodes.weight / root_weights[level.trees]
        is_split = (gain >= 0) & (decrease >= rules.min_impurity_decrease * (1 - TIE))
        if budget:
            is_split = budget.allows(is_open, is_split, level.trees, decrease)
        layer.parents = is_open.nonzero()[0][is_split]
        layer.feature, layer.threshold = feature[is_split], threshold[is_split]

        # 4. Send each row to the left or the right child.
        values = columns.values(level.rows, level.spread(feature))
        goes_left = values <= level.spread(threshold)
        if columns.has_missing:
            is_missing = np.isnan(values)
            goes_left |= is_missing & level.spread(missing_left)
            layer.missing_left = _sides_for_missing(level, is_missing, goes_left, missing_left)[is_split]
        level = level.children(is_split, goes_left)
    trees = assemble_trees(layers)
    trees = [tree.first_splits(budget.n_splits) for tree in trees] if budget else trees
    return [pruned(tree, rules.ccp_alpha) for tree in trees] if rules.ccp_alpha else trees


def _sides_for_missing(level: Level, is_missing: Mask, goes_left: Mask, learned: Mask) -> Mask:
    """A node that met no missing value in training sends one to its larger child."""
    left_is_larger = 2 * level.total(goes_left.astype(np.intp)) > level.sizes
    return np.where(np.logical_or.reduceat(is_missing, level.starts), learned, left_is_larger)
