"""A column of numbers: its decimal mark, its signs, and the values that only look like measurements."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Mask
from pyml._core.wording import counted
from pyml.table._cells.dates import is_date
from pyml.table._cells.kinds import kind_of_cell
from pyml.table._cells.numbers import (
    OTHER_MARK,
    UNIT,
    ZERO_AMOUNT,
    as_number,
    is_number,
    only_decimal_mark,
    plain_signs,
)
from pyml.table._columns.column import BLOCK, Column, first_where, in_blocks
from pyml.table._messages import all_quoted, quoted

MARK_NAMES = {".": "point", ",": "comma"}
_NOT_PLAIN = {mark: re.compile(rf"[^-+0-9eE{mark}]") for mark in ".,"}
_UNIT = re.compile(UNIT)
_LATE_MINUS = re.compile(r"\d-(?!\d)|\)")
# Without a space, one letter is more often part of a code (12B) than a unit.
_MEASURE = re.compile(r"\d(?: +([^\W\d_][\w/]{0,11})| *(°[CF]?|(?!th|st|nd|rd|[ap]m)[a-zµμ][a-z²³/]{1,4}))$")


def drop_unit(column: Column, is_value: Mask) -> Work[bool]:
    """Remove the unit given, or one that follows the number in every cell, and tell whether there is one."""
    unit: str | None = column.given.get("unit")
    if unit is None:
        unit = yield from _shared_unit(column.select(is_value))
        if unit:
            column.offer(f"dropped the unit {unit!r}, which every cell has.", "Keep it", unit="")
    if not unit:
        return False
    suffix = re.compile(rf"(?<=\d)\s*{re.escape(unit)}$")
    if (yield from first_where(suffix.search, column.spellings)) is None:
        return False
    column.taken["unit"] = unit
    column.spellings = [suffix.sub("", cell) for cell in column.spellings]
    return True


def _shared_unit(cells: list[str]) -> Work[str]:
    if not cells or not (found := _MEASURE.search(cells[0])) or kind_of_cell(cells[0]) != "label":
        return ""
    if is_date(f"{cells[0]} 2000"):  # May is no unit
        return ""
    unit = found[1] or found[2]
    other = yield from first_where(
        lambda cell: not (cell.endswith(unit) and is_number(cell.removesuffix(unit).rstrip())), cells
    )
    return unit if other is None else ""


def read_numbers(
    column: Column, cells: list[str], usual_mark: str | None, likely_mark: str, is_workbook: bool
) -> Work[Floats]:
    """Return each cell's number, or NaN. `usual_mark` is the one that other columns prove, if any."""
    cells = cells if "".join(cells).isascii() else list(map(plain_signs, cells))
    given = column.given.get("decimal")
    mark = given or usual_mark or likely_mark
    numbers = yield from in_blocks(partial(_parse, mark=mark), cells)
    unread = np.flatnonzero(np.isnan(numbers))
    marked = [cell for cell in cells if "." in cell or "," in cell]
    is_proven = yield from first_where(lambda cell: only_decimal_mark(cell) == mark, marked)
    # A workbook's own numbers arrive with points, whichever mark its text cells use.
    if given is None or is_workbook:
        rescued = yield from in_blocks(partial(_parse, mark=OTHER_MARK[mark]), [cells[i] for i in unread])
        if np.isnan(rescued).all():
            if marked and not is_proven and given is None:
                yield from _note_ambiguity(column, marked, mark, mark == usual_mark)
        elif is_proven or given:
            numbers[unread] = rescued
            _note_both_marks(column, cells[unread[~np.isnan(rescued)][0]], mark)
        else:
            mark = OTHER_MARK[mark]
            numbers = yield from in_blocks(partial(_parse, mark=mark), cells)
    if marked or given:
        column.taken["decimal"] = mark
    return (yield from _without_signs(column, cells, numbers, mark))


def _parse(cells: Sequence[str], mark: str) -> Floats:
    if not _NOT_PLAIN[mark].search("".join(cells)):
        plain = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
        try:
            numbers = np.fromiter(map(float, plain), np.float64, len(cells))
        except ValueError:
            pass  # such as 1-2 or 1.234.567, which need the slower way
        else:
            return np.where(np.isfinite(numbers), numbers, np.nan)
    return np.array([as_number(cell, mark) for cell in cells], dtype=np.float64)


