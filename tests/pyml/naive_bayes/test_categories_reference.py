import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import naive_bayes as theirs

from pyml import naive_bayes as ours

RANDOM = np.random.default_rng(0)
y, WEIGHTS = RANDOM.integers(3, size=90), RANDOM.random(90)
LEVELS = np.minimum(RANDOM.integers([2, 3, 5], size=(90, 3)), y[:, None] + 1)
NUMBERS = RANDOM.normal(size=(90, 2)) + y[:, None]
SHARED = [{}, {"alpha": 0.2, "fit_prior": False}, {"class_prior": [0.1, 0.2, 0.7]}]


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["equal", "weighted"])
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        *(("CategoricalNB", one) for one in [*SHARED, {"min_categories": 6}, {"min_categories": [1, 4, 2]}]),
        *(("BernoulliNB", one) for one in [*SHARED, {"binarize": 1.0}]),
    ],
    ids=str,
)
def test_it_equals_scikit_learn(name, arguments, weights):
    own, other = (getattr(module, name)(**arguments).fit(LEVELS, y, weights) for module in (ours, theirs))
    for method in ("predict", "predict_proba", "predict_joint_log_proba"):
        assert_allclose(getattr(own, method)(LEVELS), getattr(other, method)(LEVELS))
    for mine, expected in zip(own.feature_log_prob_, other.feature_log_prob_, strict=True):
        assert_allclose(mine, expected)


def test_the_mixed_model_is_the_product_of_three_of_theirs():
    flags = LEVELS[:, :1]
    X = np.column_stack([LEVELS[:, 1], NUMBERS[:, 0], flags, LEVELS[:, 2], NUMBERS[:, 1]])
    own = ours.MixedNB(categorical_features=[0, 3], alpha=0.5, var_smoothing=0).fit(X, y, WEIGHTS)
    parts = [
        (theirs.CategoricalNB(alpha=0.5), LEVELS[:, 1:]),
        (theirs.BernoulliNB(alpha=0.5), flags),
        (theirs.GaussianNB(var_smoothing=0), NUMBERS),
    ]
    joint = sum(model.fit(part, y, WEIGHTS).predict_joint_log_proba(part) for model, part in parts)
    assert_allclose(own.predict_joint_log_proba(X), joint - 2 * np.log(own.class_prior_))
