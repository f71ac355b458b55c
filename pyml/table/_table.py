"""Named columns of equal length, each of one kind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike

from pyml._core.check_inputs import is_missing
from pyml._core.types import Array, Data, Indices

KINDS = ("number", "category", "date", "text")


class Table:
    """Columns by name, each a `number`, a `category`, a `date` or free `text`.

    `table[name]` is an array: float64 with NaN for numbers, datetime64[s] with NaT for dates, and str
    objects with None for the rest. Tables share their arrays with the tables made from them.

    A table from `read_table` also has `notes` (what was guessed, changed or skipped), `lines` (each row's
    line in the file) and `reading` (the value taken for each override).
    """

    def __init__(
        self,
        columns: Mapping[str, Data],
        kinds: Mapping[str, str] | None = None,
        notes: Iterable[str] = (),
        *,
        lines: Indices | None = None,
        reading: Mapping[str, Any] | None = None,
    ) -> None:
        self._arrays: dict[str, Array] = {}
        self.kinds: dict[str, str] = {}
        for name, values in columns.items():
            self._arrays[name], self.kinds[name] = _typed(name, values, (kinds or {}).get(name))
        lengths = {len(array) for array in self._arrays.values()}
        if len(lengths) > 1:
            raise ValueError(f"The columns must be equally long, but have {sorted(lengths)} values.")
        self._n_rows = max(lengths, default=0)
        self.notes = list(notes)
        self.lines = lines
        self.reading = dict(reading or {})

    @property
    def columns(self) -> list[str]:
        return list(self._arrays)

    @property
    def shape(self) -> tuple[int, int]:
        return self._n_rows, len(self._arrays)

    def __len__(self) -> int:
        return self._n_rows

    def __sizeof__(self) -> int:
        """Count the columns too. By this size, Dask decides to send a table once and not with each task."""
        return super().__sizeof__() + sum(array.nbytes for array in self._arrays.values())

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    @overload
    def __getitem__(self, key: str) -> Array: ...
    @overload
    def __getitem__(self, key: list[str]) -> "Table": ...
    def __getitem__(self, key: str | list[str]) -> "Array | Table":
        if isinstance(key, str):
            return self._column(key)
        if not isinstance(key, Iterable):
            raise TypeError("Index a table by a column name or a list of names. For rows, use take.")
        return self._with({name: self._column(name) for name in key}, self._n_rows, self.lines)

    def take(self, rows: Indices | Sequence[int]) -> "Table":
        """Return the rows at these positions, or those that a mask marks."""
        positions = np.asarray(rows) if len(rows) else np.empty(0, np.intp)
        arrays = {name: array[positions] for name, array in self._arrays.items()}
        n_rows = int(np.count_nonzero(positions)) if positions.dtype == bool else len(positions)
        return self._with(arrays, n_rows, None if self.lines is None else self.lines[positions])

    def drop(self, names: str | Iterable[str]) -> "Table":
        """Return the table without these columns."""
        dropped = self[[names] if isinstance(names, str) else list(names)].kinds
        return self[[name for name in self._arrays if name not in dropped]]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        """Give (rows, columns): float64 if every column is a number, else objects."""
        if copy is False:
            raise ValueError("A table is stored by column, so it cannot become one array without a copy.")
        all_numbers = all(kind == "number" for kind in self.kinds.values())
        grid = np.empty(self.shape, dtype=np.float64 if all_numbers else object)
        for position, array in enumerate(self._arrays.values()):
            grid[:, position] = array
        return grid if dtype is None else grid.astype(dtype, copy=False)

    def __repr__(self) -> str:
        width = max((len(name) for name in self._arrays), default=0)
        described = [
            f"  {name:{width}}  {self.kinds[name]:8}  {_first_values(array)}"
            for name, array in list(self._arrays.items())[:30]
        ]
        more = ["  ..."] if len(self._arrays) > len(described) else []
        return "\n".join([f"Table of {len(self):,} rows and {self.shape[1]:,} columns", *described, *more])

    def _column(self, name: str) -> Array:
        if name not in self._arrays:
            raise KeyError(no_such_column(name, self.columns))
        return self._arrays[name]

    def _with(self, arrays: dict[str, Array], n_rows: int, lines: Indices | None) -> "Table":
        return unchecked_table(arrays, self.kinds, n_rows, self.notes, lines, self.reading)


def unchecked_table(
    arrays: dict[str, Array],
    kinds: Mapping[str, str],
    n_rows: int,
    notes: Iterable[str],
    lines: Indices | None,
    reading: Mapping[str, Any],
) -> Table:
    """Build a table from arrays that already have the form of their kinds."""
    table = Table({}, notes=notes, lines=lines, reading=reading)
    table._arrays, table._n_rows = arrays, n_rows
    table.kinds = {name: kinds[name] for name in arrays}
    return table


def no_such_column(name: object, names: Sequence[str]) -> str:
    """Word the error for an unknown column, with the nearest name or else the first few."""
    by_folded = {known.casefold(): known for known in names}
    if close := get_close_matches(str(name).casefold(), by_folded, n=1):
        return f"There is no column {name!r}. Did you mean {by_folded[close[0]]!r}?"
    listed = ", ".join(map(repr, names[:20])) + (", ..." if len(names) > 20 else "")
    return f"There is no column {name!r}. The columns are {listed}."


def _typed(name: str, values: Data, kind: str | None) -> tuple[Array, str]:
    """Return a column in the form that its kind promises, and the kind."""
    is_list_of_text = isinstance(values, list | tuple) and any(isinstance(cell, str) for cell in values)
    array = np.asarray(values, dtype=object if is_list_of_text else None)
    if array.ndim != 1:
        raise ValueError(f"Column {name!r} must hold one value a row, but has shape {array.shape}.")
    kind = kind or _kind_of(array)
    if kind not in KINDS:
        raise ValueError(f"The kind of {name!r} must be one of {', '.join(KINDS)}, but is {kind!r}.")
    if kind in ("number", "date"):
        return array.astype(np.float64 if kind == "number" else "datetime64[s]", copy=False), kind
    if array.dtype == object and set(map(type, array)) <= {str, type(None)}:
        return array, kind
    labels = np.array([str(cell) for cell in array.tolist()], dtype=object)
    labels[is_missing(array)] = None
    return labels, kind


def _kind_of(array: Array) -> str:
    if array.dtype == object:
        types = set(map(type, array)) - {type(None)}
        is_number = types and all(issubclass(t, int | float | np.number) and t is not bool for t in types)
        return "number" if is_number else "category"
    return {"f": "number", "i": "number", "u": "number", "M": "date"}.get(array.dtype.kind, "category")


def _first_values(array: Array) -> str:
    shown = [f"{cell:g}" if isinstance(cell, float) else str(cell)[:24] for cell in array[:4]]
    return ", ".join(shown) + (", ..." if len(array) > 4 else "")
