"""Figures and exercises of the lesson on classification metrics. It starts with `ten_payments`."""

from dataclasses import dataclass
from functools import cache, cached_property
from statistics import NormalDist

import numpy as np

from pyml import metrics
from pyml._core.types import Floats, Indices
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Key,
    Labels,
    Line,
    Plot,
    Points,
    Rule,
    category_axis,
)

_SHARE = (-0.02, 1.02)
_STOPS = evenly(0, 1, 0.05)
# With this seed the threshold 0.45 gives the lesson's worked example: 40 alerts that catch all 10 frauds.
_SEED = 504


def _threshold(default: str) -> Slider:
    return Slider("threshold", "Threshold", "A payment with this score or more is flagged.", default, _STOPS)


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Examples that are `actual` 1 or 0, flagged where their score reaches the threshold."""

    actual: Indices
    scores: Floats
    threshold: float
    weights: Floats | None = None

    @cached_property
    def matrix(self) -> Floats:
        """[[TN, FP], [FN, TP]]."""
        flagged = (self.scores >= self.threshold).astype(int)
        return np.asarray(metrics.confusion_matrix(self.actual, flagged, sample_weight=self.weights), float)

    @cached_property
    def rates(self) -> dict[str, float]:
        (true_negatives, false_alarms), (misses, hits) = self.matrix
        alerts = hits + false_alarms
        return {
            "accuracy": (true_negatives + hits) / self.matrix.sum(),
            "precision": hits / alerts if alerts else np.nan,
            "recall": hits / (hits + misses),
            "f1": 2 * hits / (alerts + hits + misses),
            "false_rate": false_alarms / (false_alarms + true_negatives),
        }

    @property
    def auc(self) -> float:
        return float(metrics.roc_auc_score(self.actual, self.scores, sample_weight=self.weights))

    @property
    def average_precision(self) -> float:
        return float(metrics.average_precision_score(self.actual, self.scores, sample_weight=self.weights))

    @property
    def facts(self) -> dict[str, object]:
        ranking = {"auc": self.auc, "average_precision": self.average_precision}
        return {**self.rates, **ranking, "matrix": np.rint(self.matrix).tolist()}


def _scores(actual: Indices) -> Floats:
    """Simulate a detector, whose log-odds are 3 standard deviations higher for a positive example."""
    scores: Floats = 1 / (1 + np.exp(2 - np.random.default_rng(_SEED).normal(3 * actual)))
    return scores


@cache
def payments() -> tuple[Indices, Floats]:
    """Return 1,000 payments, of which 10 are frauds, and their scores."""
    actual = (np.arange(1000) < 10).astype(np.intp)
    return actual, _scores(actual)


def _on_payments(settings: Settings) -> Verdicts:
    return Verdicts(*payments(), settings.number("threshold"))


def _histogram(verdicts: Verdicts) -> Plot:
    edges, floor, bars = np.linspace(0, 1, 21), 0.6, []
    for code in (0, 1):
        counts = np.histogram(verdicts.scores[verdicts.actual == code], edges)[0]
        left, counts = edges[:-1][counts > 0] + 0.003 + 0.022 * code, counts[counts > 0]
        tips = [str(count) for count in counts]
        bars.append(Boxes(left, np.full(len(left), floor), left + 0.022, counts, code, tips=tips))
    return Plot(
        summary="Honest payments mostly score low and frauds high, but the two overlap.",
        x=Axis("score", _SHARE),
        y=Axis("payments (log scale)", (floor, 600), "log"),
        layers=[
            Boxes([verdicts.threshold], [floor], [_SHARE[1]], [600], "muted", opacity=0.15),
            *bars,
            Rule("x", verdicts.threshold, tone="ink", dashed=False),
        ],
        legend=[Key("Honest", 0, "box"), Key("Fraud", 1, "box"), Key("Flagged", "muted", "box")],
    )


def matrix_plot(verdicts: Verdicts, names: tuple[str, str] = ("Honest", "Fraud")) -> Plot:
    down, across = np.indices((2, 2)).reshape(2, -1)
    counts = [f"{count:,.0f}" for count in verdicts.matrix.ravel()]
    shades = 0.05 + 0.35 * (verdicts.matrix / verdicts.matrix.sum(axis=1, keepdims=True)).ravel()
    kinds = ["true negative", "false positive", "false negative", "true positive"]
    return Plot(
        summary=", ".join(f"{count} {kind}" for count, kind in zip(counts, kinds, strict=True)),
        x=category_axis("predicted", ["Not flagged", "Flagged"]),
        y=category_axis("actual", names, downward=True),
        layers=[
            Boxes(across - 0.49, down - 0.49, across + 0.49, down + 0.49, down, opacity=shades),
            Labels(across, down, counts, lift=12, in_cells=True),
            Labels(across, down, [kind.replace(" ", "\n") for kind in kinds], lift=-14),
        ],
    )


def _roc(verdicts: Verdicts) -> Plot:
    false, true, _ = metrics.roc_curve(verdicts.actual, verdicts.scores, sample_weight=verdicts.weights)
    return Plot(
        summary=f"The ROC curve, with an area of {number(verdicts.auc)}.",
        x=Axis("false positive rate", _SHARE),
        y=Axis("true positive rate", (-0.04, 1.04)),
        layers=[
            Line([0, 1], [0, 1], "muted", width=1, dashed=True),
            Line(false, true, 1),
            Points([verdicts.rates["false_rate"]], [verdicts.rates["recall"]], sizes=1.9),
            Labels([1], [0.08], [f"AUC {number(verdicts.auc)}"], anchor="end"),
        ],
    )


def _precision_recall(verdicts: Verdicts) -> Plot:
    precisions, recalls, _ = metrics.precision_recall_curve(
        verdicts.actual, verdicts.scores, sample_weight=verdicts.weights
    )
    return Plot(
        summary=f"Precision against recall, with an average of {number(verdicts.average_precision, 2)}.",
        x=Axis("recall", _SHARE),
        y=Axis("precision", (-0.04, 1.04)),
        layers=[
            Rule("y", float(np.average(verdicts.actual, weights=verdicts.weights))),
            Line(np.repeat(recalls, 2)[1:], np.repeat(precisions, 2)[:-1], 1),
            Points([verdicts.rates["recall"]], [verdicts.rates["precision"]], sizes=1.9),
        ],
    )


def precision_and_recall(verdicts: Verdicts) -> str:
    (_, false_alarms), (misses, hits) = np.rint(verdicts.matrix)
    return (
        f"Precision = {hits:,.0f} / {hits + false_alarms:,.0f} = {number(verdicts.rates['precision'], 2)}. "
        f"Recall = {hits:,.0f} / {hits + misses:,.0f} = {number(verdicts.rates['recall'], 2)}."
    )


@figure(["The scores", "The confusion matrix"], _threshold("0.5"))
def alerts(settings: Settings) -> Shown:
    verdicts = _on_payments(settings)
    (true_negatives, false_alarms), (_, hits) = verdicts.matrix
    readout = (
        f"Flagged: {hits + false_alarms:,.0f} of the 1,000 payments, and {hits:.0f} of the 10 frauds. "
        f"Accuracy = ({hits:.0f} + {true_negatives:.0f}) / 1,000 = {percent(verdicts.rates['accuracy'])}."
    )
    return Shown([_histogram(verdicts), matrix_plot(verdicts)], readout, verdicts.facts)


@figure(["At every threshold", "The confusion matrix"], _threshold("0.5"))
def trade_off(settings: Settings) -> Shown:
    verdicts, stops = _on_payments(settings), np.array(_STOPS, dtype=float)
    rates = [Verdicts(*payments(), stop).rates for stop in stops]
    keys = [Key("Precision", 2, "line"), Key("Recall", 3, "line"), Key("F1", "ink", "dash")]
    curves = {key.label.lower(): np.array([rate[key.label.lower()] for rate in rates]) for key in keys}
    plot = Plot(
        summary="As the threshold rises, recall falls and precision mostly rises. F1 peaks between them.",
        x=Axis("threshold", _SHARE),
        y=Axis("precision, recall or F1", (-0.04, 1.04)),
        layers=[
            Rule("x", verdicts.threshold),
            *(Line(stops, curves[key.label.lower()], key.tone, dashed=key.mark == "dash") for key in keys),
            Points([verdicts.threshold] * 3, [verdicts.rates[name] for name in curves], sizes=1.2),
        ],
        legend=keys,
    )
    readout = f"{precision_and_recall(verdicts)} F1 = {number(verdicts.rates['f1'], 2)}."
    return Shown([plot, matrix_plot(verdicts)], readout, verdicts.facts)


@figure(["The scores", "The confusion matrix", "ROC curve", "Precision-recall curve"], _threshold("0.5"))
def four_views(settings: Settings) -> Shown:
    verdicts = _on_payments(settings)
    pictures = [draw(verdicts) for draw in (_histogram, matrix_plot, _roc, _precision_recall)]
    readout = (
        f"{precision_and_recall(verdicts)} False positive rate = {number(verdicts.rates['false_rate'], 2)}."
    )
    return Shown(pictures, readout, verdicts.facts)


_PEOPLE, _SCORE_EDGES = 10_000, np.arange(-300, 301) / 50


@figure(
    ["ROC curve", "Precision-recall curve", "Of 10,000 people"],
    Slider(
        "ill",
        "Share who are sick (%)",
        "The test stays the same.",
        "50",
        ("0.1", "0.5", "1", "2", "5", "10", "20", "50"),
    ),
)
def screening(settings: Settings) -> Shown:
    """One test, which is right for 90% of the ill and of the healthy."""
    share, shift = settings.number("ill", at_least=0.1, at_most=50) / 100, NormalDist().inv_cdf(0.9)
    # A row stands for all the people of one group whose score falls in one narrow range.
    healthy, ill = (
        np.diff([NormalDist(mean).cdf(edge) for edge in _SCORE_EDGES]) for mean in (-shift, shift)
    )
    people = _PEOPLE * np.concatenate([(1 - share) * healthy, share * ill])
    verdicts = Verdicts(np.repeat([0, 1], len(ill)), np.tile(_SCORE_EDGES[:-1], 2), 0, people)
    pictures = [_roc(verdicts), _precision_recall(verdicts), matrix_plot(verdicts, ("Healthy", "Sick"))]
    return Shown(pictures, f"{precision_and_recall(verdicts)} AUC = {number(verdicts.auc)}.", verdicts.facts)


def f1_of_counts(random: np.random.Generator) -> Exercise:
    frauds = int(random.choice([10, 20, 25]))
    hits, flagged = int(random.integers(frauds // 2, frauds)), int(random.choice([40, 50, 100]))
    f1 = 2 * hits / (flagged + frauds)
    values = {
        "frauds": frauds,
        "hits": hits,
        "alerts": flagged,
        "precision": hits / flagged,
        "recall": hits / frauds,
        "f1": f1,
    }
    return Exercise({name: number(value) for name, value in values.items()}, f1)
