"""Find the leaves of many small trees on few columns without walking down them (the QuickScorer idea).

A question answered "go right" rules out the leaves to its left, and a row's leaf is the first that none
rules out. With a bit for each leaf, one look-up in a column's table answers every tree's questions on it.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml._math.linalg import row_blocks
from pyml.tree._structure import NO_CHILD, Tree

_BITS = 64
_LOW_BITS = np.array([(1 << count) - 1 for count in range(_BITS + 1)], np.uint64)
_TABLE_WORDS = 1 << 19
_FEWEST_ROWS = 512


def suits_quickscorer(trees: Sequence[Tree], X: Floats) -> bool:
    """QuickScorer costs a step for each column and 64 leaves, and a descent a slower step for each level."""
    n_rows, n_columns = X.shape
    if n_rows < _FEWEST_ROWS or len(trees) < 4 * n_columns:
        return False
    n_leaves = max(tree.n_leaves for tree in trees)
    steps: int = n_columns * (math.ceil(n_leaves / _BITS) + 1)
    return steps <= 4 * math.log2(n_leaves)


def quickscorer_leaves(trees: Sequence[Tree], X: Floats) -> Iterator[Array]:
    """Yield, for each tree in turn, each row's leaf, counting the leaves from the left."""
    columns = [np.unique(column, return_inverse=True) for column in X.T]
    n_words = math.ceil(max(tree.n_leaves for tree in trees) / _BITS)
    words_a_tree = n_words * sum(len(values) for values, _ in columns)
    for group in row_blocks(len(trees), max(words_a_tree, len(X) // 4), _TABLE_WORDS):
        tables = _tables(trees[group], [values for values, _ in columns], n_words)
        leaves = np.empty((group.stop - group.start, len(X)), np.uint16)
        for rows in row_blocks(len(X), n_words * len(leaves), 1 << 14):
            ruled_out = tables[0].take(columns[0][1][rows], axis=0)
            for table, (_, codes) in zip(tables[1:], columns[1:], strict=True):
                ruled_out |= table.take(codes[rows], axis=0)
            leaves[:, rows] = _first_clear_bit(ruled_out).T
        yield from leaves


def _tables(trees: Sequence[Tree], columns: list[Floats], n_words: int) -> list[Array]:
    """Return for each column the leaves that its ascending values rule out: (values, words, trees)."""
    sizes = np.array([tree.node_count for tree in trees])
    feature = np.concatenate([tree.feature for tree in trees])
    threshold = np.concatenate([tree.threshold for tree in trees])
    right = np.concatenate([tree.children_right for tree in trees])
    splits = np.flatnonzero(right != NO_CHILD)
    owners = np.arange(len(trees)).repeat(sizes // 2)
    roots = (sizes.cumsum() - sizes)[owners]
    # Nodes are numbered depth first, so a left branch has the leaves between its parent and the right child.
    leaves_before = np.concatenate([[0], (right == NO_CHILD).cumsum()])
    first, stop = (leaves_before[nodes] - leaves_before[roots] for nodes in (splits, roots + right[splits]))
    masks = _bits_below(stop, n_words) ^ _bits_below(first, n_words)

    tables = []
    for column, values in enumerate(columns):
        asking = np.flatnonzero(feature[splits] == column)
        lowest_right = values.searchsorted(threshold[splits[asking]], side="right")
        table = np.zeros((len(values) + 1, n_words, len(trees)), np.uint64)
        for word, bits in enumerate(masks):
            cells = (lowest_right * n_words + word) * len(trees) + owners[asking]
            np.bitwise_or.at(table.ravel(), cells, bits[asking])
        tables.append(np.bitwise_or.accumulate(table, axis=0))
    return tables


def _bits_below(counts: Indices, n_words: int) -> Array:
    """Return (words, counts) in which the first `count` bits are set."""
    bits: Array = _LOW_BITS[np.clip(counts - _BITS * np.arange(n_words)[:, None], 0, _BITS)]
    return bits


def _first_clear_bit(words: Array) -> Array:
    """Count the set bits that open each chain of words (rows, words, trees)."""
    runs = np.bitwise_count(words & ~(words + np.uint64(1)))
    count: Array = runs[:, -1].astype(np.uint16)
    for word in reversed(range(words.shape[1] - 1)):
        count *= runs[:, word] == _BITS
        count += runs[:, word]
    return count
