"""What matters to the user, said once: the positive class, the main score, and how answers are used."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pyml._core.types import Array
from pyml._core.wording import listed
from pyml.workbench.catalog.controls import Task
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.typed_numbers import typed_number
from pyml.workbench.common.wording import shortened
from pyml.workbench.data.dataset import Dataset

THRESHOLD, CALIBRATE, INTERVAL = "goal.threshold", "goal.calibrate", "goal.interval"
FALSE_ALARM, MISS = "goal.false_alarm", "goal.miss"
GOAL_KEYS = ("goal.positive", "goal.metric", THRESHOLD, FALSE_ALARM, MISS, CALIBRATE, INTERVAL)
MOST_COST = 1e12
MAIN_SCORES: dict[Task, tuple[str, ...]] = {
    "classification": ("accuracy", "auc", "average_precision", "f1", "log_loss"),
    "regression": ("r2", "rmse", "mae"),
    "unsupervised": (),
}
# Below this share of the rows, a model that never predicts the class already has a high accuracy.
RARE_SHARE = 0.2


@dataclass(frozen=True)
class Costs:
    """What a false positive and a false negative cost, in any one unit."""

    false_alarm: float = 1
    miss: float = 1

    def total(self, false_alarms: Array | int, misses: Array | int) -> Array:
        return np.asarray(float(self.false_alarm) * false_alarms + float(self.miss) * misses)


@dataclass(frozen=True)
class Goal:
    """`positive` is a position in `data.classes`. Of three or more classes, none is unless one is named.

    A model without a target has no `metric`. `threshold`, `calibrates` and `coverage` are what is asked
    for; fitting/final_model.py decides what a model can give.
    """

    metric: str = ""
    positive: int | None = None
    is_rare: bool = False
    threshold: float | Literal["best"] | None = None
    costs: Costs = Costs()
    calibrates: bool = False
    coverage: float | None = None

    @property
    def learns_decisions(self) -> bool:
        """Whether the predicted classes depend on cross-validation."""
        return self.calibrates or self.threshold == "best"

    @property
    def key(self) -> str:
        """The costs change a prediction only through the best threshold."""
        return repr(self if self.threshold == "best" else replace(self, costs=Costs()))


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
    _check_applies(settings, data, task)
    calibrates = settings.flag(CALIBRATE)
    return Goal(
        metric, positive, is_rare, _threshold(settings), _costs(settings), calibrates, _coverage(settings)
    )


def _check_applies(settings: Settings, data: Dataset, task: Task) -> None:
    count = len(data.classes) if task == "classification" else 0
    holds = f"{data.target!r} {f'has {count:,} classes' if count else 'holds numbers'}"
    # Drawn data has one class until the second is drawn, and should keep its settings until then.
    needs = dict.fromkeys([THRESHOLD, FALSE_ALARM, MISS], ("two classes", count in (1, 2)))
    needs |= {CALIBRATE: ("classes", count > 0), INTERVAL: ("numbers", not count)}
    for key, (need, is_met) in needs.items():
        if not is_met and _is_set(settings, key):
            raise Refusal(f"{key} is for a target of {need}, but {holds}.", Cure("Remove it", {key: None}))


def _is_set(settings: Settings, key: str) -> bool:
    return settings.text(key).strip().lower() not in ("", "none", *(("false", "0") * (key == CALIBRATE)))


def _threshold(settings: Settings) -> float | Literal["best"] | None:
    if settings.text(THRESHOLD).strip().lower() == "best":
        return "best"
    return _number(settings, THRESHOLD, 0, 1, "a probability from 0 to 1, or best")


def _costs(settings: Settings) -> Costs:
    given = (_number(settings, key, 0, MOST_COST, "a cost, from 0 to 1e12") for key in (FALSE_ALARM, MISS))
    costs = Costs(*(1 if cost is None else cost for cost in given))
    if not (costs.false_alarm or costs.miss):
        raise Refusal(
            "A false alarm and a miss cannot both cost nothing. Give one of them a cost above 0.",
            Cure("Use equal costs", {FALSE_ALARM: None, MISS: None}),
        )
    return costs


def _coverage(settings: Settings) -> float | None:
    return _number(settings, INTERVAL, 1e-9, 1 - 1e-9, "a share above 0 and below 1, such as 0.8 for 80%")


def _number(settings: Settings, key: str, low: float, high: float, wanted: str) -> float | None:
    if not _is_set(settings, key):
        return None
    try:
        if low <= (value := typed_number(settings.text(key))) <= high:
            return float(value)
        reason = ""
    except ValueError as error:
        reason = f" {error}"
    raise Refusal(
        f"{key} must be {wanted}, and not {shortened(settings.text(key), 40)!r}.{reason}",
        Cure("Remove it", {key: None}),
    )


def _named_class(settings: Settings, data: Dataset) -> int | None:
    if not (name := settings.text("goal.positive")):
        return None
    if name not in data.class_names:
        raise Refusal(
            f"{data.target!r} has no class {name!r}. Its classes are {listed(data.class_names)}.",
            Cure("Use the default", {"goal.positive": None}),
        )
    return data.class_names.index(name)
