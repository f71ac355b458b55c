"""Figures of the lesson on regularisation: correlated features, and which penalty to choose."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml.decomposition import PCA
from pyml.linear_model import LinearRegression, Ridge
from pyml.metrics import root_mean_squared_error
from pyml.workbench.catalog.controls import Choice, Slider, by_ratio, evenly, options
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.figures.regularisation import (
    METHODS,
    lasso_weights,
    penalised_weights,
    penalty_slider,
)
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Key,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    axis_for,
)

_ROWS, _SAMPLES = 30, 40


def correlated(seed: int, correlation: float = 0.99) -> tuple[Floats, Floats]:
    """Return two correlated features of unit variance, and a target in which each has the weight 1."""
    first, other, noise = np.random.default_rng(seed).normal(size=(3, _ROWS))
    X = np.column_stack([first, correlation * first + (1 - correlation**2) ** 0.5 * other])
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    return X, X.sum(axis=1) + 1.5 * noise


@figure(
    ["Two correlated features", "The share that ridge keeps"],
    penalty_slider("10", by_ratio(0.1, 1000)),
    Slider(
        "correlation",
        "Correlation",
        "A higher correlation puts the points closer to a line.",
        "0.9",
        (*evenly(0, 0.9, 0.1), "0.95", "0.99"),
    ),
)
def directions(settings: Settings) -> Shown:
    """Compare ridge with least squares along each principal axis of the columns."""
    X, y = correlated(0, settings.number("correlation", at_least=0, at_most=0.999))
    axes, penalty = PCA().fit(X), settings.number("lambda")
    penalties = np.append(np.geomspace(0.1, 1000, 25), penalty)
    free = axes.components_ @ LinearRegression().fit(X, y).coef_
    kept = np.array([axes.components_ @ Ridge(each).fit(X, y).coef_ for each in penalties]) / free
    tips, tones = 2 * axes.components_.T * np.sqrt(axes.explained_variance_), np.arange(2)
    legend = [Key("Wide direction", 0, "line"), Key("Narrow direction", 1, "line")]
    cloud = Plot(
        summary="Thirty examples of two features, with the directions of their greatest and least spread.",
        x=Axis("first feature", (-3.2, 3.2)),
        y=Axis("second feature", (-3.2, 3.2)),
        layers=[Points(X[:, 0], X[:, 1], "muted"), Segments(-tips[0], -tips[1], tips[0], tips[1], tones, 3)],
        legend=legend,
        square=True,
    )
    shares = Plot(
        summary="As λ grows, the coefficient shrinks first in the narrow direction.",
        x=Axis("penalty λ (log scale)", (0.08, 1250), "log"),
        y=Axis("share of the coefficient (%)", (0, 104)),
        layers=[
            Rule("x", penalty, tone="ink"),
            *(Line(penalties[:-1], 100 * kept[:-1, tone], tone) for tone in range(2)),
            Points([penalty] * 2, 100 * kept[-1], tones, sizes=1.3),
        ],
        legend=legend,
    )
    scatters = axes.singular_values_**2
    readout = (
        f"Wide direction: s = {number(scatters[0])}, "
        f"and ridge keeps {kept[-1, 0]:.0%} of the coefficient. "
        f"Narrow direction: s = {number(scatters[1])}, and it keeps {kept[-1, 1]:.0%}."
    )
    return Shown([cloud, shares], readout, {"kept": kept[-1], "scatters": scatters})


@figure(
    ["Ridge, on 40 training sets", "Lasso, on the same sets"], penalty_slider("10", ("0", *by_ratio(1, 50)))
)
def twins(settings: Settings) -> Work[Shown]:
    found = []
    for seed in range(_SAMPLES):
        found.append(penalised_weights(*correlated(seed), settings.number("lambda")))
        yield Step(seed / _SAMPLES)
    fits = np.array(found).swapaxes(0, 1)
    ends = axis_for("", fits, [-0.3, 2.8]).domain
    pictures = [
        Plot(
            summary=f"{method}: the coefficients of two nearly equal features, in 40 training sets.",
            x=Axis("first coefficient", ends),
            y=Axis("second coefficient", ends),
            layers=[
                Rule("x", 0, dashed=False),
                Rule("y", 0, dashed=False),
                Points(pairs[:, 0], pairs[:, 1], "train", opacity=0.6),
                Points([1], [1], mark="cross", sizes=1.5),
            ],
            legend=[Key("One fit", "train"), Key("True values", "ink", "cross")],
            square=True,
        )
        for method, pairs in zip(METHODS, fits, strict=True)
    ]
    dropped, spreads = (fits == 0).sum(axis=1), fits[:, :, 0].std(axis=1)
    readout = (
        f"The first coefficient has a standard deviation of {number(spreads[0], 2)} under ridge, and "
        f"{number(spreads[1], 2)} under the lasso. "
        f"The lasso removes the first feature in {dropped[1, 0]} sets, and the second in {dropped[1, 1]}."
    )
    return Shown(pictures, readout, {"dropped": dropped, "spreads": spreads})


_COLUMNS, _FEW, _HELD_OUT = 30, 3, 500
_PENALTIES = np.geomspace(0.3, 3000, 25)
_errors: Cache[tuple[Floats, float, float]] = Cache(8)


def _validating(useful: int, rows: int, seed: int) -> Work[tuple[Floats, float, float]]:
    """Return the validation RMSE of both paths (2, penalties), of no penalty, and of the useful columns."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows + _HELD_OUT, _COLUMNS))
    # However many columns share it, the signal has the same strength.
    y = 3 * X[:, :useful].sum(axis=1) / useful**0.5 + 2 * random.normal(size=len(X))
    seen, target = X[:rows], y[:rows]

    def error(weights: Floats) -> float:
        centred = (X[rows:] - seen.mean(axis=0))[:, : len(weights)]
        return root_mean_squared_error(y[rows:], target.mean() + centred @ weights)

    ridge = []
    for index, penalty in enumerate(_PENALTIES):
        ridge.append(error(Ridge(penalty).fit(seen, target).coef_))
        yield Step(index / len(_PENALTIES) / 2)
    lasso = [error(weights) for weights in lasso_weights(seen, target, _PENALTIES)]
    plain, subset = (error(LinearRegression().fit(seen[:, :n], target).coef_) for n in (_COLUMNS, useful))
    return np.array([ridge, lasso]), plain, subset


