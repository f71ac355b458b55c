"""Figures and exercises of the first lesson. Its other figures are in `simple_rules` and `no_free_lunch`."""

from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._core.wording import listed
from pyml.cluster import KMeans
from pyml.datasets import generate
from pyml.linear_model import LogisticRegression
from pyml.model_selection import KFold, cross_val_score
from pyml.neighbors import KNeighborsClassifier
from pyml.pipeline import make_pipeline
from pyml.preprocessing import StandardScaler
from pyml.semi_supervised import SelfTrainingClassifier
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._class_map import class_keys, class_map
from pyml.workbench.lessons.figures._penguins import SPECIES, penguins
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
    category_axis,
)

_BILL = Axis("bill length (mm)", (30, 61))
_FLIPPER = Axis("flipper length (mm)", (168, 235))


@figure(["Your rule", "The mistakes of every threshold"])
def one_cut(settings: Settings) -> Shown:
    """Call a bird a Chinstrap if its bill is longer than a threshold, which the reader drags."""
    X, species = penguins("bill_length_mm", "flipper_length_mm")
    (bill, flipper), species = X[species < 2].T, species[species < 2]
    cut = round(position(settings, "cut", (38, 0))[0], 1)
    cuts = np.arange(300, 611) / 10
    mistakes = ((bill > cuts[:, None]) != species).sum(axis=1)
    is_wrong = (bill > cut) != species
    wrong, (left, right) = int(is_wrong.sum()), _BILL.domain
    birds = Plot(
        summary=f"Adelie and Chinstrap penguins, divided at a bill length of {cut:g} mm.",
        x=_BILL,
        y=Axis(_FLIPPER.label, (168, 220)),
        layers=[
            Boxes([left, cut], [168, 168], [cut, right], [220, 220], np.arange(2), opacity=0.12),
            Points(bill[~is_wrong], flipper[~is_wrong], species[~is_wrong]),
            Points(bill[is_wrong], flipper[is_wrong], species[is_wrong], "cross", sizes=0.65),
            Rule("x", cut, tone="ink", dashed=False),
            Handle(cut, 216, "The threshold", "cut", along="x"),
        ],
        legend=[*class_keys(SPECIES[:2]), Key("Mistake", "muted", "cross")],
    )
    curve = Plot(
        summary=f"Mistakes against the threshold. The fewest is {mistakes.min()}.",
        x=Axis("threshold (mm)", _BILL.domain),
        y=Axis("mistakes", (0, 160)),
        layers=[Line(cuts, mistakes, "train"), Rule("x", cut), Points([cut], [wrong], sizes=1.6)],
        legend=[Key("Mistakes on the training set", "train", "line")],
    )
    readout = (
        f"“Chinstrap if the bill is over {cut:g} mm” is wrong for {wrong} of {len(bill)} penguins. "
        f"The training error is {percent(wrong / len(bill))}."
    )
    return Shown([birds, curve], readout, {"wrong": wrong, "fewest": mistakes.min(), "birds": len(bill)})


_LABELS_EACH = 3


@figure(
    ["The training set", "What the model learns"],
    Choice(
        "labels",
        "Labels",
        "How many of the penguins have a label.",
        "all",
        options(all="All: supervised", some="Some: semi-supervised", none="None: unsupervised"),
    ),
)
def labels(settings: Settings) -> Shown:
    X, species = penguins("bill_length_mm", "flipper_length_mm")
    kind = settings.choice("labels", ("all", "some", "none"))
    given = species.copy() if kind == "all" else np.full(len(X), -1)
    if kind == "some":
        random = np.random.default_rng(0)
        for code in range(len(SPECIES)):
            given[random.choice(np.flatnonzero(species == code), _LABELS_EACH, replace=False)] = code
    learner = {
        "all": LogisticRegression(),
        "some": SelfTrainingClassifier(LogisticRegression(C=10)),
        "none": KMeans(3, n_init=5, random_state=0),
    }[kind]
    model = make_pipeline(StandardScaler(), learner).fit(X, given)
    answers, ground, known = model.predict(X), class_map(model, _BILL, _FLIPPER), given >= 0
    if kind == "none":
        agreement = max(np.mean(np.array(names)[answers] == species) for names in permutations(range(3)))
        # A group is no species, so it takes none of their colours.
        tones, ground = answers + 3, replace(ground, tones=np.asarray(ground.tones) + 3)
        keys = [Key(f"Group {group + 1}", group + 3) for group in range(3)]
        readout = f"With no labels, the groups match the species for {percent(agreement)} of the penguins."
    else:
        agreement, tones, keys = np.mean(answers == species), answers, class_keys(SPECIES)
        readout = f"With {known.sum()} labels, the model is correct for {percent(agreement)} of the penguins."
    before = Plot(
        summary=f"{len(X)} penguins, of which {known.sum()} have a label.",
        x=_BILL,
        y=_FLIPPER,
        layers=[
            Points(X[~known, 0], X[~known, 1], -1, opacity=0.6),
            Points(X[known, 0], X[known, 1], given[known], sizes=2 if kind == "some" else 1),
        ],
        legend=class_keys(SPECIES) * bool(known.any()) + [Key("No label", -1)] * (kind != "all"),
    )
    after = Plot(
        summary=readout, x=_BILL, y=_FLIPPER, layers=[ground, Points(X[:, 0], X[:, 1], tones)], legend=keys
    )
    return Shown([before, after], readout, {"agreement": agreement, "labels": known.sum()})


