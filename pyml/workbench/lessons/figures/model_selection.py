"""Figures and exercises of the lesson on model selection: kNN tells male penguins from female ones."""

from functools import cache

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices
from pyml._core.wording import listed
from pyml.neighbors import KNeighborsClassifier
from pyml.preprocessing import StandardScaler
from pyml.workbench.catalog.controls import Slider, Switch, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.data import file_cache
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
    Tone,
    category_axis,
)

KS = (1, 3, 5, 9, 15, 25, 51, 101)
FEATURE_SETS = {"mass": [0], "depth": [1], "both": [0, 1], "all 4": [0, 1, 2, 3]}
KEPT, FOLDS = 250, 5
_COLUMNS = ("body_mass_g", "bill_depth_mm", "bill_length_mm", "flipper_length_mm")
_SHUFFLE = Slider("seed", "Shuffle", "Divides the same 250 penguins in another way.", "0", evenly(0, 19))
_ROLES: tuple[tuple[str, Tone], ...] = (("Training", "train"), ("Validation", "test"), ("Test", "muted"))


@cache
def birds() -> tuple[Floats, Indices]:
    """Return the measurements and sex (1 is male) in a random order. Those after `KEPT` are the test set."""
    table = file_cache.example("penguins")
    known = np.flatnonzero((table["sex"] == "male") | (table["sex"] == "female"))
    order = np.random.default_rng(0).permutation(known)
    X = np.column_stack([table[name] for name in _COLUMNS])
    return X[order], (table["sex"] == "male")[order].astype(np.intp)


def folds_of(seed: int) -> Indices:
    """Return the examples of each fold, (folds, 50). The seed 0 leaves them in order."""
    order = np.random.default_rng(seed).permutation(KEPT) if seed else np.arange(KEPT)
    return order.reshape(FOLDS, -1)


def _accuracies(features: str, held_out: Indices) -> Floats:
    """Train on the kept examples that are not held out, and return the accuracy for each of `KS`."""
    X, y = birds()
    X, train = X[:, FEATURE_SETS[features]], np.setdiff1d(np.arange(KEPT), held_out)
    X = StandardScaler().fit(X[train]).transform(X)
    # One search serves every k: the k nearest are the first k of the most that are asked for.
    _, nearest = KNeighborsClassifier(KS[-1]).fit(X[train], y[train]).kneighbors(X[held_out])
    votes = y[train][nearest].cumsum(axis=1)[:, np.array(KS) - 1]
    accuracies: Floats = ((2 * votes > KS) == y[held_out, None]).mean(axis=0)
    return accuracies


@cache
def fold_scores(seed: int, features: str = "both") -> Floats:
    """Return the validation accuracies, (folds, KS)."""
    return np.array([_accuracies(features, fold) for fold in folds_of(seed)])


def _roles(validation: Indices) -> Plot:
    """Draw a square for each penguin, in the colour of its set."""
    roles = np.where(np.arange(len(birds()[1])) < KEPT, 0, 2)
    roles[validation] = 1
    down, across = np.divmod(np.arange(len(roles)), 25)
    y = down + 0.8 * (roles == 2)
    corners = np.array([across - 0.42, y - 0.42, across + 0.42, y + 0.42])
    layers = [
        Boxes(x1, y1, x2, y2, tone)
        for role, (_, tone) in enumerate(_ROLES)
        for x1, y1, x2, y2 in [corners[:, roles == role]]
    ]
    legend = [
        Key(f"{name}: {(roles == role).sum()}", tone, "box") for role, (name, tone) in enumerate(_ROLES)
    ]
    return Plot(
        summary=f"A square for each penguin. {listed([key.label for key in legend])}.",
        x=Axis("", (-0.6, 24.6), "hidden"),
        y=Axis("", (14.6, -0.8), "hidden"),
        layers=layers,
        legend=legend,
    )


