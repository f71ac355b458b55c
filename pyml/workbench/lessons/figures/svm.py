"""Figures and exercises of the lesson on support vector machines."""

from dataclasses import replace

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted, listed
from pyml.svm import SVC
from pyml.workbench.catalog.controls import Slider, Switch, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import factor, number
from pyml.workbench.lessons.figures._class_map import places_on
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Contours,
    Handle,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
)

# Made-up widths and heights in centimetres. The first lemon is the one nearest to the oranges.
LEMONS = np.array([[6.0, 7], [4.8, 7.2], [5.4, 8], [6.4, 8.8], [4.8, 8.7], [5.6, 9.3]])
ORANGES = np.array([[7.0, 5], [8, 7], [8.2, 5.8], [9, 7.4], [9.2, 6.3], [8.6, 4.8]])
FRUIT, SIGNS = np.vstack([LEMONS, ORANGES]), np.repeat([-1, 1], 6)
_WIDTH, _HEIGHT = Axis("width (cm)", (4, 10)), Axis("height (cm)", (4, 10))
_FRUIT_KEYS = [Key("Lemon", 0), Key("Orange", 1)]
_MARGIN_KEYS = [Key("Decision boundary", "ink", "line"), Key("Margin", "ink", "dash")]


def _hard_margin(X: Floats, signs: Floats) -> SVC:
    return SVC(kernel="linear", C=np.inf, tol=1e-9).fit(X, signs)


def _margin_lines(w: Floats, b: float) -> list[Layer]:
    """Return the lines on which w·x + b is −1, 0 and 1."""
    scores = places_on(_WIDTH, _HEIGHT, 61) @ w + b
    return [Contours(61, scores, [-1, 1], dashed=True), Contours(61, scores, [0], line_width=2)]


def _fruit_plot(summary: str, layers: list[Layer], keys: list[Key]) -> Plot:
    return Plot(
        summary=summary,
        x=_WIDTH,
        y=_HEIGHT,
        layers=layers,
        legend=[*_FRUIT_KEYS, *keys],
        square=True,
    )


