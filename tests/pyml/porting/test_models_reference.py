"""The models and arguments that scripts use and the workspace does not, against scikit-learn."""

import warnings
from importlib import import_module

import numpy as np
import pytest
import scipy.stats
import sklearn.svm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GridSearchCV

from pyml._saving import from_text, to_text
from pyml.base import clone
from pyml.datasets import load_breast_cancer, load_wine
from pyml.linear_model import LogisticRegression, Ridge
from pyml.model_selection import RandomizedSearchCV
from pyml.svm import SVC
from pyml.svm._probability import class_probabilities
from tests.support.all_estimators import EVERY_ESTIMATOR
from tests.support.fitted import data_for, label, seeded
from tests.support.linear import standardised

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(60, 6)) + np.arange(6)
y = X[:, :3] @ [2.0, -1.0, 0.5] + 2 * RANDOM.normal(size=60)
WEIGHTS = RANDOM.uniform(0.2, 3, 60)


def both(path, **settings):
    module, name = path.split(".")
    return [
        getattr(import_module(f"{package}.{module}"), name)(**settings) for package in ("pyml", "sklearn")
    ]


def assert_same(models, *names, tolerance=1e-8):
    for name in names:
        assert_allclose(*(getattr(model, name) for model in models), tolerance, tolerance, err_msg=name)


@pytest.mark.parametrize(
    "settings",
    [
        {"penalty": "l2", "solver": "newton-cg"},
        {"penalty": None, "C": 0.1},
        {"penalty": "l1", "solver": "saga", "C": 0.3},
        {"penalty": "elasticnet", "solver": "saga", "l1_ratio": 0.4},
        {"solver": "liblinear", "C": 0.1},
        {"solver": "liblinear", "intercept_scaling": 5, "class_weight": "balanced"},
        {"solver": "liblinear", "penalty": "l1", "intercept_scaling": 3, "C": 5},
        {"solver": "liblinear", "fit_intercept": False},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:Inconsistent values", "ignore:Setting penalty=None")
def test_solver_and_penalty_give_the_same_weights(settings):
    models = both("linear_model.LogisticRegression", tol=1e-9, max_iter=100_000, random_state=0, **settings)
    assert_same([model.fit(X - 1, y > 1) for model in models], "coef_", "intercept_", tolerance=1e-4)


def test_liblinear_refuses_three_classes_and_no_penalty_offers_a_summary():
    with pytest.raises(ValueError, match="only two classes"):
        LogisticRegression(solver="liblinear").fit(*load_wine(return_X_y=True))
    assert LogisticRegression(None).fit(X, y > 1).summary().aic == (
        LogisticRegression(C=np.inf).fit(X, y > 1).summary().aic
    )


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
@pytest.mark.parametrize(
    "settings",
    [
        {"store_cv_results": True},
        {"fit_intercept": False, "store_cv_results": True},
        {"scoring": "neg_mean_absolute_error", "store_cv_results": True},
        {"cv": 4},
        {"cv": 3, "scoring": "neg_mean_squared_error"},
    ],
    ids=str,
)
def test_ridge_chooses_the_same_alpha(settings, weights):
    models = both("linear_model.RidgeCV", alphas=np.logspace(-2, 2, 9), **settings)
    models = [model.fit(X, y, sample_weight=weights) for model in models]
    assert_same(
        models, "alpha_", "best_score_", "coef_", "intercept_", *["cv_results_"] * ("cv" not in settings)
    )


def test_ridge_leaves_one_out_exactly_with_more_columns_than_rows():
    wide, target = np.random.default_rng(1).normal(size=(8, 20)), y[:8]
    model = both("linear_model.RidgeCV", alphas=[1e-9, 3.0], store_cv_results=True)[0].fit(wide, target)
    for row, column in np.ndindex(8, 2):
        refit = Ridge(model.alphas[column]).fit(np.delete(wide, row, 0), np.delete(target, row))
        assert model.cv_results_[row, column] == pytest.approx((refit.predict(wide)[row] - target[row]) ** 2)


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
@pytest.mark.parametrize(
    "settings", [{"alphas": 20}, {"alphas": [0.01, 1, 0.1], "fit_intercept": False, "cv": 3}]
)
def test_the_lasso_chooses_the_same_alpha(settings, weights):
    models = both("linear_model.LassoCV", tol=1e-12, max_iter=100_000, **settings)
    models = [model.fit(X, y, sample_weight=weights) for model in models]
    assert_same(models, "alpha_", "alphas_", "mse_path_", "coef_", "intercept_", tolerance=1e-6)


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
def test_svc_probabilities_are_near_scikit_learns_and_coupled_alike(load):
    rows, labels = load(return_X_y=True)
    rows = standardised(rows)
    ours, theirs = (m.fit(rows[::2], labels[::2]) for m in both("svm.SVC", probability=True, random_state=0))
    expected = theirs.predict_proba(rows[1::2])
    # The folds differ, and with them the sigmoids.
    assert np.abs(ours.predict_proba(rows[1::2]) - expected).mean() < 0.01
    assert_allclose(ours.probA_, theirs.probA_, rtol=0.2)
    decisions = ours._orientation() * ours._decisions(rows[1::2])
    # With its sigmoids, what is left is the tolerance of its iterative coupling.
    coupled = class_probabilities(decisions, theirs.probA_, theirs.probB_, len(ours.classes_))
    assert_allclose(coupled, expected, atol=0.006)
    assert_array_equal(from_text(to_text(ours))[0].predict_proba(rows), ours.predict_proba(rows))
    assert_array_equal(ours.predict(rows), SVC().fit(rows[::2], labels[::2]).predict(rows))


def test_svc_probabilities_with_a_given_kernel_a_lone_row_and_none_asked_for():
    labels = np.r_[2, y[1:] > 1]
    linear = SVC(kernel="linear", probability=True, tol=1e-9).fit(X, labels).predict_proba(X)
    given = SVC(kernel="precomputed", probability=True, tol=1e-9).fit(X @ X.T, labels)
    assert_allclose(given.predict_proba(X @ X.T), linear, atol=1e-5)
    assert_allclose(linear.sum(axis=1), 1)
    assert hasattr(SVC(), "predict_proba") == hasattr(sklearn.svm.SVC(), "predict_proba")
    with pytest.raises(AttributeError, match="Set probability=True"):
        SVC().fit(X, labels).predict_proba(X)


def test_a_random_search_scores_its_draws_as_a_grid_search_does():
    space = {"alpha": scipy.stats.loguniform(1e-2, 1e2), "fit_intercept": [True, False]}
    search = RandomizedSearchCV(Ridge(), space, n_iter=40, cv=2, random_state=0).fit(X, y)
    drawn = search.cv_results_["params"]
    assert drawn == clone(search).fit(X, y).cv_results_["params"]
    assert scipy.stats.kstest([one["alpha"] for one in drawn], space["alpha"].cdf).pvalue > 0.01
    grid = [{name: [value] for name, value in one.items()} for one in drawn]
    reference = GridSearchCV(both("linear_model.Ridge")[1], grid, cv=2).fit(X, y)
    assert_allclose(search.cv_results_["mean_test_score"], reference.cv_results_["mean_test_score"])
    assert search.best_params_ == reference.best_params_


def test_a_random_search_of_lists_repeats_nothing():
    spaces = [{"alpha": [1, 2, 3]}, {"alpha": [4, 5], "fit_intercept": [True, False]}]
    search = RandomizedSearchCV(Ridge(), spaces, n_iter=6, cv=2, random_state=0)
    assert len(set(map(str, search.fit(X, y).cv_results_["params"]))) == 6
    with pytest.warns(UserWarning, match="only 7 combinations"):
        assert len(search.set_params(n_iter=8).fit(X, y).cv_results_["params"]) == 7
    vast = dict.fromkeys(("alpha", "max_iter", "random_state"), range(1, 10**8))
    assert len(search.set_params(param_distributions=vast).fit(X, y).cv_results_["params"]) == 8


def test_nearest_neighbours_are_the_same():
    ours, theirs = (model.fit(X) for model in both("neighbors.NearestNeighbors", n_neighbors=3, p=1))
    for queries in (None, X[:5] + 0.1):
        assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries))
    assert_array_equal(from_text(to_text(ours))[0].kneighbors(), ours.kneighbors())


