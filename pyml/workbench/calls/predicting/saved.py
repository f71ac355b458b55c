"""Predictions from a model file, whether the workspace wrote it or `pyml.save` did."""

from collections.abc import Iterator
from typing import Any

from pyml._core.check_inputs import is_missing
from pyml._core.columns import holds_text
from pyml._core.steps import Work
from pyml._saving._file import Saved
from pyml.base import clone, is_estimator
from pyml.compose import ColumnTransformer
from pyml.impute import SimpleImputer
from pyml.pipeline import Pipeline
from pyml.preprocessing import DateEncoder
from pyml.table import Table
from pyml.table._cells.labels import label_key
from pyml.table._read import reading
from pyml.workbench.calls.predicting.schema import Schema
from pyml.workbench.fitting.final_model import bare


def behind_formulas(saved: Saved) -> Saved:
    """Drop the model's step of formulas if its schema has them too, for `reading_new_file` to apply."""
    schema = saved.about.get("schema")
    if isinstance(schema, dict) and schema.get("formulas") and isinstance(saved.model, Pipeline):
        return saved._replace(model=saved.model[-1])
    return saved


def schema_for(saved: Saved, content: bytes, overrides: dict[str, Any]) -> Work[Schema]:
    """Return the saved schema. Without one, the model's encoders or else the new file give the kinds."""
    if "schema" in saved.about:
        try:
            # Older files also have the `layout` of the training file, which says nothing of a new one.
            return Schema(**{key: own for key, own in saved.about["schema"].items() if key != "layout"})
        except (TypeError, AttributeError):
            raise ValueError(
                "The model file describes its columns in an unknown way. Upgrade pyml."
            ) from None
    table: Table = yield from reading(content, **overrides)
    names = list(map(str, getattr(saved.model, "feature_names_in_", table.columns)))
    in_file = {label_key(name): kind for name, kind in table.kinds.items()}
    kinds = {name: table.kinds.get(name) or in_file.get(label_key(name), "text") for name in names}
    labels = {}
    # With another number of columns, the model itself words the refusal.
    is_whole = len(names) == getattr(saved.model, "n_features_in_", None)
    for step, own, _ in first_readers(saved.model, names) if is_whole else ():
        if isinstance(step, DateEncoder):
            kinds |= dict.fromkeys(own, "date")
        elif hasattr(step, "vocabulary_") or _is_sentence_encoder(step):
            kinds |= dict.fromkeys(own, "text")
        for name, levels in zip(own, getattr(step, "categories_", ()), strict=False):
            if holds_text(levels):
                kinds[name], labels[name] = "category", levels[~is_missing(levels)].tolist()
    return Schema(kinds, labels, table.reading)


def texts_to_embed_for(model: Any, table: Table) -> list[tuple[Any, list[str | None]]]:
    """Return the model's sentence encoders, by folder, each with the table's texts that it will get."""
    names = list(map(str, getattr(model, "feature_names_in_", table.columns)))
    found: dict[str | None, tuple[Any, list[str | None]]] = {}
    if "text" in table.kinds.values() and len(names) == getattr(model, "n_features_in_", len(names)):
        for step, own, _ in first_readers(model, names):
            if _is_sentence_encoder(step) and table.kinds.get(own[0]) == "text":
                found.setdefault(step.folder, (clone(step), []))[1].extend(table[own[0]].tolist())
    return list(found.values())


def _is_sentence_encoder(step: Any) -> bool:
    return hasattr(step, "model_name_")


def first_readers(
    model: Any, names: list[str], is_imputed: bool = False
) -> Iterator[tuple[Any, list[str], bool]]:
    """Yield the steps that get columns as they are in the file, missing values aside.

    With each come its columns' names, and whether an imputer has filled them.
    """
    model = bare(model)
    if hasattr(model, "best_estimator_"):
        yield from first_readers(model.best_estimator_, names, is_imputed)
    elif isinstance(model, ColumnTransformer):
        for (_, part, _), positions in zip(model.transformers_, model.input_positions_, strict=True):
            yield from first_readers(part, [names[position] for position in positions], is_imputed)
    elif isinstance(model, Pipeline):
        for _, step in model.steps:
            if isinstance(step, SimpleImputer) and names:
                names, is_imputed = step.get_feature_names_out(names).tolist(), True
            elif is_estimator(step):
                yield from first_readers(step, names, is_imputed)
                break
    else:
        yield model, names, is_imputed
