"""Dates into the numbers that carry their trend and their seasons."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any

import numpy as np

from pyml._core.check_params import check_choice
from pyml._core.columns import columns_of, gaps_in
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Floats
from pyml.base import TransformerMixin

_DAY, _HOUR, _MONTH = np.timedelta64(1, "D"), np.timedelta64(1, "h"), np.timedelta64(1, "M")
_A_MONDAY = np.datetime64("2001-01-01")

# Each takes the dates and the column's earliest training date. Dividing durations turns NaT into NaN.
_PARTS: dict[str, Callable[[Array, Any], Any]] = {
    "days": lambda dates, start: (dates - start) / _DAY,
    "year": lambda dates, _: (dates.astype("M8[Y]") - np.datetime64("2000")) / np.timedelta64(1, "Y") + 2000,
    "month": lambda dates, _: (dates.astype("M8[M]") - dates.astype("M8[Y]")) / _MONTH + 1,
    "day": lambda dates, _: (dates.astype("M8[D]") - dates.astype("M8[M]")) / _DAY + 1,
    "weekday": lambda dates, _: (dates.astype("M8[D]") - _A_MONDAY) / _DAY % 7,
    "hour": lambda dates, _: (dates - dates.astype("M8[D]")) / _HOUR,
}


class DateEncoder(TransformerMixin):
    """Turn each column of dates into numeric parts. scikit-learn has no counterpart.

    The parts are "days" (elapsed since the column's earliest training date), "year", "month" (1 to 12),
    "day" (of the month), "weekday" (Monday is 0) and "hour" (14:30 is 14.5). `parts` lists those wanted;
    "auto" takes the days, and those of month, weekday and hour that vary in training. A gap gives NaN in
    every part. Columns hold datetime64, or Python dates and times, which are read by their own clock.

    Fitted: `parts_` (a list of parts for each column) and `starts_` (the earliest dates, as ISO text).
    """

    _allows_missing = True

    def __init__(self, parts: Any = "auto") -> None:
        self.parts = parts

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        if not (isinstance(self.parts, list | tuple) and self.parts) and self.parts != "auto":
            raise ValueError(f"parts must be 'auto' or a list from {list(_PARTS)}, but is {self.parts!r}.")
        columns = columns_of(X)
        self._remember_columns(X, len(columns))
        self.starts_: list[str] = []
        self.parts_: list[list[str]] = []
        for name, column in zip(self._input_names(), columns, strict=True):
            dates = _as_dates(column, name)
            dates = dates[~np.isnat(dates)]
            self.starts_.append(str(dates.min() if len(dates) else _A_MONDAY))
            self.parts_.append(self._choose_parts(dates))
            yield Step(len(self.parts_) / len(columns))

    def transform(self, X: Data) -> Floats:
        """Return the parts of each row's dates: (rows, parts of all columns)."""
        self._check_fitted()
        columns = columns_of(X)
        self._check_columns(X, len(columns))
        encoded = []
        for index, name in enumerate(self._input_names()):
            dates, start = _as_dates(columns[index], name), np.datetime64(self.starts_[index])
            with np.errstate(invalid="ignore"):
                encoded += [_PARTS[part](dates, start) for part in self.parts_[index]]
        return np.column_stack(encoded)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns, as "column_part"."""
        columns = zip(self._input_names(input_features), self.parts_, strict=True)
        return np.array([f"{name}_{part}" for name, parts in columns for part in parts], dtype=object)

    def _choose_parts(self, dates: Array) -> list[str]:
        if not isinstance(self.parts, str):
            return [check_choice("Each of parts", part, _PARTS) for part in self.parts]
        seasons = ("month", "weekday", "hour") if len(dates) else ()
        return ["days", *(part for part in seasons if np.ptp(_PARTS[part](dates, None)) > 0)]


def _as_dates(column: Array, name: str) -> Array:
    if column.dtype.kind == "M":
        return column.astype("M8[s]", copy=False)
    present = ~gaps_in(column)
    cells = column[present].tolist()
    for cell in cells:
        if not isinstance(cell, date | np.datetime64):
            raise ValueError(
                f"Column {name!r} must hold dates, but holds {cell!r}. Read the file with pyml.read_table, "
                "or convert the column to datetime64."
            )
    dates = np.full(len(column), "NaT", dtype="M8[s]")
    dates[present] = [cell.replace(tzinfo=None) if isinstance(cell, datetime) else cell for cell in cells]
    return dates
