"""Figures and exercises of the lesson on nearest neighbours."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._core.wording import listed
from pyml.metrics import pairwise_distances
from pyml.neighbors import KNeighborsClassifier
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.figures._class_map import class_keys, class_map, places_on
from pyml.workbench.lessons.figures._penguins import SPECIES, penguins
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Contours,
    Handle,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Segments,
    Surface,
)

_BIRDS, _SPECIES = 60, SPECIES[:2]


def _vote_bar(votes: Indices) -> list[Layer]:
    """One bar in the empty top of the picture, shared out as the votes are."""
    edges = 182 + 24 * np.array([0, votes[0] / votes.sum(), 1])
    return [
        Boxes(edges[:-1], [58, 58], edges[1:], [60, 60], np.arange(2)),
        Labels([194], [60], ["the vote"], lift=9),
        Labels([182], [59], [str(votes[0])], anchor="end"),
        Labels([206], [59], [str(votes[1])], anchor="start"),
    ]


@figure(
    ["A new penguin and its neighbours"],
    Slider("k", "Neighbours k", "How many of the nearest penguins vote.", "5", evenly(1, _BIRDS)),
)
def query(settings: Settings) -> Shown:
    X, species = penguins("flipper_length_mm", "bill_length_mm")
    sample = np.random.default_rng(0).permutation(np.flatnonzero(species < 2))[:_BIRDS]
    X, species, k = X[sample], species[sample], settings.count("k", at_least=1, at_most=_BIRDS)
    bird = np.array([position(settings, "bird", (190, 44))])
    model = KNeighborsClassifier(k).fit(X, species)
    (distances,), (nearest,) = model.kneighbors(bird)
    shares, winner = model.predict_proba(bird)[0], SPECIES[model.predict(bird)[0]]
    votes, turn = np.rint(k * shares).astype(int), np.linspace(0, 2 * np.pi, 97)
    (x, y), reach = bird[0], distances[-1]
    tally = listed([f"{count} for {name}" for count, name in zip(votes, _SPECIES, strict=True)])
    birds = Plot(
        summary=f"{_BIRDS} penguins and a new one, which is joined to its {k} nearest: {tally}.",
        # Both axes span the same length, so that near on the page is near to the model.
        x=Axis("flipper length (mm)", (177, 211)),
        y=Axis("bill length (mm)", (29, 63)),
        layers=[
            Line(x + reach * np.cos(turn), y + reach * np.sin(turn), "muted", width=1.25),
            Segments(np.full(k, x), np.full(k, y), X[nearest, 0], X[nearest, 1], species[nearest], width=1.5),
            Points(X[:, 0], X[:, 1], species, sizes=1.2),
            Points([x], [y], mark="cross", sizes=0.8),
            *_vote_bar(votes),
            Handle(x, y, "The new penguin", "bird"),
        ],
        legend=[*class_keys(_SPECIES), Key("New penguin", "ink", "cross")],
        hint="Drag the new penguin.",
        square=True,
    )
    readout = (
        f"Within {number(reach)} mm: {tally}. "
        f"The prediction is {winner}, with probability {number(shares.max(), 2)}."
    )
    facts = {"votes": votes.tolist(), "winner": winner, "nearest": X[nearest], "species": species[nearest]}
    return Shown([birds], readout, facts)


_METRICS = options(euclidean="Euclidean", manhattan="Manhattan", cosine="Cosine", mahalanobis="Mahalanobis")
_X, _Y = Axis("x", (-3, 3)), Axis("y", (-3, 3))
_ROWS, _GRID = 30, 121


def _bands(rows: int, seed: int) -> tuple[Floats, Indices]:
    """Two long, thin classes side by side, as when both columns grow with an animal's size."""
    random, y = np.random.default_rng(seed), np.arange(rows) % 2
    along, across = random.uniform(-2.2, 2.2, rows), random.normal(0.24 * y + 0.15, 0.06)
    return np.column_stack([along + across, along - across]), y


def _ball(centre: tuple[float, float], metric: str, shape: dict[str, Any]) -> Plot:
    distances = pairwise_distances(places_on(_X, _Y, _GRID), [centre], metric=metric, **shape)[:, 0]
    depth = np.where(distances <= 1, 255, 0).astype(np.uint8)
    return Plot(
        summary=f"The points within a {metric} distance of 1 from the centre.",
        x=_X,
        y=_Y,
        layers=[
            Surface(_GRID, depth, np.full(len(depth), 2, dtype=np.uint8)),
            Contours(_GRID, distances, [0.5], line_width=0.6),
            Contours(_GRID, distances, [1], line_width=1.5),
            Points([0], [0], "muted", "cross", sizes=0.7),
            Points([centre[0]], [centre[1]]),
            Handle(*centre, "The centre of the ball", "centre"),
        ],
        legend=[
            Key("Within 1", 2, "box"),
            Key("Distances ½ and 1", "ink", "line"),
            Key("Origin", "muted", "cross"),
        ],
        square=True,
    )


