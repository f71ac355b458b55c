"""Mercer's condition, and the spaces in which kernels are dot products."""

import numpy as np
import pytest
from hypothesis import given, strategies
from numpy.testing import assert_allclose

from pyml.datasets import make_circles
from pyml.metrics.pairwise import euclidean_distances, polynomial_kernel, rbf_kernel
from pyml.svm import SVC, check_mercer
from pyml.svm._feature_maps import gaussian_features, paraboloid_features, polynomial_features
from tests.support.linear import SEEDS, column, regression


@given(SEEDS, strategies.sampled_from(["linear", "poly", "rbf", "cosine"]))
def test_true_kernels_meet_mercers_condition(seed, kernel):
    assert check_mercer(regression(seed)[0], kernel)


def test_not_every_similarity_is_a_kernel():
    check = check_mercer(column(0, 1, 2), lambda A, B, reach: euclidean_distances(A, B) <= reach, reach=1)
    assert (check.holds, check.symmetric) == (False, True)
    assert_allclose(check.eigenvalues, [1 + np.sqrt(2), 1, 1 - np.sqrt(2)])
    assert not check_mercer(regression()[0], "sigmoid")
    assert not check_mercer([[2, 1], [0, 2]], "precomputed")


def test_mercers_check_refuses_bad_input():
    with pytest.raises(ValueError, match="at most 2,000 rows"):
        check_mercer(np.zeros((2001, 1)))
    with pytest.raises(ValueError, match="no settings"):
        check_mercer(np.eye(2), "precomputed", gamma=1)


def test_the_quadratic_lift_by_hand():
    first, second = polynomial_features([[1, 2], [3, 4]])
    root = np.sqrt(2)
    assert_allclose(second, [1, 3 * root, 4 * root, 9, 12 * root, 16])
    assert first @ second == pytest.approx(144)
    assert_allclose(polynomial_features([[3, 4]], coef0=0), [second[3:]])


@given(SEEDS, strategies.integers(0, 5), strategies.sampled_from([0, 0.5, 2]))
def test_dot_products_of_the_lift_are_the_polynomial_kernel(seed, degree, coef0):
    X = regression(seed, 10)[0]
    lifted = polynomial_features(X, degree, 0.3, coef0)
    assert_allclose(lifted @ lifted.T, polynomial_kernel(X, None, degree, 0.3, coef0), atol=1e-9)


def test_the_gaussian_lift_nears_its_kernel_as_it_grows():
    X = np.random.default_rng(0).uniform(-1, 1, (20, 2))
    lifts = (gaussian_features(X, 0.5, degree) for degree in (0, 2, 5, 20))
    errors = [np.abs(lifted @ lifted.T - rbf_kernel(X, gamma=0.5)).max() for lifted in lifts]
    assert errors == sorted(errors, reverse=True)
    assert errors[2] > 1e-4
    assert errors[3] < 1e-12


def test_a_kernel_machine_is_a_plane_in_the_lifted_space():
    X, y = make_circles(60, noise=0.05, factor=0.4, random_state=0)
    curved = SVC(kernel="poly", degree=2, gamma=1, tol=1e-9).fit(X, y)
    plane = SVC(kernel="linear", tol=1e-9).fit(polynomial_features(X, coef0=0), y)
    assert_allclose(
        curved.dual_coef_ @ polynomial_features(curved.support_vectors_, coef0=0), plane.coef_, atol=1e-6
    )
    assert_allclose(curved.intercept_, plane.intercept_, atol=1e-6)


def test_a_plane_parts_rings_on_the_paraboloid():
    assert paraboloid_features([[3, 4]]).tolist() == [[3, 4, 25]]
    X, y = make_circles(60, noise=0.05, factor=0.4, random_state=0)
    assert SVC(C=np.inf, kernel="linear").fit(paraboloid_features(X), y).score(paraboloid_features(X), y) == 1


@pytest.mark.parametrize("lift", [polynomial_features, gaussian_features])
def test_lifts_refuse_what_they_cannot_hold(lift):
    with pytest.raises(ValueError, match="at most 10,000 columns"):
        lift(np.ones((1, 100)), degree=5)
    with pytest.raises(ValueError, match="degree must"):
        lift([[1]], degree=51)
    with pytest.raises(ValueError, match="Scale the columns"):
        lift([[1e200]])
