"""Quinlan's ID3: a tree over categories."""

from collections.abc import Iterator
from functools import partial
from typing import Self

import numpy as np

from pyml._core.check_inputs import as_weights
from pyml._core.check_params import check_count
from pyml._core.columns import as_table, column_at, levels_of, positions_among
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import ClassifierMixin
from pyml.tree._base import SingleTree
from pyml.tree._multiway import MultiwayTree, grow_multiway


class ID3Classifier(ClassifierMixin, SingleTree):
    """Split on the column with the highest information gain, with a branch for each of its categories.

        gain = H(node) − Σ (branch's share of the node)·H(branch),  H = −Σp·log₂p

    Splitting ends where a node holds one class, no column tells its rows apart, or it is `max_depth` deep.
    A tie goes to the first column. Every distinct value is a category, text or number, and gaps make one
    more; cut continuous columns into ranges first, with `KBinsDiscretizer`. A row whose category has no
    branch at some node stops there, and gets that node's class shares.

    Fitted: `tree_` (the nodes, as flat arrays), `categories_` (a list with each column's sorted values),
    `classes_` and `feature_importances_`.
    """

    _allows_missing = True

    def __init__(self, *, max_depth: int | None = None) -> None:
        self.max_depth = max_depth

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        table = as_table(X)
        n_rows, n_columns = table.shape
        depth = n_columns if self.max_depth is None else check_count("max_depth", self.max_depth)
        self._remember_columns(table, n_columns)
        labels, weights = self._learn_classes(y, n_rows), as_weights(sample_weight, n_rows)
        self.categories_: list[Array] = []
        codes = np.empty((n_columns, n_rows), np.intp)
        for column in range(n_columns):
            levels, codes[column] = levels_of(column_at(table, column))
            self.categories_.append(levels)
            yield Step(0.0)
        self.tree_: MultiwayTree = yield from grow_multiway(
            codes, labels, weights, len(self.classes_), min(depth, n_columns)
        )
        yield Step(1.0)

    def apply(self, X: Data) -> Indices:
        """Return the number of the node at which each row stops."""
        self._check_fitted()
        table = as_table(X)
        self._check_columns(table, table.shape[1])
        codes = np.zeros(table.shape[::-1], np.intp)
        for column in np.unique(self.tree_.feature[self.tree_.splits]).tolist():
            levels, positions = levels_of(column_at(table, column))
            codes[column] = positions_among(self.categories_[column], levels)[positions]
        return self.tree_.apply(codes)

    def predict_proba(self, X: Data) -> Floats:
        """Return the class shares (rows, classes) of the node at which each row stops."""
        nodes = self.apply(X)
        return self.tree_.value[:, 0].take(nodes, axis=0)

    def _replay_steps(self) -> Iterator[Step]:
        """Yield a "multiway_split" for each split, level by level.

        Its facts are `node`, `depth`, `column` and `gain`; the node's `impurity`, `size`, `weight` and
        `value`; `gains`, by column number, of all the columns that could split it; and `branches`, each with
        its `category` and its own `node`, `impurity`, `size`, `weight` and `value`.
        """
        tree = self.tree_
        for count, (node, gains) in enumerate(zip(tree.splits.tolist(), tree.gains, strict=True), start=1):
            column = int(tree.feature[node])
            facts = self._node_facts(node) | {
                "depth": int(tree.depth[node]),
                "column": column,
                "gain": float(gains[column]),
                "gains": {other: gain for other, gain in enumerate(gains.tolist()) if gain >= 0},
                "branches": [
                    {"category": self._category(child)} | self._node_facts(child)
                    for child in tree.children(node)
                ],
            }
            yield Step(count / len(tree.gains), "multiway_split", facts, partial(self._after_splits, count))

    def _node_facts(self, node: int) -> dict[str, object]:
        return {
            "node": node,
            "impurity": float(self.tree_.impurity[node]),
            "size": int(self.tree_.n_node_samples[node]),
            "weight": float(self.tree_.weighted_n_node_samples[node]),
            "value": self.tree_.value[node, 0].tolist(),
        }

    def _after_splits(self, count: int) -> Self:
        return self._copy_with(tree_=self.tree_.first_splits(count))

    def _category(self, node: int) -> object:
        """Return the value that leads from a node's parent to it."""
        column = self.tree_.feature[self.tree_.parent[node]]
        return self.categories_[column].item(self.tree_.category[node])

    def _branches(self, node: int, decimals: int) -> list[tuple[int, str]]:
        """Return each child of a node, with the test that leads to it in words, unrounded."""
        return [(child, f"= {self._category(child)}") for child in self.tree_.children(node)]
