"""Importance, Shapley values and causes, for the lesson on decisions."""

from functools import cache

import numpy as np

from pyml._core.types import Floats
from pyml.base import clone
from pyml.inspection import permutation_importance, shapley_values
from pyml.workbench.catalog.controls import Slider, Switch, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._college import FEATURES, risk_model, risks, students
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Grid,
    Key,
    Labels,
    Line,
    Plot,
    Points,
    Rule,
    Segments,
    category_axis,
)

_BACKGROUND, _MOST_VISITS = 100, 4


@cache
def _importances(columns: tuple[int, ...]) -> Floats:
    training, test = students("training"), students("test")
    model = clone(risk_model()).fit(training.X[:, columns], training.failed)
    found = permutation_importance(model, test.X[:, columns], test.failed, scoring="roc_auc", random_state=0)
    means: Floats = found.importances_mean
    return means


@figure(
    ["Permutation importance on the test set"],
    Switch("copy", "Add a copy of the visits", "Trains the model with this feature twice.", "false"),
)
def importance(settings: Settings) -> Shown:
    count = len(FEATURES) + settings.flag("copy")
    names, places = (*FEATURES, "copy of the visits")[:count], np.arange(count)
    falls = _importances((0, 1, 2, 3, 2)[:count])
    texts = [f"{abs(fall):.3f}" for fall in falls]
    plot = Plot(
        summary="; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True)) + ".",
        x=Axis("fall in AUC when the feature is shuffled", (0, 0.15)),
        y=category_axis("", names, downward=True),
        layers=[
            Boxes(0 * falls, places - 0.3, falls, places + 0.3),
            Labels(falls + 0.002, places, texts, anchor="start"),
        ],
    )
    return Shown([plot], "Each bar is the mean of five shuffles.", {"falls": falls})


@figure(
    ["From the mean prediction to this one", "The student"],
    Slider("student", "Student", "Picks a student of the test set.", "4", evenly(1, 20)),
)
def waterfall(settings: Settings) -> Shown:
    index = settings.count("student", at_least=1, at_most=20) - 1
    student, background = students("test").X[[index]], students("training").X[:_BACKGROUND]
    [values] = shapley_values(risk_model(), student, background)
    levels = risk_model().predict_proba(background)[:, 1].mean() + np.append(0, values.cumsum())
    starts, ends, places, last = levels[:-1], levels[1:], np.arange(1, len(levels)), len(levels)
    texts = [f"{'−' if value < 0 else '+'} {abs(value):.3f}" for value in values]
    readout = f"Probability of failing = {levels[0]:.3f} {' '.join(texts)} ≈ {levels[-1]:.3f}."
    plot = Plot(
        summary=readout,
        x=Axis("probability of failing", (min(0, levels.min()) - 0.02, 1.15)),
        y=category_axis("", ["mean prediction", *FEATURES, "this student"], downward=True),
        layers=[
            Segments(levels, np.arange(last), levels, np.arange(last) + 1, "muted"),
            Boxes(starts, places - 0.34, ends, places + 0.34, (values > 0).astype(np.intp)),
            Labels(np.maximum(starts, ends), places, texts, anchor="start"),
            Points(levels[[0, -1]], [0, last], sizes=1.3),
            Labels(levels[[0, -1]], [0, last], [f"{end:.3f}" for end in levels[[0, -1]]], anchor="start"),
        ],
        legend=[Key("Raises it", 1, "box"), Key("Lowers it", 0, "box")],
    )
    table = Grid(
        summary="This student's features, and their means in the background.",
        header=["Feature", "This student", "Mean"],
        rows=[
            [name, number(own), f"{mean:.1f}"]
            for name, own, mean in zip(FEATURES, student[0], background.mean(axis=0), strict=True)
        ],
    )
    return Shown([plot, table], readout, {"values": values, "levels": levels, "student": student[0]})


@figure(
    ["If every student visits more often"],
    Slider("extra", "Extra visits", "Sends every student to the help desk.", "0", evenly(0, _MOST_VISITS)),
)
def intervention(settings: Settings) -> Shown:
    extra, counts = settings.count("extra", at_most=_MOST_VISITS), np.arange(_MOST_VISITS + 1)
    worlds = [students("test", int(count)) for count in counts]
    predicted, actual = np.array([(risks(world).mean(), world.failed.mean()) for world in worlds]).T
    readout = (
        f"The model predicts that {percent(predicted[extra], places=0)} of the students fail. "
        f"In the simulation, {percent(actual[extra], places=0)} fail."
    )
    plot = Plot(
        summary=readout,
        x=Axis("extra help-desk visits", (-0.2, _MOST_VISITS + 0.2), "whole"),
        y=Axis("students who fail (%)", (0, 115 * predicted.max())),
        layers=[
            Rule("x", extra),
            Line(counts, 100 * predicted, "train", dashed=True),
            Line(counts, 100 * actual, "test"),
            Points([extra], [100 * predicted[extra]], "train", sizes=1.4),
            Points([extra], [100 * actual[extra]], "test", sizes=1.4),
        ],
        legend=[Key("Predicted", "train", "dash"), Key("Actual", "test", "line")],
    )
    return Shown([plot], readout, {"predicted": predicted[extra], "actual": actual[extra]})
