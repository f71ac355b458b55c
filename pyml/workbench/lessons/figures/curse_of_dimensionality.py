"""The geometry of many dimensions. What it does to models is in `noise_dimensions`."""

from functools import cache
from itertools import combinations, product

import numpy as np

from pyml._core.types import Floats, Mask
from pyml._core.wording import counted
from pyml.metrics import pairwise_distances
from pyml.metrics._dimensionality import ball_share, distance_contrast, inside_ball, sampled_ball_share
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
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
    Rule,
    Segments,
)

_TURN = np.linspace(0, 2 * np.pi, 97)
_KEYS = [Key("Inside", "train"), Key("Outside", "test")]
_CORNERS = np.array(list(product([0.0, 1.0], repeat=3)))
_EDGES = np.array([pair for pair in combinations(_CORNERS, 2) if np.abs(pair[0] - pair[1]).sum() == 1])


def _thrown(places: Floats, is_inside: Mask, centre: float) -> list[Layer]:
    return [
        Points(places[~is_inside, 0], places[~is_inside, 1], "test", sizes=0.8),
        Points(places[is_inside, 0], places[is_inside, 1], "train", sizes=0.8),
        Line(centre + 0.5 * np.cos(_TURN), centre + 0.5 * np.sin(_TURN), width=1.5),
    ]


