"""Fill the gaps in columns."""

from numbers import Real
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_grid, as_matrix, is_missing
from pyml._core.check_params import check_choice, check_flag
from pyml._core.columns import columns_of, gaps_in, holds_text, is_numeric, levels_of
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Indices, Mask
from pyml.base import TransformerMixin

__all__ = ["SimpleImputer"]


class SimpleImputer(TransformerMixin):
    """Fill each column's gaps with one value learned from its training rows.

    `strategy` is "mean" or "median" for numbers, or "most_frequent" (a tie goes to the smallest) or
    "constant" for text too. The constant is `fill_value`: by default 0 in a column of numbers and
    "missing_value" in one of text. NaN and None are always gaps; `missing_values` names one more marker,
    such as -200. `add_indicator` appends a 0/1 column for each column that had gaps in training.

    A column that is all gaps in training is left out with a warning, unless `keep_empty_features` fills it
    with the constant.

    Fitted: `statistics_` (columns,), the value that fills each column, NaN for one left out; and
    `indicated_columns_`, the positions of the columns that have an indicator.
    """

    _allows_missing = True

    def __init__(
        self,
        *,
        missing_values: Any = np.nan,
        strategy: str = "mean",
        fill_value: Any = None,
        add_indicator: bool = False,
        keep_empty_features: bool = False,
    ) -> None:
        self.missing_values = missing_values
        self.strategy = strategy
        self.fill_value = fill_value
        self.add_indicator = add_indicator
        self.keep_empty_features = keep_empty_features

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_choice("strategy", self.strategy, ("mean", "median", "most_frequent", "constant"))
        check_flag("add_indicator", self.add_indicator)
        check_flag("keep_empty_features", self.keep_empty_features)
        columns = columns_of(X)
        self._remember_columns(X, len(columns))
        fills, had_gaps = [], []
        for name, column in zip(self._input_names(), columns, strict=True):
            gaps = self._gaps(column)
            fills.append(self._fill_for(column[~gaps], f"Column {name!r}"))
            had_gaps.append(bool(self.add_indicator and gaps.any()))
            yield Step(len(fills) / len(columns))
        all_numbers = all(isinstance(fill, Real | np.bool_) for fill in fills)
        self.statistics_: Array = np.array(fills, dtype=np.float64 if all_numbers else object)
        self.indicated_columns_: Indices = np.flatnonzero(had_gaps)

    def transform(self, X: Data) -> Array:
        """Return the rows with their gaps filled: float64, or objects where a column holds text."""
        self._check_fitted()
        grid = as_grid(X)
        self._check_columns(X, grid.shape[1])
        gaps = self._gaps(grid.ravel()).reshape(grid.shape)
        filled = np.where(gaps, self.statistics_, grid if is_numeric(grid) else grid.astype(object))
        if (left_out := is_missing(self.statistics_)).any():
            filled = filled[:, ~left_out]
        if is_numeric(self.statistics_) and filled.size:
            filled = as_matrix(filled)
        return np.hstack([filled, 1.0 * gaps[:, self.indicated_columns_]]) if self.add_indicator else filled

    def inverse_transform(self, X: Data) -> Array:
        """Put back the gaps that the indicator columns mark. This needs `add_indicator`."""
        width, grid = len(self.get_feature_names_out()), as_grid(X)
        if not self.add_indicator or grid.shape[1] != width:
            raise ValueError(
                "inverse_transform needs the whole output of an imputer with add_indicator=True."
            )
        kept, marked = ~is_missing(self.statistics_), self.indicated_columns_
        kind = np.float64 if is_numeric(grid) and isinstance(self.missing_values, Real) else object
        original = np.full((len(grid), len(kept)), self.missing_values, dtype=kind)
        original[:, kept], indicators = np.split(grid, [np.count_nonzero(kept)], axis=1)
        original[:, marked] = np.where(indicators == 1, self.missing_values, original[:, marked])
        return original

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the columns kept, and then "missingindicator_column" for each indicator."""
        names = np.array(self._input_names(input_features), dtype=object)
        indicators = [f"missingindicator_{name}" for name in names[self.indicated_columns_]]
        return np.array([*names[~is_missing(self.statistics_)], *indicators], dtype=object)

    def _gaps(self, cells: Array) -> Mask:
        gaps = gaps_in(cells)
        if not is_missing(np.array([self.missing_values], dtype=object))[0]:
            gaps[~gaps] = cells[~gaps] == self.missing_values
        return gaps

    def _fill_for(self, values: Array, name: str) -> Any:
        """Return what fills the gaps of a column with these known values."""
        if values.dtype.kind in "mM":
            raise ValueError(f"{name} holds dates or durations. Turn them into numbers with DateEncoder.")
        averages = self.strategy in ("mean", "median")
        if len(values) == 0:
            if self.keep_empty_features:
                return self._constant(not (averages or is_numeric(values)), name)
            warn(f"{name} has no values, and is left out. Set keep_empty_features=True to keep it.")
            return np.nan
        text = holds_text(values)
        if averages or not text:
            values = as_matrix(values[:, None], name)[:, 0]
        if self.strategy == "constant":
            return self._constant(text, name)
        if self.strategy == "most_frequent":
            levels, codes = levels_of(values)
            return levels[np.bincount(codes).argmax()]
        return values.mean() if self.strategy == "mean" else np.median(values)

    def _constant(self, for_text: bool, name: str) -> Any:
        if self.strategy != "constant" or self.fill_value is None:
            return "missing_value" if for_text else 0.0
        if not isinstance(self.fill_value, str | Real) or self.fill_value != self.fill_value:
            raise ValueError(f"fill_value must be a number or text, but is {self.fill_value!r}.")
        if isinstance(self.fill_value, str) and not for_text:
            raise ValueError(f"{name} holds numbers, so fill_value must be one too, not {self.fill_value!r}.")
        return self.fill_value
