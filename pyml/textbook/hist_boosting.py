"""Histogram gradient boosting: gradient boosting whose trees split only at the edges of a few bins.

A node with the sum R of residuals and the sum H of curvatures takes the step R / (H + λ), which lowers
the loss in proportion to R² / (H + λ). Trees grow leaf by leaf, and the split that gains most is first.
"""

from typing import Any

import numpy as np

from pyml.textbook.gradient_boosting import (
    GradientBoosting,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)
from pyml.textbook.tree import descend


def bin_edges(x: np.ndarray, max_bins: int) -> np.ndarray:
    """Return thresholds that cut the values x into at most `max_bins` bins with about equally many rows."""
    x = x[~np.isnan(x)]  # A missing value falls into the last bin, so here it always goes right.
    values = np.unique(x)
    if len(values) <= max_bins:
        return (values[:-1] + values[1:]) / 2
    return np.unique(np.quantile(x, np.arange(1, max_bins) / max_bins, method="averaged_inverted_cdf"))


class HistGradientBoosting(GradientBoosting):
    def __init__(
        self,
        max_iter: int = 100,
        learning_rate: float = 0.1,
        max_leaf_nodes: int | None = 31,
        min_samples_leaf: int = 20,
        l2_regularization: float = 0.0,
        max_bins: int = 255,
    ) -> None:
        super().__init__(n_estimators=max_iter, learning_rate=learning_rate)
        self.max_leaf_nodes, self.min_samples_leaf = max_leaf_nodes, min_samples_leaf
        self.l2_regularization, self.max_bins = l2_regularization, max_bins

    def start(self, X: np.ndarray, F_0: np.ndarray) -> np.ndarray:
        self.edges_ = [bin_edges(x, self.max_bins) for x in X.T]
        return super().start(X, F_0)

    def leaf(self, X: np.ndarray, r: np.ndarray, curvature: np.ndarray) -> Any:
        """Return a leaf for these rows, with the best split that it could make and that split's gain."""
        R, H, penalty = r.sum(), curvature.sum(), self.l2_regularization + 1e-15
        leaf = {"value": np.array([R / (H + penalty)]), "gain": 0, "data": (X, r, curvature)}
        for feature, edges in enumerate(self.edges_):
            bins = np.searchsorted(edges, X[:, feature])
            # Three histograms. Their running sums describe the left side of each edge.
            n_L, R_L, H_L = (np.bincount(bins, w, len(edges) + 1).cumsum() for w in (None, r, curvature))
            cuts = np.flatnonzero(np.minimum(n_L, len(X) - n_L) >= self.min_samples_leaf)
            left = R_L[cuts] ** 2 / (H_L[cuts] + penalty)
            right = (R - R_L[cuts]) ** 2 / (H - H_L[cuts] + penalty)
            gains = np.round(left + right - R**2 / (H + penalty), 12)  # Rounding keeps ties.
            if len(cuts) > 0 and gains.max() > leaf["gain"]:
                leaf |= {"gain": gains.max(), "feature": feature, "threshold": edges[cuts[gains.argmax()]]}
        return leaf

    def fit_tree(self, X: np.ndarray, r: np.ndarray, curvature: np.ndarray) -> Any:
        root = self.leaf(X, r, curvature)
        leaves = [root]
        while len(leaves) != self.max_leaf_nodes and any(leaf["gain"] > 0 for leaf in leaves):
            node = leaves.pop(np.argmax([leaf["gain"] for leaf in leaves]))
            X, r, curvature = node.pop("data")
            yes = X[:, node["feature"]] <= node["threshold"]
            node["left"] = self.leaf(X[yes], r[yes], curvature[yes])
            node["right"] = self.leaf(X[~yes], r[~yes], curvature[~yes])
            leaves += [node["left"], node["right"]]
        for leaf in leaves:
            del leaf["data"]
        return root

    def h(self, tree: Any, X: np.ndarray) -> np.ndarray:
        return descend(tree, X)[:, 0]


class HistGradientBoostingRegressor(HistGradientBoosting, GradientBoostingRegressor):
    """It has the trees above, and the `steps` and `predict` of ordinary gradient boosting."""


class HistGradientBoostingClassifier(HistGradientBoosting, GradientBoostingClassifier):
    """It has the trees above, and the `steps` and `predict` of ordinary gradient boosting."""
