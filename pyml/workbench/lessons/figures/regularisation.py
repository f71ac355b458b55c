"""Figures and exercises of the lesson on regularisation: what the two penalties do."""

from functools import cache

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import listed
from pyml.linear_model import Lasso, LinearRegression, Ridge, lasso_path
from pyml.preprocessing import StandardScaler
from pyml.workbench.catalog.controls import Slider, by_ratio, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.data import file_cache
from pyml.workbench.lessons.figures.bias_variance import CURVE, TIMES, powers_of
from pyml.workbench.lessons.figures.bias_variance_diagnosis import (
    FIRST_SEED,
    VALIDATION_TIMES,
    fit_plot,
    measurements,
)
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Contours,
    Handle,
    Key,
    Line,
    Plot,
    Points,
    Rule,
    axis_for,
)

METHODS = ("Ridge", "Lasso")


def penalty_slider(default: str, stops: tuple[str, ...]) -> Slider:
    return Slider("lambda", "Penalty λ", "A larger penalty keeps the coefficients smaller.", default, stops)


def penalised_weights(X: Floats, y: Floats, penalty: float) -> Floats:
    """Return the weights (2, columns) that minimise RSS + λΣβ², and RSS + λΣ|β|."""
    return np.array([model.fit(X, y).coef_ for model in (Ridge(penalty), Lasso(penalty / (2 * len(X))))])


def lasso_weights(X: Floats, y: Floats, penalties: Floats) -> Floats:
    """Return the lasso's weights (penalties, columns) for rising values of λ."""
    return lasso_path(X - X.mean(axis=0), y - y.mean(), alphas=penalties / (2 * len(X)))[1].T[::-1]


@figure(
    ["The fit of degree 14", "Its coefficients"],
    penalty_slider("0", ("0", *(f"{10.0**power:g}" for power in range(-6, 4)))),
)
def wave(settings: Settings) -> Shown:
    """Fit ridge to the measurements of the lesson on bias and variance."""
    penalty, powers = settings.number("lambda", at_least=0), powers_of(TIMES, 14)
    seen, new, curve = (powers.transform(times[:, None]) for times in (TIMES, VALIDATION_TIMES, CURVE))
    y, held_out = measurements(FIRST_SEED)
    model = (Ridge(penalty) if penalty else LinearRegression()).fit(seen, y)
    train, validation = np.mean((y - model.predict(seen)) ** 2), np.mean((held_out - model.predict(new)) ** 2)
    places, largest = np.arange(1, 15), np.abs(model.coef_).max()
    # The axis stops shrinking, so that small coefficients look small.
    reach = 1.1 * max(5, largest)
    bars = Plot(
        summary=f"The largest coefficient has the size {number(largest, 2)}.",
        x=Axis("power of x", (0.3, 14.7), "whole"),
        y=Axis("coefficient", (-reach, reach)),
        layers=[
            Rule("y", 0, dashed=False),
            Boxes(places - 0.35, 0 * places, places + 0.35, model.coef_, tips=[*map(number, model.coef_)]),
        ],
    )
    readout = f"λ = {penalty:g}: training MSE {train:.2f}, validation MSE {validation:.2f}. {bars.summary}"
    facts = {"train": train, "validation": validation, "largest": largest}
    return Shown([fit_plot(TIMES, y, model.predict(curve), held_out), bars], readout, facts)


@figure(["Ridge: RSS + λβ²", "Lasso: RSS + λ|β|"], penalty_slider("2", evenly(0, 12, 0.5)))
def one_slope(settings: Settings) -> Shown:
    x, penalty, slopes = np.array([-1.0, 0, 1]), settings.number("lambda"), np.linspace(-1, 3, 81)
    best = penalised_weights(x[:, None], 2 * x, penalty)[:, 0]

    def rss(slope: Floats) -> Floats:
        total: Floats = ((2 * x - slope[:, None] * x) ** 2).sum(axis=1)
        return total

    pictures = []
    for method, power, slope in zip(METHODS, (2, 1), best[:, None], strict=True):
        cost = penalty * np.abs(slopes) ** power
        plot = Plot(
            summary=f"{method}: RSS plus the penalty is lowest at a slope of {number(slope[0])}.",
            x=Axis("slope β", (-1, 3), "whole"),
            y=Axis("loss", (0, 20)),
            layers=[
                Rule("x", slope[0]),
                Line(slopes, rss(slopes), "train", width=1.5),
                Line(slopes, cost, "test", width=1.5),
                Line(slopes, rss(slopes) + cost, width=2.5),
                Points(slope, rss(slope) + penalty * np.abs(slope) ** power, sizes=1.5),
            ],
            legend=[Key("RSS", "train", "line"), Key("Penalty", "test", "line"), Key("Sum", "ink", "line")],
        )
        pictures.append(plot)
    readout = (
        f"The sum is lowest at β = {number(best[0])} for ridge, and at β = {number(best[1])} for the lasso."
    )
    return Shown(pictures, readout, {"slopes": best})


