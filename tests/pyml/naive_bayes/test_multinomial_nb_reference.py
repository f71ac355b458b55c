import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import naive_bayes

from pyml.naive_bayes import MultinomialNB


@pytest.mark.parametrize(
    "settings", [{}, {"alpha": np.arange(1, 9) / 4}, {"fit_prior": False}, {"class_prior": [0.1, 0.2, 0.7]}]
)
def test_matches_scikit_learn(settings):
    random = np.random.default_rng(0)
    X, y, weights = random.poisson(1, (60, 8)), random.integers(3, size=60), random.random(60)
    ours = MultinomialNB(**settings).fit(X, y, weights)
    theirs = naive_bayes.MultinomialNB(**settings).fit(X, y, weights)
    for method in ("predict", "predict_proba", "predict_joint_log_proba"):
        assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X))
