"""The data's own rows, as they were written, each with what the model says of it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from pyml._core.steps import Steps, Work, within
from pyml._core.types import Array, Indices
from pyml.table import Table
from pyml.table._grid import Grid
from pyml.table._options import Options
from pyml.table._read import splitting
from pyml.workbench.calls.predicting.outputs import (
    CLUSTER,
    OUTLIER_FACTOR,
    PREDICTION,
    cluster_numbers,
    outputs_for,
    takes_new_rows,
    with_segment,
)
from pyml.workbench.calls.predicting.spreadsheet import Cells, for_download, writing_csv
from pyml.workbench.catalog.roles import CLUSTERER, OUTLIER_DETECTOR
from pyml.workbench.data import file_cache
from pyml.workbench.data.load import read_overrides
from pyml.workbench.results.fitted_state import Scene, finished_scene
from pyml.workbench.results.segment_names import given_names

USE = "used_for"


def export_rows(settings: Mapping[str, str]) -> Work[bytes]:
    scene = yield from within(finished_scene(settings), 0, 0.1)
    return (yield from within(for_download(partial(writing_rows, scene)), 0.1, 1))


def writing_rows(scene: Scene, write: Callable[[str], object]) -> Steps:
    """Hand `write` the CSV of every row, also of those that a sample or a filter left out of the fit."""
    cells = yield from within(_cells_of(scene), 0, 0.3)
    whole = scene.data.whole
    derived = {name: _as_texts(whole[name]) for name in whole if name not in cells.columns}
    outputs = yield from within(_results_of(scene), 0.3, 0.7)
    yield from within(writing_csv(cells, derived | outputs | _uses_of(scene), write), 0.7, 1)


def _cells_of(scene: Scene) -> Work[Cells]:
    settings = scene.plan.settings
    if scene.data.source.kind != "file":
        return _TableCells(scene.data.whole)
    content = file_cache.recall(settings.text("data.file"))
    grid: Grid = yield from splitting(content, Options(read_overrides(settings)), [])
    return grid


class _TableCells:
    """Generated and example data have no file of the user's, so their values are written afresh."""

    def __init__(self, table: Table) -> None:
        self.columns, self._table = table.columns, table

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(_as_texts(self._table[name]) for name in self.columns), strict=True)


def _as_texts(values: Array) -> Array:
    if values.dtype.kind == "f":
        return np.array(["" if np.isnan(value) else f"{value:.15g}" for value in values], dtype=object)
    if values.dtype.kind == "M":
        return np.where(np.isnat(values), "", values.astype(str))
    return np.array([value or "" for value in values], dtype=object)


def _results_of(scene: Scene) -> Work[dict[str, Array]]:
    data, model, outputs = scene.data, scene.model, dict[str, Array]()
    if takes_new_rows(model):
        outputs = yield from outputs_for(scene.final_model, data.whole[scene.plan.features.columns])
    # A row that was fitted keeps the answer of the fit. Asked as a new row, it would be its own neighbour.
    if scene.role is CLUSTERER:
        fitted = {PREDICTION: model.labels_, CLUSTER: cluster_numbers(model.labels_)}
    elif scene.role is OUTLIER_DETECTOR:
        scores = model.negative_outlier_factor_
        fitted = {PREDICTION: np.where(scores < model.offset_, -1, 1), OUTLIER_FACTOR: -scores}
    else:
        return outputs
    blank = np.full(len(data.whole), None)
    outputs = {name: _placed(own, data.rows, outputs.get(name, blank)) for name, own in fitted.items()}
    return with_segment(outputs, given_names(scene.plan.settings))


def _uses_of(scene: Scene) -> dict[str, Array]:
    """Say which rows trained the model, since its results for those are better than for new rows."""
    data, split = scene.data, scene.prepared.split
    if len(split.train) == len(data.whole):
        return {}
    uses = np.full(len(data.whole), "nothing", dtype=object)
    uses[data.rows[scene.prepared.rows]], uses[data.rows[split.test]] = "training", "test"
    return {USE: uses}


def _placed(values: Array, rows: Indices, others: Array) -> Array:
    column = others.astype(object)
    column[rows] = values.tolist()
    return column
