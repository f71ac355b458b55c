"""On seeded random data, each textbook algorithm gives the library's result."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import cluster, linear_model, tree
from pyml.textbook import kmeans, linear
from pyml.textbook import tree as plain_tree


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def X(rng):
    return rng.normal(size=(60, rng.integers(2, 5))) + 0.5


@pytest.fixture
def new(rng, X):
    return rng.normal(size=(40, X.shape[1])) + 0.5


@pytest.fixture
def numbers(rng, X):
    return 3 + X @ rng.normal(size=X.shape[1]) + np.sin(2 * X[:, 0]) + rng.normal(0, 0.3, len(X))


@pytest.fixture(params=[2, 3])
def labels(request, numbers):
    edges = np.quantile(numbers, np.arange(1, request.param) / request.param)
    return np.array(["low", "middle", "high"])[np.digitize(numbers, edges)]


def assert_same(plain, library, X, y, new, method="predict", atol=1e-8):
    ours, theirs = (getattr(model.fit(X, y), method)(new) for model in (plain, library))
    if ours.dtype.kind == "f":
        assert_allclose(ours, theirs, atol=atol)
    else:
        assert_array_equal(ours, theirs)


def test_linear(X, numbers, new):
    assert_same(linear.LinearRegression(), linear_model.LinearRegression(), X, numbers, new)


@pytest.mark.parametrize(
    "arguments", [{}, {"max_depth": 2}, {"min_samples_leaf": 5}, {"criterion": "entropy"}], ids=str
)
def test_classification_tree(X, labels, new, arguments):
    models = plain_tree.DecisionTreeClassifier(**arguments), tree.DecisionTreeClassifier(**arguments)
    assert_same(*models, X.round(1), labels, new, "predict_proba")
    assert_same(*models, X, labels, new)


@pytest.mark.parametrize("arguments", [{}, {"max_depth": 3}, {"min_samples_leaf": 5}], ids=str)
def test_regression_tree(X, numbers, new, arguments):
    models = plain_tree.DecisionTreeRegressor(**arguments), tree.DecisionTreeRegressor(**arguments)
    assert_same(*models, X, numbers, new)


def test_kmeans_from_the_same_start(X, new):
    plain = kmeans.KMeans(4)
    next(plain.steps(X))
    assert_same(plain, cluster.KMeans(4, init=plain.cluster_centers_, n_init=1, tol=0), X, None, new)
