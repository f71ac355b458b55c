"""Nearest neighbours, against hand calculations and a full sort."""

import pickle

import numpy as np
import pytest
from hypothesis import given, strategies
from numpy.testing import assert_allclose, assert_array_equal

from pyml.exceptions import NotFittedError
from pyml.metrics import pairwise_distances
from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor
from tests.support.linear import SEEDS, classification, column
from tests.support.memory import peak_megabytes

METRICS = ["euclidean", "manhattan", "cosine", "jaccard", "hamming", "mahalanobis"]
X, Y = column(0, 1, 3, 10), ["no", "no", "yes", "yes"]


@pytest.mark.parametrize(
    ("weights", "share"), [("uniform", 1 / 3), ("distance", 2 / 5), (lambda distances: distances, 1 / 4)]
)
def test_the_vote_is_a_probability_and_the_mean_a_prediction(weights, share):
    model = KNeighborsClassifier(3, weights=weights).fit(X, Y)
    assert_allclose(model.predict_proba([[2]]), [[1 - share, share]])
    assert model.predict([[2]]).tolist() == ["no"]
    assert_allclose(KNeighborsRegressor(3, weights=weights).fit(X, [0, 0, 10, 10]).predict([[2]]), 10 * share)


def test_exact_matches_vote_alone_by_distance():
    model = KNeighborsRegressor(4, weights="distance").fit(column(0.1, 0.1, 0.2, 5), [1, 3, 50, 50])
    assert model.predict([[0.1]]).tolist() == [2]


@pytest.mark.parametrize("metric", ["minkowski", "manhattan", "mahalanobis"])
def test_distances_do_not_cancel_at_a_large_offset(metric):
    model = KNeighborsClassifier(1, metric=metric).fit(column(1e9, 1e9 + 3), ["a", "b"])
    assert model.predict([[1e9 + 2]]).tolist() == ["b"]


def test_ties_go_to_the_earlier_row_and_the_first_class():
    # Rounding puts 0.3 nearer to 0.2 than 0.1 is.
    for rows in (column(0.1, 0.3), column(0.3, 0.1)):
        assert KNeighborsClassifier(1).fit(rows, ["b", "a"]).predict([[0.2]]).tolist() == ["b"]
        for weights in ("uniform", "distance"):
            assert KNeighborsClassifier(2, weights=weights).fit(rows, ["b", "a"]).predict([[0.2]]) == ["a"]


@given(SEEDS, strategies.sampled_from(METRICS), strategies.sampled_from([1, 7, 199]), strategies.booleans())
def test_the_search_equals_a_stable_sort_of_all_distances(seed, metric, k, tied):
    rows, y = classification(seed, 200)
    rows = rows.round() if tied else rows
    table = pairwise_distances(rows, metric=metric)
    np.fill_diagonal(table, np.inf)
    distances, positions = KNeighborsClassifier(k, metric=metric).fit(rows, y).kneighbors()
    assert_array_equal(positions, table.round(11).argsort(kind="stable")[:, :k])
    assert_allclose(distances, np.sort(table)[:, :k])


@pytest.mark.parametrize("k", [1, 5])
@pytest.mark.parametrize("kind", ["plain", "sorted", "tied", "far apart"])
def test_the_search_among_many_rows_equals_a_stable_sort(kind, k):
    rows = np.random.default_rng(0).normal(size=(3001, 2))
    gaps = 1e9 * (np.arange(3001) % 3)[:, None]
    rows = {"sorted": np.sort(rows, 0), "tied": (4 * rows).round(), "far apart": rows + gaps}.get(kind, rows)
    # The last rows are those that do not fill a whole round of the groups.
    queries = rows[-20:] + 1 / 64
    found = KNeighborsClassifier(k).fit(rows, np.arange(3001) % 2).kneighbors(queries, return_distance=False)
    assert_array_equal(found, ((queries[:, None] - rows) ** 2).sum(axis=2).argsort(kind="stable")[:, :k])


