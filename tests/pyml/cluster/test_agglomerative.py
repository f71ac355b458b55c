"""Hierarchical clustering, against hand calculations and the definitions of the linkages."""

import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings, strategies
from numpy.testing import assert_allclose, assert_array_equal

from pyml._core.steps import run
from pyml.cluster import AgglomerativeClustering
from pyml.cluster._dendrogram import tree_of
from pyml.cluster._fast.ward_rounds import merges_in_rounds
from pyml.cluster._linkage import WardClusters, nearest_neighbour_chain
from pyml.metrics import adjusted_rand_score, pairwise_distances
from tests.support.linear import SEEDS, column, regression, timeline
from tests.support.memory import peak_megabytes

X = column(0, 1, 4, 10)
HEIGHTS = {
    "single": [1, 3, 6],
    "complete": [1, 4, 10],
    "average": [1, 3.5, 25 / 3],
    "ward": [1, 3.5 * np.sqrt(4 / 3), 25 / 3 * np.sqrt(3 / 2)],
}
every_linkage = pytest.mark.parametrize("linkage", HEIGHTS)


def by_definition(linkage, A, B):
    if linkage == "ward":
        both, first, second = (len(rows) * rows.var(axis=0).sum() for rows in (np.vstack([A, B]), A, B))
        return np.sqrt(2 * max(both - first - second, 0))
    summarise = {"single": np.min, "complete": np.max, "average": np.mean}[linkage]
    return summarise(np.linalg.norm(A[:, None] - B, axis=2))


@every_linkage
@pytest.mark.parametrize("offset", [0, 1e9])
def test_merges_by_hand(linkage, offset):
    model = AgglomerativeClustering(linkage=linkage).fit(X + offset)
    assert model.children_.tolist() == [[0, 1], [2, 4], [3, 5]]
    assert_allclose(model.distances_, HEIGHTS[linkage])
    assert model.labels_.tolist() == [0, 0, 0, 1]


@every_linkage
@settings(max_examples=10)
@given(seed=SEEDS, tied=strategies.booleans())
def test_each_merge_joins_the_closest_two_clusters(linkage, seed, tied):
    rows = np.random.default_rng(seed).uniform(0, 3, (12, 2)).round(0 if tied else 12)
    model = AgglomerativeClustering(1, linkage=linkage).fit(rows)
    clusters = dict(enumerate(rows[:, None]))
    for step in model._replay_steps():
        closest = min(by_definition(linkage, *pair) for pair in combinations(clusters.values(), 2))
        parts = [clusters.pop(node) for node in step.facts["children"]]
        assert_allclose([by_definition(linkage, *parts), step.facts["distance"]], closest, atol=1e-7)
        assert step.facts["sizes"] == tuple(map(len, parts))
        clusters[step.facts["node"]] = np.vstack(parts)
        assert sorted(np.bincount(step.snapshot().labels_)) == sorted(map(len, clusters.values()))
    assert len(clusters) == 1


@pytest.mark.parametrize(("columns", "gap"), [(1, 0), (2, 0), (20, 0), (3, 1e6)])
def test_rounds_of_ward_merges_give_the_tree_of_the_chain(columns, gap):
    rows = np.random.default_rng(0).normal(size=(300, columns)) + gap * (np.arange(300) % 3)[:, None]
    children, heights = tree_of(run(merges_in_rounds(rows)))
    expected = tree_of(run(nearest_neighbour_chain(WardClusters(rows))))
    assert_array_equal(children, expected[0])
    assert_allclose(heights, expected[1], rtol=1e-9)


@pytest.mark.parametrize(
    "values",
    [(0, 1, 2, 7), (0, 1, 10, 11, 30), (0, 0, 0, 5), 3.0 ** np.arange(80)],
    ids=["two nearest", "equal heights", "equal rows", "one merge a round"],
)
def test_rounds_leave_ties_and_deep_trees_to_the_chain(values):
    assert run(merges_in_rounds(column(*values))) is None


@every_linkage
@settings(max_examples=5)
@given(seed=SEEDS)
def test_row_order_changes_nothing_and_no_branches_cross(linkage, seed):
    rows, order = regression(seed, 90)[0], np.random.default_rng(seed).permutation(90)
    model, shuffled = (AgglomerativeClustering(6, linkage=linkage).fit(each) for each in (rows, rows[order]))
    assert_allclose(model.distances_, shuffled.distances_)
    assert adjusted_rand_score(model.labels_[order], shuffled.labels_) == 1
    assert np.count_nonzero(np.diff(model.labels_[model._leaf_order()])) == 5


@pytest.mark.parametrize(("height", "labels"), [(0, [0, 1, 2, 3]), (3, [0, 0, 1, 2]), (np.inf, [0, 0, 0, 0])])
def test_a_cut_keeps_the_merges_below_it(height, labels):
    model = AgglomerativeClustering(None, linkage="single", distance_threshold=height).fit(X)
    recut = AgglomerativeClustering(linkage="single").fit(X)._cut(height=height)
    assert model.labels_.tolist() == recut.labels_.tolist() == labels
    assert model.n_clusters_ == max(labels) + 1


@every_linkage
@pytest.mark.parametrize("rows", [1, 70])
def test_identical_points_merge_at_zero(linkage, rows):
    model = AgglomerativeClustering(1, linkage=linkage)
    assert timeline(model, np.full((rows, 2), 0.1)) == []
    assert model.distances_.tolist() == [0] * (rows - 1)
    assert sorted(model._leaf_order()) == list(range(rows))


def test_a_deep_tree_needs_no_recursion():
    model = AgglomerativeClustering(linkage="single").fit(column(*range(1500)) ** 2)
    model = pickle.loads(pickle.dumps(model))
    assert_array_equal(model.distances_, np.arange(1, 2998, 2))
    assert model.labels_.tolist() == [0] * 1499 + [1]
    assert sorted(model._leaf_order()) == list(range(1500))
    assert len(list(model._replay_steps())) == 1498


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_a_table_of_distances_gives_the_same_tree_and_is_left_alone(linkage):
    rows = regression()[0]
    table = pairwise_distances(rows, metric="cosine")
    given = AgglomerativeClustering(metric="precomputed", linkage=linkage).fit(table)
    measured = AgglomerativeClustering(metric="cosine", linkage=linkage).fit(rows)
    assert_array_equal(given.children_, measured.children_)
    assert_array_equal(table, pairwise_distances(rows, metric="cosine"))


@pytest.mark.parametrize("linkage", ["single", "ward"])
def test_single_and_ward_linkage_hold_no_table(linkage):
    rows = regression(rows=1000)[0]
    assert peak_megabytes(lambda: AgglomerativeClustering(linkage=linkage).fit(rows))[1] < 2


@pytest.mark.parametrize(
    ("choices", "rows", "message"),
    [
        ({"n_clusters": 5}, X, "n_clusters is 5, but there are only 4"),
        ({"distance_threshold": 1}, X, "exactly one"),
        ({"n_clusters": None, "distance_threshold": -1}, X, "distance_threshold must"),
        ({"linkage": "median"}, X, "linkage must"),
        ({"metric": "cosine"}, X, "Ward linkage needs"),
        ({"metric": "precomputed", "linkage": "single"}, [[0, 1], [2, 0]], "symmetric"),
        ({"linkage": "average"}, np.zeros((15_001, 1)), "at most 15,000 rows"),
        ({}, X * 1e200, "Scale the columns"),
    ],
)
def test_bad_input_is_refused(choices, rows, message):
    with pytest.raises(ValueError, match=message):
        AgglomerativeClustering(**choices).fit(rows)
