"""Trace a model's features back to the original columns.

As long as each feature comes from one column, mixing two prepared rows is the same as preparing their
mixture. Those steps of a pipeline then run once, and the linear model or the trees behind them are in view.
"""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.check_inputs import column_names
from pyml._core.columns import positions_among
from pyml._core.meta_estimators import transforming
from pyml._core.steps import Work, as_part
from pyml._core.types import Data, Mask
from pyml._core.wrappers import Wrapper
from pyml.base import BaseEstimator
from pyml.calibration import CalibratedClassifierCV
from pyml.compose import ColumnTransformer, TransformedTargetRegressor
from pyml.feature_selection import SelectKBest
from pyml.frozen import FrozenEstimator
from pyml.impute import SimpleImputer
from pyml.model_selection import ConformalRegressor, GridSearchCV
from pyml.model_selection._threshold import _ThresholdClassifier
from pyml.pipeline import Pipeline, _active, make_pipeline
from pyml.preprocessing import (
    DateEncoder,
    KBinsDiscretizer,
    LevelAveragingPipeline,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    StandardScaler,
)

# Each output of these comes from one input, and starts or ends with that input's name.
_BY_COLUMN = (
    DateEncoder,
    KBinsDiscretizer,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    SelectKBest,
    SimpleImputer,
    StandardScaler,
)
_MARK = re.compile("\x01(-?[0-9]+)\x01")


def take_apart(model: Any, X: Data) -> tuple[list[Any], list[int], Any]:
    """Return the first steps that keep columns apart, the column behind each output, and the rest."""
    if isinstance(model, BaseEstimator):
        model._check_fitted()
    steps, sources, rest = _peel(model, _inputs_of(model, X))
    return steps, sources if steps else list(range(X.shape[1])), rest


def has_unknown_levels(model: Any, X: Data) -> Mask:
    """Mark the rows that a `LevelAveragingPipeline` answers with an average, which its steps do not show."""
    pipeline = _innermost(model)
    if isinstance(pipeline, LevelAveragingPipeline) and (unknown := pipeline._unknown(X)).size:
        return np.asarray(unknown.any(axis=1))
    return np.zeros(len(X), bool)


def _innermost(model: Any) -> Any:
    if isinstance(model, Wrapper):
        return _innermost(model._wrapped)
    if isinstance(model, GridSearchCV):
        return _innermost(model._best())
    if isinstance(model, Pipeline) and not isinstance(model, LevelAveragingPipeline):
        return _innermost(model._first)
    return _innermost(model.estimator) if isinstance(model, FrozenEstimator) else model


def preparing(steps: list[Any], X: Data) -> Work[Data]:
    """Pass the rows through the steps."""
    for index, step in enumerate(steps):
        X = yield from as_part(transforming(step, X), index, len(steps))
    return X


def _inputs_of(model: Any, X: Data) -> list[int]:
    """Return where X has each column of the training table. A ColumnTransformer finds them by name."""
    names, learned = column_names(X), getattr(model, "feature_names_in_", None)
    if names is None or learned is None:
        return list(range(getattr(model, "n_features_in_", X.shape[1])))
    return list(positions_among(names, np.asarray(learned)).tolist())


def _peel(model: Any, inputs: list[int]) -> tuple[list[Any], list[int], Any]:
    if isinstance(model, Pipeline):
        first, *later = _active(model.steps)
        if not later:
            return _peel(first, inputs)
        if (outputs := _sources(first, inputs)) is not None:
            if isinstance(_innermost(rest := make_pipeline(*later)), LevelAveragingPipeline):
                return [first], outputs, rest
            steps, sources, rest = _peel(rest, outputs)
            return [first, *steps], sources, rest
    elif isinstance(model, FrozenEstimator):
        return _peel(model.estimator, inputs)
    elif isinstance(model, GridSearchCV):
        return _peel(model._best(), inputs)
    elif isinstance(model, ConformalRegressor | _ThresholdClassifier):
        return _peel(model._wrapped, inputs)
    elif isinstance(model, TransformedTargetRegressor):
        steps, sources, rest = _peel(model.regressor_, inputs)
        return steps, sources, model._copy_with(regressor_=rest)
    elif isinstance(model, CalibratedClassifierCV) and len(pairs := model.calibrated_classifiers_) == 1:
        steps, sources, rest = _peel(pairs[0].estimator, inputs)
        return steps, sources, model._copy_with(calibrated_classifiers_=[replace(pairs[0], estimator=rest)])
    return [], inputs, model


def _sources(step: Any, inputs: list[int]) -> list[int] | None:
    """Return the column behind each output of a step, or None if one may come from several."""
    if type(step) in _BY_COLUMN:
        names = step.get_feature_names_out([f"\x01{column}\x01" for column in inputs])
        return [int(_MARK.findall(name)[0]) for name in names]
    if type(step) is Pipeline:
        outputs: list[int] | None = inputs
        for inner in _active(step.steps):
            outputs = None if outputs is None else _sources(inner, outputs)
        return outputs
    return _sources_of_parts(step, inputs) if isinstance(step, ColumnTransformer) else None


def _sources_of_parts(step: ColumnTransformer, inputs: list[int]) -> list[int] | None:
    sources = []
    for (_, part, _), positions, width in zip(
        step.transformers_, step.input_positions_, step.output_widths_, strict=True
    ):
        own = [inputs[position] for position in positions]
        if width == 0 or len(set(own)) == 1:
            sources += own[:1] * width
        elif (outputs := own if part == "passthrough" else _sources(part, own)) is not None:
            sources += outputs
        else:
            return None
    return sources
