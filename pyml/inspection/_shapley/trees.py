"""Exact Shapley values of a sum of trees, leaf by leaf.

A row fails a player at a leaf if one of that player's questions on the path sends it elsewhere. A mixture of
a row and a background row reaches the leaf only if the coalition has all the a players that the background
row fails, and none of the b players that the row fails. Each of the a then gains the leaf's value times
(a − 1)!·b! / (a + b)!, the share of the orders in which it comes last of the a and before all of the b. Each
of the b loses the value times a!·(b − 1)! / (a + b)!.
"""

from math import comb
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math.linalg import row_blocks
from pyml.ensemble._additive import AdditiveTrees
from pyml.ensemble._averaging import Averaging
from pyml.inspection._shapley.coalitions import Game
from pyml.tree._cart import DecisionTree
from pyml.tree._structure import NO_CHILD, Tree

# A leaf's number and a bit for each of its tree's players share one 64-bit integer.
_MOST_PLAYERS = 40
_MOST_LEAVES_TIMES_BACKGROUND = 4_000_000
_BLOCK_CELLS = 1 << 17
_BLOCK_PAIRS = 1 << 19
# At [a, b], the share of the orders that is described above.
_SHARES = np.array(
    [
        [1 / (a * comb(a + b, a)) if a else 0 for b in range(_MOST_PLAYERS + 1)]
        for a in range(_MOST_PLAYERS + 1)
    ]
)

# Each tree, with what each of its nodes would add to the prediction.
Summands = list[tuple[Tree, Floats]]


def summed_trees(model: Any, method: str, position: int) -> Summands:
    """Return the trees whose sum is the answer of `method` for a class, or none if it is no such sum."""
    if isinstance(model, AdditiveTrees) and method != "predict_proba":
        has_one_score = model.n_trees_per_iteration_ == 1
        rate = -model._rate_ if has_one_score and position == 0 else model._rate_
        trees = [members[0 if has_one_score else position].tree_ for members in model._rounds_]
        return [(tree, rate * tree.value[:, 0, 0]) for tree in trees]
    members = model.estimators_ if isinstance(model, Averaging) and model._columns_of(0) is None else [model]
    if not isinstance(members[0], DecisionTree):
        return []
    return [(member.tree_, member.tree_.value[:, 0, position] / len(members)) for member in members]


def is_affordable(trees: Summands, game: Game) -> bool:
    """Tell by the model and the background alone, so that one row is explained as it is among many."""
    n_leaves = sum(tree.n_leaves for tree, _ in trees)
    return n_leaves * len(game.background) <= _MOST_LEAVES_TIMES_BACKGROUND and all(
        len(_players_in(tree, game.players)) <= _MOST_PLAYERS for tree, _ in trees
    )


def walking_trees(trees: Summands, X: Floats, background: Floats, players: Indices) -> Work[Floats]:
    """Return the values (rows, players)."""
    values = np.zeros((len(X), int(players.max()) + 1))
    for index, (tree, amounts) in enumerate(trees):
        if tree.node_count > 1:
            work = _walking_tree(tree, amounts, X, background, players)
            values[:, _players_in(tree, players)] += yield from as_part(work, index, len(trees))
    return values


def _walking_tree(
    tree: Tree, amounts: Floats, X: Floats, background: Floats, players: Indices
) -> Work[Floats]:
    used = _players_in(tree, players)
    bits = np.int64(1) << used.searchsorted(players[np.maximum(tree.feature, 0)]).astype(np.int64)
    # Rows that fail the same players at a leaf get the same from it, so each such pattern is worked out once.
    blocks = row_blocks(len(background), tree.n_leaves, _BLOCK_CELLS)
    patterns = np.hstack([_patterns(tree, bits, background[block]) for block in blocks])
    others, counts = np.unique(patterns, return_counts=True)
    stakes = amounts[others >> _MOST_PLAYERS] * counts / len(background)
    values = np.empty((len(X), len(used)))
    for rows in row_blocks(len(X), tree.n_leaves, _BLOCK_CELLS):
        patterns = _patterns(tree, bits, X[rows])
        own, which = np.unique(patterns, return_inverse=True)
        by_pattern = np.empty((len(own), len(used)))
        for block in row_blocks(len(own), len(others) // tree.n_leaves, _BLOCK_PAIRS):
            by_pattern[block] = _values_of_patterns(own[block], others, stakes, len(used))
            yield Step(rows.start / len(X))
        values[rows] = by_pattern.take(which.reshape(patterns.shape), axis=0).sum(axis=0)
    return values


def _patterns(tree: Tree, bits: Array, X: Floats) -> Array:
    """Return (leaves, rows) integers: the leaf's number, followed by a bit for each player that fails."""
    goes_left, is_split = _turns(tree, X), tree.children_left != NO_CHILD
    failed, level = np.zeros(goes_left.shape, np.int64), np.zeros(1, np.intp)
    while len(level := level[is_split[level]]):
        left, right = tree.children_left[level], tree.children_right[level]
        failed[left] = failed[level] | ~goes_left[level] * bits[level, None]
        failed[right] = failed[level] | goes_left[level] * bits[level, None]
        level = np.concatenate([left, right])
    leaves = np.flatnonzero(~is_split)
    return failed[leaves] | leaves[:, None].astype(np.int64) << _MOST_PLAYERS


def _turns(tree: Tree, X: Floats) -> Mask:
    """Answer every node's question for every row: (nodes, rows)."""
    asked = X.T[np.maximum(tree.feature, 0)]
    goes_left: Mask = asked <= tree.threshold[:, None]
    if np.isnan(X).any():
        goes_left |= np.isnan(asked) & tree.missing_go_to_left[:, None]
    for node in np.flatnonzero(np.isnan(tree.threshold)).tolist():  # These ask for a category.
        goes_left[node] = tree.goes_left(node, asked[node])
    return goes_left


def _values_of_patterns(own: Array, others: Array, stakes: Floats, n_players: int) -> Floats:
    """Pair each pattern with the background's sorted patterns at its leaf. Return (patterns, players)."""
    leaves = own >> _MOST_PLAYERS << _MOST_PLAYERS
    starts = others.searchsorted(leaves)
    counts = others.searchsorted(leaves + (1 << _MOST_PLAYERS)) - starts
    mine = np.arange(len(own)).repeat(counts)
    theirs = np.arange(len(mine)) + (starts + counts - counts.cumsum()).repeat(counts)
    own_fails, other_fails = own - leaves, others & (1 << _MOST_PLAYERS) - 1
    can_reach = own_fails[mine] & other_fails[theirs] == 0
    mine, theirs = mine[can_reach], theirs[can_reach]
    needed = other_fails[theirs]
    a, b = np.bitwise_count(needed), np.bitwise_count(own_fails)[mine]
    gains, losses = (
        stakes[theirs] * _SHARES[a, b],
        np.bincount(mine, stakes[theirs] * _SHARES[b, a], len(own)),
    )
    return np.column_stack(
        [
            np.bincount(mine, gains * (needed >> player & 1), len(own)) - losses * (own_fails >> player & 1)
            for player in range(n_players)
        ]
    )


def _players_in(tree: Tree, players: Indices) -> Indices:
    return np.unique(players[tree.feature[tree.children_left != NO_CHILD]])
