"""Figures and exercises of the lesson on bias and variance: one wave, measured many times."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats
from pyml._core.wording import listed
from pyml.datasets._shapes import sine
from pyml.linear_model import LinearRegression, Ridge
from pyml.model_selection._bias_variance import BiasVariance, decomposing
from pyml.neighbors import KNeighborsRegressor
from pyml.pipeline import make_pipeline
from pyml.preprocessing import PolynomialFeatures, StandardScaler
from pyml.tree import DecisionTreeRegressor
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Tone,
    category_axis,
)

NOISE = 0.6
TIMES = np.linspace(-3, 3, 20)
CURVE = np.linspace(-3, 3, 120)
TIME_AXIS, HEIGHT_AXIS = Axis("time (s)", (-3.05, 3.05)), Axis("height (m)", (-3.2, 3.2))
DEGREE = Slider(
    "degree", "Polynomial degree", "A higher degree gives a more flexible curve.", "1", evenly(1, 14)
)
_SETS = 2 * len(TIMES)
_PARTS: tuple[tuple[str, Tone], ...] = (("Noise", "muted"), ("Bias²", 3), ("Variance", "train"))
_PENALTIES = ("0", "0.0001", "0.001", "0.003", "0.01", "0.03", "0.1", "0.3", "1", "3", "10", "100")


def powers_of(times: Floats, degree: int) -> Any:
    """Return a transformer from a column of times to its powers, standardised over these times."""
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler()).fit(times[:, None])


@cache
def _noises() -> Floats:
    """Return the noise of each training set, (sets, times).

    Its mean is exactly 0 and its covariance exactly NOISE² I. Independent draws would leave a chance error in
    the mean fit, which would look like a bias that grows with the variance.
    """
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(len(TIMES), len(TIMES))))[0]
    noises: Floats = NOISE * len(TIMES) ** 0.5 * np.vstack([rotation, -rotation])
    return noises


def _decomposing(model: Any, degree: int = 1) -> Work[BiasVariance]:
    """Fit to many training sets, with powers of the time as features, and score on new measurements."""
    # Every training set has the same times, so the features are made once.
    powers, noises = powers_of(TIMES, degree), iter(_noises())
    measured, between = powers.transform(TIMES[:, None]), powers.transform(CURVE[:, None])

    def training_set(_: np.random.Generator) -> tuple[Floats, Floats]:
        return measured, sine(TIMES) + next(noises)

    truth = np.tile(sine(CURVE), 2)
    # Each time is measured once too high and once too low, so the noise has exactly its stated mean and size.
    new = truth + np.repeat([NOISE, -NOISE], len(CURVE))
    sides = measured, sine(TIMES), np.vstack([between, between]), new
    return decomposing(model, *sides, _SETS, truth, training_set, between, random_state=0)


def _sizes(parts: BiasVariance) -> Floats:
    return np.array([parts.noise, parts.squared_bias, parts.variance])


def _in_words(parts: BiasVariance) -> str:
    return (
        f"bias² {parts.squared_bias:.2f} + variance {parts.variance:.2f} + noise {parts.noise:.2f}. "
        f"The MSE on new measurements is {parts.error:.2f}."
    )


def _fits(parts: BiasVariance, name: str) -> Plot:
    fits = np.asarray(parts.predictions)
    return Plot(
        summary=f"{name}, fitted to {_SETS} training sets, with the mean fit and the true function.",
        x=TIME_AXIS,
        y=HEIGHT_AXIS,
        layers=[
            *(Line(CURVE, fit, "train", width=1, opacity=0.25) for fit in fits),
            Line(CURVE, fits.mean(axis=0), 3, width=3.5),
            Line(CURVE, sine(CURVE), dashed=True),
        ],
        legend=[
            Key("One fit", "train", "line"),
            Key("Mean fit", 3, "line"),
            Key("True function", "ink", "dash"),
        ],
    )


def _overlaid(model: Any, degree: int, name: str) -> Work[Shown]:
    parts = yield from _decomposing(model, degree)
    sizes, places = _sizes(parts), np.arange(3)
    layers: list[Layer] = [
        Boxes([place - 0.3], [0], [place + 0.3], [sizes[place]], tone)
        for place, (_, tone) in enumerate(_PARTS)
    ]
    bars = Plot(
        summary=_in_words(parts),
        x=category_axis("", [label for label, _ in _PARTS]),
        y=Axis("squared error (m²)", (0, 1.25)),
        layers=[*layers, Labels(places, sizes, [f"{size:.2f}" for size in sizes], lift=9)],
    )
    return Shown([_fits(parts, name), bars], f"{name}: {_in_words(parts)}", {"parts": parts})


_FITS, _STACKS = f"Fits to {_SETS} training sets", "The three parts, stacked"


@figure([_FITS, "The parts of the error"], DEGREE)
def resampled(settings: Settings) -> Work[Shown]:
    degree = settings.count("degree", at_least=1, at_most=14)
    return _overlaid(LinearRegression(), degree, f"Degree {degree}")


@figure(
    [_FITS, "The parts of the error"],
    Slider("alpha", "Penalty λ", "A larger penalty keeps the coefficients smaller.", "0", _PENALTIES),
)
def penalised(settings: Settings) -> Work[Shown]:
    alpha = settings.number("alpha", at_least=0)
    return _overlaid(Ridge(alpha) if alpha else LinearRegression(), 14, f"Degree 14, λ = {alpha:g}")


@dataclass(frozen=True)
class _Family:
    setting: str
    values: range
    decomposing: Callable[[int], Work[BiasVariance]]


_FAMILIES = {
    "degree": _Family(
        "polynomial degree", range(1, 15), lambda degree: _decomposing(LinearRegression(), degree)
    ),
    "k": _Family("number of neighbours", range(1, 11), lambda k: _decomposing(KNeighborsRegressor(k))),
    "depth": _Family(
        "tree depth", range(1, 9), lambda depth: _decomposing(DecisionTreeRegressor(max_depth=depth))
    ),
}
_sweeps: Cache[list[BiasVariance]] = Cache(len(_FAMILIES))


def _sweeping(family: _Family) -> Work[list[BiasVariance]]:
    found = []
    for index, value in enumerate(family.values):
        found.append((yield from as_part(family.decomposing(value), index, len(family.values))))
    return found


def _stacks(family: _Family, found: list[BiasVariance], marked: int, note: str) -> Plot:
    values, errors = np.array(family.values), np.array([parts.error for parts in found])
    sizes = np.array([_sizes(parts) for parts in found]).T
    layers: list[Layer] = [
        Boxes(values - 0.38, top - size, values + 0.38, top, tone, opacity=0.75)
        for top, size, (_, tone) in zip(sizes.cumsum(axis=0), sizes, _PARTS, strict=True)
    ]
    return Plot(
        summary=f"Noise, bias² and variance against {family.setting}. "
        f"Their sum is least at {values[errors.argmin()]}.",
        x=Axis(family.setting, (0.4, values[-1] + 0.6), "whole"),
        y=Axis("squared error (m²)", (0, 1.75)),
        layers=[
            *layers,
            Points(values, errors, sizes=1.2, tips=[_in_words(parts) for parts in found]),
            Labels([values[marked]], [errors[marked]], [note], lift=14),
        ],
        legend=[*(Key(label, tone, "box") for label, tone in _PARTS), Key("Measured MSE", "ink")],
    )


@figure(
    [_STACKS],
    Choice(
        "family",
        "Hyperparameter",
        "Each model has its own hyperparameter for flexibility.",
        "degree",
        options(degree="Degree of a polynomial", k="k of nearest neighbours", depth="Depth of a tree"),
    ),
)
def trade_off(settings: Settings) -> Work[Shown]:
    key = settings.choice("family", _FAMILIES)
    family = _FAMILIES[key]
    found = yield from _sweeps.get(key, partial(_sweeping, family))
    errors, sizes = np.array([parts.error for parts in found]), np.array([_sizes(parts) for parts in found]).T
    best = int(errors.argmin())
    readout = f"The best {family.setting} is {family.values[best]}: {_in_words(found[best])}"
    facts = {"best": family.values[best], "sizes": sizes, "errors": errors}
    return Shown([_stacks(family, found, best, "lowest")], readout, facts)


def _one_of_family(key: str, settings: Settings, label: str) -> Work[Shown]:
    family = _FAMILIES[key]
    value = settings.count(key, at_least=1, at_most=family.values[-1])
    found = yield from _sweeps.get(key, partial(_sweeping, family))
    parts, name = found[value - 1], f"{label} {value}"
    pictures = [_fits(parts, name), _stacks(family, found, value - 1, "▼")]
    return Shown(pictures, f"{name}: {_in_words(parts)}", {"parts": parts})


@figure(
    [_FITS, _STACKS], Slider("k", "Neighbours k", "How many measurements are averaged.", "1", evenly(1, 10))
)
def neighbours(settings: Settings) -> Work[Shown]:
    return _one_of_family("k", settings, "k =")


@figure([_FITS, _STACKS], Slider("depth", "Tree depth", "A deeper tree has more steps.", "1", evenly(1, 8)))
def trees(settings: Settings) -> Work[Shown]:
    return _one_of_family("depth", settings, "Depth")


def expected_error(random: np.random.Generator) -> Exercise:
    truth, bias, noise = (
        int(random.integers(5, 10)),
        int(random.choice([-2, -1, 1, 2])),
        int(random.integers(1, 4)),
    )
    near, far = random.permutation([1, 2, 3])[:2]
    fits = truth + bias + random.permutation([-near, near, -far, far])
    error = ((fits - truth) ** 2).mean() + noise
    values = {
        "truth": str(truth),
        "fits": listed([number(fit) for fit in fits]),
        "noise": str(noise),
        "mean": number(fits.mean()),
        "bias": str(bias**2),
        "variance": number(fits.var()),
        "error": number(error),
    }
    return Exercise(values, error)
