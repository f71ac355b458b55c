"""On seeded random data, each textbook algorithm gives the library's result."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import datasets, ensemble
from pyml.linear_model import LinearRegression, LogisticRegression
from pyml.naive_bayes import GaussianNB, MultinomialNB
from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor
from pyml.textbook import hist_boosting, mlp, multinomial_nb
from pyml.tree import DecisionTreeClassifier
from pyml.workbench.catalog import MODELS


def both(model, task, only_library=None, **arguments):
    """The textbook's estimator and the library's."""
    library = MODELS[model].estimator_class(task)
    plain = getattr(import_module(f"pyml.textbook.{model}"), library.__name__)
    return plain(**arguments), library(**arguments | (only_library or {}))


def assert_same(models, X, y, new, method="predict", atol=1e-8):
    ours, theirs = (getattr(model.fit(X, y), method)(new) for model in models)
    if ours.dtype.kind == "f":
        assert_allclose(ours, theirs, atol=atol)
    else:
        assert_array_equal(ours, theirs)


def cases(*rows):
    return pytest.mark.parametrize(("model", "arguments"), rows, ids=lambda value: str(value)[:40])


@cases(
    ("linear", {}),
    ("ridge", {"alpha": 7}),
    ("lasso", {"alpha": 0.3, "tol": 1e-10}),
    ("gradient_descent", {"alpha": 0.1, "tol": 1e-8}),
    ("knn", {}),
    ("knn", {"weights": "distance", "metric": "manhattan"}),
    ("tree", {}),
    ("tree", {"max_depth": 3, "min_samples_leaf": 5}),
    ("gradient_boosting", {"n_estimators": 5, "max_depth": 2}),
    ("voting", {"estimators": [("a", LinearRegression()), ("b", KNeighborsRegressor())]}),
)
def test_regressors(model, arguments, X, numbers, new):
    assert_same(both(model, "regression", **arguments), X, numbers, new, atol=1e-6)


@cases(
    ("logistic", {"C": 0.3, "tol": 1e-8}),
    ("logistic", {"C": 100, "tol": 1e-8}),
    ("gradient_descent", {"alpha": 0.1, "learning_rate": 0.8, "tol": 1e-8}),
    ("knn", {"n_neighbors": 4}),
    ("knn", {"weights": "distance", "metric": "cosine"}),
    ("naive_bayes", {"var_smoothing": 0.01}),
    ("lda", {"shrinkage": "auto"}),
    ("tree", {}),
    ("tree", {"max_depth": 2}),
    ("tree", {"min_samples_leaf": 5, "criterion": "entropy"}),
    ("gradient_boosting", {"n_estimators": 4, "max_depth": 2}),
    ("voting", {"estimators": [("a", GaussianNB()), ("b", KNeighborsClassifier())], "voting": "soft"}),
)
def test_classifiers(model, arguments, X, labels, new):
    models = both(model, "classification", **arguments)
    assert_same(models, X, labels, new, "predict_proba", atol=1e-5)
    assert_array_equal(*(one.predict(new) for one in models))


@cases(
    ("adaboost", {"n_estimators": 8}),
    ("adaboost", {"n_estimators": 4, "learning_rate": 0.5, "estimator": DecisionTreeClassifier(max_depth=2)}),
    ("voting", {"estimators": [("a", GaussianNB()), ("b", KNeighborsClassifier())]}),
    ("svm", {"kernel": "linear", "tol": 1e-6}),
    ("svm", {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 0.3, "tol": 1e-6}),
    ("svm", {"C": 10, "tol": 1e-6}),
)
def test_classifiers_that_vote(model, arguments, X, labels, new):
    assert_same(both(model, "classification", **arguments), X, labels, new)


@pytest.mark.parametrize(
    "more", [{}, {"max_bins": 8, "l2_regularization": 1.0, "max_leaf_nodes": 4}], ids=str
)
def test_hist_boosting(X, numbers, labels, new, more):
    arguments = {"max_iter": 4, "min_samples_leaf": 6} | more
    models = (one.HistGradientBoostingRegressor(**arguments) for one in (hist_boosting, ensemble))
    assert_same(models, X, numbers, new, atol=1e-6)
    models = (one.HistGradientBoostingClassifier(**arguments) for one in (hist_boosting, ensemble))
    assert_same(models, X, labels, new, "predict_proba", atol=1e-6)


def test_multinomial_nb(X, labels, new):
    models = multinomial_nb.MultinomialNB(alpha=0.5), MultinomialNB(alpha=0.5)
    assert_same(models, np.round(X**2), labels, np.round(new**2), "predict_proba")


def test_tree_on_repeated_values(X, labels, new):
    assert_same(both("tree", "classification"), X.round(), labels, new, "predict_proba")


@pytest.mark.parametrize("C", [0.5, np.inf])
def test_svm_margin(X, numbers, new, C):
    models = both("svm", "classification", C=C, gamma=1, tol=1e-6)
    assert_same(models, X, numbers > np.median(numbers), new, "decision_function", atol=1e-3)


@pytest.mark.parametrize("depth", [2, None])
def test_id3(X, labels, new, depth):
    X, new = (values.round().astype(int).astype(str).astype(object) for values in (X, new))
    assert_same(both("id3", "classification", max_depth=depth), X, labels, new, "predict_proba")


def test_id3_starts_with_the_outlook_as_quinlan_does():
    plain, _ = both("id3", "classification")
    table = np.loadtxt(
        Path(datasets.__file__).parent / "data" / "weather.csv", str, delimiter=",", skiprows=1
    )
    assert list(plain.steps(table[:, :-1], table[:, -1]))[1].endswith("feature 0 gains 0.247 bits.")


def test_stacking_on_the_same_folds(X, numbers, labels, new):
    folds = np.arange(len(X)) % 5
    splits = {"cv": [(np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in range(5)]}
    members = [("a", GaussianNB()), ("b", KNeighborsClassifier())]
    assert_same(
        both("stacking", "classification", splits, estimators=members), X, labels, new, "predict_proba", 1e-4
    )
    members = [("a", LinearRegression()), ("b", KNeighborsRegressor())]
    assert_same(both("stacking", "regression", splits, estimators=members), X, numbers, new)


@pytest.mark.parametrize("final", [None, GaussianNB()])
def test_self_training(X, labels, new, final):
    y = np.where(np.arange(len(X)) < 20, np.unique(labels, return_inverse=True)[1], -1)
    models = both("self_training", "classification", estimator=LogisticRegression(), final_estimator=final)
    assert_same(models, X, y, new, "predict_proba")


def test_kmeans_from_the_same_start(X, new):
    plain, library = both("kmeans", "unsupervised", n_clusters=4)
    next(plain.steps(X))
    assert_same((plain, library.set_params(init=plain.cluster_centers_, n_init=1, tol=0)), X, None, new)


@cases(
    *(
        ("hierarchical", {"n_clusters": 5, "linkage": name})
        for name in ("ward", "single", "complete", "average")
    ),
    ("dbscan", {"eps": 0.6, "min_samples": 3}),
    ("dbscan", {"eps": 1.0}),
)
def test_clusters(model, arguments, X):
    assert_array_equal(*(one.fit(X).labels_ for one in both(model, "unsupervised", **arguments)))


@pytest.mark.parametrize("arguments", [{}, {"n_components": 1}, {"center": False}], ids=str)
def test_pca(X, new, arguments):
    plain, library = both("pca", "unsupervised", **arguments)
    assert_same((plain, library), X, None, new, "transform")
    assert_allclose(plain.explained_variance_ratio_, library.explained_variance_ratio_)
    assert_allclose(*(one.inverse_transform(one.transform(new)) for one in (plain, library)))


@pytest.mark.parametrize("share", ["auto", 0.1])
def test_lof(X, new, share):
    models = both("lof", "unsupervised", {"novelty": True}, n_neighbors=7, contamination=share)
    assert_same(models, X, None, new, "score_samples")
    assert_array_equal(*(one.predict(new) for one in models))
    assert_allclose(*(one.negative_outlier_factor_ for one in models))


@pytest.mark.parametrize("activation", ["relu", "tanh", "logistic"])
def test_backpropagation_gives_the_slopes_of_finite_differences(rng, X, numbers, activation):
    W = [rng.normal(size=shape) for shape in [(X.shape[1], 3), (3, 2), (2, 1)]]
    b = [rng.normal(size=weights.shape[1]) for weights in W]
    g, Y = mlp.ACTIVATIONS[activation], numbers[:, None]
    a = mlp.forward(X, W, b, g)
    dW, db = mlp.backward(a, W, (a[-1] - Y) / len(X), mlp.DERIVATIVES[activation])
    before = np.mean((a[-1] - Y) ** 2) / 2
    for weights, slopes in zip([*W, *b], [*dW, *db], strict=True):
        for place in np.ndindex(weights.shape):
            weights[place] += 1e-7
            after = np.mean((mlp.forward(X, W, b, g)[-1] - Y) ** 2) / 2
            weights[place] -= 1e-7
            assert slopes[place] == pytest.approx((after - before) / 1e-7, abs=1e-4)


@pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("task", ["classification", "regression"])
@cases(
    ("forest", {"n_estimators": 15, "max_depth": 5, "max_features": "sqrt"}),
    ("bagging", {"n_estimators": 6}),
    ("adaboost", {"n_estimators": 15}),
    ("gradient_boosting", {"n_estimators": 20, "subsample": 0.5}),
    ("gradient_descent", {"batch_size": 20, "max_iter": 20, "learning_rate": 0.05}),
    ("mlp", {"hidden_layer_sizes": (8, 8), "activation": "tanh", "learning_rate_init": 0.03}),
)
def test_where_chance_enters_the_test_scores_are_close(model, arguments, task):
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (1150, 2))
    y = X[:, 0] + np.sin(2 * X[:, 1]) + rng.normal(0, 0.1, len(X))
    y = y > 0 if task == "classification" else y
    models = both(model, task, {"random_state": 0}, **arguments)
    errors = [one.fit(X[:150], y[:150]).predict(X[150:]).astype(float) - y[150:] for one in models]
    # The share of mistakes, or the share of the variance that is left.
    ours, theirs = np.mean(np.square(errors), axis=1) / (1 if task == "classification" else y.var())
    assert ours == pytest.approx(theirs, abs=0.03)