@figure(
    ["A line between the fruit"],
    Switch("solve", "Widest margin", "Replaces your line with the line that has the widest margin.", "false"),
)
def by_hand(settings: Settings) -> Shown:
    """The reader's line passes through two grips, which slide along the bottom and the top."""
    bottom, top = position(settings, "bottom", (6.2, 0))[0], position(settings, "top", (7, 0))[0]
    grips: list[Layer] = [
        Handle(bottom, 4.3, "The bottom of the line", "bottom", along="x"),
        Handle(top, 9.7, "The top of the line", "top", along="x"),
    ]
    w = np.array([9.7 - 4.3, bottom - top])
    b = -float(w @ [bottom, 4.3])
    if settings.flag("solve"):
        model = _hard_margin(FRUIT, SIGNS)
        w, b, grips = model.coef_[0], float(model.intercept_[0]), []
    distances = SIGNS * (FRUIT @ w + b) / np.linalg.norm(w)
    margin, is_wrong = float(distances.min()), distances <= 0
    if is_wrong.any():
        lines, marked = _margin_lines(w, b)[1:], Key("On the wrong side", "ink", "ring")
        readout = f"This line puts {counted(int(is_wrong.sum()), 'fruit', 'fruit')} on the wrong side."
    else:
        unit = margin * float(np.linalg.norm(w))
        lines, marked = _margin_lines(w / unit, b / unit), Key("Nearest", "ink", "ring")
        readout = f"Every fruit is on the correct side. The margin is {margin:.2f} cm."
    ringed = Points(*xy(FRUIT[distances <= max(margin, 0) + 1e-6]), mark="ring", sizes=1.3)
    layers = [*lines, Points(*xy(FRUIT), (SIGNS + 1) // 2, sizes=1.4), ringed, *grips]
    plot = _fruit_plot(f"Six lemons, six oranges and a line. {readout}", layers, [*_MARGIN_KEYS, marked])
    return Shown([plot], readout, {"margin": margin, "wrong": int(is_wrong.sum())})


@figure(
    ["The scores of two examples"],
    Slider("w", "Weight w", "A smaller weight flattens the score.", "1", evenly(0.25, 2, 0.25)),
    Slider("b", "Intercept b", "Raises or lowers the score everywhere.", "-3", evenly(-6, 0, 0.25)),
)
def two_points(settings: Settings) -> Shown:
    w, b = settings.number("w", at_least=0.01), settings.number("b")
    x, ends = np.array([1.0, 5]), np.array([0.0, 6])
    scores = w * x + b
    margins = scores * [-1, 1]
    is_allowed = bool((margins >= 1).all())
    verdict = (
        f"Both are at least 1, so this is allowed, with a margin of 1/w = {number(1 / w)}."
        if is_allowed
        else "Both must be at least 1, so this is not allowed."
    )
    readout = f"y·f(x) is {number(margins[0])} at x = 1 and {number(margins[1])} at x = 5. {verdict}"
    plot = Plot(
        summary=f"The score f(x) = {number(w)}x + {factor(b)}. {readout}",
        x=Axis("x", (0, 6)),
        y=Axis("score f(x)", (-4.5, 4.5)),
        layers=[
            Rule("y", 0, dashed=False),
            Rule("y", 1, "+1"),
            Rule("y", -1, "−1"),
            Line((np.array([-1, 1]) - b) / w, [0, 0], "accent", 6, opacity=0.6),
            Line(ends, w * ends + b),
            Points(x, scores, np.arange(2), sizes=1.6),
        ],
        legend=[Key("y = −1", 0), Key("y = +1", 1), Key("Inside the margin", "accent", "line")],
    )
    return Shown([plot], readout, {"margins": margins, "is_allowed": is_allowed})


@figure(["The fruit and the margin"])
def support(settings: Settings) -> Shown:
    X = np.array([position(settings, f"fruit{index}", (x, y)) for index, (x, y) in enumerate(FRUIT.tolist())])
    names = [f"{kind} {count}" for kind in ("Lemon", "Orange") for count in range(1, 7)]
    points: list[Layer] = [
        *(Handle(x, y, names[index], f"fruit{index}") for index, (x, y) in enumerate(X.tolist())),
        Points(*xy(X), (SIGNS + 1) // 2, sizes=1.4),
    ]
    try:
        model = _hard_margin(X, SIGNS)
    except ValueError:
        readout = "No straight line separates these fruit, so there is no hard margin."
        plot = replace(_fruit_plot(readout, points, _MARGIN_KEYS), hint="Drag the fruit apart.")
        return Shown([plot], readout, {"margin": None})
    w, b, alphas = model.coef_[0], float(model.intercept_[0]), np.abs(model.dual_coef_[0])
    margin = 1 / float(np.linalg.norm(w))
    readout = (
        f"{counted(len(alphas), 'support vector')}, with α = {listed([number(alpha) for alpha in alphas])}. "
        f"They give w = ({number(w[0])}, {number(w[1])}), and a margin of {margin:.2f} cm."
    )
    weights = Labels(*xy(model.support_vectors_), [number(alpha) for alpha in alphas], lift=25)
    plot = _fruit_plot(readout, [*_margin_lines(w, b), *points, weights], _MARGIN_KEYS)
    plot = replace(plot, caption="The number above a support vector is its α.", hint="Drag any fruit.")
    return Shown(
        [plot], readout, {"margin": margin, "w": w, "b": b, "rows": model.support_, "alphas": alphas}
    )


def slack(random: np.random.Generator) -> Exercise:
    w, x = random.choice([-1.5, -0.5, 0.5, 1.5], 2), random.integers(1, 5, 2)
    sign, margin = int(random.choice([-1, 1])), float(random.choice([-1.5, -0.5, 0.25, 0.5, 0.75, 2]))
    score, answer = sign * margin, max(0.0, 1 - margin)
    values = {
        "w": ", ".join(map(number, w)),
        "x": ", ".join(map(number, x)),
        "b": number(score - w @ x, 4),
        "y": "+1" if sign > 0 else "−1",
        "score": number(score),
        "margin": number(margin),
        "slack": number(answer),
        "side": "correct" if margin > 0 else "wrong",
    }
    return Exercise(values, answer)
