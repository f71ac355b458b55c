"""Two rules that need no earlier lesson, for the first one: a threshold on ten penguins, and a grid."""

from functools import cache

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.datasets import generate
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._class_map import class_keys
from pyml.workbench.lessons.figures._penguins import SPECIES
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Grid,
    Key,
    Line,
    Plot,
    Points,
    Rule,
    category_axis,
)

# Ten of the Palmer penguins, with their bill lengths rounded to the millimetre.
BILLS = np.array([36.0, 38, 39, 41, 43, 46, 47, 49, 51, 52])
LABELS = np.array([0, 0, 0, 0, 1, 0, 1, 1, 1, 1])


@figure(
    ["Ten penguins", "The loss of each prediction"],
    Slider(
        "threshold", "Threshold (mm)", "A longer bill is predicted to be Chinstrap.", "37", evenly(34, 54)
    ),
)
def ten_penguins(settings: Settings) -> Shown:
    threshold = settings.number("threshold")
    predicted = (threshold < BILLS).astype(int)
    is_wrong = predicted != LABELS
    plot = Plot(
        summary=f"The bill lengths of five Adelie and five Chinstrap penguins, divided at {threshold:g} mm.",
        x=Axis("bill length (mm)", (33, 55)),
        y=category_axis("label", SPECIES[:2]),
        layers=[
            Boxes([33, threshold], [-0.5, -0.5], [threshold, 55], [1.5, 1.5], np.arange(2), opacity=0.12),
            Rule("x", threshold, tone="ink", dashed=False),
            Points(BILLS[~is_wrong], LABELS[~is_wrong], LABELS[~is_wrong], sizes=1.3),
            Points(BILLS[is_wrong], LABELS[is_wrong], LABELS[is_wrong], "cross", sizes=0.8),
        ],
        legend=[
            *(Key(f"Predicts {name}", tone, "box") for tone, name in enumerate(SPECIES[:2])),
            Key("Mistake", "muted", "cross"),
        ],
    )
    table = Grid(
        summary="Each penguin's bill length, label, prediction and loss.",
        header=["Bill", "Label", "Prediction", "Loss"],
        rows=[
            [number(bill), SPECIES[label], SPECIES[prediction], str(int(label != prediction))]
            for bill, label, prediction in zip(BILLS, LABELS, predicted, strict=True)
        ],
        text_columns=3,
    )
    readout = (
        f"With a threshold of {threshold:g} mm, the training error is "
        f"{is_wrong.sum()} / {len(BILLS)} = {percent(is_wrong.mean())}."
    )
    return Shown([plot, table], readout, {"wrong": BILLS[is_wrong].tolist()})


_SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
_EDGE = 3.6


def _cells_of(X: Floats, size: int) -> Indices:
    """Return the cell of each example, in a grid of size × size that is numbered from the bottom row up."""
    across, up = np.clip((X.T + _EDGE) * size / (2 * _EDGE), 0, size - 1).astype(np.intp)
    cells: Indices = up * size + across
    return cells


def _majorities(X: Floats, y: Indices, size: int) -> Indices:
    """Return the most common class in each cell. A tie, or an empty cell, gives class 0."""
    return (np.bincount(_cells_of(X, size), 2 * y - 1, size**2) > 0).astype(np.intp)


@cache
def _grid_errors() -> tuple[Floats, Indices, Floats]:
    """Return the training set, and the errors (sizes, 2) of each grid on it and on a large test set."""
    training, test = (generate("moons", n=n, noise=0.6, seed=seed) for n, seed in ((200, 0), (5000, 1000)))
    errors = [
        [np.mean(_majorities(*training, size)[_cells_of(X, size)] != y) for X, y in (training, test)]
        for size in _SIZES
    ]
    return *training, np.array(errors)


@figure(
    ["The best rule for this grid", "The errors of every grid"],
    Slider("cells", "Cells per side", "A finer grid allows more rules.", "2", tuple(map(str, _SIZES))),
)
def grid(settings: Settings) -> Shown:
    """The majority of each cell is exactly the rule of least training error for that grid."""
    size = int(settings.choice("cells", [str(size) for size in _SIZES]))
    X, y, errors = _grid_errors()
    edges, (up, across) = np.linspace(-_EDGE, _EDGE, size + 1), np.indices((size, size)).reshape(2, -1)
    corners = edges[across], edges[up], edges[across + 1], edges[up + 1]
    rule = Plot(
        summary=f"{len(X)} examples on a grid of {size} by {size}. A cell has the colour of its prediction.",
        x=Axis("feature 1", (-_EDGE, _EDGE)),
        y=Axis("feature 2", (-_EDGE, _EDGE)),
        layers=[
            Boxes(*corners, _majorities(X, y, size), opacity=0.25),
            *(Rule(axis, edge, tone="paper", dashed=False) for edge in edges[1:-1] for axis in ("x", "y")),
            Points(X[:, 0], X[:, 1], y, sizes=0.75),
        ],
        legend=class_keys("AB"),
        square=True,
    )
    places, now = np.arange(len(_SIZES)), _SIZES.index(size)
    curves = Plot(
        summary="With finer grids the training error falls towards 0. The test error falls, and then rises.",
        x=category_axis("cells per side", [str(size) for size in _SIZES]),
        y=Axis("error (%)", (0, 55)),
        layers=[
            Rule("x", now),
            Line(places, 100 * errors[:, 0], "train"),
            Line(places, 100 * errors[:, 1], "test"),
            Points([now, now], 100 * errors[now]),
        ],
        legend=[Key("Training error", "train", "line"), Key("Test error", "test", "line")],
    )
    readout = "With {0} × {0} cells, the training error is {1:.0%} and the test error is {2:.0%}.".format(
        size, *errors[now]
    )
    return Shown([rule, curves], readout, {"errors": errors[now]})
