"""Probabilities, costs, intervals and groups, for the lesson on decisions. See also `explanations`."""

from functools import cache

import numpy as np

from pyml._core.types import Floats
from pyml.base import clone
from pyml.calibration import CalibratedClassifierCV, calibration_curve
from pyml.linear_model import LinearRegression
from pyml.metrics import brier_score_loss
from pyml.naive_bayes import GaussianNB
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._college import risk_model, risks, students
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Band,
    Boxes,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    category_axis,
)

_THRESHOLD = "A student is flagged if the probability of failing is at least this."


@figure(
    ["Three predictions"],
    Slider("p", "Probability for student B", "Student B did not fail.", "0.6", evenly(0, 1, 0.1)),
)
def brier(settings: Settings) -> Shown:
    p, failed, places = np.array([0.9, settings.number("p"), 0.2]), np.array([1, 0, 0]), np.arange(3)
    squares, score = (p - failed) ** 2, brier_score_loss(failed, p)
    readout = f"Brier score = ({' + '.join(f'{square:.2f}' for square in squares)}) / 3 = {score:.3f}."
    plot = Plot(
        summary=readout,
        x=category_axis("student", ["A (failed)", "B (passed)", "C (passed)"]),
        y=Axis("probability of failing", (-0.08, 1.08)),
        layers=[
            Segments(places, p, places, failed, "test", width=2),
            Points(places, failed, sizes=1.4),
            Points(places, p, "train", sizes=1.4),
            Labels(
                places + 0.06, (p + failed) / 2, [f"{gap:.1f}²" for gap in abs(p - failed)], anchor="start"
            ),
        ],
        legend=[Key("Prediction p", "train"), Key("Label y", "ink"), Key("Error", "test", "line")],
    )
    return Shown([plot], readout, {"p": p, "squares": squares, "score": score})


_MODELS = options(bayes="Naive Bayes", logistic="Logistic regression")


@cache
def _probabilities(name: str, calibrate: bool) -> Floats:
    training = students("training")
    model = GaussianNB() if name == "bayes" else clone(risk_model())
    if calibrate:
        model = CalibratedClassifierCV(model, method="isotonic", cv=3)
    probabilities: Floats = model.fit(training.X, training.failed).predict_proba(students("test").X)[:, 1]
    return probabilities


@figure(
    ["Reliability diagram of the test set"],
    Choice("model", "Model", "The classifier that gives the probabilities.", "bayes", _MODELS),
    Switch("calibrate", "Calibrate", "Corrects the probabilities, using cross-validation.", "false"),
)
def reliability(settings: Settings) -> Shown:
    p = _probabilities(settings.choice("model", dict(_MODELS)), settings.flag("calibrate"))
    failed = students("test").failed
    (observed, predicted), score = calibration_curve(failed, p, n_bins=5), brier_score_loss(failed, p)
    readout = (
        f"In the highest bin, the mean probability is {predicted[-1]:.2f}, and {observed[-1]:.0%} "
        f"of the students failed. The Brier score is {score:.3f}."
    )
    plot = Plot(
        summary=readout,
        x=Axis("mean predicted probability", (0, 1)),
        y=Axis("fraction who failed", (0, 1)),
        layers=[
            Line([0, 1], [0, 1], "muted", 1, dashed=True),
            Line(predicted, observed, "test"),
            Points(predicted, observed, "test", sizes=1.4),
        ],
        legend=[Key("One bin", "test"), Key("Calibrated", "muted", "dash")],
        square=True,
    )
    return Shown([plot], readout, {"predicted": predicted, "observed": observed, "score": score})


@figure(
    ["Total cost on the validation set"],
    Slider("threshold", "Threshold", _THRESHOLD, "0.5", evenly(0.05, 0.95, 0.05)),
    Slider("miss", "Cost of a false negative", "A false positive costs 1.", "9", ("1", "2", "4", "9", "19")),
)
def costs(settings: Settings) -> Shown:
    group, threshold, miss = students("validation"), settings.number("threshold"), settings.number("miss")
    thresholds = np.append(np.arange(1, 100) / 100, threshold)
    flagged = risks(group) >= thresholds[:, None]
    alarms, misses = (flagged & (group.failed == 0)).sum(axis=1), (~flagged & (group.failed == 1)).sum(axis=1)
    totals, formula = alarms + miss * misses, 1 / (1 + miss)
    readout = (
        f"Cost = {alarms[-1]:,} false positives + {number(miss)} × {misses[-1]:,} false negatives = "
        f"{totals[-1]:,.0f}. The formula gives the threshold {number(formula, 2)}."
    )
    plot = Plot(
        summary=readout,
        x=Axis("threshold", (0, 1)),
        y=Axis("cost", (0, 1.05 * totals.max())),
        layers=[
            Rule("x", formula, "formula"),
            Line(thresholds[:-1], alarms[:-1], "train", 1.5),
            Line(thresholds[:-1], miss * misses[:-1], "test", 1.5),
            Line(thresholds[:-1], totals[:-1]),
            Points([threshold], totals[-1:], sizes=1.6),
        ],
        legend=[
            Key("Total", "ink", "line"),
            Key("False positives", "train", "line"),
            Key("False negatives", "test", "line"),
        ],
    )
    facts = {"mistakes": (alarms[-1], misses[-1]), "cost": totals[-1], "least": totals.min()}
    return Shown([plot], readout, facts | {"formula": formula})


