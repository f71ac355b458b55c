"""All the nodes at one depth, of one tree or of several, which are split together.

Textbooks recurse node by node. Splitting a whole level in one pass gives the same trees, and NumPy gets a few
large calls instead of millions of small ones.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math._fast.indexing import FEWEST_ENTRIES, concatenated_ranges, repeat, take


class Sample(NamedTuple):
    """What one tree learns from: a target and a weight for every row, and the seed of its random choices.

    Rows of weight 0 are left out. With no seed, nothing is random and the columns are tried in order.
    """

    targets: Array
    weights: Floats
    seed: int | None


@dataclass(frozen=True, eq=False)
class Level:
    """The rows of each node lie side by side, so one NumPy call serves every node.

    `sizes`, `trees` and `seeds` have an entry for each node. The other arrays have one for each position:
    the row that is there, its target and weight, and the position that it had one level up.
    """

    sizes: Indices
    trees: Indices
    seeds: Array | None
    rows: Indices
    targets: Array
    weights: Floats
    origins: Indices

    @classmethod
    def of_roots(cls, samples: list[Sample]) -> "Level":
        weights = np.array([sample.weights for sample in samples])
        drawn = np.flatnonzero(weights > 0)
        rows = drawn % weights.shape[1]
        seeds = [sample.seed for sample in samples]
        return cls(
            (weights > 0).sum(axis=1),
            np.arange(len(samples)),
            None if None in seeds else _splitmix64(np.array(seeds, np.uint64)),
            rows,
            np.concatenate([sample.targets for sample in samples])[drawn],
            take(weights.ravel(), drawn),
            rows,
        )

    @cached_property
    def starts(self) -> Indices:
        """The first position of each node."""
        starts: Indices = self.sizes.cumsum() - self.sizes
        return starts

    def total(self, amounts: Array) -> Array:
        """Add up amounts (..., positions) within each node."""
        return np.add.reduceat(amounts, self.starts, axis=-1)

    def spread(self, amounts: Array) -> Array:
        """Give each position its node's entry of amounts (..., nodes)."""
        if len(self.rows) < FEWEST_ENTRIES:
            return amounts.repeat(self.sizes, -1)
        return repeat(np.ascontiguousarray(amounts), self.sizes)

    def positions_of(self, nodes: Indices) -> Indices:
        """Return the positions of these nodes' rows, node after node."""
        return concatenated_ranges(take(self.starts, nodes), take(self.sizes, nodes))

    def only(self, nodes: Mask) -> "Level":
        """Keep the marked nodes."""
        if nodes.all():
            return self
        kept = self.spread(nodes).nonzero()[0]
        seeds = None if self.seeds is None else self.seeds[nodes]
        return Level(self.sizes[nodes], self.trees[nodes], seeds, *self._at(kept), take(self.origins, kept))

    def children(self, is_split: Mask, goes_left: Mask) -> "Level":
        """Return the next level: the left children of the marked nodes, and then their right children."""
        moves = self.spread(is_split)
        origins = np.concatenate([(moves & goes_left).nonzero()[0], (moves & ~goes_left).nonzero()[0]])
        n_left = np.add.reduceat(goes_left, self.starts, dtype=np.intp)[is_split]
        sizes = np.concatenate([n_left, self.sizes[is_split] - n_left])
        trees, seeds = self.trees[is_split], self.seeds
        if seeds is not None:
            seeds = _splitmix64(np.concatenate([seeds[is_split] - 1, seeds[is_split] - 2]))
        return Level(sizes, np.concatenate([trees, trees]), seeds, *self._at(origins), origins)

    def column_priorities(self, nodes: Indices, n_columns: int) -> Array:
        """Return (nodes, columns) numbers that put the columns in each node's own order, lowest first.

        They follow from the node's seed alone, so a tree is the same whichever trees grow beside it.
        """
        columns = np.arange(n_columns, dtype=np.uint64)
        if self.seeds is None:
            return columns[None].repeat(len(nodes), axis=0)
        return _splitmix64(self.seeds[nodes, None] + columns)

    def _at(self, positions: Indices) -> tuple[Indices, Array, Floats]:
        return take(self.rows, positions), take(self.targets, positions), take(self.weights, positions)


def _splitmix64(numbers: Array) -> Array:
    """Hash 64-bit numbers one to one, so that neighbours give unrelated results (the SplitMix64 mixer)."""
    mixed: Array = numbers * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    return mixed
