"""Figures and exercises of the lesson on information gain."""

from functools import cache

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats
from pyml.datasets import generate
from pyml.feature_selection import SelectKBest
from pyml.metrics import conditional_entropy, entropy, information_gain
from pyml.model_selection import LeaveOneOut, StratifiedKFold, cross_val_score
from pyml.neighbors import KNeighborsClassifier
from pyml.preprocessing import StandardScaler
from pyml.table import Table
from pyml.tree import ID3Classifier
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.data import file_cache
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import Axis, Boxes, Grid, Key, Labels, Line, Plot, Points, Rule
from pyml.workbench.views.shared.bars import bar_plot

_WEATHER = ("outlook", "temperature", "humidity", "windy")
_COLUMN = Choice(
    "column",
    "Known feature",
    "Sorts the days into groups by this feature.",
    "outlook",
    tuple((name, name.title()) for name in _WEATHER),
)


def _groups(table: Table, column: str) -> Plot:
    """Draw a mark for each day: first all together, and then in a row for each value of the column."""
    plays, levels = table["play"] == "yes", sorted(set(table[column].tolist()))
    groups = [np.sort(plays), *(np.sort(plays[table[column] == level]) for level in levels)]
    sizes, rows = [len(group) for group in groups], np.arange(len(groups))
    texts = [
        f"{name}: {group.sum()} yes, {(~group).sum()} no, entropy {number(entropy(group))}"
        for name, group in zip(["all days", *levels], groups, strict=True)
    ]
    places = np.concatenate([np.arange(size) for size in sizes])
    return Plot(
        summary=f"{'; '.join(texts)}.",
        x=Axis("", (-1, 14), "hidden"),
        y=Axis("", (3.6, -0.6), "hidden"),
        layers=[
            Labels(np.full(len(rows), -0.7), rows, texts, anchor="start", lift=20),
            Points(places, np.repeat(rows, sizes), np.concatenate(groups).astype(int), sizes=1.6),
            Rule("y", 0.4),
        ],
        legend=[Key("No play", 0), Key("Play", 1)],
    )


@figure(["Fourteen days"], Switch("sorted", "Sort by play", "Puts the days without play first.", "false"))
def days(settings: Settings) -> Shown:
    table = file_cache.example("weather")
    order = np.argsort(table["play"], kind="stable") if settings.flag("sorted") else np.arange(len(table))
    rows = [[str(row + 1), *(str(table[name][row]) for name in table.columns)] for row in order]
    grid = Grid(summary="The weather table.", header=["day", *table.columns], rows=rows, text_columns=6)
    played, bits = int((table["play"] == "yes").sum()), entropy(table["play"])
    readout = f"{played} days with play and {len(table) - played} without: H(play) = {bits:.3f} bits."
    return Shown([grid], readout, {"entropy": bits, "played": played})


@figure(["The days, in groups", "The gain of each feature"], _COLUMN)
def told(settings: Settings) -> Shown:
    table, column = file_cache.example("weather"), settings.choice("column", _WEATHER)
    play = table["play"]
    gains = np.array([information_gain(play, table[name]) for name in _WEATHER])
    left, gain = conditional_entropy(play, table[column]), gains[_WEATHER.index(column)]
    groups = [play[table[column] == level] for level in sorted(set(table[column].tolist()))]
    terms = " + ".join(f"{len(group)}/14 × {number(entropy(group))}" for group in groups)
    readout = (
        f"H(play | {column}) = {terms} = {left:.3f}. "
        f"The gain is {entropy(play):.4f} − {left:.4f} = {gain:.3f} bits."
    )
    bars = _gain_bars(_WEATHER, gains, column, reach=0.3)
    return Shown([_groups(table, column), bars], readout, {"left": left, "gains": gains})


def _gain_bars(names: tuple[str, ...], gains: Floats, marked: str, reach: float) -> Plot:
    tones = np.where(np.array(names) == marked, 2, -1)
    texts = [f"{gain:.3f}" for gain in gains]
    return bar_plot(names, gains, texts, measure="gain (bits)", caption="", tones=tones, reach=reach)


@cache
def _chance_gains() -> Floats:
    """Return the mean gain of a shuffled column with 1, 2, … 14 values, which are about equally common."""
    play, random = file_cache.example("weather")["play"] == "yes", np.random.default_rng(0)
    tickets = [random.permutation(14) for _ in range(40)]
    return np.array([np.mean([information_gain(play, one % n) for one in tickets]) for n in range(1, 15)])


@figure(
    ["Gains at the root", "The mean gain of a random feature"],
    Slider(
        "values", "Different ticket numbers", "With 14, every day has its own number.", "2", evenly(2, 14)
    ),
)
def raffle(settings: Settings) -> Shown:
    """Add a column of random tickets, and judge ID3 on days that it has not seen."""
    table, count = file_cache.example("weather"), settings.count("values", at_least=2, at_most=14)
    names, play = (*_WEATHER, "ticket"), table["play"]
    tickets = np.random.default_rng(0).permutation(14) % count
    X = np.column_stack([*(table[name] for name in _WEATHER), tickets.astype(str)])
    gains = np.array([information_gain(play, column) for column in X.T])
    model = ID3Classifier().fit(X, play)
    root, seen = names[model.tree_.feature[0]], round(14 * model.score(X, play))
    unseen = int(cross_val_score(ID3Classifier(), X, play, cv=LeaveOneOut()).sum())
    chance = Plot(
        summary="The mean gain of a random feature rises with the number of its values.",
        x=Axis("different values", (0.5, 14.5), "whole"),
        y=Axis("mean gain (bits)", (0, 1)),
        layers=[
            Rule("y", gains[0], "outlook"),
            Line(np.arange(1, 15), _chance_gains(), 2),
            Points([count], [_chance_gains()[count - 1]], sizes=1.3),
        ],
    )
    readout = (
        f"The root splits on the {root}. The tree is right for {seen} of its 14 training days, "
        f"and for {unseen} of 14 in leave-one-out cross-validation."
    )
    facts = {"gains": gains, "root": root, "seen": seen, "unseen": unseen, "chance": _chance_gains()}
    return Shown([_gain_bars(names, gains, "ticket", reach=1), chance], readout, facts)