# scikit-learn lacks these, or fails on a column.
NO_REFERENCE = {
    "GradientDescentClassifier",
    "GradientDescentRegressor",
    "ID3Classifier",
    "ConformalRegressor",
}
NO_REFERENCE |= {"LevelAveragingPipeline", "IsotonicRegression", "MixedNB"}


def counterpart(value):
    """Return scikit-learn's estimator with the same settings."""
    if isinstance(value, list | tuple):
        return type(value)(map(counterpart, value))
    if not hasattr(value, "get_params"):
        return value
    kind = getattr(import_module(f"sklearn.{type(value).__module__.split('.')[1]}"), label(value))
    changed = {
        name: own for name, own in value.get_params(deep=False).items() if own is not value._defaults()[name]
    }
    return kind(**{name: counterpart(own) for name, own in changed.items()})


@pytest.mark.parametrize(
    "estimator",
    [one for one in EVERY_ESTIMATOR if one._estimator_type in ("classifier", "regressor")],
    ids=label,
)
def test_a_column_shaped_target_gives_the_same_shapes(estimator):
    rows, target = data_for(estimator)
    if estimator._estimator_type == "classifier":
        target = np.unique(target, return_inverse=True)[1]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ours = seeded(estimator).fit(rows, target[:, None])
        warned = any("column-vector" in str(one.message) for one in caught)
        predicted = ours.predict(rows)
        assert_array_equal(predicted.ravel(), seeded(estimator).fit(rows, target).predict(rows))
        assert warned == (predicted.ndim == 1)
        if label(estimator) in NO_REFERENCE:
            assert predicted.shape == target.shape
            return
        theirs = counterpart(estimator)
        theirs.fit(rows, target[:, None])
    assert predicted.shape == theirs.predict(rows).shape
    for name in ("coef_", "intercept_"):
        assert np.shape(getattr(ours, name, None)) == np.shape(getattr(theirs, name, None))
