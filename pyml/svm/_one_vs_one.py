"""Many classes from two-class machines: one machine for each pair of classes, and a vote among them.

Pairs come in the order (0, 1), (0, 2), … (1, 2), …, and a positive decision favours the first of the pair.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.linalg import row_products


@dataclass(frozen=True)
class Machine:
    """One pair's support vectors (as training rows), their yα, its b, and how many updates it took."""

    rows: Indices
    betas: Floats
    intercept: float = 0.0
    n_iter: int = 0


def class_pairs(n_classes: int) -> list[tuple[int, int]]:
    """List the pairs of classes, in the order of the machines."""
    return list(combinations(range(n_classes), 2))


def shared_support(machines: list[Machine], codes: Indices, n_classes: int) -> tuple[Indices, Floats]:
    """Return the rows that any machine leans on, by class, and their yα (classes − 1, support vectors).

    A support vector has one coefficient against each class but its own.
    """
    support = np.unique(np.concatenate([machine.rows for machine in machines]))
    support = support[codes[support].argsort(kind="stable")]
    column = np.empty(len(codes), np.intp)
    column[support] = np.arange(len(support))
    coefficients = np.zeros((n_classes - 1, len(support)))
    for (first, second), machine in zip(class_pairs(n_classes), machines, strict=True):
        rivals = np.where(codes[machine.rows] == first, second - 1, first)
        coefficients[rivals, column[machine.rows]] = machine.betas
    return support, coefficients


def weighted_sums(values: Floats, coefficients: Floats, counts: Indices) -> Floats:
    """Return Σ yα·value (rows, pairs), from a value for each support vector (rows, support vectors)."""
    spans = (slice(stop - count, stop) for count, stop in zip(counts, counts.cumsum(), strict=True))
    by_class = np.stack([row_products(values[:, span], coefficients[:, span]) for span in spans], axis=1)
    first, second = np.triu_indices(len(counts), 1)
    sums: Floats = by_class[:, first, second - 1] + by_class[:, second, first]
    return sums


def tally(decisions: Floats, n_classes: int) -> tuple[Floats, Floats]:
    """Return each class's votes and its summed decisions, each of shape (rows, classes)."""
    votes, confidence = np.zeros((2, n_classes, len(decisions)))
    for (first, second), decision in zip(class_pairs(n_classes), decisions.T, strict=True):
        # A row on the boundary, to within rounding, goes to the first class.
        first_wins = decision >= -1e-12
        votes[first] += first_wins
        votes[second] += ~first_wins
        confidence[first] += decision
        confidence[second] -= decision
    return votes.T, confidence.T
