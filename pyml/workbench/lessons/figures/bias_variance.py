"""Figures and exercises of the lesson on bias and variance: a buoy on a swell, recorded again and again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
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
_ROUNDS = 30
_CURVE = np.linspace(-3, 3, 120)
_PARTS: tuple[tuple[str, Tone], ...] = (("Noise", "muted"), ("Bias²", 3), ("Variance", "train"))
_PENALTIES = ("0", "0.0001", "0.001", "0.003", "0.01", "0.03", "0.1", "0.3", "1", "3", "10", "100")


def _decomposing(model: Any, degree: int = 1) -> Work[BiasVariance]:
    """Fit to many recordings, with powers of the time as columns, and score on readings that none holds."""
    # Every recording has the same times, so the columns are made once.
    powers = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler())
    recorded, between = powers.fit_transform(TIMES[:, None]), powers.transform(_CURVE[:, None])

    def recording(random: np.random.Generator) -> tuple[Floats, Floats]:
        return recorded, random.normal(sine(TIMES), NOISE)

    truth = np.tile(sine(_CURVE), 2)
    # Each moment is read once too high and once too low, so the noise has exactly its stated mean and size.
    readings = truth + np.repeat([NOISE, -NOISE], len(_CURVE))
    sides = recorded, sine(TIMES), np.vstack([between, between]), readings
    return decomposing(model, *sides, _ROUNDS, truth, recording, between, random_state=0)


def _sizes(parts: BiasVariance) -> Floats:
    return np.array([parts.noise, parts.squared_bias, parts.variance])


def _in_words(parts: BiasVariance) -> str:
    return (
        f"bias² {parts.squared_bias:.3f} + variance {parts.variance:.3f} + noise {parts.noise:.3f}. "
        f"The error measured on new readings is {parts.error:.3f}."
    )


def _overlaid(model: Any, degree: int, name: str) -> Work[Shown]:
    parts = yield from _decomposing(model, degree)
    fits, sizes, places = np.asarray(parts.predictions), _sizes(parts), np.arange(3)
    curves = Plot(
        summary=f"{name}, fitted to {_ROUNDS} recordings, with the mean fit and the true wave.",
        x=Axis("time (s)", (-3.05, 3.05)),
        y=Axis("height (m)", (-3.2, 3.2)),
        layers=[
            *(Line(_CURVE, fit, "train", width=1, opacity=0.3) for fit in fits),
            Line(_CURVE, fits.mean(axis=0), 3, width=3.5),
            Line(_CURVE, sine(_CURVE), dashed=True),
        ],
        legend=[Key("One fit", "train", "line"), Key("Mean fit", 3, "line"), Key("Truth", "ink", "dash")],
    )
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
    return Shown([curves, bars], f"{name}: {_in_words(parts)}", {"parts": parts})


_OVERLAID = ["Fits to other recordings", "The parts of the error"]


@figure(_OVERLAID, Slider("degree", "Polynomial degree", "A higher degree bends more.", "1", evenly(1, 14)))
def resampled(settings: Settings) -> Work[Shown]:
    degree = settings.count("degree", at_least=1, at_most=14)
    return _overlaid(LinearRegression(), degree, f"Degree {degree}")


@figure(_OVERLAID, Slider("alpha", "Penalty α", "Charges the fit for large weights.", "0", _PENALTIES))
def penalised(settings: Settings) -> Work[Shown]:
    alpha = settings.number("alpha", at_least=0)
    return _overlaid(Ridge(alpha) if alpha else LinearRegression(), 14, f"Degree 14, α = {alpha:g}")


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


@figure(
    ["The three parts, stacked"],
    Choice(
        "family",
        "Setting",
        "Each model has its own dial for flexibility.",
        "degree",
        options(degree="Degree of a polynomial", k="k of nearest neighbours", depth="Depth of a tree"),
    ),
)
def trade_off(settings: Settings) -> Work[Shown]:
    key = settings.choice("family", _FAMILIES)
    family = _FAMILIES[key]
    found = yield from _sweeps.get(key, partial(_sweeping, family))
    values, errors = np.array(family.values), np.array([parts.error for parts in found])
    sizes = np.array([_sizes(parts) for parts in found]).T
    tops, best = sizes.cumsum(axis=0), int(errors.argmin())
    layers: list[Layer] = [
        Boxes(values - 0.38, top - size, values + 0.38, top, tone, opacity=0.75)
        for top, size, (_, tone) in zip(tops, sizes, _PARTS, strict=True)
    ]
    plot = Plot(
        summary=f"Noise, bias² and variance against {family.setting}. Their sum is least at {values[best]}.",
        x=Axis(family.setting, (0.4, values[-1] + 0.6), "whole"),
        y=Axis("squared error (m²)", (0, 1.75)),
        layers=[
            *layers,
            Points(values, errors, sizes=1.2, tips=[_in_words(parts) for parts in found]),
            Labels([values[best]], [errors[best]], ["best"], lift=14),
        ],
        legend=[*(Key(label, tone, "box") for label, tone in _PARTS), Key("Measured error", "ink")],
    )
    readout = f"The best {family.setting} is {values[best]}: {_in_words(found[best])}"
    return Shown([plot], readout, {"best": values[best], "sizes": sizes, "errors": errors})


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
