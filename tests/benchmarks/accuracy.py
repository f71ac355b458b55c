"""`python -m tests.benchmarks.accuracy` measures how right the models are, and writes docs/accuracy.md.

It needs scikit-learn and the reference data, and fails if a figure misses its bound.
"""

import os
import platform
import sys
import warnings
from importlib import import_module
from pathlib import Path

import numpy as np
import sklearn
from sklearn.datasets import load_diabetes

from pyml.datasets import load_breast_cancer, load_digits, load_wine, make_moons
from pyml.metrics import adjusted_rand_score
from tests.benchmarks.published import nist_rows, textbook_rows
from tests.support.all_estimators import ESTIMATORS, UNCHECKABLE
from tests.support.contract import check_contract
from tests.support.fitted import label
from tests.support.linear import classification, regression, standardised
from tooling.paths import ROOT

SEEDS = 20
NUMBERS = {"seeded": regression(rows=300), "diabetes": load_diabetes(return_X_y=True)}
CLASSES = {
    "seeded": classification(rows=300, classes=3),
    "wine": load_wine(return_X_y=True),
    "breast cancer": load_breast_cancer(return_X_y=True),
}
HARD_CLASSES = {
    "moons": make_moons(400, noise=0.3, random_state=0),
    "breast cancer": CLASSES["breast cancer"],
}
# Real tables have equally good splits, between which scikit-learn chooses at random.
UNTIED_NUMBERS, UNTIED_CLASSES = ({"seeded": sets["seeded"]} for sets in (NUMBERS, CLASSES))
DIGITS = {"digits": tuple(part[:600] for part in load_digits(return_X_y=True))}
CONVERGED = {"tol": 1e-13, "max_iter": 100_000}
NEWTON = {"solver": "newton-cholesky", "tol": 1e-12}

# Model, its settings, the reference's further settings, data, what is compared, and the bound.
DETERMINISTIC = [
    ("linear_model.LinearRegression", {}, {}, NUMBERS, "coef_", 1e-8),
    ("linear_model.Ridge", {}, {}, NUMBERS, "coef_", 1e-8),
    ("linear_model.Lasso", {"alpha": 0.1}, CONVERGED, NUMBERS, "coef_", 1e-8),
    ("linear_model.ElasticNet", {"alpha": 0.1}, CONVERGED, NUMBERS, "coef_", 1e-8),
    ("linear_model.LogisticRegression", {}, NEWTON, CLASSES, "predict_proba", 1e-5),
    ("svm.SVC", {"tol": 1e-9}, {}, CLASSES, "decision_function", 2e-4),
    ("naive_bayes.GaussianNB", {}, {}, CLASSES, "predict_proba", 1e-8),
    ("naive_bayes.BernoulliNB", {}, {}, CLASSES, "predict_proba", 1e-8),
    ("discriminant_analysis.LinearDiscriminantAnalysis", {}, {}, CLASSES, "decision_function", 1e-8),
    (
        "discriminant_analysis.QuadraticDiscriminantAnalysis",
        {},
        {"tol": 1e-9},
        CLASSES,
        "decision_function",
        1e-8,
    ),
    ("neighbors.KNeighborsClassifier", {"weights": "distance"}, {}, CLASSES, "predict_proba", 1e-8),
    ("neighbors.KNeighborsRegressor", {}, {}, NUMBERS, "predict", 1e-8),
    ("neighbors.LocalOutlierFactor", {}, {}, CLASSES, "negative_outlier_factor_", 1e-8),
    ("tree.DecisionTreeClassifier", {"max_depth": 2}, {}, UNTIED_CLASSES, "predict_proba", 1e-8),
    ("tree.DecisionTreeRegressor", {"min_samples_leaf": 10}, {}, NUMBERS, "predict", 1e-8),
    ("ensemble.AdaBoostClassifier", {}, {}, UNTIED_CLASSES, "estimator_weights_", 1e-8),
    (
        "ensemble.GradientBoostingRegressor",
        {"min_samples_leaf": 10},
        {},
        UNTIED_NUMBERS,
        "train_score_",
        1e-8,
    ),
    ("ensemble.HistGradientBoostingRegressor", {"max_iter": 10}, {}, NUMBERS, "predict", 1e-6),
    ("cluster.AgglomerativeClustering", {}, {"compute_distances": True}, CLASSES, "distances_", 1e-8),
    ("decomposition.PCA", {}, {}, CLASSES, "transform", 1e-8),
    ("preprocessing.StandardScaler", {}, {}, CLASSES, "transform", 1e-8),
    ("preprocessing.PolynomialFeatures", {}, {}, CLASSES, "transform", 1e-8),
]
SMALL_NETWORK = {"hidden_layer_sizes": (16,), "learning_rate_init": 0.01}
RANDOMISED = [
    ("ensemble.RandomForestClassifier", {"n_estimators": 30}, HARD_CLASSES | DIGITS),
    ("ensemble.RandomForestRegressor", {"n_estimators": 30}, NUMBERS),
    ("ensemble.BaggingClassifier", {}, HARD_CLASSES),
    ("ensemble.BaggingRegressor", {}, NUMBERS),
    ("ensemble.AdaBoostRegressor", {"n_estimators": 30}, NUMBERS),
    ("ensemble.GradientBoostingClassifier", {"n_estimators": 30, "subsample": 0.5}, HARD_CLASSES),
    ("ensemble.GradientBoostingRegressor", {"n_estimators": 30, "subsample": 0.5}, NUMBERS),
    ("neural_network.MLPClassifier", SMALL_NETWORK, HARD_CLASSES),
    ("neural_network.MLPRegressor", SMALL_NETWORK, NUMBERS),
    ("cluster.KMeans", {"n_clusters": 10}, DIGITS),
]

