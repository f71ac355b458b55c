"""The calls that explain one row: of the data, typed, or of a file of new rows."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyml._core.steps import Work
from pyml.table import Table
from pyml.table._predicting import typed_row
from pyml.workbench.calls.predicting.calls import as_text, finished_with_schema
from pyml.workbench.calls.predicting.new_file import predicting_file
from pyml.workbench.calls.predicting.outputs import LOWER, PREDICTION, PROBABILITY, UPPER, outputs_for
from pyml.workbench.calls.predicting.schema import calculating_features
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import cell_text, percent
from pyml.workbench.results.class_tones import in_class_tones
from pyml.workbench.results.fitted_state import Scene, finished_scene
from pyml.workbench.results.picture_types import Plot
from pyml.workbench.results.reasons import explainer_for
from pyml.workbench.views.explain.waterfall import waterfall


@dataclass(frozen=True)
class RowReasons:
    """`outcome` says what the model predicts and, where it is known, what is true."""

    title: str
    outcome: str
    plot: Plot


def explain_row(settings: Mapping[str, str], row: int) -> Work[RowReasons]:
    """`row` is a position in the whole table, so it may be one that a sample leaves out."""
    scene = yield from finished_scene(settings)
    data = scene.data
    whole = one_row(data.whole, row)
    line = whole.lines[0] if data.source.kind == "file" and whole.lines is not None else None
    actual = cell_text(whole[data.target][0], whole.kinds[data.target]) if data.target else ""
    title = f"Why this prediction: {f'example {row + 1}' if line is None else f'line {line}'}"
    return (yield from _explaining(scene, whole, title, f" Actual: {actual}." if actual else ""))


def explain_typed_row(settings: Mapping[str, str], row: Mapping[str, str]) -> Work[RowReasons]:
    scene, schema = yield from finished_with_schema(settings)
    typed = typed_row(row, schema.kinds, schema.reading, schema.labels)
    table = yield from calculating_features(typed, schema)
    return (yield from _explaining(scene, table, "Why this prediction"))


def explain_new_row(
    settings: Mapping[str, str], file: str, choices: Mapping[str, str], row: int
) -> Work[RowReasons]:
    scene = yield from finished_scene(settings)
    predicted = yield from predicting_file(settings, file, choices)
    table = one_row(predicted.table, row)
    return (
        yield from _explaining(
            scene, table, f"Why this prediction: line {predicted.grid.lines[row]} of the new file"
        )
    )


def one_row(table: Table, row: int) -> Table:
    if not 0 <= row < len(table):
        raise Refusal("That example is no longer in the data. Choose another.", prompt=True)
    return table.take([row])


def _explaining(scene: Scene, row: Table, title: str, truth: str = "") -> Work[RowReasons]:
    explainer, row = (yield from explainer_for(scene)), row[scene.plan.features.columns]
    reasons = yield from explainer.explaining_one(row)
    said = {
        name: values.tolist()[0] for name, values in (yield from outputs_for(explainer.model, row)).items()
    }
    outcome = f"Predicted {scene.data.target}: {as_text(said[PREDICTION])}"
    if (probability := said.get(f"{PROBABILITY}{reasons.label}")) is not None:
        outcome += f" (probability of {reasons.label}: {percent(probability, places=2)})"
    if intervals := scene.post.intervals:
        outcome += (
            f" ({percent(intervals.coverage)} interval: {as_text(said[LOWER])} to {as_text(said[UPPER])})"
        )
    return RowReasons(title, f"{outcome}.{truth}", in_class_tones(scene.data, waterfall(scene, reasons)))
