"""DBSCAN gives scikit-learn's labels, row for row."""

import numpy as np
import pytest
from sklearn import cluster

from pyml.cluster import DBSCAN
from pyml.datasets import load_iris, make_moons
from pyml.metrics import pairwise_distances

MOONS = make_moons(700, noise=0.12, random_state=0)[0]


def check(X, sample_weight=None, **arguments):
    ours = DBSCAN(**arguments).fit(X, sample_weight=sample_weight)
    theirs = cluster.DBSCAN(**arguments).fit(X, sample_weight=sample_weight)
    for name in ("labels_", "core_sample_indices_", "components_"):
        np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name), err_msg=name)
    return ours


def test_the_arguments_and_defaults_are_the_same():
    assert DBSCAN().get_params() == cluster.DBSCAN().get_params()


@pytest.mark.parametrize("min_samples", [1, 3, 5, 10, 200])
@pytest.mark.parametrize("eps", [0.2, 0.3, 0.4, 0.5, 1])
def test_iris_whose_rounded_values_put_many_pairs_at_exactly_eps(eps, min_samples):
    check(load_iris(return_X_y=True)[0], eps=eps, min_samples=min_samples)


@pytest.mark.parametrize(
    "arguments",
    [
        {"algorithm": "ball_tree", "leaf_size": 5, "n_jobs": 1},
        {"metric": "manhattan"},
        {"metric": "chebyshev"},
        {"metric": "minkowski", "p": 3},
        {"metric": "cosine", "eps": 1e-4},
        {"metric": "mahalanobis", "metric_params": {"VI": np.diag([2.0, 0.5])}, "algorithm": "brute"},
    ],
)
def test_each_metric(arguments):
    labels = check(MOONS, **{"eps": 0.08} | arguments).labels_
    assert labels.min() == -1
    assert labels.max() > 1


def test_weights_and_precomputed_distances():
    check(MOONS, np.random.default_rng(0).integers(0, 4, len(MOONS)), eps=0.08)
    check(pairwise_distances(MOONS), eps=0.08, metric="precomputed")
