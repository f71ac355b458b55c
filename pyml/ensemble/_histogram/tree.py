"""A fitted tree that also knows where categories go."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from pyml._core.types import Array, Floats, Indices, Mask
from pyml.ensemble._histogram.bins import NO_CATEGORY
from pyml.tree._structure import NO_CHILD, Tree


@dataclass(frozen=True, eq=False, repr=False)
class HistogramTree(Tree):
    """The least-squares tree for the Newton steps −g / h, with the Hessians h as the rows' weights.

    A split of a categorical feature has the threshold NaN, and a row in `left_categories` (nodes, 32): a bit
    for each category's number, set if it goes left. Without such splits that array has no columns.
    """

    left_categories: Array = field(kw_only=True)

    @property
    def tree_(self) -> Self:
        """The tree itself, so that it can stand in `estimators_` as other boosters' members do."""
        return self

    def goes_left(self, node: int, values: Floats) -> Mask:
        """Answer a node's question for these values of its feature."""
        threshold = float(self.threshold[node])
        if threshold != threshold:
            numbers = np.fmin(values, NO_CATEGORY).astype(np.intp)  # NaN becomes NO_CATEGORY.
            return np.unpackbits(self.left_categories[node]).view(bool)[numbers]
        return super().goes_left(node, values)

    def apply(self, X: Floats) -> Indices:
        """Return the leaf that each row reaches. It is quickest if X is stored by column."""
        leaves, waiting = np.empty(len(X), np.intp), [(0, np.arange(len(X)))]
        rights, features = self.children_right.tolist(), self.feature.tolist()
        while waiting:
            node, rows = waiting.pop()
            if rights[node] == NO_CHILD:
                leaves[rows] = node
            elif len(rows):
                is_left = self.goes_left(node, X[:, features[node]][rows])
                waiting += (node + 1, rows[is_left.nonzero()]), (rights[node], rows[(~is_left).nonzero()])
        return leaves

    def predict(self, X: Floats) -> Floats:
        """Return the value of each row's leaf, before the learning rate."""
        return self.value[:, 0, 0][self.apply(X)]
