"""Figures and exercises of the lesson on linear regression."""

import numpy as np

from pyml._core.types import Floats
from pyml._math.distributions import normal_scores
from pyml.linear_model import LinearRegression
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Grid,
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
)

HOURS = np.arange(5.0, 41, 5)
PAY = np.array([950.0, 750, 1350, 1300, 2000, 1850, 2450, 2350])
_HOURS = Axis("hours worked", (0, 45))
_PAY = Axis("pay (£)", (0, 3200))
_ENDS = np.array(_HOURS.domain)
_SEED = Slider("seed", "Sample", "Draws other random noise.", "0", evenly(0, 20))


def _least_squares(x: Floats, y: Floats) -> tuple[float, float]:
    """Return the intercept and the slope."""
    model = LinearRegression().fit(x[:, None], y)
    return float(model.intercept_), float(model.coef_[0])


def _tidy(value: float) -> str:
    """Write a number, without the rounding error of one that should be 0."""
    return number(value, places=6)


def _rule(intercept: float, slope: float) -> str:
    return f"pay = {_tidy(intercept)} {'−' if slope < 0 else '+'} {_tidy(abs(slope))} × hours"


@figure(
    ["Twenty weeks of pay"],
    Slider("noise", "Noise (£)", "The typical size of tips and deductions.", "0", evenly(0, 400, 20)),
    _SEED,
)
def payslips(settings: Settings) -> Shown:
    hours, random = np.arange(2.0, 41, 2), np.random.default_rng(settings.count("seed"))
    pay = 500 + 50 * hours + settings.number("noise") * random.normal(size=len(hours))
    intercept, slope = _least_squares(hours, pay)
    plot = Plot(
        summary=f"Pay against hours in twenty weeks, with the line {_rule(intercept, slope)}.",
        x=_HOURS,
        y=_PAY,
        layers=[
            Line(_ENDS, 500 + 50 * _ENDS, "muted", dashed=True),
            Line(_ENDS, intercept + slope * _ENDS),
            Points(hours, pay, "train", sizes=1.3),
        ],
        legend=[
            Key("One week", "train"),
            Key("Fitted line", "ink", "line"),
            Key("True rule", "muted", "dash"),
        ],
    )
    readout = f"The fitted line is {_rule(intercept, slope)}. The true rule is {_rule(500, 50)}."
    return Shown([plot], readout, {"line": (intercept, slope)})


def _residual_labels(residuals: Floats) -> list[Layer]:
    """Write each residual beyond its payslip. Of two level neighbours, the outer one steps further out."""
    sides = np.where(residuals >= 0, 1, -1)
    lifts = 13 * sides
    for left in np.flatnonzero((np.diff(sides) == 0) & (np.abs(np.diff(PAY)) < 120)):
        lifts[left + (sides[left] * (PAY[left + 1] - PAY[left]) > 0)] = 22 * sides[left]
    texts = np.array([number(round(residual)) for residual in residuals])
    return [
        Labels(HOURS[lifts == lift], PAY[lifts == lift], texts[lifts == lift].tolist(), lift=lift)
        for lift in np.unique(lifts).tolist()
    ]


