"""Column-shaped targets in the tools around a model, dense stand-ins for sparse results, and random draws."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._saving import from_text, to_text
from pyml.datasets import make_classification, make_regression
from pyml.feature_extraction.text import TfidfVectorizer
from pyml.frozen import FrozenEstimator
from pyml.inspection import partial_dependence, permutation_importance, shapley_values
from pyml.linear_model import LinearRegression
from pyml.metrics import make_scorer
from pyml.model_selection import ConformalRegressor, GridSearchCV, RepeatedStratifiedKFold, cross_val_score
from pyml.neighbors import KNeighborsRegressor

X, y = make_regression(40, 3, noise=30, random_state=0)
BY_HAND = make_scorer(lambda truth, predicted: np.mean((truth - predicted) ** 2))


@pytest.mark.parametrize("kind", [LinearRegression, KNeighborsRegressor])
@pytest.mark.parametrize(
    "tool",
    [
        lambda model, target: cross_val_score(model, X, target, scoring=BY_HAND),
        lambda model, target: (
            permutation_importance(model, X, target, scoring=BY_HAND, random_state=0).importances
        ),
        lambda model, _: partial_dependence(model, X, [0], grid_resolution=3).average,
        lambda model, _: shapley_values(model, X[:2], X[:9]),
        lambda model, _: ConformalRegressor(FrozenEstimator(model)).fit(X, y).predict_interval(X),
    ],
    ids=["cross-validation", "permutation", "dependence", "shapley", "intervals"],
)
def test_a_tool_answers_alike_for_a_flat_and_a_column_target(kind, tool):
    flat, column = (tool(kind().fit(X, target), target) for target in (y, y[:, None]))
    assert flat.shape == column.shape
    assert_allclose(flat, column)


def test_the_shape_of_the_target_lasts_through_a_search_and_a_file_but_not_a_refit():
    search = GridSearchCV(LinearRegression(), {"fit_intercept": [True]}).fit(X, y[:, None].tolist())
    model = from_text(to_text(search))[0].best_estimator_
    assert model.predict(X).shape == (40, 1)
    assert model.fit(X, y).predict(X).shape == (40,)


def test_word_weights_have_toarray_and_are_otherwise_a_plain_array():
    weights = TfidfVectorizer().fit_transform(["red apple", "red pear"])
    assert type(weights.toarray()) is type(weights[:1].toarray()) is type(weights @ weights.T) is np.ndarray
    assert type(weights.sum()) is np.float64
    assert repr(weights) == repr(weights.toarray())


def test_a_regression_problem_follows_its_weights():
    rows, target, weights = make_regression(50, 8, n_informative=3, bias=2, coef=True, random_state=1)
    assert np.count_nonzero(weights) == 3
    assert_allclose(target, rows @ weights + 2)


def test_a_classification_problem_has_the_asked_structure():
    settings = {"n_informative": 3, "n_repeated": 1, "n_classes": 3, "n_clusters_per_class": 1, "flip_y": 0}
    rows, labels = make_classification(3000, 8, weights=[0.5, 0.3], shuffle=False, random_state=0, **settings)
    assert np.bincount(labels).tolist() == [1500, 900, 600]
    assert [np.linalg.matrix_rank(rows[:, :width]) for width in (3, 6, 8)] == [3, 3, 5]
    means = np.array([rows[labels == label].mean(axis=0) for label in range(3)])
    assert_allclose(np.abs(means[:, [0, 1, 2, 6, 7]]), [[1, 1, 1, 0, 0]] * 3, atol=0.15)
    with pytest.raises(ValueError, match="Raise n_informative"):
        make_classification(n_classes=3)


def test_each_repeat_is_another_stratified_partition():
    labels, folds = np.arange(40) % 4 == 0, RepeatedStratifiedKFold(n_splits=2, n_repeats=3, random_state=0)
    tests = np.array([test for _, test in folds.split(X, labels)])
    assert len(np.unique(tests, axis=0)) == folds.get_n_splits() == 6
    assert (labels[tests].sum(axis=1) == 5).all()
    assert_array_equal(np.sort(tests.reshape(3, 40)), [np.arange(40)] * 3)
    assert_array_equal(tests, [test for _, test in folds.split(X, labels)])
