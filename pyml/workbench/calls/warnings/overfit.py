"""A model that does far better on its training rows than on new ones, where a simpler one would not."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pyml._core.steps import Work, as_part, within
from pyml.base import fitting, predicting
from pyml.metrics import accuracy_score, r2_score
from pyml.workbench.calls.warnings.baseline import standard_error
from pyml.workbench.catalog.controls import Control
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.common.link_settings import literal
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.experiment import fitted_rows, unfitted_pipeline
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split
from pyml.workbench.results.fitted_state import Answers, Scene
from pyml.workbench.results.scores import scores_of

LARGE_GAP = 0.1
MOST_TRIALS = 6
# The settings that restrain a model, in the order to try them, with the direction in which they do.
_SIMPLER = {"degree": -1, "max_depth": -1, "n_neighbors": 1, "gamma": -1, "C": -1, "alpha": 1}
# How far to go from the present value towards the simplest.
_WAYS = (0.35, 0.65, 0.85)


def overfit(scene: Scene) -> Work[list[Notice]]:
    """Warn only once a simpler setting has been seen to halve the gap, at no cost on the test rows."""
    plan, split = scene.plan, scene.prepared.split
    # An average over resampled rows fits its training rows by design.
    if not len(split.test) or scene.offers("bootstrap"):
        return []
    headline = (yield from scores_of(scene))[0]
    train, test = headline.train, headline.test
    if train is None or test is None:
        return []
    if train - test < LARGE_GAP + min(_luck((yield from scene.answers("test")), plan.task), LARGE_GAP):
        return []
    for index, (control, value) in enumerate(islice(_simpler_settings(plan), MOST_TRIALS)):
        simpler = replace(plan, settings=plan.settings.changed({control.key: value}))
        try:
            new_train, new_test = yield from as_part(_trying(simpler, split), index, MOST_TRIALS)
        except ValueError:
            # Such as more neighbours than there are rows: that setting is no cure.
            continue
        if new_train - new_test <= (train - test) / 2 and new_test >= test:
            label = f"Set {control.label[0].lower()}{control.label[1:]} to {value}"
            message = (
                f"{headline.label} is {number(train)} on the training rows but {number(test)} on the test "
                "rows: the model has learned their noise. A simpler setting narrows the gap."
            )
            return [Notice("overfit", message, (), (Cure(label, {control.key: value}),))]
    return []


def _luck(test: Answers, task: str) -> float:
    """Return the standard error of the test score."""
    if task == "classification":
        return standard_error(test.predicted == test.actual)
    spread = test.actual.std()
    return standard_error(((test.predicted - test.actual) / spread) ** 2) if spread else math.inf


def _simpler_settings(plan: Plan) -> Iterator[tuple[Control, str]]:
    settings = plan.settings
    for name, direction in _SIMPLER.items():
        for control in plan.entry.controls_for(plan.task):
            applies = all(settings.text(key) in values for key, values in control.when.items())
            if applies and control.key.rpartition(".")[2] == name:
                present = direction * _amount(settings.text(control.key))
                stops = [stop for stop in control.values[::direction] if direction * _amount(stop) > present]
                chosen = dict.fromkeys(stops[int(way * len(stops))] for way in _WAYS if stops)
                yield from ((control, stop) for stop in chosen)


def _amount(text: str) -> float:
    """Read a stop of a slider. No limit is the largest, and a word such as `scale` has no place."""
    value = literal(text)
    return math.inf if value is None else value if isinstance(value, int | float) else math.nan


def _trying(plan: Plan, split: Split) -> Work[tuple[float, float]]:
    """Return the training and the test score. This bypasses the cache, which must keep the user's model."""
    rows, y = fitted_rows(plan, split)
    model = yield from within(fitting(unfitted_pipeline(plan), plan.features.take(rows), y), 0, 0.8)
    metric = r2_score if plan.task == "regression" else accuracy_score
    train = yield from within(predicting(model, plan.features.take(split.train)), 0.8, 0.95)
    test = yield from within(predicting(model, plan.features.take(split.test)), 0.95, 1)
    return metric(plan.data.y[split.train], train), metric(plan.data.y[split.test], test)
