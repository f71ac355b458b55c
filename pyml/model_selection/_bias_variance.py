"""Split a model's error into what it gets wrong on average and what changes with the training sample."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_matrix, as_rows, as_targets, encode_labels, take_rows
from pyml._core.check_params import check_count, random_generator
from pyml._core.meta_estimators import all_classes, one_hot
from pyml._core.parallel import running_jobs
from pyml._core.steps import Work, as_part, run
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml.base import clone, estimator_type, fitting, predicting

Draw = Callable[[np.random.Generator], tuple[Data, Data]]


@dataclass(frozen=True)
class BiasVariance:
    """The parts of a model's error, averaged over test rows and resampled fits.

    `error` is measured: the mean squared error, or the share of wrong labels. `predictions` holds each
    fit's predictions at the points asked for, (rounds, points), or is None.
    """

    error: float
    squared_bias: float
    variance: float
    noise: float
    predictions: Array | None


def bias_variance_decomposition(
    estimator: Any,
    X_train: Data,
    y_train: Data,
    X_test: Data,
    y_test: Data,
    *,
    n_rounds: int = 50,
    y_expected: Data = None,
    draw: Draw | None = None,
    points: Data = None,
    random_state: Seed = None,
    n_jobs: int | None = None,
) -> BiasVariance:
    """Refit on `n_rounds` samples, and split the test error into bias² + variance + noise.

    With ȳ the mean prediction of the fits at a row, and f the mean of its target: bias² is (ȳ − f)²,
    variance is the mean of (ŷ − ȳ)², and noise is (y − f)². A label counts as 1 for its class and 0 for the
    others, and the squares are halved, so that the error is the share of wrong labels (Kohavi and Wolpert).

    Real data does not tell f: y stands in for it, the noise counts as bias, and the parts sum to `error`
    exactly. Where f is known, pass it for the test rows as `y_expected` (for a classifier, the chance of
    each class in sorted order); the parts then sum to the error expected over fresh noise.

    The samples are bootstraps of the training rows, drawn within each class so that none is lost, or else
    what `draw(generator)` returns as (X, y). `random_state` seeds them. `points` are rows at which every
    fit's predictions are kept. `n_jobs` is as in `cross_validate`. scikit-learn has no counterpart.

    The result has `error`, `squared_bias`, `variance`, `noise` and `predictions` (rounds, points).
    """
    data = X_train, y_train, X_test, y_test
    return run(decomposing(estimator, *data, n_rounds, y_expected, draw, points, random_state, n_jobs))


def decomposing(
    estimator: Any,
    X_train: Data,
    y_train: Data,
    X_test: Data,
    y_test: Data,
    n_rounds: int = 50,
    y_expected: Data = None,
    draw: Draw | None = None,
    points: Data = None,
    random_state: Seed = None,
    n_jobs: int | None = None,
) -> Work[BiasVariance]:
    """Do `bias_variance_decomposition` with pauses."""
    kind = estimator_type(estimator)
    if kind not in ("classifier", "regressor"):
        raise ValueError(f"Bias and variance are those of a classifier or a regressor, not of {estimator!r}.")
    check = as_labels if kind == "classifier" else as_targets
    X_train, X_test = as_rows(X_train), as_rows(X_test)
    y_train, y_test = check(y_train, len(X_train), "y_train"), check(y_test, len(X_test), "y_test")
    strata = encode_labels(y_train)[1] if kind == "classifier" else np.zeros(len(y_train), dtype=np.intp)
    asked = [X_test] if points is None else [X_test, points]
    seeds = random_generator(random_state).integers(
        2**31 - 1, size=check_count("n_rounds", n_rounds, at_least=2)
    )
    jobs = [partial(_refitting, estimator, draw, seed) for seed in seeds]
    fits = yield from running_jobs(jobs, n_jobs, data=(X_train, y_train, strata, *asked))
    on_test = [fit[0] for fit in fits]
    if kind == "classifier":
        classes = all_classes(y_train, y_test, *(encode_labels(labels)[0] for labels in on_test))
        expected = None if y_expected is None else as_matrix(y_expected, "y_expected")
        parts = _parts(partial(one_hot, classes=classes), on_test, y_test, expected) / 2
    else:
        expected = None if y_expected is None else as_targets(y_expected, name="y_expected")
        parts = _parts(as_targets, on_test, y_test, expected)
    error, squared_bias, variance, noise = map(float, parts)
    kept = None if points is None else np.array([fit[1] for fit in fits])
    return BiasVariance(error, squared_bias, variance, noise, kept)


def _parts(
    as_numbers: Callable[[Array], Floats], fits: list[Array], y: Array, expected: Floats | None
) -> Floats:
    """Return the error, bias², variance and noise, each a mean squared distance between rows."""
    observed = as_numbers(y)
    truth = observed if expected is None else expected
    if truth.shape != observed.shape:
        raise ValueError(f"y_expected must have shape {observed.shape}, but has {truth.shape}.")
    mean = sum(map(as_numbers, fits)) / len(fits)

    def distance(a: Any, b: Any) -> float:
        return float(((a - b) ** 2).sum() / len(y))

    error = np.mean([distance(as_numbers(fit), observed) for fit in fits])
    variance = np.mean([distance(as_numbers(fit), mean) for fit in fits])
    return np.array([error, distance(mean, truth), variance, distance(observed, truth)])


def _refitting(
    estimator: Any, draw: Draw | None, seed: int, X: Data, y: Array, strata: Indices, *asked: Data
) -> Work[list[Array]]:
    random = np.random.default_rng(seed)
    sample = draw(random) if draw else _bootstrap(X, y, strata, random)
    model = yield from as_part(fitting(clone(estimator), *sample), 0, len(asked) + 1)
    answers = []
    for index, rows in enumerate(asked, 1):
        answers.append((yield from as_part(predicting(model, rows), index, len(asked) + 1)))
    return answers


def _bootstrap(X: Data, y: Array, strata: Indices, random: np.random.Generator) -> tuple[Data, Array]:
    """Replace each row by a random one of its own stratum."""
    counts = np.bincount(strata)
    places = (counts.cumsum() - counts)[strata] + (random.random(len(y)) * counts[strata]).astype(np.intp)
    rows = np.argsort(strata, kind="stable")[places]
    return take_rows(X, rows), y[rows]
