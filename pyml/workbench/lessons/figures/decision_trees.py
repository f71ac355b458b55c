"""Figures and exercises of the lesson on decision trees: impurity, and the choice of one split."""

import numpy as np

from pyml._core.types import Floats, Mask
from pyml._math import impurity
from pyml.metrics import entropy, gini_impurity, information_gain
from pyml.tree import DecisionTreeClassifier
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, threshold_text
from pyml.workbench.lessons.figures._students import AXES, FEATURES, HOURS, PASSED, RESULTS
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
)

_FIRST_CUTS = (6.5, 7.25)
_COLUMN = Choice(
    "column",
    "Feature",
    "The feature that the question asks about.",
    "revision",
    options(revision="Revision", sleep="Sleep"),
)


def _question(settings: Settings) -> tuple[int, float]:
    """Return the chosen column, and where the reader has cut it."""
    column = FEATURES.index(settings.choice("column", FEATURES))
    return column, position(settings, FEATURES[column], _FIRST_CUTS)[column]


def _students(column: int, cut: float) -> Plot:
    """Shade each side of the cut by its majority, and in grey if it has none."""
    below = HOURS[:, column] <= cut
    leads = [int((2 * PASSED[side] - 1).sum()) for side in (below, ~below)]
    tones = np.array([int(lead > 0) if lead else -1 for lead in leads])
    starts, ends = (np.array([[axis.domain[end] for axis in AXES]] * 2, dtype=float) for end in (0, 1))
    ends[0, column] = starts[1, column] = cut
    x, y = (4.5, cut) if column else (cut, 3.5)
    return Plot(
        summary=f"Eight students, divided at {threshold_text(cut, HOURS[:, column])} hours "
        f"of {FEATURES[column]}.",
        x=AXES[0],
        y=AXES[1],
        layers=[
            Boxes(starts[:, 0], starts[:, 1], ends[:, 0], ends[:, 1], tones, opacity=0.12),
            Rule("y" if column else "x", cut, tone="ink", dashed=False),
            Points(HOURS[:, 0], HOURS[:, 1], PASSED, sizes=1.7),
            Labels(HOURS[:, 0], HOURS[:, 1], list("ABCDEFGH"), lift=14),
            Handle(x, y, "The threshold", FEATURES[column], along="y" if column else "x"),
        ],
        legend=RESULTS,
        hint="Drag the threshold.",
    )


@figure(["Eight students"], _COLUMN)
def one_question(settings: Settings) -> Shown:
    column, cut = _question(settings)
    below = HOURS[:, column] <= cut
    yes, no = (np.bincount(PASSED[side], minlength=2).tolist() for side in (below, ~below))
    right = max(yes) + max(no)
    readout = (
        f"Is {FEATURES[column]} ≤ {threshold_text(cut, HOURS[:, column])} hours? "
        f"Yes: {yes[0]} failed and {yes[1]} passed. "
        f"No: {no[0]} failed and {no[1]} passed. The majority of each side is right for {right} of 8."
    )
    return Shown([_students(column, cut)], readout, {"yes": yes, "no": no, "right": right})


@figure(
    ["The impurity of ten students"],
    Slider("passed", "Students who passed", "The rest of the ten failed.", "5", evenly(0, 10)),
    Switch("no_minus", "Mistake: no minus sign", "Leaves the minus sign out of the entropy.", "false"),
)
def impurities(settings: Settings) -> Shown:
    passed = settings.count("passed", at_most=10)
    labels, shares = np.arange(10) < passed, np.linspace(0, 1, 201)
    sign = -1 if settings.flag("no_minus") else 1
    gini, bits = gini_impurity(labels), sign * entropy(labels)
    groups = np.column_stack([1 - shares, shares])
    plot = Plot(
        summary="Both curves are 0 for a pure group, and furthest from 0 for an equal mix.",
        x=Axis("share who passed", (-0.03, 1.03)),
        y=Axis("impurity", (min(0, 1.1 * sign), 1.25)),
        layers=[
            Line(shares, sign * impurity.entropy(groups)),
            Line(shares, impurity.gini(groups), "accent", dashed=True),
            Points([passed / 10] * 2, [gini, bits], sizes=1.3),
            Points(np.linspace(0.275, 0.725, 10), np.full(10, 1.13), labels.astype(int), sizes=1.7),
        ],
        legend=[*RESULTS, Key("Entropy (bits)", "ink", "line"), Key("Gini", "accent", "dash")],
    )
    readout = (
        f"Gini = 1 − {number(passed / 10)}² − {number(1 - passed / 10)}² = {number(gini)}. "
        f"{'Entropy' if sign > 0 else 'Entropy without its minus sign'}, in bits, is {number(bits)}."
    )
    return Shown([plot], readout, {"gini": gini, "entropy": bits})


