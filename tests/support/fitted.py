"""Fits any estimator on small data that suits it, and collects all that it answers."""

import warnings
from datetime import date, timedelta

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import clone
from pyml.feature_extraction.text import CountVectorizer
from pyml.isotonic import IsotonicRegression
from pyml.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from pyml.naive_bayes import CategoricalNB, MultinomialNB
from pyml.preprocessing import DateEncoder

METHODS = ("predict", "predict_proba", "decision_function", "score_samples", "transform")
_WORDS = np.array(["red", "green", "blue", "apple", "pear", "plum", "sweet", "sour"])


def label(estimator):
    return type(estimator).__name__


def takes_numbers(estimator):
    return not isinstance(estimator, CountVectorizer | DateEncoder | IsotonicRegression)


def data_for(estimator, seed=0, rows=48):
    """Return X and y of the kinds that the estimator takes. The numbers repeat, to serve as levels too."""
    random = np.random.default_rng(seed)
    X = random.integers(-4, 5, size=(rows, 3)) / 2
    signal = X @ [1.0, -0.5, 0.25] + random.normal(size=rows)
    if isinstance(estimator, CountVectorizer):
        X = [" ".join(words) for words in _WORDS[random.integers(len(_WORDS), size=(rows, 4))]]
    elif isinstance(estimator, DateEncoder):
        X = np.array([[date(2020, 1, 1) + timedelta(int(day))] for day in random.integers(900, size=rows)])
    elif isinstance(estimator, IsotonicRegression):
        X = X[:, 0]
    elif isinstance(estimator, MultinomialNB):
        X = X + 2
    elif isinstance(estimator, CategoricalNB):
        X = np.floor(X / 2 + 1.5)
    if estimator._estimator_type == "regressor":
        return X, signal
    if isinstance(estimator, FixedThresholdClassifier | TunedThresholdClassifierCV):
        return X, np.where(signal > 0, "high", "low")
    return X, np.array(["low", "middle", "high"])[np.digitize(signal, [-0.7, 0.7])]


def seeded(estimator):
    model = clone(estimator)
    return model.set_params(**{name: 0 for name in model.get_params() if name.endswith("random_state")})


def fitted(estimator, seed=0):
    with warnings.catch_warnings():
        # Tiny iteration budgets and fully labelled data bring warnings that other tests cover.
        warnings.simplefilter("ignore", UserWarning)
        return seeded(estimator).fit(*data_for(estimator, seed))


def methods_of(model):
    return [name for name in METHODS if hasattr(model, name)]


def answers(model, X=None):
    """Return what a fitted model says of new rows, and of its training rows, by method or attribute."""
    X = data_for(model, seed=99, rows=12)[0] if X is None else X
    learned = (name for name in ("labels_", "negative_outlier_factor_") if hasattr(model, name))
    return {name: getattr(model, name)(X) for name in methods_of(model)} | {
        name: getattr(model, name) for name in learned
    }


def assert_same_answers(actual, expected, tolerance=0.0):
    """Labels must be equal, and floats within the tolerance."""
    assert expected
    assert actual.keys() == expected.keys()
    for name, values in expected.items():
        if np.asarray(values).dtype.kind == "f":
            assert_allclose(actual[name], values, rtol=tolerance, atol=tolerance, err_msg=name)
        else:
            assert_array_equal(actual[name], values, err_msg=name)