def _note_ambiguity(column: Column, marked: list[str], mark: str, is_usual: bool) -> Work[None]:
    """Name both readings of 1,234 or 1.234, unless it is a decimal point among other decimal points."""
    other = OTHER_MARK[mark]
    doubtful = [cell for cell in marked if "," in cell or not is_usual or mark == ","]
    example = yield from first_where(lambda cell: as_number(cell, mark) != as_number(cell, other), doubtful)
    if example is not None:
        taken, alternative = as_number(example, mark), as_number(example, other)
        sentence = f"read {quoted(example)} as {taken:.12g}, but it could be {alternative:.12g}."
        column.offer(sentence, f"Use a decimal {MARK_NAMES[other]}", decimal=other)


def _note_both_marks(column: Column, example: str, mark: str) -> None:
    sentence = (
        f"there are both decimal points and decimal commas. Took the {MARK_NAMES[mark]} as the decimal mark "
        f"wherever it fits, and the other in cells like {quoted(example)}."
    )
    column.offer(sentence, f"Accept only the {MARK_NAMES[mark]}", decimal=mark)


def _without_signs(column: Column, cells: list[str], numbers: Floats, mark: str) -> Work[Floats]:
    """Apply percent signs, and note them, currencies and thousands marks."""
    if not _NOT_PLAIN[mark].search("".join(cells)) and "-\n" not in "\n".join([*cells, ""]):
        return numbers
    read = [cells[position] for position in np.flatnonzero(~np.isnan(numbers))]
    signs: dict[str, None] = {}
    for start in range(0, len(read), BLOCK):
        signs |= dict.fromkeys(_UNIT.findall("\n".join(read[start : start + BLOCK])))
        yield Step(0.0)
    if currencies := [sign for sign in signs if sign != "%"]:
        warning = " The amounts were not converted to one currency." if len(currencies) > 1 else ""
        column.note(f"dropped the currency sign {all_quoted(currencies)}.{warning}")
    if grouped := (yield from first_where(re.compile(rf"\d[^\d{mark}eE]\d{{3}}").search, read)):
        column.note(f"dropped thousands marks, as in {quoted(grouped)}.")
    if negative := (yield from first_where(_LATE_MINUS.search, read)):
        column.offer(f"read cells like {quoted(negative)} as negative.", "Read labels", kinds="category")
    if currencies and (zero := (yield from first_where(ZERO_AMOUNT.fullmatch, read))):
        column.offer(f"read {quoted(zero)} as zero.", "Read it as missing", missing=[zero])
    if "%" not in signs:
        return numbers
    is_percent = np.array(["%" in cell for cell in cells])
    column.taken["percent"] = column.given.get("percent", "fraction")
    if column.taken["percent"] == "number":
        return numbers
    if "percent" not in column.given:
        rest = "" if all("%" in cell for cell in read) else " Cells without the sign are unchanged."
        column.offer(f"read percentages as fractions, 50% as 0.5.{rest}", "Read 50% as 50", percent="number")
    return np.where(is_percent, numbers / 100, numbers)


def note_stand_ins(column: Column, values: Floats) -> None:
    """Point out a repeated -200 or 9999 far from the other values: such codes often mean a gap."""
    is_known = ~np.isnan(values)
    values, lines = values[is_known], column.lines[is_known]
    if len(values) < 10:
        return
    for extreme in {float(values.min()), float(values.max())}:
        others = values[values != extreme]
        count = len(values) - len(others)
        if count < 2 or len(others) < 5 or not re.fullmatch(r"-?9{3,}|-99|-[1-9]00+", f"{extreme:.15g}"):
            continue
        nearest = others.min() if extreme < others.min() else others.max()
        if nearest / extreme < 0.5 and extreme * (extreme - nearest) > 0:
            sentence = f"{extreme:.0f} stands in {counted(count, 'row')}, far from the other values."
            where = lines[values == extreme].tolist()
            column.offer(sentence, "Read it as missing", where, missing=[int(extreme)])
