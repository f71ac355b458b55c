"""Pipelines and column transformers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._core.steps import run
from pyml.base import predicting
from pyml.cluster import KMeans
from pyml.compose import ColumnTransformer
from pyml.decomposition import PCA
from pyml.feature_extraction.text import CountVectorizer
from pyml.linear_model import Ridge
from pyml.naive_bayes import GaussianNB
from pyml.pipeline import Pipeline, make_pipeline
from pyml.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler
from pyml.table import Table
from tests.support.linear import regression
from tests.support.memory import peak_megabytes

SHOP = Table({"price": [1, 3, 5], "size": ["s", "l", "s"], "note": ["red hat", "hat", None], "id": [7, 8, 9]})


def shop_columns(**settings):
    parts = [
        ("n", MinMaxScaler(), ["price"]),
        ("c", OneHotEncoder(), ["size"]),
        ("t", CountVectorizer(), "note"),
    ]
    return ColumnTransformer(parts, **settings)


def test_each_kind_of_column_has_its_own_preparation():
    columns = shop_columns(remainder="passthrough")
    assert columns.fit_transform(SHOP).tolist() == [
        [0, 0, 1, 1, 1, 7],
        [0.5, 1, 0, 1, 0, 8],
        [1, 0, 1, 0, 0, 9],
    ]
    names = ["n__price", "c__size_l", "c__size_s", "t__hat", "t__red", "remainder__id"]
    assert columns.get_feature_names_out().tolist() == names


def test_columns_are_found_by_name_and_a_missing_one_is_named():
    columns = shop_columns().fit(SHOP)
    assert_array_equal(columns.transform(SHOP[["note", "size", "price"]]), columns.transform(SHOP))
    with pytest.raises(ValueError, match="no column 'size'"):
        columns.transform(SHOP[["note", "price"]])


def test_a_model_refuses_columns_in_another_order():
    with pytest.raises(ValueError, match="same order"):
        StandardScaler().fit(SHOP[["price", "id"]]).transform(SHOP[["id", "price"]])


def test_blocks_of_rows_give_what_one_call_does():
    X, y = regression(rows=5000)
    model = make_pipeline(ColumnTransformer([("all", StandardScaler(), slice(None))]), Ridge()).fit(X, y)
    scaled = StandardScaler().fit_transform(X)
    assert_allclose(run(predicting(model, X)), Ridge().fit(scaled, y).predict(scaled))


@pytest.mark.parametrize(
    ("method", "last", "fault"),
    [
        ("fit", PCA(), "n_components"),
        ("fit_transform", PCA(), "n_components"),
        ("fit_predict", KMeans(2), "n_clusters"),
    ],
)
def test_a_failed_last_step_undoes_the_steps_before(method, last, fault):
    X = regression()[0]
    model = Pipeline([("scale", StandardScaler()), ("last", last)]).fit(X)
    before = model.transform(X)
    with pytest.raises(ValueError, match=fault):
        getattr(model.set_params(**{f"last__{fault}": 999}), method)(X + 100)
    assert_array_equal(model.transform(X), before)


def test_steps_can_be_reached_replaced_and_skipped():
    X, y = regression()
    model = Pipeline([("scale", StandardScaler()), ("model", GaussianNB())])
    assert hasattr(model, "predict_proba")
    model.set_params(model__alpha=5, model=Ridge(), scale="passthrough")
    assert not hasattr(model, "predict_proba")
    with pytest.raises(ValueError, match="scale is 'passthrough'"):
        model.set_params(scale__with_mean=False)
    assert model["model"] is model[-1] is model.named_steps.model
    weights = np.arange(60)
    assert_allclose(
        model.fit(X, y, model__sample_weight=weights)[-1].coef_, Ridge(5).fit(X, y, weights).coef_
    )
    with pytest.raises(ValueError, match="model__sample_weight"):
        model.fit(X, y, sample_weight=weights)


def test_a_step_that_cannot_use_weights_is_named():
    with pytest.raises(TypeError, match="MinMaxScaler cannot use sample_weight"):
        make_pipeline(MinMaxScaler(), Ridge()).fit(*regression(), minmaxscaler__sample_weight=np.ones(60))


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([], "must be a list"),
        ([("a", StandardScaler()), ("a", Ridge())], "unique"),
        ([("a", Ridge()), ("b", Ridge())], "only be the last"),
        ([("a", StandardScaler), ("b", Ridge())], "instance"),
    ],
)
def test_bad_steps_are_explained(steps, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Pipeline(steps).fit(*regression())


def test_one_long_text_does_not_pad_the_others():
    texts = ["long " * 10_000, *["short"] * 999]
    model = make_pipeline(CountVectorizer(), Ridge())
    assert peak_megabytes(lambda: model.fit(texts, np.arange(1000)))[1] < 20
