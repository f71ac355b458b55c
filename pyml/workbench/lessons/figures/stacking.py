"""Figures and exercises of the lesson on stacking."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Array, Floats, Indices
from pyml.base import fitting
from pyml.datasets import generate
from pyml.ensemble import StackingClassifier
from pyml.linear_model import LogisticRegression
from pyml.model_selection import StratifiedKFold, cross_val_predict
from pyml.naive_bayes import GaussianNB
from pyml.neighbors import KNeighborsClassifier
from pyml.neural_network import MLPClassifier
from pyml.tree import DecisionTreeClassifier
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._class_map import class_keys, class_map
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import Axis, Boxes, Key, Labels, Plot, Points, category_axis
from pyml.workbench.views.shared.bars import bar_plot

NAMES = ("Tree", "kNN", "Bayes")
FOLDS, TRAINING_ROWS = 5, 200
_NOISES = {"circles": 0.7, "moons": 0.8, "xor": 0.5}
DATA = Choice(
    "data",
    "Data",
    "The shape of the two classes.",
    "circles",
    options(circles="Circles", moons="Moons", xor="XOR"),
)
X_AXIS, Y_AXIS = Axis("x", (-4, 4)), Axis("y", (-4, 4))


def members(depth: int | None = 4, neighbours: int = 5) -> list[tuple[str, Any]]:
    models = DecisionTreeClassifier(max_depth=depth), KNeighborsClassifier(neighbours), GaussianNB()
    return list(zip(NAMES, models, strict=True))


def rows_of(shape: str) -> tuple[Floats, Array, Floats, Array]:
    """Return X and y of the training rows, and of ten times as many new ones."""
    X, y = generate(shape, n=11 * TRAINING_ROWS, noise=_NOISES[shape])
    return X[:TRAINING_ROWS], y[:TRAINING_ROWS], X[TRAINING_ROWS:], y[TRAINING_ROWS:]


@dataclass(frozen=True)
class _Teaching:
    """One way to teach the meta-model: the members' answers that it learns from, and what comes of it."""

    answers: Floats
    weights: Floats
    accuracy: float
    regions: Plot


@dataclass(frozen=True)
class _Comparison:
    labels: Array
    folds: list[Indices]
    alone: list[float]
    ways: dict[str, _Teaching]


_comparisons: Cache[_Comparison] = Cache(1)


def _comparing() -> Work[_Comparison]:
    """Stack a full tree with two smooth members, once rightly and once on their in-sample answers."""
    X, y, new_X, new_y = rows_of("circles")
    splitter, learners = StratifiedKFold(FOLDS), members(depth=None, neighbours=15)
    correct = yield from fitting(StackingClassifier(learners, cv=splitter), X, y)
    seen = correct.transform(X)
    leaky = correct._copy_with(final_estimator_=LogisticRegression().fit(seen, y))
    unseen = [cross_val_predict(one, X, y, cv=splitter, method="predict_proba")[:, 1] for _, one in learners]
    ways = {}
    for way, stack, answers in (("in", leaky, seen), ("out", correct, np.column_stack(unseen))):
        regions = Plot(
            summary="The regions of the stack, under the training examples.",
            x=X_AXIS,
            y=Y_AXIS,
            layers=[class_map(stack, X_AXIS, Y_AXIS, 97), Points(X[:, 0], X[:, 1], y, sizes=0.7)],
            legend=class_keys("AB"),
            square=True,
        )
        ways[way] = _Teaching(answers, stack.final_estimator_.coef_[0], stack.score(new_X, new_y), regions)
    folds = [held_out for _, held_out in splitter.split(X, y)]
    return _Comparison(y, folds, [member.score(new_X, new_y) for member in correct.estimators_], ways)


@figure(
    ["The training set of the meta-model", "The stack's predictions"],
    Choice(
        "answers",
        "Predictions",
        "Whether the members were trained on the examples that they predict.",
        "in",
        (("in", "In-sample"), ("out", "Out-of-fold")),
    ),
)
def leak(settings: Settings) -> Work[Shown]:
    both = yield from _comparisons.get(None, _comparing)
    way, y = both.ways[settings.choice("answers", both.ways)], both.labels
    jitter = np.random.default_rng(0).uniform(-0.08, 0.08, len(y))
    shown = Plot(
        summary="Each training example, placed by the predictions of the tree and of kNN.",
        x=Axis("tree's P(B), moved slightly to avoid overlap", (-0.2, 1.2)),
        y=Axis("kNN's P(B)", (-0.05, 1.05)),
        layers=[Points(way.answers[:, 0] + jitter, way.answers[:, 1], y, sizes=0.8)],
        legend=class_keys("AB"),
    )
    looks = ((way.answers > 0.5) == y[:, None]).mean(axis=0)
    verdicts = (
        f"{name} {percent(look)} (weight {weight:.1f})"
        for name, look, weight in zip(("tree", "kNN", "naive Bayes"), looks, way.weights, strict=True)
    )
    readout = (
        f"The accuracy of these predictions: {', '.join(verdicts)}. "
        f"The stack's test accuracy is {percent(way.accuracy)}."
    )
    facts = {"looks": looks, "weights": way.weights, "accuracy": way.accuracy, "alone": both.alone}
    return Shown([shown, way.regions], readout, facts | {"answers": way.answers})


