"""What the page needs to know of the data to offer its controls, whatever the model."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pyml._core.steps import Step, Work, within
from pyml.workbench.catalog.controls import Need, Task
from pyml.workbench.data.column_roles import task_for_target
from pyml.workbench.data.dataset import dataset_for, loading_with_formulas
from pyml.workbench.data.load import source_of
from pyml.workbench.data.read_errors import Menu, sheet_menu

_LOADING = 0.9  # of the time


@dataclass(frozen=True)
class Column:
    """`task` is the one that it sets as a target, and `left_out` the reason why no model sees it."""

    name: str
    kind: str
    task: Task | None
    left_out: str | None = None


@dataclass(frozen=True)
class Description:
    """`rows` counts the whole table, `rows_filtered` those that meet the filter, and `rows_in_use` what is
    left of them after sampling and dropping duplicates.

    `note_count` says how much the reader has to tell of a file, and `sheets` offers a workbook's others.
    """

    rows: int
    rows_filtered: int
    rows_in_use: int
    columns: list[Column]
    note_count: int
    sheets: Menu | None
    is_sample: bool = False
    target: str | None = None
    task: Task = "unsupervised"
    classes: tuple[str, ...] = ()
    holds: tuple[Need, ...] = ()


def describe(settings: Mapping[str, str]) -> Work[Description]:
    source = source_of(settings)
    table = (yield from within(loading_with_formulas(settings), 0, _LOADING)).table
    columns = []
    for index, (name, kind) in enumerate(table.kinds.items()):
        columns.append(Column(name, kind, task_for_target(table, name)))
        yield Step(_LOADING + (1 - _LOADING) / 2 * index / table.shape[1])
    sheets = table.reading.get("sheets", [])
    menu = sheet_menu(sheets, table.reading) if len(sheets) > 1 else None
    note_count = len(table.notes) if source.kind == "file" else 0
    of_table = Description(len(table), len(table), len(table), columns, note_count, menu)
    try:
        data = yield from within(dataset_for(settings), (1 + _LOADING) / 2, 1)
    except ValueError:
        # The fit reports what is wrong with the target. The columns are still needed, to choose another.
        return of_table
    return replace(
        of_table,
        rows_filtered=data.rows_filtered,
        rows_in_use=len(data.table),
        columns=[replace(column, left_out=data.left_out.get(column.name)) for column in columns],
        is_sample=data.is_sample,
        target=data.target,
        task=data.task,
        classes=tuple(data.class_names),
        holds=data.holds,
    )
