"""Pearson's chi-squared test between counts and classes."""

import math

import numpy as np

from pyml._core.check_inputs import as_labels, as_matrix, encode_labels
from pyml._core.types import Data, Floats


def chi2(X: Data, y: Data) -> tuple[Floats, Floats]:
    """Return each column's χ² = Σ(observed − expected)² / expected over the classes, and its p-value.

    X holds counts. A class is expected to have the same share of a column's total as it has of the rows. A
    column of zeros scores 0 (NaN in scikit-learn).
    """
    X = as_matrix(X)
    if (X < 0).any():
        raise ValueError(
            "chi2 needs counts, but X has negative values. Use f_classif, or MinMaxScaler first."
        )
    classes, codes = encode_labels(as_labels(y, len(X)))
    if len(classes) < 2:
        raise ValueError("chi2 compares classes, but y has only one class. Add rows of another class.")
    observed = np.column_stack([np.bincount(codes, column) for column in X.T])
    expected = np.outer(np.bincount(codes) / len(X), X.sum(axis=0))
    statistics = ((observed - expected) ** 2 / np.where(expected > 0, expected, 1)).sum(axis=0)
    return statistics, np.array([_tail(value / 2, len(classes) - 1) for value in statistics.tolist()])


def _tail(x: float, degrees: int) -> float:
    """Return P(χ² ≥ 2x), which for whole degrees of freedom is a finite sum of terms xᵃe⁻ˣ / Γ(a + 1)."""
    if x == 0:
        return 1.0
    powers = (twice / 2 for twice in range(degrees % 2, degrees, 2))
    terms = sum(math.exp(a * math.log(x) - x - math.lgamma(a + 1)) for a in powers)
    return min(terms + degrees % 2 * math.erfc(math.sqrt(x)), 1.0)
