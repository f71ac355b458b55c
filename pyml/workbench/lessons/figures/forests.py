"""Forests against bagged trees, for the lesson on both."""

import math

import numpy as np

from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.base import fitting
from pyml.datasets import generate
from pyml.ensemble import RandomForestClassifier
from pyml.model_selection import train_test_split
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import percent
from pyml.workbench.data import file_cache
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import Axis, Key, Line, Plot, Points, Rule
from pyml.workbench.views.ensembles.errors import Curve, by_step_plot

_TREES = 60
_results: Cache[Floats] = Cache(2)


def digit_errors(seed: int = 4) -> Work[Floats]:
    """Return errors after each tree: the forest's (test, training, out of bag), and bagging's (test)."""
    table = file_cache.example("digits")
    pixels, labels = np.asarray(table.drop("digit")), table["digit"].astype(int)
    alike = np.isin(labels, (3, 5, 8, 9))
    X, new_X, y, new_y = train_test_split(pixels[alike], labels[alike], train_size=200, random_state=seed)
    forest = RandomForestClassifier(_TREES, random_state=seed)
    bagging = RandomForestClassifier(_TREES, max_features=None, random_state=seed)
    for index, model in enumerate((forest, bagging)):
        yield from as_part(fitting(model, X, y), index, 2)
    errors = []
    for model, rows, truth in ((forest, new_X, new_y), (forest, X, y), (bagging, new_X, new_y)):
        errors.append([np.mean(answer != truth) for answer in model.staged_predict(rows)])
        yield Step(1.0)
    return np.array([*errors[:2], (yield from forest._out_of_bag_errors(X, y)), errors[2]])


_TREE_COUNT = Slider("trees", "Trees", "How many take part in the vote.", str(_TREES), evenly(1, _TREES))


@figure(["Test error of a forest and of bagging"], _TREE_COUNT)
def digits(settings: Settings) -> Work[Shown]:
    count = settings.count("trees", at_least=1, at_most=_TREES)
    forest, _, _, bagging = 100 * (yield from _results.get("digits", digit_errors))
    curves = [Curve("Forest", forest, "test"), Curve("Bagging", bagging, "ink", dashed=True)]
    now = {"forest": forest[count - 1], "bagging": bagging[count - 1]}
    readout = (
        f"With {counted(count, 'tree')}, the test error is {now['forest']:.1f}% for the forest, and "
        f"{now['bagging']:.1f}% for bagging."
    )
    return Shown([by_step_plot(curves, "trees", "error (%)", "", count)], readout, now)


@figure(["The forest's three errors"], _TREE_COUNT)
def out_of_bag(settings: Settings) -> Work[Shown]:
    count = settings.count("trees", at_least=1, at_most=_TREES)
    test, train, unseen, _ = 100 * (yield from _results.get("digits", digit_errors))
    curves = [Curve("Train", train, "train"), Curve("Test", test, "test"), Curve("Out of bag", unseen, "ink")]
    now = {"train": train[count - 1], "test": test[count - 1], "out_of_bag": unseen[count - 1]}
    readout = (
        f"With {counted(count, 'tree')}, the training error is {now['train']:.1f}%, the out-of-bag error is "
        f"{now['out_of_bag']:.1f}%, and the test error is {now['test']:.1f}%."
    )
    return Shown([by_step_plot(curves, "trees", "error (%)", "", count)], readout, now)


_NOISE_COLUMNS = (0, 10, 25, 50, 100, 200)


def _errors_with_noise() -> Work[Floats]:
    """Return the share of new rows that a forest and bagging get wrong: (amounts of noise, 2)."""
    real, y = generate("circles", n=650, noise=0.2)
    X = np.column_stack([real, np.random.default_rng(0).normal(size=(len(y), _NOISE_COLUMNS[-1]))])
    errors = np.zeros((len(_NOISE_COLUMNS), 2))
    for part, (row, kind) in enumerate(np.ndindex(errors.shape)):
        columns = X[:, : 2 + _NOISE_COLUMNS[row]]
        forest = RandomForestClassifier(30, max_features=("sqrt", None)[kind], random_state=0)
        yield from as_part(fitting(forest, columns[:150], y[:150]), part, errors.size)
        errors[row, kind] = 1 - forest.score(columns[150:], y[150:])
        yield Step((part + 1) / errors.size)
    return errors


@figure(
    ["Error as noise features are added"],
    Slider("columns", "Noise features", "Each is random.", "0", tuple(map(str, _NOISE_COLUMNS))),
)
def noise_columns(settings: Settings) -> Work[Shown]:
    errors = yield from _results.get("noise", _errors_with_noise)
    count = settings.count("columns")
    now, width = errors[_NOISE_COLUMNS.index(count)], count + 2
    offered = math.isqrt(width)
    useful = 1 - math.comb(count, offered) / math.comb(width, offered)
    plot = Plot(
        summary="Noise features raise the error of the forest more than that of bagging.",
        x=Axis("noise features", (-5, _NOISE_COLUMNS[-1] + 5), "whole"),
        y=Axis("test error (%)", (0, 50)),
        layers=[
            Rule("x", count),
            Line(_NOISE_COLUMNS, 100 * errors[:, 0], "test"),
            Line(_NOISE_COLUMNS, 100 * errors[:, 1], dashed=True),
            Points([count] * 2, 100 * now, sizes=1.3),
        ],
        legend=[
            Key("Forest: √p features per split", "test", "line"),
            Key("Bagging: all features", "ink", "dash"),
        ],
    )
    readout = (
        f"A split of the forest may use {offered} of the {width} features. "
        f"These include a useful one in {percent(useful)} of splits. "
        f"The test error is {percent(now[0])} for the forest, and {percent(now[1])} for bagging."
    )
    return Shown([plot], readout, {"forest": now[0], "bagging": now[1], "useful": useful})
