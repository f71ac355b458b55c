"""Shapley values of any model, from its predictions for mixtures of a row and a background row.

The players are the original columns. A coalition is a set of them, whose values come from the explained row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb

import numpy as np

from pyml._core.check_inputs import is_frame
from pyml._core.columns import column_at
from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Data, Floats, Indices, Mask
from pyml._math.linalg import row_blocks
from pyml.table._table import Table

_BLOCK_ROWS = 4096
_BLOCK_CELLS = 1 << 20


@dataclass(frozen=True)
class Game:
    """`players` gives the player that each feature of `rows` and `background` belongs to, from 0."""

    predict: Callable[[Data], Floats]
    rows: Data
    background: Data
    players: Indices
    predictions: Floats
    baseline: float

    @property
    def n_players(self) -> int:
        return int(self.players.max()) + 1

    def evaluating(self, rows: slice, coalitions: Mask, others: Indices) -> Work[Floats]:
        """Predict each of these rows, mixed with background row `others[k]` outside `coalitions[k]`."""
        own = np.arange(len(self.rows))[rows]
        answers = np.empty((len(own), len(others)))
        size = max(_BLOCK_CELLS // _BLOCK_ROWS, len(self.players))
        for block in row_blocks(len(others), len(own) * size, _BLOCK_CELLS):
            mixed = self._mixed(own, coalitions[block][:, self.players], others[block])
            answers[:, block] = self.predict(mixed).reshape(len(own), -1)
            yield Step(block.stop / len(others))
        return answers

    def _mixed(self, own: Indices, is_own: Mask, others: Indices) -> Data:
        if not is_frame(self.rows):
            mixed = np.where(is_own, self.rows[own, None], np.asarray(self.background)[others])
            return mixed.reshape(-1, len(self.players))
        columns = {
            name: np.where(
                is_own[:, at], column_at(self.rows, at)[own, None], column_at(self.background, at)[others]
            ).ravel()
            for at, name in enumerate(self.rows.columns)
        }
        return type(self.rows)(columns, *([self.rows.kinds] if isinstance(self.rows, Table) else []))


def enumerating(game: Game) -> Work[Floats]:
    """Return the exact values (rows, players), from the mean prediction v(S) of every coalition S.

    φᵢ = Σ (v(S ∪ {i}) − v(S)) / (d·C(d − 1, |S|)) over the coalitions S without i, among d players
    """
    d, n_others = game.n_players, len(game.background)
    members = (np.arange(2**d)[:, None] >> np.arange(d) & 1).astype(bool)
    by_size, sizes = np.array([1 / (d * comb(d - 1, size)) for size in range(d)] + [0]), members.sum(axis=1)
    weights = np.where(members, by_size[sizes - 1, None], -by_size[sizes, None])
    # The empty coalition gives the baseline, and the full one the row's own prediction.
    values: Floats = game.baseline * weights[0] + game.predictions[:, None] * weights[-1]
    coalitions, others = members[1:-1].repeat(n_others, axis=0), np.tile(np.arange(n_others), 2**d - 2)
    blocks = list(row_blocks(len(values), len(others), _BLOCK_ROWS)) if d > 1 else []
    for index, rows in enumerate(blocks):
        answers = yield from as_part(game.evaluating(rows, coalitions, others), index, len(blocks))
        values[rows] += answers.reshape(len(answers), -1, n_others).mean(axis=2) @ weights[1:-1]
    return values


def sampling(game: Game, budget: int, random: np.random.Generator) -> Work[Floats]:
    """Estimate the values (rows, players) from random orders, as many for each background row.

    Along one order the changes add up to the prediction less that background row's, so the sum is exact.
    Each order is followed by its reverse, which cancels the error from interactions of two columns.
    """
    d, n_others = game.n_players, len(game.background)
    repeats = max(1, budget // (2 * d * n_others) * 2)
    count = repeats * n_others
    turns = random.permuted(np.tile(np.arange(d), ((count + 1) // 2, 1)), axis=1)
    turns = np.stack([turns, d - 1 - turns], axis=1).reshape(-1, d)[
        :count
    ]  # Each player's turn in each order.
    values = np.zeros((len(game.rows), d))
    blocks = [
        (rows, orders)
        for rows in row_blocks(len(values), count * d, _BLOCK_ROWS)
        for orders in row_blocks(count, d * d, _BLOCK_CELLS)
    ]
    for index, (rows, orders) in enumerate(blocks):
        coalitions = (turns[orders, None] < np.arange(d)[:, None]).reshape(-1, d)
        others = (np.arange(count)[orders] // repeats).repeat(d)
        answers = yield from as_part(game.evaluating(rows, coalitions, others), index, len(blocks))
        paths = answers.reshape(len(answers), -1, d)
        ends = np.broadcast_to(game.predictions[rows, None, None], (*paths.shape[:2], 1))
        changes = np.diff(paths, axis=2, append=ends)
        values[rows] += np.take_along_axis(changes, turns[None, orders], axis=2).sum(axis=1) / count
    return values