@figure(
    ["The unit ball", "The prediction with k = 1"],
    Choice("metric", "Distance", "Decides which examples count as near.", "euclidean", _METRICS),
    Slider("seed", "Sample", "Draws another 30 training examples.", "0", evenly(0, 20)),
)
def unit_balls(settings: Settings) -> Shown:
    metric = settings.choice("metric", dict(_METRICS))
    X, y = _bands(_ROWS, settings.count("seed"))
    shape = {"V": np.cov(X.T)} if metric == "mahalanobis" else {}
    model = KNeighborsClassifier(1, metric=metric, metric_params=shape).fit(X, y)
    accuracy = model.score(*_bands(2000, 1000))
    readout = f"{dict(_METRICS)[metric]} distance: the accuracy on new examples is {accuracy:.0%}."
    regions = Plot(
        summary=readout,
        x=_X,
        y=_Y,
        layers=[class_map(model, _X, _Y), Points(X[:, 0], X[:, 1], y)],
        legend=class_keys("AB"),
        square=True,
    )
    ball = _ball(position(settings, "centre", (1.5, 0.5)), metric, shape)
    return Shown([ball, regions], readout, {"accuracy": accuracy})


# Every basket of four goods, in an order in which cells that touch differ by one of them.
_PAIRS = ((0, 0), (1, 0), (1, 1), (0, 1))
_BASKETS = np.array([[*across, *down] for down in _PAIRS for across in _PAIRS])
_NAMES = ["".join(good for good, has in zip("abcd", row, strict=True) if has) or "none" for row in _BASKETS]


def _basket_table(distances: Floats, centre: str, radius: float) -> Plot:
    down, across = np.indices((4, 4)).reshape(2, -1)
    cells = across - 0.48, down - 0.48, across + 0.48, down + 0.48
    y, x = divmod(_NAMES.index(centre), 4)
    return Plot(
        summary=f"Of 16 baskets, {(distances <= radius).sum()} are within {radius:g} of {centre}.",
        x=Axis("", (-0.5, 3.5), "hidden"),
        y=Axis("", (3.5, -0.5), "hidden"),
        layers=[
            Boxes(
                *cells,
                "muted",
                opacity=0.1,
                tips=[f"Measure from {name}" for name in _NAMES],
                picks=[{"basket": name} for name in _NAMES],
            ),
            Boxes(*cells, 2, opacity=0.4 * (distances <= radius)),
            Boxes([x - 0.47], [y - 0.47], [x + 0.47], [y + 0.47], "ink", outline=True),
            Labels(across, down, _NAMES, lift=8),
            Labels(across, down, [number(distance, 2) for distance in distances], lift=-8),
        ],
        legend=[Key(f"Within {radius:g} of {centre}", 2, "box")],
        square=True,
    )


@figure(
    ["Hamming distance", "Jaccard distance"],
    Slider("goods", "Products in the shop", "These baskets hold only a, b, c and d.", "4", evenly(4, 40)),
    Slider("radius", "Radius", "Shades the baskets within this distance.", "0.4", evenly(0, 1, 0.05)),
)
def baskets(settings: Settings) -> Shown:
    centre = settings.changed({"basket": settings.text("basket", "abc")}).choice("basket", _NAMES)
    rows = np.pad(_BASKETS, [(0, 0), (0, settings.count("goods", at_least=4, at_most=40) - 4)])
    hamming, jaccard = (
        pairwise_distances(rows, metric=metric)[_NAMES.index(centre)] for metric in ("hamming", "jaccard")
    )
    radius, other = settings.number("radius"), _NAMES.index("cd")
    readout = f"From {centre} to cd: Hamming {number(hamming[other])}, Jaccard {number(jaccard[other])}."
    hint = "Press a basket to measure from it."
    facts = {
        "hamming": dict(zip(_NAMES, hamming, strict=True)),
        "jaccard": dict(zip(_NAMES, jaccard, strict=True)),
    }
    return Shown(
        [replace(_basket_table(each, centre, radius), hint=hint) for each in (hamming, jaccard)],
        readout,
        facts,
    )


def jaccard_distance(random: np.random.Generator) -> Exercise:
    shared, only_first, only_second = random.integers(1, 4, 3)
    goods = random.permutation(list("abcdefghi"))[: shared + only_first + only_second]
    first, second = goods[: shared + only_first], goods[only_first:]
    distance = pairwise_distances([np.isin(goods, first), np.isin(goods, second)], metric="jaccard")[0, 1]
    values = {
        "first": "{" + ", ".join(sorted(first)) + "}",
        "second": "{" + ", ".join(sorted(second)) + "}",
        "shared": str(shared),
        "either": str(len(goods)),
        "distance": number(distance),
    }
    return Exercise(values, distance)
