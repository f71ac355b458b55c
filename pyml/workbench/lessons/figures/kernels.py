"""Figures and exercises of the lesson on kernels."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._core.wording import counted
from pyml.datasets import generate
from pyml.metrics.pairwise import euclidean_distances, polynomial_kernel, rbf_kernel, sigmoid_kernel
from pyml.svm import SVC, check_mercer
from pyml.svm._feature_maps import gaussian_features, paraboloid_features, polynomial_features
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._class_map import places_on
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Contours,
    Grid,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Ramp,
    Rule,
    Segments,
)

_REACH = 3.2
_ACROSS, _UP = Axis("x₁", (-_REACH, _REACH)), Axis("x₂", (-_REACH, _REACH))
_TOP = 9.0
# The height is drawn at a smaller scale than the floor, so that the bowl fits its panel.
_SQUASH = 0.62


@cache
def _raised_rings(lift: float) -> tuple[Floats, Indices, SVC]:
    """Return the examples (n, 3), raised by a share of their full height, and the separating plane."""
    X, y = generate("circles", n=100, noise=0.16, seed=0)
    raised = paraboloid_features(X) * [1, 1, lift]
    return raised, y, SVC(kernel="linear", C=10).fit(raised, y)


def _seen(points: Floats, turn: float, tilt: float) -> tuple[Floats, Floats, Floats]:
    """Return across, up and nearness for a viewer who has walked round by `turn` and looks down by `tilt`."""
    x, y, z = points.T
    across, away = x * np.cos(turn) - y * np.sin(turn), x * np.sin(turn) + y * np.cos(turn)
    height = _SQUASH * (z - _TOP / 2)
    return across, height * np.cos(tilt) + away * np.sin(tilt), height * np.sin(tilt) - away * np.cos(tilt)


def _mesh(w: Floats, b: float) -> tuple[Floats, Floats]:
    """Return the two ends (lines, 3) of the lines of a square net on the plane w·φ + b = 0."""
    steps, edge = np.linspace(-2.7, 2.7, 9), np.full(9, 2.7)
    ends = [np.column_stack([np.append(steps, side), np.append(side, steps)]) for side in (-edge, edge)]
    first, second = (np.column_stack([floor, -(floor @ w[:2] + b) / w[2]]) for floor in ends)
    return first, second


def _in_space(raised: Floats, y: Indices, model: SVC, turn: float, tilt: float) -> Plot:
    def lines(starts: Floats, ends: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        return *_seen(starts, turn, tilt)[:2], *_seen(ends, turn, tilt)[:2]

    across, up, nearness = _seen(raised, turn, tilt)
    order = np.argsort(nearness, kind="stable")
    tips = np.diag([_REACH + 0.4, _REACH + 0.4, _TOP + 0.6])
    w, b = model.coef_[0], float(model.intercept_[0])
    layers: list[Layer] = [
        Segments(*lines(0 * tips, tips), "muted", arrow=True),
        # While the examples lie flat, the plane stands upright, and has no height to draw it at.
        *([Segments(*lines(*_mesh(w, b)), opacity=0.45)] if raised[:, 2].any() else []),
        Points(across[order], up[order], y[order]),
        Labels(*_seen(tips, turn, tilt)[:2], ["x₁", "x₂", "height"], lift=10),
    ]
    return Plot(
        summary="The examples in three dimensions. The height is the squared distance from the centre.",
        x=Axis("", (-4, 4), "hidden"),
        y=Axis("", (-4, 4), "hidden"),
        layers=layers,
        legend=[Key("Separating plane", "ink", "line")],
        square=True,
    )


@figure(
    ["Two features", "With a third feature"],
    Slider("turn", "Turn (degrees)", "Rotates the second picture.", "30", evenly(0, 350, 10)),
    Slider("tilt", "Tilt (degrees)", "0 looks from the side, and 90 from above.", "10", evenly(0, 90, 5)),
    Slider("lift", "Third feature", "Multiplies the height. At 0, it is not used.", "1", evenly(0, 1, 0.25)),
)
def rings(settings: Settings) -> Shown:
    lift = settings.number("lift", at_least=0, at_most=1)
    raised, y, model = _raised_rings(lift)
    scores = model.decision_function(paraboloid_features(places_on(_ACROSS, _UP, 49)) * [1, 1, lift])
    board = Plot(
        summary="An inner and an outer ring of examples, and the boundary between them.",
        x=_ACROSS,
        y=_UP,
        layers=[Contours(49, scores, [0], line_width=2), Points(*xy(raised), y)],
        legend=[Key("Outer", 0), Key("Inner", 1), Key("Decision boundary", "ink", "line")],
        square=True,
    )
    turn, tilt = np.radians([settings.number("turn"), settings.number("tilt")])
    accuracy = model.score(raised, y)
    cut = "a flat plane" if lift else "a straight line"
    readout = f"A linear SVM finds {cut}, with a training accuracy of {percent(accuracy)}."
    return Shown([board, _in_space(raised, y, model, turn, tilt)], readout, {"accuracy": accuracy})


def _products(degree: int) -> list[str]:
    """Name the columns of `polynomial_features` for two inputs, in its order."""

    def power(name: str, exponent: int) -> str:
        return name + ["", "", "²", "³"][exponent] if exponent else ""

    totals = range(degree + 1)
    names = [power("x₁", total - k) + power("x₂", k) for total in totals for k in range(total + 1)]
    weights = np.rint(polynomial_features([[1, 1]], degree)[0] ** 2).astype(int)
    return [
        f"√{weight}·{name}" if weight > 1 else name or "1"
        for weight, name in zip(weights, names, strict=True)
    ]


def _work(widths: Floats, degree: int) -> Plot:
    """Plot the size of the feature map at each degree, against the kernel's 100 multiplications."""
    degrees = np.arange(1, len(widths) + 1)
    return Plot(
        summary=f"The feature map needs up to {number(widths[-1])} products, and the kernel 100.",
        x=Axis("degree p", (0.5, len(widths) + 0.5), "whole"),
        y=Axis("products to add up", (10, 1e9), "log"),
        layers=[
            Rule("x", degree),
            Line(degrees, np.full(len(widths), 100)),
            Line(degrees, widths, "test"),
            Points(degrees, widths, "test"),
            Labels(degrees[1:], widths[1:], [number(width) for width in widths[1:]], anchor="end", lift=10),
        ],
        legend=[Key("Feature map", "test", "line"), Key("Kernel", "ink", "line")],
    )