@figure(
    ["Error on the validation set"],
    Choice(
        "truth",
        "Useful features",
        "How many of the 30 features affect the target.",
        "few",
        options(few="3, with large effects", all="All 30, with small effects"),
    ),
    Slider(
        "rows",
        "Training examples",
        "More examples need less regularisation.",
        "40",
        ("40", "60", "100", "200", "500"),
    ),
    Slider("seed", "Seed", "Draws other examples.", "0", evenly(0, 20)),
)
def validation(settings: Settings) -> Work[Shown]:
    useful = _FEW if settings.text("truth") == "few" else _COLUMNS
    key = useful, settings.count("rows", at_least=_COLUMNS + 2), settings.count("seed")
    curves, plain, subset = yield from _errors.get(key, lambda: _validating(*key))
    lowest, best = curves.min(axis=1), _PENALTIES[curves.argmin(axis=1)]
    layers: list[Layer] = [
        Rule("y", plain, tone="ink"),
        *(Line(_PENALTIES, curve, tone) for tone, curve in enumerate(curves)),
        Points(best, lowest, np.arange(2), sizes=1.4),
    ]
    legend = [Key("Ridge", 0, "line"), Key("Lasso", 1, "line"), Key("No penalty", "ink", "dash")]
    if useful == _FEW:
        layers.append(Rule("y", subset, tone=2))
        legend.append(Key("Only the 3 useful features", 2, "dash"))
    readout = (
        f"Lowest RMSE: ridge {number(lowest[0])} at λ = {number(best[0], 2)}, lasso {number(lowest[1])} at "
        f"λ = {number(best[1], 2)}. With no penalty: {number(plain)}. "
        "The noise alone gives an RMSE of about 2."
    )
    plot = Plot(
        summary=f"Validation error against λ. {readout}",
        x=Axis("penalty λ (log scale)", (0.25, 3600), "log"),
        y=Axis("validation RMSE", (1.5, max(4.5, 1.05 * plain))),
        layers=layers,
        legend=legend,
    )
    return Shown([plot], readout, {"curves": curves, "lowest": lowest, "plain": plain, "subset": subset})
