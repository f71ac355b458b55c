"""PCA, against hand calculations and a published table."""

import numpy as np
import pytest
from hypothesis import given, strategies
from numpy.testing import assert_allclose, assert_array_equal

from pyml.decomposition import PCA
from tests.support.linear import SEEDS, matrix, published, regression, timeline

SHAPES = strategies.sampled_from([(30, 5), (5, 30), (6, 6)])


@pytest.mark.parametrize(("center", "axis"), [(True, [0, 1]), (False, [1, 0])])
def test_centring_changes_the_first_axis(center, axis):
    assert_allclose(PCA(1, center=center).fit([[10, 1], [10, -1]]).components_, [axis], atol=1e-15)


def test_us_arrests(reference_data):
    entry, data = published(reference_data, "islr_usarrests_pca")
    table = entry["published"]
    X = matrix(data, table["terms"])
    model = PCA().fit(X / X.std(axis=0, ddof=1))
    assert_allclose(model.components_[:2], [table["pc1"], table["pc2"]], rtol=0, atol=1e-7)
    assert_allclose(np.sqrt(model.explained_variance_), table["component_sd"], rtol=0, atol=1e-7)


@given(SEEDS, SHAPES)
def test_all_axes_are_perpendicular_and_rebuild_the_rows(seed, shape):
    X, _ = regression(seed, *shape)
    model = PCA(whiten=True).fit(X)
    assert_allclose(model.components_ @ model.components_.T, np.eye(min(shape)), atol=1e-9)
    assert_allclose(model.inverse_transform(model.transform(X)), X, atol=1e-9)


@given(SEEDS, SHAPES)
def test_row_order_and_offset_change_nothing(seed, shape):
    X, _ = regression(seed, *shape)
    assert_allclose(PCA(2).fit(X[::-1] + 1e6).components_, PCA(2).fit(X).components_, atol=1e-7)


def test_many_sorted_rows_far_from_the_origin_keep_their_digits():
    # Whole numbers, so that adding the offset rounds nothing.
    X = np.sort(np.random.default_rng(0).exponential(1000, (50_000, 3)).round(), axis=0) * [1, -2, 0]
    model = PCA(2).fit(X + 1e12)
    assert_allclose(
        model.singular_values_, np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[:2], rtol=1e-9
    )
    assert_allclose(model.mean_ - 1e12, X.mean(axis=0), atol=1e-3)


def test_a_faint_axis_keeps_its_digits():
    corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * [1, 1e-9]
    model = PCA().fit(corners @ [[0.6, 0.8], [-0.8, 0.6]])
    assert_allclose(model.singular_values_, [2, 2e-9], rtol=1e-6)


@pytest.mark.parametrize(("share", "count"), [(0.7, 1), (0.8, 2), (0.9, 2)])
def test_a_share_must_be_exceeded(share, count):
    assert PCA(share).fit([[2, 0], [-2, 0], [0, 1], [0, -1]]).n_components_ == count


@pytest.mark.parametrize("rows", [1, 4])
def test_identical_points_have_no_variance(rows):
    model = PCA(0.9, whiten=True).fit(np.full((rows, 2), 0.1))
    assert model.explained_variance_ratio_.tolist() == [0]
    assert model.transform([[0.1, 0.1]]).tolist() == [[0]]


def test_each_step_adds_an_axis():
    X, _ = regression()
    model = PCA(3)
    steps = timeline(model, X)
    assert [then.n_components_ for *_, then in steps] == [1, 2, 3]
    for _, facts, then in steps:
        lost = ((then.inverse_transform(then.transform(X)) - X) ** 2).sum() / (len(X) - 1)
        assert facts["remaining_variance"] == pytest.approx(lost)
        assert facts["variance"] == pytest.approx((X @ facts["direction"]).var(ddof=1))
        assert facts["cumulative_share"] == pytest.approx(1 - lost / X.var(axis=0, ddof=1).sum())
    assert_array_equal(steps[-1][2].transform(X), model.transform(X))


@pytest.mark.parametrize("n_components", [0, 5, 1.0, "mle", True])
def test_a_wrong_count_is_refused(n_components):
    with pytest.raises(ValueError, match="n_components"):
        PCA(n_components).fit(regression()[0])


def test_rebuilding_needs_one_column_for_each_axis():
    X, _ = regression()
    with pytest.raises(ValueError, match="kept 2"):
        PCA(2).fit(X).inverse_transform(X)
