"""What is said beside the scores of a model with a threshold, a calibration, a log target or intervals."""

from dataclasses import asdict
from typing import Any

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.common.wording import number, percent, threshold_text
from pyml.workbench.fitting.goal import CALIBRATE, FALSE_ALARM, INTERVAL, MISS, THRESHOLD
from pyml.workbench.fitting.target_scale import TARGET_SCALE
from pyml.workbench.results.decisions import coverage_of, reliability_of, tally_of
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.diagnose.held_out import held_out_rows

_METHODS = {"sigmoid": "a sigmoid curve", "isotonic": "isotonic regression"}


def in_use(scene: Scene) -> Work[list[Notice]]:
    """Return a sentence for each of these that is in use, with the button that ends it."""
    post, said = scene.post, dict[str, str]()
    if post.threshold:
        said[THRESHOLD] = yield from _threshold(scene, post.threshold.value, post.threshold.positive)
    if post.calibration:
        method = _METHODS[post.calibration.method]
        said[CALIBRATE] = f"Probabilities are calibrated by {method}, on cross-validated predictions."
    if scene.prepared.scale.kind == "log":
        said[TARGET_SCALE] = f"The model is fitted to {scene.fitted_target}. Results are in the data's units."
    if post.intervals:
        coverage = yield from coverage_of(scene)
        said[INTERVAL] = (
            f"{percent(post.intervals.coverage)} intervals cover {percent(coverage.share)} of the "
            f"{held_out_rows(scene, len(coverage.bounds))}; their median width is "
            f"{number(coverage.median_width)}."
        )
    return [Notice(key, message, cures=(Cure("Remove", {key: None}),)) for key, message in said.items()]


def decision_facts(scene: Scene) -> Work[dict[str, Any]]:
    """Return the same as numbers, for JSON. What is measured needs test rows."""
    post, goal, facts = scene.post, scene.plan.goal, dict[str, Any]()
    has_test = len(scene.prepared.split.test) > 0
    if post.threshold:
        facts["threshold"] = post.threshold.value
    if post.calibration:
        facts["calibration"] = post.calibration.method
    if post.intervals:
        facts["interval"] = {"level": post.intervals.coverage}
        if has_test:
            coverage = yield from coverage_of(scene)
            facts["interval"] |= {"coverage": coverage.share, "median_width": coverage.median_width}
    if scene.plan.task != "classification" or not has_test:
        return facts
    answers = yield from scene.answers("test")
    if answers.are_probabilities and len(scene.data.classes) > 1:
        facts["brier"] = reliability_of(answers, goal.positive).brier
    if goal.positive is not None and (post.threshold or _has_costs(scene)):
        facts["decisions"] = asdict(tally_of(answers, goal.positive, goal.costs))
    return facts


def _has_costs(scene: Scene) -> bool:
    return scene.plan.goal.threshold == "best" or any(
        key in scene.plan.settings for key in (FALSE_ALARM, MISS)
    )


def _threshold(scene: Scene, value: float, positive: int) -> Work[str]:
    goal, name = scene.plan.goal, scene.data.class_names[positive]
    tally = tally_of((yield from scene.held_out_answers())[0], positive, goal.costs)
    why = (
        f", the cheapest if a miss costs {threshold_text(goal.costs.miss)} and a false alarm "
        f"{threshold_text(goal.costs.false_alarm)}"
    )
    return (
        f"Threshold {threshold_text(value)} for {name!r}{why * (goal.threshold == 'best')}. It flags "
        f"{tally.flagged:,} of the {held_out_rows(scene, tally.rows)}, with "
        f"{counted(tally.false_alarms, 'false alarm')} and {counted(tally.misses, 'miss', 'misses')}"
        f"{f', at a cost of {number(tally.cost)}' * _has_costs(scene)}."
    )
