"""Class probabilities from the decisions of one-against-one machines.

Each machine gets a sigmoid (Platt, 1999), fitted to decisions on rows that it was not trained on. The pairs'
probabilities are then coupled into one for each class (Wu, Lin and Weng, 2004, second method).
"""

from typing import Any

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats, Indices
from pyml._math.activations import sigmoid
from pyml._math.linalg import row_blocks
from pyml._math.probability_scaling import fitting_platt
from pyml.base import clone, fitting
from pyml.svm._one_vs_one import class_pairs

_FOLDS = 5
# A pair that is certain would make the coupling singular.
_LEAST = 1e-7


def fitting_sigmoids(svc: Any, X: Floats, codes: Indices, weights: Floats) -> Work[tuple[Floats, Floats]]:
    """Return A and B (machines,), with which a pair's first class has probability 1 / (1 + exp(A·f + B))."""
    rows = np.flatnonzero(weights > 0)
    # Dealing the rows in turn, class by class, gives stratified folds with no random draw.
    rows = rows[codes[rows].argsort(kind="stable")]
    pairs = class_pairs(len(svc.classes_))
    decisions = np.zeros((len(X), len(pairs)))
    for fold in range(_FOLDS):
        held_out, training = rows[fold::_FOLDS], weights.copy()
        training[held_out] = 0
        if len(held_out) and training.any():
            model = clone(svc).set_params(probability=False, class_weight=None, gamma=svc.gamma_)
            yield from as_part(fitting(model, X, codes, sample_weight=training), fold, _FOLDS + 1)
            decisions[held_out] = model._orientation() * model._decisions(X[held_out])
    slopes, offsets = np.zeros((2, len(pairs)))
    for index, pair in enumerate(pairs):
        if len(own := rows[np.isin(codes[rows], pair)]):
            work = fitting_platt(decisions[own, index], codes[own] == pair[0], np.ones(len(own)))
            scaling = yield from as_part(work, _FOLDS * len(pairs) + index, (_FOLDS + 1) * len(pairs))
            slopes[index], offsets[index] = scaling.a_, scaling.b_
    return slopes, offsets


def class_probabilities(decisions: Floats, slopes: Floats, offsets: Floats, n_classes: int) -> Floats:
    """Turn decisions (rows, machines), positive for a pair's first class, into (rows, classes)."""
    first_wins = sigmoid(-(slopes * decisions + offsets)).clip(_LEAST, 1 - _LEAST)
    blocks = row_blocks(len(decisions), (n_classes + 1) ** 2)
    return np.concatenate([coupled(first_wins[block], n_classes) for block in blocks])


def coupled(first_wins: Floats, n_classes: int) -> Floats:
    """Return the p that minimises Σ(rⱼᵢ·pᵢ − rᵢⱼ·pⱼ)² with Σp = 1, where rᵢⱼ is P(i | i or j)."""
    first, second = np.triu_indices(n_classes, 1)
    r = np.zeros((len(first_wins), n_classes, n_classes))
    r[:, first, second], r[:, second, first] = first_wins, 1 - first_wins
    # The objective is pᵀQp. The border of ones adds the constraint and its Lagrange multiplier.
    system = np.ones((len(r), n_classes + 1, n_classes + 1))
    system[:, :-1, :-1] = np.eye(n_classes) * (r**2).sum(axis=1)[:, None] - r * r.transpose(0, 2, 1)
    system[:, -1, -1] = 0
    probabilities: Floats = np.linalg.solve(system, np.eye(n_classes + 1)[-1])[:, :-1].clip(0, 1)
    return probabilities
