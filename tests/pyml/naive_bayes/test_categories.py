import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.datasets import load_table
from pyml.exceptions import DataConversionWarning
from pyml.naive_bayes import BernoulliNB, CategoricalNB, MixedNB
from pyml.preprocessing import OrdinalEncoder
from pyml.textbook import naive_bayes

RANDOM = np.random.default_rng(0)
y = RANDOM.integers(3, size=60)
X = np.column_stack(
    [RANDOM.integers(4, size=60), RANDOM.normal(y), RANDOM.random(60) < y / 3, RANDOM.normal(y)]
)


@pytest.mark.parametrize("model", [CategoricalNB(alpha=0), MixedNB(categorical_features=range(4), alpha=0)])
def test_mitchells_day_is_no_day_for_tennis(model):
    """Machine Learning (1997), section 6.9.1: a sunny, cool, humid and windy day."""
    table = load_table("weather")
    encoder = OrdinalEncoder().fit(np.asarray(table.drop(table.columns[-1])))
    model.fit(encoder.transform(np.asarray(table.drop(table.columns[-1]))), table[table.columns[-1]])
    windy = table[table.columns[3]][1]
    day = encoder.transform([["sunny", "cool", "high", windy]])
    assert_allclose(np.exp(model.predict_joint_log_proba(day)), [[0.0206, 0.0053]], atol=5e-5)


def test_an_absent_feature_is_evidence_for_bernoulli():
    model = BernoulliNB().fit([[3], [1], [0], [0]], list("aabb"))
    assert_allclose(model.predict_proba([[0], [9]]), [[1 / 4, 3 / 4], [3 / 4, 1 / 4]])
    assert_allclose(model.set_params(alpha=0).fit([[1], [0]], list("ab")).predict_proba([[0]]), [[0, 1]])


def test_bernoulli_takes_an_alpha_for_each_feature():
    model = BernoulliNB(alpha=[1, 2]).fit([[1, 1], [0, 0]], list("ab"))
    assert_allclose(np.exp(model.feature_log_prob_), [[2 / 3, 3 / 5], [1 / 3, 2 / 5]])


def test_values_that_are_no_levels_are_not_misread():
    with pytest.raises(ValueError, match=r"only 0 to 1\. Set min_categories"):
        CategoricalNB().fit([[0], [1]], [0, 1]).predict([[2]])
    with pytest.raises(ValueError, match="Number the levels from 0"):
        CategoricalNB().fit([[0], [1e12]], [0, 1])
    with pytest.warns(DataConversionWarning, match="rounds down"):
        CategoricalNB().fit([[0.5], [1]], [0, 1])
    with pytest.raises(ValueError, match="only 0 and 1"):
        BernoulliNB(binarize=None).fit([[0], [2]], [0, 1])
    with pytest.raises(ValueError, match="level numbers from 0"):
        MixedNB(categorical_features=[1]).fit(X, y)


@pytest.mark.parametrize(("column", "value"), [(0, np.nan), (0, 7), (1, np.nan), (2, np.nan)])
def test_a_missing_value_or_new_level_is_left_out_of_the_product(column, value):
    spoiled, others = X.copy(), np.delete(X, column, axis=1)
    spoiled[:, column] = value
    without = MixedNB(categorical_features=[0] if column else None, var_smoothing=0).fit(others, y)
    model = MixedNB(categorical_features=[0], var_smoothing=0).fit(X, y)
    assert_allclose(model.predict_proba(spoiled), without.predict_proba(others))


def test_a_row_that_no_class_can_have_still_gets_an_answer():
    model = MixedNB(alpha=0).fit([[0, 0, 0], [1, 1, 1]], list("ab"))
    assert model.predict([[0, 0, 1], [0, 1, 1]]).tolist() == ["a", "b"]


def test_the_textbook_agrees():
    gappy = np.where(np.random.default_rng(1).random(X.shape) < 0.1, np.nan, X)
    arguments = {"categorical_features": [0], "alpha": 0.5, "var_smoothing": 0.01}
    models = (build(**arguments).fit(gappy, y) for build in (MixedNB, naive_bayes.MixedNB))
    assert_allclose(*(model.predict_proba(gappy) for model in models))
