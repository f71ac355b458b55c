"""With `max_leaf_nodes`, avoid growing the branches that would be cut off afterwards."""

import numpy as np

from pyml._core.types import Floats, Indices, Mask
from pyml._math.ties import TIE


class LeafBudget:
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
