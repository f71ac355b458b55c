"""The columns `reason_1` to `reason_N` of a file's predictions, and what a model file keeps for them."""

from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array
from pyml._saving._file import Saved
from pyml.base import estimator_type
from pyml.table import Table
from pyml.workbench.calls.predicting.schema import Schema
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.reasons import Explainer, Reasons, explainer_for
from pyml.workbench.results.typical_rows import MOST_TYPICAL_ROWS, summarising

MOST_REASONS = 20
_PREDICTORS = ("classifier", "regressor")


def reason_columns(explainer: Explainer, table: Table, count: int) -> Work[tuple[dict[str, Array], str]]:
    """Return each row's `count` largest effects as text, and a note on how to read them."""
    if not 1 <= count <= MOST_REASONS:
        raise ValueError(f"The number of reasons must be from 1 to {MOST_REASONS}, but is {count}.")
    texts, is_exact = np.full((count, len(table)), "", dtype=object), np.ones(len(table), dtype=bool)

    def take(row: int, reasons: Reasons) -> None:
        is_exact[row] = reasons.is_exact
        for index, effect in enumerate(reasons.effects[:count].tolist()):
            # Signs in ASCII, since a spreadsheet may not read the file as UTF-8.
            text = f"{reasons.cause(index)}: {reasons.written(effect).replace('×', 'times ')} {reasons.unit}"
            texts[index, row] = text.strip().replace("−", "-")

    yield from explainer.explaining(table, take)
    method = "exact" if is_exact.all() else "sampled, and so approximate"
    meaning = (
        "the factor by which a value multiplies the prediction"
        if explainer.gives_factors
        else "how far a value moves the prediction from that"
    )
    note = f"Each reason is {meaning} for typical examples, largest first. These Shapley values are {method}."
    return {f"reason_{index + 1}": column for index, column in enumerate(texts)}, note


def facts_for_reasons(scene: Scene) -> Work[dict[str, Any]]:
    """Return what a model file needs beside the model, to give the workspace's reasons."""
    if scene.plan.task == "unsupervised":
        return {}
    explainer = yield from explainer_for(scene)
    rows = {name: explainer.background[name] for name in explainer.background}
    return {"reasons": {"typical_rows": rows, "positive": explainer.positive}}


def saved_explainer(saved: Saved, schema: Schema, table: Table) -> Work[tuple[Explainer, list[str]]]:
    """Return the explainer of a file's model, and notes. Without typical rows, `table` gives them."""
    model = saved.model
    if estimator_type(model) not in _PREDICTORS:
        raise ValueError("Reasons explain a predicted class or number, and this model predicts neither.")
    if "reasons" in saved.about:
        try:
            facts = saved.about["reasons"]
            background = Table(facts["typical_rows"], table.kinds)[table.columns]
            return Explainer(model, background, schema.target, facts["positive"]), []
        except (TypeError, KeyError, AttributeError):
            raise ValueError(
                "The model file describes its typical rows in an unknown way. Upgrade pyml."
            ) from None
    lacking = "This model file has no typical training rows to compare with"
    if len(table) < MOST_TYPICAL_ROWS:
        raise ValueError(
            f"{lacking}, and the new rows are too few to stand in. Save the model again with pyml fit, "
            f"or give at least {MOST_TYPICAL_ROWS} rows."
        )
    background = yield from summarising(table, np.arange(len(table)))
    classes = model.classes_.tolist() if estimator_type(model) == "classifier" else []
    explainer = Explainer(model, background, schema.target, classes[1] if len(classes) == 2 else None)
    return explainer, [f"{lacking}, so the reasons compare each row with the other new rows."]
