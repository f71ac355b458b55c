"""Figures and exercises of the lesson on boosting."""

from fractions import Fraction

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml.base import fitting
from pyml.datasets import generate
from pyml.ensemble import AdaBoostClassifier
from pyml.workbench.catalog.controls import Slider, Switch, evenly
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._class_map import class_keys, class_map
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
    axis_for,
    category_axis,
)

DOSES = np.arange(1.0, 6.0)
GREW = np.array([1, 1, -1, -1, 1])
_X, _TONES = DOSES[:, None], (GREW > 0).astype(int)
_DOSE, _PLACES = category_axis("spoons of fertiliser, x", list(map(number, DOSES))), np.arange(5.0)
_OUTCOMES = (Key("Grew (+1)", 1), Key("Died (−1)", 0))


def _fraction(weight: float) -> str:
    return str(Fraction(weight).limit_denominator(1000))


def _signs(values: Floats) -> str:
    return " ".join("+" if value > 0 else "−" if value < 0 else "0" for value in values)


def _weight_plot(weights: Floats, answers: Floats) -> Plot:
    """Draw each plant as high and as large as its weight, over the answers of a stump."""
    wrong, sizes = answers != GREW, 2 * np.sqrt(5 * weights)
    return Plot(
        summary=f"The weights are {', '.join(map(_fraction, weights))}.",
        x=_DOSE,
        y=Axis("weight", (0, 0.65)),
        layers=[
            Boxes(_PLACES - 0.5, [0] * 5, _PLACES + 0.5, [0.65] * 5, (answers > 0).astype(int), opacity=0.12),
            Points(_PLACES, weights, _TONES, sizes=sizes),
            Points(_PLACES[wrong], weights[wrong], mark="ring", sizes=sizes[wrong]),
            Labels(_PLACES, weights, list(map(_fraction, weights)), lift=34),
        ],
        legend=[*_OUTCOMES, Key("Misclassified", "ink", "ring")],
    )


@figure(
    ["The weights before this round", "The weights after this round"],
    Slider("round", "Round", "Each round fits one stump.", "1", evenly(1, 3)),
)
def reweighing(settings: Settings) -> Shown:
    count = settings.count("round", at_least=1, at_most=3)
    model = AdaBoostClassifier(n_estimators=count, random_state=0).fit(_X, GREW)
    before, after = (model._row_weights(_X, GREW, rounds) for rounds in (count - 1, count))
    answers = model.estimators_[-1].predict(_X)
    error, alpha = model.estimator_errors_[-1], model.estimator_weights_[-1] / 2
    readout = (
        f"Stump {count} predicts {_signs(answers)}. Its weighted error is "
        f"ε = {' + '.join(map(_fraction, before[answers != GREW]))} = {number(error)}, "
        f"so α = ½ ln({number(1 - error)} / {number(error)}) = {number(alpha)}."
    )
    facts = {"answers": answers, "error": error, "alpha": alpha, "after": after}
    return Shown([_weight_plot(before, answers), _weight_plot(after, answers)], readout, facts)


@figure(
    ["The stumps' votes, added up"],
    Slider("rounds", "Stumps", "How many take part in the vote.", "3", evenly(1, 3)),
    Switch("equal", "Equal votes", "Gives every stump a vote weight of 1, which is a mistake.", "false"),
)
def vote(settings: Settings) -> Shown:
    count = settings.count("rounds", at_least=1, at_most=3)
    model = AdaBoostClassifier(n_estimators=count, random_state=0).fit(_X, GREW)
    alphas = np.ones(count) if settings.flag("equal") else model.estimator_weights_ / 2
    parts = alphas[:, None] * np.array([stump.predict(_X) for stump in model.estimators_])
    totals, lefts = parts.sum(axis=0), _PLACES - 0.42 + 0.17 * np.arange(count)[:, None]
    tones = 2 + np.repeat(np.arange(count), 5)
    plot = Plot(
        summary=f"The votes add up to {', '.join(map(number, totals))}.",
        x=_DOSE,
        y=Axis("weighted vote", (-2.6, 2.5)),
        layers=[
            Boxes(lefts.ravel(), np.zeros(parts.size), lefts.ravel() + 0.15, parts.ravel(), tones),
            Boxes(_PLACES + 0.12, np.zeros(5), _PLACES + 0.4, totals, "ink"),
            Rule("y", 0, dashed=False),
            Labels(_PLACES, np.full(5, -2.33), [number(total, 2) for total in totals]),
            Points(_PLACES, np.full(5, 2.2), _TONES, sizes=1.8),
        ],
        legend=[
            *_OUTCOMES,
            *(Key(f"Stump {index + 1}", 2 + index, "box") for index in range(count)),
            Key("Sum", "ink", "box"),
        ],
    )
    right, ties = int((np.sign(totals) == GREW).sum()), int((totals == 0).sum())
    readout = (
        f"The sums have the signs {_signs(totals)}: {right} of 5 correct{f', and {ties} tied' * bool(ties)}."
    )
    return Shown([plot], readout, {"totals": totals, "right": right, "ties": ties})


