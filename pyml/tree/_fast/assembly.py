"""Turn the nodes that were grown level by level into separate trees, numbered depth first."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from pyml._core.types import Floats, Indices, Mask
from pyml.tree._criteria import Summary
from pyml.tree._structure import NO_CHILD, NO_SPLIT, Tree


@dataclass
class Layer:
    """What is kept of a level: all its nodes, and the questions of those (`parents`) that were split.

    `missing_left` is the side of each parent's missing values, or None if no column has any.
    """

    trees: Indices
    sizes: Indices
    nodes: Summary
    parents: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    feature: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    threshold: Floats = field(default_factory=lambda: np.empty(0))
    missing_left: Mask | None = None


def assemble_trees(layers: list[Layer]) -> list[Tree]:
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
        np.concatenate(arrays)[source]
        for arrays in zip(*((*layer.nodes, layer.sizes) for layer in layers), strict=True)
    )
    fields = left, right, feature, threshold, value[:, None], impurity, sizes.astype(np.int32), weight
    offsets = bounds[:-1].repeat(spans[0])
    missing_left = sizes[left + offsets] > sizes[right + offsets]
    for layer, nodes in zip(layers, places, strict=True):
        if layer.missing_left is not None:
            missing_left[nodes[layer.parents]] = layer.missing_left
    trees_made = []
    for (start, stop), depth in zip(pairwise(bounds.tolist()), depths.tolist(), strict=True):
        arguments: list[Any] = [*(array[start:stop] for array in fields), depth, missing_left[start:stop]]
        trees_made.append(Tree(*arguments))
    return trees_made


def _subtree_sizes(layers: list[Layer]) -> list[Indices]:
    """Count the nodes at and below each node, layer by layer from the deepest."""
    spans = [np.ones(len(layer.sizes), np.intp) for layer in layers]
    for depth in reversed(range(len(layers) - 1)):
        spans[depth][layers[depth].parents] += spans[depth + 1].reshape(2, -1).sum(axis=0)
    return spans
