"""New rows, read the way that a model's training table was."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from pyml._core.steps import Work, run, within
from pyml._core.wording import listed
from pyml.table._cells.kinds import MARKERS, name_key, value_key
from pyml.table._cells.labels import label_key
from pyml.table._cells.numbers import plain_signs
from pyml.table._grid import JOINT, Grid
from pyml.table._messages import Note, all_quoted, offering_sheets, quoted
from pyml.table._options import Options
from pyml.table._read import SPLITTING_SHARE, File, splitting, typing
from pyml.table._table import Table
from pyml.table._workbook.sheet import as_text

Labels = Mapping[str, Iterable[str | None]]


def reading_like(
    source: File,
    kinds: Mapping[str, str],
    trained: Mapping[str, Any] | None = None,
    labels: Labels | None = None,
    /,
    **overrides: Any,
) -> Work[tuple[Table, Grid]]:
    """Return the columns in `kinds` under those names, and all the file's cells for the same rows.

    The file may have the columns in any order and letter case. `trained` is the training table's `reading`.
    `labels` has each category's known labels, which lend their spelling to new ones that mean the same.
    """
    options = Options({**overrides, "kinds": dict(kinds)})
    notes: list[Note] = []
    grid = yield from within(splitting(source, options, notes), 0, SPLITTING_SHARE)
    with offering_sheets(grid.reading.get("sheets", [])):
        found = _matched(kinds, grid.columns)
        given = options.by_column(grid.columns)
    wanted = Grid({name: grid.blocks[found[name]] for name in kinds}, grid.lines, grid.reading)
    chosen = {name: given[found[name]] for name in kinds}
    table = yield from within(_typing_like(wanted, chosen, notes, trained, labels), SPLITTING_SHARE, 1)
    return table, grid


def typed_row(
    row: Mapping[str, str | float | None],
    kinds: Mapping[str, str],
    trained: Mapping[str, Any] | None = None,
    labels: Labels | None = None,
) -> Table:
    """Return a table of one row. Empty text is a gap; text that is not of its column's kind is an error."""
    found = _matched(kinds, list(row))
    cells = {name: "" if (cell := row[found[name]]) is None else as_text(cell) for name in kinds}
    grid = Grid({name: [cell.replace(JOINT, "")] for name, cell in cells.items()}, np.ones(1, np.intp), {})
    given = Options({"kinds": dict(kinds)}).by_column(grid.columns)
    table = run(_typing_like(grid, given, [], trained, labels))
    for note in table.notes:
        if isinstance(note, Note) and note.column and note.lines and "kinds" in note.overrides:
            name = note.column
            raise ValueError(f"{name!r} needs a {kinds[name]}, not {quoted(cells[name])}. Or leave it empty.")
    return table


def _matched(wanted: Iterable[str], columns: list[str]) -> dict[str, str]:
    by_key = {name_key(column): column for column in reversed(columns)}
    exact = set(columns)
    found = {name: name if name in exact else by_key.get(name_key(name), "") for name in wanted}
    if absent := [name for name, column in found.items() if not column]:
        lack = "There is no column" if len(absent) == 1 else "There are no columns"
        raise ValueError(f"{lack} {all_quoted(absent)}. The columns are {all_quoted(columns)}.")
    return found


def _typing_like(
    grid: Grid,
    given: dict[str, dict[str, Any]],
    notes: list[Note],
    trained: Mapping[str, Any] | None,
    labels: Labels | None,
) -> Work[Table]:
    def carried(column: str, *names: str) -> dict[str, Any]:
        return {name: trained[name][column] for name in names if trained and column in trained.get(name, {})}

    known = {name: set(filter(None, own)) for name, own in (labels or {}).items()}
    given = {
        # A unit is never guessed anew: 3 cm must not pass for 3 mm.
        column: {"unit": "", "not_missing": [own for own in known.get(column, ()) if own.lower() in MARKERS]}
        | carried(
            column, "missing", "not_missing", "percent", "unit", "time_unit", "minutes_first", "merge_case"
        )
        | chosen
        for column, chosen in given.items()
    }
    expected = {
        # Where the day or the month came first in training, the year did not.
        column: ({"year_first": False} if carried(column, "day_first") else {})
        | carried(column, "decimal", "day_first", "year_first")
        for column in given
    }
    # Known labels decide a spelling, not the new file's most frequent one.
    merges_case = {name: given[name].get("merge_case", True) for name in given}
    given = {name: own | {"merge_case": False} if name in known else own for name, own in given.items()}
    table = yield from typing(grid, given, notes, expected)
    for name, kind in table.kinds.items():
        if kind == "category" and name in known:
            _respell(table, name, known[name], merges_case[name])
        elif kind == "number" and carried(name, "percent") == {"percent": "fraction"}:
            _note_bare_percentages(table, name, grid)
    return table


def _respell(table: Table, name: str, known: set[str], merges_case: bool) -> None:
    """Give a new label the spelling of the one known label with the same value, or in another case."""

    def key(label: str) -> str:
        return value_key(label) or (label_key(label) if merges_case else label)

    alike = defaultdict(list)
    for label in known:
        alike[key(label)].append(label)
    unseen = sorted(set(table[name]) - known - {None})
    spelling = {label: alike[key(label)][0] for label in unseen if len(alike[key(label)]) == 1}
    table[name][:] = [spelling.get(label, label) for label in table[name]]
    if codes := [f"{quoted(new)} as {quoted(old)}" for new, old in spelling.items() if value_key(new)]:
        table.notes.append(Note(f"Column {name!r}: read {listed(codes)}, which the model knows.", name))


def _note_bare_percentages(table: Table, name: str, grid: Grid) -> None:
    """Point out a 45 where the model learned from 45%, which is 0.45."""
    cells = JOINT.join(grid.blocks[name]).split(JOINT)
    if bare := [row for row in np.flatnonzero(np.abs(table[name]) > 1) if "%" not in plain_signs(cells[row])]:
        sentence = (
            f"Column {name!r}: the model learned from percentages, so {quoted(cells[bare[0]].strip())} "
            f"counts as {100 * table[name][bare[0]]:.12g}%. If that is not meant, add the % sign."
        )
        table.notes.append(Note(sentence, name, lines=grid.lines[bare].tolist()))
