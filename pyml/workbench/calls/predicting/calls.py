"""The Predict tab's calls for a typed row. They use the finished model, wherever the timeline stands."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.steps import Step, Work
from pyml._core.types import Array
from pyml._core.wording import counted
from pyml.table import Note, Table
from pyml.table._predicting import typed_row
from pyml.workbench.calls.predicting.outputs import (
    CLUSTER,
    LOWER,
    OUTLIER_FACTOR,
    PREDICTION,
    PROBABILITY,
    UPPER,
    outputs_for,
    takes_new_rows,
)
from pyml.workbench.calls.predicting.schema import (
    Schema,
    calculating_features,
    schema_of,
)
from pyml.workbench.calls.predicting.unseen import notes_on_unseen
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.wording import number, percent, threshold_text
from pyml.workbench.data.read_errors import without_python
from pyml.workbench.fitting.plan import model_change
from pyml.workbench.results.fitted_state import Scene, finished_scene
from pyml.workbench.results.segment_names import cluster_name, given_names
from pyml.workbench.views.diagnose.held_out import informs_decisions, regresses
from pyml.workbench.views.diagnose.intervals import COVERAGE

MOST_CHOICES = 100
MOST_DETAILS = 8


@dataclass(frozen=True)
class Field:
    """An input of the form. It starts at the `typical` training value; `hint` says what else was seen."""

    name: str
    typical: str
    hint: str
    choices: list[str]


@dataclass(frozen=True)
class Form:
    fields: list[Field]
    sample: str | None
    controls: list[Choice]


@dataclass(frozen=True)
class Detail:
    """A line below the answer. A class has its probability as `share`, and its `tone`."""

    label: str
    text: str
    share: float | None = None
    tone: int | None = None


@dataclass(frozen=True)
class RowAnswer:
    """`value` is the model's own answer, unrounded, and `text` how it reads.

    `retypings` are buttons for the other readings of typed text. Their `changes` are by column.
    """

    subject: str
    text: str
    value: str | float | bool | None
    details: list[Detail]
    notes: list[str]
    retypings: list[Cure]


def prediction_form(settings: Mapping[str, str]) -> Work[Form]:
    scene, schema = yield from finished_with_schema(settings)
    fields = []
    for name, kind in schema.kinds.items():
        values = scene.data.table[name][scene.prepared.rows]
        mark = schema.reading.get("decimal", {}).get(name, ".")
        fields.append(_field(name, kind, values[~is_missing(values)], mark))
        yield Step(len(fields) / len(schema.kinds))
    return Form(fields, scene.data.sample_label, [COVERAGE] * (regresses(scene) and informs_decisions(scene)))


def predict_row(settings: Mapping[str, str], row: Mapping[str, str]) -> Work[RowAnswer]:
    scene, schema = yield from finished_with_schema(settings)
    typed = typed_row(row, schema.kinds, schema.reading, schema.labels)
    table = yield from calculating_features(typed, schema)
    outputs = yield from outputs_for(scene.final_model, table)
    notes = [*notes_on_unseen(table, schema, scene.experiment.pipeline), *map(without_python, table.notes)]
    retypings = list(_retypings(row, typed, schema))
    said = {name: values.tolist()[0] for name, values in outputs.items()}
    subject, text, details = _wording(scene, said)
    return RowAnswer(subject, text, said.get(PREDICTION), details[:MOST_DETAILS], notes, retypings)


def _retypings(row: Mapping[str, str], table: Table, schema: Schema) -> Iterator[Cure]:
    """For text such as 03/04/2024 or 1,250, offer the other reading in a spelling that has no other."""
    for note in table.notes:
        if isinstance(note, Note) and note.label and (name := note.column):
            # Alone, because the other fields may prove the first reading.
            alone = {name: schema.kinds[name]}
            other = typed_row(row, alone, schema.reading | note.overrides, schema.labels)[name][0]
            if table.kinds[name] == "date" and other != table[name][0]:
                yield Cure(note.label, {name: str(np.datetime_as_string(other, unit="auto"))})
            elif table.kinds[name] == "number" and other != table[name][0]:
                yield Cure(note.label, {name: "" if np.isnan(other) else f"{other:.15g}"})


def finished_with_schema(settings: Mapping[str, str]) -> Work[tuple[Scene, Schema]]:
    scene = yield from finished_scene(settings)
    if not takes_new_rows(scene.experiment.model):
        raise Refusal(
            f"{scene.plan.entry.name} groups the rows that it was given, and has no rule for new ones.",
            Cure("Use k-means", model_change(settings, "kmeans")),
            prompt=True,
        )
    return scene, schema_of(scene)


def _field(name: str, kind: str, known: Array, decimal_mark: str) -> Field:
    if kind == "text" or not len(known):
        return Field(name, "", "free text" if kind == "text" else "always empty in training", [])
    if kind == "category":
        commonest = [label for label, _ in Counter(known.tolist()).most_common()]
        hint = counted(len(commonest), "category", "categories")
        return Field(name, commonest[0], hint, commonest[:MOST_CHOICES])
    landmarks = np.sort(known)[[0, len(known) // 2, -1]]
    if kind == "date":
        low, middle, high = np.datetime_as_string(landmarks, unit="auto").tolist()
    else:
        digits = 3 if np.ptp(landmarks) > np.abs(landmarks).max() / 10 else 12
        low, middle, high = (_as_typed(value, digits).replace(".", decimal_mark) for value in landmarks)
    return Field(name, middle, f"{low} to {high}", [])


def _as_typed(value: float, digits: int) -> str:
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e15 else f"{value:.{digits}g}"


def _wording(scene: Scene, said: Mapping[str, Any]) -> tuple[str, str, list[Detail]]:
    """Return what is predicted, the answer, and the lines below it."""
    if PREDICTION not in said:
        (first, text), *others = [(f"PC{index + 1}", number(own)) for index, own in enumerate(said.values())]
        return first, text, [Detail(*other) for other in others]
    answer = said[PREDICTION]
    if OUTLIER_FACTOR in said:
        factor = Detail("Outlier factor", number(said[OUTLIER_FACTOR]))
        return "This row is", "an outlier" if answer < 0 else "ordinary", [factor]
    if CLUSTER in said:
        name = cluster_name(given_names(scene.plan.settings), answer)
        return "Cluster", name.removeprefix("Cluster "), []
    shares = [
        Detail(label, percent(said[PROBABILITY + label], places=2), said[PROBABILITY + label], tone)
        for tone, label in zip(scene.data.class_tones, scene.data.class_names, strict=True)
        if PROBABILITY + label in said
    ]
    details = sorted(shares, key=lambda line: -(line.share or 0))
    if cut := scene.post.threshold:
        label = f"Threshold for {scene.data.class_names[cut.positive]}"
        details.append(Detail(label, f"{threshold_text(round(100 * cut.value, 12))}%"))
    if intervals := scene.post.intervals:
        bounds = f"{as_text(said[LOWER])} to {as_text(said[UPPER])}"
        details.append(Detail(f"{percent(intervals.coverage)} interval", bounds))
    return str(scene.data.target), as_text(answer), details


def as_text(value: Any) -> str:
    return number(value, 4) if isinstance(value, float) else str(value)
