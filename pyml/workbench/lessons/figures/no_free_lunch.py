"""Four models on four kinds of data, for the first lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml.datasets import generate
from pyml.linear_model import LogisticRegression
from pyml.naive_bayes import GaussianNB
from pyml.neighbors import KNeighborsClassifier
from pyml.tree import DecisionTreeClassifier
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.lessons.figures._class_map import class_keys, class_map
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import Axis, Boxes, Key, Labels, Plot, Points, category_axis

_ROWS, _FRESH_ROWS, _SAMPLES = 100, 1000, 8
_X, _Y = Axis("feature 1", (-3.2, 3.2)), Axis("feature 2", (-3.2, 3.2))


def _diagonal(n: int, seed: int) -> tuple[Floats, Indices]:
    """Two long clouds, side by side along the diagonal."""
    random, y = np.random.default_rng(seed), np.arange(n) % 2
    along, across = random.uniform(-2.5, 2.5, n), random.normal(0.4 * y - 0.2, 0.15)
    return np.column_stack([along + across, along - across]), y


def _centre(n: int, seed: int) -> tuple[Floats, Indices]:
    """A tight cloud inside a wide one."""
    y = np.arange(n) % 2
    return np.random.default_rng(seed).normal(0, np.where(y, 0.55, 1.5)[:, None], (n, 2)), y


def _stripes(n: int, seed: int) -> tuple[Floats, Indices]:
    X = np.random.default_rng(seed).uniform(-3, 3, (n, 2))
    return X, np.digitize(X[:, 0], [-1.5, 0, 1.5]) % 2


def _spirals(n: int, seed: int) -> tuple[Floats, Indices]:
    return generate("spirals", n=n, noise=0.1, seed=seed)


DATA = {"Diagonal": _diagonal, "Centre": _centre, "Stripes": _stripes, "Spirals": _spirals}
MODELS: dict[str, Callable[[], Any]] = {
    "Line": LogisticRegression,
    "Bayes": GaussianNB,
    "Tree": partial(DecisionTreeClassifier, max_depth=4, random_state=0),
    "Nearest": partial(KNeighborsClassifier, 1),
}
_tables: Cache[Floats] = Cache(1)


def _contest() -> Work[Floats]:
    """Return the errors (data, models) on new examples, averaged so that no win is by chance."""
    errors = np.zeros((len(DATA), len(MODELS)))
    for row, draw in enumerate(DATA.values()):
        fresh = draw(_FRESH_ROWS, 1000)
        for seed in range(_SAMPLES):
            errors[row] += [1 - model().fit(*draw(_ROWS, seed)).score(*fresh) for model in MODELS.values()]
            yield Step((row + seed / _SAMPLES) / len(DATA))
    return errors / _SAMPLES


def _table(errors: Floats, row: int, column: int) -> Plot:
    down, across = np.indices(errors.shape).reshape(2, -1)
    pairs = [(data, model) for data in DATA for model in MODELS]
    cells = across - 0.48, down - 0.48, across + 0.48, down + 0.48
    is_best = (errors == errors.min(axis=1, keepdims=True)).ravel()
    return Plot(
        summary="The error of four models on four kinds of data. Each model has the lowest error on one.",
        x=category_axis("model", list(MODELS)),
        y=category_axis("data", list(DATA), downward=True),
        layers=[
            Boxes(
                *cells,
                "muted",
                opacity=0.1,
                tips=[f"{model} on {data}" for data, model in pairs],
                picks=[{"data": data, "model": model} for data, model in pairs],
            ),
            Boxes(*cells, 2, opacity=0.45 * is_best),
            Boxes([column - 0.47], [row - 0.47], [column + 0.47], [row + 0.47], "ink", outline=True),
            Labels(across, down, [f"{error:.0%}" for error in errors.ravel()], in_cells=True),
        ],
        legend=[Key("Lowest error on this data", 2, "box")],
    )


@figure(["Test error", "The selected model and data"])
def contest(settings: Settings) -> Work[Shown]:
    settings = Settings(settings.given, {"data": "Diagonal", "model": "Tree"})
    data, name = settings.choice("data", DATA), settings.choice("model", MODELS)
    errors = yield from _tables.get(None, _contest)
    row, column = list(DATA).index(data), list(MODELS).index(name)
    X, y = DATA[data](_ROWS, 0)
    fit = Plot(
        summary=f"{name} fitted to {data}.",
        x=_X,
        y=_Y,
        layers=[class_map(MODELS[name]().fit(X, y), _X, _Y), Points(X[:, 0], X[:, 1], y)],
        legend=class_keys("AB"),
        square=True,
    )
    readout = (
        f"{name} on {data} has a test error of {errors[row, column]:.0%}, on average over {_SAMPLES} "
        f"training sets of {_ROWS} examples. The best on {data} is {list(MODELS)[errors[row].argmin()]}."
    )
    table = replace(_table(errors, row, column), hint="Press a cell to see that fit.")
    return Shown([table, fit], readout, {"errors": errors})
