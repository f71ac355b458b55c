"""Score splits on columns with two values, such as one-hot ones, without sorting them.

Such a column has one possible threshold, and its gain follows from sums over the few rows that hold its
rarer value. With a bit for each column, one AND finds which of a node's drawn columns are rare in a row.
"""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math._fast.indexing import repeat, take
from pyml._math.linalg import BLOCK_CELLS, row_blocks
from pyml.tree._candidates import Candidates
from pyml.tree._fast.level_wise import Level
from pyml.tree._structure import halfway

_BITS = 64


@dataclass(frozen=True, eq=False)
class BinaryColumns:
    """The `features` with at most two values. `thresholds` has an entry for all columns, right for those.

    `rare` (words, rows) has a bit set for each column in which the row has the rarer value, and `most_rare`
    is the largest number of them in one row.
    """

    features: Indices
    thresholds: Floats
    rare: Array
    most_rare: int

    @classmethod
    def of(cls, X: Floats, lowest: Floats, highest: Floats) -> "BinaryColumns":
        is_high = lowest != X
        is_binary = ((highest == X) | ~is_high).all(axis=0)
        is_rare = (is_high ^ (2 * is_high.sum(axis=0) > len(X))) & is_binary
        blocks = (is_rare[rows] for rows in row_blocks(*X.shape))
        rare = np.hstack([_as_bits(*block.nonzero(), *block.shape) for block in blocks])
        most_rare = int(np.bitwise_count(rare).sum(axis=0).max())
        return cls(is_binary.nonzero()[0], halfway(lowest, highest), rare, most_rare)

    def varying(self, level: Level, nodes: Indices) -> Mask:
        """Mark the binary columns (nodes, columns) in which a node has both values."""
        sizes = take(level.sizes, nodes)
        rare = take(self.rare, take(level.rows, level.positions_of(nodes)))
        starts = sizes.cumsum() - sizes
        bits = np.bitwise_or.reduceat(rare, starts, axis=1) ^ np.bitwise_and.reduceat(rare, starts, axis=1)
        as_bytes = bits.T.astype("<u8", order="C").view(np.uint8)
        return np.unpackbits(as_bytes, 1, len(self.thresholds), bitorder="little").view(bool)

    def sums_on_rare_side(
        self, level: Level, candidates: Candidates, terms: Floats, fewest_rows: int, pause: Step
    ) -> Work[tuple[Indices, Floats]]:
        """Return the candidates that leave `fewest_rows` on each side, and their sums (terms, those)."""
        sizes, numbers = take(level.sizes, candidates.nodes), np.arange(len(candidates.nodes))
        positions = level.positions_of(candidates.nodes)
        rows, members = take(level.rows, positions), repeat(numbers, sizes)
        drawn = _as_bits(candidates.spread(numbers), candidates.features, len(sizes), len(self.thresholds))
        counts = np.zeros(len(candidates.features), np.intp)
        sums = np.zeros((len(terms), len(counts)))
        # A node's candidates are in ascending order, so the drawn bits before one tell its number.
        in_word = np.bitwise_count(drawn).astype(np.intp)
        firsts = candidates.starts + in_word.cumsum(axis=0) - in_word
        for block in row_blocks(len(rows), len(drawn) + self.most_rare, 4 * BLOCK_CELLS):
            hits = take(self.rare, rows[block]) & take(drawn, members[block])
            places, bits = _set_bits(hits.ravel())
            words, places = np.divmod(places, hits.shape[1])
            words = words * len(sizes) + take(members[block], places)
            cells = take(firsts.ravel(), words) + np.bitwise_count(take(drawn.ravel(), words) & (bits - 1))
            counts += np.bincount(cells, minlength=len(counts))
            for total, term in zip(sums, take(terms, take(positions[block], places)), strict=True):
                total += np.bincount(cells, term, len(counts))
            yield pause
        possible = ((counts >= fewest_rows) & (counts <= candidates.spread(sizes - fewest_rows))).nonzero()[0]
        return possible, take(sums, possible)


def _as_bits(rows: Indices, columns: Indices, n_rows: int, n_columns: int) -> Array:
    """Return (words, rows) in which the bits of these different cells are set. Column 0 is the lowest bit."""
    words = np.zeros((-(-n_columns // _BITS), n_rows), np.uint64)
    np.add.at(words.ravel(), (columns >> 6) * n_rows + rows, np.uint64(1) << (columns & 63).astype(np.uint64))
    return words


def _set_bits(words: Array) -> tuple[Indices, Array]:
    """Return, for every set bit, the place of its word, and a word in which only that bit is set."""
    places = (words != 0).nonzero()[0]
    words, all_places, bits = take(words, places), [places], []
    while True:
        rest = words & (words - 1)
        bits.append(words ^ rest)
        if not len(left := (rest != 0).nonzero()[0]):
            return np.concatenate(all_places), np.concatenate(bits)
        words = take(rest, left)
        all_places.append(take(all_places[-1], left))
