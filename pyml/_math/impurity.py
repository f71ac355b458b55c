"""How mixed a set of labels is, from the count (or total weight) of each class along the last axis."""

import numpy as np

from pyml._core.types import Array, Floats


def gini(counts: Array) -> Floats:
    """Return 1 − Σp²: the chance that two labels drawn at random differ. An empty set has 0."""
    shares = class_shares(counts)
    impurity: Floats = (shares * (1 - shares)).sum(axis=-1)
    return impurity


def entropy(counts: Array) -> Floats:
    """Return −Σp·log₂p, in bits. An empty set has 0."""
    bits: Floats = 0.0 - times_log2(class_shares(counts)).sum(axis=-1)
    return bits


def class_shares(counts: Array) -> Floats:
    """Return each class's share p of its set: all zeros for an empty set."""
    amounts = np.asarray(counts, dtype=np.float64)
    totals = amounts.sum(axis=-1, keepdims=True)
    shares: Floats = amounts / np.where(totals > 0, totals, 1)
    return shares


def times_log2(values: Floats) -> Floats:
    """Return x·log₂x, taking its limit 0 at x = 0."""
    products: Floats = values * np.log2(np.maximum(values, np.finfo(np.float64).tiny))
    return products
