"""From a file to a table: bytes, rows, a grid of cells, and then one typed column at a time."""

import os
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from pyml._core.steps import Step, Work, as_part, run, within
from pyml._core.types import Array
from pyml.table._cells.dates import only_day_order
from pyml.table._cells.numbers import is_number, only_decimal_mark
from pyml.table._columns.codes import could_be_choices
from pyml.table._columns.column import Column
from pyml.table._columns.infer_kind import Habits, read_column, unanimous
from pyml.table._columns.two_digit_years import reading_both_ways, short_days
from pyml.table._fast.number_shapes import read_by_shape
from pyml.table._grid import DECIMAL_POINT, JOINT, Grid
from pyml.table._layout.body import TAIL_ROWS
from pyml.table._layout.find_grid import find_grid
from pyml.table._layout.footers import SUMMARY
from pyml.table._limits import MAX_BYTES, check_bytes
from pyml.table._messages import Note, all_quoted, offer, offering_sheets, on_lines
from pyml.table._options import BY_COLUMN, LISTS, Options
from pyml.table._table import Table, unchecked_table
from pyml.table._text.delimited import open_text
from pyml.table._workbook import WORKBOOK_STARTS
from pyml.table._workbook.sheet import open_workbook

File: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview
SPLITTING_SHARE = 0.3  # of the time
OTHER_FORMATS = {
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "a gzip archive",
    b"PAR1\x15": "a Parquet file",
    b"SQLite format 3\0": "an SQLite database",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def read_table(source: File, /, **overrides: Any) -> Table:
    """Read delimited text, or an Excel or ODS workbook, from a path or from bytes.

    The table's `notes` say what was guessed, changed or skipped. A file that cannot be read raises a
    ValueError that names the cause. Each guess has an override:

    - for the file: `encoding`, `separator`, `quote`, `escape`, `sheet`, `skip_hidden`, `zero_formulas`,
      `header`, `row_names`, `skip_rows` (how many lines stand above the table) and `skip_lines` (which lines
      to leave out, counted from 1);
    - for all columns, or as {column: value}: `kinds`, `decimal`, `percent`, `unit`, `time_unit`,
      `minutes_first` (for 12:30), `day_first`, `year_first` (for years of two digits, as in 24-03-25),
      `missing`, `not_missing` and `merge_case`. The column "*" stands for all that are not named.
    """
    return run(reading(source, **overrides))


def reading(source: File, /, **overrides: Any) -> Work[Table]:
    """Do the work of `read_table`, with a pause after each block."""
    options = Options(overrides)
    notes: list[Note] = []
    grid = yield from within(splitting(source, options, notes), 0, SPLITTING_SHARE)
    with offering_sheets(grid.reading.get("sheets", [])):
        given = options.by_column(grid.columns)
    return (yield from within(typing(grid, given, notes), SPLITTING_SHARE, 1))


def splitting(file: File, options: Options, notes: list[Note]) -> Work[Grid]:
    """Find the table in a file, and return its cells as they were written."""
    data = bytes_of(file)
    for start, name in OTHER_FORMATS.items():
        if data.startswith(start):
            raise ValueError(f"The file is {name}. Open the table as CSV, text, Excel or ODS instead.")
    yield Step(0.0)
    if data.startswith(WORKBOOK_STARTS):
        source = yield from open_workbook(data, options, notes)
    else:
        source = open_text(data, options, notes)
    with offering_sheets(source.reading.get("sheets", [])):
        return (yield from find_grid(source, options, notes))


def typing(
    grid: Grid,
    given: dict[str, dict[str, Any]],
    notes: list[Note],
    expected: Mapping[str, Mapping[str, Any]] | None = None,
) -> Work[Table]:
    """Type the columns in `given`. A column's `expected` decimal mark and date order only settle doubts."""
    habits = _habits_of(grid)
    proven = {
        key: value
        for key in ("decimal", "day_first", "year_first")
        if (value := getattr(habits, key)) is not None
    }
    arrays: dict[str, Array] = {}
    taken: dict[str, dict[str, Any]] = {name: {} for name in BY_COLUMN}
    for position, (name, chosen) in enumerate(given.items()):
        yield Step(position / len(given))
        column = Column(name, grid.lines, chosen)
        own_habits = replace(habits, **{**(expected or {}).get(name, {}), **proven})
        work = _typing_one(column, grid.blocks[name], own_habits)
        arrays[name], kind = yield from as_part(work, position, len(given))
        for override, value in (chosen | column.taken | {"kinds": kind}).items():
            taken[override][name] = value
        notes.extend(column.notes)
    guessed = [
        name for name, mark in taken["decimal"].items() if mark == "," and "decimal" not in given[name]
    ]
    if guessed:
        notes.append(Note(f"Read decimal commas in {all_quoted(guessed)}."))
    table = unchecked_table(arrays, taken["kinds"], len(grid.lines), [], grid.lines, grid.reading | taken)
    notes.extend(_note_on_last_rows(table, grid))
    _complete_overrides(notes, given, grid)
    table.notes = list(notes)
    return table


def _typing_one(column: Column, blocks: list[str], habits: Habits) -> Work[tuple[Array, str]]:
    if (numbers := (yield from read_by_shape(column, blocks, habits))) is not None:
        return numbers, "number"
    yield from column.load(blocks)
    return (yield from read_column(column, habits))


def bytes_of(file: File) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        check_bytes(len(file))
        return bytes(file)
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"read_table takes a path or bytes, not {type(file).__name__}.")
    try:
        path = Path(file)
        check_bytes(path.stat().st_size)
        with path.open("rb") as opened:
            # A pipe has no size, so the read itself is bounded too.
            return bytes_of(opened.read(path.stat().st_size or MAX_BYTES + 1))
    except OSError as error:
        raise ValueError(
            f"Cannot open {os.fspath(file)!r:.200}: {error.strerror}. Check the path."
        ) from error


