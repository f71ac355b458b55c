"""The menus that set the goal. Wherever one is shown, it changes the same setting."""

from pyml.workbench.catalog.controls import Choice
from pyml.workbench.fitting.goal import MAIN_SCORES
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.metrics import metric_label


def main_score_menu(plan: Plan, now: str) -> Choice:
    options = tuple((metric, metric_label(metric, plan)) for metric in MAIN_SCORES[plan.task])
    effect = "Warnings, Compare, Tune and Explain judge a model by this score."
    return Choice("goal.metric", "Main score", effect, now, options)


def positive_class_menu(plan: Plan) -> Choice:
    names, positive = plan.data.class_names, plan.goal.positive
    options = (*[("", "None: all count equally")] * (len(names) > 2), *((name, name) for name in names))
    effect = "The class that you want to find. Recall and precision are about it."
    return Choice(
        "goal.positive", "Positive class", effect, "" if positive is None else names[positive], options
    )
