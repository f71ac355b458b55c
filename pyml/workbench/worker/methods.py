"""The calls that the page may make. Each is a generator of steps, whose module is imported on first use."""

import importlib
from collections.abc import Callable
from typing import Any

from pyml._core.steps import Work

_MODULES = {
    "calls.source_code": ("source",),
    "calls.studies": ("plan_study", "run_trial", "conclude_study", "search_models", "thumbnail"),
    "calls.describe_data": ("describe",),
    "lessons.framework": ("lesson_figure", "exercise"),
    "calls.exports.model": ("export_model",),
    "calls.exports.report": ("export_report",),
    "calls.exports.rows": ("export_rows",),
    "calls.exports.script": ("export_script",),
    "calls.predicting.calls": ("prediction_form", "predict_row"),
    "calls.predicting.new_file": ("predict_file", "predictions_csv"),
    "calls.predicting.row_reasons": ("explain_row", "explain_typed_row", "explain_new_row"),
    "calls.table_preview.calls": ("preview_columns", "preview_rows", "preview_reading"),
    "calls.explore.calls": ("rank_columns", "rank_pairs", "column_pictures", "pair_pictures"),
    "calls.explore.formulas": ("list_formulas", "try_column", "try_filter"),
    "calls.project_file": ("export_project", "import_project"),
    "calls.scores": ("goal_menus", "score_intervals"),
    "calls.warnings.review": ("review",),
    "calls.user_model.calls": ("run_user_model",),
    "calls.homework.sheet": ("open_homework", "homework_sheet", "hand_in"),
    "calls.homework.marking": ("mark_submission",),
    "calls.homework.class_table": ("class_marks",),
    "calls.ignored_settings": ("ignored_in_link",),
    "calls.typed_values": ("typed_value",),
    "calls.labs.judge": ("judge_function",),
    "calls.lecture": ("step_formula",),
    "calls.sentence_vectors": ("plan_encoding", "encode_texts"),
    "calls.drawing": ("editable",),
    "calls.workspace": ("run", "sketch", "picture", "probe", "drag"),
}


def functions() -> dict[str, Callable[..., Work[Any]]]:
    """Import every call, for tooling/message_types.py to read its annotations."""
    return {name: _function(module, name) for module, names in _MODULES.items() for name in names}


def _function(module: str, name: str) -> Callable[..., Work[Any]]:
    path = f"pyml.workbench.{module}"
    function: Callable[..., Work[Any]] = getattr(importlib.import_module(path), name)
    return function


def _deferred(module: str, name: str) -> Callable[..., Work[Any]]:
    return lambda **arguments: _function(module, name)(**arguments)


METHODS = {name: _deferred(module, name) for module, names in _MODULES.items() for name in names}
