"""Find a leaf's best split from the sums of gradients G, Hessians H and rows N in each bin.

A leaf's best value is −G / (H + λ), which lowers the loss by about ½·G² / (H + λ). A split's gain is that
G² / (H + λ) of its two children, less that of the leaf.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices, Mask
from pyml._math.linalg import row_blocks
from pyml.ensemble._histogram.bins import Bins

# The rows of a histogram. Where every Hessian is 1 there are only two, and H is N.
G, H, N = 0, 1, -1
_LEAST_HESSIAN = 1e-3
# A category with fewer rows in a leaf is too rare to be ranked. The same amount damps the others' ranks.
_CATEGORY_SUPPORT = 10
_TIE = 1 - 1e-7
_BLOCK_CELLS = 1 << 15
_BLOCKS_BETWEEN_PAUSES = 32


@dataclass(frozen=True)
class Rules:
    max_leaf_nodes: float
    max_depth: float
    min_samples_leaf: int
    l2_regularization: float
    max_features: int


class Split(NamedTuple):
    """A numeric feature sends its bins up to `last_bin` left, and a categorical one its `categories`."""

    gain: float
    feature: int
    last_bin: int
    categories: Indices | None
    missing_go_left: bool
    left_sums: Floats


def sums_of(amounts: list[Floats]) -> list[float]:
    """Return G, H and N of the rows that have these gradients and Hessians."""
    return [*(float(amount.sum()) for amount in amounts), len(amounts[G])]


def summing_histogram(bins: Bins, places: Array, amounts: list[Floats]) -> Work[Floats]:
    """Return the cumulative histogram (G, H, N; all bins) of some rows: the sums left of each possible cut.

    `places` (rows, features) are their bins, and `amounts` their gradients and Hessians.
    """
    n_features, size = places.shape[1], len(bins.feature_at)
    histogram = np.zeros((len(amounts) + 1, size))
    for index, block in enumerate(row_blocks(len(places), n_features, max(_BLOCK_CELLS, 4 * size)), 1):
        cells = places[block].T.astype(np.intp, order="C")
        flat, repeated = cells.ravel(), np.empty(cells.shape)
        for row, amount in enumerate(amounts):
            repeated[:] = amount[block]
            histogram[row] += np.bincount(flat, repeated.ravel(), size)
        histogram[N] += np.bincount(flat, minlength=size)
        if index % _BLOCKS_BETWEEN_PAUSES == 0:
            yield Step(0.0)
    # Each feature's bins add up to the total. Taking that off its last bin restarts the running sum.
    # The total must come from these rows: an error passed down from the parent would grow with each feature.
    for running, total in zip(histogram, sums_of(amounts), strict=True):
        running[bins.lasts] -= total
        np.add.accumulate(running, out=running)
    return histogram


class SplitFinder:
    """Tries every cut of every feature at once. Missing values are tried on the right, and on the left."""

    def __init__(self, bins: Bins, rules: Rules, random: np.random.Generator) -> None:
        self.bins, self.rules, self.random = bins, rules, random
        self._category_places = np.flatnonzero(bins.is_categorical[bins.feature_at])
        self._category_features = bins.feature_at[self._category_places]
        self._category_lasts = self._category_places.searchsorted(bins.lasts[bins.is_categorical])
        self._category_firsts = self._category_places.searchsorted(bins.firsts[bins.is_categorical])
        self._tried_twice = np.flatnonzero((bins.has_missing | bins.is_categorical)[bins.feature_at])
        self._ends_of_known = bins.lasts[bins.feature_at[self._tried_twice]] - 1
        self._place_of_cut = np.concatenate([np.arange(len(bins.feature_at)), self._tried_twice])
        self._feature_of_cut = bins.feature_at[self._place_of_cut]

    def best(self, left: Floats, sums: Floats) -> Split | None:
        """Return the best split of a leaf with this cumulative histogram, or None if none gains anything."""
        bins = self.bins
        if len(self._category_places):
            left, ranked, is_rare = self._with_ranked_categories(left, sums)
        if len(self._tried_twice):
            missing = sums[:, None] - left.take(self._ends_of_known, axis=1)
            left = np.concatenate([left, left.take(self._tried_twice, axis=1) + missing], axis=1)
        cut, gain = self._best_cut(left, sums)
        if gain <= 0:
            return None
        place, feature = int(self._place_of_cut[cut]), int(self._feature_of_cut[cut])
        first, last = int(bins.firsts[feature]), int(bins.lasts[feature])
        # If the leaf has no missing values, those of new rows follow the majority.
        has_missing = left[N, last - 1] < sums[N]
        missing_go_left = bool(cut != place if has_missing else 2 * left[N, cut] > sums[N])
        categories = None
        if bins.is_categorical[feature]:
            own = self._category_features == feature
            is_left = np.where(is_rare[own], missing_go_left, np.arange(first, last + 1) <= place)
            categories = ranked[own][is_left] - first
        return Split(gain, feature, place - first, categories, missing_go_left, left[:, cut].copy())

    def _best_cut(self, left: Floats, sums: Floats) -> tuple[int, float]:
        """With a = H_left + λ, b = H_right + λ and s = a + b, the children's G² / (H + λ) add up to

        G²/s + s·(G_left − a·G/s)² / (a·b)
        """
        penalty, fewest = self.rules.l2_regularization, self.rules.min_samples_leaf
        gradient, hessian, count = float(sums[G]), float(sums[H]), float(sums[N])
        a, s, least = (
            left[H] + penalty if penalty else left[H],
            hessian + 2 * penalty,
            _LEAST_HESSIAN + penalty,
        )
        ab = a * (s - a)
        is_allowed = (left[N] >= fewest) & (left[N] <= count - fewest) & (ab >= least * (s - least))
        if self.rules.max_features < len(self.bins.edges):
            is_allowed &= (self.random.permutation(len(self.bins.edges)) < self.rules.max_features)[
                self._feature_of_cut
            ]
        merits = np.divide(
            np.square(left[G] - a * (gradient / s)), ab, out=np.zeros(len(a)), where=is_allowed
        )
        best = float(merits[merits.argmax()])
        gain = s * best + gradient**2 / s - gradient**2 / (hessian + penalty)
        # Cuts that differ only by rounding tie, and the first wins on every platform.
        return int((merits >= best * _TIE).argmax()), gain if gain > 1e-14 * gradient**2 / s else 0.0

    def _with_ranked_categories(self, left: Floats, sums: Floats) -> tuple[Floats, Indices, Mask]:
        """Sort each feature's categories by G / H: the best subset is then a cut, as for a number.

        Rare categories come last, and go where the missing values go. Return the new histogram, the places
        of the categories in their new order, and which of those are rare.
        """
        places = self._category_places
        own = left.take(places, axis=1) - left.take(places - 1, axis=1)
        is_rare = own[H] * (sums[N] / sums[H]) < _CATEGORY_SUPPORT * _TIE
        is_rare[self._category_lasts] = True
        own[:, is_rare] = 0
        ranks = np.where(is_rare, np.inf, own[G] / (own[H] + _CATEGORY_SUPPORT))
        order = np.lexsort((ranks.astype(np.float32), self._category_features))
        own = own.take(order, axis=1)
        own[:, self._category_lasts] -= np.add.reduceat(own, self._category_firsts, axis=1)
        left = left.copy()
        left[:, places] = own.cumsum(axis=1)
        return left, places[order], is_rare[order]


def can_split(sums: Floats, depth: int, rules: Rules) -> bool:
    """Tell whether a leaf is large and shallow enough to have children."""
    return bool(
        depth < rules.max_depth and sums[N] >= 2 * rules.min_samples_leaf and sums[H] > 2 * _LEAST_HESSIAN
    )
