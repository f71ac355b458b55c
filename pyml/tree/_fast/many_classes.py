"""Score the cuts of a sorted column in a time that does not depend on the number of classes.

Both impurities are built from Σ f(amount) over the classes: f is x² for Gini, and x·log₂x for entropy. A row
that passes from right to left changes the amount of its own class alone, so it changes one term of each sum.
"""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math._fast.indexing import repeat, running_sums, take
from pyml._math.impurity import times_log2
from pyml.tree._criteria import Criterion, Entropy
from pyml.tree._fast.level_wise import Level

# With fewer, a running sum for each class is quicker.
_FEWEST_CLASSES = 10
# Squares of whole numbers up to this, and their sums, are exact in float64.
_LARGEST_EXACT = 2**26


def suits_class_counts(criterion: Criterion, level: Level) -> bool:
    """Gini's gain is a small difference of large sums, so it needs them exact, as whole weights make them."""
    if criterion.n_outputs < _FEWEST_CLASSES:
        return False
    if isinstance(criterion, Entropy):
        return True
    return bool(level.weights.sum() <= _LARGEST_EXACT and (level.weights == np.rint(level.weights)).all())


def gains_by_class_counts(criterion: Criterion, level: Level, positions: Indices, sizes: Indices) -> Floats:
    """Return the criterion's gain of a cut after each of the positions, which lie in runs of these sizes."""
    weights, lasts = take(level.weights, positions), sizes.cumsum() - 1
    classes = take(level.targets, positions).astype(np.min_scalar_type(criterion.n_outputs))
    if is_entropy := isinstance(criterion, Entropy):
        weights /= repeat(np.add.reduceat(weights, lasts + 1 - sizes), sizes)
    passed, whole = _class_amounts(classes, weights, sizes)
    f = _entropy_term if is_entropy else np.square
    changes = [weights, f(passed) - f(passed - weights), f(whole - passed) - f(whole - passed + weights)]
    left, left_sum, right_sum = sums = running_sums(np.array(changes), sizes)
    total, node_sum = repeat(take(sums[:2], lasts), sizes)
    right, right_sum = total - left, right_sum + node_sum
    if is_entropy:
        gains = (left_sum - f(left)) + (right_sum - f(right)) - (node_sum - f(total))
    else:
        # The last cut of a run has nothing on its right.
        purity = left_sum / left + right_sum / np.where(right > 0, right, 1)
        gains = (purity * total - node_sum) / (total * total - node_sum)
    return np.where(gains > 0, gains, 0.0)


def _class_amounts(classes: Indices, weights: Floats, sizes: Indices) -> Floats:
    """Return (2, positions): the weight of each row's own class up to that row, and in its whole run."""
    by_class = classes.argsort(kind="stable")
    runs, classes = take(repeat(np.arange(len(sizes)), sizes), by_class), take(classes, by_class)
    lasts = np.append((runs[1:] != runs[:-1]) | (classes[1:] != classes[:-1]), True).nonzero()[0]
    group_sizes = np.diff(lasts, prepend=-1)
    passed = running_sums(take(weights, by_class), group_sizes)
    places = np.empty_like(by_class)
    places[by_class] = np.arange(len(places))
    return take(np.array([passed, repeat(take(passed, lasts), group_sizes)]), places)


def _entropy_term(amounts: Floats) -> Floats:
    """Rounding can leave an amount just below zero."""
    return times_log2(np.abs(amounts))
