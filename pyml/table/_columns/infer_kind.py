"""Which kind a column is, and its values as that kind."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Mask
from pyml._core.wording import counted, listed
from pyml.table._cells.dates import is_date
from pyml.table._cells.kinds import MARKERS
from pyml.table._cells.numbers import as_number, is_number
from pyml.table._columns.column import Column
from pyml.table._columns.dates import note_day_numbers, read_dates
from pyml.table._columns.labels import markers_among_labels, read_labels
from pyml.table._columns.numbers import drop_unit, note_stand_ins, read_numbers
from pyml.table._messages import MOST_LISTED, all_quoted, on_lines, quoted

Choice = TypeVar("Choice")
CELLS_SAMPLED = 60
MOST_UNREADABLE = 0.1
GAP_OF: dict[str, Any] = {"number": np.nan, "date": np.datetime64("NaT", "s"), "category": None, "text": None}
_CODE = re.compile(r"^(?:0\d+|\d{16,})$", re.MULTILINE)
_TWO_YEARS = re.compile(r"(\d{4})[-/](\d\d)")
_NAMED_LIKE_A_DATE = re.compile(r"date|datum|fecha|day|birth", re.IGNORECASE)


@dataclass(frozen=True)
class Habits:
    """What the rest of the file says about a column that could be read in two ways."""

    decimal: str | None = None
    day_first: bool | None = None
    year_first: bool | None = None
    is_continental: bool = False  # semicolons or decimal commas, which go with dates that start with the day
    is_workbook: bool = False


def unanimous(verdict: Callable[[str], Choice | None], cells: Iterable[str]) -> Choice | None:
    verdicts = set(map(verdict, cells)) - {None}
    return verdicts.pop() if len(verdicts) == 1 else None


def read_column(column: Column, habits: Habits) -> Work[tuple[Array, str]]:
    """Return a column's values and kind, leaving in `column` its notes and the overrides taken."""
    declared = [_as_text(value) for value in column.given.get("missing", [])]
    kept = {_as_text(value) for value in column.given.get("not_missing", [])}
    is_gap = column.among(["", *declared])
    yield Step(0.0)
    is_marker = column.among(MARKERS - kept) & ~is_gap
    is_value = ~is_gap & ~is_marker
    given = column.given.get("kinds")
    yield Step(0.0)
    if given in (None, "number") and (yield from drop_unit(column, is_value)):
        given = "number"
    kind: str = given or _likely_kind(column, is_value, is_marker)
    values = None
    if kind in ("number", "date"):
        values = yield from _read_measurements(column, is_value, kind, habits)
    if values is None:
        is_marker = markers_among_labels(column, is_marker, is_value)
        is_value = ~is_gap & ~is_marker
        values, kind = yield from read_labels(column, is_value, given)
    yield Step(0.0)
    if is_marker.any():
        _note_markers(column, is_marker, kind)
    by_spelling = np.full(len(is_value), GAP_OF[kind], dtype=values.dtype)
    by_spelling[is_value] = values
    if kind == "number":
        by_spelling[np.isin(by_spelling, _declared_numbers(column, declared))] = np.nan
        note_stand_ins(column, by_spelling[column.codes])
        if given is None and _NAMED_LIKE_A_DATE.search(column.name):
            note_day_numbers(column, by_spelling)
    if not is_value.any():
        column.note("there are no values.")
    return by_spelling[column.codes], kind


def _as_text(value: str | float) -> str:
    return str(value).strip().lower()


def _declared_numbers(column: Column, declared: list[str]) -> list[float]:
    """Return the numbers declared missing, so that -200 also covers -200,0."""
    marks = [
        column.taken.get("decimal", ".") if isinstance(value, str) else "."
        for value in column.given.get("missing", [])
    ]
    numbers = zip(declared, map(as_number, declared, marks), strict=True)
    # A dash that is declared missing says nothing of the zeros written as digits.
    return [number for text, number in numbers if number is not None and any(map(str.isdigit, text))]


