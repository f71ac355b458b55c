"""Logistic regression reaches its optimum, or says why there is none."""

import numpy as np
import pytest
from hypothesis import given, strategies
from numpy.testing import assert_allclose, assert_array_equal

from pyml.exceptions import CollinearityWarning, ConvergenceWarning
from pyml.linear_model import LogisticRegression
from tests.support.linear import SEEDS, classification, column, timeline

SEPARABLE = column(-2, -1, 1, 2), [0, 0, 1, 1]


def test_sigmoid_and_log_odds():
    model = LogisticRegression(C=np.inf).fit(column(*[0] * 2, *[1] * 5), [0, 1, 0, 1, 1, 1, 1])
    assert model.predict_proba([[1]])[0, 1] == pytest.approx(0.8)
    assert model.decision_function([[1]]) == pytest.approx([1.386], abs=5e-4)
    assert model.predict_proba([[2 / np.log(4)]])[0, 1] == pytest.approx(0.881, abs=5e-4)
    assert model.predict_log_proba([[1000]])[0] == pytest.approx([-1000 * np.log(4), 0])


def test_the_summary_of_a_table_of_counts_follows_woolfs_formula():
    counts = np.array([[10.0, 20, 5], [30, 15, 25]])
    for table in (counts[:, :2], counts):
        x, y = np.indices(table.shape).reshape(2, -1)
        summary = LogisticRegression(C=np.inf).fit(x[:, None], y, table.ravel()).summary()
        log_odds, variances = np.log(table[:, 1:] / table[:, :1]), 1 / table[:, 1:] + 1 / table[:, :1]
        assert_allclose(summary.coef, np.c_[log_odds[0], log_odds[1] - log_odds[0]].squeeze())
        assert_allclose(summary.std_error**2, np.c_[variances[0], variances.sum(axis=0)].squeeze())
        deviance = -2 * (table * np.log(table / table.sum(axis=1, keepdims=True))).sum()
        null = -2 * (table * np.log(table.sum(axis=0) / table.sum())).sum()
        assert_allclose([summary.deviance, summary.null_deviance], [deviance, null])
        assert summary.aic == pytest.approx(deviance + 2 * summary.coef.size)
        assert "Log-odds of 1 against 0" in repr(summary)


def test_separation_warns_unless_there_is_a_penalty():
    with pytest.warns(ConvergenceWarning, match="Complete separation"):
        model = LogisticRegression(C=np.inf).fit(*SEPARABLE)
    assert model.score(*SEPARABLE) == 1
    with pytest.raises(ValueError, match="separation"):
        model.summary()
    assert LogisticRegression().fit(*SEPARABLE).coef_[0] == pytest.approx([1.0066], abs=5e-5)


def test_a_category_of_one_class_is_quasi_complete_separation():
    with pytest.warns(ConvergenceWarning, match="Quasi-complete separation"):
        LogisticRegression(C=np.inf).fit(column(0, 0, 0, 0, 1, 1), [0, 1, 0, 1, 1, 1])


def test_a_penalised_fit_has_no_summary():
    with pytest.raises(ValueError, match=r"C=np\.inf"):
        LogisticRegression().fit(*SEPARABLE).summary()


def test_collinear_columns_warn():
    X, y = classification()
    with pytest.warns(CollinearityWarning, match="x0 and x4"):
        model = LogisticRegression(C=np.inf).fit(np.c_[X, X[:, 0]], y)
    assert model.coef_[0, 4] == pytest.approx(LogisticRegression(C=np.inf).fit(X, y).coef_[0, 0] / 2)


@pytest.mark.parametrize("classes", [2, 3])
def test_units_and_offsets_do_not_change_an_unpenalised_fit(classes):
    X, y = classification(classes=classes)
    moved = X * [1e6, 1e-6, 1, 1] + [0, 0, 1e7, 0]
    plain, other = (LogisticRegression(C=np.inf).fit(rows, y).predict_proba(rows) for rows in (X, moved))
    assert_allclose(other, plain, atol=1e-7)


@given(
    SEEDS,
    strategies.sampled_from([(4, 2), (4, 3), (30, 3), (170, 2)]),
    strategies.sampled_from([0.05, 1, 20]),
    strategies.sampled_from([0, 0.5, 1]),
)
def test_kkt_conditions(seed, shape, C, l1_ratio):
    X, y = classification(seed, 60, *shape)
    model = LogisticRegression(C=C, l1_ratio=l1_ratio, tol=1e-7).fit(X, y)
    misses = (np.eye(shape[1])[y] - model.predict_proba(X)).T[-len(model.coef_) :]
    pulls, used = C * misses @ X - (1 - l1_ratio) * model.coef_, model.coef_ != 0
    assert_allclose(misses.sum(axis=1), 0, atol=1e-6)
    assert_allclose(pulls[used], l1_ratio * np.sign(model.coef_[used]), atol=1e-5)
    assert (np.abs(pulls[~used]) <= l1_ratio + 1e-5).all()


@pytest.mark.parametrize("classes", [2, 3])
def test_steps_hold_the_numbers_of_newtons_method(classes):
    X, y = classification(classes=classes)
    model = LogisticRegression()
    (_, start, previous), *steps = timeline(model, X, y)
    assert start["loss"] == pytest.approx(np.log(classes))
    for _, facts, then in steps:
        errors = (previous.predict_proba(X) - np.eye(classes)[y]).T[-len(then.coef_) :]
        gradient = np.c_[errors.sum(axis=1), errors @ X + previous.coef_] / len(X)
        assert_allclose(facts["gradient"], gradient, atol=1e-12)
        assert_allclose(facts["hessian"] @ facts["direction"].ravel(), -gradient.ravel(), atol=1e-10)
        after = facts["before"] + facts["step_size"] * facts["direction"]
        assert_allclose(np.c_[then.intercept_, then.coef_], after)
        assert then._objective(X, y, then.coef_, then.intercept_) == pytest.approx([facts["objective"]])
        previous = then
    assert_array_equal(previous.coef_, model.coef_)
    assert model.loss_curve_ == [facts["objective"] for _, facts, _ in steps]


def test_stopping_short_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        LogisticRegression(max_iter=1).fit(*classification())
