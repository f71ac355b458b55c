import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._saving import from_text, to_text
from pyml.base import fitting
from pyml.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from pyml.metrics import log_loss
from tests.support.penguin_pipeline import PENGUINS

ONE_STUMP = {"max_iter": 1, "learning_rate": 1, "max_leaf_nodes": 2, "min_samples_leaf": 1}
LINE = [[0], [1], [2], [3]]


def stump(**settings):
    return HistGradientBoostingRegressor(**ONE_STUMP | settings)


def test_a_leaf_takes_a_damped_newton_step():
    # The mean is 4, so each half has the gradients ±6 in all, over 2 + λ.
    model = stump(l2_regularization=1).fit(LINE, [0, 2, 6, 8])
    assert_allclose(model.predict([[1.5], [1.51]]), [2, 6])
    # At p = ½, each half has G = ±1 and H = ½.
    classifier = HistGradientBoostingClassifier(**ONE_STUMP).fit(LINE, [0, 0, 1, 1])
    assert_allclose(classifier.decision_function(LINE), [-2, -2, 2, 2])


def test_the_leaf_that_gains_most_is_split_first():
    model = stump(max_leaf_nodes=3).fit(LINE, [0, 2, 100, 110])
    assert_allclose(model.predict(LINE), [1, 1, 100, 110])
    assert_allclose(model.estimators_[0, 0].tree_.decreases(), [104**2, 0, 50, 0, 0], atol=1e-9)


@pytest.mark.parametrize("y", [[0, 0, 9, 9, 0], [0, 0, 9, 9, 9], [0, 0, 0, 0, 9]])
def test_missing_values_go_left_or_right_or_alone(y):
    X = [*LINE, [np.nan]]
    assert_allclose(stump().fit(X, y).predict(X), y, atol=1e-12)


@pytest.mark.parametrize(("y", "expected"), [([1, 1, 1, 9], 1), ([1, 9, 9, 9], 9)])
def test_a_first_missing_value_follows_the_majority(y, expected):
    assert_allclose(stump().fit(LINE, y).predict([[np.nan]]), [expected])


def test_complete_rows_get_the_same_answer_with_or_without_an_incomplete_one_beside_them():
    X = np.random.default_rng(0).normal(size=(3000, 2))
    X[::3, 0] = np.nan
    model = stump(max_iter=12, max_leaf_nodes=4).fit(X, np.nan_to_num(X, nan=5).sum(axis=1))
    is_complete = ~np.isnan(X[:, 0])
    assert_array_equal(model.predict(X[is_complete]), model.predict(X)[is_complete])


def test_one_split_takes_any_subset_of_categories_and_unknown_ones_follow_the_missing():
    X = np.array(["a", "b", "c", "d", None], dtype=object).repeat(12)[:, None]
    model = stump(categorical_features=[0]).fit(X, np.repeat([1, 9, 1, 9, 1], 12))
    assert_allclose(model.predict([["a"], ["b"], ["c"], ["d"], [None], ["new"]]), [1, 9, 1, 9, 1, 1])
    with pytest.raises(ValueError, match="4 categories, but max_bins allows 3"):
        model.set_params(max_bins=3).fit(X, np.arange(60))


def test_bins_hold_equal_shares_of_the_rows():
    X = np.arange(8.0)[:, None] ** 2
    model = stump(max_bins=4, max_leaf_nodes=None).fit(X, np.arange(8))
    assert_allclose(model.predict(X), np.repeat([0.5, 2.5, 4.5, 6.5], 2))


def test_the_leaves_of_a_deep_tree_on_many_features_hold_the_means_of_their_rows():
    random = np.random.default_rng(0)
    X = random.normal(size=(1500, 40))
    y = X[:, -3:].sum(axis=1) + random.normal(size=1500)
    model = stump(max_leaf_nodes=None, min_samples_leaf=3, max_bins=16).fit(X, y)
    _, leaves = np.unique(model.estimators_[0, 0].apply(X), return_inverse=True)
    assert_allclose(model.predict(X), (np.bincount(leaves, y) / np.bincount(leaves))[leaves], atol=1e-9)


def test_a_constant_target_or_an_empty_feature_makes_no_split():
    assert stump().fit(LINE, [0.1] * 4).estimators_[0, 0].n_leaves == 1
    assert_allclose(stump().fit([[np.nan]] * 4, [1, 2, 3, 6]).predict([[0]]), [3])


def test_early_stopping_ends_when_the_validation_score_stalls():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(200, 2)), random.integers(2, size=200)
    model = HistGradientBoostingClassifier(early_stopping=True, n_iter_no_change=3, random_state=0).fit(X, y)
    scores = model.validation_score_
    assert len(scores) == len(model.train_score_) == model.n_iter_ + 1 < 30
    assert scores[-3:].max() <= scores[-4] + model.tol
    assert model._facts_[0]["n_rows"] == 180


def test_a_table_needs_no_preparation_and_each_step_is_a_model():
    table, species = PENGUINS.drop("species"), PENGUINS["species"]
    model = HistGradientBoostingClassifier(max_iter=4)
    steps = [(step.facts["loss"], step.snapshot()) for step in fitting(model, table, species) if step.kind]
    assert model.is_categorical_.tolist() == [kind == "category" for kind in table.kinds.values()]
    for (loss, snapshot), staged in zip(steps, model.staged_predict_proba(table), strict=True):
        assert_array_equal(snapshot.predict_proba(table), staged)
        assert_allclose(loss, log_loss(species, staged))
    assert model.score(table, species) > 0.95
    assert_array_equal(from_text(to_text(model)).model.predict_proba(table), staged)
