"""What matters to the user, said once: the positive class and the main score."""

from dataclasses import dataclass

import numpy as np

from pyml._core.wording import listed
from pyml.workbench.catalog.controls import Task
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.dataset import Dataset

GOAL_KEYS = ("goal.positive", "goal.metric")
MAIN_SCORES: dict[Task, tuple[str, ...]] = {
    "classification": ("accuracy", "auc", "average_precision", "f1", "log_loss"),
    "regression": ("r2", "rmse", "mae"),
    "unsupervised": (),
}
# Below this share of the rows, a model that never predicts the class already has a high accuracy.
RARE_SHARE = 0.2


@dataclass(frozen=True)
class Goal:
    """`positive` is a position in `data.classes`. Of three or more classes, none is unless one is named.

    A model without a target has no `metric`.
    """

    metric: str = ""
    positive: int | None = None
    is_rare: bool = False


def goal_for(settings: Settings, data: Dataset, task: Task) -> Goal:
    if task == "unsupervised":
        return Goal()
    positive, is_rare = None, False
    if task == "classification":
        counts = np.bincount(data.codes[data.has_target], minlength=len(data.classes))
        positive = _named_class(settings, data)
        if positive is None and len(counts) == 2:
            positive = int(counts.argmin()) if counts.min() < RARE_SHARE * counts.sum() else 1
        is_rare = positive is not None and bool(counts[positive] < RARE_SHARE * counts.sum())
    scores = MAIN_SCORES[task]
    # On generated data the accuracy stays first, since its failure on a rare class is what is to be seen.
    metric = settings.text("goal.metric") or ("auc" if is_rare and data.source.is_table else scores[0])
    if metric not in scores:
        raise Refusal(
            f"For {task}, the main score is one of {listed(scores)}, and not {metric!r}.",
            Cure("Use the default", {"goal.metric": None}),
        )
    return Goal(metric, positive, is_rare)


def _named_class(settings: Settings, data: Dataset) -> int | None:
    if not (name := settings.text("goal.positive")):
        return None
    if name not in data.class_names:
        raise Refusal(
            f"{data.target!r} has no class {name!r}. Its classes are {listed(data.class_names)}.",
            Cure("Use the default", {"goal.positive": None}),
        )
    return data.class_names.index(name)
