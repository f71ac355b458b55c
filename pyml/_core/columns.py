"""Column-by-column access to arrays, tables and data frames, whose columns may each hold another kind."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_grid, column_names, is_frame, is_missing
from pyml._core.types import Array, Data, Indices, Mask


def as_table(X: Data) -> Data:
    """Return a frame as it is, and anything else as a (rows, columns) array. Neither may be empty."""
    return X if is_frame(X) and min(X.shape) > 0 else as_grid(X)


def column_at(X: Data, position: int) -> Array:
    """Return one column of the result of `as_table`, in its own type."""
    column = np.asarray(X[X.columns[position]]) if is_frame(X) else X[:, position]
    if column.ndim != 1:
        raise ValueError(f"X has several columns named {X.columns[position]!r}. Give each its own name.")
    return column


def columns_of(X: Data) -> list[Array]:
    """Return every column of X, each in its own type."""
    table = as_table(X)
    return [column_at(table, position) for position in range(table.shape[1])]


def take_columns(X: Data, positions: Sequence[int]) -> Data:
    """Select columns by position from the result of `as_table`. A frame stays a frame."""
    return X[[X.columns[position] for position in positions]] if is_frame(X) else X[:, positions]


def with_column(X: Data, position: int, values: Array) -> Data:
    """Return a copy of the result of `as_table` in which one column holds other values."""
    if not is_frame(X):
        both_numeric = is_numeric(X) and is_numeric(values)
        changed = X.astype(np.result_type(X, values) if both_numeric or X.dtype == values.dtype else object)
        changed[:, position] = values
        return changed
    if hasattr(X, "isetitem"):
        frame = X.copy(deep=False)
        frame.isetitem(position, values)
        return frame
    return type(X)({name: X[name] for name in X.columns} | {X.columns[position]: values}, X.kinds)


def column_positions(X: Data, wanted: Any) -> list[int]:
    """Find columns given as a name, a position, a list of either, a slice or a mask."""
    width, names = X.shape[1], column_names(X)
    by_name = {} if names is None else {name: position for position, name in enumerate(names)}

    def find(key: Any) -> int:
        if isinstance(key, str) and key in by_name:
            return by_name[key]
        if isinstance(key, int | np.integer) and -width <= key < width:
            return int(key % width)
        known = f"its columns are {list(by_name)}" if by_name else f"it has {width} columns, without names"
        raise ValueError(f"X has no column {key!r}: {known}.")

    if isinstance(wanted, slice):
        start = find(wanted.start) if isinstance(wanted.start, str) else wanted.start
        stop = find(wanted.stop) + 1 if isinstance(wanted.stop, str) else wanted.stop
        return list(range(width)[start : stop : wanted.step])
    keys = [wanted] if np.ndim(wanted) == 0 else list(wanted)
    if keys and all(isinstance(key, bool | np.bool_) for key in keys):
        if len(keys) != width:
            raise ValueError(f"A mask of columns needs {width} values, one a column, but has {len(keys)}.")
        return [position for position, chosen in enumerate(keys) if chosen]
    return [find(key) for key in keys]


def is_numeric(values: Array) -> bool:
    """Tell whether an array's type is a boolean, whole or real number."""
    return values.dtype.kind in "biuf"


def holds_text(column: Array) -> bool:
    """Tell whether any cell of a column is text."""
    if column.dtype != object:
        return column.dtype.kind in "US"
    return any(issubclass(kind, str) for kind in set(map(type, column.tolist())))


def gaps_in(column: Array) -> Mask:
    """Mark a column's gaps, testing each distinct value once rather than every cell."""
    if column.dtype != object:
        return is_missing(column)
    cells = column.tolist()
    _, gaps = _values_and_gaps(cells)
    return np.fromiter(map(set(gaps).__contains__, cells), bool, len(cells))


def levels_of(column: Array) -> tuple[Array, Indices]:
    """Return a column's sorted distinct values, and each row's position among them.

    Gaps of every spelling (None, NaN, NaT) make one level, which comes last.
    """
    if column.dtype != object:
        levels, codes = np.unique(column, return_inverse=True)
        return levels, codes.astype(np.intp, copy=False)
    cells = column.tolist()
    values, gaps = _values_and_gaps(cells)
    try:
        values.sort()
    except TypeError:
        raise ValueError("A column mixes text and numbers. Make all its values one or the other.") from None
    position = {value: code for code, value in enumerate(values)} | dict.fromkeys(gaps, len(values))
    if gaps:
        values.append(None if gaps[0] is None else np.nan)
    return _objects(values), np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))


def positions_among(known: Array, values: Array) -> Indices:
    """Return where each value stands among the `known` levels, or -1. Any gap matches any other."""
    position = {level: index for index, level in enumerate(_with_none_for_gaps(known))}
    return np.array([position.get(value, -1) for value in _with_none_for_gaps(values)], dtype=np.intp)


def _with_none_for_gaps(values: Array) -> list[Any]:
    # Dates of different precision are equal as NumPy scalars, but not once they are Python objects.
    cells = (values.astype("datetime64[us]") if values.dtype.kind == "M" else values).astype(object)
    cells[is_missing(values)] = None
    return list(cells)


def _values_and_gaps(cells: list[Any]) -> tuple[list[Any], list[Any]]:
    try:
        distinct = _objects(list(dict.fromkeys(cells)))
    except TypeError as error:
        raise TypeError(f"Each cell of the argument must be a string or a number ({error}).") from None
    missing = is_missing(distinct)
    return list(distinct[~missing]), list(distinct[missing])


def _objects(values: list[Any]) -> Array:
    return np.fromiter(values, dtype=object, count=len(values))