PAGE = """# Accuracy

`python -m tests.benchmarks.accuracy` writes this page, and fails if a figure misses its bound. It needs the
development requirements, and the published data sets in the folder that `PYML_REFERENCE_DATA` names; they are
not in the repository. The tests hold more settings and data sets to the same standards.

Measured with {versions}.

## Deterministic models against scikit-learn

Both libraries fit the even rows, standardised; methods are compared on the odd rows. Iterative references
run to convergence. The error is the largest difference on any of the data sets, relative to the largest
reference value. Trees are compared where splits do not tie. scikit-learn's `SVC` keeps kernel values in
single precision.

{parity}

## NIST's certified regressions

Right digits of the worst coefficient of `LinearRegression()`, out of the 15 that are certified. By default
scikit-learn treats singular values below `tol=1e-6` times the largest as zero, and the ill-conditioned
problems here have such values. `tol=0` removes that cut-off. The bound applies to `pyml`.

{nist}

## Published results

The largest difference from the printed figures, in units of their last digit. One unit is allowed.

{textbooks}

## Randomised models over {seeds} seeds

Mean score on the odd rows after fitting the even rows: accuracy, R², or for k-means the adjusted Rand index.
`pyml` may trail by 0.015 or three standard errors of the difference, whichever is more.

{randomised}

## scikit-learn's estimator checks

{classes} classes, in {configurations} configurations, pass `check_estimator` but for the checks below.
It cannot run on {uncheckable}, which take texts, dates or a single feature.

{exceptions}
"""


def table(headings, rows):
    """Lay out rows of (cells…, whether the bound is met), or stop at those that miss it."""
    rows = list(rows)
    if missed := [row[:-1] for row in rows if not row[-1]]:
        sys.exit(f"These miss their bounds: {missed}")
    lines = [headings, ["---"] * len(headings), *(row[:-1] for row in rows)]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def build(library, path, **settings):
    module, name = path.split(".")
    return getattr(import_module(f"{library}.{module}"), name)(**settings)


def halves(X, y):
    X = standardised(X)
    return (X[::2], y[::2]), (X[1::2], y[1::2])


def relative_error(models, data, compared):
    train, test = halves(*data)
    found = (getattr(model.fit(*train), compared) for model in models)
    actual, expected = (one(test[0]) if callable(one) else one for one in found)
    return np.abs(actual - expected).max() / np.abs(expected).max()


def parity_rows():
    for path, settings, further, sets, compared, bound in DETERMINISTIC:
        models = build("pyml", path, **settings), build("sklearn", path, **settings, **further)
        error = max(relative_error(models, data, compared) for data in sets.values())
        shown = f"{error:.0e}" if error else "0"
        yield f"`{models[0]!r}`", ", ".join(sets), f"`{compared}`", shown, f"{bound:.0e}", error <= bound


def held_out_score(model, data):
    train, (X, y) = halves(*data)
    model.fit(*train)
    return adjusted_rand_score(y, model.predict(X)) if label(model) == "KMeans" else model.score(X, y)


def randomised_rows():
    for path, settings, sets in RANDOMISED:
        for name, data in sets.items():
            ours, theirs = (
                np.array(
                    [
                        held_out_score(build(library, path, random_state=seed, **settings), data)
                        for seed in range(SEEDS)
                    ]
                )
                for library in ("pyml", "sklearn")
            )
            gaps = ours - theirs
            allowed = max(0.015, 3 * gaps.std(ddof=1) / np.sqrt(SEEDS))
            figures = f"{ours.mean():.3f}", f"{theirs.mean():.3f}", f"{gaps.mean():+.3f}", f"{-allowed:.3f}"
            yield f"`{build('pyml', path, **settings)!r}`", name, *figures, gaps.mean() >= -allowed


def exception_rows():
    excused = {}
    for estimator, exceptions in ESTIMATORS:
        check_contract(estimator, exceptions)
        for check, reason in exceptions.items():
            excused.setdefault((check, reason), {})[f"`{label(estimator)}`"] = None
    for (check, reason), names in excused.items():
        yield ", ".join(names), f"`{check}`", reason.rstrip("."), True


def main():
    folder = Path(os.environ.get("PYML_REFERENCE_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        sys.exit("The reference data is absent. Set PYML_REFERENCE_DATA to its folder.")
    warnings.simplefilter("ignore")
    page = PAGE.format(
        versions=f"Python {platform.python_version()}, NumPy {np.__version__} and scikit-learn "
        f"{sklearn.__version__} on {platform.system()} {platform.machine()}",
        parity=table(["Model", "Data", "Compared", "Error", "Bound"], parity_rows()),
        nist=table(
            ["Data set", "`pyml`", "scikit-learn, default", "scikit-learn, `tol=0`", "Bound"],
            nist_rows(folder),
        ),
        textbooks=table(["Source", "Figures", "Difference"], textbook_rows(folder)),
        seeds=SEEDS,
        randomised=table(
            ["Model", "Data", "`pyml`", "scikit-learn", "Difference", "Bound"], randomised_rows()
        ),
        classes=len({type(estimator) for estimator, _ in ESTIMATORS}),
        configurations=len(ESTIMATORS),
        uncheckable=", ".join(f"`{label(estimator)}`" for estimator in UNCHECKABLE),
        exceptions=table(["Estimator", "Check", "Reason"], exception_rows()),
    )
    (ROOT / "docs" / "accuracy.md").write_text(page, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
