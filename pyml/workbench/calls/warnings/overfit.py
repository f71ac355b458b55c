"""A model that does far better on its training rows than on new ones, where a simpler one would not."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pyml._core.steps import Work, as_part
from pyml.workbench.calls.warnings.baseline import STANDARD_ERRORS, standard_error
from pyml.workbench.catalog.controls import Control
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.common.link_settings import literal
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.cross_validation import scoring_fold
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.intervals import intervals_of
from pyml.workbench.results.metrics import signed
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
    scores = {score.metric: score for score in (yield from scores_of(scene))}
    main = next(iter(scores.values()))
    # RMSE and MAE have the target's units, so R² tells whether their gap is large.
    gauge = scores.get("r2", main)
    if main.train is None or main.test is None or gauge.train is None or gauge.test is None:
        return []
    gap = signed(gauge.train - gauge.test, gauge.metric)
    if gap < LARGE_GAP or gap < LARGE_GAP + min((yield from _luck(scene, gauge.metric)), LARGE_GAP):
        return []
    for index, (control, value) in enumerate(islice(_simpler_settings(plan), MOST_TRIALS)):
        simpler = replace(plan, settings=plan.settings.changed({control.key: value}))
        try:
            trial = yield from as_part(scoring_fold(simpler, split, with_train=True), index, MOST_TRIALS)
        except ValueError:
            # Such as more neighbours than there are rows: that setting is no cure.
            continue
        train, test = trial.train, trial.validation
        is_narrower = signed(train[gauge.metric] - test[gauge.metric], gauge.metric) <= gap / 2
        if is_narrower and signed(test[main.metric] - main.test, main.metric) >= 0:
            label = f"Set {control.label[0].lower()}{control.label[1:]} to {value}"
            message = (
                f"{main.label} is {number(main.train)} on the training set but {number(main.test)} on the "
                "test set. The model is overfitting: it has learned noise. A simpler model makes the "
                "difference smaller."
            )
            return [Notice("overfit", message, (), (Cure(label, {control.key: value}),))]
    return []


def _luck(scene: Scene, metric: str) -> Work[float]:
    """Return the standard error of the test score."""
    test = yield from scene.answers("test")
    if metric == "accuracy":
        return standard_error(test.predicted == test.actual)
    if metric == "r2":
        spread = test.actual.std()
        return standard_error(((test.predicted - test.actual) / spread) ** 2) if spread else math.inf
    interval = (yield from intervals_of(scene)).get(metric)
    return (interval.high - interval.low) / (2 * STANDARD_ERRORS) if interval else math.inf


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
