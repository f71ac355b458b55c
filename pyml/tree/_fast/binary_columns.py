"""Score splits on columns with two values, such as one-hot ones, without sorting them.

Such a column has one possible threshold, and its gain follows from sums over the few rows that hold its
rarer value. With a bit for each column, one AND finds which of a node's drawn columns are rare in a row.
"""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math._fast.indexing import concatenated_ranges, repeat, take, take_rows
from pyml._math.linalg import BLOCK_CELLS, row_blocks
from pyml.tree._fast.level_wise import Level
from pyml.tree._structure import halfway


@dataclass(frozen=True, eq=False)
class BinaryColumns:
    """The `features` with at most two values. `thresholds` has an entry for all columns, right for those.

    `rare` (rows, words) has a bit set for each column in which the row has the rarer value, and `most_rare`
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
        rare = _as_bits((is_high ^ (2 * is_high.sum(axis=0) > len(X))) & is_binary)
        most_rare = int(np.bitwise_count(rare).sum(axis=1).max())
        return cls(is_binary.nonzero()[0], halfway(lowest, highest), rare, most_rare)

    def sums_on_rare_side(
        self, level: Level, nodes: Indices, is_drawn: Mask, terms: Floats, fewest_rows: int, pause: Step
    ) -> Work[tuple[Indices, Floats]]:
        """Find the marked cells of `is_drawn` (nodes, columns) whose split leaves `fewest_rows` on each side.

        Return their numbers among the marked cells, and the sums (terms, cells) on their rarer side.
        """
        sizes, n_words = take(level.sizes, nodes), self.rare.shape[1]
        positions = concatenated_ranges(take(level.starts, nodes), sizes)
        drawn = _as_bits(is_drawn).ravel()
        drawn_before = np.append(0, np.bitwise_count(drawn).cumsum(dtype=np.intp))
        words_of_nodes = np.arange(len(drawn)).reshape(len(nodes), n_words)
        members = repeat(np.arange(len(nodes)), sizes)
        counts, sums = np.zeros(drawn_before[-1], np.intp), np.zeros((len(terms), drawn_before[-1]))
        for block in row_blocks(len(positions), n_words + self.most_rare, 4 * BLOCK_CELLS):
            words = take_rows(words_of_nodes, members[block]).ravel()
            rare = take_rows(self.rare, take(level.rows, positions[block])).ravel()
            places, bits = _set_bits(rare & take(drawn, words))
            words, owners = take(words, places), take(positions[block], places // n_words)
            cells = take(drawn_before, words) + np.bitwise_count(take(drawn, words) & (bits - 1))
            counts += np.bincount(cells, minlength=len(counts))
            for total, term in zip(sums, terms, strict=True):
                total += np.bincount(cells, take(term, owners), len(counts))
            yield pause
        most_rows = repeat(sizes - fewest_rows, np.full(len(nodes), len(counts) // len(nodes)))
        possible = ((counts >= fewest_rows) & (counts <= most_rows)).nonzero()[0]
        return possible, take(sums, possible)


def _as_bits(is_marked: Mask) -> Array:
    """Pack each row into 64-bit words, with its first entry in the lowest bit."""
    n_rows, n_columns = is_marked.shape
    packed = np.zeros((n_rows, 8 * -(-n_columns // 64)), np.uint8)
    packed[:, : -(-n_columns // 8)] = np.packbits(is_marked, axis=1, bitorder="little")
    return packed.view("<u8")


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
