"""The scores of a classifier on ten examples, few enough to count: the confusion matrix, ROC and AUC."""

from dataclasses import replace

import numpy as np

from pyml._core.types import Array, Floats
from pyml._core.wording import counted, listed
from pyml.workbench.catalog.controls import Slider
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.figures.classification_metrics import (
    Verdicts,
    matrix_plot,
    precision_and_recall,
)
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    category_axis,
)

SCORES = np.array([0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1])
IS_FRAUD = np.array([1, 1, 0, 1, 1, 0, 0, 1, 0, 0])
_STOPS = (*(f"{score:g}" for score in SCORES[::-1]), "1")


def _corners(is_fraud: Array) -> Floats:
    """Return the false and the true positive rate (2, 11) after each payment, from the highest score down."""
    rates: Floats = np.cumsum([[0, *(1 - is_fraud)], [0, *is_fraud]], axis=1) / 5
    return rates


def _threshold(default: str) -> Slider:
    return Slider("threshold", "Threshold", "A payment with this score or more is flagged.", default, _STOPS)


def _ranking(verdicts: Verdicts) -> Plot:
    places, flagged = np.arange(len(SCORES)), int((verdicts.threshold <= SCORES).sum())
    return Plot(
        summary=f"Ten payments in order of score. The threshold flags the first {flagged}.",
        x=category_axis("actual class", ["Honest", "Fraud"]),
        y=category_axis("score", [number(score) for score in SCORES], downward=True),
        layers=[
            Boxes([-0.5], [-0.5], [1.5], [flagged - 0.5], "muted", opacity=0.18),
            Rule("y", flagged - 0.5, tone="ink", dashed=False),
            Points(IS_FRAUD, places, IS_FRAUD, sizes=1.6),
        ],
        legend=[Key("Honest", 0), Key("Fraud", 1), Key("Flagged", "muted", "box")],
    )


def _verdicts(settings: Settings) -> Verdicts:
    return Verdicts(IS_FRAUD, SCORES, settings.number("threshold"))


@figure(["Ten payments", "The confusion matrix"], _threshold("0.5"))
def counts(settings: Settings) -> Shown:
    verdicts = _verdicts(settings)
    (true_negatives, _), (_, hits) = verdicts.matrix
    readout = (
        f"Accuracy = (TP + TN) / n = ({hits:.0f} + {true_negatives:.0f}) / 10 = "
        f"{number(verdicts.rates['accuracy'])}."
    )
    return Shown([_ranking(verdicts), matrix_plot(verdicts)], readout, verdicts.facts)


@figure(["Ten payments", "The confusion matrix"], _threshold("0.5"))
def precision(settings: Settings) -> Shown:
    verdicts = _verdicts(settings)
    readout = f"{precision_and_recall(verdicts)} F1 = {number(verdicts.rates['f1'], 2)}."
    return Shown([_ranking(verdicts), matrix_plot(verdicts)], readout, verdicts.facts)


def _roc_plot(summary: str, *layers: Layer) -> Plot:
    return Plot(
        summary=summary,
        x=Axis("false positive rate", (-0.06, 1.06)),
        y=Axis("true positive rate (recall)", (-0.06, 1.12)),
        layers=layers,
        square=True,
    )


@figure(["The ROC curve so far", "Ten payments"], _threshold("1"))
def roc(settings: Settings) -> Shown:
    """The curve is drawn only as far as the threshold has come."""
    verdicts = _verdicts(settings)
    (_, false_alarms), (_, hits) = verdicts.matrix.astype(int)
    false, true = _corners(IS_FRAUD)[:, : hits + false_alarms + 1]
    plot = _roc_plot(
        f"The first {counted(len(false), 'point')} of the ROC curve.",
        Line([0, 1], [0, 1], "muted", 1, dashed=True),
        Line(false, true),
        Points(false[1:], true[1:], IS_FRAUD[: len(false) - 1], sizes=1.3),
        Points(false[-1:], true[-1:], mark="ring", sizes=1.3),
    )
    legend = [Key("This threshold", "ink", "ring"), Key("Random scores", "muted", "dash")]
    readout = (
        f"False positive rate = {false_alarms} / 5 = {number(false[-1])}. "
        f"True positive rate = {hits} / 5 = {number(true[-1])}."
    )
    facts = {**verdicts.facts, "curve": (false, true)}
    # The curve is first, because a phone shows only the first picture beside the buttons of the text.
    return Shown([replace(plot, legend=legend), _ranking(verdicts)], readout, facts)


@figure(
    ["The area under the curve", "The 25 pairs of payments"],
    Slider(
        "last",
        "Score of the last fraud",
        "Each honest payment that it rises above adds one square.",
        "0.3",
        ("0.05", "0.15", "0.25", "0.3", "0.35", "0.45", "0.55"),
    ),
)
def area(settings: Settings) -> Shown:
    """The same 5 × 5 cells twice: as the area under the curve, and as the pairs in the right order."""
    frauds = np.sort([*SCORES[IS_FRAUD == 1][:-1], settings.number("last")])[::-1]
    honest = SCORES[IS_FRAUD == 0]
    is_fraud = np.argsort(-np.concatenate([frauds, honest]), kind="stable") < len(frauds)
    corners = _corners(is_fraud)
    up, across = np.indices((5, 5)).reshape(2, -1)
    is_ordered = frauds[up] > honest[across]
    shades = np.where(is_ordered, 0.35, 0.04)
    readout = (
        f"The fraud has the higher score in {is_ordered.sum()} of the 25 pairs, "
        f"so AUC = {is_ordered.sum()} / 25 = {number(is_ordered.mean())}."
    )
    cells = np.array([across - 0.47, up - 0.47, across + 0.47, up + 0.47])
    left, bottom, right, top = (cells + 0.5) / 5
    curve = _roc_plot(
        f"The ROC curve, with {is_ordered.sum()} of 25 equal squares under it.",
        Boxes(left, bottom, right, top, 2, opacity=shades),
        Line(corners[0], corners[1]),
    )
    pairs = Plot(
        summary=readout,
        x=category_axis("score of the honest payment", [number(score) for score in honest]),
        y=category_axis("score of the fraud", [number(score) for score in frauds]),
        layers=[
            Boxes(cells[0], cells[1], cells[2], cells[3], 2, opacity=shades),
            Labels(across, up, ["yes" if ordered else "no" for ordered in is_ordered]),
        ],
        legend=[Key("The fraud has the higher score", 2, "box")],
        square=True,
    )
    pictures = [replace(curve, legend=[Key("Under the curve", 2, "box")]), pairs]
    return Shown(pictures, readout, {"ordered": is_ordered.sum()})


def auc_of_six(random: np.random.Generator) -> Exercise:
    positives, negatives = np.sort(random.choice(np.arange(1, 10), (2, 3), replace=False))[:, ::-1] / 10
    lower = (positives[:, None] > negatives).sum(axis=1)
    values = {
        "positives": listed([number(score) for score in positives]),
        "negatives": listed([number(score) for score in negatives]),
        "counts": listed([str(count) for count in lower]),
        "ordered": str(lower.sum()),
        "auc": number(lower.sum() / 9),
    }
    return Exercise(values, lower.sum() / 9)
