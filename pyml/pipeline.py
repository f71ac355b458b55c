"""Chain preparation and a model into one estimator, so that nothing is learned from test rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np

from pyml._core.bunch import Bunch
from pyml._core.meta_estimators import (
    NamedMembers,
    borrowed,
    fit_transforming,
    names_from_classes,
    offered_if,
    set_output_of,
)
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Steps, Work, as_part, run, within
from pyml._core.types import Array, Data
from pyml.base import estimator_type, fitting

__all__ = ["Pipeline", "make_pipeline"]

_SKIPPED = (None, "passthrough")
# The share of a fit's progress that goes to the steps before the last.
_PREPARATION = 0.2


def _final_step_has(pipeline: "Pipeline", method: str) -> bool:
    return hasattr(pipeline._final, method)


def _transforms(pipeline: "Pipeline", method: str) -> bool:
    return pipeline._final is None or hasattr(pipeline._final, "transform")


def _every_step_has(pipeline: "Pipeline", method: str) -> bool:
    return all(hasattr(step, method) for step in _active(pipeline.steps))


class Pipeline(NamedMembers):
    """Pass rows through transformers in turn, and then to a final estimator.

    `steps` lists (name, estimator); "passthrough" or None skips a step. Fitting fits each step, in place,
    on the output of the one before. The pipeline has those methods that its final step has.

    A step's settings are `name__setting`, and `fit` hands `name__sample_weight` to the step of that name.
    `pipeline["name"]`, `pipeline[-1]` and `named_steps.name` give a step, and `pipeline[:-1]` a pipeline of
    the same step objects. `classes_` is the final step's; `n_features_in_` and `feature_names_in_` are the
    first step's.
    """

    _members_setting = "steps"

    classes_ = borrowed("_final", "classes_")
    n_features_in_ = borrowed("_first", "n_features_in_")
    feature_names_in_ = borrowed("_first", "feature_names_in_")

    def __init__(self, steps: list[tuple[str, Any]]) -> None:
        self.steps = steps

    def fit(self, X: Data, y: Data = None, **params: Any) -> Self:
        """Fit every step in turn, and return the pipeline."""
        return run(fitting(self, X, y, **params))

    def _fit_steps(self, X: Data, y: Data, **params: Any) -> Steps:
        """Yield bare progress for the preparation, and then the final step's own steps.

        Their snapshots are of the final estimator alone: put `pipeline[:-1]` before them.
        """
        routed = self._route(params)
        share = _PREPARATION if _active(self.steps[:-1]) else 0.0
        with self._all_or_nothing():
            X = yield from within(self._preparing(X, y, routed), 0, share)
            if self._final is not None:
                yield from within(fitting(self._final, X, y, **routed[self.steps[-1][0]]), share, 1)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """Steps are fitted in place, so a fit that fails or is stopped must undo those that it finished."""
        before = [(step, dict(vars(step))) for step in self._all_steps()]
        try:
            yield
        except BaseException:
            for step, state in before:
                step.__dict__ = state
            raise

    def _preparing(self, X: Data, y: Data, routed: dict[str, dict[str, Any]]) -> Work[Data]:
        for index, (name, step) in enumerate(self.steps[:-1]):
            if step not in _SKIPPED:
                X = yield from as_part(fit_transforming(step, X, y, **routed[name]), index, len(self) - 1)
        yield Step(1.0)
        return X

    @offered_if(_transforms)
    def fit_transform(self, X: Data, y: Data = None, **params: Any) -> Any:
        """Fit every step, and return the rows as the last one transforms them."""
        routed = self._route(params)
        with self._all_or_nothing():
            X = run(self._preparing(X, y, routed))
            if self._final is None:
                return X
            return run(fit_transforming(self._final, X, y, **routed[self.steps[-1][0]]))

    @offered_if(_final_step_has)
    def fit_predict(self, X: Data, y: Data = None, **params: Any) -> Any:
        """Fit every step, and return the final step's label for each training row."""
        routed = self._route(params)
        with self._all_or_nothing():
            return self._final.fit_predict(run(self._preparing(X, y, routed)), y, **routed[self.steps[-1][0]])

    @offered_if(_final_step_has)
    def predict(self, X: Data) -> Any:
        """Prepare the rows, and return the final step's predictions."""
        return self._final.predict(self._prepare(X))

    @offered_if(_final_step_has)
    def predict_proba(self, X: Data) -> Any:
        """Prepare the rows, and return the final step's class probabilities."""
        return self._final.predict_proba(self._prepare(X))

    @offered_if(_final_step_has)
    def predict_log_proba(self, X: Data) -> Any:
        """Prepare the rows, and return the logarithms of the final step's class probabilities."""
        return self._final.predict_log_proba(self._prepare(X))

    @offered_if(_final_step_has)
    def predict_interval(self, X: Data) -> Any:
        """Prepare the rows, and return the final step's prediction intervals."""
        return self._final.predict_interval(self._prepare(X))

    @offered_if(_final_step_has)
    def decision_function(self, X: Data) -> Any:
        """Prepare the rows, and return the final step's decision values."""
        return self._final.decision_function(self._prepare(X))

    @offered_if(_final_step_has)
    def score_samples(self, X: Data) -> Any:
        """Prepare the rows, and return the final step's score for each."""
        return self._final.score_samples(self._prepare(X))

    @offered_if(_final_step_has)
    def score(self, X: Data, y: Data = None, sample_weight: Data = None) -> float:
        """Prepare the rows, and return the final step's score on them."""
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        return float(self._final.score(self._prepare(X), y, **weights))

    @offered_if(_transforms)
    def transform(self, X: Data) -> Any:
        """Pass the rows through every step."""
        X = self._prepare(X)
        return X if self._final is None else self._final.transform(X)

    @offered_if(_every_step_has)
    def inverse_transform(self, X: Data) -> Any:
        """Undo every step, from the last to the first."""
        for step in reversed(_active(self.steps)):
            X = step.inverse_transform(X)
        return X

    @offered_if(_every_step_has)
    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns. For what a final model sees, ask `pipeline[:-1]`."""
        for step in _active(self.steps):
            input_features = step.get_feature_names_out(input_features)
        if input_features is None:
            raise ValueError("This Pipeline has no step that knows the column names. Pass input_features.")
        return np.array(input_features, dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose for every step whether it returns a data frame ("pandas") or an array ("default")."""
        set_output_of(_active(self.steps), transform)
        return self

    @property
    def named_steps(self) -> Bunch:
        """The steps by name, as keys and as attributes."""
        return Bunch(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, key: int | str | slice) -> Any:
        if isinstance(key, slice):
            return type(self)(self.steps[key])
        return self.named_steps[key] if isinstance(key, str) else self.steps[key][1]

    @property
    def _final(self) -> Any:
        return next(iter(_active(self.steps[-1:])), None)

    @property
    def _first(self) -> Any:
        return next(iter(_active(self.steps)), None)

    @property
    def _estimator_type(self) -> str | None:
        return estimator_type(self._final)

    def _prepare(self, X: Data) -> Data:
        for step in _active(self.steps[:-1]):
            X = step.transform(X)
        return X

    def _route(self, params: dict[str, Any]) -> dict[str, dict[str, Any]]:
        """Check the steps, and sort `name__argument` values by the step that they are for."""
        self._check_members(("name", "estimator"), _SKIPPED)
        for step in _active(self.steps[:-1]):
            if not hasattr(step, "transform"):
                raise TypeError(f"{step!r} has no transform, so it can only be the last step of a Pipeline.")
        routed: dict[str, dict[str, Any]] = {name: {} for name, _ in self.steps}
        for key, value in params.items():
            name, _, argument = key.partition("__")
            if name not in routed or not argument:
                raise ValueError(
                    f"Pipeline.fit got {key!r}. Say which step it is for, as in "
                    f"{self.steps[-1][0]}__{argument or name}; the steps are {list(routed)}."
                )
            routed[name][argument] = value
        return routed

    def _all_steps(self) -> Iterator[Any]:
        for step in _active(self.steps):
            yield from step._all_steps() if isinstance(step, Pipeline) else [step]

    def __sklearn_is_fitted__(self) -> bool:
        return all(_is_fitted(step) for step in _active(self.steps)[-1:])


@portable
def make_pipeline(*steps: Any) -> Pipeline:
    """Return a Pipeline whose steps are named by their classes in lower case."""
    return Pipeline(list(zip(names_from_classes(steps), steps, strict=True)))


def _active(steps: list[tuple[str, Any]]) -> list[Any]:
    return [step for _, step in steps if step not in _SKIPPED]


def _is_fitted(step: Any) -> bool:
    if hasattr(step, "__sklearn_is_fitted__"):
        return bool(step.__sklearn_is_fitted__())
    return any(name.endswith("_") for name in vars(step))