@figure(
    ["The dot product after the feature map", "The work for 100 features"],
    Slider("degree", "Degree p", "A higher degree gives more features.", "2", evenly(1, 3)),
    Slider("first", "z₁", "The first feature of the example z.", "3", evenly(-4, 4)),
)
def trick(settings: Settings) -> Shown:
    degree = settings.count("degree", at_least=1, at_most=3)
    pair = np.array([[1, 2], [settings.number("first"), 4]])
    one, other = polynomial_features(pair, degree)
    long_way, short_way = one @ other, polynomial_kernel(pair, degree=degree, gamma=1)[0, 1]
    rows = [
        [name, *map(number, (a, b, a * b))] for name, a, b in zip(_products(degree), one, other, strict=True)
    ]
    readout = (
        f"With the feature map, the sum of {len(one)} products is {number(long_way)}. "
        f"The kernel gives ({number(pair[0] @ pair[1])} + 1){'¹²³'[degree - 1]} = {number(short_way)}."
    )
    table = Grid(
        summary=readout,
        header=["Feature", "φ(1, 2)", f"φ({number(pair[1, 0])}, 4)", "Product"],
        rows=[*rows, ["Sum", "", "", number(long_way)]],
    )
    widths = np.array([math.comb(100 + power, power) for power in range(1, 6)], np.float64)
    facts = {"products": one * other, "kernel": short_way, "widths": widths}
    return Shown([table, _work(widths, degree)], readout, facts)


@figure(
    ["The RBF kernel, and a finite feature map"],
    Slider("sigma", "Width σ", "A larger σ makes the curve wider.", "1", evenly(0.5, 2, 0.25)),
    Slider("powers", "Highest power kept", "Each power is one more feature.", "2", evenly(0, 12)),
)
def bump(settings: Settings) -> Shown:
    """Compare K(x, 2) on a line with the dot product of the first features of its infinite map."""
    gamma, powers = 1 / (2 * settings.number("sigma", at_least=0.1) ** 2), settings.count("powers")
    x, centre = np.linspace(-1, 5, 121)[:, None], [[2.0]]
    exact, at_two = rbf_kernel(x, centre, gamma)[:, 0], float(rbf_kernel([[4.0]], centre, gamma)[0, 0])
    partial = gaussian_features(x, gamma, powers) @ gaussian_features(centre, gamma, powers)[0]
    difference = float(np.abs(exact - partial).max())
    readout = (
        f"γ = {number(gamma)}. At a distance of 2, K = {number(at_two)}. "
        f"With {counted(powers + 1, 'feature')}, the largest error is {number(difference, 2)}."
    )
    plot = Plot(
        summary=f"A bell-shaped curve around z = 2, and its approximation. {readout}",
        x=Axis("x", (-1, 5)),
        y=Axis("similarity to z = 2", (-0.1, 1.1)),
        layers=[
            Rule("x", 2, "z"),
            Line(x[:, 0], exact),
            Line(x[:, 0], partial, "test", dashed=True),
            Points([4], [at_two], sizes=1.3),
            Labels([4.1], [at_two], [number(at_two)], anchor="start", lift=10),
        ],
        legend=[Key("The kernel", "ink", "line"), Key("Finite feature map", "test", "dash")],
    )
    return Shown([plot], readout, {"gamma": gamma, "at_two": at_two, "difference": difference})


