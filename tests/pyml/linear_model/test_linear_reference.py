"""Linear models agree with scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import linear_model as theirs
from sklearn.datasets import load_diabetes

from pyml import linear_model as ours
from pyml._math.distributions import normal_p_values, normal_scores, student_p_values
from pyml.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from tests.support.linear import classification, regression, standardised

REGRESSIONS = {
    "seeded": regression(),
    "tall": regression(rows=9000, columns=8),
    "wide": regression(rows=30, columns=210),
    "diabetes": load_diabetes(return_X_y=True),
}


@pytest.mark.parametrize("data", REGRESSIONS)
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("name", ["LinearRegression", "Ridge", "Lasso", "ElasticNet"])
@pytest.mark.filterwarnings("ignore::pyml.exceptions.CollinearityWarning")
def test_regressors(name, fit_intercept, data):
    X, y = REGRESSIONS[data]
    weights = np.random.default_rng(0).uniform(0.5, 2, len(X))
    settings = {"fit_intercept": fit_intercept} | ({} if name == "LinearRegression" else {"alpha": 0.1})
    converged = {"tol": 1e-13, "max_iter": 100_000} if name in ("Lasso", "ElasticNet") else {}
    model = getattr(ours, name)(**settings).fit(X, y, weights)
    reference = getattr(theirs, name)(**settings, **converged).fit(X, y, sample_weight=weights)
    assert_allclose(model.coef_, reference.coef_, rtol=1e-8, atol=1e-8)
    assert_allclose(model.intercept_, reference.intercept_, rtol=1e-8, atol=1e-8)


def test_lasso_path():
    X, y = REGRESSIONS["diabetes"]
    alphas, coefs, _ = ours.lasso_path(X, y, alphas=30)
    their_alphas, their_coefs, _ = theirs.lasso_path(X, y, alphas=30, tol=1e-14, max_iter=100_000)
    assert_allclose(alphas, their_alphas)
    assert_allclose(coefs, their_coefs, atol=1e-5)


def assert_same_optimum(model, reference, X, y):
    model.fit(X, y), reference.fit(X, y)
    values = model._objective(X, y, [model.coef_, reference.coef_], [model.intercept_, reference.intercept_])
    assert values[0] <= values[1] * (1 + 1e-9)
    assert_allclose(model.predict_proba(X), reference.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_digits])
@pytest.mark.parametrize("settings", [{}, {"C": 0.05, "class_weight": "balanced"}, {"fit_intercept": False}])
def test_logistic_on_unscaled_real_data(load, settings):
    X, y = (part[:500] for part in load(return_X_y=True))
    reference = theirs.LogisticRegression(solver="newton-cholesky", tol=1e-12, **settings)
    assert_same_optimum(ours.LogisticRegression(**settings), reference, X, y)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("settings", [{"l1_ratio": 1, "C": 0.2}, {"l1_ratio": 0.5}, {"C": np.inf}])
def test_logistic_penalties(settings, classes):
    reference = theirs.LogisticRegression(solver="saga", tol=1e-10, max_iter=10_000, **settings)
    assert_same_optimum(ours.LogisticRegression(**settings), reference, *classification(classes=classes))


@pytest.mark.parametrize("loss", ["log_loss", "hinge"])
@pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning")
def test_mini_batches_score_as_well_over_twenty_seeds(loss):
    X, y = load_wine(return_X_y=True)
    X, gaps = standardised(X), []
    for seed in range(20):
        model = ours.GradientDescentClassifier(loss, batch_size=16, max_iter=50, random_state=seed)
        models = model, theirs.SGDClassifier(loss, random_state=seed)
        gaps.append(np.subtract(*(each.fit(X[::2], y[::2]).score(X[1::2], y[1::2]) for each in models)))
    assert np.mean(gaps) >= -0.015


def test_summary_of_one_column():
    X, y = regression()
    summary, line = ours.LinearRegression().fit(X[:, :1], y).summary(), stats.linregress(X[:, 0], y)
    assert_allclose(summary.std_error, [line.intercept_stderr, line.stderr])
    assert_allclose([summary.p_value[1], summary.r2], [line.pvalue, line.rvalue**2])


@pytest.mark.parametrize("degrees", [1, 2, 7.5, 100, 100_000])
def test_tails(degrees):
    t = np.array([0, 1e-5, -0.3, 1, 1.8, 4, -30, np.inf])
    assert_allclose(student_p_values(t, degrees), 2 * stats.t.sf(np.abs(t), degrees), rtol=1e-8)
    assert_allclose(normal_p_values(t), 2 * stats.norm.sf(np.abs(t)))


def test_normal_scores():
    assert_allclose(normal_scores(4), stats.norm.ppf(np.array([5, 13, 21, 29]) / 34))