_ROUNDS, _POINTS = 60, 60
_runs: Cache[tuple[AdaBoostClassifier, Floats]] = Cache(2)


def _boosting(X: Floats, y: Floats) -> Work[tuple[AdaBoostClassifier, Floats]]:
    """Return the model, and the weights of the rows before any round and after each."""
    model = yield from fitting(AdaBoostClassifier(n_estimators=_ROUNDS, random_state=0), X, y)
    weights = [np.full(len(y), 1 / len(y))]
    for rounds in range(1, _ROUNDS + 1):
        weights.append((yield from model._weighing_rows(X, y, rounds)))
    return model, np.array(weights)


@figure(
    ["Larger points have more weight", "The weight of the circled example"],
    Slider("rounds", "Rounds", "Each round adds a stump.", "1", evenly(1, _ROUNDS)),
    Switch("wrong", "Wrong label", "Labels the circled example as B.", "true"),
)
def wrong_label(settings: Settings) -> Work[Shown]:
    """Mislabel the point that lies nearest to the middle of its own cloud."""
    count, is_wrong = settings.count("rounds", at_least=1, at_most=_ROUNDS), settings.flag("wrong")
    X, y = generate("blobs", n=_POINTS, noise=0.6)
    odd = int(np.linalg.norm(X - X[y == 0].mean(axis=0), axis=1).argmin())
    y[odd] = is_wrong
    model, weights = yield from _runs.get(is_wrong, lambda: _boosting(X, y))
    so_far, across, up = model._first(count), axis_for("x", X[:, 0]), axis_for("y", X[:, 1])
    sizes = np.clip(np.sqrt(_POINTS * weights[count]), 0.5, 5)
    cloud = Plot(
        summary="Two classes over the regions of the vote. A point's area is its weight.",
        x=across,
        y=up,
        layers=[
            class_map(so_far, across, up, 129),
            Points(X[:, 0], X[:, 1], y, sizes=sizes),
            Points([X[odd, 0]], [X[odd, 1]], mark="ring", sizes=max(1, sizes[odd])),
        ],
        legend=class_keys("AB"),
        square=True,
    )
    own = weights[:, odd]
    history = Plot(
        summary=f"The marked example's share of the weight is at most {percent(own.max())}.",
        x=Axis("rounds", (-1, _ROUNDS + 1), "whole"),
        y=Axis("part of the total weight (%)", (0, 55)),
        layers=[
            Rule("y", 100 / _POINTS),
            Line(np.arange(len(own)), 100 * own, "accent"),
            Points([count], [100 * own[count]], sizes=1.3),
        ],
        legend=[Key("Circled example", "accent", "line"), Key("Starting weight", "muted", "dash")],
    )
    called = int(so_far.predict(X[[odd]])[0])
    readout = (
        f"After round {count}, the circled example has {100 * own[count]:.1f}% of the weight. "
        f"Its label is {'AB'[is_wrong]}, and the ensemble predicts {'AB'[called]}."
    )
    return Shown([cloud, history], readout, {"weights": weights, "own": own, "called": called})


def say_of_a_stump(random: np.random.Generator) -> Exercise:
    """The two wrong rows of five weigh less than a half, and never the 2/5 that counting would give."""
    wrong, weights = np.sort(random.choice(5, 2, replace=False)), np.ones(5)
    twentieths = int(random.choice([2, 3, 4, 5, 6, 7, 9]))
    weights[wrong] += random.multinomial(twentieths - 2, [1 / 2] * 2)
    weights[np.setdiff1d(np.arange(5), wrong)] += random.multinomial(17 - twentieths, [1 / 3] * 3)
    error = twentieths / 20
    alpha = float(np.log((1 - error) / error) / 2)
    values = {
        "weights": ", ".join(map(number, weights / 20)),
        "rows": " and ".join(map(str, wrong + 1)),
        "terms": " + ".join(map(number, weights[wrong] / 20)),
        "error": number(error),
        "rest": number(1 - error),
        "alpha": number(alpha),
    }
    return Exercise(values, alpha)