_DRAWN = 200


@figure(
    [f"The first {_DRAWN} students of the test set"],
    Slider("coverage", "Coverage (%)", "A higher coverage needs a wider interval.", "80", evenly(50, 95, 5)),
)
def intervals(settings: Settings) -> Shown:
    training, validation, test = students("training"), students("validation"), students("test")
    model = LinearRegression().fit(training.X, training.marks)
    errors = np.sort(np.abs(validation.marks - model.predict(validation.X)))
    rank = int(np.ceil((len(errors) + 1) * settings.count("coverage", at_least=1, at_most=99) / 100))
    half_width, predicted = errors[rank - 1], model.predict(test.X)
    is_inside, ends = np.abs(test.marks - predicted) <= half_width, np.array([25.0, 95])
    x, y, inside = predicted[:_DRAWN], test.marks[:_DRAWN], is_inside[:_DRAWN]
    readout = (
        f"The interval is the prediction ± {half_width:.1f} marks. It contains the actual mark of "
        f"{percent(is_inside.mean())} of all {len(predicted):,} test students."
    )
    plot = Plot(
        summary=readout,
        x=Axis("predicted exam mark", (25, 95)),
        y=Axis("actual exam mark", (10, 110)),
        layers=[
            Band(ends, ends - half_width, ends + half_width),
            Line(ends, ends, "muted", 1, dashed=True),
            Points(x[inside], y[inside], "train", sizes=0.8),
            Points(x[~inside], y[~inside], "test", "cross", sizes=0.6),
        ],
        legend=[Key("Interval", "muted", "box"), Key("Inside", "train"), Key("Outside", "test", "cross")],
    )
    return Shown([plot], readout, {"half_width": half_width, "covered": is_inside.mean()})


@figure(
    ["Error rates on the test set"],
    Slider("threshold", "Threshold", _THRESHOLD, "0.1", evenly(0.05, 0.95, 0.05)),
)
def groups(settings: Settings) -> Shown:
    test, places = students("test"), np.arange(2)
    failed = test.failed == 1
    is_wrong = (risks(test) >= settings.number("threshold")) != failed
    rates = np.array(
        [
            [is_wrong[members & failed].mean(), is_wrong[members & ~failed].mean()]
            for members in (~test.is_part_time, test.is_part_time)
        ]
    )
    layers: list[Layer] = []
    for tone, (middles, heights) in enumerate(zip((places - 0.18, places + 0.18), rates, strict=True)):
        layers += [
            Boxes(middles - 0.16, np.zeros(2), middles + 0.16, 100 * heights, tone),
            Labels(middles, 100 * heights, [percent(height, places=0) for height in heights], lift=9),
        ]
    readout = (
        f"Of the students who fail, the model misses {rates[0, 0]:.0%} of the full-time ones, and "
        f"{rates[1, 0]:.0%} of the part-time ones."
    )
    plot = Plot(
        summary=readout,
        x=category_axis("", ["False negative rate", "False positive rate"]),
        y=Axis("rate (%)", (0, 110)),
        layers=layers,
        legend=[Key("Full-time", 0, "box"), Key("Part-time", 1, "box")],
    )
    return Shown([plot], readout, {"rates": rates, "missed": is_wrong[failed].mean()})


def brier_of_three(random: np.random.Generator) -> Exercise:
    p, labels = random.integers(1, 10, 3) / 10, random.permutation([0, 1, int(random.integers(2))])
    score = brier_score_loss(labels, p)
    values = {
        "p": ", ".join(map(number, p)),
        "labels": ", ".join(map(str, labels)),
        "squares": " + ".join(map(number, (p - labels) ** 2)),
        "score": number(score),
    }
    return Exercise(values, score)


def cheapest_threshold(random: np.random.Generator) -> Exercise:
    alarm, miss = int(random.choice([5, 10, 20, 30])), int(random.choice([40, 60, 70, 90, 120]))
    threshold = alarm / (alarm + miss)
    return Exercise({"alarm": str(alarm), "miss": str(miss), "threshold": number(threshold)}, threshold)
