"""Figures of the lesson on bias and variance that need only a training set and a validation set."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml.datasets._shapes import sine
from pyml.linear_model import LinearRegression
from pyml.neighbors import KNeighborsRegressor
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.lessons.figures.bias_variance import (
    CURVE,
    DEGREE,
    HEIGHT_AXIS,
    NOISE,
    TIME_AXIS,
    TIMES,
    powers_of,
)
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import Axis, Key, Layer, Line, Plot, Points, Rule

VALIDATION_TIMES = np.linspace(-2.95, 2.95, 40)
FIRST_SEED, _HIGHEST_ERROR = 2, 2.5


def measurements(seed: int, times: Floats = TIMES) -> tuple[Floats, Floats]:
    """Return the heights of a training set at `times`, and those of a validation set."""
    random = np.random.default_rng(seed)
    return random.normal(sine(times), NOISE), random.normal(sine(VALIDATION_TIMES), NOISE)


def _predictions(model: str, times: Floats, y: Floats, *asked: Floats) -> list[Floats]:
    """Fit the `model`, which is "knn" or a polynomial's degree, and predict at each array of times."""
    powers = powers_of(times, 1 if model == "knn" else int(model))
    fit = KNeighborsRegressor(10) if model == "knn" else LinearRegression()
    fit.fit(powers.transform(times[:, None]), y)
    return [fit.predict(powers.transform(each[:, None])) for each in asked]


def fit_plot(times: Floats, y: Floats, curve: Floats, held_out: Floats | None = None) -> Plot:
    layers: list[Layer] = [Points(times, y, "train", sizes=1.2 if len(y) <= 40 else 0.6)]
    legend = [Key("Training", "train"), Key("Model", "ink", "line")]
    if held_out is not None:
        layers.append(Points(VALIDATION_TIMES, held_out, "test", hollow=np.ones(len(held_out), dtype=bool)))
        legend.insert(1, Key("Validation", "test", "hollow"))
    return Plot(
        summary=f"{len(y)} measurements of a wave, and the curve that is fitted to them.",
        x=TIME_AXIS,
        y=HEIGHT_AXIS,
        layers=[*layers, Line(CURVE, curve, width=2.5)],
        legend=legend,
    )


def _error_plot(axis: Axis, values: Floats, errors: Floats, now: int, *more: Layer) -> Plot:
    """Draw the training and validation `errors` (2, values), and mark them at the position `now`."""
    return Plot(
        summary=f"Training and validation error against the {axis.label}.",
        x=axis,
        y=Axis("MSE (m²)", (0, _HIGHEST_ERROR)),
        layers=[
            *more,
            Rule("x", values[now]),
            Line(values, errors[0], "train"),
            Line(values, errors[1], "test"),
            Points([values[now]], [errors[0, now]], "train", sizes=1.3),
            Points([values[now]], [errors[1, now]], "test", sizes=1.3),
        ],
        legend=[Key("Training", "train", "line"), Key("Validation", "test", "line")],
    )


def _in_words(errors: Floats) -> str:
    return f"training MSE {errors[0]:.2f}, validation MSE {errors[1]:.2f}."


@cache
def _by_degree(seed: int) -> Floats:
    y, held_out = measurements(seed)
    fits = (_predictions(str(degree), TIMES, y, TIMES, VALIDATION_TIMES) for degree in range(1, 15))
    return np.array([[np.mean((y - seen) ** 2), np.mean((held_out - new) ** 2)] for seen, new in fits]).T


@figure(
    ["One fit", "Error against degree"],
    DEGREE,
    Slider(
        "seed",
        "Sample",
        "Measures the same wave again, with new noise.",
        str(FIRST_SEED),
        evenly(0, 20),
    ),
)
def one_fit(settings: Settings) -> Shown:
    degree, seed = settings.count("degree", at_least=1, at_most=14), settings.count("seed")
    (y, held_out), errors = measurements(seed), _by_degree(seed)
    [curve] = _predictions(str(degree), TIMES, y, CURVE)
    pictures = [
        fit_plot(TIMES, y, curve, held_out),
        _error_plot(Axis("polynomial degree", (0.5, 14.5), "whole"), np.arange(1.0, 15), errors, degree - 1),
    ]
    return Shown(pictures, f"Degree {degree}: {_in_words(errors[:, degree - 1])}", {"errors": errors})


