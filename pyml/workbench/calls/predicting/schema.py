"""What must be known of a model's training table to read new rows in the same way."""

from dataclasses import dataclass, field
from typing import Any

from pyml._core.steps import Work
from pyml._core.wording import counted, listed
from pyml.table import Note, Table
from pyml.table._cells.labels import label_key
from pyml.table._grid import Grid
from pyml.table._layout.header import repeats_names
from pyml.table._messages import offer
from pyml.table._predicting import reading_like
from pyml.workbench.common.errors import Cure
from pyml.workbench.data.load import read_overrides
from pyml.workbench.data.read_errors import cure_for
from pyml.workbench.results.fitted_state import Scene

# The lines that were skipped belong to the training file alone.
_LAYOUT = ("encoding", "separator", "quote", "sheet", "skip_rows")


@dataclass(frozen=True)
class Schema:
    """Plain facts, which a model file keeps beside the model.

    `kinds` has the columns that the model takes, and `labels` the categories that it saw in them. `reading`
    is the training table's, `layout` the overrides for its file as a whole, and `columns` all that it had.
    """

    kinds: dict[str, str]
    labels: dict[str, list[str]] = field(default_factory=dict)
    reading: dict[str, Any] = field(default_factory=dict)
    layout: dict[str, Any] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    target: str | None = None


def schema_of(scene: Scene) -> Schema:
    features, whole = scene.plan.features, scene.data.whole
    labels = {
        name: sorted(set(features[name][scene.prepared.rows]) - {None})
        for name, kind in features.kinds.items()
        if kind == "category"
    }
    layout = {name: value for name, value in read_overrides(scene.plan.settings).items() if name in _LAYOUT}
    layout["header"] = whole.reading.get("header", True)
    return Schema(features.kinds, labels, whole.reading, layout, whole.columns, scene.data.target)


def reading_new_file(content: bytes, schema: Schema, overrides: dict[str, Any]) -> Work[tuple[Table, Grid]]:
    """Return the model's columns, and all the file's cells as they were written."""

    def reading(layout: dict[str, Any]) -> Work[tuple[Table, Grid]]:
        return reading_like(content, schema.kinds, schema.reading, schema.labels, **layout | overrides)

    try:
        table, grid = yield from reading(schema.layout)
        if not grid.reading["header"] and repeats_names(
            list(next(grid.rows())), set(map(label_key, schema.kinds))
        ):
            table, grid = yield from reading(schema.layout | {"header": True})
    except ValueError as refusal:
        # The new file may be laid out otherwise: a CSV after a workbook, or without the title rows.
        try:
            table, grid = yield from reading({})
        except ValueError:
            raise refusal from None
    else:
        if "encoding" in schema.layout.keys() - overrides.keys():
            table.notes.append(f"Decoded as {schema.layout['encoding']}, as the training file was.")
        # No header has confirmed that the table starts where the training file's did.
        if not grid.reading["header"] and schema.layout.get("skip_rows") and "skip_rows" not in overrides:
            sentence = (
                f"Skipped the first {counted(schema.layout['skip_rows'], 'line')}, as in the training file."
            )
            table.notes.append(offer(sentence, "Start at line 1", skip_rows=0))
    _check_positions(grid, schema)
    return table, grid


def notes_on_rows(table: Table, schema: Schema) -> list[str]:
    """Return the reader's notes, and name the categories that the model has never seen."""
    notes = list(table.notes)
    for name, known in schema.labels.items():
        if unseen := sorted(set(table[name]) - {None, *known}):
            values = listed([repr(label[:40]) for label in unseen])
            notes.append(f"Column {name!r}: the model has never seen {values}, so it has to guess there.")
    return notes


def other_readings(notes: list[str]) -> list[Cure]:
    """Return a button for each note that names another reading. The model settles each column's kind."""
    return [
        cure_for(f"{note.label} ({note.column})" if note.column else note.label, note.overrides)
        for note in notes
        if isinstance(note, Note) and note.label and "kinds" not in note.overrides
    ]


def _check_positions(grid: Grid, schema: Schema) -> None:
    """Without a header, columns are known by position, and one that is absent shifts all that follow it."""
    if grid.reading["header"] or not schema.columns:
        return
    n_trained, may_be_absent = len(schema.columns), schema.columns[-1] == schema.target
    if not n_trained - may_be_absent <= len(grid.columns) <= n_trained:
        raise ValueError(
            f"The file has no header and {len(grid.columns)} columns, but the training file had {n_trained}, "
            "so they cannot be matched by position. Give it the same columns, or a header that names them."
        )
