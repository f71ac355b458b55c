"""A name that pyml lacks gets an error with the nearest thing that it has."""

import importlib.util
import pickle
import re

import pytest

import pyml
from pyml._core.porting.names import ALTERNATIVES
from pyml.exceptions import NotFittedError
from pyml.linear_model import Ridge
from pyml.neighbors import KNeighborsRegressor
from pyml.pipeline import make_pipeline
from pyml.tree import DecisionTreeRegressor
from tooling.public_api import public_objects


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("from pyml.svm import LinearSVC", "pyml.svm has no 'LinearSVC'. Use pyml.svm.SVC, with kernel="),
        ("from pyml.impute import KNNImputer", "Use pyml.impute.SimpleImputer"),
        ("from pyml.feature_extraction.text import TfidfTransformer", "TfidfVectorizer"),
        ("from pyml.linear_model import LinearRegresion", "nearest that it has: LinearRegression"),
        ("from pyml.preprocessing import SimpleImputer", "Import it from pyml.impute"),
        ("from pyml.cluster import Zzz", "It has: AgglomerativeClustering, DBSCAN, KMeans"),
        ("from pyml import manifold", "pyml has no 'manifold'.*PCA"),
        ("from pyml.manifold import TSNE", "No module named 'pyml.manifold'.*PCA"),
        ("import pyml.neighbours", "nearest that it has: neighbors"),
        ("from pyml.utils.validation import check_array", "No module named 'pyml.utils'.*numpy"),
    ],
)
def test_a_failed_import_says_what_to_use(statement, message):
    with pytest.raises(ImportError, match=message):
        exec(statement, {})


def test_tools_that_look_for_a_name_get_the_usual_answers():
    assert not hasattr(pyml.svm, "LinearSVC")
    assert importlib.util.find_spec("pyml.manifold") is None
    assert pickle.loads(pickle.dumps(pyml.svm)) is pyml.svm
    with pytest.raises(AttributeError, match="export_text"):
        pyml.tree.plot_tree(None)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("partial_fit", "Call fit with all the rows"),
        ("predcit", "nearest that it has: predict"),
        ("coef_", "It has: n_features_in_, n_samples_fit_"),
        ("feature_importances_", "permutation_importance"),
    ],
)
def test_a_missing_attribute_names_the_public_class_and_the_nearest_thing(name, message):
    model = KNeighborsRegressor(1).fit([[0], [1]], [0, 1])
    with pytest.raises(AttributeError, match=f"^'KNeighborsRegressor' object .*{message}") as caught:
        getattr(model, name)
    assert str(pickle.loads(pickle.dumps(caught.value.args[0]))) == str(caught.value)


def test_an_attribute_of_an_unfitted_model_asks_for_a_fit():
    with pytest.raises(AttributeError, match="It is not fitted yet"):
        _ = Ridge().coef_
    with pytest.raises(NotFittedError):
        _ = DecisionTreeRegressor().feature_importances_


def test_a_conditional_method_keeps_its_own_message():
    with pytest.raises(AttributeError, match="This Pipeline has no predict_proba"):
        make_pipeline(Ridge()).predict_proba([[0]])


def test_the_advice_names_only_things_that_exist_and_is_for_things_that_do_not():
    public = public_objects()
    known = {*public, *(name.rpartition(".")[0] for name in public)}
    assert set(re.findall(r"pyml(?:\.\w+)+", " ".join(ALTERNATIVES.values()))) - known == set()
    assert set(" ".join(ALTERNATIVES).split()) & {name.rpartition(".")[2] for name in known} == set()
