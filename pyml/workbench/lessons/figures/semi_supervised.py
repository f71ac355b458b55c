"""Figures and exercises of the lesson on semi-supervised learning."""

from typing import Any

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Mask
from pyml.base import clone
from pyml.datasets import generate
from pyml.model_selection import train_test_split
from pyml.naive_bayes import GaussianNB
from pyml.neighbors import KNeighborsClassifier
from pyml.semi_supervised import SelfTrainingClassifier
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly, options
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._class_map import class_map
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import Axis, Key, Labels, Layer, Line, Plot, Points

_LENGTH, _PITCH = Axis("length of call (scaled)", (-3, 3)), Axis("pitch (scaled)", (-3, 3))
_DRAWS = 20
_FEW, _SOME = 11, 22
# The shape, its noise, the number of labels, and the model that guesses the rest.
_CASES: dict[str, tuple[str, float, int, Any]] = {
    "apart": ("moons", 0.16, _FEW, KNeighborsClassifier(3)),
    "overlapping": ("moons", 0.7, _FEW, KNeighborsClassifier(3)),
    "rings": ("circles", 0.16, _SOME, GaussianNB()),
}
_scores: Cache[Floats] = Cache(len(_CASES))


def _draw(case: str, seed: int) -> tuple[Floats, Array, Mask, tuple[Floats, Array]]:
    """Return the training rows, their classes, which of them are labelled, and the test rows and classes."""
    shape, noise, n_labels, _ = _CASES[case]
    X, y = generate(shape, n=300, noise=noise, seed=seed)
    X, X_test, y, y_test = train_test_split(X, y, random_state=seed, stratify=y)
    given, _ = train_test_split(np.arange(len(y)), train_size=n_labels, random_state=seed, stratify=y)
    return X, y, np.isin(np.arange(len(y)), given), (X_test, y_test)


@figure(
    ["Eleven labelled calls"],
    Switch("rest", "Show unlabelled calls", "Adds the calls that have no label.", "false"),
    Switch("truth", "Show their species", "The model does not get these labels.", "false"),
)
def few_labels(settings: Settings) -> Shown:
    X, y, is_given, test = _draw("apart", 0)
    model = KNeighborsClassifier(3).fit(X[is_given], y[is_given])
    layers: list[Layer] = [
        class_map(model, _LENGTH, _PITCH),
        Points(*xy(X[is_given]), y[is_given], sizes=1.8),
    ]
    if settings.flag("rest") or settings.flag("truth"):
        layers.insert(1, Points(*xy(X[~is_given]), y[~is_given] if settings.flag("truth") else -1, sizes=0.8))
    accuracy = model.score(*test)
    plot = Plot(
        summary="Eleven labelled points, and the boundary that three nearest neighbours draw from them.",
        x=_LENGTH,
        y=_PITCH,
        layers=layers,
        legend=[Key("Species A", 0), Key("Species B", 1), Key("Unlabelled", -1)],
        square=True,
    )
    readout = f"With only the {_FEW} labels, the test accuracy is {percent(accuracy)}."
    return Shown([plot], readout, {"accuracy": accuracy, "unlabelled": int((~is_given).sum())})


def _before_and_after(case: str) -> Work[Floats]:
    """Return the test accuracy (draws, 2) without self-training and with it."""
    model, scores = _CASES[case][-1], []
    for seed in range(_DRAWS):
        X, y, is_given, test = _draw(case, seed)
        alone = clone(model).fit(X[is_given], y[is_given])
        taught = SelfTrainingClassifier(model, max_iter=30).fit(X, np.where(is_given, y, -1))
        scores.append([alone.score(*test), taught.score(*test)])
        yield Step((seed + 1) / _DRAWS)
    return np.array(scores)


@figure(
    [f"{_DRAWS} random data sets"],
    Choice(
        "case",
        "Case",
        "The data, and the model that makes the pseudo-labels.",
        "apart",
        options(apart="Separate arcs", overlapping="Overlapping arcs", rings="Rings, naive Bayes"),
    ),
    Slider("seed", "Seed", "Circles the data set with this seed.", "0", evenly(0, _DRAWS - 1)),
)
def many_draws(settings: Settings) -> Work[Shown]:
    case, seed = settings.choice("case", _CASES), settings.count("seed", at_most=_DRAWS - 1)
    before, after = 100 * (yield from _scores.get(case, lambda: _before_and_after(case))).T
    helped, hurt = int((after > before).sum()), int((after < before).sum())
    readout = (
        f"Self-training is better on {helped} of {_DRAWS} data sets, and worse on {hurt}. "
        f"The mean test accuracy goes from {number(before.mean())}% to {number(after.mean())}%."
    )
    plot = Plot(
        summary=readout,
        x=Axis("accuracy with only the real labels (%)", (30, 103)),
        y=Axis("accuracy after self-training (%)", (30, 103)),
        layers=[
            Line([30, 103], [30, 103], "muted", 1, dashed=True),
            Labels([42, 56], [56, 42], ["better", "worse"]),
            Points(
                before, after, "test", sizes=1.2, opacity=0.75, tips=[f"Seed {at}" for at in range(_DRAWS)]
            ),
            Points(before[[seed]], after[[seed]], mark="ring", sizes=1.2),
        ],
        square=True,
    )
    return Shown([plot], readout, {"before": before, "after": after, "helped": helped, "hurt": hurt})


def one_round(random: np.random.Generator) -> Exercise:
    chances = random.choice(np.arange(2, 100, 5), 6, replace=False) / 100
    threshold, given = float(random.choice([0.7, 0.75, 0.8, 0.9])), int(random.integers(8, 21))
    confidences = np.maximum(chances, 1 - chances)
    added = int((confidences > threshold).sum())
    values = {
        "given": str(given),
        "chances": ", ".join(map(number, chances)),
        "threshold": number(threshold),
        "confidences": ", ".join(map(number, confidences)),
        "added": str(added),
        "total": str(given + added),
    }
    return Exercise(values, given + added)
