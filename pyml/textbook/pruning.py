"""Cost-complexity pruning: keep the subtree T that minimises R(T) + α · (the number of leaves of T).

R(T) is the impurity of the leaves, each times its share of the training rows.
"""

from typing import Any

import numpy as np


def prune(node: Any, X: np.ndarray, alpha: float, impurity: Any, total: int) -> float:
    """Prune, in place, a node that X reaches, out of `total` training rows. Return the cost that is left."""
    cost_as_leaf = len(X) / total * impurity(np.array([node["value"]]))[0] + alpha
    if "left" not in node or alpha == 0:
        return cost_as_leaf
    yes = X[:, node["feature"]] <= node["threshold"]
    cost_as_branch = prune(node["left"], X[yes], alpha, impurity, total)
    cost_as_branch += prune(node["right"], X[~yes], alpha, impurity, total)
    if cost_as_branch < cost_as_leaf * (1 - 1e-12):  # At a tie, the smaller tree wins.
        node["height"] = 1 + max(node["left"]["height"], node["right"]["height"])
        return cost_as_branch
    del node["left"], node["right"]
    node["height"] = 0
    return cost_as_leaf
