"""Figures and exercises of the lesson on multiple regression."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats
from pyml._core.wording import listed
from pyml.linear_model import LinearRegression, variance_inflation_factors
from pyml.pipeline import make_pipeline
from pyml.preprocessing import PolynomialFeatures
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Handle,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    axis_for,
    category_axis,
)

RATES = np.array([50.0, 75, 100])
_KINDS = ["normal", "overtime", "holiday"]
_SAMPLES = 100


def payslips(
    seed: int, rows: int = 60, correlation: float = 0.6, noise: float = 100
) -> tuple[Floats, Floats]:
    """Return the hours (rows, 3) and the pay. Only normal hours and overtime are correlated."""
    random = np.random.default_rng(seed)
    draws = random.uniform(-(3**0.5), 3**0.5, (rows, 3))
    draws[:, 1] = correlation * draws[:, 0] + (1 - correlation**2) ** 0.5 * draws[:, 1]
    hours: Floats = np.array([30, 8, 6]) + 3 * draws
    return hours, 500 + hours @ RATES + noise * random.normal(size=rows)


@figure(
    ["Predicted against actual", "The coefficients"],
    Choice(
        "columns",
        "Features",
        "The features that the model may use.",
        "1",
        (("1", "Normal hours"), ("2", "Normal and overtime"), ("3", "All three")),
    ),
)
def three_rates(settings: Settings) -> Shown:
    (hours, pay), count = payslips(0), settings.count("columns", at_least=1, at_most=3)
    model = LinearRegression().fit(hours[:, :count], pay)
    predicted, summary = model.predict(hours[:, :count]), model.summary()
    ends = axis_for("", pay).domain
    plot = Plot(
        summary=f"Sixty weeks of pay against the predictions from {listed(_KINDS[:count])} hours.",
        x=Axis("predicted pay (£)", ends),
        y=Axis("actual pay (£)", ends),
        layers=[Line(ends, ends, "muted", dashed=True), Points(predicted, pay, "train")],
        legend=[Key("One week", "train"), Key("No error", "muted", "dash")],
    )
    places, used = np.arange(3), np.arange(count)
    bars = Plot(
        summary=f"The fitted rates are {listed([number(round(rate)) for rate in model.coef_])}.",
        x=category_axis("", _KINDS),
        y=Axis("rate (£ per hour)", (0, 115)),
        layers=[
            Boxes(places - 0.36, np.zeros(3), places - 0.02, RATES, "muted"),
            Boxes(used + 0.02, np.zeros(count), used + 0.36, model.coef_),
            Labels(places - 0.19, RATES, [number(rate) for rate in RATES], lift=9),
            Labels(used + 0.19, model.coef_, [number(round(rate)) for rate in model.coef_], lift=9),
        ],
        legend=[Key("True", "muted", "box"), Key("Fitted", "train", "box")],
    )
    readout = (
        f"The coefficient of normal hours is £{model.coef_[0]:.0f}. "
        f"The residuals have a standard deviation of £{number(summary.residual_sd)}."
    )
    return Shown([plot, bars], readout, {"summary": summary})


@figure(
    ["The overtime rate in 100 samples"],
    Slider("rows", "Examples", "The size of each sample.", "60", ("15", "30", "60", "120", "240", "480")),
    Slider("noise", "Noise (£)", "The standard deviation of the noise term.", "100", evenly(20, 200, 20)),
)
def standard_errors(settings: Settings) -> Work[Shown]:
    rows, noise, found = settings.count("rows", at_least=5), settings.number("noise"), []
    for seed in range(_SAMPLES):
        summary = LinearRegression().fit(*payslips(seed, rows, noise=noise)).summary()
        found.append((summary.coef[2], summary.std_error[2]))
        yield Step(seed / _SAMPLES)
    rates, errors = np.array(found).T
    places, holds = np.arange(1, _SAMPLES + 1), np.abs(rates - RATES[1]) <= 2 * errors
    layers: list[Layer] = [Rule("y", RATES[1], tone="ink", dashed=False)]
    keys = [
        Key("Confidence interval", "train", "line"),
        Key("Does not contain the true rate", "test", "line"),
    ]
    for chosen, key in zip((holds, ~holds), keys, strict=True):
        x, y, reach = places[chosen], rates[chosen], 2 * errors[chosen]
        layers += [Segments(x, y - reach, x, y + reach, key.tone, 1.5), Points(x, y, key.tone, sizes=0.65)]
    plot = Plot(
        summary=f"100 estimates of the overtime rate, of which {holds.sum()} have 75 in their interval.",
        x=Axis("sample", (0, _SAMPLES + 1), "whole"),
        y=axis_for("estimated rate (£ per hour)", rates - 2 * errors, rates + 2 * errors, [30, 120]),
        layers=layers,
        legend=[*keys, Key("True rate", "ink", "line")],
    )
    readout = (
        f"The estimates have a standard deviation of {number(rates.std(), 2)}. "
        f"The standard error, from one sample alone, averages {number(errors.mean(), 2)}. "
        f"Of the 100 intervals, {holds.sum()} contain the true rate."
    )
    return Shown([plot], readout, {"spread": rates.std(), "error": errors.mean(), "holds": holds.sum()})


@figure(
    ["The hours in one sample", "The rates from 100 samples"],
    Slider(
        "correlation",
        "Correlation",
        "How closely overtime follows normal hours.",
        "0",
        ("0", "0.2", "0.4", "0.6", "0.7", "0.8", "0.9", "0.95", "0.98", "0.99"),
    ),
)
def correlated(settings: Settings) -> Work[Shown]:
    correlation, found, inflations = settings.number("correlation", at_least=0, at_most=0.999), [], []
    for seed in range(_SAMPLES):
        hours, pay = payslips(seed, correlation=correlation)
        found.append(LinearRegression().fit(hours, pay).coef_)
        inflations.append(variance_inflation_factors(hours))
        yield Step(seed / _SAMPLES)
    rates, places = np.array(found), np.arange(3)
    sample = Plot(
        summary=f"Overtime against normal hours, with a correlation of {number(correlation)}.",
        x=Axis("normal hours", (22, 38)),
        y=Axis("overtime hours", (0, 16)),
        layers=[Points(hours[:, 0], hours[:, 1], "train")],
    )
    spreads, factors = rates.std(axis=0), np.median(inflations, axis=0)
    scattered = places + np.linspace(-0.25, 0.25, _SAMPLES)[:, None]
    estimates = Plot(
        summary=f"The estimates of the three rates spread by {listed([number(s, 2) for s in spreads])}.",
        x=category_axis("", _KINDS),
        y=Axis("estimated rate (£ per hour)", (-50, 175)),
        layers=[
            Points(scattered.ravel(), rates.ravel(), "train", sizes=0.7, opacity=0.6),
            Segments(places - 0.35, RATES, places + 0.35, RATES, width=2),
        ],
        legend=[Key("Estimate", "train"), Key("True rate", "ink", "line")],
    )
    readout = (
        f"Standard deviations of the three rates: {listed([number(spread, 2) for spread in spreads])}. "
        f"Their typical VIFs: {listed([number(factor, 2) for factor in factors])}."
    )
    return Shown([sample, estimates], readout, {"rates": rates, "spreads": spreads, "factors": factors})


_YEARS = np.array([0.0, 5, 10])


@figure(
    ["Pay by hours and years in the job"],
    Switch("product", "Add hours × years", "Gives the model the product as a third feature.", "false"),
)
def interaction(settings: Settings) -> Shown:
    random, groups = np.random.default_rng(0), np.arange(60) % 3
    X = np.column_stack([random.uniform(2, 42, 60), _YEARS[groups]])
    pay = 500 + (50 + 5 * X[:, 1]) * X[:, 0] + random.normal(0, 100, 60)
    terms = PolynomialFeatures(1 + settings.flag("product"), interaction_only=True, include_bias=False)
    model = LinearRegression().fit(terms.fit_transform(X), pay)
    lines = [model.predict(terms.transform([[0, years], [45, years]])) for years in _YEARS]
    slopes, spread = np.diff(lines).ravel() / 45, model.summary().residual_sd
    plot = Plot(
        summary="Pay against hours for three lengths of employment, with the model's line for each.",
        x=Axis("hours worked", (0, 45)),
        y=Axis("pay (£)", (0, 5200)),
        layers=[
            *(Line([0, 45], line, tone) for tone, line in enumerate(lines)),
            Points(X[:, 0], pay, groups),
        ],
        legend=[Key(f"{number(years)} years", tone) for tone, years in enumerate(_YEARS)],
    )
    readout = (
        f"After 0, 5 and 10 years, the model pays {listed([f'£{slope:.0f}' for slope in slopes])} per hour. "
        f"The residuals have a standard deviation of £{number(spread)}."
    )
    return Shown([plot], readout, {"slopes": slopes, "spread": spread})


HOURS = np.arange(4.0, 49, 4)
PAY = np.array([610.0, 540, 790, 800, 1130, 1150, 1540, 1690, 2150, 2360, 2940, 3240])
_MISTYPED = 9


@figure(
    ["A polynomial fitted to twelve weeks"],
    Slider("degree", "Degree", "The highest power of the hours that the model may use.", "1", evenly(1, 11)),
)
def outlier(settings: Settings) -> Shown:
    """The curve is fitted twice: to the payslips as they were, and with one of them dragged."""
    pay, grid = PAY.copy(), np.linspace(HOURS[0], HOURS[-1], 221)
    pay[_MISTYPED] = position(settings, "slip", (0, PAY[_MISTYPED]))[1]
    terms = PolynomialFeatures(settings.count("degree", at_least=1, at_most=11), include_bias=False)
    # Powers of a number between −1 and 1 lose fewer digits, and give the same curve.
    X, along = ((hours[:, None] - 26) / 22 for hours in (HOURS, grid))
    model = make_pipeline(terms, LinearRegression())
    before = model.fit(X, PAY).predict(along)
    after, rss = model.fit(X, pay).predict(along), float(((pay - model.predict(X)) ** 2).sum())
    shift = np.abs(after - before)
    plot = Plot(
        summary=f"A polynomial of degree {settings.text('degree')}, before and after one point is moved.",
        x=Axis("hours worked", (0, 52)),
        y=Axis("pay (£)", (0, 4500)),
        layers=[
            Line(grid, before, "muted", dashed=True),
            Line(grid, after),
            Points(HOURS, pay, "train", sizes=1.3),
            Handle(HOURS[_MISTYPED], pay[_MISTYPED], "The point at 40 hours", "slip", along="y"),
        ],
        legend=[
            Key("One week", "train"),
            Key("Fit", "ink", "line"),
            *[Key("Fit before the point moved", "muted", "dash")] * bool(shift.any()),
        ],
        hint="Drag the point at 40 hours.",
    )
    moved = (
        f"Moving one point by £{number(abs(pay - PAY).max())} has moved the curve by up to "
        f"£{number(shift.max())}, at {number(round(grid[shift.argmax()]))} hours."
    )
    readout = f"RSS = {number(round(rss))}." + (f" {moved}" if shift.any() else "")
    return Shown([plot], readout, {"rss": rss, "shift": shift.max(), "where": grid[shift.argmax()]})


def inflated_error(random: np.random.Generator) -> Exercise:
    error, times = int(random.integers(2, 9)), float(random.choice([1.25, 2, 2.5, 5, 10]))
    values = {
        "error": str(error),
        "r2": number(1 - 1 / times**2),
        "vif": number(times**2, 5),
        "times": number(times),
        "answer": number(error * times, 4),
    }
    return Exercise(values, error * times, tolerance=0.051)
