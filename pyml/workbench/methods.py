"""The calls that the page may make. Each is a generator of steps, whose module is imported on first use."""

import importlib
from collections.abc import Callable
from typing import Any

from pyml._core.steps import Work

_MODULES = {
    "code": ("source",),
    "studies": ("plan_study", "run_trial", "conclude_study", "thumbnail"),
    "description": ("describe",),
    "lesson_parts": ("lesson_figure", "exercise"),
    "sample_code": ("run_code",),
    "exports.model": ("export_model",),
    "exports.report": ("export_report",),
    "exports.script": ("export_script",),
    "predicting.calls": ("prediction_form", "predict_row", "predict_file", "predictions_csv"),
    "preview.calls": ("preview_columns", "preview_rows", "preview_reading"),
    "project_file": ("export_project", "import_project"),
    "warnings.review": ("review",),
    "drawing": ("editable",),
    "screen": ("run", "sketch", "picture", "probe", "drag"),
}


def _deferred(module: str, name: str) -> Callable[..., Work[Any]]:
    def call(**arguments: Any) -> Work[Any]:
        work: Work[Any] = getattr(importlib.import_module(f"pyml.workbench.{module}"), name)(**arguments)
        return work

    return call


METHODS = {name: _deferred(module, name) for module, names in _MODULES.items() for name in names}
