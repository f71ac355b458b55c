"""The quick ways to score splits grow the same trees as the general one."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml.ensemble import RandomForestClassifier
from pyml.tree import DecisionTreeRegressor
from pyml.tree._fast import many_classes
from pyml.tree._fast.binary_columns import BinaryColumns


def assert_same_questions(first, second):
    for one, other in zip(first.estimators_, second.estimators_, strict=True):
        assert one.tree_.n_leaves > 20
        for name in ("feature", "threshold", "missing_go_to_left"):
            assert_array_equal(getattr(one.tree_, name), getattr(other.tree_, name))


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    "settings", [{}, {"max_features": None, "min_samples_leaf": 3}, {"class_weight": "balanced_subsample"}]
)
def test_many_classes(criterion, settings, monkeypatch):
    rng = np.random.default_rng(0)
    X = np.hstack([rng.normal(size=(400, 3)), rng.integers(5, size=(400, 2)), rng.integers(2, size=(400, 1))])
    y = np.digitize(X[:, 0] + X[:, 3] + X[:, 5] + rng.normal(size=400), np.linspace(0, 5, 29))
    X[rng.random(400) < 0.2, 1] = np.nan

    def forest():
        return RandomForestClassifier(3, criterion=criterion, random_state=0, **settings).fit(X, y)

    quick = forest()
    monkeypatch.setattr(many_classes, "_FEWEST_CLASSES", 1000)
    assert_same_questions(quick, forest())


@pytest.mark.parametrize("n_columns", [63, 64, 65, 130])
@pytest.mark.parametrize("settings", [{}, {"max_features": 1}, {"max_features": None, "min_samples_leaf": 2}])
def test_binary_columns(n_columns, settings, monkeypatch):
    rng = np.random.default_rng(0)
    X = 3.0 * (rng.random((200, n_columns)) < rng.random(n_columns) ** 3) - 1
    X[:, 5], X[:, 6] = rng.integers(4, size=200), 2
    y = rng.integers(3, size=200)

    def forest():
        return RandomForestClassifier(3, random_state=0, **settings).fit(X, y)

    quick, find = forest(), BinaryColumns.of
    sorted_too = {"features": np.empty(0, np.intp), "most_rare": 0}
    monkeypatch.setattr(BinaryColumns, "of", lambda *arguments: replace(find(*arguments), **sorted_too))
    assert_same_questions(quick, forest())


@pytest.mark.parametrize("n_rows", [255, 256, 257, 65_535, 65_536, 70_000])
def test_sorting_on_demand_with_ranks_of_any_size(n_rows):
    x = np.random.default_rng(0).permutation(n_rows).astype(float)
    X, y = np.column_stack([x, x, x]), 1.0 * (x >= n_rows - 2) + (x >= n_rows // 2) * 2
    tree = DecisionTreeRegressor(max_features=1, random_state=0).fit(X, y).tree_
    assert tree.threshold[tree.feature >= 0].tolist() == [n_rows // 2 - 0.5, n_rows - 2.5]