@figure(
    ["The line and its residuals", "Their squares"],
    Switch("solve", "Solve", "Shows the line with the least RSS beside yours.", "false"),
)
def by_hand(settings: Settings) -> Shown:
    """The reader's line passes through two handles, near the two ends of the axis."""
    places, is_solved = np.array([2.0, 43]), settings.flag("solve")
    heights = np.array([position(settings, "left", (2, 1030))[1], position(settings, "right", (43, 1645))[1]])
    own, best = _least_squares(places, heights), _least_squares(HOURS, PAY)
    intercept, slope = best if is_solved else own
    residuals = PAY - intercept - slope * HOURS
    squares, own_rss = residuals**2, float(((PAY - own[0] - own[1] * HOURS) ** 2).sum())
    layers: list[Layer] = [
        Segments(HOURS, PAY, HOURS, PAY - residuals, "test", width=2),
        Line(_ENDS, own[0] + own[1] * _ENDS, "muted" if is_solved else "ink", dashed=is_solved),
        Line(_ENDS, intercept + slope * _ENDS),
        Points(HOURS, PAY, "train", sizes=1.3),
        Handle(places[0], heights[0], "The left end of your line", "left", along="y"),
        Handle(places[1], heights[1], "The right end of your line", "right", along="y"),
    ]
    layers += _residual_labels(residuals)
    solved_keys = [Key("Least squares", "ink", "line"), Key("Your line", "muted", "dash")]
    line = Plot(
        summary=f"Eight weeks of pay, each joined to the line {_rule(intercept, slope)}.",
        x=_HOURS,
        y=_PAY,
        layers=layers,
        legend=[
            Key("Residual", "test", "line"),
            *(solved_keys if is_solved else [Key("Your line", "ink", "line")]),
        ],
    )
    bars = Plot(
        summary=f"The eight squared residuals add up to {number(squares.sum())}.",
        x=_HOURS,
        y=Axis("squared residual (thousands of £²)", (0, max(1000, squares.max() / 900))),
        layers=[
            Boxes(HOURS - 1.8, np.zeros(len(HOURS)), HOURS + 1.8, squares / 1000, "test"),
            Labels(HOURS, squares / 1000, [number(round(square / 1000)) for square in squares], lift=9),
        ],
        legend=[Key("Residual × residual", "test", "box")],
    )
    whose, yours = ("Least squares", f" (yours: {number(own_rss)})") if is_solved else ("Your line", "")
    readout = (
        f"{whose}: {_rule(intercept, slope)}. The residuals add up to {_tidy(residuals.sum())}, "
        f"and their squares to RSS = {number(squares.sum())}{yours}."
    )
    return Shown([line, bars], readout, {"line": (intercept, slope), "residuals": residuals})


@figure(["Three points", "The calculation"])
def three_points(settings: Settings) -> Shown:
    """The closed form in a table. Heights snap to halves, so that it can be checked by hand."""
    x, names = np.arange(3.0), ("first", "second", "third")
    dragged = [position(settings, name, (0, start))[1] for name, start in zip(names, (0, 2, 1), strict=True)]
    y = np.round(2 * np.array(dragged)) / 2
    (intercept, slope), ends = _least_squares(x, y), np.array([-0.5, 2.5])
    across, up, residuals = x - x.mean(), y - y.mean(), y - intercept - slope * x
    plot = Plot(
        summary=f"Three points, and their line of intercept {_tidy(intercept)} and slope {_tidy(slope)}.",
        x=Axis("x", (-0.5, 2.5), "whole"),
        y=Axis("y", (-1, 3), "whole"),
        layers=[
            Segments(x, y, x, y - residuals, "test", width=2),
            Line(ends, intercept + slope * ends),
            Points([x.mean()], [y.mean()], mark="cross", sizes=1.5),
            Points(x, y, "train", sizes=1.3),
            *(Handle(x[i], y[i], f"The {name} point", name, along="y") for i, name in enumerate(names)),
        ],
        legend=[Key("Residual", "test", "line"), Key("The two means", "ink", "cross")],
    )
    working = {
        "x": x,
        "y": y,
        "x − x̄": across,
        "y − ȳ": up,
        "product": across * up,
        "(x − x̄)²": across**2,
        "residual": residuals,
        "residual²": residuals**2,
    }
    table = Grid(
        summary="Each step of the closed form, for each point and in total.",
        header=["Point", "1", "2", "3", "Sum"],
        rows=[[name, *map(_tidy, row), _tidy(row.sum())] for name, row in working.items()],
    )
    rss = float(residuals @ residuals)
    readout = (
        f"Slope = {_tidy(across @ up)} / {_tidy(across @ across)} = {_tidy(slope)}. "
        f"Intercept = {_tidy(intercept)}. RSS = {_tidy(rss)}."
    )
    return Shown([plot, table], readout, {"line": (intercept, slope), "rss": rss, "residuals": residuals})


_WEEKS = 120
_MEMORY = 0.92


