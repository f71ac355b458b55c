"""Small fits that the worker makes while it is idle, so that the user's first real fit is faster.

A browser runs each WebAssembly function as slow code until it has been used a lot, and a call that has begun
does not change to the fast code. These fits use the usual loops of NumPy enough, in short calls.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

import numpy as np

from pyml._core.steps import Step
from pyml.base import fitting

_COLUMNS = 16
# The class, its arguments and the number of rows. Few rows keep each step short and the heap small.
_FITS: tuple[tuple[str, dict[str, Any], int], ...] = (
    ("linear_model.LogisticRegression", {}, 5000),
    ("linear_model.LinearRegression", {}, 5000),
    ("decomposition.PCA", {}, 5000),
    ("linear_model.Lasso", {"alpha": 0.01}, 5000),
    ("cluster.KMeans", {"n_clusters": 4, "tol": 0.001, "random_state": 0}, 5000),
    ("tree.DecisionTreeClassifier", {"random_state": 0}, 1500),
    ("ensemble.RandomForestClassifier", {"n_estimators": 6, "random_state": 0}, 1000),
    ("ensemble.AdaBoostClassifier", {"n_estimators": 5, "random_state": 0}, 1500),
    ("neighbors.KNeighborsClassifier", {}, 2000),
    ("svm.SVC", {}, 600),
    ("cluster.AgglomerativeClustering", {}, 400),
)
_ROUNDS = 3
_PREDICTED_ROWS = 200


def warming_up() -> Iterator[Step]:
    """Fit each model a few times, pausing after every step, and keep nothing."""
    generator = np.random.default_rng(0)
    X = generator.standard_normal((max(rows for *_, rows in _FITS), _COLUMNS))
    y = (X[:, 0] + generator.standard_normal(len(X)) > 0).astype(int)
    for path, arguments, rows in _FITS * _ROUNDS:
        yield Step(0.0)
        package, name = path.split(".")
        model = getattr(import_module(f"pyml.{package}"), name)(**arguments)
        yield Step(0.0)
        yield from fitting(model, X[:rows], y[:rows])
        if hasattr(model, "predict"):
            yield Step(1.0)
            model.predict(X[:_PREDICTED_ROWS])
