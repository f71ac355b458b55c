"""A model whose lead over ignoring the columns could be luck."""

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Array, Floats
from pyml._core.wording import counted
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.common.wording import number
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.fitted_state import Answers, Scene
from pyml.workbench.results.intervals import PERCENTILES, resampling
from pyml.workbench.results.metrics import (
    METRICS,
    OF_SCORES,
    baseline_answers,
    in_a_sentence,
    measure,
    signed,
)
from pyml.workbench.results.scores import Score, scores_of

STANDARD_ERRORS = 2
# Where one class has this share of the rows, a useful model may have no higher accuracy than the baseline.
_MOST_ROWS = 2 / 3


def no_better_than_baseline(scene: Scene) -> Work[list[Notice]]:
    """Compare the model with the baseline on the same rows, which cancels how hard each row is."""
    plan, data, split = scene.plan, scene.data, scene.prepared.split
    if plan.task == "classification" and len(data.class_names) == 1:
        return [_one_class(data)]
    main = (yield from scores_of(scene))[0]
    notices = [] if main.metric == plan.goal.metric else [_no_main_score(plan, main)]
    if main.test is None or main.baseline is None:
        return notices
    test = yield from scene.answers("test")
    trained_on = (data.y if plan.task == "regression" else data.codes)[split.train]
    guess = baseline_answers(trained_on, test, plan.task)
    if (yield from _is_better(test, guess, plan, main.metric)):
        return notices
    habit = "always answering " + (
        "the mean" if plan.task == "regression" else repr(data.class_names[guess.predicted[0]])
    )
    is_uneven = plan.task == "classification" and np.mean(guess.predicted == test.actual) > _MOST_ROWS
    is_moved = scene.post.threshold is not None and main.metric not in OF_SCORES
    if (is_moved or is_uneven or plan.goal.is_rare) and (yield from _is_better(test, guess, plan, "auc")):
        reason = "That score depends on the threshold in use." if is_moved else "The classes differ in size."
        return [*notices, _ranks_well(main, measure(test, plan)["auc"], reason)]
    rival = "guessing" if main.metric in OF_SCORES else habit
    message = (
        f"On {counted(len(split.test), 'test example')}, this model's lead over {rival} could be "
        "due to chance. "
        "A larger test set would decide it."
        if signed(main.test - main.baseline, main.metric) > 0
        else f"This model does no better on the test set than {rival}. Another model, other features or more "
        "examples may help."
    )
    comparing = Cure("Compare models", {"view.tab": "compare"})
    return [*notices, Notice("no_better_than_baseline", message, (), (comparing,))]


def _is_better(test: Answers, guess: Answers, plan: Plan, metric: str) -> Work[bool]:
    if plan.task == "regression":
        errors, baseline_errors = test.actual - test.predicted, test.actual - guess.predicted
        if metric == "mae":
            return _is_clear_gain(np.abs(baseline_errors) - np.abs(errors))
        return _errs_less(errors, baseline_errors)
    if metric == "accuracy":
        gains = (test.predicted == test.actual).astype(float) - (guess.predicted == test.actual)
        # Balanced weights give up accuracy on purpose.
        is_balanced = plan.settings.text("class_weight") == "balanced"
        return _is_clear_gain(gains) or (is_balanced and _recalls_more(test))
    own = yield from as_part(resampling(test, plan), 0, 2)
    if metric not in own:
        return False
    gains = signed(own[metric] - (yield from as_part(resampling(guess, plan), 1, 2))[metric], metric)
    return bool(np.isfinite(gains).any() and np.nanpercentile(gains, PERCENTILES[0]) > 0)


def _ranks_well(main: Score, auc: float, reason: str) -> Notice:
    message = (
        f"This model ranks the examples clearly better than guessing (AUC {number(auc, 2)}), although its "
        f"{in_a_sentence(main.metric)} is not clearly better than the baseline's. {reason}"
    )
    return Notice("ranks_well", message, (), (Cure("Judge by AUC", {"goal.metric": "auc"}),))


def _no_main_score(plan: Plan, main: Score) -> Notice:
    wanted = plan.goal.metric
    needs = "probabilities" if wanted == "log_loss" else "a score for each example, and two classes"
    needs = "a target that varies" if plan.task == "regression" else needs
    message = f"{METRICS[wanted][0]} needs {needs}. This result is judged by {in_a_sentence(main.metric)}."
    return Notice("no_main_score", message)


def _one_class(data: Dataset) -> Notice:
    is_drawn = data.source.kind == "drawn"
    advice = "Pick another class above the picture, and draw it." if is_drawn else "Choose another target."
    message = f"Every label is {data.class_names[0]!r}, so there are no classes to separate. {advice}"
    return Notice("one_class", message, (str(data.target),))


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
