"""The reader's guesses as menus, and its notes as sentences with buttons."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyml.table import Note, Table
from pyml.table._cells.durations import SECONDS_IN
from pyml.table._messages import without_advice
from pyml.workbench.common.errors import Cure
from pyml.workbench.data.read_errors import ENCODINGS, Menu, cure_for, menu_of

MOST_LINES = 200

_FOR_THE_FILE: dict[str, tuple[str, Mapping[Any, str]]] = {
    "encoding": ("Encoding", ENCODINGS),
    "separator": (
        "Separator",
        {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar", " ": "Spaces", "": "None"},
    ),
    "quote": ("Quotes", {'"': "Double", "'": "Single", "": "None"}),
    "escape": ("Escape", {"": 'None ("")', "\\": 'Backslash (\\")'}),
    "header": ("First row", {True: "Column names", False: "Data"}),
    "row_names": ("Column 1", {True: "Row names", False: "In the header"}),
    "skip_hidden": ("Hidden rows", {False: "Keep", True: "Skip"}),
    "zero_formulas": ("Formulas", {"missing": "0 is missing", "zero": "0 is zero"}),
}
_FOR_A_COLUMN: dict[str, tuple[str, Mapping[Any, str]]] = {
    "decimal": ("Decimal mark", {".": "Point (1,234.5)", ",": "Comma (1.234,5)"}),
    "percent": ("Percentages", {"fraction": "50% is 0.5", "number": "50% is 50"}),
    "unit": ("Unit to drop", {"": "None"}),
    "time_unit": ("Times in", {unit: unit.capitalize() for unit in SECONDS_IN}),
    "minutes_first": ("12:30 means", {False: "Hours and minutes", True: "Minutes and seconds"}),
    "day_first": ("Order in dates", {True: "Day first (25/03)", False: "Month first (03/25)"}),
    "year_first": ("Year in dates", {True: "First (99-03-25)", False: "Last (25-03-99)"}),
    "merge_case": ("Yes and yes", {True: "One label", False: "Two labels"}),
}
# What the reader does for a column of each kind without recording it.
_USUAL: dict[str, dict[str, Any]] = {"number": {"decimal": "."}, "category": {"merge_case": True}}


@dataclass(frozen=True)
class ShownNote:
    """It is about `line_count` lines, which start with `lines`. `row_count` of them are in the table."""

    index: int
    text: str
    cures: list[Cure]
    lines: list[int]
    line_count: int
    row_count: int


def file_menus(table: Table) -> list[Menu]:
    """The sheet has a menu of its own, beside the file's name."""
    return _menus(_FOR_THE_FILE, table.reading)


def column_menus(table: Table, name: str) -> list[Menu]:
    taken = {key: table.reading[key][name] for key in _FOR_A_COLUMN if name in table.reading.get(key, ())}
    usual = {} if "time_unit" in taken else _USUAL.get(table.kinds[name], {})
    return _menus(_FOR_A_COLUMN, usual | taken)


def shown_note(index: int, note: Note, row_count: int) -> ShownNote:
    cures = [cure_for(note.label, note.overrides)] if note.label else []
    text = without_advice(note, note.label)
    return ShownNote(index, text, cures, note.lines[:MOST_LINES], len(note.lines), row_count)


def joint_cures(notes: Sequence[Note]) -> list[Cure]:
    """Return one button for each override that the notes offer alike for several columns."""
    alike: dict[tuple[str, str, str], dict[str, Note]] = defaultdict(dict)
    for note in notes:
        if note.label and note.column is not None and len(note.overrides) == 1:
            [(override, by_column)] = note.overrides.items()
            own = by_column[note.column]
            subject = f" ({own[-1]})" if isinstance(own, list) else ""
            alike[note.label + subject, override, repr(own)][note.column] = note
    cures = []
    for (label, override, _), group in alike.items():
        if len(group) > 1:
            earlier = next(iter(group.values())).overrides[override]
            joined = earlier | {column: note.overrides[override][column] for column, note in group.items()}
            cures.append(cure_for(f"{label} in all {len(group):,} columns", {override: joined}))
    return cures


def _menus(offered: Mapping[str, tuple[str, Mapping[Any, str]]], taken: Mapping[str, Any]) -> list[Menu]:
    return [
        menu_of(
            override, label, {**labels, taken[override]: labels.get(taken[override], taken[override])}, taken
        )
        for override, (label, labels) in offered.items()
        if override in taken
    ]
