"""`prep.target`: the scale on which a regressor is fitted, and the way back to the file's units."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.types import Array
from pyml._core.wording import counted
from pyml.base import BaseEstimator, clone
from pyml.compose import TransformedTargetRegressor
from pyml.preprocessing import StandardScaler
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.plan import Plan

TARGET_SCALE = "prep.target"
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "log": {"func": np.log, "inverse_func": np.exp},
    "scale": {"transformer": StandardScaler()},
}


@dataclass(frozen=True)
class TargetScale:
    """`kind` is none, log or scale. Without a fitted `transformer`, each method returns what it is given."""

    kind: str = "none"
    transformer: Any = None

    def applied(self, y: Array) -> Array:
        """Put values of the target on the model's scale."""
        return np.ravel(self.transformer.transform(y[:, None])) if self.transformer else y

    def restored(self, values: Any) -> Any:
        """Put a number or an array from the model's scale back into the file's units."""
        if not self.transformer:
            return values
        return self.transformer.inverse_transform(np.reshape(values, (-1, 1))).reshape(np.shape(values))[()]

    def around(self, fitted: Any) -> Any:
        """Make a model that was fitted on this scale predict in the file's units."""
        if not self.transformer:
            return fitted
        model = TransformedTargetRegressor(unfitted_copy(fitted), **_ARGUMENTS[self.kind])
        model.regressor_, model.transformer_ = fitted, self.transformer
        return model

    def name_of(self, target: str | None) -> str:
        """Name what the bare model predicts."""
        return {"log": f"ln({target})", "scale": f"standardised {target}"}.get(self.kind, str(target))


def unfitted_copy(fitted: Any) -> Any:
    """Return the argument for a wrapper. A model file would hold a fitted one twice."""
    return clone(fitted) if isinstance(fitted, BaseEstimator) else fitted


def on_target_scale(plan: Plan, unfitted: Any) -> Any:
    kind = scale_kind(plan)
    return unfitted if kind == "none" else TransformedTargetRegressor(unfitted, **_ARGUMENTS[kind])


def fitted_scale(plan: Plan, y: Array | None) -> TargetScale:
    """Learn the plan's scale from the targets of the training rows."""
    kind = scale_kind(plan)
    if kind == "none" or y is None:
        return TargetScale()
    return TargetScale(kind, on_target_scale(plan, None)._transformer().fit(y[:, None]))


def scale_kind(plan: Plan) -> str:
    if TARGET_SCALE not in plan.settings:
        return "none"
    kind, target = plan.settings.choice(TARGET_SCALE, ("none", *_ARGUMENTS)), plan.data.target
    undo = Cure("Do not use a log scale", {TARGET_SCALE: None})
    if kind == "log" and plan.task == "classification":
        raise Refusal(f"A log scale is for a target of numbers, but {target!r} holds classes.", undo)
    if plan.task != "regression":
        return "none"
    if kind == "log" and len(others := not_positive(plan)):
        raise Refusal(
            f"A log scale needs a target above 0, but {target!r} is 0 or less in "
            f"{counted(len(others), 'row')} (the lowest is {number(others.min())}). Leave those rows out, "
            "or fit the target as it is.",
            undo,
        )
    return kind


def not_positive(plan: Plan) -> Array:
    """Return the values of a numeric target that have no logarithm."""
    values: Array = plan.data.y[plan.data.has_target]
    return values[np.flatnonzero(values <= 0)]
