"""Figures and exercises of the lesson on regression metrics."""

import numpy as np

from pyml._core.types import Floats
from pyml.linear_model import LinearRegression
from pyml.metrics import adjusted_r2_score, mean_absolute_error, mean_squared_error, r2_score
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Handle,
    Key,
    Labels,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    axis_for,
    category_axis,
)

DISTANCES = np.arange(1.0, 9.0)
MINUTES = np.array([18.0, 12, 25, 21, 37, 32, 44, 35])
_DISTANCE = Axis("distance (km)", (0, 9))
_TIME = Axis("delivery time (minutes)", (0, 90))


def _deliveries(minutes: Floats, predictions: Floats, *handles: Handle) -> Plot:
    return Plot(
        summary="Eight delivery times against distance, each joined to its prediction by a line.",
        x=_DISTANCE,
        y=_TIME,
        layers=[
            Segments(DISTANCES, minutes, DISTANCES, predictions, "test", width=2),
            Line(DISTANCES, predictions),
            Points(DISTANCES, minutes, "train", sizes=1.3),
            *handles,
        ],
        legend=[Key("Actual", "train"), Key("Predicted", "ink", "line"), Key("Error", "test", "line")],
    )


@figure(["The errors", "Two averages of them"])
def outlier(settings: Settings) -> Shown:
    """One delivery can be dragged, while the prediction 10 + 4·distance stays."""
    minutes, predictions = MINUTES.copy(), 10 + 4 * DISTANCES
    minutes[3] = position(settings, "late", (0, MINUTES[3]))[1]
    mae, mse = mean_absolute_error(minutes, predictions), mean_squared_error(minutes, predictions)
    heights, places = np.array([mae, mse**0.5]), np.arange(2)
    bars = Plot(
        summary=f"MAE is {number(mae)} minutes and RMSE is {number(mse**0.5)}.",
        x=category_axis("", ["MAE", "RMSE"]),
        y=Axis("minutes", (0, 25)),
        layers=[
            Boxes(places - 0.3, np.zeros(2), places + 0.3, heights, "test"),
            Labels(places, heights, [number(height) for height in heights], lift=9),
        ],
    )
    grip = Handle(DISTANCES[3], minutes[3], "The fourth delivery", "late", along="y")
    readout = (
        f"MAE = {number(mae)} minutes. MSE = {number(mse)} minutes², so RMSE = {number(mse**0.5)} minutes."
    )
    return Shown([_deliveries(minutes, predictions, grip), bars], readout, {"mae": mae, "mse": mse})


@figure(
    ["The model's errors", "The baseline's errors"],
    Slider(
        "slope",
        "Minutes per kilometre",
        "Turns the model's line around its centre.",
        "4",
        evenly(-6, 10, 0.5),
    ),
)
def against_the_mean(settings: Settings) -> Shown:
    mean = MINUTES.mean()
    predictions = mean + settings.number("slope") * (DISTANCES - DISTANCES.mean())
    unexplained, total = ((MINUTES - predictions) ** 2).sum(), ((MINUTES - mean) ** 2).sum()
    r2 = r2_score(MINUTES, predictions)
    readout = f"R² = 1 − RSS / TSS = 1 − {number(unexplained)} / {number(total)} = {number(r2)}."
    pictures = [_deliveries(MINUTES, predictions), _deliveries(MINUTES, np.full(len(MINUTES), mean))]
    return Shown(pictures, readout, {"r2": r2, "total": total})


_ROWS, _MOST_NOISE = 30, 20


@figure(
    ["R² as useless features are added"],
    Slider(
        "columns",
        "Useless features",
        "Each is random, and is unrelated to the delivery time.",
        "0",
        evenly(0, _MOST_NOISE),
    ),
    Slider("seed", "Sample", "Draws other deliveries and other noise.", "0", evenly(0, 20)),
)
def noise_columns(settings: Settings) -> Shown:
    """Fit to 30 deliveries with ever more random features, and score on those and on 500 new ones."""
    random = np.random.default_rng(settings.count("seed"))
    X = np.column_stack([random.uniform(1, 8, _ROWS + 500), random.normal(size=(_ROWS + 500, _MOST_NOISE))])
    y = 10 + 4 * X[:, 0] + random.normal(0, 5, len(X))
    counts, scores = np.arange(_MOST_NOISE + 1), []
    for width in counts + 1:
        predicted = LinearRegression().fit(X[:_ROWS, :width], y[:_ROWS]).predict(X[:, :width])
        seen = y[:_ROWS], predicted[:_ROWS]
        scores.append(
            [
                r2_score(*seen),
                adjusted_r2_score(*seen, n_features=int(width)),
                r2_score(y[_ROWS:], predicted[_ROWS:]),
            ]
        )
    plain, adjusted, fresh = np.array(scores).T
    count = settings.count("columns", at_most=_MOST_NOISE)
    plot = Plot(
        summary="Training R² rises with every useless feature. Adjusted R² has no trend, and test R² falls.",
        x=Axis("useless features", (-0.5, _MOST_NOISE + 0.5), "whole"),
        y=axis_for("R²", scores, [1]),
        layers=[
            Rule("x", count),
            Line(counts, plain, "train"),
            Line(counts, adjusted, "ink", dashed=True),
            Line(counts, fresh, "test"),
            Points([count] * 3, scores[count]),
        ],
        legend=[
            Key("Training R²", "train", "line"),
            Key("Adjusted R²", "ink", "dash"),
            Key("Test R²", "test", "line"),
        ],
    )
    readout = "Training R² is {}, adjusted R² is {}, and test R² is {}.".format(*map(number, scores[count]))
    return Shown([plot], readout, {"plain": plain, "adjusted": adjusted, "fresh": fresh})


def r_squared(random: np.random.Generator) -> Exercise:
    actual = random.integers(3, 9) + random.integers(1, 4) * random.permutation([-1, 0, 1])
    predicted = actual + random.choice([-2, -1, 1, 2], 3)
    r2 = r2_score(actual, predicted)
    values = {
        "actual": ", ".join(map(number, actual)),
        "predicted": ", ".join(map(number, predicted)),
        "mean": number(actual.mean()),
        "rss": number(((actual - predicted) ** 2).sum()),
        "tss": number(((actual - actual.mean()) ** 2).sum()),
        "r2": number(r2),
    }
    return Exercise(values, r2)
