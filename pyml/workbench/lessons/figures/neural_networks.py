"""Networks that are small enough to calculate by hand, for the lesson on neural networks."""

import numpy as np

from pyml._core.types import Floats
from pyml._math.activations import sigmoid
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import factor, number
from pyml.workbench.lessons.figures._class_map import class_keys, places_on
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Gallery,
    Grid,
    Key,
    Labels,
    Layer,
    Line,
    Panel,
    Plot,
    Points,
    Ramp,
    Rule,
    Segments,
    Surface,
)

CORNERS, XOR = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
_X1, _X2, _CELLS = Axis("x₁", (-0.4, 1.4)), Axis("x₂", (-0.4, 1.4)), 91
_LARGEST_OUTPUT = 2.8


def _forward(X: Floats, activation: str, second_weight: float) -> tuple[Floats, Floats]:
    """Return the hidden units' outputs (n, 2), and the score (n,)."""
    sums = X @ np.ones((2, 2)) + [0, -1]
    hidden = np.maximum(sums, 0) if activation == "relu" else sums
    return hidden, hidden @ [2, second_weight] - 1


def _square(summary: str, *layers: Layer) -> Plot:
    return Plot(summary=summary, x=_X1, y=_X2, layers=layers, square=True)


@figure(
    ["Each unit, over the plane of x₁ and x₂", "The four examples"],
    Choice(
        "activation",
        "Activation",
        "Is applied to each hidden unit's sum.",
        "relu",
        options(relu="ReLU", none="None"),
    ),
    Slider("weight", "Weight of h₂", "Its weight in the score z.", "-4", evenly(-6, 2)),
)
def xor(settings: Settings) -> Shown:
    network = settings.choice("activation", ("relu", "none")), settings.number("weight")
    hidden, scores = _forward(CORNERS, *network)
    hidden_maps, score_map = _forward(places_on(_X1, _X2, _CELLS), *network)
    corners = [Points(*xy(CORNERS), "paper", sizes=3.4), Points(*xy(CORNERS), XOR, sizes=1.8)]
    shades = np.rint(255 * np.clip(hidden_maps.T / _LARGEST_OUTPUT, 0, 1)).astype(np.uint8)
    panels = [
        Panel(name, _square(f"The output of {name} grows with x₁ + x₂.", Surface(_CELLS, shade), *corners))
        for name, shade in zip(("Hidden unit h₁", "Hidden unit h₂"), shades, strict=True)
    ]
    regions = Surface(_CELLS, np.full(_CELLS**2, 110, dtype=np.uint8), (score_map > 1e-9).astype(np.uint8))
    correct = int(((scores > 0) == XOR).sum())
    readout = (
        f"The network predicts class 1 where z > 0. It classifies {correct} of the 4 examples correctly."
    )
    gallery = Gallery(
        summary=f"The outputs of two hidden units, and the predicted class. {readout}",
        panels=[*panels, Panel("Predicted class", _square(readout, regions, *corners))],
        legend=class_keys(["y = 0", "y = 1"]),
        ramp=Ramp("Hidden output", "≤ 0", number(_LARGEST_OUTPUT)),
    )
    table = Grid(
        summary=readout,
        header=["x₁", "x₂", "h₁", "h₂", "z", "y"],
        rows=[list(map(number, row)) for row in np.column_stack([CORNERS, hidden, scores, XOR])],
        text_columns=0,
    )
    return Shown([gallery, table], readout, {"hidden": hidden, "scores": scores, "correct": correct})


@figure(
    ["The activation function and its derivative"],
    Choice(
        "activation",
        "Activation",
        "The function g.",
        "relu",
        options(relu="ReLU", tanh="Tanh", sigmoid="Sigmoid"),
    ),
    Slider("z", "Weighted sum z", "The input of the function.", "1", evenly(-4, 4, 0.5)),
)
def activations(settings: Settings) -> Shown:
    z = np.append(np.linspace(-4, 4, 321), settings.number("z"))
    curves = {
        "relu": (np.maximum(z, 0), (z > 0).astype(np.float64)),
        "tanh": (np.tanh(z), 1 - np.tanh(z) ** 2),
        "sigmoid": (sigmoid(z), sigmoid(z) * sigmoid(-z)),
    }
    values, slopes = curves[settings.choice("activation", curves)]
    readout = f"At z = {number(z[-1])}, g(z) = {number(values[-1])} and g′(z) = {number(slopes[-1], 2)}."
    plot = Plot(
        summary=readout,
        x=Axis("weighted sum z", (-4, 4)),
        y=Axis("output and derivative", (-1.2, max(1.2, float(values.max())))),
        layers=[
            Rule("y", 0, dashed=False),
            Line(z[:-1], values[:-1]),
            Line(z[:-1], slopes[:-1], "accent", dashed=True),
            Points(z[-1:], values[-1:], sizes=1.3),
        ],
        legend=[Key("Output g(z)", "ink", "line"), Key("Derivative g′(z)", "accent", "dash")],
    )
    return Shown([plot], readout, {"value": values[-1], "slope": slopes[-1]})


