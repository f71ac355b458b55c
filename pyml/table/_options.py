"""The overrides of `read_table`, checked. They may come from a link, so no type is taken on trust."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from pyml.table._cells.durations import SECONDS_IN
from pyml.table._cells.kinds import name_key
from pyml.table._cells.labels import label_key
from pyml.table._table import KINDS, no_such_column


def _is_count(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and value >= 0


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


def _is_mark(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= 1 and not value.isalnum() and value not in ("\r", "\n")


def _is_encoding(value: Any) -> bool:
    try:
        io.TextIOWrapper(io.BytesIO(), value).read()
    except (LookupError, TypeError, ValueError):
        return False
    return True


def _are_cells(value: Any) -> bool:
    return all(
        isinstance(cell, str) or (isinstance(cell, int | float) and abs(cell) < math.inf)
        for cell in _as_list(value)
    )


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


Rule = tuple[Callable[[Any], bool], str]
FOR_THE_FILE: dict[str, Rule] = {
    "encoding": (_is_encoding, "the name of a text encoding, such as 'cp1252' or 'utf-16'"),
    "separator": (
        lambda value: _is_mark(value) and value not in ("'", '"'),
        r"one sign such as ',', ';' or '\t', or ' ' for runs of spaces, or '' for a single column",
    ),
    "quote": (lambda value: value in ('"', "'", ""), "a double quote, a single quote, or '' for none"),
    "escape": (lambda value: value in ("\\", ""), "a backslash, or '' for none"),
    "sheet": (lambda value: isinstance(value, str) or _is_count(value), "a sheet's name or position"),
    "skip_hidden": (_is_flag, "true or false"),
    "zero_formulas": (lambda value: value in ("missing", "zero"), "'missing' or 'zero'"),
    "header": (_is_flag, "true or false"),
    "row_names": (_is_flag, "true or false"),
    "skip_rows": (_is_count, "the number of lines above the table"),
    "skip_lines": (lambda value: all(map(_is_count, _as_list(value))), "a list of line numbers"),
}
BY_COLUMN: dict[str, Rule] = {
    "kinds": (lambda value: value in KINDS, f"one of {', '.join(KINDS)}"),
    "decimal": (lambda value: value in (".", ","), "'.' or ','"),
    "percent": (lambda value: value in ("fraction", "number"), "'fraction' or 'number'"),
    "unit": (lambda value: isinstance(value, str), "the text that follows each number, or '' for none"),
    "time_unit": (lambda value: value in list(SECONDS_IN), f"one of {', '.join(SECONDS_IN)}"),
    "minutes_first": (_is_flag, "true or false"),
    "day_first": (_is_flag, "true or false"),
    "year_first": (_is_flag, "true or false"),
    "missing": (_are_cells, "a list of texts or numbers"),
    "not_missing": (_are_cells, "a list of texts or numbers"),
    "merge_case": (_is_flag, "true or false"),
}
LISTS = ("skip_lines", "missing", "not_missing")
OTHER_COLUMNS = "*"


class Options:
    """The overrides given. One that is absent or None is left to the reader."""

    def __init__(self, overrides: Mapping[str, Any]) -> None:
        for name in overrides:
            _check_known(name)
        self._given = {name: _checked(name, value) for name, value in overrides.items() if value is not None}

    def get(self, name: str, default: Any = None) -> Any:
        return self._given.get(name, default)

    def refuse(self, names: Sequence[str], reason: str) -> None:
        for name in names:
            if name in self._given:
                raise ValueError(f"{name} does not apply, because {reason}. Leave it out.")

    def named_columns(self) -> set[str]:
        """Return the `label_key` of each column that an override names."""
        by_name = [value for value in self._given.values() if isinstance(value, dict)]
        return {label_key(column) for value in by_name for column in value if column != OTHER_COLUMNS}

    def by_column(self, columns: Sequence[str]) -> dict[str, dict[str, Any]]:
        """Return {column: {override: value}}. A column's name may be given in any letter case."""
        chosen: dict[str, dict[str, Any]] = {column: {} for column in columns}
        by_key = {name_key(column): column for column in reversed(columns)}
        for name in BY_COLUMN:
            if (value := self.get(name)) is None:
                continue
            by_name = dict(value) if isinstance(value, dict) else dict.fromkeys(columns, value)
            if OTHER_COLUMNS in by_name and OTHER_COLUMNS not in columns:
                by_name = dict.fromkeys(columns, by_name.pop(OTHER_COLUMNS)) | by_name
            for column, own in by_name.items():
                if column not in chosen and name_key(column) not in by_key:
                    raise ValueError(no_such_column(column, columns))
                chosen[column if column in chosen else by_key[name_key(column)]][name] = own
        return chosen


def merged(name: str, earlier: Any, later: Any) -> Any:
    """Combine two values of one override. Lists are joined, and else the later value wins for its columns."""
    if name in BY_COLUMN and (isinstance(earlier, dict) or isinstance(later, dict)):
        first, second = (own if isinstance(own, dict) else {OTHER_COLUMNS: own} for own in (earlier, later))
        if name not in LISTS:
            return first | second
        return {
            column: merged(name, *(own.get(column, own.get(OTHER_COLUMNS, [])) for own in (first, second)))
            for column in first | second
        }
    if name not in LISTS or earlier is None or later is None:
        return later
    return _as_list(earlier) + [item for item in _as_list(later) if item not in _as_list(earlier)]


def _check_known(name: str) -> None:
    known = [*FOR_THE_FILE, *BY_COLUMN]
    if name not in known:
        close = get_close_matches(name, known, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else f"The overrides are {', '.join(known)}."
        raise ValueError(f"There is no override {name!r}. {advice}")


def _checked(name: str, value: Any) -> Any:
    if name in BY_COLUMN and isinstance(value, Mapping):
        return {str(column): _checked_value(name, own) for column, own in value.items()}
    return _checked_value(name, "\t" if name == "separator" and value in ("tab", r"\t") else value)


def _checked_value(name: str, value: Any) -> Any:
    is_valid, expected = FOR_THE_FILE.get(name) or BY_COLUMN[name]
    if not is_valid(value):
        either = " (for all columns, or by column name)" if name in BY_COLUMN else ""
        raise ValueError(f"{name} must be {expected}{either}, but is {value!r:.60}.")
    return _as_list(value) if name in LISTS else value
