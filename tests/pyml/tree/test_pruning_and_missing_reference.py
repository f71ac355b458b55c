"""Pruning and missing values against scikit-learn's, on weighted rows so that no splits tie."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble as their_ensemble
from sklearn import tree as their_tree

from pyml import ensemble, tree
from tests.support.trees import classes, problem

X, z = problem(600)
WEIGHTS = np.random.default_rng(1).uniform(0.5, 2, len(X))
TASKS = [("Classifier", "gini"), ("Classifier", "entropy"), ("Regressor", "squared_error")]


def target(task):
    return classes(z, 3) if task == "Classifier" else z


def answers(model, rows):
    return getattr(model, "predict_proba", model.predict)(rows)


def with_gaps(rows, shares, seed=3):
    return np.where(np.random.default_rng(seed).random(rows.shape) < shares, np.nan, rows)


@pytest.mark.parametrize(("task", "criterion"), TASKS)
def test_the_path_and_its_trees(task, criterion):
    settings = {"criterion": criterion, "min_samples_leaf": 12, "random_state": 0}
    ours, theirs = (getattr(module, f"DecisionTree{task}")(**settings) for module in (tree, their_tree))
    path, expected = (one.cost_complexity_pruning_path(X, target(task), WEIGHTS) for one in (ours, theirs))
    # Rounding sometimes makes scikit-learn split a pure node, which its path then cuts first.
    first = np.count_nonzero(expected.ccp_alphas < 1e-12) - 1
    expected.ccp_alphas, expected.impurities = expected.ccp_alphas[first:], expected.impurities[first:]
    assert_allclose(path.ccp_alphas, expected.ccp_alphas, atol=1e-12)
    assert_allclose(path.impurities, expected.impurities)
    for alphas in list(zip(path.ccp_alphas, expected.ccp_alphas, strict=True))[1::3]:
        for model, alpha in zip((ours, theirs), alphas, strict=True):
            model.set_params(ccp_alpha=alpha).fit(X, target(task), WEIGHTS)
        assert ours.get_depth() == theirs.get_depth()
        assert_array_equal(ours.apply(X), theirs.apply(X))


@pytest.mark.parametrize("task", ["Classifier", "Regressor"])
@pytest.mark.parametrize(
    ("stem", "settings", "gaps"),
    [("GradientBoosting", {}, 0), ("RandomForest", {"bootstrap": False, "max_features": None}, 0.1)],
)
def test_pruned_ensembles(task, stem, settings, gaps):
    rows, settings = with_gaps(X, gaps), settings | {"n_estimators": 4, "min_samples_leaf": 20}
    ours, theirs = (
        getattr(module, stem + task)(ccp_alpha=0.008 if task == "Classifier" else 0.06, **settings).fit(
            rows, target(task), WEIGHTS
        )
        for module in (ensemble, their_ensemble)
    )
    assert_allclose(answers(ours, rows), answers(theirs, rows), atol=1e-10)
    assert not np.allclose(
        answers(ours, rows), answers(ours.set_params(ccp_alpha=0).fit(rows, target(task), WEIGHTS), rows)
    )


@pytest.mark.parametrize(
    "settings", [{"max_depth": 4}, {"min_samples_leaf": 15}, {"max_leaf_nodes": 12}], ids=str
)
@pytest.mark.parametrize("shares", [0, [0.3, 0, 0.1, 0.02, 0]], ids=["unseen", "seen"])
@pytest.mark.parametrize(("task", "criterion"), TASKS)
def test_missing_values(task, criterion, shares, settings):
    # The first column is missing mostly where the target is high.
    rows = with_gaps(X, shares * np.where(z[:, None] > 1, [3, 1, 1, 1, 1], 1))
    settings = {"criterion": criterion, "min_samples_leaf": 8, "random_state": 0} | settings
    ours, theirs = (
        getattr(module, f"DecisionTree{task}")(**settings).fit(rows, target(task), WEIGHTS)
        for module in (tree, their_tree)
    )
    new = with_gaps(problem(500, seed=2)[0], 0.25, seed=4)
    assert_allclose(answers(ours, new), answers(theirs, new), atol=1e-12)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-10)
