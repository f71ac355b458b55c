import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.base import fitting
from pyml.datasets import load_iris, make_blobs
from pyml.exceptions import ConvergenceWarning
from pyml.mixture import GaussianMixture
from pyml.textbook import kmeans, mixture

KINDS = ["full", "tied", "diag", "spherical"]
X = load_iris(return_X_y=True)[0]


def test_two_far_pairs_by_hand():
    rows = [[0.0], [2], [100], [104]]
    model = GaussianMixture(2, reg_covar=0, random_state=0).fit(rows)
    order = model.means_[:, 0].argsort()
    assert_allclose([model.means_[order, 0], model.covariances_[order, 0, 0]], [[1, 102], [1, 4]])
    # Each row lies one standard deviation from its mean, and there are five parameters.
    log_likelihood = 4 * (np.log(0.5) - 0.5 - np.log(2 * np.pi) / 2) - 2 * np.log(2)
    assert model.bic(rows) == pytest.approx(5 * np.log(4) - 2 * log_likelihood)


@pytest.mark.parametrize("start", ["kmeans", "random"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_steps_alternate_and_never_lower_the_likelihood(kind, start):
    model = GaussianMixture(3, covariance_type=kind, reg_covar=0, init_params=start, n_init=2, random_state=0)
    steps = [(step.kind, step.snapshot().score(X)) for step in fitting(model, X) if step.kind]
    kinds, scores = zip(*steps, strict=True)
    assert kinds == ("start", *("expectation", "maximisation") * model.n_iter_, "expectation")
    assert np.diff(scores).min() > -1e-12
    assert scores[-1] == model.score(X)
    assert (model.labels_ == model.predict(X)).all()


@pytest.mark.parametrize("kind", KINDS)
def test_the_textbook_takes_the_same_steps(kind):
    plain = mixture.GaussianMixture(3, kind)
    next(plain.steps(X))
    precisions = np.linalg.inv(plain.covariances_)
    shaped = [precisions, precisions[0], precisions.diagonal(0, 1, 2), precisions[:, 0, 0]][KINDS.index(kind)]
    start = {"weights_init": plain.weights_, "means_init": plain.means_, "precisions_init": shaped}
    assert_allclose(plain.means_, kmeans.KMeans(3).fit(X).cluster_centers_)
    library = GaussianMixture(3, covariance_type=kind, **start).fit(X)
    assert_allclose(plain.fit(X).predict_proba(X), library.predict_proba(X), atol=1e-8)


def test_bic_is_lowest_at_the_true_count():
    rows, _ = make_blobs(300, centers=[[0, 0], [6, 0], [0, 6]], random_state=0)
    assert np.argmin([GaussianMixture(k, random_state=0).fit(rows).bic(rows) for k in range(1, 7)]) == 2


@pytest.mark.parametrize("kind", KINDS)
def test_samples_have_the_fitted_moments(kind):
    model = GaussianMixture(2, covariance_type=kind, random_state=0).fit(X)
    rows, labels = model.sample(20_000)
    for index, (weight, mean, covariance) in enumerate(zip(*model._gaussians(), strict=True)):
        assert np.mean(labels == index) == pytest.approx(weight, abs=0.02)
        assert_allclose(rows[labels == index].mean(axis=0), mean, atol=0.03)
        assert_allclose(np.cov(rows[labels == index].T), covariance, atol=0.03)


@pytest.mark.parametrize("kind", KINDS)
def test_fewer_distinct_rows_than_components_leave_some_empty(kind):
    rows = np.repeat([[0.0, 1], [5, 1]], 4, axis=0)
    model = GaussianMixture(4, covariance_type=kind, random_state=0).fit(rows)
    assert_allclose(np.sort(model.weights_), [0, 0, 0.5, 0.5], atol=1e-9)
    with pytest.raises(ValueError, match="Raise reg_covar"):
        model.set_params(reg_covar=0).fit(rows)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"n_components": 151}, "only 150"),
        ({"covariance_type": "round"}, "covariance_type must be one of"),
        ({"weights_init": [0.5]}, "sum to 1"),
        ({"means_init": [1, 2]}, r"shape \(1, 4\)"),
        ({"precisions_init": [-np.eye(4)]}, "positive definite"),
    ],
)
def test_bad_settings_are_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        GaussianMixture(**arguments).fit(X)


def test_it_warns_when_it_stops_early():
    with pytest.warns(ConvergenceWarning, match="Raise max_iter"):
        assert not GaussianMixture(3, max_iter=2, random_state=0).fit(X).converged_