_FINE, _NEGATIVE = Key("Zero or more", "train", "box"), Key("Negative", "test", "box")
_SIMILARITIES: dict[str, Callable[[Floats], Floats]] = {
    "gaussian": lambda X: rbf_kernel(X, gamma=0.5),
    "linear": lambda X: X @ X.T,
    "near": lambda X: (euclidean_distances(X) <= 1.5).astype(np.float64),
    "tanh": lambda X: sigmoid_kernel(X, gamma=1, coef0=-1),
}


@figure(
    ["Gram matrix", "Its eigenvalues"],
    Choice(
        "similarity",
        "Similarity",
        "Not every measure of similarity is a kernel.",
        "gaussian",
        options(gaussian="RBF, σ = 1", near="1 if within 1.5", linear="x·z", tanh="tanh(x·z − 1)"),
    ),
    Slider("points", "Examples", "They are at 0, 1, 2, … on a line.", "8", evenly(2, 12)),
)
def gram(settings: Settings) -> Shown:
    count = settings.count("points", at_least=2, at_most=12)
    places = np.arange(count, dtype=np.float64)
    matrix = _SIMILARITIES[settings.choice("similarity", _SIMILARITIES)](places[:, None])
    check = check_mercer(matrix, "precomputed")
    values, low, high = check.eigenvalues.round(10), min(0.0, matrix.min()), matrix.max()
    row, column = np.indices(matrix.shape).reshape(2, -1)
    cells = Boxes(
        column - 0.5,
        row - 0.5,
        column + 0.5,
        row + 0.5,
        amounts=(matrix.ravel() - low) / (high - low),
        tips=[f"K({i}, {j}) = {number(matrix[i, j])}" for i, j in zip(row, column, strict=True)],
    )
    heat = Plot(
        summary=f"The similarity of each pair of {count} examples.",
        x=Axis("z", (-0.5, count - 0.5), "whole"),
        y=Axis("x", (count - 0.5, -0.5), "whole"),
        layers=[cells],
        ramp=Ramp("K(x, z)", number(low), number(high)),
        square=True,
    )
    verdict = (
        "None is negative, so these examples pass the test."
        if check.holds
        else "A negative one proves that this is not a kernel."
    )
    readout = f"The eigenvalues range from {number(values[0])} down to {number(values[-1])}. {verdict}"
    bars: list[Layer] = [
        Boxes(places[kept] + 0.6, 0 * places[kept], places[kept] + 1.4, values[kept], tone)
        for kept, tone in ((values >= 0, _FINE.tone), (values < 0, _NEGATIVE.tone))
    ]
    spectrum = Plot(
        summary=readout,
        x=Axis("largest to smallest", (0.4, count + 0.6), "whole"),
        y=Axis("eigenvalue", (1.1 * min(values[-1], -0.3 * values[0]), 1.1 * values[0])),
        layers=[*bars, Rule("y", 0, dashed=False)],
        legend=[_FINE, _NEGATIVE],
    )
    return Shown([heat, spectrum], readout, {"eigenvalues": values, "holds": check.holds, "gram": matrix})


def polynomial(random: np.random.Generator) -> Exercise:
    pair, degree = (
        random.integers(1, 4, (2, 2)) * [[1, 1], [1, random.choice([-1, 1])]],
        random.integers(2, 4),
    )
    answer = float(polynomial_kernel(pair, degree=int(degree), gamma=1)[0, 1])
    values = {
        "one": ", ".join(map(number, pair[0])),
        "other": ", ".join(map(number, pair[1])),
        "degree": str(degree),
        "dot": number(pair[0] @ pair[1]),
        "base": number(pair[0] @ pair[1] + 1),
        "answer": number(answer),
    }
    return Exercise(values, answer)
