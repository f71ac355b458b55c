"""Distances and kernels, against hand calculations and plain differences."""

import numpy as np
import pytest
from hypothesis import given, strategies
from numpy.testing import assert_allclose, assert_array_equal

from pyml.metrics import pairwise_distances, pairwise_kernels
from pyml.metrics._kernels import kernel_to
from pyml.metrics.pairwise import cosine_similarity, euclidean_distances, polynomial_kernel, rbf_kernel
from tests.support.linear import SEEDS, column, regression

TRUE_METRICS = ["euclidean", "manhattan", "chebyshev", "jaccard", "hamming", "mahalanobis"]


@pytest.mark.parametrize(
    ("metric", "settings", "distance"),
    [
        ("euclidean", {}, 5),
        ("sqeuclidean", {}, 25),
        ("manhattan", {}, 7),
        ("chebyshev", {}, 4),
        ("minkowski", {"p": 3}, 91 ** (1 / 3)),
        ("minkowski", {"p": 2000}, 4),
        ("minkowski", {"p": np.inf}, 4),
        ("hamming", {}, 2 / 3),
        ("cosine", {}, 1 - 5 / np.sqrt(2 * 33)),
        ("mahalanobis", {"V": np.diag([9, 16, 1])}, np.sqrt(2)),
        ("mahalanobis", {"VI": np.diag([4, 4, 1])}, 10),
        (lambda a, b, unit: abs(a - b).sum() / unit, {"unit": 2}, 3.5),
    ],
)
def test_each_metric_by_hand(metric, settings, distance):
    assert_allclose(pairwise_distances([[1, 0, 1]], [[4, 4, 1]], metric, **settings), [[distance]])


def test_jaccard_distance_of_two_sets():
    table = pairwise_distances([[1, 1, 1, 0], [0, 0, 1, 1], [0, 0, 0, 0]], metric="jaccard")
    assert table.tolist() == [[0, 0.75, 1], [0.75, 0, 1], [1, 1, 0]]


def test_cosine_ignores_length_and_sets_zeros_at_a_right_angle():
    rows = [[3e-200, 4e-200], [3e200, 4e200], [0, 0], [-3, -4]]
    expected = np.array([[0, 0, 1, 2], [0, 0, 1, 2], [1, 1, 0, 1], [2, 2, 1, 0]])
    assert_allclose(pairwise_distances(rows, metric="cosine"), expected)
    assert_allclose(cosine_similarity(rows)[0], 1 - expected[0])


@given(SEEDS, strategies.sampled_from(TRUE_METRICS))
def test_metrics_are_symmetric_zero_on_copies_and_keep_the_triangle_inequality(seed, metric):
    X = regression(seed, 12)[0].round()
    table = pairwise_distances(np.vstack([X, X]), metric=metric)
    assert not table.diagonal().any()
    assert not table.diagonal(12).any()
    assert_allclose(table, table.T)
    assert (table[:, None] <= table[:, :, None] + table[None] + 1e-9).all()


@given(SEEDS, strategies.sampled_from([0, 1e3, 1e9]), strategies.sampled_from([0, 1e3, 1e9]))
def test_offsets_and_far_apart_groups_cost_no_digits(seed, offset, gap):
    X = regression(seed, 30)[0] + offset + gap * (np.arange(30) % 3)[:, None]
    assert_allclose(euclidean_distances(X), np.linalg.norm(X[:, None] - X, axis=2), rtol=1e-11)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis"])
def test_distances_do_not_cancel_at_a_large_offset(metric):
    first, second = pairwise_distances(column(1e9 + 2), column(1e9, 1e9 + 3), metric)[0]
    assert first / second == pytest.approx(2)


def test_mahalanobis_ignores_units_and_redundant_columns():
    X = regression()[0]
    other = np.c_[X * [1e8, 1e-8, 1, 1], X[:, 2] - X[:, 3], np.full(len(X), 0.1)]
    assert_allclose(*(pairwise_distances(rows, metric="mahalanobis") for rows in (X, other)))
    assert_array_equal(pairwise_distances(np.full((3, 2), 0.1), metric="mahalanobis"), 0)


def test_mahalanobis_learns_nothing_from_a_constant_column():
    X = np.c_[column(0, 1, 2), np.full(3, 0.1)]
    assert_allclose(pairwise_distances([[0, 0.2]], X, "mahalanobis"), [[0, 1, 2]])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "minkowski", "mahalanobis"])
def test_distances_that_overflow_are_refused(metric):
    settings = {"p": 3} if metric == "minkowski" else {}
    with pytest.raises(ValueError, match="Scale the columns"):
        pairwise_distances(column(-1e308, 0, 1e308), metric=metric, **settings)


def test_kernels_by_hand():
    assert polynomial_kernel([[1, 2]], [[3, 4]], degree=2, gamma=1).tolist() == [[144]]
    assert pairwise_kernels([[1, 2]], [[3, 4]]).tolist() == [[11]]
    assert pairwise_kernels([[1, 2]], [[3, 4]], lambda a, b, by: by * a @ b, by=2).tolist() == [[22]]
    for offset in (0, 1e9):
        assert_allclose(rbf_kernel([[offset]], [[offset + 2]], gamma=1 / 2), [[0.135]], atol=5e-4)


@pytest.mark.parametrize(
    ("function", "settings", "message"),
    [
        (pairwise_distances, {"Y": [[1]]}, "2 columns and Y has 1"),
        (pairwise_distances, {"Y": [[1, np.nan]]}, "Y contains NaN"),
        (pairwise_distances, {"metric": "nearest"}, "metric must be one of"),
        (pairwise_distances, {"p": 3}, "no setting 'p'"),
        (pairwise_distances, {"metric": "minkowski", "p": 0}, "p must be"),
        (pairwise_distances, {"metric": "minkowski", "p": 1e-4}, "Raise p"),
        (pairwise_distances, {"metric": "mahalanobis", "V": np.eye(3)}, "each of 2 features"),
        (pairwise_distances, {"metric": "mahalanobis", "VI": [[1, 2], [2, 1]]}, "negative eigenvalue"),
        (pairwise_distances, {"metric": "mahalanobis", "V": np.eye(2), "VI": np.eye(2)}, "not both"),
        (pairwise_distances, {"metric": "precomputed"}, "square"),
        (pairwise_distances, {"metric": lambda a, b: np.nan}, "finite distance"),
        (pairwise_kernels, {"gamma": 1}, "no setting 'gamma'"),
        (pairwise_kernels, {"metric": "rbf", "gamma": -1}, "gamma must be"),
        (pairwise_kernels, {"metric": "poly", "degree": 2.5}, "degree must be"),
        (pairwise_kernels, {"metric": "poly", "degree": 1000}, "lower gamma or degree"),
    ],
)
def test_bad_input_is_refused(function, settings, message):
    with pytest.raises(ValueError, match=message):
        function([[1, 2], [3, 4], [5, 7]], **settings)


@pytest.mark.parametrize("gap", [0, 1e9])
def test_a_kernels_own_rows_keep_their_digits_in_far_apart_groups(gap):
    rows = np.random.default_rng(0).normal(size=(700, 3)) + gap * (np.arange(700) % 3)[:, None]
    rows[3] = rows[0]
    kernel = kernel_to(rows, "rbf", gamma=0.5)
    for index in (0, 1, 2, 699):
        expected = np.exp(-0.5 * ((rows - rows[index]) ** 2).sum(axis=1))
        assert_allclose(kernel.own_row(index), expected, rtol=1e-11)
    assert kernel.own_row(0)[[0, 3]].tolist() == [1, 1]