def _likely_kind(column: Column, is_value: Mask, is_marker: Mask) -> str:
    """Return number or date if half of some evenly spread rows are such, and else category."""
    codes = column.codes[is_value[column.codes]]
    if len(codes) == 0:
        words = {marker.lower() for marker in column.select(is_marker)}
        return "category" if words & {"none", "unknown"} else "number"
    spread = np.linspace(0, len(codes) - 1, min(len(codes), CELLS_SAMPLED)).astype(np.intp)
    sample = [column.spellings[code] for code in codes[spread]]
    if len(set(sample)) > 1 and all(map(_is_season, sample)):
        return "category"
    if _NAMED_LIKE_A_DATE.search(column.name) and all(map(is_date, sample)):
        return "date"
    if 2 * sum(map(is_number, sample)) >= len(sample):
        return "category" if _holds_codes(column, is_value, sample) else "number"
    return "date" if 2 * sum(map(is_date, sample)) >= len(sample) else "category"


def _is_season(cell: str) -> bool:
    """Tell whether a cell names two years running, as 2008-09 does, which also reads as a September."""
    years = _TWO_YEARS.fullmatch(cell)
    return years is not None and (int(years[1]) + 1) % 100 == int(years[2])


def _holds_codes(column: Column, is_value: Mask, sample: list[str]) -> bool:
    """Tell whether digits would be lost in numbers, as from the postcode 02134 or a 20-digit id."""
    if any(is_number(cell) and not cell.isalnum() for cell in sample):
        return False
    codes = _CODE.findall("\n".join(column.select(is_value)))
    example = next((code for code in codes if code[0] == "0" or float(code) >= 2**53), None)
    if example is not None:
        sentence = f"read as labels, because a number would not keep every digit of {quoted(example)}."
        column.offer(sentence, "Read numbers", kinds="number")
    return example is not None


def _read_measurements(column: Column, is_value: Mask, kind: str, habits: Habits) -> Work[Array | None]:
    """Return the values as numbers or dates, or None if the kind is a guess that too many cells belie."""
    cells = column.select(is_value)
    if kind == "number":
        has_commas = habits.is_continental and any("," in cell for cell in cells)
        likely_mark = "," if has_commas else "."
        values = yield from read_numbers(column, cells, habits.decimal, likely_mark, habits.is_workbook)
    else:
        values = yield from read_dates(
            column, cells, habits.day_first, habits.year_first, habits.is_continental
        )
    is_unread = is_value.copy()
    is_unread[is_value] = np.isnan(values)
    if not is_unread.any():
        return values
    lines = column.lines_of(is_unread)
    examples = [column.spellings[code] for code in column.codes[is_unread[column.codes]][:MOST_LISTED]]
    where = listed(
        [f"{quoted(cell)} on line {line}" for cell, line in zip(examples, lines, strict=False)], MOST_LISTED
    )
    where += f" and {len(lines) - len(examples):,} more" if len(lines) > len(examples) else ""
    is_guess = "kinds" not in column.given and "unit" not in column.taken
    if is_guess and _are_labels(column, values, is_value, is_unread):
        column.notes.clear()
        column.taken.clear()
        sentence = f"read as labels, because it holds other things than {kind}s: {where}."
        column.offer(sentence, f"Read {kind}s, with gaps for the rest", lines, kinds=kind)
        return None
    sentence = f"left a gap for {counted(len(lines), 'cell')} with no readable {kind}: {where}."
    column.offer(sentence, "Read labels", lines, kinds="category")
    return values


def _are_labels(column: Column, values: Array, is_value: Mask, is_unread: Mask) -> bool:
    """Tell a few slips among measurements from a mixed column, or from a scale like 1, 2, 3+."""
    n_unread, n_values = column.n_rows(is_unread), column.n_rows(is_value)
    if n_unread == 1:
        return n_values < 3
    is_repeated = n_unread > max(0.02 * n_values, 2 * len(set(column.select(is_unread))))
    is_scale = is_repeated and len(np.unique(values)) <= 10
    return is_scale or n_unread > MOST_UNREADABLE * n_values


def _note_markers(column: Column, is_marker: Mask, kind: str) -> None:
    markers, lines = list(dict.fromkeys(column.select(is_marker))), column.lines_of(is_marker)
    sentence = f"read {all_quoted(markers)} as missing, on {on_lines(lines)}."
    if kind in ("number", "date"):
        column.note(sentence, lines)
    else:
        column.offer(sentence, "Keep it as a label", lines, not_missing=markers)
