"""What a model would predict, on average, if every row had the same value in a column."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np

from pyml._core.bunch import Bunch
from pyml._core.check_inputs import as_targets, as_vector, as_weights
from pyml._core.check_params import check_choice, check_count, check_number
from pyml._core.columns import (
    as_table,
    column_at,
    column_positions,
    gaps_in,
    holds_text,
    levels_of,
    with_column,
)
from pyml._core.meta_estimators import RESPONSES, by_class, first_method
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Work, as_part, run
from pyml._core.types import Array, Data, Floats
from pyml.base import estimator_type, predicting


@portable
def partial_dependence(
    estimator: Any,
    X: Data,
    features: Any,
    *,
    sample_weight: Data = None,
    categorical_features: Any = None,
    response_method: str = "auto",
    percentiles: tuple[float, float] = (0.05, 0.95),
    grid_resolution: int = 100,
    custom_values: Mapping[Any, Data] | None = None,
    kind: str = "average",
) -> Bunch:
    """Set some columns of every row to each point of a grid, and average a fitted model's answers.

    `features` gives the columns, usually one or two, by name or position. The grid of a column of numbers
    or dates has `grid_resolution` even steps between its `percentiles`, or its distinct values if they are
    fewer. That of a column of text, or of one listed in `categorical_features`, has its levels. Gaps are no
    part of a grid. `custom_values` gives your own grid for any column. `sample_weight` weighs the average.

    A classifier's answer is its `response_method`: "predict_proba", "decision_function", "predict" (1 for
    the class and 0 for the rest), or "auto" for the first of these that it has. There is an output for each
    class, or only for the later one of two; a regressor has one.

    The result has `grid_values` (an array for each column) and, as `kind` says, the "average" (outputs,
    *grid), each row's "individual" curve (outputs, rows, *grid), or "both".
    """
    table = as_table(X)
    grids = grids_for(table, features, categorical_features, percentiles, grid_resolution, custom_values)
    return run(tracing_dependence(estimator, table, grids, response_method, sample_weight, kind))


def grids_for(
    X: Data,
    features: Any,
    categorical_features: Any = None,
    percentiles: tuple[float, float] = (0.05, 0.95),
    grid_resolution: int = 100,
    custom_values: Mapping[Any, Data] | None = None,
) -> dict[int, Array]:
    """Return the values to try in each of the `features`, by the column's position."""
    table = as_table(X)
    positions = column_positions(table, features)
    if not 0 < len(positions) == len(set(positions)):
        raise ValueError(f"features must name at least one column, each once, but is {features!r}.")
    if np.shape(percentiles) != (2,):
        raise ValueError(f"percentiles must be a pair (low, high), but is {percentiles!r}.")
    low = check_number("The low end of percentiles", percentiles[0], at_least=0)
    shares = low, check_number("The high end of percentiles", percentiles[1], above=low, at_most=1)
    size = check_count("grid_resolution", grid_resolution, at_least=2)
    categorical = [] if categorical_features is None else column_positions(table, categorical_features)
    custom = {column_positions(table, key)[0]: values for key, values in (custom_values or {}).items()}
    return {
        position: as_vector(custom[position], name="custom_values")
        if position in custom
        else _grid(column_at(table, position), position in categorical, shares, size)
        for position in positions
    }


def tracing_dependence(
    estimator: Any,
    X: Data,
    grids: Mapping[int, Array],
    response_method: str = "auto",
    sample_weight: Data = None,
    kind: str = "average",
) -> Work[Bunch]:
    """Do `partial_dependence` with pauses, on the result of `grids_for`."""
    check_choice("kind", kind, ("average", "individual", "both"))
    table, method = as_table(X), _method_of(estimator, response_method)
    weights = as_weights(sample_weight, len(table))
    points = list(product(*(range(len(grid)) for grid in grids.values())))
    averages, curves = [], []
    for index, point in enumerate(points):
        changed = table
        for (position, grid), place in zip(grids.items(), point, strict=True):
            changed = with_column(changed, position, grid[np.full(len(table), place)])
        answer = yield from as_part(predicting(estimator, changed, method), index, len(points))
        outputs = _outputs(estimator, np.asarray(answer), method)
        averages.append(np.average(outputs, axis=1, weights=weights))
        if kind != "average":
            curves.append(outputs)
    result, shape = Bunch(grid_values=list(grids.values())), [len(grid) for grid in grids.values()]
    for name, parts in {"average": averages, "individual": curves}.items():
        if kind in (name, "both"):
            result[name] = np.stack(parts, axis=-1).reshape(*parts[0].shape, *shape)
    return result


def _method_of(estimator: Any, response_method: str) -> str:
    task = estimator_type(estimator)
    if task not in ("classifier", "regressor"):
        raise ValueError(f"Partial dependence needs a classifier or a regressor, not {estimator!r}.")
    methods = RESPONSES if task == "classifier" else ("predict",)
    check_choice("response_method", response_method, ("auto", *methods))
    return first_method(estimator, methods if response_method == "auto" else (response_method,))


def _outputs(estimator: Any, answer: Array, method: str) -> Floats:
    """Return a model's answer as (outputs, rows)."""
    if estimator_type(estimator) == "regressor":
        return answer.reshape(1, -1)
    outputs = by_class(answer, method, estimator.classes_, estimator.classes_).T
    return outputs[1:] if len(outputs) == 2 else outputs


def _grid(column: Array, categorical: bool, shares: tuple[float, float], size: int) -> Array:
    values = column[~gaps_in(column)]
    if len(values) == 0:
        raise ValueError("A column in features holds only gaps. Choose another, or give custom_values.")
    levels = levels_of(values)[0]
    if categorical or holds_text(levels) or len(levels) < size:
        return levels
    if values.dtype.kind == "M":
        seconds = _even_steps(values.astype("M8[s]").astype(np.int64).astype(np.float64), shares, size)
        return seconds.astype(np.int64).astype("M8[s]")
    return _even_steps(as_targets(values, name="A column in features"), shares, size)


def _even_steps(values: Floats, shares: tuple[float, float], size: int) -> Floats:
    """Step between two quantiles, or over the whole range where most values are one and the same."""
    ordered = np.sort(values)
    # Cunnane's rule, as in scikit-learn: the i-th smallest of n values stands at (i − 0.4) / (n + 0.2).
    low, high = np.interp(shares, (np.arange(len(values)) + 0.6) / (len(values) + 0.2), ordered)
    return np.linspace(low, high, size) if low < high else np.linspace(ordered[0], ordered[-1], size)
