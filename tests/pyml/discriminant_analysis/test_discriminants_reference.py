import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import discriminant_analysis as theirs
from sklearn.datasets import load_breast_cancer, load_digits, load_wine

from pyml import discriminant_analysis as ours

WINE = load_wine(return_X_y=True)
DATA = {"wine": WINE, "cancer": load_breast_cancer(return_X_y=True), "digits": load_digits(return_X_y=True)}
ANSWERS = ("predict", "predict_proba", "decision_function")


def fitted_pair(name, data, arguments):
    return [getattr(module, name)(store_covariance=True, **arguments).fit(*data) for module in (ours, theirs)]


@pytest.mark.parametrize(
    ("data", "arguments"),
    [
        *((data, {}) for data in DATA),
        *(("wine", {"solver": solver, "priors": [0.2, 0.3, 0.5]}) for solver in ("svd", "lsqr", "eigen")),
        *((data, {"solver": "lsqr", "shrinkage": share}) for data in DATA for share in (0.3, "auto")),
    ],
    ids=str,
)
def test_lda(data, arguments):
    own, other = fitted_pair("LinearDiscriminantAnalysis", DATA[data], arguments)
    for name in ("priors_", "means_", "covariance_", "coef_", "intercept_"):
        assert_allclose(getattr(own, name), getattr(other, name), rtol=1e-6, atol=1e-8, err_msg=name)
    for name in ANSWERS:
        assert_allclose(getattr(own, name)(DATA[data][0]), getattr(other, name)(DATA[data][0]), atol=1e-6)


@pytest.mark.parametrize(("data", "solver"), [*((data, "svd") for data in DATA), ("wine", "eigen")])
def test_the_discriminants_agree_up_to_their_signs(data, solver):
    own, other = fitted_pair("LinearDiscriminantAnalysis", DATA[data], {"solver": solver})
    places, expected = own.transform(DATA[data][0]), other.transform(DATA[data][0])
    assert_allclose(places * np.sign((places * expected).sum(axis=0)), expected, atol=1e-6)
    assert_allclose(own.explained_variance_ratio_, other.explained_variance_ratio_)


@pytest.mark.parametrize(
    ("data", "arguments"),
    [
        ("wine", {}),
        ("wine", {"priors": [0.2, 0.3, 0.5]}),
        ("cancer", {"tol": 1e-9}),
        ("digits", {"reg_param": 0.1}),
        *(("wine", {"solver": "eigen", "shrinkage": share}) for share in (0.3, "auto")),
    ],
    ids=str,
)
def test_qda(data, arguments):
    own, other = fitted_pair("QuadraticDiscriminantAnalysis", DATA[data], arguments)
    for name in ("priors_", "means_", "covariance_", "scalings_"):
        assert_allclose(getattr(own, name), getattr(other, name), rtol=1e-6, atol=1e-8, err_msg=name)
    for name in ANSWERS:
        X = DATA[data][0]
        assert_allclose(getattr(own, name)(X), getattr(other, name)(X), rtol=1e-7, atol=1e-7)
