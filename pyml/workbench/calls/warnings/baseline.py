"""A model whose lead over ignoring the columns could be luck."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array, Floats
from pyml._core.wording import counted
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.results.fitted_state import Answers, Scene
from pyml.workbench.results.scores import baseline_answers

STANDARD_ERRORS = 2


def no_better_than_baseline(scene: Scene) -> Work[list[Notice]]:
    """Compare the model with the baseline row by row, which cancels how hard each test row is."""
    task, data, split = scene.plan.task, scene.data, scene.prepared.split
    if task == "classification" and len(data.class_names) == 1:
        return [_one_class(data)]
    if not len(split.test):
        return []
    test = yield from scene.answers("test")
    trained_on = (data.y if task == "regression" else data.codes)[split.train]
    guess = baseline_answers(trained_on, test, task).predicted
    if task == "regression":
        is_better, habit = _errs_less(test.actual - test.predicted, test.actual - guess), "the mean"
    else:
        is_better = _is_clear_gain((test.predicted == test.actual).astype(float) - (guess == test.actual))
        # Balanced weights give up accuracy on purpose.
        is_better |= scene.plan.settings.text("class_weight") == "balanced" and _recalls_more(test)
        habit = repr(data.class_names[guess[0]])
    if is_better:
        return []
    message = (
        f"On {counted(len(split.test), 'test row')}, this model's lead over always answering {habit} "
        "could be luck. More rows would tell."
        if _is_ahead(test, guess, task)
        else f"This model does no better on the test rows than always answering {habit}. "
        "Another model, other columns or more rows may help."
    )
    return [
        Notice("no_better_than_baseline", message, (), (Cure("Compare models", {"view.tab": "compare"}),))
    ]


def _one_class(data: Dataset) -> Notice:
    is_drawn = data.source.kind == "drawn"
    advice = "Pick another class above the picture, and draw it." if is_drawn else "Choose another target."
    message = f"Every labelled row is {data.class_names[0]!r}, so there is nothing to tell apart. {advice}"
    return Notice("one_class", message, (str(data.target),))


def _is_ahead(test: Answers, guess: Array, task: str) -> bool:
    if task == "regression":
        return bool(np.hypot.reduce(test.actual - test.predicted) < np.hypot.reduce(test.actual - guess))
    return bool((test.predicted == test.actual).sum() > (guess == test.actual).sum())


def standard_error(values: Array) -> float:
    """Return how far the mean of these values typically is from that of all rows like them."""
    return float(values.std(ddof=1) / np.sqrt(len(values))) if len(values) > 1 else np.inf


def _is_clear_gain(gains: Floats) -> bool:
    return bool(gains.mean() > STANDARD_ERRORS * standard_error(gains))


def _errs_less(errors: Floats, baseline_errors: Floats) -> bool:
    """One huge target can swamp the squared errors and hide a real gain, which absolute errors still show."""
    scale = max(np.abs(errors).max(), np.abs(baseline_errors).max()) or 1
    own, other = np.abs(errors) / scale, np.abs(baseline_errors) / scale
    gains = other**2 - own**2
    return _is_clear_gain(gains) or (bool(gains.mean() > 0) and _is_clear_gain(other - own))


def _recalls_more(test: Answers) -> bool:
    """Tell whether the classes are recalled more often than by giving the same answers to random rows."""
    classes, sizes = np.unique(test.actual, return_counts=True)
    recall = np.array([np.mean(test.predicted[test.actual == code] == code) for code in classes])
    chance = np.array([np.mean(test.predicted == code) for code in classes])
    return bool((recall - chance).sum() > STANDARD_ERRORS * np.sqrt((chance * (1 - chance) / sizes).sum()))
