"""Score splits on columns with two values, such as one-hot ones, without sorting them.

Such a column has one possible threshold, and its gain follows from sums over the few rows that hold its
rarer value.
"""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math.linalg import BLOCK_CELLS, row_blocks
from pyml.tree._fast.level_wise import Level
from pyml.tree._structure import halfway


@dataclass(frozen=True, eq=False)
class BinaryColumns:
    """The `features` with at most two values, and the threshold of each.

    `rare` (rows, slots) names those in which a row has the rarer value, and fills its spare slots with
    `len(features)`.
    """

    features: Indices
    thresholds: Floats
    rare: Array

    @classmethod
    def of(cls, X: Floats) -> "BinaryColumns":
        lowest, highest = X.min(axis=0), X.max(axis=0)
        features = np.flatnonzero(((lowest == X) | (highest == X)).all(axis=0))
        thresholds = halfway(lowest[features], highest[features])
        return cls(features, thresholds, _rare_values((lowest < X)[:, features]))

    def sums_on_rare_side(
        self, level: Level, nodes: slice, terms: Floats, pause: Step
    ) -> Work[tuple[Indices, Floats]]:
        """Return the count (nodes, features) and the sums (terms, nodes, features) of the rarer side."""
        sizes, first, width = level.sizes[nodes], level.starts[nodes.start], len(self.features) + 1
        table_rows = np.arange(0, len(sizes) * width, width).repeat(sizes)
        counts = np.zeros(len(sizes) * width, np.intp)
        sums = np.zeros((len(terms), len(counts)))
        for block in row_blocks(len(table_rows), self.rare.shape[1], 4 * BLOCK_CELLS):
            positions = slice(first + block.start, first + block.stop)
            cells = (table_rows[block] + self.rare.take(level.rows[positions], axis=0).T).ravel()
            counts += np.bincount(cells, minlength=len(counts))
            for total, term in zip(sums, terms[:, positions], strict=True):
                total += np.bincount(cells, np.tile(term, self.rare.shape[1]), len(counts))
            yield pause
        return counts.reshape(-1, width)[:, :-1], sums.reshape(len(terms), -1, width)[..., :-1]


def _rare_values(is_high: Mask) -> Array:
    n_rows, n_columns = is_high.shape
    is_rare = is_high ^ (is_high.mean(axis=0) > 0.5)
    counts = is_rare.sum(axis=1)
    rare = np.full((n_rows, counts.max()), n_columns, np.min_scalar_type(n_columns))
    rare[np.arange(rare.shape[1]) < counts[:, None]] = np.flatnonzero(is_rare) % max(n_columns, 1)
    return rare
