"""Figures of the lesson on decision trees: growing the students' tree, using it, and choosing its size."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._core.wording import counted
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent, threshold_text
from pyml.workbench.lessons.figures._students import (
    ANSWERS,
    AXES,
    FEATURES,
    HOURS,
    MARKS,
    PASSED,
    RESULTS,
    diagram,
    nodes_of,
    regions,
)
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Shown, figure, position
from pyml.workbench.results.picture_types import Axis, Handle, Key, Labels, Layer, Line, Plot, Points, Rule

_LETTERS = list("ABCDEFGH")


@cache
def _students_tree() -> Any:
    return DecisionTreeClassifier(criterion="entropy").fit(HOURS, PASSED)


def _plane(depth: int | None, *more: Layer, keys: Sequence[Key] = (), hint: str = "") -> Plot:
    return Plot(
        summary="The eight students, with a rectangle for each leaf of the tree.",
        x=AXES[0],
        y=AXES[1],
        layers=[
            *regions(_students_tree().tree_, depth),
            Points(*xy(HOURS), PASSED, sizes=1.7),
            Labels(*xy(HOURS), _LETTERS, lift=14),
            *more,
        ],
        legend=[*RESULTS, *keys],
        hint=hint,
    )


@figure(
    ["The leaves as regions", "The tree"],
    Slider("splits", "Splits made", "Each step splits one impure leaf.", "0", evenly(0, 2)),
)
def grown(settings: Settings) -> Shown:
    """Each level of this tree has one split, so the number of splits is also the depth."""
    splits, tree = settings.count("splits", at_most=2), _students_tree().tree_
    nodes = nodes_of(tree, splits)
    leaves = [node for node, _, is_leaf, _ in nodes if is_leaf]
    sizes = tree.n_node_samples
    right = round(sum(sizes[leaf] * tree.value[leaf].max() for leaf in leaves))
    newest, gain = None, 0.0
    readout = "No split yet. The only leaf holds 4 students who failed and 4 who passed: 1 bit of entropy."
    if splits:
        newest = nodes[-1][1]
        children = [tree.children_left[newest], tree.children_right[newest]]
        gain = tree.impurity[newest] - sizes[children] @ tree.impurity[children] / sizes[newest]
        readout = (
            f"Split {splits} divides {sizes[newest]} students by {FEATURES[tree.feature[newest]]} ≤ "
            f"{number(tree.threshold[newest])}, and gains {gain:.3f} bits. "
            f"The tree is right for {right} of 8."
        )
    pictures = [_plane(splits), diagram(tree, splits, newest)]
    return Shown(pictures, readout, {"right": right, "gain": gain, "leaves": len(leaves)})


@figure(["A new student", "The leaf that is reached"])
def prediction(settings: Settings) -> Shown:
    model, student = _students_tree(), position(settings, "student", (6.5, 8))
    tree, node, answers = model.tree_, 0, []
    while tree.children_left[node] >= 0:
        is_yes = student[tree.feature[node]] <= tree.threshold[node]
        question = f"Is {FEATURES[tree.feature[node]]} ≤ {number(tree.threshold[node])}?"
        answers.append(f"{question} {'Yes' if is_yes else 'No'}.")
        node = int((tree.children_left if is_yes else tree.children_right)[node])
    answer = ANSWERS[model.predict([student])[0]]
    revision, sleep = (
        threshold_text(hours, tree.threshold[tree.feature == feature])
        for feature, hours in enumerate(student)
    )
    plane = _plane(
        None,
        Points([student[0]], [student[1]], mark="cross"),
        Handle(*student, "The new student", "student"),
        keys=[Key("New student", "ink", "cross")],
        hint="Drag the new student.",
    )
    readout = (
        f"Revision {revision} hours, sleep {sleep} hours. {' '.join(answers)} The prediction is: {answer}."
    )
    return Shown([plane, diagram(tree, marked=node)], readout, {"answer": answer, "asked": len(answers)})


@figure(
    ["The predicted mark", "The tree"],
    Slider("depth", "Maximum depth", "The most questions before a prediction.", "1", evenly(1, 4)),
)
def marks(settings: Settings) -> Shown:
    revision = HOURS[:, :1]
    model = DecisionTreeRegressor(max_depth=settings.count("depth", at_least=1)).fit(revision, MARKS)
    hours, fitted = np.linspace(0, 12, 481), model.predict(revision)
    error, leaves = ((MARKS - fitted) ** 2).mean(), model.get_n_leaves()
    plot = Plot(
        summary=f"The marks of the eight students, and a prediction with {leaves} steps.",
        x=Axis(AXES[0].label, (0, 12)),
        y=Axis("mark", (0, 100)),
        layers=[
            Line(hours, model.predict(hours[:, None]), "accent", width=2.5),
            Points(revision[:, 0], MARKS, sizes=1.3),
            Labels(revision[:, 0], MARKS, _LETTERS, lift=12),
        ],
        legend=[Key("Student", "ink"), Key("Prediction", "accent", "line")],
    )
    readout = f"The tree has {leaves} leaves. Its mean squared error on the 8 students is {number(error)}."
    return Shown([plot, diagram(model.tree_)], readout, {"fitted": fitted, "error": error, "leaves": leaves})


FLIPPED = 0.15
_TRAINING, _VALIDATION = 200, 1000
_DEPTHS = range(1, 15)
_SAMPLE = Slider("seed", "Training set", "Draws 200 other students.", "0", evenly(0, 20))


def simulated_students(count: int, seed: int) -> tuple[Floats, Indices]:
    """Draw students who follow the tree of the eight, except that a fixed share have the opposite result."""
    random = np.random.default_rng(seed)
    X = random.uniform((0.2, 3.2), (8.8, 9.8), (count, 2))
    return X, _students_tree().predict(X) ^ (random.permutation(count) < round(FLIPPED * count))


def _fitted(seed: int, **limits: Any) -> Any:
    return DecisionTreeClassifier(criterion="entropy", **limits).fit(*simulated_students(_TRAINING, seed))


def _accuracies(model: Any, seed: int) -> list[float]:
    sets = simulated_students(_TRAINING, seed), simulated_students(_VALIDATION, 1000)
    return [model.score(*each) for each in sets]


@cache
def _by_depth(seed: int) -> Floats:
    return np.array([_accuracies(_fitted(seed, max_depth=depth), seed) for depth in _DEPTHS]).T


def _sized(model: Any, seed: int, axis: Axis, values: Floats, curves: Floats, now: float) -> Shown:
    """Show one tree beside the training and validation `curves` (2, values) of a hyperparameter."""
    (X, y), leaves = simulated_students(_TRAINING, seed), model.get_n_leaves()
    train, validation = _accuracies(model, seed)
    plane = Plot(
        summary=f"{_TRAINING} students, and the regions of a tree with {leaves} leaves.",
        x=AXES[0],
        y=AXES[1],
        layers=[*regions(model.tree_), Points(*xy(X), y, sizes=0.8)],
        legend=RESULTS,
    )
    scores = Plot(
        summary=f"Training and validation accuracy against the {axis.label}.",
        x=axis,
        y=Axis("accuracy (%)", (45, 102)),
        layers=[
            Rule("x", now),
            Line(values, 100 * curves[0], "train"),
            Line(values, 100 * curves[1], "test"),
            Points([now], [100 * train], "train", sizes=1.3),
            Points([now], [100 * validation], "test", sizes=1.3),
        ],
        legend=[Key("Training", "train", "line"), Key("Validation", "test", "line")],
    )
    readout = (
        f"The tree has {counted(leaves, 'leaf', 'leaves')}. "
        f"Training accuracy: {percent(train)}. Validation accuracy: {percent(validation)}."
    )
    facts = {"leaves": leaves, "train": train, "validation": validation, "curves": curves}
    return Shown([plane, scores], readout, facts)


@figure(
    ["200 students", "Accuracy against depth"],
    Slider("depth", "Maximum depth", "The most questions before a prediction.", "1", evenly(1, _DEPTHS[-1])),
    _SAMPLE,
)
def depth(settings: Settings) -> Shown:
    limit, seed = settings.count("depth", at_least=1, at_most=_DEPTHS[-1]), settings.count("seed")
    axis = Axis("maximum depth", (0.5, _DEPTHS[-1] + 0.5), "whole")
    return _sized(_fitted(seed, max_depth=limit), seed, axis, np.array(_DEPTHS), _by_depth(seed), limit)


_ALPHAS = ("0.001", "0.005", "0.01", "0.015", "0.02", "0.03", "0.05", "0.1", "0.2")


@cache
def _by_alpha(seed: int) -> Floats:
    return np.array([_accuracies(_fitted(seed, ccp_alpha=float(alpha)), seed) for alpha in _ALPHAS]).T


@figure(
    ["200 students", "Accuracy against α"],
    Slider("alpha", "Penalty α", "A larger penalty for each leaf gives a smaller tree.", _ALPHAS[0], _ALPHAS),
    _SAMPLE,
)
def pruned(settings: Settings) -> Shown:
    alpha, seed = settings.number("alpha", at_least=0.001, at_most=0.2), settings.count("seed")
    axis, alphas = Axis("penalty α", (0.0008, 0.25), "log"), np.array(_ALPHAS, dtype=float)
    return _sized(_fitted(seed, ccp_alpha=alpha), seed, axis, alphas, _by_alpha(seed), alpha)
