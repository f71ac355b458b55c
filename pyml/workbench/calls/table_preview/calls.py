"""The calls of the Table tab. Each returns one page, so that its cost does not grow with the table's width.

They show the whole table, whatever the target, the sample and the columns left out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.steps import Work, as_part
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
from pyml.workbench.common.errors import Cure
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.dataset import DATA_DEFAULTS
from pyml.workbench.data.load import loading, source_of
from pyml.workbench.data.read_errors import Menu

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


@dataclass(frozen=True)
class Columns:
    """`found` names the columns of every page."""

    page: Page
    columns: list[ProfiledColumn]
    found: list[str]


@dataclass(frozen=True)
class Rows:
    """`places` are lines of a file, or else row numbers. A gap is None."""

    page: Page
    place_title: str
    places: list[int]
    columns: list[str]
    cells: list[list[str | None]]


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
    table = yield from _loading(settings)
    found, part = _found(table, search, page)
    columns = []
    for index, name in enumerate(names := found[part.start : part.stop]):
        profile = yield from as_part(profiling(table[name], table.kinds[name]), index, len(names))
        menus = column_menus(table, name) if _is_file(settings) else []
        columns.append(ProfiledColumn(name, table.kinds[name], profile, menus))
    return Columns(part, columns, found)


def preview_rows(
    settings: Mapping[str, str],
    search: str = "",
    column_page: int = 0,
    page: int = 0,
    note: int | None = None,
) -> Work[Rows]:
    """Return a page of the rows, or of those that one of the notes is about, under a page of the columns."""
    table = yield from _loading(settings)
    notes = _notes(table)
    rows = _rows_of(table, notes[note]) if note is not None and note < len(notes) else np.arange(len(table))
    found, across = _found(table, search, column_page)
    down = _page(page, ROWS_A_PAGE, len(rows))
    shown = table[found[across.start : across.stop]].take(rows := rows[down.start : down.stop])
    # Generated numbers have 17 digits, of which a reader wants few. A file's are shown as it has them.
    digits = 4 if source_of(settings).kind == "generator" else 15
    texts = [_texts(shown[name], kind, digits) for name, kind in shown.kinds.items()]
    title, places = ("Line", shown.lines) if _is_file(settings) else ("Row", rows + 1)
    cells = [[column[row] for column in texts] for row in range(len(rows))]
    return Rows(down, title, np.asarray(places).tolist(), shown.columns, cells)


def preview_reading(settings: Mapping[str, str], page: int = 0) -> Work[Reading]:
    """Return a page of a file's notes, and the guesses that hold for the whole file."""
    return reading_of((yield from _loading(settings)), page)


def reading_of(table: Table, page: int) -> Reading:
    notes = _notes(table)
    part = _page(page, NOTES_A_PAGE, len(notes))
    shown = [
        shown_note(index, notes[index], len(_rows_of(table, notes[index])))
        for index in range(part.start, part.stop)
    ]
    skipped: list[Any] = [table.reading.get("skip_rows", 0), table.reading.get("skip_lines", [])]
    return Reading(part, shown, joint_cures(notes), file_menus(table), *skipped)


def _loading(settings: Mapping[str, str]) -> Work[Table]:
    return loading(source_of(settings), Settings(settings, DATA_DEFAULTS))


def _is_file(settings: Mapping[str, str]) -> bool:
    return source_of(settings).kind == "file"


def _notes(table: Table) -> list[Note]:
    return [note for note in table.notes if isinstance(note, Note)]


def _rows_of(table: Table, note: Note) -> Indices:
    return np.flatnonzero(np.isin(np.asarray(table.lines), note.lines))


def _found(table: Table, search: str, page: int) -> tuple[list[str], Page]:
    found = [name for name in table if search.strip().casefold() in name.casefold()]
    return found, _page(page, COLUMNS_A_PAGE, len(found))


def _page(wanted: int, size: int, total: int) -> Page:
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
