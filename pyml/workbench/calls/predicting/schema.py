"""What must be known of a model's training table to read new rows in the same way."""

from dataclasses import dataclass, field
from typing import Any

from pyml._core.steps import Work
from pyml.table import Note, Table
from pyml.table._cells.labels import label_key
from pyml.table._grid import Grid
from pyml.table._layout.header import repeats_names
from pyml.table._predicting import reading_like
from pyml.workbench.data.formulas import deriving, lineage, undefined_results
from pyml.workbench.data.read_errors import without_python
from pyml.workbench.results.fitted_state import Scene


@dataclass(frozen=True)
class Schema:
    """Plain facts, which a model file keeps beside the model.

    `kinds` has the columns that a new row needs, and `labels` the categories that training had. `reading`
    is the training table's, and `columns` all that it had. If there are `formulas`, they calculate further
    columns, and the model takes `features`.
    """

    kinds: dict[str, str]
    labels: dict[str, list[str]] = field(default_factory=dict)
    reading: dict[str, Any] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    target: str | None = None
    formulas: dict[str, str] = field(default_factory=dict)
    features: list[str] = field(default_factory=list)


def schema_of(scene: Scene) -> Schema:
    data, features = scene.data, scene.plan.features.columns
    needed = lineage(features, data.formulas)
    kinds = {name: kind for name, kind in data.table.kinds.items() if name in needed}
    labels = {
        name: sorted(set(data.table[name][scene.prepared.rows]) - {None})
        for name, kind in kinds.items()
        if kind == "category"
    }
    formulas = {name: formula for name, formula in data.formulas.items() if name in needed}
    asked = {name: kind for name, kind in kinds.items() if name not in formulas}
    columns = [name for name in data.whole if name not in data.formulas]
    return Schema(
        asked, labels, data.whole.reading, columns, data.target, formulas, features if formulas else []
    )


def calculating_features(table: Table, schema: Schema) -> Work[Table]:
    """Turn the columns of new rows into those that the model takes."""
    derived = yield from deriving(table, schema.formulas)
    for name, fault in derived.faults.items():
        raise ValueError(f"The model's column {name!r} cannot be calculated. {fault}")
    features = derived.table[schema.features or table.columns]
    for name, formula in schema.formulas.items():
        features.notes += undefined_results(derived.table, name, formula)
    return features


def reading_new_file(content: bytes, schema: Schema, overrides: dict[str, Any]) -> Work[tuple[Table, Grid]]:
    """Return the model's columns, and all the file's cells as they were written.

    The columns mean what they did in training. The file's encoding, sheet, separator and layout are its own.
    """

    def reading(**guess: Any) -> Work[tuple[Table, Grid]]:
        return reading_like(content, schema.kinds, schema.reading, schema.labels, **guess | overrides)

    # Knowing the names of the columns, we can tell a header from a row where the reader cannot.
    try:
        table, grid = yield from reading()
    except ValueError as refusal:
        try:
            table, grid = yield from reading(header=schema.reading.get("header", True))
        except ValueError:
            raise refusal from refusal.__cause__
    if not grid.reading["header"] and repeats_names(
        list(next(grid.rows())), set(map(label_key, schema.kinds))
    ):
        table, grid = yield from reading(header=True)
    _check_positions(grid, schema)
    table.notes[:] = map(_with_settled_kind, table.notes)
    return (yield from calculating_features(table, schema)), grid


def _with_settled_kind(note: str) -> str:
    """The model settles each column's kind, so a note must not offer another."""
    if isinstance(note, Note) and "kinds" in note.overrides:
        return Note(without_python(note), note.column, lines=note.lines)
    return note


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
