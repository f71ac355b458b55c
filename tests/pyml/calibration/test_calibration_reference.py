import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import calibration, frozen, isotonic, linear_model, naive_bayes
from sklearn.datasets import make_classification

from pyml.calibration import CalibratedClassifierCV, calibration_curve
from pyml.frozen import FrozenEstimator
from pyml.isotonic import IsotonicRegression
from pyml.linear_model import LogisticRegression
from pyml.naive_bayes import GaussianNB

RANDOM = np.random.default_rng(0)
WEIGHTS = RANDOM.uniform(0.2, 3, 240)
PAIRS = {
    "probabilities": (GaussianNB(), naive_bayes.GaussianNB()),
    "decision values": (
        LogisticRegression(tol=1e-12),
        linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12),
    ),
}


@pytest.mark.parametrize("ensemble", [True, False])
@pytest.mark.parametrize("method", ["sigmoid", "isotonic", "temperature"])
@pytest.mark.parametrize(("n_classes", "weights"), [(2, None), (3, WEIGHTS)])
@pytest.mark.parametrize("scores", PAIRS)
def test_probabilities_match(scores, n_classes, weights, method, ensemble):
    X, y = make_classification(300, 6, n_informative=3, n_classes=n_classes, flip_y=0.2, random_state=1)
    settings = {"method": method, "ensemble": ensemble, "cv": 3}
    ours = CalibratedClassifierCV(PAIRS[scores][0], **settings).fit(X[:240], y[:240], weights)
    theirs = calibration.CalibratedClassifierCV(PAIRS[scores][1], **settings).fit(X[:240], y[:240], weights)
    assert_allclose(ours.predict_proba(X[240:]), theirs.predict_proba(X[240:]), atol=1e-4)


def test_a_frozen_model_matches_in_either_library():
    X, y = make_classification(200, 5, random_state=0)
    model = GaussianNB().fit(X[:100], y[:100])
    expected = calibration.CalibratedClassifierCV(frozen.FrozenEstimator(model)).fit(X[100:], y[100:])
    for calibrator in (CalibratedClassifierCV, calibration.CalibratedClassifierCV):
        found = calibrator(FrozenEstimator(model), ensemble=False).fit(X[100:], y[100:])
        assert_allclose(found.predict_proba(X), expected.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_the_curve_matches(strategy):
    p = RANDOM.random(200).round(1)
    y, settings = RANDOM.random(200) < p, {"n_bins": 10, "strategy": strategy}
    assert_allclose(calibration_curve(y, p, **settings), calibration.calibration_curve(y, p, **settings))


@pytest.mark.parametrize(
    "settings", [{}, {"increasing": "auto"}, {"increasing": False, "y_min": -1, "out_of_bounds": "clip"}]
)
def test_isotonic_regression_matches(settings):
    x, grid = RANDOM.normal(size=240).round(1), np.linspace(-4, 4, 50)
    y = RANDOM.normal(size=240) + (-x if settings else x)
    ours = IsotonicRegression(**settings).fit(x, y, WEIGHTS)
    assert_allclose(
        ours.predict(grid), isotonic.IsotonicRegression(**settings).fit(x, y, WEIGHTS).predict(grid)
    )