_KEPT = (1, 2, 3, 4, 5, 7, 10, 13, 15, 20, 30, 40, 60, 80, 100)
_sweeps: Cache[tuple[Floats, Floats]] = Cache(2)


def _sweeping(X: Floats, y: Array, counts: list[int]) -> Work[tuple[Floats, Floats]]:
    """Return each column's information in bits, and the cross-validated accuracy for each count kept.

    Each fold ranks the columns on its own training rows. That does not depend on K, so it is done once.
    """
    accuracies = np.zeros(len(counts))
    for fold, (train, test) in enumerate(StratifiedKFold(5, shuffle=True, random_state=0).split(X, y)):
        scaled = StandardScaler().fit(X[train]).transform(X)
        selector = SelectKBest(k="all").fit(scaled[train], y[train])
        for index, count in enumerate(counts):
            kept = selector.set_params(k=count).transform(scaled)
            model = KNeighborsClassifier().fit(kept[train], y[train])
            accuracies[index] += model.score(kept[test], y[test]) / 5
            yield Step(fold / 5)
    return SelectKBest(k="all").fit(X, y).scores_ / np.log(2), accuracies


def _selection(real: Floats, y: Array, width: int, count: int) -> Work[Shown]:
    """Pad the real columns with noise to this width, and show what keeping the best `count` of them does."""
    n_real, counts = real.shape[1], [kept for kept in _KEPT if kept <= width]
    X = np.column_stack([real, np.random.default_rng(0).normal(size=(len(y), width - n_real))])
    bits, accuracies = yield from _sweeps.get(width, lambda: _sweeping(X, y, counts))
    order, ranks = np.argsort(-bits, kind="stable"), np.arange(1, width + 1)
    tones, accuracy = np.where(order < n_real, 2, -1), accuracies[counts.index(count)]
    ranking = Plot(
        summary=f"{width} features, ranked by their mutual information with the class.",
        x=Axis("rank of the feature", (0, width + 1), "whole"),
        y=Axis("mutual information (bits)", (-0.04, 1.1)),
        layers=[
            Boxes([0], [-0.04], [count + 0.5], [1.1], "muted", opacity=0.15),
            Points(ranks, bits[order], tones, sizes=0.8 if width > 30 else 1.3),
        ],
        legend=[Key("Real", 2), Key("Random", -1), Key("Kept", "muted", "box")],
    )
    curve = Plot(
        summary=f"Accuracy against K. It is best with {counts[accuracies.argmax()]}.",
        x=Axis("features kept, K", (0.9, 1.1 * width), "log"),
        y=Axis("cross-validated accuracy (%)", (40, 100)),
        layers=[Line(counts, 100 * accuracies, "test"), Points([count], [100 * accuracy], sizes=1.3)],
    )
    found = int((order[:count] < n_real).sum())
    readout = (
        f"K = {count} keeps {found} of the {n_real} real features. "
        f"The cross-validated accuracy of kNN is {accuracy:.0%}."
    )
    facts = {"bits": bits, "found": found, "accuracy": dict(zip(counts, accuracies, strict=True))}
    return Shown([ranking, curve], readout, facts)


def _keeping(default: str, most: int) -> Slider:
    stops = tuple(str(count) for count in _KEPT if count <= most)
    return Slider("k", "Features kept, K", "Keeps those that score highest alone.", default, stops)


@figure(["The score of each feature", "Accuracy against K"], _keeping("100", 100))
def best_of_wine(settings: Settings) -> Work[Shown]:
    wine = file_cache.example("wine")
    return _selection(np.asarray(wine.drop("cultivar")), wine["cultivar"], 100, settings.count("k"))


@figure(["The score of each feature", "Accuracy against K"], _keeping("2", 10))
def best_of_xor(settings: Settings) -> Work[Shown]:
    return _selection(*generate("xor", n=400, noise=0), 10, settings.count("k"))


def gain_of_a_column(random: np.random.Generator) -> Exercise:
    """One group is pure and the other even, so only the entropy before needs a calculator."""
    pure, half = int(random.integers(2, 9)), int(random.integers(1, 6))
    play = np.repeat([1, 1, 0], [pure, half, half])
    is_windy = np.arange(len(play)) >= pure
    gain = information_gain(play, is_windy)
    counts = {"calm": pure, "half": half, "windy": 2 * half, "days": len(play)}
    bits = {"before": entropy(play), "left": conditional_entropy(play, is_windy), "gain": gain}
    return Exercise({name: number(value) for name, value in (counts | bits).items()}, gain, 0.0015)
