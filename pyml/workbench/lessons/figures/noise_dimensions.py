"""What columns of noise do to kNN and LOF, for the lesson on the curse of dimensionality."""

from functools import cache

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._core.wording import counted
from pyml.datasets import generate
from pyml.feature_selection import SelectKBest
from pyml.neighbors import KNeighborsClassifier, LocalOutlierFactor
from pyml.pipeline import make_pipeline
from pyml.preprocessing import StandardScaler
from pyml.workbench.catalog.controls import Slider
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import percent
from pyml.workbench.lessons.figures._class_map import class_keys
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Band,
    Key,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    category_axis,
)

COUNTS = (0, 2, 5, 10, 20, 50, 100, 200)
_NOISE = Slider(
    "columns", "Noise features", "Each is random, and has no information.", "0", tuple(map(str, COUNTS))
)
_COUNT_AXIS = category_axis("noise features", _NOISE.stops)
_PLACES = np.arange(len(COUNTS))
_ROWS, _TEST_ROWS, _K = 200, 400, 5
_accuracies: Cache[Floats] = Cache(1)


def _with_noise(X: Floats) -> Floats:
    """Append every noise column. All the columns then have a spread of about 1."""
    return np.hstack([X, np.random.default_rng(0).normal(size=(len(X), COUNTS[-1]))])


def _chosen(settings: Settings) -> int:
    return _NOISE.stops.index(settings.choice("columns", _NOISE.stops))


def _useful_axes(reach: float) -> tuple[Axis, Axis]:
    return Axis("useful feature 1", (-reach, reach)), Axis("useful feature 2", (-reach, reach))


@cache
def _moons() -> tuple[Floats, Indices]:
    X, y = generate("moons", n=_ROWS + _TEST_ROWS, noise=0.2, seed=0)
    return _with_noise(StandardScaler().fit_transform(X)), y


def _scoring() -> Work[Floats]:
    """Return test accuracies (counts, 2): with all the columns, and with the best two."""
    (X, y), scores = _moons(), []
    for place, count in enumerate(COUNTS):
        train, test = X[:_ROWS, : 2 + count], X[_ROWS:, : 2 + count]
        models = KNeighborsClassifier(_K), make_pipeline(SelectKBest(k=2), KNeighborsClassifier(_K))
        scores.append([model.fit(train, y[:_ROWS]).score(test, y[_ROWS:]) for model in models])
        yield Step(place / len(COUNTS))
    return np.array(scores)


@figure(["One example's five neighbours", "Test accuracy"], _NOISE)
def neighbours(settings: Settings) -> Work[Shown]:
    (X, y), place = _moons(), _chosen(settings)
    plain, selected = (yield from _accuracies.get(None, _scoring)).T
    train, test = X[:_ROWS, : 2 + COUNTS[place]], X[_ROWS:, : 2 + COUNTS[place]]
    row = test[np.hypot(test[:, 0] + 0.5, test[:, 1] - 1.2).argmin()]
    nearest = KNeighborsClassifier(_K).fit(train, y[:_ROWS]).kneighbors([row])[1][0]
    ends, (x_axis, y_axis) = train[nearest, :2], _useful_axes(2.3)
    scatter = Plot(
        summary=f"One example and its five neighbours, with {counted(COUNTS[place], 'noise feature')}.",
        x=x_axis,
        y=y_axis,
        layers=[
            Points(train[:, 0], train[:, 1], y[:_ROWS], opacity=0.55),
            Segments(np.full(_K, row[0]), np.full(_K, row[1]), ends[:, 0], ends[:, 1], width=1.25),
            Points(ends[:, 0], ends[:, 1], "ink", "ring", sizes=0.7),
            Points(row[:1], row[1:2], mark="cross"),
        ],
        legend=[*class_keys("AB"), Key("New example", "ink", "cross"), Key("Neighbour", "ink", "ring")],
        square=True,
    )
    curve = Plot(
        summary="Noise features lower the accuracy, unless the best two features are selected.",
        x=_COUNT_AXIS,
        y=Axis("accuracy (%)", (45, 103)),
        layers=[
            Rule("x", place),
            Rule("y", 50, "guessing"),
            Line(_PLACES, 100 * selected, 2, dashed=True),
            Line(_PLACES, 100 * plain),
            Points([place], [100 * plain[place]], sizes=1.6),
        ],
        legend=[Key("All features", "ink", "line"), Key("Best two only", 2, "dash")],
    )
    readout = (
        f"With {counted(COUNTS[place], 'noise feature')}, kNN's accuracy is {percent(plain[place])}. "
        f"Selecting the best two features gives {percent(selected[place])}."
    )
    reach = np.hypot(*(ends - row[:2]).T).mean()
    return Shown([scatter, curve], readout, {"plain": plain, "selected": selected, "reach": reach})


@cache
def _factors() -> tuple[Floats, Floats]:
    """Return a round cloud whose first row is far out, and the outlier factors (counts, rows)."""
    cloud = np.random.default_rng(1).normal(size=(_ROWS, 2))
    cloud[0] = 3.5, 3.5
    X = _with_noise(cloud)
    fits = [LocalOutlierFactor().fit(X[:, : 2 + count]) for count in COUNTS]
    return cloud, -np.array([fit.negative_outlier_factor_ for fit in fits])


@figure(["The five examples with the highest LOF", "Local outlier factor"], _NOISE)
def outliers(settings: Settings) -> Shown:
    (cloud, factors), place = _factors(), _chosen(settings)
    order, (x_axis, y_axis) = np.argsort(-factors[place], kind="stable"), _useful_axes(4.3)
    rank, others = int(np.flatnonzero(order == 0)[0]) + 1, factors[:, 1:]
    scatter = Plot(
        summary=f"One outlier among {_ROWS} examples. Its LOF has the rank {rank}.",
        x=x_axis,
        y=y_axis,
        layers=[
            Points(cloud[1:, 0], cloud[1:, 1], "muted", opacity=0.7),
            Points(cloud[:1, 0], cloud[:1, 1], "test", sizes=1.5),
            Points(cloud[order[:5], 0], cloud[order[:5], 1], "ink", "ring"),
        ],
        legend=[Key("The outlier", "test"), Key("Top five", "ink", "ring")],
        square=True,
    )
    curve = Plot(
        summary="With more noise features, the outlier's LOF becomes similar to the others.",
        x=_COUNT_AXIS,
        y=Axis("local outlier factor", (0.8, 1.08 * factors.max())),
        layers=[
            Rule("x", place),
            Band(_PLACES, others.min(axis=1), others.max(axis=1)),
            Rule("y", 1.5, "flagged above 1.5"),
            Line(_PLACES, factors[:, 0], "test"),
            Points([place], [factors[place, 0]], "test", sizes=1.6),
        ],
        legend=[Key("The outlier", "test", "line"), Key("Range of the others", "muted", "box")],
    )
    readout = (
        f"With {counted(COUNTS[place], 'noise feature')}, the outlier's LOF is {factors[place, 0]:.2f}, "
        f"which has the rank {rank} of {_ROWS}."
    )
    return Shown([scatter, curve], readout, {"factors": factors[place], "rank": rank})
