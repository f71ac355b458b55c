"""The calls of the table in Explore. Each returns one page, so that its cost does not grow with the width.

They show the rows that meet the filter, whatever the target, the sample and the columns left out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.columns import levels_of
from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Array, Indices
from pyml.table import Note, Table
from pyml.workbench.calls.table_preview.choices import (
    ShownNote,
    column_menus,
    file_menus,
    joint_cures,
    shown_note,
)
from pyml.workbench.calls.table_preview.profile import Profile, profiling, shortened
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.dataset import loading_with_formulas
from pyml.workbench.data.formulas import filtering
from pyml.workbench.data.load import source_of
from pyml.workbench.data.read_errors import Menu
from pyml.workbench.data.table_cache import remembering

COLUMNS_A_PAGE = 30
ROWS_A_PAGE = 15
NOTES_A_PAGE = 6


@dataclass(frozen=True)
class Page:
    """Page `index` of `count` holds the items from `start` up to `stop`, of `total`. All count from 0."""

    index: int
    count: int
    start: int
    stop: int
    total: int


@dataclass(frozen=True)
class ProfiledColumn:
    name: str
    kind: str
    profile: Profile
    menus: list[Menu]
    formula: str | None


@dataclass(frozen=True)
class Columns:
    """`found` names the columns of every page."""

    page: Page
    columns: list[ProfiledColumn]
    found: list[str]


@dataclass(frozen=True)
class Rows:
    """`places` are lines of a file, or else row numbers, and `row_ids` positions. A gap is None."""

    page: Page
    place_title: str
    places: list[int]
    columns: list[str]
    cells: list[list[str | None]]
    row_ids: list[int]


@dataclass(frozen=True)
class Reading:
    """How a file was read. `joint_cures` answer several notes at once."""

    page: Page
    notes: list[ShownNote]
    joint_cures: list[Cure]
    menus: list[Menu]
    skip_rows: int
    skip_lines: list[int]


def preview_columns(settings: Mapping[str, str], search: str = "", page: int = 0) -> Work[Columns]:
    """Profile a page of the columns whose names contain `search`."""
    derived = yield from loading_with_formulas(settings)
    table = derived.table
    formulas = {name: formula for name, formula in derived.formulas.items() if name not in derived.faults}
    rows = yield from _filtering(table, settings)
    found, part = _found(table, search, page)
    columns = []
    for index, name in enumerate(names := found[part.start : part.stop]):
        profile = yield from as_part(profiling(table[name][rows], table.kinds[name]), index, len(names))
        menus = column_menus(table, name) if _is_file(settings) and name not in formulas else []
        columns.append(ProfiledColumn(name, table.kinds[name], profile, menus, formulas.get(name)))
    return Columns(part, columns, found)


def preview_rows(
    settings: Mapping[str, str],
    search: str = "",
    column_page: int = 0,
    page: int = 0,
    note: int | None = None,
    sort: str = "",
    descending: bool = False,
) -> Work[Rows]:
    """Return a page of the rows, or of those that one of the notes is about, under a page of the columns."""
    table = yield from _loading(settings)
    notes = _notes(table)
    is_noted = note is not None and note < len(notes)
    rows = _rows_of(table, notes[note or 0]) if is_noted else (yield from _filtering(table, settings))
    if sort in table.kinds:
        order = yield from remembering(
            table, ("order", sort, descending), lambda: _sorting(table[sort], descending)
        )
        rows = order[np.isin(order, rows, kind="table")]
    found, across = _found(table, search, column_page)
    down = page_of(page, ROWS_A_PAGE, len(rows))
    shown = table[found[across.start : across.stop]].take(rows := rows[down.start : down.stop])
    # Generated numbers have 17 digits, of which a reader wants few. A file's are shown as it has them.
    digits = 4 if source_of(settings).kind == "generator" else 15
    texts = [_texts(shown[name], kind, digits) for name, kind in shown.kinds.items()]
    title, places = ("Line", shown.lines) if _is_file(settings) else ("Row", rows + 1)
    cells = [[column[row] for column in texts] for row in range(len(rows))]
    return Rows(down, title, np.asarray(places).tolist(), shown.columns, cells, rows.tolist())


def preview_reading(settings: Mapping[str, str], page: int = 0) -> Work[Reading]:
    """Return a page of a file's notes, and the guesses that hold for the whole file."""
    return reading_of((yield from _loading(settings)), page)


def reading_of(table: Table, page: int) -> Reading:
    notes = _notes(table)
    part = page_of(page, NOTES_A_PAGE, len(notes))
    shown = [
        shown_note(index, notes[index], len(_rows_of(table, notes[index])))
        for index in range(part.start, part.stop)
    ]
    skipped: list[Any] = [table.reading.get("skip_rows", 0), table.reading.get("skip_lines", [])]
    return Reading(part, shown, joint_cures(notes), file_menus(table), *skipped)


def _loading(settings: Mapping[str, str]) -> Work[Table]:
    return (yield from loading_with_formulas(settings)).table


def _filtering(table: Table, settings: Mapping[str, str]) -> Work[Indices]:
    try:
        return (yield from filtering(table, Settings(settings)))
    except Refusal:
        return np.arange(len(table))  # The fit reports it, and the rows help to correct it.


def _sorting(values: Array, descending: bool) -> Work[Indices]:
    """Text is sorted whatever its case. Equal values keep their order, and missing ones come last."""
    if values.dtype == object:
        values = np.array([text and text.casefold() for text in values.tolist()], dtype=object)
    yield Step(0.2)
    levels, codes = levels_of(values)
    yield Step(0.7)
    keys = np.where(is_missing(levels)[codes], len(levels), -codes if descending else codes)
    return np.argsort(keys, kind="stable")


def _is_file(settings: Mapping[str, str]) -> bool:
    return source_of(settings).kind == "file"


def _notes(table: Table) -> list[Note]:
    return [note for note in table.notes if isinstance(note, Note)]


def _rows_of(table: Table, note: Note) -> Indices:
    return np.flatnonzero(np.isin(np.asarray(table.lines), note.lines))


def _found(table: Table, search: str, page: int) -> tuple[list[str], Page]:
    found = [name for name in table if search.strip().casefold() in name.casefold()]
    return found, page_of(page, COLUMNS_A_PAGE, len(found))


def page_of(wanted: int, size: int, total: int) -> Page:
    """A page past the end gives the last, since the table may have shrunk."""
    count = max(1, -(-total // size))
    index = min(max(wanted, 0), count - 1)
    return Page(index, count, index * size, min((index + 1) * size, total), total)


def _numeral(value: float, digits: int) -> str:
    """A whole number keeps all the digits that a float holds exactly, since it may be an id."""
    is_exact = value.is_integer() and abs(value) <= 2**53
    return format(value, ".0f" if is_exact else f".{digits}g").replace("-", "−")


def _texts(values: Array, kind: str, digits: int) -> Sequence[str | None]:
    if kind == "number":
        return [None if np.isnan(value) else _numeral(value, digits) for value in values]
    if kind == "date":
        dates = (None if np.isnat(value) else str(value) for value in values)
        return [date and date.removesuffix("T00:00:00").replace("T", " ") for date in dates]
    return [text and shortened(text) for text in values]
