"""From the same start, EM takes scikit-learn's steps."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import mixture
from sklearn.datasets import load_iris

from pyml.mixture import GaussianMixture

X = load_iris().data
PRECISIONS = {"full": [np.eye(4)] * 3, "tied": np.eye(4), "diag": np.ones((3, 4)), "spherical": np.ones(3)}


@pytest.mark.parametrize("kind", PRECISIONS)
def test_the_same_start_gives_the_same_model(kind):
    start = {
        "weights_init": [0.2, 0.3, 0.5],
        "means_init": X[[0, 60, 120]],
        "precisions_init": PRECISIONS[kind],
    }
    ours, theirs = (
        build(3, covariance_type=kind, reg_covar=0.01, tol=1e-5, **start).fit(X)
        for build in (GaussianMixture, mixture.GaussianMixture)
    )
    assert (ours.n_iter_, ours.converged_) == (theirs.n_iter_, True)
    for name in (
        "weights_",
        "means_",
        "covariances_",
        "precisions_",
        "precisions_cholesky_",
        "lower_bounds_",
    ):
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-8, atol=1e-10, err_msg=name)
    for name in ("predict", "predict_proba", "score_samples", "score", "bic", "aic"):
        assert_allclose(getattr(ours, name)(X), getattr(theirs, name)(X), atol=1e-8, err_msg=name)


@pytest.mark.parametrize("start", ["kmeans", "k-means++", "random_from_data"])
def test_its_own_starts_reach_the_same_likelihood(start):
    arguments = {"n_init": 10, "tol": 1e-6, "reg_covar": 1e-3, "max_iter": 500, "random_state": 0}
    ours = GaussianMixture(3, init_params=start, **arguments).fit(X)
    assert ours.score(X) == pytest.approx(mixture.GaussianMixture(3, **arguments).fit(X).score(X), abs=1e-4)