CAR_COLUMNS = ("cylinders", "displacement", "horsepower", "weight", "acceleration", "year")
_CAR_STOPS = by_ratio(1, 10_000)


@cache
def _car_paths() -> tuple[Floats, Floats]:
    """Return the penalties, and the weights (2, penalties, columns) of scaled columns for miles a gallon."""
    table, penalties = file_cache.example("auto_mpg"), np.array(_CAR_STOPS, dtype=np.float64)
    X, y = (
        StandardScaler().fit_transform(np.column_stack([table[name] for name in CAR_COLUMNS])),
        table["mpg"],
    )
    ridge = [Ridge(penalty).fit(X, y).coef_ for penalty in penalties]
    return penalties, np.array([ridge, lasso_weights(X, y, penalties)])


@figure(["The ridge path", "The lasso path"], penalty_slider("1", _CAR_STOPS))
def paths(settings: Settings) -> Shown:
    penalties, weights = _car_paths()
    now, tones = int(np.abs(penalties - settings.number("lambda")).argmin()), np.arange(len(CAR_COLUMNS))
    pictures = [
        Plot(
            summary=f"{method}: six coefficients as λ grows, with {np.count_nonzero(path[now])} now in use.",
            x=Axis("penalty λ (log scale)", (0.8, 12_500), "log"),
            y=axis_for("coefficient (mpg per standard deviation)", weights),
            layers=[
                Rule("y", 0, dashed=False),
                *(Line(penalties, path[:, tone], tone) for tone in tones.tolist()),
                Rule("x", penalties[now], tone="ink"),
                Points(np.full(len(tones), penalties[now]), path[now], tones, sizes=1.2),
            ],
            legend=[Key(name, tone) for tone, name in enumerate(CAR_COLUMNS)],
        )
        for method, path in zip(METHODS, weights, strict=True)
    ]
    kept = [name for name, weight in zip(CAR_COLUMNS, weights[1, now], strict=True) if weight]
    readout = (
        f"Ridge keeps {np.count_nonzero(weights[0, now])} of the 6 features. "
        f"The lasso keeps {len(kept)}{': ' if kept else ''}{listed(kept)}."
    )
    return Shown(pictures, readout, {"weights": weights, "now": weights[:, now], "kept": kept})


_TWO_COLUMNS = np.array([[1.0, 1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]])
_FRAME, _WIDTH = (-2.5, 4.0), 79


@figure(["Ridge: a circle", "Lasso: a diamond"], penalty_slider("10", evenly(0, 30)))
def budgets(settings: Settings) -> Shown:
    """The target is made so that least squares lands where the reader has dragged it."""
    X, free = _TWO_COLUMNS, np.array(position(settings, "free", (0.5, 2.5)))
    y, ticks = X @ free, np.linspace(*_FRAME, _WIDTH)
    fits = penalised_weights(X, y, settings.number("lambda"))
    pairs = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    rss, angles = ((y - pairs @ X.T) ** 2).sum(axis=1), np.linspace(0, 2 * np.pi, 121)
    directions, pictures = np.array([np.cos(angles), np.sin(angles)]), []
    for method, power, fit in zip(METHODS, (2, 1), fits, strict=True):
        outline = np.linalg.norm(fit, power) * directions / np.linalg.norm(directions, power, axis=0)
        plot = Plot(
            summary=f"{method}: an ellipse touches the constraint at {listed([*map(number, fit)])}.",
            x=Axis("coefficient β₁", _FRAME, "whole"),
            y=Axis("coefficient β₂", _FRAME, "whole"),
            layers=[
                Rule("x", 0, dashed=False),
                Rule("y", 0, dashed=False),
                Contours(_WIDTH, rss, (np.arange(1.0, 9) ** 2 * 1.5).tolist(), "muted", 0.5),
                Contours(_WIDTH, rss, [float(((y - X @ fit) ** 2).sum())], "train", 2),
                Line(outline[0], outline[1], "test"),
                Points(free[:1], free[1:], mark="cross"),
                Points(fit[:1], fit[1:], sizes=1.5),
                Handle(free[0], free[1], "The least-squares coefficients", "free"),
            ],
            legend=[Key("Equal RSS", "train", "line"), Key("Constraint", "test", "line"), Key("Fit", "ink")],
            hint="Drag the cross.",
            square=True,
        )
        pictures.append(plot)
    texts = [", ".join(number(weight, places=3) for weight in pair) for pair in (free, *fits)]
    return Shown(pictures, "Least squares: ({}). Ridge: ({}). Lasso: ({}).".format(*texts), {"fits": fits})


def shrunken_slope(random: np.random.Generator) -> Exercise:
    x, slope, penalty = np.array([-1.0, 0, 1]), int(random.integers(3, 9)), int(random.choice([2, 3, 6, 8]))
    ridge, lasso = penalised_weights(x[:, None], slope * x, penalty)[:, 0]
    values = {"slope": str(slope), "penalty": str(penalty), "ridge": number(ridge), "lasso": number(lasso)}
    return Exercise(values, ridge)
