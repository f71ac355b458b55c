"""Logistic regression trained by hand on five students: their likelihood, and each step of the descent."""

import math

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml._math.activations import sigmoid
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.figures._descent import contour_layers, descend, path_layers
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import Axis, Grid, Key, Line, Plot, Points, Segments

HOURS = np.array([3, 4.5, 5.5, 6, 7])
PASSED = np.array([0, 1, 0, 1, 1])
_MIDDLE = 5
_X = np.column_stack([np.ones(len(HOURS)), HOURS - _MIDDLE])


def _outcome_probabilities(parameters: Floats) -> Floats:
    """Return the probability of what happened to each student, for each (intercept, slope) given."""
    return sigmoid((2 * PASSED - 1) * (parameters @ _X.T))


def _cross_entropy(parameters: Floats) -> Floats:
    losses: Floats = -np.log(_outcome_probabilities(parameters)).mean(axis=-1)
    return losses


def _gradient(parameters: Floats) -> Floats:
    gradient: Floats = _X.T @ (sigmoid(_X @ parameters) - PASSED) / len(PASSED)
    return gradient


def _curve(parameters: Floats) -> Plot:
    hours = np.linspace(1, 9, 81)
    return Plot(
        summary="Five students, each joined to the probability of passing that the model gives them.",
        x=Axis("hours of study", (1, 9)),
        y=Axis("probability of passing, p", (-0.08, 1.08)),
        layers=[
            Segments(HOURS, PASSED, HOURS, sigmoid(_X @ parameters), "muted"),
            Line(hours, sigmoid(parameters[0] + parameters[1] * (hours - _MIDDLE))),
            Points(HOURS, PASSED, PASSED, sizes=1.3),
        ],
        legend=[Key("Failed", 0), Key("Passed", 1), Key("Model", "ink", "line")],
    )


def _cells(*values: float) -> list[str]:
    return [number(value, places=3) for value in values]


_SLOPE = Slider(
    "slope", "Slope β₁", "Turns the curve around its centre, at 5 hours.", "1", evenly(-1, 3, 0.25)
)


def _parameters(settings: Settings) -> Floats:
    return np.array([0, settings.number("slope", at_least=-10, at_most=10)])


@figure(["The model", "The likelihood of each slope", "The calculation"], _SLOPE)
def likelihood(settings: Settings) -> Shown:
    parameters, slopes = _parameters(settings), np.linspace(-1, 3, 81)
    chances, outcomes = sigmoid(_X @ parameters), _outcome_probabilities(parameters)
    curve = _outcome_probabilities(np.outer(slopes, [0, 1])).prod(axis=1)
    plot = Plot(
        summary=f"The likelihood against the slope. It is highest near {number(slopes[curve.argmax()], 1)}.",
        x=Axis("slope β₁", (-1.1, 3.1)),
        y=Axis("likelihood", (0, 0.09)),
        layers=[Line(slopes, curve, "train"), Points(parameters[1:], [outcomes.prod()], sizes=1.4)],
    )
    table = Grid(
        summary="For each student, the probability of passing and the probability of the actual result.",
        header=["Result", "Hours", "p", "Probability of the result"],
        rows=[
            [("Failed", "Passed")[passed], *_cells(*values)]
            for passed, *values in zip(PASSED, HOURS, chances, outcomes, strict=True)
        ],
    )
    readout = f"Likelihood = {' × '.join(_cells(*outcomes))} = {number(outcomes.prod(), 2)}."
    facts = {"chances": chances, "outcomes": outcomes, "best": slopes[curve.argmax()]}
    return Shown([_curve(parameters), plot, table], readout, facts)


@figure(["The loss of one example", "The calculation"], _SLOPE)
def log_loss(settings: Settings) -> Shown:
    outcomes, grid = _outcome_probabilities(_parameters(settings)), np.linspace(0.005, 1, 200)
    losses = -np.log(outcomes)
    plot = Plot(
        summary="The loss is 0 when the actual result has probability 1, and has no limit as that nears 0.",
        x=Axis("probability of the actual result", (0, 1.04)),
        y=Axis("loss = −ln(probability)", (-0.2, 5)),
        layers=[
            Line(grid, -np.log(grid)),
            # Two pairs of students have equal losses, so the marks behind are larger.
            Points(outcomes[PASSED == 0], losses[PASSED == 0], 0, sizes=2.3),
            Points(outcomes[PASSED == 1], losses[PASSED == 1], 1, sizes=1.2),
        ],
        legend=[Key("Failed", 0), Key("Passed", 1)],
    )
    table = Grid(
        summary="For each student, the probability of the actual result and its loss.",
        header=["Hours", "Probability", "Loss"],
        rows=[
            *(_cells(*values) for values in zip(HOURS, outcomes, losses, strict=True)),
            ["Mean", "", *_cells(losses.mean())],
        ],
    )
    readout = (
        f"The likelihood is {number(outcomes.prod(), 2)}, and the cross-entropy is {number(losses.mean())}."
    )
    return Shown([plot, table], readout, {"losses": losses})


@figure(
    ["The model", "Contours of the cross-entropy", "The gradient at this step"],
    Slider("steps", "Steps", "How many updates have been made.", "0", (*evenly(0, 10), "15", "20", "30")),
)
def descent(settings: Settings) -> Shown:
    steps, whole = settings.count("steps", at_most=30), descend(_gradient, np.zeros(2), 1, 150)
    now, axes = whole[steps], (Axis("intercept β₀", (-0.4, 1)), Axis("slope β₁", (-0.15, 1.45)))
    chances, gradient, loss = sigmoid(_X @ now), _gradient(now), float(_cross_entropy(now))
    contours = Plot(
        summary=f"The path of {counted(steps, 'step')} from (0, 0) towards the lowest cross-entropy.",
        x=axes[0],
        y=axes[1],
        layers=[*contour_layers(_cross_entropy, whole[-1], *axes), *path_layers(whole[: steps + 1])],
        legend=[Key("Steps", "test", "line"), Key("Minimum", "ink", "cross")],
    )
    x, errors = _X[:, 1], chances - PASSED
    table = Grid(
        summary="Each student's part of the gradient. The two means are the gradient.",
        header=["Hours", "x", "y", "p", "p − y", "(p − y) x"],
        rows=[
            *(_cells(*values) for values in zip(HOURS, x, PASSED, chances, errors, errors * x, strict=True)),
            ["Mean", "", "", "", *_cells(*gradient)],
        ],
    )
    readout = "After {}: β₀ = {} and β₁ = {}. The cross-entropy is {}, and the gradient is ({}, {}).".format(
        counted(steps, "step"), *_cells(*now, loss, *gradient)
    )
    return Shown([_curve(now), contours, table], readout, {"line": now, "loss": loss, "gradient": gradient})


def two_students(random: np.random.Generator) -> Exercise:
    passed, failed = random.choice(np.arange(2, 10), 2, replace=False) / 10
    losses = -math.log(passed), -math.log(1 - failed)
    values = {"passed": passed, "failed": failed, "rest": 1 - failed, "first": losses[0], "second": losses[1]}
    values["mean"] = sum(losses) / 2
    return Exercise({name: number(value) for name, value in values.items()}, sum(losses) / 2)