_ROWS, _FRESH_ROWS = 100, 5000
_SQUARE = Axis("feature 1", (-5.5, 5.5)), Axis("feature 2", (-5.5, 5.5))


def _clouds(rows: int, seed: int) -> tuple[Floats, Indices]:
    return generate("blobs", n=rows, noise=1.4, seed=seed)


def _true_risk(model: Any) -> float:
    """Estimate it on so many new examples that chance hardly matters."""
    return float(1 - model.score(*_clouds(_FRESH_ROWS, seed=1000)))


@figure(
    ["The memoriser", "A straight line"],
    Slider("seed", "Training set", "Draws 100 other examples from the same source.", "0", evenly(0, 20)),
)
def memoriser(settings: Settings) -> Shown:
    X, y = _clouds(_ROWS, settings.count("seed"))
    plots, errors = [], []
    for name, model in (("Memoriser", KNeighborsClassifier(1)), ("Line", LogisticRegression())):
        is_wrong = model.fit(X, y).predict(X) != y
        errors.append((is_wrong.mean(), _true_risk(model)))
        told = "training error {}, test error {}".format(*map(percent, errors[-1]))
        plots.append(
            Plot(
                summary=f"{name}: {told}.",
                x=_SQUARE[0],
                y=_SQUARE[1],
                layers=[
                    class_map(model, *_SQUARE),
                    Points(X[~is_wrong, 0], X[~is_wrong, 1], y[~is_wrong]),
                    Points(X[is_wrong, 0], X[is_wrong, 1], y[is_wrong], "cross", sizes=0.65),
                ],
                legend=[*class_keys("AB"), Key("Mistake", "muted", "cross")],
                square=True,
            )
        )
    readout = f"{plots[0].summary} {plots[1].summary}"
    return Shown(plots, readout, {"memoriser": errors[0], "line": errors[1]})


_FOLDS, _SHUFFLES = 5, 20


def _splitter(shuffle: int) -> KFold:
    return KFold(_FOLDS, shuffle=True, random_state=shuffle)


@cache
def _fold_errors() -> tuple[Floats, float]:
    """Return the line's errors (shuffles, folds) on the first sample, and its true risk."""
    X, y = _clouds(_ROWS, 0)
    scores = [cross_val_score(LogisticRegression(), X, y, cv=_splitter(seed)) for seed in range(_SHUFFLES)]
    return 1 - np.array(scores), _true_risk(LogisticRegression().fit(X, y))


def _folds_plot(errors: Floats) -> Plot:
    fit, fold = np.indices((_FOLDS, _FOLDS)).reshape(2, -1)
    size, places = _ROWS // _FOLDS, np.arange(_FOLDS)
    left, right = size * fold + 0.6, size * (fold + 1) - 0.6
    layers: list[Layer] = [
        Boxes(left, fit - 0.4, right, fit + 0.4, "train", opacity=0.25 * (fit != fold)),
        Boxes(left, fit - 0.4, right, fit + 0.4, "test", opacity=0.5 * (fit == fold)),
    ]
    return Plot(
        summary=f"Five fits, each tested on another fifth of the data: {', '.join(map(percent, errors))}.",
        x=Axis("the examples, shuffled", (0, _ROWS)),
        y=category_axis("", [f"Fit {place + 1}" for place in places], downward=True),
        layers=[*layers, Labels(size * (places + 0.5), places, [percent(error) for error in errors])],
        legend=[Key("Training", "train", "box"), Key("Held out, with its error", "test", "box")],
    )


@figure(
    ["Five folds", "Twenty shuffles of the same examples"],
    Slider("shuffle", "Shuffle", "Divides the same examples into other folds.", "1", evenly(1, _SHUFFLES)),
)
def folds(settings: Settings) -> Shown:
    errors, risk = _fold_errors()
    now = settings.count("shuffle", at_least=1, at_most=_SHUFFLES)
    shuffles, single, crossed = np.arange(1, _SHUFFLES + 1), errors[:, 0], errors.mean(axis=1)
    spread = Plot(
        summary="The error on one fold varies widely between shuffles. The mean of five varies little.",
        x=Axis("shuffle", (0.3, _SHUFFLES + 0.7), "whole"),
        y=Axis("estimated error (%)", (-1, 38)),
        layers=[
            Rule("x", now),
            Rule("y", 100 * risk, tone="ink"),
            Points(shuffles, 100 * single, "test", sizes=1.7),
            Points(shuffles, 100 * crossed, "ink"),
        ],
        legend=[Key("One fold", "test"), Key("Mean of five folds", "ink"), Key("True risk", "ink", "dash")],
    )
    readout = (
        f"The first fold alone gives {percent(single[now - 1])}. "
        f"The mean of the five folds is {percent(crossed[now - 1])}. "
        f"The true risk is {percent(risk)}."
    )
    facts = {"single": single, "crossed": crossed, "risk": risk}
    return Shown([_folds_plot(errors[now - 1]), spread], readout, facts)


def cross_validated_error(random: np.random.Generator) -> Exercise:
    size, mistakes = int(random.choice([10, 20, 40])), random.integers(1, 7, _FOLDS)
    error = mistakes.sum() / (_FOLDS * size)
    values = {
        "rows": str(_FOLDS * size),
        "size": str(size),
        "mistakes": listed([str(count) for count in mistakes]),
        "total": str(mistakes.sum()),
        "error": number(error),
    }
    return Exercise(values, error, tolerance=0.001, is_share=True)
