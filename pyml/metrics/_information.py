"""How mixed labels are, and how much knowing one thing tells of another.

A gap counts as a value of its own. Only `mutual_info_score` has a counterpart in scikit-learn.
"""

import math

import numpy as np

from pyml._core.check_inputs import as_vector, as_weights
from pyml._core.columns import levels_of
from pyml._core.sklearn_compat import portable
from pyml._core.types import Array, Data, Indices
from pyml._math import impurity


def gini_impurity(labels: Data, *, sample_weight: Data = None) -> float:
    """Return 1 − Σp²: the chance that two labels drawn at random differ."""
    return float(impurity.gini(_totals(_codes(labels), sample_weight)))


def entropy(labels: Data, *, sample_weight: Data = None) -> float:
    """Return H = −Σp·log₂p, in bits: the yes-or-no questions that it takes to learn a label."""
    return float(impurity.entropy(_totals(_codes(labels), sample_weight)))


def conditional_entropy(labels: Data, groups: Data, *, sample_weight: Data = None) -> float:
    """Return H(labels | groups), in bits: the entropy within each group, averaged by the groups' sizes."""
    label_codes = _codes(labels)
    group_codes = _codes(groups, len(label_codes), "groups")
    pairs = group_codes.astype(np.int64) * len(label_codes) + label_codes
    # H(labels, groups) − H(groups) is the same sum, and needs no table of every label by every group.
    left = entropy(pairs, sample_weight=sample_weight) - entropy(group_codes, sample_weight=sample_weight)
    return max(left, 0.0)


def information_gain(labels: Data, groups: Data, *, sample_weight: Data = None) -> float:
    """Return H(labels) − H(labels | groups), in bits: what a split into these groups tells of the labels."""
    left = conditional_entropy(labels, groups, sample_weight=sample_weight)
    return max(entropy(labels, sample_weight=sample_weight) - left, 0.0)


@portable
def mutual_info_score(labels_true: Data, labels_pred: Data) -> float:
    """Return the mutual information of two labellings: the information gain in nats (bits × ln 2)."""
    return information_gain(labels_true, labels_pred) * math.log(2)


def _codes(values: Data, n_rows: int | None = None, name: str = "labels") -> Indices:
    return levels_of(as_vector(values, n_rows, name))[1]


def _totals(codes: Indices, sample_weight: Data) -> Array:
    return np.bincount(codes, as_weights(sample_weight, len(codes)))
