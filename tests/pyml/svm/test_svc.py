"""The support vector classifier reaches its optimum, or says why it cannot."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import fitting
from pyml.exceptions import ConvergenceWarning, NotFittedError
from pyml.metrics.pairwise import rbf_kernel
from pyml.svm import SVC
from tests.support.linear import SEEDS, classification, column, timeline
from tests.support.memory import peak_megabytes

XOR = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), [0, 0, 1, 1]
KERNELS = strategies.sampled_from(["linear", "poly", "rbf"])


def assert_optimal(model, X, y, tolerance):
    """The KKT conditions: rows with α < C are not inside the margin, and those with α > 0 not beyond it."""
    signs, alphas = 2 * y - 1, np.zeros(len(y))
    alphas[model.support_] = model.dual_coef_[0] * signs[model.support_]
    margins = signs * model.decision_function(X)
    assert (alphas[model.support_] > 0).all()
    assert (alphas <= model.C).all()
    assert abs(alphas @ signs) <= 1e-9 * alphas.sum()
    assert (margins[alphas < model.C] >= 1 - tolerance).all()
    assert (margins[alphas > 0] <= 1 + tolerance).all()


@pytest.mark.parametrize("C", [1, np.inf])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_two_points_by_hand(C, offset):
    model = SVC(C=C, kernel="linear").fit(column(1, 5) + offset, [-1, 1])
    assert model.coef_.tolist() == [[0.5]]
    assert model.intercept_.tolist() == [-1.5 - offset / 2]
    assert model.dual_coef_.tolist() == [[-1 / 8, 1 / 8]]
    assert model.predict(column(2, 3, 4) + offset).tolist() == [-1, -1, 1]


def test_slack_is_not_a_mistake():
    X, y = column(1, 5), ["no", "yes"]
    model = SVC(C=1 / 16, kernel="linear").fit(X, y)
    assert_allclose(model.decision_function(X), [-0.5, 0.5])  # Each row has a slack of 1 − y·f(x) = 0.5.
    assert model.predict(X).tolist() == y


def test_the_gaussian_kernel_does_not_cancel_at_a_large_offset():
    assert SVC().fit(column(1e9, 1e9 + 3), ["a", "b"]).predict([[1e9 + 2]]).tolist() == ["b"]


def test_the_quadratic_kernel_solves_xor():
    # On the corners (±1, ±1) every α is ⅛, and f(x) = −x₁x₂.
    model = SVC(C=np.inf, kernel="poly", degree=2, gamma=1, coef0=1, tol=1e-10).fit(2 * XOR[0] - 1, XOR[1])
    assert_allclose(np.abs(model.dual_coef_), 1 / 8)
    assert_allclose(model.decision_function([[2, 3]]), [-6])


@pytest.mark.parametrize(
    ("X", "y", "kernel"),
    [
        (*XOR, "linear"),
        (*classification(rows=300), "linear"),
        (*classification(rows=300), "poly"),
        (column(0, 1, 1, 2), [0, 0, 1, 1], "rbf"),
        (column(0, 0), [0, 1], "linear"),
    ],
)
def test_a_hard_margin_that_does_not_exist_is_refused_early(X, y, kernel):
    steps = []
    with pytest.raises(ValueError, match="No hard margin exists"):
        steps.extend(step.kind for step in fitting(SVC(C=np.inf, kernel=kernel), X, y))
    assert len(steps) < 3000


def test_a_narrow_hard_margin_is_found():
    model = SVC(C=np.inf, kernel="linear").fit(column(-1, 0, 1e-4, 1), [0, 0, 1, 1])
    assert_allclose(model.coef_, [[2e4]], rtol=1e-3)


def test_unscaled_columns_end_with_advice_to_scale():
    X, y = classification()
    with pytest.warns(ConvergenceWarning, match="Scale the columns"):
        model = SVC(kernel="poly").fit(X + 1e5, y)
    assert model.n_iter_[0] <= 50_000
    assert np.isfinite(model.decision_function(X + 1e5)).all()


def test_stopping_short_warns():
    with pytest.warns(ConvergenceWarning, match="after 3 of 3 updates"):
        SVC(max_iter=3).fit(*classification())


@settings(max_examples=50)
@given(SEEDS, KERNELS, strategies.sampled_from([0.01, 1, 100, 10_000]), strategies.booleans())
def test_kkt_conditions(seed, kernel, C, tied):
    X, y = classification(seed, 60)
    X = X.round() if tied else X
    assert_optimal(SVC(C=C, kernel=kernel, tol=1e-6).fit(X, y), X, y, 2e-6)


@settings(max_examples=10)
@given(SEEDS, KERNELS)
def test_a_hard_margin_rests_on_its_support_vectors_alone(seed, kernel):
    X, _ = classification(seed, 60)
    y = (X[:, 0] > X[:, 1]).astype(int)
    model = SVC(C=np.inf, kernel=kernel, gamma=0.3, coef0=1, tol=1e-8)
    decisions = model.fit(X, y).decision_function(X)
    assert_optimal(model, X, y, 1e-6)
    assert_allclose(
        model.fit(X[model.support_], y[model.support_]).decision_function(X), decisions, atol=1e-4
    )


@settings(max_examples=10)
@given(SEEDS, KERNELS, strategies.sampled_from([2, 3]))
def test_weights_are_repeats_in_any_order_under_any_names(seed, kernel, classes):
    X, y = classification(seed, 60, classes=classes)
    random, names = np.random.default_rng(seed), np.array(["c", "a", "b"])
    weights = random.integers(0, 4, len(X)).astype(np.intp)
    rows = random.permutation(np.repeat(np.arange(len(X)), weights))
    model = SVC(kernel=kernel, gamma=0.3, tol=1e-9)
    weighted = model.fit(X, y, weights)._leads(X)
    order = names[:classes].argsort()
    assert_allclose(model.fit(X[rows], names[y[rows]])._leads(X), weighted[:, order][:, :, order], atol=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_function_a_table_and_a_small_cache_give_the_same_machine(classes):
    X, y = classification(classes=classes)
    common = {"tol": 1e-9, "gamma": 1 / 4}
    expected = SVC(**common).fit(X, y).decision_function(X[:9] + 1)
    for model in (SVC(kernel=rbf_kernel, **common), SVC(cache_size=0.001, **common)):
        assert_allclose(model.fit(X, y).decision_function(X[:9] + 1), expected, atol=1e-7)
    model = SVC(kernel="precomputed", **common).fit(rbf_kernel(X), y)
    assert_allclose(model.decision_function(rbf_kernel(X[:9] + 1, X)), expected, atol=1e-7)


def test_memory_stays_within_the_cache():
    X, y = classification(rows=1500)
    model, megabytes = peak_megabytes(lambda: SVC(cache_size=1).fit(X, y))
    assert megabytes < 3
    assert_optimal(model, X, y, 1e-3)


def test_steps_hold_the_numbers_of_each_update():
    X, y = classification(rows=40)
    model, gram, objective = SVC(C=1000, kernel="linear"), X @ X.T, 0
    steps = timeline(model, X, y)
    assert {kind for kind, *_ in steps} == {"pair", "joint"}
    for kind, facts, then in steps:
        betas = np.zeros(len(X))
        betas[then.support_] = then.dual_coef_[0]
        assert_allclose(np.abs(betas[list(facts["rows"])]), facts["alphas_after"])
        assert facts["objective"] == pytest.approx(np.abs(betas).sum() - betas @ gram @ betas / 2)
        assert facts["objective"] >= objective - 1e-9
        objective = facts["objective"]
        if kind == "pair":
            assert facts["curvature"] == pytest.approx((np.subtract(*X[list(facts["rows"])]) ** 2).sum())
            assert facts["clipped"] or facts["step"] == facts["violation"] / facts["curvature"]
    assert_array_equal(steps[-1][2].decision_function(X), model.decision_function(X))


def test_every_snapshot_of_three_machines_predicts():
    X, y = classification(rows=30, classes=3)
    model = SVC()
    steps = timeline(model, X, y)
    assert list(dict.fromkeys(facts["classes"] for _, facts, _ in steps)) == [(0, 1), (0, 2), (1, 2)]
    assert all(then.decision_function(X).shape == (30, 3) for *_, then in steps)
    assert_array_equal(steps[-1][2].predict(X), model.predict(X))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_class_without_weight_never_wins(kernel):
    X = column(0, 1, 5, 6, 10, 11)
    model = SVC(kernel=kernel, class_weight={"a": 0}).fit(X, list("aabbcc"))
    assert model.predict(X[2:]).tolist() == list("bbcc")
    assert "a" not in model.predict(X)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_identical_points_go_to_the_larger_class(kernel):
    assert SVC(kernel=kernel).fit(column(5, 5, 5), [0, 1, 1]).predict([[5]]).tolist() == [1]


@pytest.mark.parametrize(
    ("kernel", "X", "y", "message"),
    [
        ("rbf", column(1, 2, 3), ["a"] * 3, "only one class"),
        ("rbf", column(1, 2, 3), [0.5, 1.7, 2.2], "regression"),
        ("rbf", column(0, 1e200), [0, 1], "Scale the columns"),
        ("precomputed", *XOR, "square"),
        ("precomputed", [[1, 0], [1, 1]], [0, 1], "symmetric"),
        (lambda A, B: 1.0, *XOR, "a value for each pair"),
    ],
)
def test_bad_data_is_refused_and_leaves_the_model_unfitted(kernel, X, y, message):
    model = SVC(kernel=kernel)
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize("name", SVC().get_params())
def test_every_setting_is_checked(name):
    with pytest.raises(ValueError, match=name):
        SVC(**{name: np.nan}).fit(*XOR)
