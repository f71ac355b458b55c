"""Figures and exercises of the lesson on gradient descent. Its later figures are in `faster_descent`."""

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import factor, number
from pyml.workbench.lessons.figures._descent import SquaredError, contour_layers, descend, path_layers
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import Axis, Grid, Key, Layer, Line, Plot, Points, Segments

# One example with x = 1 and y = 4, and no intercept, has the loss (w − 4)².
_ONE_EXAMPLE = SquaredError(np.ones((1, 1)), np.array([4.0]))
_W, _LOSS = Axis("parameter w", (-3, 11)), Axis("loss L", (-3, 45))
_MOST_STEPS = 8


def _parabola(summary: str, layers: list[Layer], keys: list[Key]) -> Plot:
    grid = np.linspace(*_W.domain, 141)
    curve = Line(grid, _ONE_EXAMPLE.loss(grid[:, None]), "train")
    legend = [Key("L = (w − 4)²", "train", "line"), *keys]
    return Plot(summary=summary, x=_W, y=_LOSS, layers=[curve, *layers], legend=legend)


def _moves(w: Floats, losses: Floats) -> list[Layer]:
    """Return an arrow for each step along a loss curve, and a ball where the last one ends."""
    return [
        Segments(w[:-1], losses[:-1], w[1:], losses[1:], "test", 1.5, arrow=True),
        Points(w[:-1], losses[:-1], "test", sizes=0.8),
        Points(w[-1:], losses[-1:], "test", sizes=1.9),
    ]


@figure(
    ["The loss and its tangent"],
    Slider("w", "Parameter w", "Moves the dot along the loss curve.", "0", evenly(-2, 10, 0.5)),
)
def tangent(settings: Settings) -> Shown:
    w = np.array([settings.number("w")])
    loss, gradient = float(_ONE_EXAMPLE.loss(w)), float(_ONE_EXAMPLE.gradient(w)[0])
    reach = np.array([-2.0, 2])
    plot = _parabola(
        f"The loss curve, with a tangent of slope {number(gradient)} at w = {number(w[0])}.",
        [Line(w + reach, loss + gradient * reach, dashed=True), Points(w, [loss], "test", sizes=1.9)],
        [Key("Tangent", "ink", "dash")],
    )
    advice = (
        "This is the minimum"
        if gradient == 0
        else f"To lower the loss, {'in' if gradient < 0 else 'de'}crease w"
    )
    readout = f"At w = {number(w[0])}, the loss is {number(loss, 4)} and the gradient is {number(gradient)}."
    return Shown([plot], f"{readout} {advice}.", {"loss": loss, "gradient": gradient})


@figure(
    ["The steps on the loss curve", "The calculation"],
    Slider("steps", "Steps", "How many updates have been made.", "0", evenly(0, _MOST_STEPS)),
    Slider("rate", "Learning rate η", "Each step is η times the gradient.", "0.25", evenly(0.05, 1.2, 0.05)),
)
def ball(settings: Settings) -> Shown:
    rate, steps = settings.number("rate", at_least=0), settings.count("steps", at_most=_MOST_STEPS)
    path = descend(_ONE_EXAMPLE.gradient, np.zeros(1), rate, steps)
    w, losses = path[:, 0], _ONE_EXAMPLE.loss(path)
    gradients = np.array([_ONE_EXAMPLE.gradient(place)[0] for place in path])
    plot = _parabola(
        f"After {counted(steps, 'step')} from 0, w is {number(w[-1])}.",
        _moves(w, losses),
        [Key("Steps", "test", "line")],
    )
    table = Grid(
        summary="The parameter, the loss and the gradient after each step.",
        header=["Step", "w", "Loss", "Gradient"],
        rows=[
            [str(step), *(number(value, places=4) for value in values)]
            for step, values in enumerate(zip(w, losses, gradients, strict=True))
        ],
    )
    readout = (
        f"Step {steps}: w = {number(w[-2])} − {number(rate)} × {factor(gradients[-2])} = "
        f"{number(w[-1], places=4)}. The loss is now {number(losses[-1], places=4)}."
        if len(w) > 1
        else f"At w = 0, the loss is {number(losses[0])} and the gradient is {number(gradients[0])}."
    )
    return Shown([plot, table], readout, {"w": w, "losses": losses, "gradients": gradients})


