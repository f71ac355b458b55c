"""CART against hand calculations, and against trying every split one at a time."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from pyml import load, save
from pyml.base import fitting
from pyml.exceptions import NotFittedError
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text
from tests.support.trees import classes, column, mixed_columns, problem

SEEDS = st.integers(0, 10_000)
CRITERIA = st.sampled_from(["gini", "entropy", "squared_error"])


def tree_for(criterion, **settings):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, **settings)


def cost(criterion, y, weights):
    """Return weight × impurity, straight from the definitions."""
    if criterion == "squared_error":
        return weights @ (y - np.average(y, weights=weights)) ** 2
    shares = np.array([weights[y == label].sum() for label in set(y)]) / weights.sum()
    return weights.sum() * (1 - shares @ shares if criterion == "gini" else -shares @ np.log2(shares))


def every_split(criterion, X, y, weights, leaf_size):
    """Yield (cost of the children, column, threshold), by column and then by threshold."""
    for feature, x in enumerate(X.T):
        for low, high in pairwise(np.unique(x)):
            sides = x <= low, x > low
            if min(side.sum() for side in sides) >= leaf_size:
                yield sum(cost(criterion, y[s], weights[s]) for s in sides), feature, (low + high) / 2


def rows_by_node(tree, X):
    rows = {0: np.arange(len(X))}
    for node in np.flatnonzero(tree.feature >= 0):
        left = X[rows[node], tree.feature[node]] <= tree.threshold[node]
        rows[tree.children_left[node]], rows[tree.children_right[node]] = rows[node][left], rows[node][~left]
    return rows


@given(SEEDS, CRITERIA, st.integers(1, 3), st.integers(2, 4))
def test_every_node_takes_the_first_of_the_best_splits(seed, criterion, leaf_size, n_classes):
    random = np.random.default_rng(seed)
    X, y, weights = mixed_columns(30, seed), random.integers(n_classes, size=30), random.integers(1, 4, 30)
    tree = tree_for(criterion, min_samples_leaf=leaf_size).fit(X, y, weights).tree_
    for node, rows in rows_by_node(tree, X).items():
        assert tree.n_node_samples[node] == len(rows)
        own = cost(criterion, y[rows], weights[rows])
        assert tree.impurity[node] * tree.weighted_n_node_samples[node] == pytest.approx(own, abs=1e-9)
        splits = list(every_split(criterion, X[rows], y[rows], weights[rows], leaf_size))
        if len(set(y[rows])) == 1 or not splits:
            assert tree.children_left[node] == -1
        else:
            first = next(split for split in splits if split[0] <= min(splits)[0] + 1e-9)
            assert (tree.feature[node], tree.threshold[node]) == pytest.approx(first[1:])


@given(SEEDS, CRITERIA, st.integers(1, 4))
def test_with_drawn_columns_each_split_is_the_best_of_its_column(seed, criterion, max_features):
    X, y, weights = mixed_columns(30, seed), np.random.default_rng(seed).integers(3, size=30), np.ones(30)
    model = tree_for(criterion, max_features=max_features, random_state=seed).fit(X, y)
    # A node that drew only constant columns must go on drawing, so the tree still fits every row.
    assert_array_equal(model.predict(X), y)
    tree = model.tree_
    for node, rows in rows_by_node(tree, X).items():
        if tree.feature[node] >= 0:
            splits = list(every_split(criterion, X[rows][:, [tree.feature[node]]], y[rows], weights[rows], 1))
            first = next(split for split in splits if split[0] <= min(splits)[0] + 1e-9)
            assert tree.threshold[node] == pytest.approx(first[2])


@given(SEEDS, CRITERIA)
def test_weights_count_as_repeats_in_any_row_order(seed, criterion):
    random = np.random.default_rng(seed)
    X, y, counts = mixed_columns(40, seed), random.integers(3, size=40), random.integers(0, 4, 40)
    rows = random.permutation(np.arange(40).repeat(counts.astype(np.intp)))
    weighted, repeated = tree_for(criterion).fit(X, y, counts), tree_for(criterion).fit(X[rows], y[rows])
    assert_array_equal(weighted.tree_.feature, repeated.tree_.feature)
    assert_array_equal(weighted.tree_.threshold, repeated.tree_.threshold)


@given(SEEDS)
def test_renaming_labels_renames_predictions(seed):
    X, z = problem(60, seed=seed)
    y, names = np.digitize(z, [-0.5, 0.5]), np.array(["z", "a", "m"])
    plain, named = (DecisionTreeClassifier().fit(X[:40], labels[:40]) for labels in (y, names[y]))
    assert_array_equal(names[plain.predict(X)], named.predict(X))


def test_four_and_four_into_three_none_and_one_four_gains_0_549_bits():
    model = DecisionTreeClassifier(criterion="entropy").fit(column(0, 0, 0, 1, 1, 1, 1, 1), list("aaaabbbb"))
    (step,) = model._replay_steps()
    assert step.kind == "split"
    assert step.facts["gain"] == pytest.approx(0.549, abs=5e-4)
    assert [step.facts[f"{side}size"] for side in ("", "left_", "right_")] == [8, 3, 5]
    assert_allclose(
        [step.facts[f"{side}impurity"] for side in ("", "left_", "right_")], [1, 0, 0.72193], 1e-5
    )


def test_replayed_splits_are_the_trees_with_that_many_leaves():
    X, z = problem(80)
    model = DecisionTreeRegressor(max_depth=4).fit(X, z)
    steps = list(model._replay_steps())
    assert len(steps) == model.get_n_leaves() - 1
    for n_leaves, step in enumerate(steps, start=2):
        limited = DecisionTreeRegressor(max_depth=4, max_leaf_nodes=n_leaves).fit(X, z)
        assert limited.get_n_leaves() == n_leaves
        assert_allclose(step.snapshot().predict(X), limited.predict(X))


def test_xor_is_solved_although_the_first_split_gains_nothing():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    model = DecisionTreeClassifier().fit(X, y)
    assert model.predict(X).tolist() == y
    assert model.tree_.feature[0] == 0


@pytest.mark.parametrize(
    "x", [(1700000000, 1700000001), (1.0, np.nextafter(1.0, 2)), (-1.7e308, 1.7e308), (0, 5e-324), (1, 2, 3)]
)
def test_close_and_extreme_values_are_told_apart(x):
    y = list(range(len(x)))
    assert DecisionTreeClassifier().fit(column(*x), y).predict(column(*x)).tolist() == y


def test_a_large_offset_in_the_target_does_not_move_the_splits():
    X, z = problem()
    z = np.round(z * 8) / 8
    near, far = (DecisionTreeRegressor(max_depth=4).fit(X, z + offset).tree_ for offset in (0, 2.0**30))
    assert_array_equal(near.threshold, far.threshold)


def test_a_constant_column_gives_one_leaf():
    model = DecisionTreeClassifier().fit(column(5, 5, 5), [0, 1, 1])
    assert (model.get_n_leaves(), model.get_depth(), list(model._replay_steps())) == (1, 0, [])
    assert_allclose(model.predict_proba([[9]]), [[1 / 3, 2 / 3]])
    assert model.feature_importances_.tolist() == [0]


@pytest.mark.parametrize("y", [["a"] * 4, ["no", "no", "yes", "yes"], [-1, -1, 1, 1]])
def test_labels_come_back_as_they_were(y):
    assert DecisionTreeClassifier().fit(column(1, 2, 3, 4), y).predict(column(1, 2, 3, 4)).tolist() == y


def test_a_very_deep_tree_needs_no_recursion(tmp_path):
    X, y = column(*range(1500)), np.arange(1500) % 2
    save(DecisionTreeClassifier().fit(X, y), tmp_path / "tree.json")
    model = load(tmp_path / "tree.json")
    assert model.get_depth() == 1499
    assert_array_equal(model.predict(X), y)
    assert export_text(model, max_depth=2000, spacing=1).count("class:") == 1500


def test_counts_over_100_000_rows_do_not_overflow():
    x = np.arange(100_000.0)
    tree = DecisionTreeClassifier().fit(x[:, None], x >= 60_000).tree_
    assert tree.threshold[0] == 59_999.5
    assert_allclose(tree.impurity, [0.48, 0, 0])


@pytest.mark.parametrize("decimals", [2, 15])
def test_sorting_in_each_node_gives_the_tree_of_sorting_once(decimals):
    # Drawing one of three equal columns sorts on demand, here with more ranks than 16 bits can number.
    x = np.random.default_rng(0).random(70_000).round(decimals)[:, None]
    once = DecisionTreeRegressor(max_depth=10).fit(x, x[:, 0] ** 2).tree_
    each = DecisionTreeRegressor(max_depth=10, max_features=1, random_state=0)
    assert_array_equal(each.fit(x.repeat(3, axis=1), x[:, 0] ** 2).tree_.threshold, once.threshold)


def test_balanced_class_weights_even_out_the_root():
    model = DecisionTreeClassifier(class_weight="balanced").fit(column(1, 1, 1, 1), [0, 0, 0, 1])
    assert_allclose(model.predict_proba([[1]]), [[0.5, 0.5]])


def test_classes_of_equal_weight_tie_despite_rounding():
    assert DecisionTreeClassifier().fit(column(1, 1, 1), list("abb"), [0.3, 0.1, 0.2]).predict([[1]]) == ["a"]


@pytest.mark.parametrize("max_features", [2, 5, None])
def test_splits_of_many_rows_are_the_best_of_their_columns(max_features):
    X = np.column_stack([mixed_columns(5000, 0), problem(5000)[0]]).round(1)
    y = classes(problem(5000)[1], 3)
    tree = DecisionTreeClassifier(max_depth=2, max_features=max_features, random_state=0).fit(X, y).tree_
    for node, rows in rows_by_node(tree, X).items():
        assert tree.n_node_samples[node] == len(rows)
        if (feature := tree.feature[node]) >= 0:
            splits = every_split("gini", X[rows][:, [feature]], y[rows], np.ones(len(rows)), 1)
            assert tree.threshold[node] == pytest.approx(min(splits)[2])


def test_progress_never_falls():
    X, z = problem(3000)
    progress = [step.progress for step in fitting(DecisionTreeClassifier(), X, classes(z))]
    assert progress == sorted(progress)
    assert progress[-1] == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("criterion", "mse"),
        ("max_depth", 0),
        ("min_samples_leaf", 0),
        ("min_samples_split", 1),
        ("max_features", "half"),
        ("max_features", 1.5),
        ("max_leaf_nodes", 1),
        ("min_impurity_decrease", -1),
        ("class_weight", "even"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        DecisionTreeClassifier(**{name: value}).fit(column(1, 2), [0, 1])


def test_bad_data_is_refused():
    with pytest.raises(ValueError, match="regress"):
        DecisionTreeClassifier().fit(column(1, 2, 3), [0.5, 1.7, 2.2])
    for size in (1e200, 1e-200):
        with pytest.raises(ValueError, match="Rescale"):
            DecisionTreeRegressor().fit(column(1, 2), [0, size])
    with pytest.raises(NotFittedError):
        export_text(DecisionTreeRegressor())


def test_given_the_rows_the_text_has_the_places_that_divide_them_as_the_tree_does():
    X = column(0, 1.262, 1.264, 3, 4)
    model = DecisionTreeClassifier().fit(X, [0, 0, 1, 1, 0])
    assert "<= 1.26\n" in export_text(model)
    assert "<= 1.263\n" in export_text(model, X=X)
    assert "<= 3.50\n" in export_text(model, X=X)
