"""What makes a split good: the impurity that it removes.

    gain = impurity(node) − L·impurity(left) − R·impurity(right)

L and R are the two sides' shares of the node's weight. Each criterion gives every row a few `terms`, such
that the gain follows from their sums on the left. A running sum then scores every threshold of a column.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from pyml._core.types import Floats, Indices, Mask
from pyml._math.impurity import entropy, gini, times_log2
from pyml.tree._fast.level_wise import Level
from pyml.tree._structure import with_exact_ties

_EPSILON = float(np.finfo(np.float64).eps)
# Running sums cannot tell a side with less of the weight than this from an empty one.
_SMALLEST_SHARE = 1e-13


class Summary(NamedTuple):
    """Each node's total weight, prediction (nodes, outputs) and impurity."""

    weight: Floats
    value: Floats
    impurity: Floats


class SquaredError:
    """The variance of the targets. Its gain is S² / (L·R), where S sums share × (y − mean) on the left."""

    n_outputs = 1

    def summarise(self, level: Level) -> Summary:
        weight = level.total(level.weights)
        # Measuring from each node's first target makes the variance of equal targets exactly zero.
        first = level.targets.take(level.starts)
        offsets = level.targets - level.spread(first)
        shift = level.total(level.weights * offsets) / weight
        variance = level.total(level.weights * (offsets - level.spread(shift)) ** 2) / weight
        return Summary(weight, (first + shift)[:, None], variance)

    def is_mixed(self, nodes: Summary) -> Mask:
        """Mark the nodes whose impurity is more than rounding noise."""
        return np.greater(nodes.impurity, (_EPSILON * nodes.value[:, 0]) ** 2)

    def terms(self, level: Level, nodes: Summary) -> Floats:
        """Return (terms, positions), scaled so that every node's gains lie between 0 and 1."""
        shares = level.weights / level.spread(nodes.weight)
        return np.concatenate([shares[None], shares * self._standard_scores(level, nodes)])

    def gains(self, left: Floats, totals: Floats, repeats: Indices | int) -> Floats:
        """Score splits by their sums (terms, splits). Each of `totals` is the node of `repeats` splits."""
        gains: Floats = left[1] * left[1]
        for deviation in left[2:]:
            gains += deviation * deviation
        balance = left[0] * (1 - left[0])
        gains /= np.where(balance > _SMALLEST_SHARE, balance, _SMALLEST_SHARE)
        return gains

    def gain_unit(self, nodes: Summary) -> Floats:
        """Return the impurity that a gain of 1 stands for in each node."""
        return nodes.impurity

    def _standard_scores(self, level: Level, nodes: Summary) -> Floats:
        scores: Floats = (level.targets - level.spread(nodes.value[:, 0])) / level.spread(
            np.sqrt(nodes.impurity)
        )
        return scores[None]


class Gini(SquaredError):
    """1 − Σp². It is the summed variance of the classes' 0/1 indicators, so it gains as a variance does."""

    def __init__(self, n_classes: int) -> None:
        self.n_outputs = n_classes

    def summarise(self, level: Level) -> Summary:
        n_cells = len(level.sizes) * self.n_outputs
        cells = level.spread(np.arange(0, n_cells, self.n_outputs)) + level.targets
        counts = np.bincount(cells, level.weights, n_cells).astype(np.float64).reshape(-1, self.n_outputs)
        weight = counts.sum(axis=1)
        return Summary(weight, with_exact_ties(counts / weight[:, None]), self._impurity(counts))

    def is_mixed(self, nodes: Summary) -> Mask:
        return nodes.impurity > _EPSILON

    def _impurity(self, counts: Floats) -> Floats:
        return gini(counts)

    def _standard_scores(self, level: Level, nodes: Summary) -> Floats:
        # Of two classes, each indicator is the other's mirror image. So one will do, with half the variance.
        classes = 1 if self.n_outputs == 2 else self.n_outputs
        variance = nodes.impurity * (classes / self.n_outputs)
        scores: Floats = (level.targets == np.arange(classes)[:, None]).astype(np.float64)
        scores -= level.spread(nodes.value.T[:classes])
        scores /= level.spread(np.sqrt(variance))
        return scores


class Entropy(Gini):
    """−Σp·log₂p. The terms are each class's share of the node's weight, and the gain is in bits."""

    def terms(self, level: Level, nodes: Summary) -> Floats:
        is_class = level.targets == np.arange(self.n_outputs)[:, None]
        terms: Floats = is_class * (level.weights / level.spread(nodes.weight))
        return terms

    def gains(self, left: Floats, totals: Floats, repeats: Indices | int) -> Floats:
        right = totals.repeat(repeats, axis=1) - left
        before = _weighted_entropy(totals).repeat(repeats)
        return np.maximum(before - _weighted_entropy(np.abs(left)) - _weighted_entropy(np.abs(right)), 0)

    def gain_unit(self, nodes: Summary) -> Floats:
        return np.ones_like(nodes.impurity)

    def _impurity(self, counts: Floats) -> Floats:
        return entropy(counts)


Criterion: TypeAlias = SquaredError | Gini | Entropy


def _weighted_entropy(amounts: Floats) -> Floats:
    """Return total × entropy of each set, from its amount of each class (classes, sets)."""
    bits: Floats = times_log2(amounts.sum(axis=0)) - times_log2(amounts).sum(axis=0)
    return bits