def one_pass(x: float, y: float, w1: float, w2: float) -> dict[str, float]:
    """Return the values of ŷ = w₂·ReLU(w₁x) and L = ½(ŷ − y)², and under "d…" the derivatives of L."""
    z = w1 * x
    h = max(z, 0)
    error = w2 * h - y
    dz = error * w2 if z > 0 else 0.0
    values = {"x": x, "z": z, "h": h, "ŷ": w2 * h, "L": error**2 / 2}
    return values | {"dŷ": error, "dh": error * w2, "dz": dz, "dw1": dz * x, "dw2": error * h}


def _chain_plot(now: dict[str, float], weights: Floats, is_backward: bool, summary: str) -> Plot:
    """Draw the values from top to bottom, with the derivatives beside them, so that it fits a phone."""
    rows, between = np.arange(5.0), np.arange(4) + 0.5
    steps = [f"× w₁ = {number(weights[0])}", "ReLU", f"× w₂ = {number(weights[1])}", "½(ŷ − 3)²"]
    layers: list[Layer] = [
        Boxes([0.5] * 5, rows - 0.22, [3.5] * 5, rows + 0.22, "train", opacity=0.18),
        Labels([2] * 5, rows, [f"{name} = {number(now[name])}" for name in "xzhŷL"]),
        Segments([1] * 4, between - 0.25, [1] * 4, between + 0.25, "train", 1.5, arrow=True),
        Labels([1.3] * 4, between, steps, anchor="start"),
    ]
    if is_backward:
        slopes = [f"∂L/∂{name} = {number(now[f'd{name}'])}" for name in "zhŷ"]
        gradient = [f"∂L/∂w{mark} = {number(now[key])}" for mark, key in (("₁", "dw1"), ("₂", "dw2"))]
        layers += [
            Boxes([5] * 3, rows[1:4] - 0.22, [9] * 3, rows[1:4] + 0.22, "test", opacity=0.18),
            Labels([7] * 3, rows[1:4], slopes),
            Segments([5.5] * 3, between[1:] + 0.25, [5.5] * 3, between[1:] - 0.25, "test", 1.5, arrow=True),
            Labels([6.2] * 2, between[[0, 2]], gradient, anchor="start"),
        ]
    keys = [Key("Forward pass", "train", "box"), Key("Backward pass", "test", "box")]
    return Plot(
        summary=summary,
        x=Axis("", (0, 10) if is_backward else (-1, 5), "hidden"),
        y=Axis("", (4.4, -0.4), "hidden"),
        layers=layers,
        legend=keys[: 1 + is_backward],
    )


_RATE = 0.1


@figure(
    ["One example passes through the network"],
    Choice(
        "pass",
        "Show",
        "The backward pass uses the values of the forward pass.",
        "both",
        options(forward="Forward", both="Both passes"),
    ),
    Slider("w1", "Starting w₁", "The weight of the hidden unit.", "0.5", evenly(-1, 2, 0.25)),
    Slider(
        "steps", "Steps", f"Steps of gradient descent, with a learning rate of {_RATE}.", "0", evenly(0, 10)
    ),
)
def passes(settings: Settings) -> Shown:
    weights = np.array([settings.number("w1"), 2.0])
    now = one_pass(1, 3, *weights)
    for _ in range(settings.count("steps", at_most=10)):
        weights = weights - _RATE * np.array([now["dw1"], now["dw2"]])
        now = one_pass(1, 3, *weights)
    is_backward = settings.choice("pass", ("forward", "both")) == "both"
    readout = f"The prediction is {number(now['ŷ'])} and the target is 3, so the loss is {number(now['L'])}."
    if is_backward:
        readout += f" The gradient for (w₁, w₂) is ({number(now['dw1'])}, {number(now['dw2'])})."
    return Shown([_chain_plot(now, weights, is_backward, readout)], readout, now | {"weights": weights})


def first_gradient(random: np.random.Generator) -> Exercise:
    x, w1, w2, error = (float(random.choice(some)) for some in ([1, 2], [0.5, 1, 2], [2, 3], [-2, -1, 1, 2]))
    y = w2 * w1 * x - error
    now = one_pass(x, y, w1, w2)
    values = {"x": x, "y": y, "w1": w1, "w2": w2, "h": now["h"], "prediction": now["ŷ"], "answer": now["dw1"]}
    return Exercise(
        {name: number(value) for name, value in values.items()} | {"error": factor(error)}, now["dw1"]
    )


def count_of_parameters(random: np.random.Generator) -> Exercise:
    features, units = int(random.integers(2, 11)), int(random.choice([3, 4, 5, 8, 10]))
    hidden, output = (features + 1) * units, units + 1
    values = {
        "features": features,
        "units": units,
        "hidden": hidden,
        "output": output,
        "total": hidden + output,
    }
    return Exercise({name: str(value) for name, value in values.items()}, hidden + output)
