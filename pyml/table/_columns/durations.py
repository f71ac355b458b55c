"""A column of durations or times of day, as numbers in one unit."""

import re
from collections.abc import Sequence
from functools import partial
from statistics import median

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml.table._cells.dates import is_date
from pyml.table._cells.durations import DOTTED_TIME, SECONDS_IN, TWO_PARTS, as_seconds, is_duration
from pyml.table._cells.numbers import as_number, is_number
from pyml.table._columns.column import Column, first_where, in_blocks
from pyml.table._messages import quoted

PART_NAMES = {True: "minutes and seconds", False: "hours and minutes"}
_COLON_OR_LETTER = re.compile(r"[:：a-zA-Z]")
_NAMED_LIKE_A_TIME = re.compile(r"time|zeit|heure|hora|tijd|aika|klo|^ora|^tid", re.IGNORECASE)


def holds_durations(column: Column, sample: list[str]) -> bool:
    """Tell whether half of the sample are durations or times of day. With a unit given, numbers count too."""
    has_unit = "time_unit" in column.given
    if sample and all(map(DOTTED_TIME.fullmatch, sample)):
        return bool(_NAMED_LIKE_A_TIME.search(column.name)) or (has_unit and not all(map(is_date, sample)))
    cells = sample + column.spellings[:1000] if has_unit else sample
    if not _COLON_OR_LETTER.search("".join(cells)) or not any(map(is_duration, cells)):
        return False
    return 2 * sum(as_seconds(cell) is not None or (has_unit and is_number(cell)) for cell in sample) >= len(
        sample
    )


def read_durations(column: Column, cells: list[str]) -> Work[Floats]:
    """Return each cell in `time_unit`, or NaN. A plain number is taken to be in that unit already."""
    unit = column.taken["time_unit"] = column.given.get("time_unit", "hours")
    two_parts = yield from first_where(TWO_PARTS.fullmatch, cells)
    minutes_first = column.given.get("minutes_first", two_parts is not None and _starts_with_minutes(cells))
    seconds = yield from in_blocks(partial(_parse, minutes_first=minutes_first), cells)
    values, is_read = seconds / SECONDS_IN[unit], ~np.isnan(seconds)
    if "time_unit" not in column.given and is_read.any():
        first, other = int(is_read.argmax()), "minutes"
        sentence = f"read times as numbers of {unit}, {quoted(cells[first])} as {values[first]:.6g}."
        column.offer(sentence, f"Read them in {other}", time_unit=other)
    if two_parts is not None:
        column.taken["minutes_first"] = minutes_first
        if "minutes_first" not in column.given:
            taken, other = PART_NAMES[minutes_first], PART_NAMES[not minutes_first]
            sentence = f"read {quoted(two_parts)} as {taken}, but it could be {other}."
            column.offer(sentence, f"Read {other}", minutes_first=not minutes_first)
    others = [cells[position] for position in np.flatnonzero(~is_read)]
    values[~is_read] = plain = yield from in_blocks(_plain_numbers, others)
    if not np.isnan(plain).all():
        column.note(f"read plain numbers, like {quoted(others[np.isnan(plain).argmin()])}, as {unit}.")
    return values


def _starts_with_minutes(cells: list[str]) -> bool:
    """Tell a stopwatch's 1:23.45, or 58:10 beside 1:02:30, from hours and minutes."""
    short = [found for found in map(TWO_PARTS.fullmatch, cells[:1000]) if found]
    if any(found[2] for found in short):
        return True
    starts = [int(found[1]) for found in short]
    hours = [(as_seconds(cell) or 0) / SECONDS_IN["hours"] for cell in cells[:1000] if cell.count(":") == 2]
    return bool(starts and hours) and min(hours) >= 1 and max(hours) < median(starts) and max(starts) < 60


def _parse(cells: Sequence[str], minutes_first: bool) -> Floats:
    return np.array([as_seconds(cell, minutes_first) for cell in cells], dtype=np.float64)


def _plain_numbers(cells: Sequence[str]) -> Floats:
    return np.array([as_number(cell.replace(",", "."), ".") for cell in cells], dtype=np.float64)
