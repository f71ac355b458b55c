"""Figures and exercises of the lesson on bagging and random forests."""

import math

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.base import fitting
from pyml.datasets import generate
from pyml.dummy import DummyRegressor
from pyml.ensemble import BaggingRegressor
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.cache import Cache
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

_results: Cache[Floats] = Cache(2)


def _majority_right(voters: int, chance: float) -> float:
    """Return the chance that over half of an odd number of independent voters are right."""
    majorities = range(voters // 2 + 1, voters + 1)
    return sum(math.comb(voters, k) * chance**k * (1 - chance) ** (voters - k) for k in majorities)


@figure(
    ["A majority of independent members"],
    Slider("voters", "Members", "An odd number, so that there is no tie.", "1", evenly(1, 101, 2)),
    Slider("chance", "Accuracy of each", "The accuracy of one member alone.", "0.6", evenly(0.3, 0.9, 0.05)),
)
def crowd(settings: Settings) -> Shown:
    voters, chance = settings.count("voters", at_most=101), settings.number("chance", at_least=0, at_most=1)
    sizes, right = range(1, 102, 2), _majority_right(voters, chance)
    plot = Plot(
        summary="The accuracy of the majority, against the number of members.",
        x=Axis("members", (-1, 103), "whole"),
        y=Axis("accuracy of the majority (%)", (0, 102)),
        layers=[
            Rule("y", 50, "guessing"),
            Line(list(sizes), [100 * _majority_right(size, chance) for size in sizes], "train"),
            Points([voters], [100 * right], sizes=1.3),
        ],
    )
    readout = (
        f"With {counted(voters, 'member')} of accuracy {percent(chance)}, "
        f"the majority has an accuracy of {percent(right)}."
    )
    return Shown([plot], readout, {"right": right})


@figure(
    ["Three filters, and two ways to combine them"],
    Slider("third", "Filter 3", "Its probability of spam.", "0.01", evenly(0.01, 0.99, 0.02)),
    Slider("others", "Filters 1 and 2", "Their probability of spam.", "0.51", evenly(0.01, 0.99, 0.02)),
)
def votes(settings: Settings) -> Shown:
    chances = np.array([settings.number(key) for key in ("others", "others", "third")])
    for_spam, soft = int((chances > 0.5).sum()), float(chances.mean())
    heights, places = np.array([*chances, for_spam / 3, soft]), np.arange(5)
    texts = [*map(number, chances), f"{for_spam} of 3", number(soft)]
    plot = Plot(
        summary=f"The hard vote for spam is {texts[3]}, and the soft vote is {texts[4]}.",
        x=category_axis("", ["Filter 1", "Filter 2", "Filter 3", "Hard", "Soft"]),
        y=Axis("probability or vote for spam", (0, 1.08)),
        layers=[
            Boxes(places - 0.3, np.zeros(5), places + 0.3, heights, (heights > 0.5).astype(int)),
            Rule("y", 0.5),
            Rule("x", 2.5, dashed=False),
            Labels(places, heights, texts, lift=9),
        ],
        legend=[Key("Not spam", 0, "box"), Key("Spam", 1, "box")],
    )
    hard_verdict, soft_verdict = ("spam" if height > 0.5 else "not spam" for height in heights[3:])
    readout = f"The hard vote predicts “{hard_verdict}”. The soft vote predicts “{soft_verdict}”."
    return Shown([plot], readout, {"hard": for_spam / 3, "soft": soft})


_SAMPLES = 200


@figure(
    ["How often each example was drawn", f"{_SAMPLES} bootstrap samples"],
    Slider("sample", "Sample", "Each is a new 100 draws from the same examples.", "1", evenly(1, _SAMPLES)),
)
def bootstrap(settings: Settings) -> Work[Shown]:
    draws = yield from _results.get("bootstrap", _drawing_samples)
    times = draws[settings.count("sample", at_least=1, at_most=_SAMPLES) - 1].astype(int)
    distinct, held = (draws > 0).sum(axis=1), int(np.count_nonzero(times))
    up, across = np.divmod(np.arange(100), 10)
    shades = np.where(times > 0, np.minimum(0.1 + 0.14 * times, 0.7), 0.08)
    cells = Plot(
        summary=f"Of 100 examples, {held} were drawn at least once.",
        x=Axis("", (-0.5, 9.5), "hidden"),
        y=Axis("", (9.5, -0.5), "hidden"),
        layers=[
            Boxes(across - 0.45, up - 0.45, across + 0.45, up + 0.45, np.where(times, 0, -1), opacity=shades),
            Labels(across[times > 0], up[times > 0], [str(count) for count in times[times > 0]]),
        ],
        caption="A square without a number was not drawn.",
        square=True,
    )
    sizes, counts = np.unique(distinct, return_counts=True)
    spread = Plot(
        summary=f"The samples contain {number(distinct.mean())} different examples on average.",
        x=Axis("different examples in the sample", (50, 77), "whole"),
        y=Axis("samples", (0, 1.1 * counts.max()), "whole"),
        layers=[Boxes(sizes - 0.45, 0 * sizes, sizes + 0.45, counts, np.where(sizes == held, 0, -1))],
        legend=[Key("This sample", 0, "box"), Key("Others", -1, "box")],
    )
    readout = (
        f"This sample has {times.sum()} examples, of which {held} are different. "
        f"Over {_SAMPLES} samples, the mean is {number(distinct.mean())} different ones."
    )
    return Shown([cells, spread], readout, {"times": times, "mean": distinct.mean()})


def _drawing_samples() -> Work[Floats]:
    """Return how often each member of a real bagging drew each of 100 rows: (members, rows)."""
    bagging = BaggingRegressor(DummyRegressor(), n_estimators=_SAMPLES, random_state=0)
    yield from fitting(bagging, np.zeros((100, 1)), np.zeros(100))
    return np.array([np.bincount(rows, minlength=100) for rows in bagging.estimators_samples_], dtype=float)


_TREES, _TRAINING_SETS = 40, 20


def _repeating_bagging() -> Work[Floats]:
    """Return each tree's predictions, for many training sets of one problem: (sets, trees, places)."""
    places, answers = np.linspace(-2.5, 2.5, 50)[:, None], []
    for seed in range(_TRAINING_SETS):
        bagging = BaggingRegressor(n_estimators=_TREES, random_state=seed)
        yield from as_part(
            fitting(bagging, *generate("sine", n=40, noise=0.4, seed=seed)), seed, _TRAINING_SETS
        )
        answers.append([tree.predict(places) for tree in bagging.estimators_])
    return np.array(answers)


@figure(
    ["The variance of an average of trees"],
    Slider("rho", "Correlation ρ", "The correlation that the formula assumes.", "0", evenly(0, 1, 0.05)),
)
def floor(settings: Settings) -> Work[Shown]:
    answers = yield from _results.get("variance", _repeating_bagging)
    rho, counts = settings.number("rho", at_least=0, at_most=1), np.arange(1, _TREES + 1)
    averages = answers.cumsum(axis=1) / counts[:, None]
    measured = averages.var(axis=0).mean(axis=1) / answers.var(axis=0).mean()
    formula = rho + (1 - rho) / counts
    plot = Plot(
        summary="The measured variance falls over the first trees, and then stays well above zero.",
        x=Axis("trees averaged, n", (0, _TREES + 1), "whole"),
        y=Axis("variance, relative to one tree", (0, 1.1)),
        layers=[Rule("y", rho), Line(counts, formula), Points(counts, measured, "train")],
        legend=[
            Key("Measured", "train"),
            Key("Formula", "ink", "line"),
            Key("Its lower limit", "muted", "dash"),
        ],
    )
    readout = (
        f"For {_TREES} trees the formula gives {number(rho)} + {number(1 - rho)}/{_TREES} = "
        f"{number(formula[-1])} of one tree's variance. The measured value is {number(measured[-1], 2)}."
    )
    return Shown([plot], readout, {"measured": measured, "formula": formula})


def variance_of_average(random: np.random.Generator) -> Exercise:
    single, rho = float(random.choice([2, 4, 5, 8, 10])), int(random.integers(1, 7)) / 10
    trees = int(random.choice([5, 10, 20]))
    shared, own = rho * single, (1 - rho) * single / trees
    values = {"single": single, "rho": rho, "trees": trees, "shared": shared, "own": own, "sum": shared + own}
    return Exercise({name: number(value, 4) for name, value in values.items()}, shared + own)
