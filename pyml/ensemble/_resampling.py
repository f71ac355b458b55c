"""Which rows and columns each member of a bagged ensemble gets."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from pyml._core.check_params import check_count, check_number
from pyml._core.types import Floats, Indices
from pyml.ensemble._members import Draw, draw_by_weight

_MOST_DRAWS = 50_000_000


@dataclass(frozen=True, eq=False)
class Resampling:
    """The rule for drawing. A member's draw follows from its seed, so it never needs storing.

    With `bootstrap`, `weights` are the rows' chances of being drawn. Without it, `n_draws` rows of those
    that have a weight are drawn evenly, and keep their weights.
    """

    weights: Floats
    n_draws: int
    bootstrap: bool
    n_columns: int
    n_drawn_columns: int
    bootstrap_columns: bool

    @property
    def keeps_columns(self) -> bool:
        return self.n_drawn_columns == self.n_columns and not self.bootstrap_columns

    def rows(self, seed: int) -> Indices:
        """Return the drawn rows, with repeats."""
        random = np.random.default_rng(seed)
        if not self.bootstrap:
            rows = np.flatnonzero(self.weights)
            return rows[_subset(len(rows), self.n_draws, random)]
        if self.weights.min() < self.weights.max():
            return draw_by_weight(self.weights, self.n_draws, random)
        return random.integers(len(self.weights), size=self.n_draws).astype(np.intp)

    def columns(self, seed: int) -> Indices | None:
        """Return the drawn columns, or None for all of them."""
        if self.keeps_columns:
            return None
        random = np.random.default_rng([seed, 1])
        if self.bootstrap_columns:
            return np.sort(random.integers(self.n_columns, size=self.n_drawn_columns)).astype(np.intp)
        return _subset(self.n_columns, self.n_drawn_columns, random)

    def draw(self, seed: int) -> Draw:
        counts = np.bincount(self.rows(seed), minlength=len(self.weights)).astype(np.float64)
        return Draw(counts if self.bootstrap else counts * self.weights, seed, self.columns(seed))


def draw_count(max_samples: Any, weights: Floats, bootstrap: bool) -> int:
    """Turn `max_samples` (a count, a share or None) into the number of rows that a member draws."""
    available = len(weights) if bootstrap else int(np.count_nonzero(weights))
    if max_samples is None:
        return available
    if isinstance(max_samples, Integral):
        count = check_count("max_samples", max_samples)
    else:
        share = check_number("max_samples, as a share,", max_samples, above=0)
        total = float(weights.sum()) if bootstrap else available
        if total < 2 < available:
            raise ValueError(
                f"max_samples is a share of the total weight, which is only {total:g}. Give it as a count."
            )
        count = max(1, int(share * total))
    if count > (limit := max(_MOST_DRAWS, available) if bootstrap else available):
        raise ValueError(
            f"max_samples asks for {count:,} rows, but at most {limit:,} can be drawn. Lower it."
        )
    return count


def _subset(total: int, count: int, random: np.random.Generator) -> Indices:
    return np.sort(random.permutation(total)[:count]).astype(np.intp)
