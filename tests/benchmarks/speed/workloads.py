"""The fits that are timed. The same code runs pyml in the browser, and pyml or scikit-learn natively."""

import importlib
import io
import time
from collections import ChainMap
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from pyml.metrics import adjusted_rand_score

REPEATS = 3
QUERIES = 2_000


@dataclass(frozen=True)
class Workload:
    """`timed` is "fit", "predict" (of as many rows as were fitted) or "both" (with `QUERIES` rows)."""

    estimator: str
    rows: int
    target: str = "class"
    arguments: dict = field(default_factory=dict)
    columns: int = 20
    timed: str = "fit"
    test_rows: int = QUERIES


_TREE, _FOREST = "tree.DecisionTree", "ensemble.RandomForest"
_SEEDED = {"random_state": 0}
_THIRTY = {"n_estimators": 30, **_SEEDED}

HEADLINE = {
    "Least squares": Workload("linear_model.LinearRegression", 100_000, "number"),
    "Lasso": Workload("linear_model.Lasso", 100_000, "number", {"alpha": 0.01}),
    "Logistic regression": Workload("linear_model.LogisticRegression", 100_000),
    "PCA": Workload("decomposition.PCA", 100_000, "none", {"n_components": 5}),
    "k-means": Workload("cluster.KMeans", 100_000, "none", {"n_clusters": 8, "n_init": 1, "max_iter": 20}),
    "Tree": Workload(f"{_TREE}Classifier", 10_000, "class", _SEEDED),
    "Forest of 30": Workload(f"{_FOREST}Classifier", 10_000, "class", _THIRTY),
    "AdaBoost": Workload("ensemble.AdaBoostClassifier", 10_000, "class", _SEEDED),
    "kNN, 2,000 queries": Workload("neighbors.KNeighborsClassifier", 10_000, timed="both"),
    "SVM": Workload("svm.SVC", 5_000),
    "Ward clustering": Workload("cluster.AgglomerativeClustering", 3_000, "none"),
    "Small forest of 100": Workload(f"{_FOREST}Classifier", 300, "class", _SEEDED, columns=5),
}
FURTHER = {
    "Tree, 5 classes": Workload(f"{_TREE}Classifier", 10_000, "classes", _SEEDED),
    "Forest of 30, 5 classes": Workload(f"{_FOREST}Classifier", 10_000, "classes", _THIRTY),
    "Forest of 5, 100 classes": Workload(
        f"{_FOREST}Classifier", 10_000, "hundred", _THIRTY | {"n_estimators": 5}
    ),
    "Regression tree": Workload(f"{_TREE}Regressor", 10_000, "number", _SEEDED),
    "Regression forest of 30": Workload(f"{_FOREST}Regressor", 10_000, "number", _THIRTY),
    "Gradient boosting": Workload("ensemble.GradientBoostingClassifier", 10_000, "class", _SEEDED),
    "Forest of 30, predicting": Workload(f"{_FOREST}Classifier", 10_000, "class", _THIRTY, timed="predict"),
    "SVM, predicting": Workload("svm.SVC", 5_000, timed="predict"),
}
_LOGISTIC = Workload("linear_model.LogisticRegression", 0, arguments={"max_iter": 1000})
# By file and target. Their rows and columns are those of the file.
TABLES = {
    ("adult.csv", "income"): {
        "Adult, logistic": _LOGISTIC,
        "Adult, tree": Workload(f"{_TREE}Classifier", 0, "class", _SEEDED),
        "Adult, forest of 30": Workload(f"{_FOREST}Classifier", 0, "class", _THIRTY),
    },
    ("messy/bank.csv", "y"): {
        "Bank, logistic": _LOGISTIC,
        "Bank, kNN": Workload("neighbors.KNeighborsClassifier", 0, timed="both"),
        "Bank, forest of 30": Workload(f"{_FOREST}Classifier", 0, "class", _THIRTY),
    },
    ("diamonds.csv", "price"): {
        "Diamonds, ridge": Workload("linear_model.Ridge", 0, "number"),
        "Diamonds, tree": Workload(f"{_TREE}Regressor", 0, "number", _SEEDED),
    },
}
_BOOSTING = "ensemble.HistGradientBoostingClassifier"
# Without early stopping, both libraries make the same 100 rounds.
_ALL_ROUNDS = {"early_stopping": False, **_SEEDED}
# A difference of 0.005 in accuracy is within the sampling error of a few thousand test rows.
HISTOGRAM = {
    "Histogram boosting": Workload(_BOOSTING, 30_000, "class", _ALL_ROUNDS, columns=15, test_rows=100_000),
    "Histogram boosting, large": Workload(_BOOSTING, 500_000, "class", _SEEDED),
}
WORKLOADS = dict(ChainMap(HEADLINE, FURTHER, HISTOGRAM, *TABLES.values()))


