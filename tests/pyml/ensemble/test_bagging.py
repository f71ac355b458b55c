"""Bagging and random forests."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._core.steps import run
from pyml.base import fitting
from pyml.ensemble import BaggingClassifier, BaggingRegressor, RandomForestClassifier, RandomForestRegressor
from pyml.linear_model import LinearRegression, LogisticRegression
from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor
from pyml.pipeline import make_pipeline
from pyml.preprocessing import StandardScaler
from pyml.svm import SVC
from pyml.tree import DecisionTreeRegressor, ID3Classifier
from tests.support.trees import classes, column, mixed_columns, problem

X, Z = problem(100)
Y = classes(Z, 3)


def test_a_bootstrap_of_100_rows_holds_63_4_percent_of_them():
    forest = RandomForestClassifier(500, max_depth=1, random_state=0).fit(X, Y)
    samples = forest.estimators_samples_
    assert {len(rows) for rows in samples} == {100}
    distinct = [len(set(rows)) for rows in samples]
    assert np.mean(distinct) == pytest.approx(63.4, abs=0.4)
    assert [step.facts["n_distinct"] for step in forest._replay_steps()] == distinct
    assert [member.tree_.n_node_samples[0] for member in forest.estimators_] == distinct


@pytest.mark.parametrize(
    "base", [LinearRegression(), KNeighborsRegressor(1), DecisionTreeRegressor(max_depth=1)]
)
@pytest.mark.parametrize("settings", [{}, {"max_features": 3, "max_samples": 0.5, "bootstrap": False}])
def test_the_prediction_is_the_mean_of_models_fitted_to_the_samples(base, settings):
    model = BaggingRegressor(base, 4, random_state=0, **settings).fit(X, Z)
    draws = zip(model.estimators_samples_, model.estimators_features_, strict=True)
    alone = [base.fit(X[rows][:, columns], Z[rows]).predict(X[:, columns]) for rows, columns in draws]
    assert_allclose(model.predict(X), np.mean(alone, axis=0), atol=1e-10)


@pytest.mark.parametrize("max_features", [2, None])
def test_trees_are_the_same_however_many_grow_together(max_features):
    table = mixed_columns(100, 0)
    few, many = (
        RandomForestClassifier(count, max_features=max_features, random_state=3).fit(table, Y)
        for count in (2, 9)
    )
    for alone, together in zip(few.estimators_, many.estimators_[:2], strict=True):
        assert_array_equal(alone.tree_.feature, together.tree_.feature)
        assert_array_equal(alone.tree_.threshold, together.tree_.threshold)


def test_snapshots_and_stages_are_the_smaller_forests():
    forest = RandomForestClassifier(4, random_state=0)
    live = [step.snapshot().predict_proba(X) for step in fitting(forest, X, Y) if step.kind]
    stages = zip(live, forest._replay_steps(), forest.staged_predict_proba(X), strict=True)
    for count, (during, step, staged) in enumerate(stages, start=1):
        smaller = RandomForestClassifier(count, random_state=0).fit(X, Y).predict_proba(X)
        for shares in (during, step.snapshot().predict_proba(X), staged):
            assert_array_equal(shares, smaller)
    assert_array_equal(list(forest.staged_predict(X))[-1], forest.predict(X))


def test_out_of_bag_answers_come_from_the_members_that_missed_the_row():
    forest = RandomForestRegressor(25, oob_score=True, random_state=0).fit(X, Z)
    missed = np.array([~np.isin(np.arange(100), rows) for rows in forest.estimators_samples_])
    answers = np.array([member.predict(X) for member in forest.estimators_])
    expected = (answers * missed).sum(axis=0) / missed.sum(axis=0)
    assert_allclose(forest.oob_prediction_, expected)
    assert forest.oob_score_ == pytest.approx(1 - np.mean((Z - expected) ** 2) / Z.var())
    errors = run(forest._out_of_bag_errors(X, Z))
    assert errors[0] == pytest.approx(np.mean((answers[0] - Z)[missed[0]] ** 2))
    assert errors[-1] == pytest.approx(np.mean((Z - expected) ** 2))
    assert not hasattr(next(forest._replay_steps()).snapshot(), "oob_score_")


def test_rows_never_out_of_bag_are_left_out_with_a_warning():
    with pytest.warns(UserWarning, match="never out of bag"):
        model = BaggingClassifier(n_estimators=2, oob_score=True, random_state=0).fit(X, Y)
    judged = ~np.isnan(model.oob_decision_function_[:, 0])
    labels = model.classes_[model.oob_decision_function_[judged].argmax(axis=1)]
    assert model.oob_score_ == pytest.approx(np.mean(labels == Y[judged]))


@pytest.mark.parametrize(
    "base",
    [
        None,
        LogisticRegression(),
        SVC(),
        ID3Classifier(),
        make_pipeline(StandardScaler(), KNeighborsClassifier(1)),
    ],
)
def test_columns_line_up_when_a_sample_lacks_a_class(base):
    x, y = column(-50, 0, 1, 2, 50, 51), list("abbbcc")
    model = BaggingClassifier(base, 30, max_samples=3, random_state=0).fit(x, y)
    shares = model.predict_proba(x)
    assert_allclose(shares.sum(axis=1), 1)
    with_a = np.mean([0 in rows for rows in model.estimators_samples_])
    assert 0 < shares[0, 0] <= with_a + 1e-12 < 1
    assert shares[5, 0] < shares[0, 0]


def test_a_base_model_may_take_text():
    table, y = [["red"], ["green"], ["blue"]] * 10, [0, 1, 1] * 10
    assert BaggingClassifier(ID3Classifier(), random_state=0).fit(table, y).predict(table).tolist() == y


@pytest.mark.parametrize("bootstrap", [True, False])
def test_rows_of_no_weight_are_never_seen(bootstrap):
    forest = RandomForestRegressor(5, bootstrap=bootstrap, random_state=0).fit(X, Z, Z > 0)
    assert forest.predict(X).min() > 0


@pytest.mark.parametrize("class_weight", ["balanced", "balanced_subsample", {False: 1, True: 9}])
def test_class_weights_even_out_the_classes(class_weight):
    forest = RandomForestClassifier(100, class_weight=class_weight, random_state=0)
    assert_allclose(forest.fit(0 * X, np.arange(100) < 10).predict_proba(X[:1]), [[0.5, 0.5]], atol=0.02)


def test_importances_find_the_column_and_share_it_between_twins():
    forest = RandomForestRegressor(60, random_state=0).fit(X[:, [0, 0, 1]], X[:, 0])
    assert_allclose(forest.feature_importances_, [0.5, 0.5, 0], atol=0.15)


def test_a_seeded_forest_is_the_same_on_every_platform():
    """The figures are those of a native run; the point is that Pyodide gives them too."""
    forest = pickle.loads(pickle.dumps(RandomForestClassifier(5, random_state=0).fit(X, Y)))
    assert [member.tree_.node_count for member in forest.estimators_] == [47, 53, 39, 53, 51]
    assert forest.predict_proba(problem(seed=1)[0])[:, 0].sum() == pytest.approx(47.0)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (RandomForestClassifier(0), "n_estimators"),
        (RandomForestClassifier(max_depth=0), "max_depth"),
        (RandomForestClassifier(bootstrap=False, oob_score=True), "bootstrap=True"),
        (RandomForestClassifier(bootstrap=False, max_samples=5), "bootstrap=True"),
        (RandomForestClassifier(max_samples=10**12), "max_samples"),
        (BaggingClassifier(max_samples=101, bootstrap=False), "at most 100"),
        (BaggingClassifier(max_features=0), "max_features"),
        (BaggingClassifier(LinearRegression()), "must be a classifier"),
        (BaggingClassifier(SVC), "instance"),
    ],
)
def test_a_bad_setting_is_named(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, Y)