def _seen_from(points: Floats, degrees: float) -> Floats:
    """Project points of the cube onto the page, turned about the upright and seen from a little above."""
    turn, tilt = np.radians(degrees), np.radians(18)
    right = [np.cos(turn), np.sin(turn), 0]
    up = [-np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
    places: Floats = (points - 0.5) @ np.array([right, up]).T
    return places


@figure(
    ["A circle in a square", "A ball in a cube"],
    Slider(
        "points",
        "Apartments",
        "More points give a closer estimate.",
        "500",
        ("20", "50", "100", "200", "500", "1000", "2000"),
    ),
    Slider("turn", "Turn the cube", "Shows it from another side.", "25", evenly(0, 90, 5)),
)
def ball_in_cube(settings: Settings) -> Shown:
    points = np.random.default_rng(0).random((settings.count("points", at_least=1, at_most=2000), 3))
    in_circle, in_ball, turn = inside_ball(points[:, :2]), inside_ball(points), settings.number("turn")
    square = Plot(
        summary=f"{percent(in_circle.mean())} of the points in a square are inside its circle.",
        x=Axis("rent", (-0.03, 1.03)),
        y=Axis("size", (-0.03, 1.03)),
        layers=[Boxes([0], [0], [1], [1], "muted", outline=True), *_thrown(points[:, :2], in_circle, 0.5)],
        legend=_KEYS,
        square=True,
    )
    starts, ends = _seen_from(_EDGES[:, 0], turn), _seen_from(_EDGES[:, 1], turn)
    cube = Plot(
        summary=f"{percent(in_ball.mean())} of the points in a cube are inside its ball.",
        x=Axis("", (-0.75, 0.75), "hidden"),
        y=Axis("", (-0.75, 0.75), "hidden"),
        layers=[
            Segments(starts[:, 0], starts[:, 1], ends[:, 0], ends[:, 1], "muted", width=1.5),
            *_thrown(_seen_from(points, turn), in_ball, 0),
        ],
        legend=_KEYS,
        square=True,
    )
    readout = (
        f"Of {len(points):,} points, {percent(in_circle.mean())} are in the circle (formula: "
        f"{percent(ball_share(2))}), and {percent(in_ball.mean())} in the ball ({percent(ball_share(3))})."
    )
    return Shown([square, cube], readout, {"circle": in_circle.mean(), "ball": in_ball.mean()})


_MOST_DIMENSIONS, _FLOOR = 16, 1e-6


@cache
def _sampled_shares(points: int) -> Floats:
    return np.array([sampled_ball_share(n, points, random_state=n) for n in range(1, _MOST_DIMENSIONS + 1)])


@figure(
    ["The fraction of the cube inside the ball"],
    Slider("n", "Dimensions n", "The number of features.", "3", evenly(1, _MOST_DIMENSIONS)),
    Slider(
        "points",
        "Apartments",
        "More points can find a smaller ball.",
        "10000",
        ("100", "1000", "10000", "100000"),
    ),
)
def vanishing_ball(settings: Settings) -> Shown:
    n = settings.count("n", at_least=1, at_most=_MOST_DIMENSIONS)
    points = settings.count("points", at_least=1, at_most=100_000)
    counts, sampled = np.arange(1, _MOST_DIMENSIONS + 1), _sampled_shares(points)
    exact, is_empty = np.array([ball_share(int(count)) for count in counts]), sampled == 0
    plot = Plot(
        summary="The fraction falls faster and faster, until no sampled point is in the ball.",
        x=Axis("dimensions n", (0.5, _MOST_DIMENSIONS + 0.5), "whole"),
        y=Axis("fraction of the cube (log scale)", (_FLOOR / 1.6, 2), "log"),
        layers=[
            Rule("x", n),
            Rule("y", 1 / points),
            Labels([0.6], [1 / points], [f"1 point in {points:,}"], "muted", "start", lift=9),
            Line(counts, exact),
            Points(counts[~is_empty], sampled[~is_empty], "train", sizes=1.3),
            Points(counts[is_empty], np.full(is_empty.sum(), _FLOOR), "test", "cross", sizes=0.8),
        ],
        legend=[
            Key("Formula", "ink", "line"),
            Key("Sampled", "train"),
            Key("No point inside", "test", "cross"),
        ],
    )
    readout = (
        f"In {counted(n, 'dimension')} the formula gives {number(exact[n - 1])}. "
        f"Of {points:,} random points, the ball contains {round(points * sampled[n - 1]):,}."
    )
    return Shown([plot], readout, {"exact": exact, "hits": np.rint(points * sampled)})


_SPARSE_WIDTHS, _SPARSE_ROWS, _NEAR_SHARE = (2, 3, 5, 10, 20, 50, 100), 2000, 0.01


@figure(
    ["The nearest 1%, in two of the features", "The side of their cube"],
    Slider("n", "Dimensions n", "The number of features.", "2", tuple(map(str, _SPARSE_WIDTHS))),
)
def neighbourhood(settings: Settings) -> Shown:
    """Grow a cube from the centre until it holds 1% of the rows."""
    n = settings.count("n", at_least=2, at_most=_SPARSE_WIDTHS[-1])
    X = np.random.default_rng(0).random((_SPARSE_ROWS, _SPARSE_WIDTHS[-1]))[:, :n]
    reaches = pairwise_distances(X, np.full((1, n), 0.5), metric="chebyshev")[:, 0]
    near = np.argsort(reaches)[: round(_NEAR_SHARE * _SPARSE_ROWS)]
    side, counts = 2 * reaches[near[-1]], np.geomspace(2, _SPARSE_WIDTHS[-1], 60)
    low, high = [0.5 - side / 2], [0.5 + side / 2]
    flats = Plot(
        summary=f"The cube of the nearest {len(near)} of {_SPARSE_ROWS:,} examples has the side {side:.2f}.",
        x=Axis("rent", (-0.03, 1.03)),
        y=Axis("size", (-0.03, 1.03)),
        layers=[
            Points(X[:, 0], X[:, 1], "muted", opacity=0.4),
            Boxes(low, low, high, high, "ink", outline=True),
            Points(X[near, 0], X[near, 1], "train", sizes=1.2),
        ],
        legend=[Key("Nearest 1%", "train"), Key("The rest", "muted")],
        square=True,
    )
    curve = Plot(
        summary=f"The formula gives {_NEAR_SHARE ** (1 / n):.2f}.",
        x=Axis("dimensions n (log scale)", (1.7, 120), "log"),
        y=Axis("side s", (0, 1.08)),
        layers=[
            Rule("y", 1, "the whole range"),
            Line(counts, _NEAR_SHARE ** (1 / counts)),
            Points([n], [side], "train", sizes=1.7),
        ],
        legend=[Key("Formula", "ink", "line"), Key("These examples", "train")],
    )
    return Shown([flats, curve], f"{flats.summary} {curve.summary}", {"side": side})


_WIDTHS, _ROWS = (2, 4, 10, 20, 50, 100, 200, 500), 150
_COLUMNS = options(independent="Independent", shrunk="Independent, divided by √n", copies="Copies of two")


def _table(width: int, kind: str) -> Floats:
    X = np.random.default_rng(0).random((_ROWS, _WIDTHS[-1]))
    if kind == "copies":
        return np.tile(X[:, :2], width // 2)
    return X[:, :width] / (width**0.5 if kind == "shrunk" else 1)


@cache
def _ratios(kind: str) -> Floats:
    return np.array([distance_contrast(_table(width, kind)).mean_ratio for width in _WIDTHS])


@figure(
    ["Distances between all pairs", "Nearest / farthest distance"],
    Slider("n", "Dimensions n", "The number of features.", "2", tuple(map(str, _WIDTHS))),
    Choice("columns", "Features", "How the features are made.", "independent", _COLUMNS),
)
def contrast(settings: Settings) -> Shown:
    width, kind = (
        int(settings.choice("n", list(map(str, _WIDTHS)))),
        settings.choice("columns", dict(_COLUMNS)),
    )
    distances = pairwise_distances(_table(width, kind))[np.triu_indices(_ROWS, 1)]
    ratios, mean = _ratios(kind), distances.mean()
    # The axis always runs from 0 to the same multiple of the mean, so the width drawn is the relative spread.
    counts, edges = np.histogram(distances, np.linspace(0, 2.6 * mean, 53))
    shares, ratio = 100 * counts / len(distances), ratios[_WIDTHS.index(width)]
    histogram = Plot(
        summary=f"Mean distance {number(mean)}, standard deviation {number(distances.std(), 2)}.",
        x=Axis("distance", (0, edges[-1])),
        y=Axis("pairs (%)", (0, 1.1 * shares.max())),
        layers=[Boxes(edges[:-1], np.zeros(len(shares)), edges[1:], shares, "train")],
    )
    curve = Plot(
        summary=f"The mean ratio of nearest to farthest distance is {ratio:.2f}.",
        x=Axis("dimensions n (log scale)", (1.6, 650), "log"),
        y=Axis("nearest / farthest distance", (0, 1.08)),
        layers=[
            Rule("y", 1, "all equally far"),
            Line(_WIDTHS, ratios, "test"),
            Points([width], [ratio], sizes=1.6),
        ],
    )
    facts = {"mean": mean, "spread": distances.std(), "ratio": ratio}
    return Shown([histogram, curve], f"{histogram.summary} {curve.summary}", facts)


def inner_cube(random: np.random.Generator) -> Exercise:
    margin, n = int(random.choice([5, 10])), int(random.integers(3, 13))
    inner = 1 - 2 * margin / 100
    values = {"margin": str(margin), "n": str(n), "inner": number(inner), "all": number(inner**n)}
    return Exercise(values | {"share": number(1 - inner**n)}, 1 - inner**n, is_share=True)