@figure(
    ["The members' P(B), for two examples of each fold"],
    Slider("fold", "Fold left out", "The members learn from the other four.", "1", evenly(1, FOLDS)),
)
def folds(settings: Settings) -> Work[Shown]:
    both = yield from _comparisons.get(None, _comparing)
    fold = settings.count("fold", at_least=1, at_most=FOLDS)
    rows = np.concatenate([held_out[:2] for held_out in both.folds])
    known = both.ways["out"].answers[rows[: 2 * fold]]
    (down, across), places = np.indices(known.shape).reshape(2, -1), np.arange(FOLDS)
    is_out = places == fold - 1
    table = Plot(
        summary=f"The table of out-of-fold predictions, filled as far as fold {fold}.",
        x=category_axis("", ["Role", *NAMES, "Class"]),
        y=category_axis("", [f"fold {1 + place // 2}" for place in range(len(rows))], downward=True),
        layers=[
            Boxes(
                [-0.5] * FOLDS,
                2 * places - 0.42,
                [4.5] * FOLDS,
                2 * places + 1.42,
                np.where(is_out, 2, -1),
                opacity=np.where(is_out, 0.3, 0.1),
            ),
            Labels([0] * FOLDS, 2 * places + 0.5, ["left out" if out else "train" for out in is_out]),
            Labels(across + 1, down, [f"{chance:.2f}" for chance in known.ravel()]),
            Labels([4] * len(rows), np.arange(len(rows)), ["AB"[label] for label in both.labels[rows]]),
        ],
    )
    size = len(both.folds[fold - 1])
    readout = (
        f"New copies of the members learn from {TRAINING_ROWS - size} examples, and predict the {size} of "
        f"fold {fold}. Now {fold * size} of the {TRAINING_ROWS} examples have predictions."
    )
    return Shown([table], readout, {"size": size, "known": known})


_DESIGNS = ("Linear", "Network", "Two layers")
_accuracies: Cache[Floats] = Cache(len(_NOISES))


def designs() -> list[StackingClassifier]:
    network = MLPClassifier((8,), activation="tanh", learning_rate_init=0.03, max_iter=300, random_state=0)
    finals = (LogisticRegression(), network, StackingClassifier(members(), cv=FOLDS))
    return [StackingClassifier(members(), final, cv=FOLDS) for final in finals]


def _fits(model: Any) -> int:
    """Count the fits of single models: a member's are one for each fold, and one on all the rows."""
    if not isinstance(model, StackingClassifier):
        return 1
    return len(model.estimators) * (FOLDS + 1) + _fits(model.final_estimator)


def _scoring(shape: str) -> Work[Floats]:
    X, y, new_X, new_y = rows_of(shape)
    stacks = designs()
    for index, stack in enumerate(stacks):
        yield from as_part(fitting(stack, X, y), index, len(stacks))
    return np.array([model.score(new_X, new_y) for model in (*stacks[0].estimators_, *stacks)])


@figure(["Accuracy", "Cost of training"], DATA)
def cost(settings: Settings) -> Work[Shown]:
    shape = settings.choice("data", _NOISES)
    accuracies = yield from _accuracies.get(shape, lambda: _scoring(shape))
    fits, tones = np.array([1, 1, 1, *map(_fits, designs())], dtype=float), np.repeat([-1, 2], 3)
    keys = [Key("Alone", -1, "box"), Key("Stacked", 2, "box")]
    pictures = [
        bar_plot(NAMES + _DESIGNS, values, texts, measure=measure, caption="", tones=tones, legend=keys)
        for values, texts, measure in (
            (100 * accuracies, [number(100 * share) for share in accuracies], "test accuracy (%)"),
            (fits, [number(count) for count in fits], "models fitted"),
        )
    ]
    readout = (
        f"The best member has a test accuracy of {percent(accuracies[:3].max())}. "
        f"The three stacks range from {percent(accuracies[3:].min())} to {percent(accuracies[3:].max())}."
    )
    return Shown(pictures, readout, {"accuracies": accuracies, "fits": fits})


def count_of_fits(random: np.random.Generator) -> Exercise:
    count, n_folds = int(random.integers(2, 8)), int(random.choice([3, 4, 5, 10]))
    total = count * (n_folds + 1) + 1
    values = {"members": count, "folds": n_folds, "copies": count * n_folds, "total": total}
    return Exercise({name: str(value) for name, value in values.items()}, total)
