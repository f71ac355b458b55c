"""A fitted tree as indented text."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from pyml._core.check_params import check_count, check_flag
from pyml._core.types import Data
from pyml.tree._cart import DecisionTree
from pyml.tree._id3 import ID3Classifier


def export_text(
    decision_tree: DecisionTree | ID3Classifier,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    max_depth: int = 10,
    spacing: int = 3,
    decimals: int = 2,
    show_weights: bool = False,
    X: Data = None,
) -> str:
    """Return the rules of a CART or ID3 tree, one line for each branch and each leaf.

    `feature_names` and `class_names` replace the names that the tree knows. Branches below `max_depth` are
    cut short, each level is indented by `spacing`, numbers get `decimals` places, and `show_weights` adds
    each leaf's weight of every class. Unlike scikit-learn, it uses the column names seen in fitting.

    Two places can turn the threshold 1.265 into 1.27, and so move a row at 1.27 to the other branch. Give the
    rows as `X`, and each threshold gets as many more places as it needs to divide them as the tree does.
    """
    if not isinstance(decision_tree, DecisionTree | ID3Classifier):
        raise TypeError(f"decision_tree must be one pyml tree, but is {type(decision_tree).__name__}.")
    decision_tree._check_fitted()
    check_count("max_depth", max_depth, at_least=0)
    check_count("spacing", spacing)
    check_count("decimals", decimals, at_least=0)
    check_flag("show_weights", show_weights)
    numbered = [f"feature_{column}" for column in range(decision_tree.n_features_in_)]
    columns = _names("feature_names", feature_names, getattr(decision_tree, "feature_names_in_", numbered))
    classes = _names("class_names", class_names, getattr(decision_tree, "classes_", []))
    tree: Any = decision_tree.tree_

    rows = None if X is None or isinstance(decision_tree, ID3Classifier) else decision_tree._check_input(X)

    def places(node: int) -> int:
        if rows is None or tree.children_left[node] < 0:
            return decimals
        values, threshold = rows[:, tree.feature[node]], float(tree.threshold[node])
        is_left = values <= threshold
        return next(n for n in count(decimals) if np.array_equal(values <= round(threshold, n), is_left))

    def prediction(node: int) -> str:
        value = tree.value[node, 0]
        if not classes:
            return f"value: [{value[0]:.{decimals}f}]"
        weights = ", ".join(f"{weight:.{decimals}f}" for weight in value * tree.weighted_n_node_samples[node])
        return f"{f'weights: [{weights}] ' if show_weights else ''}class: {classes[value.argmax()]}"

    lines, waiting = [], [(0, 0, "")]
    while waiting:
        node, depth, condition = waiting.pop()
        if depth:
            lines.append((depth - 1, condition))
        if not (branches := decision_tree._branches(node, places(node))):
            lines.append((depth, prediction(node)))
        elif depth > max_depth:
            lines.append((depth, f"truncated branch of depth {_height(decision_tree, node)}"))
        else:
            name = columns[tree.feature[node]]
            waiting += [(child, depth + 1, f"{name} {test}") for child, test in reversed(branches)]
    return "".join(f"{('|' + ' ' * spacing) * depth}|{'-' * spacing} {text}\n" for depth, text in lines)


def _names(argument: str, given: Any, known: Any) -> list[str]:
    if given is not None and len(known) and len(given) != len(known):
        raise ValueError(f"{argument} must hold {len(known)} names, but holds {len(given)}.")
    return [str(name) for name in (given if given is not None and len(known) else known)]


def _height(model: DecisionTree | ID3Classifier, node: int) -> int:
    """Count the levels of nodes from this one down."""
    height, level = 0, [node]
    while level:
        height, level = height + 1, [child for parent in level for child, _ in model._branches(parent, 0)]
    return height