@figure(["333 penguins", "Validation accuracy against k"], _SHUFFLE)
def three_sets(settings: Settings) -> Shown:
    seed = settings.count("seed")
    scores, places = fold_scores(seed)[0], np.arange(len(KS))
    best = int(scores.argmax())
    readout = f"On these 50 penguins the best k is {KS[best]}, with an accuracy of {scores[best]:.0%}."
    if (ties := int((scores == scores[best]).sum())) > 1:
        readout += f" It is the smallest of {ties} values that have this accuracy."
    curve = Plot(
        summary=readout,
        x=category_axis("neighbours k", [str(k) for k in KS]),
        y=Axis("accuracy (%)", (60, 103)),
        layers=[
            Line(places, 100 * scores, "test"),
            Points(places, 100 * scores, "test"),
            Labels([best], [100 * scores[best]], ["best"], lift=12),
        ],
    )
    return Shown([_roles(folds_of(seed)[0]), curve], readout, {"best": KS[best], "scores": scores})


_SHOWN_K = KS.index(9)


@figure(
    ["333 penguins", "Accuracy of k = 9 on each fold"],
    Slider("fold", "Validation fold", "The other four folds are the training set.", "1", evenly(1, FOLDS)),
)
def folds(settings: Settings) -> Shown:
    fold = settings.count("fold", at_least=1, at_most=FOLDS)
    scores, places = fold_scores(0)[:fold, _SHOWN_K], np.arange(fold)
    texts = [f"{score:.0%}" for score in scores]
    readout = f"Fold {fold}: {round(50 * scores[-1])} of 50 are right."
    if fold == FOLDS:
        readout += f" The mean of the five accuracies is {scores.mean():.1%}."
    bars = Plot(
        summary=f"The accuracies so far are {listed(texts)}.",
        x=category_axis("fold", [str(place + 1) for place in range(FOLDS)]),
        y=Axis("accuracy (%)", (0, 108)),
        layers=[
            Boxes(
                places - 0.3,
                0 * scores,
                places + 0.3,
                100 * scores,
                "test",
                opacity=np.where(places == fold - 1, 1, 0.4),
            ),
            Labels(places, 100 * scores, texts, lift=9),
        ],
    )
    return Shown([_roles(folds_of(0)[fold - 1]), bars], readout, {"scores": scores})


def _stacked(values: Floats) -> Array:
    """Number the equal values 0, 1, …, so that their dots can be drawn above each other."""
    heights: Array = np.tril(np.isclose(values[:, None], values), -1).sum(axis=1)
    return heights


@figure(
    ["Twenty estimates of the same accuracy"],
    Slider("k", "Neighbours k", "The model whose accuracy is estimated.", "9", tuple(map(str, KS))),
)
def spread(settings: Settings) -> Work[Shown]:
    column, found = int(np.abs(np.array(KS) - settings.count("k")).argmin()), []
    for seed in range(20):
        found.append(fold_scores(seed)[:, column])
        yield Step(seed / 20)
    single, means = np.array(found)[:, 0], np.mean(found, axis=1)
    readout = (
        f"One validation set: from {single.min():.0%} to {single.max():.0%}. "
        f"Mean of 5 folds: from {means.min():.1%} to {means.max():.1%}."
    )
    low = min(70, 100 * single.min() - 2)
    plot = Plot(
        summary=readout,
        x=Axis("estimated accuracy (%)", (low, 101)),
        y=Axis("", (-1.5, 27), "hidden"),
        layers=[
            Labels([low, low], [25, 11], ["One validation set of 50", "Mean of 5 folds"], anchor="start"),
            Rule("y", 13),
            Points(100 * single, 15 + _stacked(single), "test", sizes=1.2),
            Points(100 * means, _stacked(means), "ink", sizes=1.2),
        ],
        caption="Each dot is one shuffle of the same 250 penguins.",
    )
    return Shown([plot], readout, {"single": single, "means": means})


def _heat_map(means: Floats, row: int, column: int) -> Plot:
    down, across = np.indices(means.shape).reshape(2, -1)
    names, low, high = list(FEATURE_SETS), means.min(), means.max()
    cells: list[Layer] = [
        Boxes(
            across - 0.49,
            down - 0.49,
            across + 0.49,
            down + 0.49,
            opacity=0.03 + 0.6 * ((means.ravel() - low) / (high - low)) ** 2,
            tips=[f"{names[i]}, k = {KS[j]}: {means[i, j]:.1%}" for i, j in zip(down, across, strict=True)],
            picks=[{"features": names[i], "k": str(KS[j])} for i, j in zip(down, across, strict=True)],
        ),
        Boxes([column - 0.47], [row - 0.47], [column + 0.47], [row + 0.47], "ink", outline=True),
        Labels(across, down, [f"{100 * mean:.1f}" for mean in means.ravel()], in_cells=True),
    ]
    return Plot(
        summary=f"Cross-validated accuracy for {means.size} combinations, from {low:.1%} to {high:.1%}.",
        x=category_axis("neighbours k", [str(k) for k in KS]),
        y=category_axis("features", names, downward=True),
        layers=cells,
        caption="A stronger colour is a higher accuracy.",
        hint="Press a cell to see its five folds.",
    )


