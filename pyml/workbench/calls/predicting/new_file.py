"""The Predict tab's calls for a file of new rows. `choices` are the `read.` settings of that file alone."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from pyml._core.steps import Work, within
from pyml._core.types import Array, Indices
from pyml._core.wording import counted
from pyml.table import Table
from pyml.table._grid import Grid
from pyml.workbench.calls.predicting.calls import MOST_DETAILS, as_text, finished_with_schema
from pyml.workbench.calls.predicting.outputs import PROBABILITY, RANK, outputs_for, with_segment
from pyml.workbench.calls.predicting.reasons import reason_columns
from pyml.workbench.calls.predicting.schema import reading_new_file
from pyml.workbench.calls.predicting.spreadsheet import for_download, header_for, rows_at, writing_csv
from pyml.workbench.calls.predicting.tally import tally_in_words
from pyml.workbench.calls.predicting.unseen import notes_on_unseen
from pyml.workbench.calls.table_preview.calls import Reading, reading_of
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data import file_cache
from pyml.workbench.data.load import read_overrides
from pyml.workbench.data.read_errors import Menu, opening, sheet_menu
from pyml.workbench.results import picture_types
from pyml.workbench.results.fitted_state import finished_scene
from pyml.workbench.results.reasons import explainer_for
from pyml.workbench.results.segment_names import given_names

PREVIEW_ROWS = 50
PREVIEW_COLUMNS = 30


@dataclass(frozen=True)
class FileAnswer:
    """`notes` are about the predictions, and `reading` about the file. A workbook has a `sheet`.

    `ranked_by` names the class whose probability can order the rows, and `is_ranked` says whether it does.
    """

    preview: picture_types.Grid
    notes: list[str]
    reading: Reading
    sheet: str | None
    sheets: Menu | None
    tally: str
    ranked_by: str | None
    is_ranked: bool


@dataclass(frozen=True)
class Predicted:
    table: Table
    grid: Grid
    outputs: dict[str, Array]
    notes: list[str]
    tally: str
    ranked_by: str | None

    def order(self, ranked: bool | None) -> Indices | None:
        """Return the rows from the most probable down. Unless told, that is for a model with a threshold."""
        if self.ranked_by is None or not (RANK in self.outputs if ranked is None else ranked):
            return None
        return np.argsort(-self.outputs[PROBABILITY + self.ranked_by], kind="stable")


_predicted: Cache[Predicted] = Cache(1)


def predict_file(
    settings: Mapping[str, str],
    file: str,
    choices: Mapping[str, str],
    page: int = 0,
    ranked: bool | None = None,
    reasons: int = 0,
) -> Work[FileAnswer]:
    """Predict for a file, named by its hash. `page` is that of the notes on its reading.

    Each row gets so many `reasons`. They take time, so only those of the rows in the preview are found.
    """
    predicted = yield from predicting_file(settings, file, choices)
    taken = predicted.table.reading
    sheets = sheet_menu(taken["sheets"], taken) if len(taken.get("sheets", [])) > 1 else None
    order = predicted.order(ranked)
    first = (np.arange(len(predicted.table)) if order is None else order)[:PREVIEW_ROWS]
    columns, notes = yield from within(_explaining(settings, predicted.table.take(first), reasons), 1, 1)
    preview = yield from within(_preview(predicted, first, columns), 1, 1)
    return FileAnswer(
        preview,
        [*predicted.notes, *notes],
        reading_of(predicted.table, page),
        taken.get("sheet"),
        sheets,
        predicted.tally,
        predicted.ranked_by,
        order is not None,
    )


def predictions_csv(
    settings: Mapping[str, str],
    file: str,
    choices: Mapping[str, str],
    ranked: bool | None = None,
    reasons: int = 0,
) -> Work[bytes]:
    predicted = yield from within(predicting_file(settings, file, choices), 0, 0.1)
    explained = 0.9 if reasons else 0.1
    columns, _ = yield from within(_explaining(settings, predicted.table, reasons), 0.1, explained)
    writing = partial(writing_csv, predicted.grid, predicted.outputs | columns, order=predicted.order(ranked))
    return (yield from within(for_download(writing), explained, 1))


def _explaining(
    settings: Mapping[str, str], table: Table, count: int
) -> Work[tuple[dict[str, Array], list[str]]]:
    """Return the columns of reasons, if any are wanted, and the note on them."""
    if not count:
        return {}, []
    scene = yield from within(finished_scene(settings), 0, 0)
    explainer = yield from within(explainer_for(scene), 0, 0)
    columns, note = yield from reason_columns(explainer, table, count)
    return columns, [note]


def predicting_file(settings: Mapping[str, str], file: str, choices: Mapping[str, str]) -> Work[Predicted]:
    scene, schema = yield from finished_with_schema(settings)

    names = given_names(scene.plan.settings)

    def predicting() -> Work[Predicted]:
        content, overrides = file_cache.recall(file), read_overrides(Settings(choices))
        with opening(content, overrides):
            table, grid = yield from within(reading_new_file(content, schema, overrides), 0, 0.4)
        outputs = yield from within(outputs_for(scene.final_model, table), 0.4, 1)
        model, code = scene.final_model, scene.plan.goal.positive
        positive = None if code is None else scene.data.classes.tolist()[code]
        ranked_by = str(positive) if code is not None and f"{PROBABILITY}{positive}" in outputs else None
        notes, tally = notes_on_unseen(table, schema, model), tally_in_words(model, outputs, positive)
        return Predicted(table, grid, with_segment(outputs, names), notes, tally, ranked_by)

    return (yield from _predicted.get((scene.plan.key, file, json.dumps(choices), *names), predicting))


def _preview(predicted: Predicted, first: Indices, reasons: dict[str, Array]) -> Work[picture_types.Grid]:
    """List the rows at `first`, which are those that `reasons` has."""
    grid, outputs = predicted.grid, predicted.outputs
    n_rows, n_columns = len(grid.lines), len(grid.columns)
    names, shown = (
        header_for(grid, outputs | reasons),
        {name: outputs[name][first] for name in list(outputs)[:MOST_DETAILS]} | reasons,
    )
    header = [*shown, *names[:n_columns]][:PREVIEW_COLUMNS]
    rows = [
        [*(as_text(own[index]) for own in shown.values()), *(cell[:60] for cell in cells)][: len(header)]
        for index, cells in enumerate((yield from rows_at(grid, first)))
    ]
    summary = f"Predictions for {counted(n_rows, 'row')}."
    if len(rows) < n_rows or len(header) < len(names):
        summary += f" These are the first {len(rows)} rows and {len(header)} columns; the download has all."
    return picture_types.Grid(
        summary=summary, header=header, rows=rows, text_columns=len(header), row_ids=first.tolist()
    )