_TWO_MINIMA = np.polynomial.Polynomial([6, -0.7, -2, 0, 0.25])


@figure(
    ["A loss with two minima"],
    Slider("start", "Starting value", "Where the descent begins.", "-3.25", evenly(-3.5, 3.5, 0.25)),
)
def two_minima(settings: Settings) -> Shown:
    start, grid = settings.number("start", at_least=-4, at_most=4), np.linspace(-3.7, 3.7, 149)
    w = descend(_TWO_MINIMA.deriv(), np.array([start]), 0.015, 300)[:, 0]
    losses = _TWO_MINIMA(w)
    kind = "the global minimum" if w[-1] > 0 else "a local minimum, and not the lowest one"
    readout = (
        f"From w = {number(start)}, the descent ends at w = {w[-1]:.1f}, with a loss of {losses[-1]:.1f}."
    )
    plot = Plot(
        summary=f"A loss curve with a higher minimum on the left and a lower one on the right. {readout}",
        x=Axis("parameter w", (-3.7, 3.7)),
        y=Axis("loss L", (-1, 23)),
        layers=[
            Line(grid, _TWO_MINIMA(grid), "train"),
            Points(w, losses, "test", sizes=np.append(np.full(len(w) - 1, 0.7), 1.9)),
            Points(w[:1], losses[:1], mark="ring"),
        ],
        legend=[Key("Loss", "train", "line"), Key("Start", "ink", "ring"), Key("Steps", "test")],
    )
    return Shown([plot], f"{readout} This is {kind}.".replace("-", "−"), {"w": w[-1], "loss": losses[-1]})


_THREE_POINTS = SquaredError(np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([0.0, 2, 1]))


@figure(
    ["The line", "Contours of the MSE"],
    Slider("steps", "Steps", "How many updates have been made.", "0", (*evenly(0, 10), "20", "50", "100")),
)
def line(settings: Settings) -> Shown:
    problem, steps = _THREE_POINTS, settings.count("steps", at_most=100)
    path = descend(problem.gradient, np.zeros(2), 0.1, steps)
    now, x, ends = path[-1], problem.X[:, 1], np.array([-0.5, 2.5])
    loss, gradient = float(problem.loss(now)), problem.gradient(now)
    fit = Plot(
        summary=f"Three points, and the line with intercept {number(now[0])} and slope {number(now[1])}.",
        x=Axis("x", (-0.5, 2.5), "whole"),
        y=Axis("y", (-1, 3), "whole"),
        layers=[
            Line(ends, problem.minimum[0] + problem.minimum[1] * ends, "muted", dashed=True),
            Segments(x, problem.y, x, problem.X @ now, "test", width=2),
            Line(ends, now[0] + now[1] * ends),
            Points(x, problem.y, "train", sizes=1.3),
        ],
        legend=[
            Key("Now", "ink", "line"),
            Key("Least squares", "muted", "dash"),
            Key("Residual", "test", "line"),
        ],
    )
    axes = Axis("intercept β₀", (-0.15, 0.95)), Axis("slope β₁", (-0.15, 0.95))
    contours = Plot(
        summary=f"The path of {counted(steps, 'step')} from (0, 0) towards the minimum at (0.5, 0.5).",
        x=axes[0],
        y=axes[1],
        layers=[*contour_layers(problem.loss, problem.minimum, *axes), *path_layers(path)],
        legend=[Key("Steps", "test", "line"), Key("Minimum", "ink", "cross")],
        square=True,
    )
    readout = "After {}: β₀ = {}, β₁ = {} and MSE = {}. The gradient is ({}, {}).".format(
        counted(steps, "step"), *(number(value, places=3) for value in (*now, loss, *gradient))
    )
    return Shown([fit, contours], readout, {"line": now, "loss": loss, "gradient": gradient})


def one_step(random: np.random.Generator) -> Exercise:
    best, rate = int(random.integers(2, 10)), float(random.choice([0.1, 0.2, 0.3, 0.4]))
    w = best + int(random.choice([-4, -3, -2, 2, 3, 4]))
    gradient = 2 * (w - best)
    values = {"best": best, "rate": rate, "w": w, "after": w - rate * gradient}
    texts = {name: number(value) for name, value in values.items()}
    return Exercise(texts | {"gradient": factor(gradient)}, values["after"])
