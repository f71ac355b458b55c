import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pyml
from pyml.ensemble import BaggingRegressor, RandomForestClassifier, RandomForestRegressor
from pyml.inspection import shapley_values
from pyml.textbook import tree as textbook
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text
from pyml.tree._fast.quickscorer import suits_quickscorer
from tests.support.trees import classes, column, mixed_columns, problem

NAN = np.nan


def with_gaps(X, share=0.2):
    return np.where(np.random.default_rng(3).random(X.shape) < share, NAN, X)


def walked(tree, row):
    node = 0
    while tree.children_left[node] >= 0:
        value = row[tree.feature[node]]
        is_left = tree.missing_go_to_left[node] if np.isnan(value) else value <= tree.threshold[node]
        node = (tree.children_left if is_left else tree.children_right)[node]
    return node


def test_a_pruning_path_by_hand():
    # The pairs have the variances 1 and 4, and each holds half of the rows. The whole has 32.75.
    X, y = column(1, 2, 3, 4), [0, 2, 10, 14]
    path = DecisionTreeRegressor().cost_complexity_pruning_path(X, y)
    assert_allclose([path.ccp_alphas, path.impurities], [[0, 0.5, 2, 30.25], [0, 0.5, 2.5, 32.75]])
    alphas = [0.49, 0.5, 2, 30, 30.25]
    assert [DecisionTreeRegressor(ccp_alpha=a).fit(X, y).get_n_leaves() for a in alphas] == [4, 3, 2, 2, 1]


def test_a_useless_split_stays_for_the_useful_ones_below_it():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert_allclose(DecisionTreeClassifier().cost_complexity_pruning_path(X, y).ccp_alphas, [0, 0.5 / 3])
    assert [DecisionTreeClassifier(ccp_alpha=a).fit(X, y).get_n_leaves() for a in (0.16, 0.17)] == [4, 1]


@pytest.mark.parametrize("name", ["DecisionTreeClassifier", "DecisionTreeRegressor"])
def test_the_textbook_prunes_alike(name):
    X, z = problem(80)
    build, y = (DecisionTreeRegressor, z) if "Regressor" in name else (DecisionTreeClassifier, classes(z))
    for alpha in build(min_samples_leaf=3).cost_complexity_pruning_path(X, y).ccp_alphas[1::2]:
        library, plain = (
            one(min_samples_leaf=3, ccp_alpha=alpha).fit(X, y) for one in (build, getattr(textbook, name))
        )
        method = "predict" if "Regressor" in name else "predict_proba"
        assert_allclose(getattr(plain, method)(X), getattr(library, method)(X))
        assert plain.depth_ == library.get_depth()


@pytest.mark.parametrize(
    ("values", "labels", "threshold", "answer"),
    [
        ((0, 1, 2, 3, NAN), "abbba", 0.5, "a"),
        ((0, 1, 2, 3, NAN), "aaabb", 2.5, "b"),
        ((5, 5, 5, NAN), "aaab", np.inf, "b"),
        # With none missing in training: the larger child, or the right one of two that are equal.
        ((0, 1, 2), "aab", 1.5, "a"),
        ((0, 1, 2, 3), "aabb", 1.5, "b"),
    ],
)
def test_the_side_of_a_missing_value(values, labels, threshold, answer):
    model = DecisionTreeClassifier().fit(column(*values), list(labels))
    assert (model.get_n_leaves(), model.tree_.threshold[0]) == (2, threshold)
    assert model.predict(column(NAN, 1e308, -1e308)).tolist() == [answer, "ab"[threshold < np.inf], "a"]


def test_text_names_a_split_on_being_missing():
    model = DecisionTreeClassifier().fit(column(1, NAN), [0, 1])
    assert "feature_0 is missing" in export_text(model, X=column(1, NAN))


@pytest.mark.parametrize(
    "settings", [{"max_features": 1}, {"max_leaf_nodes": 9}, {"ccp_alpha": 0.01}], ids=str
)
def test_every_training_row_reaches_the_leaf_that_counted_it(settings):
    X = np.column_stack([with_gaps(mixed_columns(150, 0)), mixed_columns(150, 1), np.full(150, NAN)])
    forest = RandomForestClassifier(4, random_state=0, **settings).fit(X, classes(problem(150)[1], 3))
    for member, rows, leaves in zip(
        forest.estimators_, forest.estimators_samples_, forest.apply(X).T, strict=True
    ):
        tree = member.tree_
        counts = np.bincount(leaves[rows], minlength=tree.node_count)
        assert_array_equal(counts, np.where(tree.children_left < 0, tree.weighted_n_node_samples, 0))


def test_the_quick_scorer_sends_missing_values_as_a_plain_walk_does():
    X, z = problem(520, 2)
    X = with_gaps(X, [0.2, 0])
    forest = RandomForestRegressor(12, max_depth=3, random_state=0).fit(X, z + 3 * np.isnan(X[:, 0]))
    trees = [member.tree_ for member in forest.estimators_]
    assert suits_quickscorer(trees, np.zeros((520, 3)))
    assert_allclose(
        forest.predict(X), np.mean([[t.value[walked(t, row), 0, 0] for row in X] for t in trees], 0)
    )


@pytest.mark.parametrize(
    "model", [DecisionTreeRegressor(), RandomForestRegressor(3), BaggingRegressor(None, 3)]
)
def test_shapley_values_and_model_files_keep_the_sides(model, tmp_path):
    X, z = problem(60, 2)
    X = with_gaps(X)
    model.set_params(random_state=0).fit(X, z)
    rows, background = X[:20], X[20:]

    def mean_with(kept):
        return np.array([model.predict(np.where(kept, row, background)).mean() for row in rows])

    first = (mean_with([1, 0]) - mean_with([0, 0]) + mean_with([1, 1]) - mean_with([0, 1])) / 2
    assert_allclose(shapley_values(model, rows, background)[:, 0], first, atol=1e-12)
    pyml.save(model, tmp_path / "model")
    assert_array_equal(pyml.load(tmp_path / "model").predict(X), model.predict(X))
