"""Decision tree: ask the question that leaves the least impurity, then do the same on each side."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from pyml.textbook.entropy import entropy
from pyml.textbook.pruning import prune


def gini(p: np.ndarray) -> np.ndarray:
    """Return G = 1 - Σ p² for each row of class shares p (groups, classes)."""
    return 1 - (p**2).sum(axis=-1)


def variance(means: np.ndarray) -> np.ndarray:
    """Return V = mean(y²) - mean(y)² for each row of means (groups, 2), which are those of y and y²."""
    return means[:, 1] - means[:, 0] ** 2


def best_split(X: np.ndarray, Y: np.ndarray, w: np.ndarray, impurity: Any = gini, leaf: int = 1) -> Any:
    """Return the (feature, threshold) of least n_L/n G_L + n_R/n G_R with `leaf` rows a side, or None."""
    best, least = None, np.inf
    for feature in range(X.shape[1]):
        order = np.argsort(X[:, feature], kind="stable")
        x, n, sums = X[order, feature], w[order, None].cumsum(0), (w[:, None] * Y)[order].cumsum(0)
        cuts = np.arange(leaf - 1, len(x) - leaf)  # Cut i puts the sorted rows 0 to i on the left.
        cuts = cuts[(x[cuts] < x[cuts + 1]) & (n[cuts, 0] < n[-1, 0])]
        G_L, G_R = impurity(sums[cuts] / n[cuts]), impurity((sums[-1] - sums[cuts]) / (n[-1] - n[cuts]))
        share_L = n[cuts, 0] / n[-1, 0]
        G = np.round(share_L * G_L + (1 - share_L) * G_R, 12)  # Rounding errors must not decide a tie.
        if len(cuts) > 0 and G.min() < least:
            cut, least = cuts[G.argmin()], G.min()
            best = feature, float(x[cut] + x[cut + 1]) / 2
    return best


def grow(X: np.ndarray, Y: np.ndarray, w: np.ndarray, depth: int, split: Any = best_split) -> Any:
    """Return a tree as nested dicts. Y (rows, classes) has 1 at each row's class. A row counts w times."""
    node = {"value": w @ Y / w.sum(), "height": 0}
    question = None if depth == 0 or np.all(Y[0] == Y) else split(X, Y, w)
    if question is not None:
        node["feature"], node["threshold"] = question
        yes = X[:, node["feature"]] <= node["threshold"]  # A missing value (NaN) always answers no.
        node["left"], node["right"] = (grow(X[i], Y[i], w[i], depth - 1, split) for i in (yes, ~yes))
        node["height"] = 1 + max(node["left"]["height"], node["right"]["height"])
    return node


def descend(node: Any, X: np.ndarray, depth: float = np.inf) -> np.ndarray:
    """Return the value of the node that each row of X reaches by at most `depth` questions."""
    values = np.full((len(X), len(node["value"])), node["value"])
    if "left" in node and depth > 0:
        yes = X[:, node["feature"]] <= node["threshold"]
        values[yes] = descend(node["left"], X[yes], depth - 1)
        values[~yes] = descend(node["right"], X[~yes], depth - 1)
    return values


class DecisionTree:
    def __init__(
        self, max_depth: Any = None, min_samples_leaf: int = 1, criterion: str = "gini", ccp_alpha: float = 0
    ) -> None:
        self.max_depth, self.min_samples_leaf = max_depth, min_samples_leaf
        self.criterion, self.ccp_alpha = criterion, ccp_alpha

    def levels(self, X: np.ndarray, Y: np.ndarray, impurity: Any) -> Iterator[str]:
        split = partial(best_split, impurity=impurity, leaf=self.min_samples_leaf)
        self.root_ = grow(X, Y, np.ones(len(X)), self.max_depth or len(X), split)
        prune(self.root_, X, self.ccp_alpha, impurity, len(X))
        for depth in range(self.root_["height"] + 1):  # Each step uses one more level of the tree.
            self.depth_ = depth
            yield f"At depth {depth}, the impurity is {impurity(descend(self.root_, X, depth)).mean():.3g}."

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self


class DecisionTreeClassifier(DecisionTree):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_ = np.unique(y)
        yield from self.levels(X, y[:, None] == self.classes_, gini if self.criterion == "gini" else entropy)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return descend(self.root_, X, self.depth_)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class DecisionTreeRegressor(DecisionTree):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        yield from self.levels(X, np.column_stack([y, y**2]), variance)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return descend(self.root_, X, self.depth_)[:, 0]
