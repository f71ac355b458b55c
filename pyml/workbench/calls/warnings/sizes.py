"""Too few rows: of one class, or to test on."""

import math

import numpy as np

from pyml._core.wording import counted
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.common.wording import percent
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split

RARE_SHARE_OF_EVEN = 1 / 5
FEWEST_TEST_ROWS = 30
_TEST_SHARES = (0.25, 0.3, 0.35, 0.4, 0.45, 0.5)


def imbalance(plan: Plan) -> list[Notice]:
    data = plan.data
    if plan.task != "classification":
        return []
    counts = np.bincount(data.codes[data.has_target])
    rarest = int(counts.argmin())
    if counts[rarest] >= RARE_SHARE_OF_EVEN * counts.mean():
        return []
    is_misled = plan.goal.metric == "accuracy"
    advice = "judge by AUC, average precision or its recall" if is_misled else "look at its recall too"
    message = (
        f"The class {data.class_names[rarest]!r} has only {counted(counts[rarest], 'example')} "
        f"({percent(counts[rarest] / counts.sum())}). Accuracy hardly changes if it is missed: {advice}."
    )
    can_weigh = plan.settings.text("class_weight") == "none"
    cures = (Cure("Balance the class weights", {"class_weight": "balanced"}),) if can_weigh else ()
    return [Notice("imbalance", message, (str(data.target),), cures)]


def small_test_set(plan: Plan, split: Split) -> list[Notice]:
    """Made-up data without test rows is a demonstration of fitting, and gets no warning."""
    n_test = len(split.test)
    if n_test >= FEWEST_TEST_ROWS or (not n_test and plan.data.is_made_up):
        return []
    tested = counted(n_test, "test example")
    if not n_test:
        message = "There is no test set, so the score says nothing about new examples."
    elif plan.goal.metric == "accuracy":
        message = f"With only {tested}, one mistake moves accuracy by {1 / n_test:.2f}."
    else:
        message = f"With only {tested}, another split could give a very different score."
    return [Notice("small_test_set", message, (), _more_test_rows(plan))]


def _more_test_rows(plan: Plan) -> tuple[Cure, ...]:
    n_rows, held = int(plan.data.has_target.sum()), plan.settings.number("split.test")
    for share in _TEST_SHARES:
        if share > held and math.ceil(share * n_rows) >= FEWEST_TEST_ROWS:
            return (Cure(f"Hold out {percent(share)}", {"split.test": str(share)}),)
    if plan.data.is_sample:
        return (Cure("Use every row", {"data.sample": None}),)
    if plan.data.source.kind == "generator" and "data.n" in plan.settings.given:
        return (Cure("Make more points", {"data.n": None}),)
    return ()
