import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.datasets import load_iris
from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.textbook import lda, qda

X, y = load_iris(return_X_y=True)
BOTH = [LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis]
REDUNDANT = np.column_stack([X, np.full(150, 0.1), X[:, 0] - 2 * X[:, 1]])


def test_one_feature_by_hand():
    rows, labels = [[0.0], [2], [4], [10]], list("aabb")
    # The means are 1 and 7, and the variances 1 and 9, or 5 when pooled.
    linear = LinearDiscriminantAnalysis().fit(rows, labels)
    assert_allclose([linear.coef_[0, 0], linear.intercept_[0]], [6 / 5, -4 * 6 / 5])
    assert_allclose(linear.transform([[9]]), [[5**0.5]])
    quadratic = QuadraticDiscriminantAnalysis().fit(rows, labels)
    assert_allclose(quadratic.decision_function([[4]]), [(9 - 1) / 2 - np.log(3)])


def test_constant_and_collinear_columns_change_nothing_in_lda():
    plain, padded = LinearDiscriminantAnalysis().fit(X, y), LinearDiscriminantAnalysis().fit(REDUNDANT, y)
    assert_allclose(padded.predict_proba(REDUNDANT), plain.predict_proba(X), atol=1e-9)
    assert_allclose(np.abs(padded.transform(REDUNDANT)), np.abs(plain.transform(X)), atol=1e-9)


def test_lda_predicts_the_priors_where_nothing_varies():
    model = LinearDiscriminantAnalysis().fit(np.ones((4, 2)), [0, 1, 1, 1])
    assert_allclose(model.predict_proba([[3, 4]]), [[0.25, 0.75]])
    assert model.transform([[3, 4]]) == [[0]]


@pytest.mark.parametrize(("rows", "cause"), [(REDUNDANT, "constant or is a sum"), (X[:101], "has 1 sample")])
def test_qda_needs_regularisation_for_a_singular_class(rows, cause):
    labels = y[: len(rows)]
    with pytest.raises(ValueError, match=f"{cause}.*Raise reg_param"):
        QuadraticDiscriminantAnalysis().fit(rows, labels)
    assert QuadraticDiscriminantAnalysis(reg_param=0.01).fit(rows, labels).score(rows, labels) > 0.95


@pytest.mark.parametrize("build", BOTH)
def test_units_do_not_matter(build):
    other = X * [1e-6, 1, 1e6, 1] + [0, 1e4, 0, 0]
    assert_allclose(build().fit(other, y).predict_proba(other), build().fit(X, y).predict_proba(X), atol=1e-7)


@pytest.mark.parametrize("build", BOTH)
@pytest.mark.parametrize("priors", [[0, 1], [1, 0]])
def test_a_class_of_prior_zero_is_never_predicted(build, priors):
    assert_allclose(build(priors=priors).fit(X[50:], y[50:]).predict_proba(X[::50]), [priors] * 3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({"n_components": 3}, "only 2"), ({"shrinkage": 2}, "at most 1"), ({"priors": [1, 1, 1]}, "sum to 1")],
)
def test_bad_settings_are_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        LinearDiscriminantAnalysis(**arguments).fit(X, y)


@pytest.mark.parametrize(("rows", "share"), [(X, 0), (REDUNDANT, 0.2)])
def test_the_textbook_agrees(rows, share):
    plain = lda.LinearDiscriminantAnalysis(share).fit(rows, y)
    library = LinearDiscriminantAnalysis(shrinkage=share).fit(rows, y)
    assert_allclose(plain.predict_proba(rows), library.predict_proba(rows), atol=1e-9)
    assert_allclose(np.abs(plain.transform(rows)), np.abs(library.transform(rows)), atol=1e-9)
    curved = (build(reg_param=share) for build in (qda.QuadraticDiscriminantAnalysis, BOTH[1]))
    assert_allclose(*(model.fit(rows, y).predict_proba(rows) for model in curved), atol=1e-9)
