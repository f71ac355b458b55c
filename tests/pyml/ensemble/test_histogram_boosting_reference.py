import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import ensemble as reference

from pyml import ensemble

RANDOM = np.random.default_rng(0)
# With 898 rows no quantile falls exactly between two of them, where rounding would decide the bin.
X = RANDOM.normal(size=(898, 4))
X[:, 3] = RANDOM.integers(6, size=898)
AMOUNT = X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + X[:, 3] % 2 + RANDOM.normal(size=898) / 2
TARGETS = {"number": AMOUNT, "two classes": AMOUNT > 0.5, "three classes": np.digitize(AMOUNT, [0, 1])}
WITH_GAPS = np.where(RANDOM.random(X.shape) < [0.2, 0.05, 0, 0], np.nan, X)
WEIGHTS = RANDOM.uniform(0.5, 2, 898)


def both(target, X, weights=None, **settings):
    name = f"HistGradientBoosting{'Regressor' if target == 'number' else 'Classifier'}"
    settings = {"max_iter": 6, "max_leaf_nodes": 8} | settings
    return [
        getattr(library, name)(**settings).fit(X, TARGETS[target], sample_weight=weights)
        for library in (ensemble, reference)
    ]


def assert_same_scores(ours, theirs, X):
    method = "decision_function" if hasattr(ours, "classes_") else "predict"
    assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-5)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    ("rows", "weights", "settings"),
    [
        (X, None, {}),
        (X, None, {"max_bins": 16, "max_depth": 3, "max_leaf_nodes": None, "l2_regularization": 2.0}),
        (WITH_GAPS, None, {}),
        (X.round(1), WEIGHTS, {}),
        (pd.DataFrame(X, columns=list("abcd")).astype({"d": "category"}), None, {"max_leaf_nodes": 4}),
    ],
    ids=["plain", "limits", "missing", "weights", "categories"],
)
def test_the_same_trees_grow(target, rows, weights, settings):
    assert_same_scores(*both(target, rows, weights, **settings), rows)


def test_class_weights_match():
    assert_same_scores(*both("three classes", X.round(1), class_weight="balanced"), X.round(1))


@pytest.mark.parametrize(
    ("target", "scoring"),
    [("number", "loss"), ("number", None), ("two classes", "loss"), ("two classes", "roc_auc")],
)
def test_early_stopping_matches(target, scoring):
    settings = {"early_stopping": True, "validation_fraction": None, "n_iter_no_change": 2, "tol": 0.04}
    ours, theirs = both(target, X, max_iter=50, scoring=scoring, **settings)
    assert ours.n_iter_ == theirs.n_iter_ < 50
    assert_allclose(ours.train_score_, theirs.train_score_, atol=1e-6)
