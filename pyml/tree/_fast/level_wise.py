"""All the nodes at one depth, of one tree or of several, which are split together."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math.linalg import row_blocks
from pyml.tree._fast.indexing import gather, repeat_runs
from pyml.tree._fast.presort import positions_in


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
            np.concatenate([sample.targets for sample in samples]).take(drawn),
            weights.take(drawn),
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
        return repeat_runs(amounts, self.sizes, self.starts)

    def only(self, nodes: Mask) -> "Level":
        """Keep the marked nodes."""
        if nodes.all():
            return self
        kept = self.spread(nodes).nonzero()[0]
        seeds = None if self.seeds is None else self.seeds[nodes]
        return Level(self.sizes[nodes], self.trees[nodes], seeds, *self._at(kept), gather(self.origins, kept))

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

    def column_priorities(self, nodes: slice, n_columns: int) -> Array:
        """Return (columns, nodes) numbers that put the columns in each node's own order, lowest first.

        They follow from the node's seed alone, so a tree is the same whichever trees grow beside it.
        """
        columns = np.arange(n_columns, dtype=np.uint64)[:, None]
        if self.seeds is None:
            return columns.repeat(nodes.stop - nodes.start, axis=1)
        return _splitmix64(self.seeds[nodes] + columns)

    def inherit_order(
        self, order: Array, part_sizes: Indices, parts_overlap: bool, pause: Step
    ) -> Work[Array]:
        """Turn the sorted entries (columns, positions) of the level above into those of this level.

        Sorted rows stay sorted when some are taken out, so each part of this level just picks its own rows
        from the level above. The parts are the trees' roots, which overlap, or the left and right children.
        """
        if len(part_sizes) == 1 and part_sizes[0] == order.shape[1]:
            return order
        inherited = np.empty((len(order), len(self.rows)), order.dtype)
        parts = [part for part in pairwise([0, *part_sizes.cumsum().tolist()]) if part[0] < part[1]]
        for together in [[part] for part in parts] if parts_overlap else [parts]:
            # Rows that are not among these go to the position after the last.
            first, end = together[0][0], together[-1][1]
            new_positions = np.full(order.shape[1], end, np.intp)
            new_positions[self.origins[first:end]] = np.arange(first, end)
            for columns in row_blocks(*order.shape):
                entries = order[columns].ravel().copy()
                positions = positions_in(entries)
                positions[:] = moved = gather(new_positions, positions)
                for start, stop in together:
                    kept = gather(entries, ((start <= moved) & (moved < stop)).nonzero()[0])
                    inherited[columns, start:stop] = kept.reshape(-1, stop - start)
                yield pause
        return inherited

    def _at(self, positions: Indices) -> tuple[Indices, Array, Floats]:
        return gather(self.rows, positions), gather(self.targets, positions), gather(self.weights, positions)


def _splitmix64(numbers: Array) -> Array:
    """Hash 64-bit numbers one to one, so that neighbours give unrelated results (the SplitMix64 mixer)."""
    mixed: Array = numbers * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    return mixed