@pytest.mark.parametrize(("unit", "gap"), [(1, 0), (1, 1e3), (1e-25, 0), (1e-20, 0), (1e14, 0), (1e30, 0)])
def test_screening_in_single_precision_changes_no_neighbour(unit, gap):
    rows = np.random.default_rng(0).normal(size=(2400, 3)) + gap * (np.arange(2400) % 3)[:, None]
    model = KNeighborsClassifier(3).fit(rows * unit, np.arange(2400) % 2)
    # With a gap, the search changes to double precision after its first block.
    found = model.kneighbors(return_distance=False)[::40]
    assert_array_equal(found, ((rows[::40, None] - rows) ** 2).sum(axis=2).argsort()[:, 1:4])


@given(SEEDS)
def test_the_search_is_exact_inside_far_apart_groups(seed):
    rows, y = classification(seed, 200)
    rows += 1e9 * (np.arange(200) % 3)[:, None]
    found = KNeighborsClassifier().fit(rows[20:], y[20:]).kneighbors(rows[:20], return_distance=False)
    assert_array_equal(found, np.linalg.norm(rows[:20, None] - rows[20:], axis=2).argsort()[:, :5])


@given(SEEDS)
def test_row_order_and_renamed_labels_change_nothing(seed):
    rows, y = classification(seed, classes=3)
    order, names = np.random.default_rng(seed).permutation(len(y)), np.array([7, -1, 3])
    model = KNeighborsClassifier(weights="distance")
    expected = names[model.fit(rows, y).predict(rows + 0.5)]
    assert_array_equal(model.fit(rows[order], names[y[order]]).predict(rows + 0.5), expected)


def test_a_table_of_distances_gives_the_same_vote():
    rows, y = classification()
    model = KNeighborsClassifier(metric="precomputed").fit(pairwise_distances(rows), y)
    expected = KNeighborsClassifier().fit(rows, y).predict_proba(rows[:9] + 1)
    assert_array_equal(model.predict_proba(pairwise_distances(rows[:9] + 1, rows)), expected)


def test_one_class_is_always_the_answer():
    assert KNeighborsClassifier(2).fit(X, ["a"] * 4).predict([[99]]).tolist() == ["a"]


def test_the_model_keeps_its_own_copy_of_the_rows():
    rows, y = X.copy(), np.arange(4.0)
    model = KNeighborsRegressor(1).fit(rows, y)
    rows[:], y[:] = 0, 0
    assert pickle.loads(pickle.dumps(model)).predict([[9]]).tolist() == [3]


@pytest.mark.parametrize("rows", [4000, pytest.param(20_000, marks=pytest.mark.full)])
def test_the_search_never_holds_all_the_distances(rows):
    x = np.arange(rows, dtype=float)
    model = KNeighborsRegressor(3).fit(x[:, None], x)
    means, megabytes = peak_megabytes(lambda: model.predict(x[:, None]))
    assert_allclose(means[1:-1], x[1:-1])
    assert megabytes < 30


@pytest.mark.parametrize("model", [KNeighborsClassifier, KNeighborsRegressor])
def test_bad_input_is_refused(model):
    with pytest.raises(ValueError, match=r"n_neighbors is 4, but there are only 3"):
        model(4).fit(X[:3], [0, 1, 1])
    with pytest.raises(ValueError, match=r"n_neighbors is 3, but there are only 2"):
        model(3).fit(X[:3], [0, 1, 1]).kneighbors()
    with pytest.raises(NotFittedError):
        model().predict(X)
    with pytest.raises(ValueError, match="weights must return"):
        model(1, weights=np.negative).fit(X, [0, 0, 1, 1]).predict([[2]])
    for name in model().get_params():
        with pytest.raises(ValueError, match=f"{name} must"):
            model(**{name: -1}).fit(*classification())


def test_a_continuous_target_suggests_regression():
    with pytest.raises(ValueError, match="regression"):
        KNeighborsClassifier(1).fit(X[:3], [0.5, 1.7, 2.2])
