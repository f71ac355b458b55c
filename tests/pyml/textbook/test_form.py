"""What every textbook file promises to its readers, and to the page that runs it."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from pyml import textbook
from pyml.textbook import kmeans, knn
from pyml.workbench.catalog import MODELS

FILES = {file.stem: file for file in sorted(Path(textbook.__file__).parent.glob("[a-z]*.py"))}
PROMISED = """adaboost bagging dbscan forest gradient_boosting gradient_descent hierarchical hist_boosting id3
kmeans knn lasso linear lof logistic mlp multinomial_nb naive_bayes pca ridge self_training stacking svm tree
voting lda mixture qda"""
LANGUAGE_HELPERS = {"collections", "collections.abc", "copy", "functools", "itertools", "typing"}


def test_no_module_is_missing():
    assert set(PROMISED.split()) <= FILES.keys()


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_short_and_imports_only_numpy_and_its_neighbours(name):
    source = FILES[name].read_text("utf-8")
    assert len(source.splitlines()) <= 100
    nodes = list(ast.walk(ast.parse(source)))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert imported <= {"numpy", *LANGUAGE_HELPERS, *(f"pyml.textbook.{other}" for other in FILES)}


@pytest.mark.parametrize(
    ("name", "task"), [(name, task) for name in FILES if name in MODELS for task in MODELS[name].classes]
)
def test_a_model_has_the_librarys_names_and_answers_after_each_step(name, task):
    library = MODELS[name].estimator_class(task)
    plain = getattr(import_module(f"pyml.textbook.{name}"), library.__name__)
    accepted = inspect.signature(plain).parameters
    assert accepted.keys() <= inspect.signature(library).parameters.keys()

    member = knn.KNeighborsClassifier() if task == "classification" else knn.KNeighborsRegressor()
    arguments = {"max_iter": 3, "n_estimators": 3, "estimators": [("a", member), ("b", member)]}
    arguments |= {"estimator": member} if name == "self_training" else {}
    model = plain(**{key: value for key, value in arguments.items() if key in accepted})
    X = np.random.default_rng(0).integers(0, 6, (30, 2)).astype(float)
    y = {"classification": np.arange(30) % 3, "regression": X.sum(axis=1), "unsupervised": None}[task]
    answer = getattr(model, "predict", None) or model.transform
    sentences = []
    for sentence in model.steps(X, y):
        sentences.append(sentence)
        assert len(answer(X[:7])) == 7
        assert np.isfinite(answer(X[:7])).all()
    assert sentences
    assert [one for one in sentences if not re.search(r"\d.*\.$", one) or re.search(r"\bnan\b", one)] == []


def test_one_word_turns_kmeans_into_k_medians():
    edited = {}
    exec(FILES["kmeans"].read_text("utf-8").replace("np.mean(", "np.median("), edited)
    X = np.array([[1.0], [2], [3], [4], [90]])
    assert kmeans.KMeans(1).fit(X).cluster_centers_ == [[20]]
    assert edited["KMeans"](1).fit(X).cluster_centers_ == [[3]]
