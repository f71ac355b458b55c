"""The columns that some nodes try, as one flat list."""

from typing import NamedTuple

import numpy as np

from pyml._core.types import Array, Indices, Mask
from pyml._math._fast.indexing import repeat, take

_LAST = np.uint64(2**64 - 1)


class Candidates(NamedTuple):
    """Columns in ascending order, node after node. Every node has at least one.

    `nodes`, `starts` and `counts` have an entry for each node. `owners` (the node), `features` and `priority`
    have one for each candidate. A node tries its columns from the lowest priority to the highest.
    """

    nodes: Indices
    starts: Indices
    counts: Indices
    owners: Indices
    features: Indices
    priority: Array

    @classmethod
    def of(cls, nodes: Indices, is_drawn: Mask, priority: Array) -> "Candidates":
        """List the marked cells of `is_drawn` (nodes, columns), with their entries of `priority`."""
        cells, n_columns = is_drawn.ravel().nonzero()[0], is_drawn.shape[1]
        members = cells // n_columns
        counts, features = np.bincount(members), cells - members * n_columns
        owners, starts = take(nodes, members), counts.cumsum() - counts
        return cls(nodes, starts, counts, owners, features, take(priority.ravel(), cells))

    def spread(self, amounts: Array) -> Array:
        """Give each candidate its node's entry of amounts (nodes,)."""
        return repeat(amounts, self.counts)

    def lowest_priority(self, among: Mask) -> Array:
        """Give each candidate the lowest priority of its node's marked ones, or else the highest number."""
        return self.spread(np.minimum.reduceat(np.where(among, self.priority, _LAST), self.starts))

    def first_tried(self, among: Mask) -> Indices:
        """Return the marked candidate that each node tries first, or any if it has none marked."""
        firsts = (np.where(among, self.priority, _LAST) == self.lowest_priority(among)).nonzero()[0]
        return take(firsts, firsts.searchsorted(self.starts))
