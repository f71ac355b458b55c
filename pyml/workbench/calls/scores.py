"""The calls around the table of scores: the choice of what matters, and how certain each score is."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyml._core.steps import Work, within
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.fitting.plan import planning
from pyml.workbench.results.fitted_state import scene_for
from pyml.workbench.results.goal_menus import main_score_menu, positive_class_menu
from pyml.workbench.results.intervals import Interval, intervals_of
from pyml.workbench.results.metrics import in_a_sentence


@dataclass(frozen=True)
class GoalMenus:
    """`summary` says in a few words what is chosen now."""

    summary: str
    controls: list[Choice]


def goal_menus(settings: Mapping[str, str]) -> Work[GoalMenus]:
    plan = yield from planning(settings)
    if plan.task == "unsupervised":
        return GoalMenus("", [])
    goal, classes = plan.goal, [positive_class_menu(plan)] if len(plan.data.classes) > 1 else []
    about = "" if goal.positive is None else f", class {plan.data.class_names[goal.positive]}"
    return GoalMenus(
        f"Goal: {in_a_sentence(goal.metric)}{about}", [*classes, main_score_menu(plan, goal.metric)]
    )


def score_intervals(settings: Mapping[str, str]) -> Work[Mapping[str, Interval]]:
    """The page asks after the fit, so that a slider never waits for the bootstrap."""
    scene = yield from within(scene_for(settings), 0, 0.1)
    return (yield from within(intervals_of(scene), 0.1, 1))
