"""The transformers, metrics and data frames that scripts use, against scikit-learn."""

import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
import sklearn.base
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal, assert_series_equal

from pyml._saving import from_text, to_text
from pyml.base import BaseEstimator, TransformerMixin, clone
from pyml.compose import make_column_selector, make_column_transformer
from pyml.datasets import load_iris
from pyml.pipeline import make_pipeline
from pyml.preprocessing import LabelEncoder, OrdinalEncoder, StandardScaler
from tests.support.all_estimators import EVERY_ESTIMATOR
from tests.support.fitted import data_for, label, seeded, takes_numbers

RANDOM = np.random.default_rng(0)
X = np.column_stack([RANDOM.standard_cauchy((41, 2)), np.full(41, 3.0)])
FRAME = pd.DataFrame({"age": [3.0, 5.0, 10.0], "rooms": [1, 2, 2], "city": list("aba")}, index=[7, 8, 9])


def both(path):
    module, name = path.split(".")
    return [getattr(import_module(f"{package}.{module}"), name) for package in ("pyml", "sklearn")]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"with_centering": False},
        {"with_scaling": False},
        {"quantile_range": (10, 80), "unit_variance": True},
    ],
)
def test_robust_scaling(settings):
    rows = np.where(RANDOM.random(X.shape) < 0.1, np.nan, X)
    ours, theirs = (kind(**settings).fit(rows) for kind in both("preprocessing.RobustScaler"))
    assert_allclose(ours.transform(rows + 1), theirs.transform(rows + 1))
    assert_allclose(ours.inverse_transform(rows), theirs.inverse_transform(rows))


@pytest.mark.parametrize("norm", ["l1", "l2", "max"])
def test_normalising_rows(norm):
    rows = np.vstack([X, np.zeros(3)])
    assert_allclose(*(kind(norm).transform(rows) for kind in both("preprocessing.Normalizer")))


@pytest.mark.parametrize(
    "labels", [["b", "a", "c", "a"], [6, 1, 2, 2], [0.5, np.nan, 0.5], pd.Series(list("yny"))]
)
def test_encoding_labels(labels):
    ours, theirs = (kind().fit(y=labels) for kind in both("preprocessing.LabelEncoder"))
    ours = from_text(to_text(ours))[0]
    assert_array_equal(ours.classes_, theirs.classes_)
    assert_array_equal(ours.transform(labels), theirs.transform(labels))
    assert_array_equal(clone(ours).fit_transform(labels), theirs.transform(labels))
    assert_array_equal(ours.inverse_transform([1, 0]), theirs.inverse_transform([1, 0]))
    assert ours.transform([]).shape == ours.inverse_transform([]).shape == (0,)


def test_unknown_labels_and_numbers_are_refused():
    encoder = LabelEncoder().fit(["a", "b"])
    with pytest.raises(ValueError, match=r"unseen labels: \['c'\]"):
        encoder.transform(["a", "c"])
    for codes in ([-1], [2], [0.5]):
        with pytest.raises(ValueError, match="from 0 to 1"):
            encoder.inverse_transform(codes)
    with pytest.raises(ValueError, match=r"\['c'\].*Add them to categories"):
        OrdinalEncoder(categories=[["a", "b"]]).fit([["a"], ["c"]])


def test_ordered_categories_and_their_inverse():
    settings = {
        "categories": [["low", "mid", "high"]],
        "handle_unknown": "use_encoded_value",
        "unknown_value": -1,
    }
    ours, theirs = (
        kind(**settings).fit([["high"], ["low"]]) for kind in both("preprocessing.OrdinalEncoder")
    )
    rows = [["mid"], ["high"], ["other"]]
    assert_array_equal(ours.transform(rows), theirs.transform(rows))
    assert_array_equal(ours.inverse_transform([[2], [-1]]), theirs.inverse_transform([[2], [-1]]))


@pytest.mark.parametrize("classes", [2, 3, 4, 7])
def test_scores(classes):
    truth, other = RANDOM.integers(classes, size=(2, 80))
    predicted, weights = np.where(RANDOM.random(80) < 0.5, truth, other), RANDOM.random(80)
    for name, settings in [
        ("matthews_corrcoef", {}),
        ("accuracy_score", {"normalize": False}),
        ("mean_absolute_percentage_error", {}),
        *(("cohen_kappa_score", {"weights": kind}) for kind in (None, "linear", "quadratic")),
    ]:
        assert_allclose(
            *(one(truth, predicted, sample_weight=weights, **settings) for one in both(f"metrics.{name}"))
        )
    counts = RANDOM.poisson(2 + np.outer(truth, [0, 0.3, 9]))
    assert_allclose(*(one(counts, truth) for one in both("feature_selection.chi2")), rtol=1e-9)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_data_as_frames(name):
    ours, theirs = (load(as_frame=True) for load in both(f"datasets.load_{name}"))
    assert_frame_equal(ours.frame, theirs.frame)
    assert_frame_equal(ours.data, theirs.data)
    assert_series_equal(ours.target, theirs.target)


@pytest.mark.parametrize(
    "settings", [{"pattern": "^r|y$"}, {"dtype_include": "number"}, {"pattern": "o", "dtype_exclude": float}]
)
def test_selecting_columns(settings):
    ours, theirs = (kind(**settings) for kind in both("compose.make_column_selector"))
    assert ours(FRAME) == theirs(FRAME) != []


@pytest.mark.parametrize(
    "estimator",
    [one for one in EVERY_ESTIMATOR if isinstance(one, TransformerMixin) and takes_numbers(one)],
    ids=label,
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_transformer_can_return_a_frame(estimator):
    rows, target = data_for(estimator)
    frame = pd.DataFrame(rows, columns=["x0", "x1", "x2"], index=np.arange(len(rows))[::-1])
    expected = np.asarray(seeded(estimator).fit_transform(frame, target))
    model = sklearn.base.clone(clone(seeded(estimator).set_output(transform="pandas")))
    for output in (model.fit_transform(frame, target), model.transform(frame)):
        assert_array_equal(output.index, frame.index)
        assert_array_equal(output, expected)
        if hasattr(model, "get_feature_names_out"):
            assert list(output.columns) == list(model.get_feature_names_out())
    assert_array_equal(model.set_output(transform="default").transform(frame), expected)


def test_frames_pass_through_a_pipeline_a_model_file_and_a_users_transformer():
    class Doubler(BaseEstimator, TransformerMixin):
        def fit(self, X, y=None):
            return self

        def transform(self, X):
            return 2 * X[["standardscaler__age"]]

    columns = make_column_transformer((StandardScaler(), make_column_selector(dtype_include="number")))
    output = make_pipeline(columns, Doubler()).set_output(transform="pandas").fit_transform(FRAME)
    assert_allclose(output.loc[9], 2 * 4 / np.sqrt(26 / 3))
    assert_frame_equal(from_text(to_text(columns))[0].transform(FRAME), columns.transform(FRAME))


def test_without_pandas_the_error_names_what_needs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="as_frame=True needs pandas"):
        load_iris(as_frame=True)
    with pytest.raises(ImportError, match=r"set_output.* needs pandas"):
        StandardScaler().set_output(transform="pandas").fit_transform(X)
