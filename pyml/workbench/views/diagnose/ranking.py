"""The ROC curve, the precision-recall curve and the scores behind them, which share one threshold."""

from dataclasses import replace

import numpy as np

from pyml import metrics
from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml.workbench.catalog.controls import Slider
from pyml.workbench.common.wording import number, percent, threshold_text
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.goal_menus import positive_class_menu
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Changes,
    Handle,
    Key,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Tone,
    axis_for,
)
from pyml.workbench.views.diagnose.cut import (
    TRIAL_THRESHOLD,
    Cut,
    given_threshold,
    ranks_rows,
    shortest_threshold,
    threshold_limits,
    two_sided_cut,
    ways_to_use,
)
from pyml.workbench.views.diagnose.held_out import held_out_rows
from pyml.workbench.views.shared.registry import dragging, view

_SHARE = (-0.02, 1.02)
_BINS = 20
_ON_ROC, _ON_PRECISION, _ON_SCORES = range(3)


@view("roc", "ROC curve", ranks_rows, place="diagnose", rank=20)
def roc(scene: Scene) -> Work[Plot]:
    cut = yield from two_sided_cut(scene)
    false, true, _ = metrics.roc_curve(cut.is_positive, cut.scores)
    area, positives, negatives = metrics.auc(false, true), cut.is_positive.sum(), (~cut.is_positive).sum()
    # Rounding must not make a ranking with mistakes look perfect.
    digits = 3 if area < 0.999 else 6
    # A curve is always that of one class.
    menu = positive_class_menu(scene.plan)
    options = tuple(option for option in menu.options if option[0])
    return Plot(
        summary=f"ROC curve of {cut.name} against the rest, with an area of {number(area)}.",
        caption=f"AUC = {number(area, digits)}. A threshold of {threshold_text(cut.threshold)} finds "
        f"{cut.hits:,} of {positives:,} {cut.in_words}, and flags {cut.false_alarms:,} of {negatives:,} "
        "others. The diagonal is guessing.",
        hint="Drag the dot to change the threshold.",
        controls=[replace(menu, default=cut.name, options=options)],
        x=Axis("False positive rate", _SHARE),
        y=Axis("True positive rate (recall)", _SHARE),
        layers=[
            Line([0, 1], [0, 1], "muted", width=1, dashed=True),
            Line(false, true, cut.code),
            *_knob(cut.false_alarms / negatives, cut.hits / positives, _ON_ROC),
        ],
        square=True,
    )


@view("precision_recall", "Precision and recall", ranks_rows, place="diagnose", rank=21)
def precision_recall(scene: Scene) -> Work[Plot]:
    cut = yield from two_sided_cut(scene)
    precisions, recalls, _ = metrics.precision_recall_curve(cut.is_positive, cut.scores)
    average = metrics.average_precision_score(cut.is_positive, cut.scores, pos_label=True)
    called, recall = int(cut.called.sum()), cut.hits / cut.is_positive.sum()
    now = (
        f"Of the {called:,} called {cut.in_words}, {percent(cut.hits / called)} are (precision); they are "
        f"{percent(recall)} of all {cut.in_words} (recall)."
        if called
        else f"No example is predicted as {cut.in_words} at this threshold."
    )
    return Plot(
        summary=f"Precision against recall for {cut.name}, with an average precision of {number(average)}.",
        caption=f"Average precision = {number(average)}. {now}",
        legend=[Key("Threshold", "ink"), Key("Guessing", "muted", "dash")],
        x=Axis("Recall", _SHARE),
        y=Axis("Precision", _SHARE),
        layers=[
            Rule("y", float(cut.is_positive.mean())),
            # Steps, since a straight line between two thresholds would promise too much.
            Line(np.repeat(recalls, 2)[1:], np.repeat(precisions, 2)[:-1], cut.code),
            *_knob(recall, cut.hits / called if called else 1, _ON_PRECISION),
        ],
        square=True,
    )


@view("threshold", "Threshold", ranks_rows, place="diagnose", rank=22)
def threshold(scene: Scene) -> Work[Plot]:
    cut = yield from two_sided_cut(scene)
    low, high = (0.0, 1.0) if scene.gives_probabilities else axis_for("", cut.scores).domain
    edges = np.linspace(low, high, _BINS + 1)
    scores = np.clip(cut.scores, low, high)
    own, others = (np.histogram(scores[rows], edges)[0] for rows in (cut.is_positive, ~cut.is_positive))
    names, gap = scene.data.class_names, 0.04 * (edges[1] - edges[0])
    rest, rest_tone = (names[1 - cut.code], 1 - cut.code) if len(names) == 2 else ("The rest", -1)

    def bars(bottom: Floats, top: Floats, tone: Tone) -> Boxes:
        return Boxes(edges[:-1] + gap, bottom, edges[1:] - gap, top, tone, opacity=0.85)

    top, place = 1.15 * float((own + others).max()), float(np.clip(cut.threshold, low, high))
    stops = tuple(f"{stop:.3g}" for stop in np.linspace(low, high, 101))
    actions = ways_to_use(scene, cut)
    trial = " The model does not use this threshold yet." if actions else ""
    if given_threshold(scene) is not None and not actions:
        trial = " The model and its scores keep their own threshold."
    effect = "A higher threshold flags fewer examples: fewer false alarms, and more misses."
    return Plot(
        summary=f"{cut.score_name}, for the examples that are {cut.name} and those that are not.",
        caption=f"The {held_out_rows(scene, len(scores))}, stacked by their actual class. Those on the "
        f"line or to its right are predicted as {cut.in_words}.{trial}",
        actions=actions,
        legend=[Key(cut.name, cut.code, "box"), Key(rest, rest_tone, "box")],
        controls=[
            Slider(
                TRIAL_THRESHOLD,
                "Threshold",
                effect,
                f"{cut.threshold:.15g}",
                stops,
                limits=threshold_limits(scene),
            )
        ],
        x=axis_for(cut.score_name, edges, margin=0.02),
        y=Axis("Examples", (0, top), "whole"),
        layers=[
            bars(np.zeros(_BINS), own, cut.code),
            bars(own, own + others, rest_tone),
            Rule("x", place, tone="ink", dashed=False),
            Handle(place, 0.94 * top, "Threshold", "threshold", _ON_SCORES, "x"),
        ],
    )


@dragging("threshold", ranks_rows)
def move_threshold(scene: Scene, index: int, x: float, y: float) -> Work[Changes]:
    """On a curve, take the threshold of the nearest point."""
    if index == _ON_SCORES:
        return {TRIAL_THRESHOLD: f"{np.clip(x, *threshold_limits(scene)):.3g}"}
    cut = yield from two_sided_cut(scene)
    across, up, thresholds = _points_of(cut, index)
    nearest = float(thresholds[np.hypot(across - x, up - y).argmin()])
    return {TRIAL_THRESHOLD: repr(shortest_threshold(cut.scores, nearest))}


def _points_of(cut: Cut, index: int) -> tuple[Floats, Floats, Floats]:
    """Return the places on a curve that have a finite threshold, and those thresholds."""
    if index == _ON_ROC:
        false, true, thresholds = metrics.roc_curve(cut.is_positive, cut.scores, drop_intermediate=False)
        return false[1:], true[1:], thresholds[1:]
    precisions, recalls, thresholds = metrics.precision_recall_curve(cut.is_positive, cut.scores)
    return recalls[:-1], precisions[:-1], thresholds


def _knob(x: float, y: float, index: int) -> list[Layer]:
    return [Points([x], [y], sizes=1.7), Handle(float(x), float(y), "Threshold", "threshold", index)]
