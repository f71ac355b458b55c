"""A column of dates: the order of its day, month and year, its centuries and its time zones."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats
from pyml.table._cells.dates import ZONE_NAME, as_date, depends_on_day_order, only_day_order
from pyml.table._columns.column import BLOCK, Column, first_where, in_blocks
from pyml.table._columns.two_digit_years import Readings, reading_both_ways, short_days
from pyml.table._fast.iso_dates import read_iso_dates
from pyml.table._messages import quoted

ORDER_NAMES = {True: "day first", False: "month first"}
YEAR_PLACES = {True: "year first", False: "year last"}
_OFFSET = re.compile(r":\d\d(?:[.,]\d+)? ?(?:[AP]M ?)?(?:UTC|GMT)?[-+][0:]*[1-9]", re.IGNORECASE)
_NAMED_ZONE = re.compile(rf" {ZONE_NAME}$")
_LONG_YEAR = re.compile(r"\d{4}")
_EPOCH, _SECOND = datetime(1970, 1, 1), timedelta(seconds=1)
# Spreadsheets count days from here, and a date that loses its format is saved as that count.
_DAY_ZERO = np.datetime64("1899-12-30", "s")
_DAY_NUMBER = re.compile(r"[1-9]\d{4}(?:[.,]\d+)?")


def read_dates(
    column: Column,
    cells: list[str],
    usual_order: bool | None,
    usual_year_first: bool | None,
    likely_order: bool,
) -> Work[Array]:
    """Return each cell's date, or NaT. What is `usual` is what other columns prove, if anything."""
    if "day_first" not in column.given and (iso_dates := (yield from read_iso_dates(cells))) is not None:
        return iso_dates
    short: dict[str, None] = {}
    for start in range(0, len(cells), BLOCK):
        short |= short_days(cells[start : start + BLOCK])
        yield Step(0.0)
    readings = yield from reading_both_ways(list(short))
    year_first = _is_year_first(column, readings, usual_year_first)
    dates = yield from _read_in_order(column, cells, year_first, usual_order, likely_order)
    read = [cells[position] for position in np.flatnonzero(~np.isnat(dates))]
    if len(readings.first):
        column.taken["year_first"] = year_first
        yield from _note_year(column, list(short), year_first)
    elif example := (yield from first_where(lambda cell: not _LONG_YEAR.search(cell), read)):
        column.note(f"read the last part of dates like {quoted(example)} as a year from 1969 to 2068.")
    if zoned := (yield from first_where(_OFFSET.search, read)):
        column.note(f"moved times with an offset, like {quoted(zoned)}, to UTC.")
    if zoned := (yield from first_where(lambda cell: cell[-1] == "T" and _NAMED_ZONE.search(cell), read)):
        column.note(f"kept the local time of cells like {quoted(zoned)}, without the name of the zone.")
    if "kinds" in column.given:
        _read_day_numbers(column, cells, dates)
    return dates


def _is_year_first(column: Column, readings: Readings, usual: bool | None) -> bool:
    # Whoever says that the day or the month is first says that the year is not.
    given = column.given.get("year_first", False if "day_first" in column.given else None)
    verdicts = (given, readings.proven_year_first(), usual, readings.suggest_year_first())
    return next(verdict for verdict in verdicts if verdict is not None)


def _read_in_order(
    column: Column, cells: list[str], year_first: bool, usual_order: bool | None, likely_order: bool
) -> Work[Array]:
    """Settle the order of day and month in the cells that do not start with their year, and read all."""
    given = column.given.get("day_first")

    def has_order(cell: str) -> bool:
        return depends_on_day_order(cell) and not (year_first and short_days([cell]))

    example = yield from first_where(has_order, cells)
    is_dotted = example is not None and "." in example[:3]
    day_first = next(order for order in (given, usual_order, is_dotted or likely_order) if order is not None)
    dates = yield from in_blocks(partial(_parse, day_first=day_first, year_first=year_first), cells)
    if example is not None and given is None:
        if np.isnat(dates).any():
            swapped = yield from in_blocks(
                partial(_parse, day_first=not day_first, year_first=year_first), cells
            )
            if np.isnat(swapped).sum() < np.isnat(dates).sum():
                dates, day_first = swapped, not day_first
        yield from _note_order(column, list(filter(has_order, cells)) if year_first else cells, day_first)
    if example is not None or given is not None:
        column.taken["day_first"] = day_first
    return dates


