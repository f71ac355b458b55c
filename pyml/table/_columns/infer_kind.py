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
from pyml.table._columns.codes import (
    are_seasons,
    holds_choice_lists,
    holds_codes_like_dates,
    holds_digit_codes,
)
from pyml.table._columns.column import Column
from pyml.table._columns.dates import note_day_numbers, read_dates
from pyml.table._columns.durations import holds_durations, read_durations
from pyml.table._columns.labels import markers_among_labels, read_labels
from pyml.table._columns.numbers import drop_unit, note_stand_ins, read_numbers
from pyml.table._messages import MOST_LISTED, all_quoted, on_lines, quoted

Choice = TypeVar("Choice")
CELLS_SAMPLED = 60
MOST_UNREADABLE = 0.1
GAP_OF: dict[str, Any] = {"number": np.nan, "date": np.datetime64("NaT", "s"), "category": None, "text": None}
NAMED_LIKE_A_DATE = re.compile(r"date|datum|fecha|day|birth|^dob$", re.IGNORECASE)
# These may as well name amounts, so they earn an offer and no more.
_NAMED_LIKE_AN_EVENT = re.compile(
    r"time|stamp|month|week|period|when|since|until|deadline|expir|born|sign.?up|ed(?:[ _]?(?:at|on))?$"
    r"|[ _](?:at|on)$|(?<![a-z])(?:start|end|from|to|due|dt|data|tag|jour|dato)(?![a-z])|日",
    re.IGNORECASE,
)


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
    sample = _sample_of(column, is_value)
    is_timed = given in (None, "number") and holds_durations(column, sample)
    kind: str = "number" if is_timed else given or _likely_kind(column, is_value, is_marker, sample, habits)
    values = None
    if kind in ("number", "date"):
        read = (
            read_durations(column, column.select(is_value))
            if is_timed
            else read_values(column, is_value, kind, habits)
        )
        values = _unless_labels(column, (yield from read), is_value, kind)
    if values is None:
        is_marker = markers_among_labels(column, is_marker, is_value)
        is_value = ~is_gap & ~is_marker
        values, kind = yield from read_labels(column, is_value, given)
    yield Step(0.0)
    if is_marker.any():
        note_markers(column, is_marker, kind)
    by_spelling = np.full(len(is_value), GAP_OF[kind], dtype=values.dtype)
    by_spelling[is_value] = values
    if kind == "number":
        by_spelling[np.isin(by_spelling, _declared_numbers(column, declared))] = np.nan
        note_stand_ins(column, by_spelling[column.codes])
        if given is None:
            note_day_numbers(column, by_spelling, is_named_like_a_time(column.name))
    if not is_value.any():
        column.note("there are no values.")
    return by_spelling[column.codes], kind


def is_named_like_a_time(name: str) -> bool:
    return bool(NAMED_LIKE_A_DATE.search(name) or _NAMED_LIKE_AN_EVENT.search(name))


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


def _sample_of(column: Column, is_value: Mask) -> list[str]:
    """Return the cells of some evenly spread rows."""
    codes = column.codes[is_value[column.codes]]
    spread = np.linspace(0, len(codes) - 1, min(len(codes), CELLS_SAMPLED)).astype(np.intp)
    return [column.spellings[code] for code in codes[spread]]


def _likely_kind(column: Column, is_value: Mask, is_marker: Mask, sample: list[str], habits: Habits) -> str:
    """Return number or date if half of the sample are such, and else category."""
    if not sample:
        words = {marker.lower() for marker in column.select(is_marker)}
        return "category" if words & {"none", "unknown"} else "number"
    if are_seasons(sample) or holds_choice_lists(column, is_value, sample, habits.decimal):
        return "category"
    is_named_like_a_date = NAMED_LIKE_A_DATE.search(column.name)
    if is_named_like_a_date and all(map(is_date, sample)):
        return "date"
    if 2 * sum(map(is_number, sample)) >= len(sample):
        return "category" if holds_digit_codes(column, is_value, sample) else "number"
    if 2 * sum(map(is_date, sample)) < len(sample):
        return "category"
    return "category" if not is_named_like_a_date and holds_codes_like_dates(column, sample) else "date"


def read_values(column: Column, is_value: Mask, kind: str, habits: Habits) -> Work[Array]:
    """Return the values as numbers or dates, with NaN or NaT for those that are not."""
    if kind == "date":
        cells = column.select(is_value)
        return read_dates(column, cells, habits.day_first, habits.year_first, habits.is_continental)
    cells = column.select_numerals(is_value)
    likely_mark = "," if habits.is_continental and any("," in cell for cell in cells) else "."
    return read_numbers(column, cells, habits.decimal, likely_mark, habits.is_workbook)


def _unless_labels(column: Column, values: Array, is_value: Mask, kind: str) -> Array | None:
    """Note the cells that could not be read. Return None if so many show that the kind was a bad guess."""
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


def note_markers(column: Column, is_marker: Mask, kind: str) -> None:
    markers, lines = list(dict.fromkeys(column.select(is_marker))), column.lines_of(is_marker)
    sentence = f"read {all_quoted(markers)} as missing, on {on_lines(lines)}."
    if kind in ("number", "date"):
        column.note(sentence, lines)
    else:
        column.offer(sentence, "Keep it as a label", lines, not_missing=markers)
