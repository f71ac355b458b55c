"""An unknown level gets the mean of the answers for the known ones. Expected values are worked by hand."""

import numpy as np
import pytest

from pyml.cluster import KMeans
from pyml.compose import ColumnTransformer
from pyml.decomposition import PCA
from pyml.linear_model import LinearRegression, LogisticRegression
from pyml.mixture import GaussianMixture
from pyml.pipeline import Pipeline
from pyml.preprocessing import LevelAveragingPipeline, OneHotEncoder
from pyml.svm import SVC
from pyml.table import Table
from pyml.tree import DecisionTreeRegressor


def table(**columns):
    arrays = {name: np.array(values, dtype=object) for name, values in columns.items()}
    return Table(arrays, dict.fromkeys(columns, "category"))


def averaging(model, columns=("town", "size"), **encoding):
    encoder = OneHotEncoder(drop="first", handle_unknown="infrequent_if_exist", **encoding)
    return LevelAveragingPipeline([("encode", encoder), ("model", model)], list(columns))


# A quarter of the rows are in Ayr, and half are large.
X = table(town=["Ayr", "Bath", "Bath", "Bath"] * 4, size=["large"] * 8 + ["small"] * 8)
IN_AYR, IS_LARGE = X["town"] == "Ayr", X["size"] == "large"
NEW = table(town=["York", "Ayr", None, "Ayr", "York"], size=["large", "large", "small", "huge", None])


def test_a_tree_averages_its_leaves_over_one_or_several_columns():
    model = averaging(DecisionTreeRegressor()).fit(X, 80.0 * (IN_AYR & IS_LARGE))
    assert model.predict(NEW) == pytest.approx([20, 80, 0, 40, 10])
    assert model.score(NEW, [20, 80, 0, 40, 10]) == pytest.approx(1)


def test_a_table_may_have_other_columns_in_another_order():
    encoder = ColumnTransformer([("town", OneHotEncoder(drop="first"), ["town"])])
    model = LevelAveragingPipeline([("encode", encoder), ("model", LinearRegression())], ["town"])
    model.fit(X[["town"]], 8.0 * IN_AYR)
    assert model.predict(NEW[["size", "town"]]) == pytest.approx([2, 8, 2, 8, 2])


def test_arrays_work_by_position_and_known_rows_are_a_plain_pipelines():
    model = averaging(LinearRegression(), [0]).fit(np.asarray(X), 8.0 * IN_AYR)
    assert model.predict([["York", "large"], ["Ayr", "small"]]) == pytest.approx([2, 8])
    assert model.predict(np.asarray(X)).tolist() == Pipeline(model.steps).predict(np.asarray(X)).tolist()
    assert type(model[:-1]) is Pipeline


def test_labels_follow_the_mean_probability_or_decision_value_or_a_vote():
    logistic = averaging(LogisticRegression(C=1000)).fit(X, IN_AYR)
    assert logistic.predict_proba(NEW)[:, 1] == pytest.approx([0.25, 1, 0.25, 1, 0.25], abs=0.02)
    assert np.exp(logistic.predict_log_proba(NEW)) == pytest.approx(logistic.predict_proba(NEW))
    for model in (logistic, averaging(SVC(kernel="linear", C=100)).fit(X, IN_AYR)):
        assert model.predict(NEW).tolist() == [False, True, False, True, False]
    clusters = averaging(KMeans(2, random_state=0), ["town"])
    labels = clusters.fit_predict(X[["town"]])
    assert clusters.predict(NEW[["town"]]).tolist() == labels[[1, 0, 1, 0, 1]].tolist()


def test_an_unknown_level_is_projected_to_the_centre():
    model = averaging(PCA(1), ["town"])
    model.fit_transform(X[["town"]])
    assert np.abs(model.transform(NEW[["town"]])[:2, 0]) == pytest.approx([0, 0.75])


def test_a_missing_value_that_training_had_is_a_level():
    model = averaging(LinearRegression(), ["town"]).fit(table(town=["Ayr", None] * 2), [1.0, 5.0] * 2)
    assert model.predict(table(town=[None, "York"])) == pytest.approx([5, 3])


def test_many_combinations_are_sampled_in_proportion():
    first, second = np.arange(256) % 16, np.arange(256) // 16
    model = averaging(LinearRegression()).fit(
        table(town=list(map(str, first)), size=list(map(str, second))), first + 10.0 * second
    )
    assert model.predict(table(town=["York"] * 100, size=[None] * 100)) == pytest.approx([7.5 + 75] * 100)


def test_a_column_of_many_levels_is_left_to_the_pool():
    towns = table(town=["Ayr"] * 100 + [f"village {n}" for n in range(100)])
    model = averaging(LinearRegression(), ["town"], max_categories=2).fit(towns, [1.0] * 100 + [5.0] * 100)
    assert model.predict(table(town=["York"])) == pytest.approx([5])


def test_a_mixture_predicts_the_component_of_the_highest_mean_probability():
    rows = np.array([["a"]] * 6 + [["b"]] * 2, dtype=object)
    steps = [("encode", OneHotEncoder()), ("model", GaussianMixture(2, random_state=0))]
    model = LevelAveragingPipeline(steps, [0]).fit(rows)
    a, b = model.predict(rows[[0, -1]])
    new = np.array([["b"], ["never seen"]], dtype=object)
    assert model.predict_proba(new)[1, [a, b]] == pytest.approx([0.75, 0.25])
    assert model.predict(new).tolist() == [b, a]