def generated(rows, columns, target, seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((rows, columns))
    z = X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + X[:, 3] - X[:, 4] / 2 + rng.standard_normal(rows) / 2
    if target == "classes":
        return X, np.digitize(z, [-1.4, -0.4, 0.4, 1.4])
    if target == "hundred":
        return X, np.digitize(z, np.linspace(-3, 3, 99))
    return X, z if target == "number" else (z > 0).astype(int)


def data_for(workload, rows):
    """Return the training X and y, and those of the test."""
    test_rows = rows if workload.timed == "predict" else workload.test_rows
    return (
        *generated(rows, workload.columns, workload.target, seed=0),
        *generated(test_rows, workload.columns, workload.target, seed=1),
    )


def measure(library, name, rows=None, arrays=None, pause=0, repeats=REPEATS):
    """Return the first and the best of the times, `pause` seconds apart, and the score.

    `arrays` is an .npz file to use as the data.
    """
    workload = WORKLOADS[name]
    data = np.load(io.BytesIO(arrays)).values() if arrays else data_for(workload, rows or workload.rows)
    X, y, X_test, y_test = data
    unfitted = _maker(library, workload, X)
    model = unfitted().fit(X, y) if workload.timed == "predict" else None
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        if workload.timed != "predict":
            model = unfitted()
            model.fit(X, y)
        if workload.timed != "fit":
            model.predict(X_test)
        times.append(time.perf_counter() - start)
        time.sleep(pause)
    score = float(_score(model, X, y, X_test, y_test))
    return {"seconds": min(times), "first": times[0], "score": score, "shape": X.shape}


def measure_growth(name, rows, pause):
    """Return pyml's best time for `rows`, and for ten times as many.

    The sizes take turns, and the small one is the mean of ten fits, so that a spell in which the machine is
    slow is as likely to hit either.
    """
    workload, times = WORKLOADS[name], {10: [], 1: []}
    data = {count: data_for(workload, 10 * rows // count)[:2] for count in times}
    for count in [*times] * REPEATS:
        unfitted, start = _maker("pyml", workload, data[count][0]), time.perf_counter()
        for _ in range(count):
            unfitted().fit(*data[count])
        times[count].append((time.perf_counter() - start) / count)
        time.sleep(pause)
    return {"small": min(times[10]), "large": min(times[1])}


def _maker(library, workload, X):
    module, _, class_name = workload.estimator.partition(".")
    estimator = getattr(importlib.import_module(f"{library}.{module}"), class_name)
    return partial(estimator, **workload.arguments, **({"init": X[:8]} if class_name == "KMeans" else {}))


def _score(model, X, y, X_test, y_test):
    """Test accuracy or R²; the share of variance that PCA or k-means explains; Ward's agreement with y."""
    if hasattr(model, "explained_variance_ratio_"):
        return model.explained_variance_ratio_.sum()
    if hasattr(model, "inertia_"):
        return 1 - model.inertia_ / (len(X) * X.var(axis=0).sum())
    if hasattr(model, "children_"):
        return adjusted_rand_score(y, model.labels_)
    return model.score(X_test, y_test)
