"""Figures and exercises of the lesson on logistic regression. Its training is in `logistic_training`."""

import math

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml._math.activations import sigmoid
from pyml._math.losses import cross_entropy
from pyml.linear_model import LinearRegression, LogisticRegression
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import factor, number, threshold_text
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Handle,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    category_axis,
)

HOURS = np.array([0.5, 1, 1.5, 2.5, 3, 3.5, 4, 4.5, 5.5, 6, 6.5, 7, 7.5, 8.5, 9, 9.5])
PASSED = np.array([0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1])
_GRID = np.linspace(0, 10, 101)
_HOURS = Axis("hours of study", (0, 10))
_CHANCE = Axis("probability of passing", (-0.08, 1.08))
_CLASSES = [Key("Failed", 0), Key("Passed", 1)]


def _fitted(hours: Floats = HOURS, passed: Floats = PASSED) -> tuple[float, float]:
    """Return the intercept and the slope of greatest likelihood."""
    model = LogisticRegression(C=np.inf).fit(hours[:, None], passed)
    return float(model.intercept_[0]), float(model.coef_[0, 0])


def _students(summary: str, *layers: Layer, keys: tuple[Key, ...] = ()) -> Plot:
    students = Points(HOURS, PASSED, PASSED, sizes=1.3)
    return Plot(summary=summary, x=_HOURS, y=_CHANCE, layers=[*layers, students], legend=[*_CLASSES, *keys])


@figure(
    ["Linear regression", "Logistic regression"],
    Slider(
        "keenest",
        "Longest study time",
        "Moves the last student, who passed.",
        "9.5",
        ("9.5", *evenly(10, 60, 5)),
    ),
)
def against_a_line(settings: Settings) -> Shown:
    hours = np.append(HOURS[:-1], settings.number("keenest"))
    grid = np.linspace(0, max(14, 1.05 * hours[-1]), 200)
    line, (intercept, slope) = LinearRegression().fit(hours[:, None], PASSED), _fitted(hours)
    curves = line.predict(grid[:, None]), sigmoid(intercept + slope * grid)
    halfway = (0.5 - line.intercept_) / line.coef_[0], -intercept / slope
    pictures = [
        Plot(
            summary=f"Sixteen results, and a {shape} that reaches one half at {number(middle)} hours.",
            x=Axis(_HOURS.label, (0, grid[-1])),
            y=Axis("predicted probability of passing", (-0.25, 1.65)),
            layers=[
                Rule("y", 0, dashed=False),
                Rule("y", 1, dashed=False),
                Rule("x", middle),
                Line(grid, curve),
                Points(hours, PASSED, PASSED, sizes=1.2),
            ],
            legend=[*_CLASSES, Key("Prediction of 0.5", "muted", "dash")],
        )
        for shape, curve, middle in zip(("line", "curve"), curves, halfway, strict=True)
    ]
    at_12 = np.append(line.predict([[12]]), sigmoid(np.array([intercept + 12 * slope])))
    readout = (
        f"At 12 hours the line predicts {number(at_12[0])}, and the curve {number(at_12[1])}. "
        f"The line reaches 0.5 at {number(halfway[0], 2)} hours, "
        f"and the curve at {number(halfway[1], 2)}."
    )
    return Shown(pictures, readout, {"halfway": halfway, "line": curves[0], "at_12": at_12})


@figure(
    ["A sigmoid to fit by hand"],
    Slider("intercept", "Intercept β₀", "Moves the curve left or right.", "-2", evenly(-10, 4, 0.5)),
    Slider("slope", "Slope β₁", "Makes the curve steeper.", "1", evenly(-1, 3, 0.1)),
    Switch("slip", "Omit the minus sign", "Computes 1 / (1 + eᶻ), a common mistake.", "false"),
)
def by_hand(settings: Settings) -> Shown:
    intercept, slope = settings.number("intercept"), settings.number("slope")
    sign, score = -1 if settings.flag("slip") else 1, round(intercept + 4 * slope, 9)
    chance = float(sigmoid(np.array([sign * score]))[0])
    plot = _students(
        f"A sigmoid over sixteen results, which gives {number(chance)} at 4 hours.",
        Line(_GRID, sigmoid(sign * (intercept + slope * _GRID))),
        Segments([4, 0], [_CHANCE.domain[0], chance], [4, 4], [chance, chance], "muted", dashed=True),
        Points([4], [chance], sizes=1.3),
        keys=(Key("Model", "ink", "line"),),
    )
    readout = (
        f"At 4 hours, z = {number(intercept)} + {factor(slope)} × 4 = {number(score)}, "
        f"and {'σ(z) =' if sign > 0 else 'the wrong formula gives'} {number(chance)}."
    )
    return Shown([plot], readout, {"chance": chance})