def _faulty_payslips(broken: str, random: np.random.Generator) -> tuple[Floats, Floats]:
    """Return hours and pay, week by week, with one assumption broken and the other three kept."""
    hours, noise = random.uniform(2, 42, _WEEKS), random.normal(size=_WEEKS)
    if broken == "independent":
        for week in range(1, _WEEKS):
            noise[week] = _MEMORY * noise[week - 1] + (1 - _MEMORY**2) ** 0.5 * noise[week]
    elif broken == "normal":
        noise = (noise**2 - 1) / 2**0.5
    elif broken == "constant":
        noise *= hours / 22
    overtime = 110 * np.maximum(hours - 28, 0) if broken == "linear" else 0
    return hours, 500 + 50 * hours + overtime + 120 * noise


@figure(
    ["The fit", "Residuals against prediction", "Residuals in time order", "Q-Q plot"],
    Choice(
        "broken",
        "Assumption that fails",
        "Changes how the data is simulated.",
        "none",
        options(
            none="None",
            linear="Linearity",
            independent="Independence",
            normal="Normality",
            constant="Constant variance",
        ),
    ),
    _SEED,
)
def assumptions(settings: Settings) -> Shown:
    broken = settings.text("broken")
    hours, pay = _faulty_payslips(broken, np.random.default_rng(settings.count("seed")))
    intercept, slope = _least_squares(hours, pay)
    predicted, weeks = intercept + slope * hours, np.arange(1, _WEEKS + 1)
    residuals = pay - predicted
    ranked, expected = np.sort(residuals) / residuals.std(), normal_scores(_WEEKS)
    level, height = Rule("y", 0, dashed=False), axis_for("residual (£)", residuals, -residuals)

    def scatter(summary: str, x: Axis, y: Axis, across: Floats, up: Floats, *guides: Layer) -> Plot:
        return Plot(summary=summary, x=x, y=y, layers=[*guides, Points(across, up, "train", sizes=0.75)])

    fit, diagonal = Line(_ENDS, intercept + slope * _ENDS), Line([-3, 3], [-3, 3], "muted", dashed=True)
    by_prediction, by_week = axis_for("predicted pay (£)", predicted), axis_for("week", weeks)
    normal, actual = (
        Axis("expected for normal noise", (-3, 3)),
        axis_for("residual / its SD", ranked, [-3, 3]),
    )
    trail = Line(weeks, residuals, "train", width=1, opacity=0.4)
    pictures = [
        scatter(
            "Pay against hours, with the fitted line.", _HOURS, axis_for("pay (£)", pay), hours, pay, fit
        ),
        scatter("Each residual against its prediction.", by_prediction, height, predicted, residuals, level),
        scatter("The residuals week by week.", by_week, height, weeks.astype(float), residuals, level, trail),
        scatter("The sorted residuals against normal noise.", normal, actual, expected, ranked, diagonal),
    ]
    short, middle, long = np.array_split(residuals[np.argsort(hours, kind="stable")], 3)
    facts = {
        "slope": slope,
        "bend": middle.mean(),
        "correlation": np.corrcoef(residuals[1:], residuals[:-1])[0, 1],
        "largest": ranked[-1],
        "widening": long.std() / short.std(),
    }
    findings = {
        "none": f"The residuals form an even band, of standard deviation £{number(residuals.std())}.",
        "linear": f"For the middle third of the hours, the residuals average {number(facts['bend'])}, not 0.",
        "independent": "Each residual is similar to that of the week before: "
        f"their correlation is {number(facts['correlation'], 2)}, and not 0.",
        "normal": f"The largest residual is {number(ranked[-1], 2)} standard deviations (SD) above 0.",
        "constant": f"With many hours, the spread is {number(facts['widening'], 2)} times as large.",
    }
    return Shown(pictures, f"The slope is {number(slope)}. {findings[broken]}", facts)


def slope_by_hand(random: np.random.Generator) -> Exercise:
    x = random.integers(2, 6) + random.integers(1, 3) * np.array([-1.0, 0, 1])
    y = random.choice(10, 3, replace=False).astype(np.float64)
    y[1] += -y.sum() % 3  # A whole mean keeps the arithmetic mental.
    across, up, slope = x - x.mean(), y - y.mean(), _least_squares(x, y)[1]
    values = {
        "points": ", ".join(f"({number(a)}, {number(b)})" for a, b in zip(x, y, strict=True)),
        "means": f"{number(x.mean())} and {number(y.mean())}",
        "products": number(across @ up),
        "squares": number(across @ across),
        "slope": _tidy(slope),
    }
    return Exercise(values, slope)