def _gain(below: Mask, ignores_sizes: bool) -> float:
    if ignores_sizes and below.any() and not below.all():
        return entropy(PASSED) - (entropy(PASSED[below]) + entropy(PASSED[~below])) / 2
    return information_gain(PASSED, below)


def _working(below: Mask, ignores_sizes: bool) -> str:
    if below.all() or not below.any():
        return "All students are on one side, so the gain is 0."
    terms = (
        f"{'½' if ignores_sizes else f'{side.sum()}/8'} × {number(entropy(PASSED[side]))}"
        for side in (below, ~below)
    )
    name = "Ignoring the sizes, the score" if ignores_sizes else "Gain"
    return f"{name} = 1 − {' − '.join(terms)} = {_gain(below, ignores_sizes):.3f} bits."


def _candidates(values: Floats) -> Floats:
    """Return the cuts halfway between neighbouring values."""
    ordered = np.unique(values)
    return (ordered[1:] + ordered[:-1]) / 2


@figure(
    ["Your split", "Its gain"],
    Switch("reveal", "Show every threshold", "Scores all of them, as the algorithm does.", "false"),
    Switch("unweighted", "Mistake: ignore the sizes", "Counts both children equally.", "false"),
    _COLUMN,
)
def best_cut(settings: Settings) -> Shown:
    (column, cut), ignores_sizes = _question(settings), settings.flag("unweighted")
    values = HOURS[:, column]
    gain, readout = _gain(values <= cut, ignores_sizes), _working(values <= cut, ignores_sizes)
    cuts = _candidates(values)
    gains = np.array([_gain(values <= other, ignores_sizes) for other in cuts])
    layers: list[Layer] = [Line([cut, cut], [0, gain], width=1.25), Points([cut], [gain], sizes=1.3)]
    if settings.flag("reveal"):
        best = int(gains.argmax())
        layers = [
            Boxes(cuts - 0.18, np.zeros(len(cuts)), cuts + 0.18, gains, "accent", opacity=0.55),
            *layers,
            Labels([cuts[best]], [gains[best]], [f"{gains[best]:.3f}"], lift=12),
        ]
        stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(HOURS, PASSED).tree_
        asked = stump.feature[0]
        readout += f" The best split of all is {FEATURES[asked]} ≤ {number(stump.threshold[0])}."
    scores = Plot(
        summary=f"The threshold of {threshold_text(cut, values)} hours scores {number(gain)} bits.",
        x=Axis(f"threshold for {AXES[column].label}", AXES[column].domain),
        y=Axis("score (bits)" if ignores_sizes else "gain (bits)", (0, 0.75)),
        layers=layers,
        legend=[
            Key("Your threshold", "ink"),
            *[Key("Every threshold", "accent", "box")] * settings.flag("reveal"),
        ],
    )
    return Shown([_students(column, cut), scores], readout, {"gain": gain, "gains": gains})


def gini_gain(random: np.random.Generator) -> Exercise:
    """Ten rows go to two sides of unequal size, which lean towards different classes."""
    size = int(random.choice([2, 4, 6, 8]))
    left_passed, right_failed = int(random.integers(size // 2)), int(random.integers(1, 6 - size // 2))
    left, right = np.arange(size) < left_passed, np.arange(10 - size) >= right_failed
    before, sides = gini_impurity(np.concatenate([left, right])), (gini_impurity(left), gini_impurity(right))
    gain = before - (size * sides[0] + (10 - size) * sides[1]) / 10
    values = {
        "left": f"{size - left_passed} failed and {left_passed} passed",
        "right": f"{right_failed} failed and {10 - size - right_failed} passed",
        "before": number(before),
        "left_gini": number(sides[0]),
        "right_gini": number(sides[1]),
        "left_size": str(size),
        "right_size": str(10 - size),
        "gain": number(gain),
    }
    return Exercise(values, gain, tolerance=0.0015)