def _read_day_numbers(column: Column, cells: list[str], dates: Array) -> None:
    if places := [place for place in np.flatnonzero(np.isnat(dates)) if _DAY_NUMBER.fullmatch(cells[place])]:
        dates[places] = _from_day_numbers(np.array([float(cells[i].replace(",", ".")) for i in places]))
        column.note(f"read numbers like {quoted(cells[places[0]])} as a spreadsheet's count of days.")


def _from_day_numbers(days: Floats) -> Array:
    dates: Array = _DAY_ZERO + np.round(days * 86_400).astype(np.int64).astype("timedelta64[s]")
    return dates


def note_day_numbers(column: Column, numbers: Floats, is_named_so: bool) -> None:
    """Point out numbers that a spreadsheet would show as dates. A 0 stands for no date.

    Under a name that suggests dates, most must lie in 1927 to 2064. Under another, all lie in 2009 to 2031.
    """
    numbers = numbers[numbers > 0]
    days = _like_days(numbers, is_named_so)
    if len(days) and len(days) >= (0.8 * len(numbers) if is_named_so else max(5, len(numbers))):
        day = _from_day_numbers(days[:1])[0].astype("datetime64[D]")
        sentence = f"read {days[0]:.12g} as a number, but in a spreadsheet it could be the date {day}."
        column.offer(sentence, "Read dates", kinds="date")


def may_hold_day_numbers(numbers: Floats, is_named_so: bool) -> bool:
    """Tell whether `note_day_numbers` could point out these numbers, however often each were counted."""
    n_days = len(_like_days(numbers, is_named_so))
    return n_days > 0 and (is_named_so or n_days == int(np.count_nonzero(numbers > 0)))


def _like_days(numbers: Floats, is_named_so: bool) -> Floats:
    low, high = (10_000, 60_000) if is_named_so else (40_000, 48_000)
    return numbers[(numbers >= low) & (numbers < high)]


def _parse(cells: Sequence[str], day_first: bool, year_first: bool) -> Array:
    moments = (as_date(cell, day_first, year_first) for cell in cells)
    not_a_time = np.iinfo(np.int64).min
    seconds = [not_a_time if moment is None else (moment - _EPOCH) // _SECOND for moment in moments]
    return np.array(seconds, dtype=np.int64).view("datetime64[s]")


def _note_order(column: Column, cells: list[str], day_first: bool) -> Work[None]:
    label = f"Read the {ORDER_NAMES[not day_first]}"
    if proof := (yield from first_where(lambda cell: only_day_order(cell) == day_first, cells)):
        sentence = f"read dates with the {ORDER_NAMES[day_first]}, as {quoted(proof)} shows."
        column.offer(sentence, label, day_first=not day_first)
    elif doubtful := (yield from first_where(_has_two_readings, cells)):
        taken, other = (_in_words(as_date(doubtful, order)) for order in (day_first, not day_first))
        sentence = (
            f"read {quoted(doubtful)} with the {ORDER_NAMES[day_first]}, as {taken}, but it could be {other}."
        )
        column.offer(sentence, label, day_first=not day_first)


def _note_year(column: Column, days: list[str], year_first: bool) -> Work[None]:
    if "year_first" in column.given:
        column.note("read years of two digits as 1969 to 2068.")
        return
    order = column.taken.get("day_first", True)

    def both(day: str) -> tuple[datetime | None, datetime | None]:
        """Return the date taken, and the one with the year at the other end."""
        first, last = as_date(day, order, True), as_date(day, order) or as_date(day, not order)
        return (first, last) if year_first else (last, first)

    place, centuries = YEAR_PLACES[year_first], "Years of two digits run from 1969 to 2068."
    if proof := (yield from first_where(lambda day: both(day)[0] and not both(day)[1], days)):
        sentence = f"read dates with the {place}, as {quoted(proof)} shows."
    elif doubtful := (yield from first_where(lambda day: len(set(both(day)) - {None}) == 2, days)):
        taken, other = map(_in_words, both(doubtful))
        sentence = f"read {quoted(doubtful)} with the {place}, as {taken}, but it could be {other}."
    else:
        sentence = f"read dates like {quoted(days[0])} with the {place}."
    column.offer(
        f"{sentence} {centuries}", f"Read the {YEAR_PLACES[not year_first]}", year_first=not year_first
    )


def _has_two_readings(cell: str) -> bool:
    return len({as_date(cell, True), as_date(cell, False)} - {None}) == 2


def _in_words(day: datetime | None) -> str:
    return f"{day:%d %B %Y}".removeprefix("0")