_SIZES, _REPEATS = (20, 40, 80, 160, 320, 640), 12
_MODELS = options(**{"14": "Polynomial of degree 14", "1": "Straight line", "knn": "kNN with k = 10"})
_curves: Cache[Floats] = Cache(len(_MODELS))


def _learning(model: str) -> Work[Floats]:
    """Return the training and validation MSE (2, sizes), as means over several training sets."""
    errors = np.zeros((2, len(_SIZES)))
    for index, size in enumerate(_SIZES):
        times = np.linspace(-3, 3, size)
        for seed in range(_REPEATS):
            y, _ = measurements(seed, times)
            seen, new = _predictions(model, times, y, times, CURVE)
            # The second is what a very large validation set would measure.
            errors[:, index] += np.mean((y - seen) ** 2), np.mean((sine(CURVE) - new) ** 2) + NOISE**2
            yield Step(index / len(_SIZES))
    return errors / _REPEATS


@figure(
    ["One fit", "The learning curve"],
    Choice("model", "Model", "The model that is trained.", "14", _MODELS),
    Slider("n", "Training examples", "How often the wave is measured.", "20", tuple(map(str, _SIZES))),
)
def learning_curve(settings: Settings) -> Work[Shown]:
    model, size = settings.choice("model", dict(_MODELS)), settings.count("n", at_least=20, at_most=640)
    errors = yield from _curves.get(model, partial(_learning, model))
    now = int(np.abs(np.array(_SIZES) - size).argmin())
    times = np.linspace(-3, 3, _SIZES[now])
    y, _ = measurements(FIRST_SEED, times)
    axis = Axis("number of training examples", (17, 750), "log")
    curves = _error_plot(axis, np.array(_SIZES, dtype=float), errors, now, Rule("y", NOISE**2, tone=2))
    pictures = [
        fit_plot(times, y, *_predictions(model, times, y, CURVE)),
        replace(curves, legend=[*curves.legend, Key("Irreducible error", 2, "dash")]),
    ]
    readout = (
        f"With {_SIZES[now]} examples, averaged over {_REPEATS} training sets: {_in_words(errors[:, now])}"
    )
    return Shown(pictures, readout, {"errors": errors})


_POWERS_OF_TEN = 12


def descended(X: Floats, y: Floats, steps: Floats) -> Floats:
    """Return the coefficients (steps, features) after so many steps of gradient descent from zero.

    X is centred, the loss is RSS, and the learning rate is 1 / 4s² for the largest singular value s. Each
    step closes a fixed share of the distance to least squares along each singular vector, so none is run.
    """
    left, singular, right = np.linalg.svd(X, full_matrices=False)
    closed = -np.expm1(steps[:, None] * np.log1p(-0.5 * (singular / singular[0]) ** 2))
    coefficients: Floats = (closed * (left.T @ y) / singular) @ right
    return coefficients


@figure(
    ["The fit of degree 14 so far", "Error during training"],
    Slider("power", "Steps, as a power of ten", "3 means 1,000 steps.", "0", evenly(0, _POWERS_OF_TEN)),
)
def early_stopping(settings: Settings) -> Shown:
    power, (y, held_out) = settings.count("power", at_most=_POWERS_OF_TEN), measurements(FIRST_SEED)
    powers, exponents = powers_of(TIMES, 14), np.linspace(0, _POWERS_OF_TEN, 4 * _POWERS_OF_TEN + 1)
    coefficients = descended(powers.transform(TIMES[:, None]), y, np.rint(10**exponents))
    seen, new, curves = (
        y.mean() + coefficients @ powers.transform(times[:, None]).T
        for times in (TIMES, VALIDATION_TIMES, CURVE)
    )
    errors = np.array([((y - seen) ** 2).mean(axis=1), ((held_out - new) ** 2).mean(axis=1)])
    axis, now = Axis("steps, as a power of ten", (-0.3, _POWERS_OF_TEN + 0.3), "whole"), 4 * power
    pictures = [fit_plot(TIMES, y, curves[now], held_out), _error_plot(axis, exponents, errors, now)]
    readout = f"After {10**power:,} step{'s' if power else ''}: {_in_words(errors[:, now])}"
    return Shown(pictures, readout, {"errors": errors[:, ::4]})
