import numpy as np
import pytest


@pytest.fixture(params=range(2))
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