def _habits_of(grid: Grid) -> Habits:
    per_column = max(5, 2000 // len(grid.blocks))
    cells: set[str] = set()
    like_choices: set[str] = set()
    with_day_order: set[str] = set()
    year_places = set()
    for blocks in grid.blocks.values():
        first_cells = blocks[0].split(JOINT, per_column)[:per_column]
        sample = [cell.replace(DECIMAL_POINT, "0").strip() for cell in first_cells]
        if not could_be_choices(sample):
            cells.update(sample)
        elif all(map(is_number, filter(None, sample))):
            like_choices.update(sample)
        if days := short_days(sample):
            readings = run(reading_both_ways(list(days)))
            year_places.add(proven := readings.proven_year_first())
            if proven or (proven is None and readings.suggest_year_first()):
                continue  # the 24 of 24-03-25 is no sign that days come first
        with_day_order.update(sample)
    year_places.discard(None)
    year_first = year_places.pop() if len(year_places) == 1 else None
    is_workbook = "sheet" in grid.reading
    # 1,3 may be a list of choices, so it shows a decimal comma only where nothing else shows a mark.
    decimal = unanimous(only_decimal_mark, cells if any(map(only_decimal_mark, cells)) else like_choices)
    is_continental = decimal == "," or grid.reading.get("separator") == ";"
    return Habits(decimal, unanimous(only_day_order, with_day_order), year_first, is_continental, is_workbook)


def _note_on_last_rows(table: Table, grid: Grid) -> list[Note]:
    """Point out a last row that holds the sums of the rows above, or last rows labelled like Average."""
    numbers = [table[name] for name, kind in table.kinds.items() if kind == "number"]
    numbers = [values for values in numbers if abs(values[-1]) > 0 and np.count_nonzero(values[:-1]) > 2]
    with np.errstate(all="ignore"):
        n_sums = sum(bool(np.isclose(np.nansum(v[:-1]), v[-1], rtol=1e-4, atol=0)) for v in numbers)
    labels = table[table.columns[0]]

    def is_summary(row: int) -> bool:
        label = labels[row]
        return isinstance(label, str) and bool(SUMMARY.fullmatch(label)) and label not in labels[:row]

    rows = sorted(takewhile(is_summary, range(len(table) - 1, max(len(table) - TAIL_ROWS, 0), -1)))
    if len(rows) < 2 and n_sums > 0 and 2 * n_sums >= len(numbers):
        rows, sign = [-1], "it holds the sums of the rows above"
    elif rows:
        sign = f"{'it is' if len(rows) == 1 else 'they are'} labelled {all_quoted(labels[rows])}"
    else:
        return []
    lines = grid.lines[rows].tolist()
    label = f"Skip {'it' if len(rows) == 1 else 'them'} as totals"
    return [offer(f"Kept {on_lines(lines)} as data, but {sign}.", label, lines=lines, skip_lines=lines)]


def _complete_overrides(notes: list[Note], given: dict[str, dict[str, Any]], grid: Grid) -> None:
    """Add to each note's overrides what was already chosen, so that taking them undoes nothing else."""
    chosen = {name: {column: own[name] for column, own in given.items() if name in own} for name in BY_COLUMN}
    for note in notes:
        for name, value in note.overrides.items():
            if name == "skip_lines" and set(value) >= set(note.lines):
                note.overrides[name] = sorted({*grid.reading["skip_lines"], *value})
            elif note.column is not None:
                own = value[note.column]
                own = [*chosen[name].get(note.column, []), *own] if name in LISTS else own
                note.overrides[name] = chosen[name] | {note.column: own}
