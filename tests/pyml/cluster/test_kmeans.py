"""k-means, against hand calculations and the plain algorithm."""

import numpy as np
import pytest
from hypothesis import given, strategies
from numpy.testing import assert_allclose, assert_array_equal

from pyml.cluster import KMeans
from pyml.exceptions import ConvergenceWarning, NotFittedError
from pyml.metrics import adjusted_rand_score, sum_of_squared_errors
from tests.support.linear import SEEDS, column, regression, timeline

BOX = np.array([[0, 0], [0, 1], [4, 0], [4, 1]])
INITS = strategies.sampled_from(["k-means++", "random"])


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize(("start", "sse"), [([0, 2], 1), ([0, 1], 16)])
def test_the_start_decides_how_a_box_is_cut(start, sse, offset):
    model = KMeans(2, init=BOX[start] + offset).fit(BOX + offset)
    assert model.inertia_ == -model.score(BOX + offset) == sse


def test_steps_and_distances_by_hand():
    model = KMeans(2, init=column(0, 2))
    steps = timeline(model, column(0, 2, 10, 12))
    assert [(kind, facts["sse"]) for kind, facts, _ in steps[1:5]] == [
        ("assign", 164),
        ("update", 56),
        ("assign", 24),
        ("update", 4),
    ]
    assert [facts["moved"] for kind, facts, _ in steps if kind == "assign"] == [4, 1, 0]
    assert steps[2][1]["shifts"].tolist() == [0, 6]
    assert model.transform([[6]]).tolist() == [[5, 5]]
    assert model.predict([[6], [7]]).tolist() == [0, 1]


def test_an_empty_cluster_is_refilled():
    model = KMeans(3, init=column(0, 1, 100)).fit(column(0, 1, 10, 11))
    assert np.isfinite(model.cluster_centers_).all()
    assert model.inertia_ == 0.5


@pytest.mark.parametrize("init", ["k-means++", "random", column(0, 1, 100)])
@pytest.mark.parametrize("unit", [1, 0.1])
def test_fewer_distinct_points_than_clusters(init, unit):
    with pytest.warns(ConvergenceWarning, match="only 2 distinct"):
        model = KMeans(3, init=init, random_state=0).fit(column(2, 2, 2, 8, 8) * unit)
    assert model.inertia_ == 0


@given(SEEDS, INITS, strategies.integers(1, 9), strategies.booleans())
def test_sse_never_rises_and_the_end_is_a_fixed_point(seed, init, k, tied):
    X = regression(seed)[0].round(0 if tied else 12)
    model = KMeans(k, init=init, n_init=2, tol=0, random_state=seed)
    steps = timeline(model, X)
    errors = [facts["sse"] for _, facts, _ in steps[1:]]
    assert (np.diff(errors) <= 1e-9).all()
    assert_allclose([then.inertia_ for *_, then in steps[1:]], errors)
    assert_array_equal(steps[-1][2].cluster_centers_, model.cluster_centers_)
    assert_array_equal(model.predict(X), model.labels_)
    assert_allclose(
        model.cluster_centers_, [X[model.labels_ == j].mean(axis=0) for j in range(k)], atol=1e-12
    )
    assert model.inertia_ == pytest.approx(sum_of_squared_errors(X, model.labels_))


@pytest.mark.parametrize(("rows", "columns", "gap"), [(9000, 8, 0), (2500, 3, 0), (2500, 3, 1e8)])
def test_the_shortcuts_on_large_data_follow_the_plain_algorithm(rows, columns, gap):
    X = regression(rows=rows, columns=columns)[0] + gap * (np.arange(rows) % 2)[:, None]
    centres = X[:4]
    for kind, facts, then in timeline(KMeans(4, init=centres), X):
        if kind == "assign":
            labels = ((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
            assert_array_equal(then.labels_, labels)
        elif kind == "update":
            centres = np.array([X[labels == j].mean(axis=0) for j in range(4)])
            assert_allclose(facts["centers"], centres, atol=1e-12)
            centres = facts["centers"]


@given(SEEDS)
def test_weights_are_repeats_in_any_order(seed):
    X, random = regression(seed)[0], np.random.default_rng(seed)
    weights = np.r_[1, 1, 1, random.integers(0, 4, len(X) - 3)].astype(np.intp)
    weighted = KMeans(3, init=X[:3], tol=0).fit(X, sample_weight=weights)
    repeated = KMeans(3, init=X[:3], tol=0).fit(random.permutation(X.repeat(weights, axis=0)))
    assert_allclose(weighted.cluster_centers_, repeated.cluster_centers_)
    assert weighted.inertia_ == pytest.approx(repeated.inertia_)
    assert_array_equal(weighted.labels_, repeated.predict(X))


@given(SEEDS)
def test_small_groups_far_from_each_other_are_found(seed):
    groups = np.arange(40) % 4
    X = np.random.default_rng(seed).normal(size=(40, 2)) + column(0, 1e3, 1e9, 1e9 + 1e3)[groups]
    assert adjusted_rand_score(KMeans(4, random_state=seed).fit_predict(X), groups) == 1


@given(SEEDS, INITS)
def test_more_starts_are_never_worse_and_the_kept_start_repeats_the_run(seed, init):
    X = regression(seed)[0]
    one, five = (KMeans(5, init=init, n_init=count, random_state=seed).fit(X) for count in (1, 5))
    assert five.inertia_ <= one.inertia_
    assert_array_equal(KMeans(5, init=five.initial_centers_).fit_predict(X), five.labels_)


def test_stopping_short_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter=1"):
        KMeans(2, init=column(0, 2), max_iter=1).fit(column(0, 2, 10, 12))


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="n_clusters is 4, but there are only 3"):
        KMeans(4).fit(BOX[:3])
    with pytest.raises(ValueError, match="must hold 2 centres of 2 columns"):
        KMeans(2, init=BOX).fit(BOX)
    with pytest.raises(ValueError, match="Scale the columns"):
        KMeans(2).fit(BOX * 1e200)
    with pytest.raises(NotFittedError):
        KMeans().predict(BOX)
    for name in KMeans().get_params():
        with pytest.raises(ValueError, match=name):
            KMeans(2).set_params(**{name: -1}).fit(BOX)
