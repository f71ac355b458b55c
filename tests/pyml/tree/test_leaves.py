"""Walking several trees at once, and sieving them, both find the leaves that a plain descent finds."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml.ensemble import RandomForestRegressor
from pyml.tree import DecisionTreeRegressor
from pyml.tree._fast.quickscorer import suits_quickscorer
from pyml.tree._traversal import leaf_values, leaves_reached
from tests.support.trees import problem


def descend(tree, row):
    node = 0
    while tree.children_left[node] >= 0:
        goes_left = row[tree.feature[node]] <= tree.threshold[node]
        node = (tree.children_left if goes_left else tree.children_right)[node]
    return node


@pytest.mark.parametrize(("n_leaves", "n_columns"), [(2, 1), (8, 2), (64, 2), (65, 3), (200, 2)])
def test_both_ways_agree_with_a_plain_descent(n_leaves, n_columns):
    X, z = problem(400, n_columns)
    forest = RandomForestRegressor(12, max_leaf_nodes=n_leaves, random_state=0).fit(X, z)
    trees = [member.tree_ for member in [*forest.estimators_, DecisionTreeRegressor().fit(X, 0 * z)]]
    on_thresholds = trees[0].threshold[:, None].repeat(n_columns, axis=1)
    rows = np.vstack([problem(520, n_columns, seed=1)[0], on_thresholds])
    assert suits_quickscorer(trees, rows)
    for tree, leaves, values in zip(
        trees, leaves_reached(trees, rows), leaf_values(trees, rows), strict=True
    ):
        assert_array_equal(leaves, [descend(tree, row) for row in rows])
        assert_array_equal(values, tree.value[leaves, 0])


def test_many_rows_get_the_answers_that_they_get_in_small_blocks():
    X, z = problem(200, 2)
    forest, rows = RandomForestRegressor(10, random_state=0).fit(X, z), problem(40_000, 2, seed=1)[0]
    in_blocks = np.concatenate([forest.predict(block) for block in np.split(rows, 100)])
    assert_array_equal(forest.predict(rows), in_blocks)
    assert_array_equal(forest.apply(rows)[-50:], forest.apply(rows[-50:]))