@figure(
    ["Cross-validated accuracy (%)"],
    Switch("test", "Use the test set", "Trains the best cell on all 250 penguins, and tests it.", "false"),
)
def grid(settings: Settings) -> Shown:
    names = list(FEATURE_SETS)
    scores = np.array([fold_scores(0, name).T for name in names])
    means = scores.mean(axis=2)
    row, column = best = divmod(int(means.round(9).argmax()), len(KS))
    # The test set is for the winner alone, so a pressed cell does not count while it is in use.
    if "features" in settings and not settings.flag("test"):
        row = names.index(settings.choice("features", names))
        column = KS.index(int(settings.choice("k", [str(k) for k in KS])))
    readout = (
        f"{'Best cell' if (row, column) == best else 'This cell'}: {names[row]}, k = {KS[column]}. "
        f"Its folds score {listed([f'{score:.0%}' for score in scores[row, column]])}, "
        f"with mean {means[row, column]:.1%}."
    )
    facts = {"scores": scores, "best": (names[best[0]], KS[best[1]])}
    if settings.flag("test"):
        tested = np.arange(KEPT, len(birds()[1]))
        facts["test"] = accuracy = _accuracies(names[row], tested)[column]
        readout += (
            f" On the test set, {round(accuracy * len(tested))} of {len(tested)} are right: {accuracy:.1%}."
        )
    return Shown([_heat_map(means, row, column)], readout, facts)


@figure(
    ["On the 50 validation penguins", "On the 83 test penguins"],
    Slider(
        "models", "Models tried", "Each guesses at random.", "50", ("1", "2", "5", "10", "20", "50", "200")
    ),
    Slider("seed", "Seed", "Makes other random models.", "0", evenly(0, 20)),
)
def useless(settings: Settings) -> Shown:
    count, y = settings.count("models", at_least=1, at_most=200), birds()[1]
    is_right = (np.random.default_rng(settings.count("seed")).random((count, len(y))) < 0.5) == y
    validation, test = is_right[:, folds_of(0)[0]].mean(axis=1), is_right[:, KEPT:].mean(axis=1)
    winner, places = int(validation.argmax()), np.arange(1, count + 1)
    pictures = [
        Plot(
            summary=f"The accuracy of each random model. The chosen one has {scores[winner]:.0%}.",
            x=Axis("model", (-0.03 * count, 1.03 * count + 1), "whole"),
            y=Axis("accuracy (%)", (25, 80)),
            layers=[
                Rule("y", 50),
                Points(places, 100 * scores, "muted", sizes=0.9),
                Points([winner + 1], [100 * scores[winner]], "accent", sizes=1.7),
                Labels([winner + 1], [100 * scores[winner]], [f"{scores[winner]:.0%}"], lift=14),
            ],
            legend=[Key("Random model", "muted"), Key("Best on validation", "accent")],
        )
        for scores in (validation, test)
    ]
    readout = (
        f"The best of {count} has a validation accuracy of {validation[winner]:.0%}. "
        f"The same model has a test accuracy of {test[winner]:.0%}."
    )
    return Shown(pictures, readout, {"validation": validation[winner], "test": test[winner]})


def count_of_fits(random: np.random.Generator) -> Exercise:
    first, second, n_folds = (int(random.choice(among)) for among in ([4, 6, 7, 8], [2, 3], [3, 5, 10]))
    counts = {"first": first, "second": second, "folds": n_folds, "cells": first * second}
    fits = first * second * n_folds + 1
    return Exercise({name: number(count) for name, count in (counts | {"fits": fits}).items()}, fits)