@figure(
    ["Probability", "Odds", "Log-odds"],
    Slider("hours", "Hours of study", "Moves one student along all three scales.", "5", evenly(0, 10, 0.5)),
)
def three_scales(settings: Settings) -> Shown:
    (intercept, slope), hours = _fitted(), np.append(_GRID, settings.number("hours"))
    scores = intercept + slope * hours
    scales = [
        (Axis("p", (0, 1)), sigmoid(scores)),
        (Axis("p / (1 − p)", (0, 55)), np.exp(scores)),
        (Axis("ln(p / (1 − p))", (-4.5, 4.5)), scores),
    ]
    pictures = [
        Plot(
            summary=f"{axis.label} against the hours of study. Now it is {number(values[-1])}.",
            x=_HOURS,
            y=axis,
            layers=[
                Rule("x", hours[-1]),
                Line(_GRID, values[:-1]),
                Points(hours[-1:], values[-1:], "test", sizes=1.5),
            ],
        )
        for axis, values in scales
    ]
    now = [float(values[-1]) for _, values in scales]
    readout = "Probability {}, odds {}, log-odds {}.".format(*(number(value, places=4) for value in now))
    return Shown(pictures, readout, {"now": now, "line": (intercept, slope)})


_SLOPES = np.linspace(-4, 4, 161)


@figure(
    ["Cross-entropy", "Squared error", "The curve with this slope"],
    Slider("slope", "Slope β₁", "Turns the curve around its centre, at 5 hours.", "-3", evenly(-4, 4, 0.25)),
)
def two_losses(settings: Settings) -> Shown:
    """Both losses as the slope varies, each with its tangent: a convex curve never goes below one."""
    slope, nudge = settings.number("slope"), 1e-4
    slopes = np.append(_SLOPES, [slope - nudge, slope + nudge, slope])
    scores = slopes[:, None] * (HOURS - 5)
    losses = (
        cross_entropy(scores[:, None], PASSED[None].astype(np.float64))[0].mean(axis=1),
        ((sigmoid(scores) - PASSED) ** 2).mean(axis=1),
    )
    pictures, gradients = [], [(loss[-2] - loss[-3]) / (2 * nudge) for loss in losses]
    for name, loss, gradient in zip(("cross-entropy", "squared error"), losses, gradients, strict=True):
        plot = Plot(
            summary=f"The mean {name} against the slope. Here it is {number(loss[-1])}.",
            x=Axis("slope β₁", (-4, 4)),
            y=Axis(f"mean {name}", (0, 1.15 * loss.max())),
            layers=[
                Line(_SLOPES, loss[:-3], "train"),
                Line(_SLOPES, loss[-1] + gradient * (_SLOPES - slope), "ink", 1, dashed=True),
                Points([slope], loss[-1:], sizes=1.4),
            ],
        )
        pictures.append(plot)
    chances = sigmoid(scores[-1])
    curve = _students(
        "The sigmoid with this slope, joined to each student's result.",
        Segments(HOURS, PASSED, HOURS, chances, "muted"),
        Line(_GRID, sigmoid(slope * (_GRID - 5))),
    )
    readout = (
        f"Cross-entropy is {number(losses[0][-1])}, with a gradient of {number(gradients[0], 2)}. "
        f"Squared error is {number(losses[1][-1])}, with a gradient of {number(gradients[1], 2)}."
    )
    return Shown(
        [*pictures, curve], readout, {"curves": [loss[:-3] for loss in losses], "gradients": gradients}
    )


