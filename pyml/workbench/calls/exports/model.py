"""The fitted model with its preparation, as a file that `pyml.load` and `pyml predict` read."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pyml._core.steps import Work
from pyml._saving._file import to_text
from pyml.formula import FormulaTransformer
from pyml.pipeline import Pipeline
from pyml.workbench.calls.predicting.reasons import facts_for_reasons
from pyml.workbench.calls.predicting.schema import schema_of
from pyml.workbench.common.link_settings import SHOWING
from pyml.workbench.results.fitted_state import Scene, finished_scene
from pyml.workbench.results.segment_names import given_names


def export_model(settings: Mapping[str, str]) -> Work[bytes]:
    scene = yield from finished_scene(settings)
    return to_text(model_to_save(scene), (yield from about_model(scene))).encode()


def model_to_save(scene: Scene) -> Any:
    """Return the fitted model, behind the formulas of any new columns that it takes."""
    model, schema = scene.final_model, schema_of(scene)
    if not schema.formulas:
        return model
    formulas = FormulaTransformer(schema.formulas, schema.features).fit(scene.data.table[list(schema.kinds)])
    return Pipeline([("formulas", formulas), ("model", model)])


def about_model(scene: Scene) -> Work[dict[str, Any]]:
    """Return the facts that are saved beside the model: how it was made, and how to read and explain rows."""
    given = scene.plan.settings.given
    return {
        "settings": {key: text for key, text in given.items() if key.partition(".")[0] not in SHOWING},
        "segments": given_names(scene.plan.settings),
        "sample": scene.data.sample_label,
        "schema": asdict(schema_of(scene)),
        **(yield from facts_for_reasons(scene)),
    }
