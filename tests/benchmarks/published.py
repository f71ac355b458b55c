"""How closely the models reproduce published results: rows for docs/accuracy.md, each ending in a verdict."""

import numpy as np
from sklearn import linear_model as theirs

from pyml.decomposition import PCA
from pyml.linear_model import LinearRegression
from pyml.metrics import entropy, information_gain
from tests.pyml.linear_model.test_published import NIST_DIGITS
from tests.support.linear import matrix, published


def nist_rows(folder):
    for name, bound in sorted(NIST_DIGITS.items()):
        entry, data = published(folder, f"nist_{name}")
        certified, X = np.array(entry["published"]["coef"]), matrix(data, data.dtype.names[1:])
        X = X ** np.arange(1, len(certified)) if X.shape[1] == 1 else X
        unfitted = LinearRegression(), theirs.LinearRegression(), theirs.LinearRegression(tol=0)
        models = (model.fit(X, data["y"]) for model in unfitted)
        errors = [np.abs(np.r_[model.intercept_, model.coef_] / certified - 1).max() for model in models]
        digits = -np.log10(np.clip(errors, 1e-15, 1)) + 0.0
        yield name.capitalize(), *(f"{count:.1f}" for count in digits), bound, digits[0] >= bound


def regression_figures(X, y):
    summary = LinearRegression().fit(X, y).summary()
    return vars(summary) | {"t": summary.statistic}


def advertising(terms, data):
    return regression_figures(matrix(data, terms[1:]), data["Sales"])


def prostate(terms, data):
    X, y, train = matrix(data, terms[1:]), data["lpsa"], data["train"] == "T"
    X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    errors = (y[~train] - LinearRegression().fit(X[train], y[train]).predict(X[~train])) ** 2
    held_out = {"test_mse": errors.mean(), "test_mse_se": errors.std(ddof=1) / np.sqrt(len(errors))}
    return regression_figures(X[train], y[train]) | held_out


def arrests(terms, data):
    X = matrix(data, terms)
    model = PCA().fit(X / X.std(axis=0, ddof=1))
    first, second, *_ = model.components_
    return {"pc1": first, "pc2": second, "component_sd": np.sqrt(model.explained_variance_)}


def weather(terms, data):
    return {
        "entropy": entropy(data["play"]),
        "gain": [information_gain(data["play"], data[term]) for term in terms],
    }


_ISL, _ESL = "*An Introduction to Statistical Learning*", "*The Elements of Statistical Learning*"
TEXTBOOKS = {
    "islr_3_1": (f"{_ISL}, Tables 3.1 and 3.2", "sales on TV: coefficients, errors, t, R²", advertising),
    "islr_3_4": (f"{_ISL}, Table 3.4", "sales on three media: coefficients, errors, t", advertising),
    "islr_usarrests_pca": (f"{_ISL}, Table 12.1; R's `prcomp`", "US arrests: loadings, spreads", arrests),
    "esl_3_2": (f"{_ESL}, Table 3.2", "prostate: coefficients, errors, t", prostate),
    "esl_3_3_ls": (f"{_ESL}, Table 3.3", "prostate: coefficients, test error", prostate),
    "quinlan_id3": ("Quinlan, *Induction of Decision Trees*", "weather: entropy, gains", weather),
}


def textbook_rows(folder):
    for name, (source, subject, compute) in TEXTBOOKS.items():
        entry, data = published(folder, name)
        printed = entry["published"]
        ours = compute(printed["terms"], data)
        units = max(
            np.abs(np.subtract(ours[figure], printed[figure])).max() * 10**places
            for figure, places in entry["digits"]["decimal_places"].items()
        )
        yield source, subject, f"{units:.2f}", units <= 1