@figure(["The threshold on the sigmoid"])
def threshold(settings: Settings) -> Shown:
    intercept, slope = _fitted()
    cut = float(np.clip(round(position(settings, "threshold", (0, 0.5))[1], 2), 0.01, 0.99))
    chances, boundary = sigmoid(intercept + slope * HOURS), (math.log(cut / (1 - cut)) - intercept) / slope
    hours = threshold_text(boundary, HOURS)
    called, passed = chances >= cut, PASSED == 1
    false_passes, false_fails = int((called & ~passed).sum()), int((~called & passed).sum())
    curve = _students(
        f"The fitted sigmoid, which crosses the threshold of {number(cut)} at {hours} hours.",
        Rule("y", cut, tone="ink", dashed=False),
        Rule("x", boundary),
        Line(_GRID, sigmoid(intercept + slope * _GRID)),
        Points(HOURS[called != passed], PASSED[called != passed], mark="ring", sizes=1.3),
        Handle(1, cut, "The threshold", "threshold", along="y"),
        keys=(Key("Mistake", "ink", "ring"), Key("Decision boundary", "muted", "dash")),
    )
    readout = (
        f"With a threshold of {number(cut)}, the decision boundary is at {hours} hours. "
        f"The model is wrong for {counted(false_passes, 'student')} who failed and {false_fails} who passed."
    )
    return Shown([curve], readout, {"boundary": boundary, "wrong": (false_passes, false_fails)})


_MODELS = {"0": "No features", "1": "Hours", "3": "Cubic"}


def _powers(hours: Floats, degree: str) -> Floats:
    """A constant feature gets no weight, so degree 0 leaves only the intercept."""
    powers: Floats = (hours[:, None] / 10) ** np.arange(int(degree) + 1)
    return powers


@figure(
    ["The fit", "Three models compared"],
    Choice("degree", "Model", "The powers of the hours that it may use.", "1", tuple(_MODELS.items())),
)
def comparing(settings: Settings) -> Shown:
    degree = settings.choice("degree", _MODELS)
    models = {each: LogisticRegression(C=np.inf).fit(_powers(HOURS, each), PASSED) for each in _MODELS}
    fits = {each: model.summary() for each, model in models.items()}
    curve = _students(
        f"The probability of passing under the model: {_MODELS[degree].lower()}.",
        Line(_GRID, models[degree].predict_proba(_powers(_GRID, degree))[:, 1]),
    )
    deviances, aics = np.array([(fit.deviance, fit.aic) for fit in fits.values()]).T
    places, opacity = np.arange(len(fits)), np.array([1 if each == degree else 0.4 for each in fits])
    bars = Plot(
        summary="The deviance falls as features are added, but AIC is lowest with hours alone.",
        x=category_axis("", list(_MODELS.values())),
        y=Axis("AIC", (0, 27)),
        layers=[
            Boxes(places - 0.3, np.zeros(len(fits)), places + 0.3, deviances, "train", opacity=opacity),
            Boxes(places - 0.3, deviances, places + 0.3, aics, "test", opacity=opacity),
            Labels(places, aics, [number(aic) for aic in aics], lift=9),
        ],
        legend=[Key("Deviance", "train", "box"), Key("2 for each parameter", "test", "box")],
    )
    fit = fits[degree]
    readout = f"AIC = deviance + 2k = {fit.deviance:.1f} + 2 × {int(degree) + 1} = {fit.aic:.1f}."
    return Shown([curve, bars], readout, {"fits": list(fits.values())})


def chance_of_passing(random: np.random.Generator) -> Exercise:
    intercept, slope = -int(random.integers(2, 5)), float(random.choice([0.5, 1]))
    hours = int(random.choice([hours for hours in range(1, 8) if intercept + slope * hours]))
    score = intercept + slope * hours
    chance = float(sigmoid(np.array([score]))[0])
    values = {"intercept": intercept, "slope": slope, "hours": hours, "z": score, "chance": chance}
    values |= {"power": math.exp(-score), "odds": math.exp(score)}
    return Exercise({name: number(value) for name, value in values.items()}, chance)
