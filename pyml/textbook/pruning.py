"""Cost-complexity pruning: keep the subtree T that minimises R(T) + α · (the number of leaves of T).

R(T) is the impurity of the leaves, each times its share of the training rows.
"""

from typing import Any


def prune(node: Any, alpha: float, impurity: Any, total: float) -> float:
    """Prune, in place, a tree of `grow` whose root has the weight `total`. Return the cost that is left."""
    cost_as_leaf = node["weight"] / total * impurity(node["value"][None])[0] + alpha
    if "left" not in node or alpha == 0:
        return cost_as_leaf
    cost_as_branch = sum(prune(node[side], alpha, impurity, total) for side in ("left", "right"))
    if cost_as_branch < cost_as_leaf * (1 - 1e-12):  # At a tie, the smaller tree wins.
        node["height"] = 1 + max(node["left"]["height"], node["right"]["height"])
        return cost_as_branch
    del node["left"], node["right"]
    node["height"] = 0
    return cost_as_leaf
