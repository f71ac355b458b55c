"""The work of a fit, estimated from the size of the table and the model's settings.

A budget in seconds would make the result depend on the device. This estimate is the same everywhere. Its
unit is about a millisecond in a browser, and it needs to be right only to a factor of two.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from pyml._core.steps import Work
from pyml._core.types import Indices
from pyml.workbench.catalog import MODELS
from pyml.workbench.data.column_roles import counting_words, distinct_count
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.preprocessing import MAX_ENCODED_COLUMNS, MAX_LEVELS
from pyml.workbench.fitting.text_encoding import VECTOR_WIDTH, vocabulary_limit
from pyml.workbench.studies.search.candidates import members_of


@dataclass(frozen=True)
class Shape:
    """`features` counts a category column once, and `encoded` once for each level."""

    features: int
    encoded: int
    classes: int


def shape_of(plan: Plan, rows: Indices) -> Work[Shape]:
    features = encoded = 0
    for name, kind in plan.features.kinds.items():
        values = plan.features[name][rows]
        width = 1
        if kind == "text":
            most = vocabulary_limit(plan, MAX_ENCODED_COLUMNS)
            width = VECTOR_WIDTH if plan.embeds_text else min(most, (yield from counting_words(values)))
        features += width
        encoded += min(distinct_count(values), MAX_LEVELS) if kind == "category" else width
    return Shape(features, encoded, len(plan.data.classes))


def work_of(own: Mapping[str, str], n_rows: int, shape: Shape) -> float:
    """Estimate one fit on `n_rows` rows, with its preparation and the scoring of half as many."""
    preparation = 15 + 3e-4 * n_rows * shape.encoded
    if members := members_of(own):
        one_hot = Shape(shape.encoded, shape.encoded, shape.classes)
        return preparation + sum(_fitting(member, n_rows, one_hot) for member in members)
    return preparation + _fitting(own, n_rows, shape)


def _fitting(own: Mapping[str, str], n_rows: int, shape: Shape) -> float:
    model, width = own["model"], shape.encoded
    settings = {control.key: control.default for control in MODELS[model].controls} | dict(own)
    # Boosting and logistic regression fit one score for two classes, and else one for each.
    outputs = shape.classes if shape.classes > 2 else 1
    cells, depth = n_rows * width, math.log2(n_rows + 1)
    match model:
        case "hist_boosting":
            leaves = max(2, min(int(settings["max_leaf_nodes"]), n_rows / int(settings["min_samples_leaf"])))
            searching = leaves * (0.55 + 0.003 * shape.features)
            counting = 1e-5 * n_rows * (shape.features + 5) * math.log2(leaves)
            rounds = int(settings["max_iter"]) * (0.6 if settings["early_stopping"] == "true" else 1)
            return rounds * outputs * (searching + counting)
        case "forest":
            a_tree = 9e-5 * n_rows * depth * (math.sqrt(width) + 1 + outputs)
            return int(settings["n_estimators"]) * a_tree / math.pow(int(settings["min_samples_leaf"]), 0.3)
        case "tree":
            return 2e-5 * cells * depth
        case "adaboost":
            return 50 * (3 + 2e-5 * cells * (1 if shape.classes else 3))
        case "mlp":
            return int(settings["max_iter"]) * (0.5 + 1.5e-3 * n_rows + 5e-5 * cells)
        case "knn":
            return n_rows * (5e-6 * n_rows + 5e-7 * cells)
        case "svm":
            return n_rows * (0.1 + 1e-6 * cells)
        case "logistic":
            return 20 + 1e-5 * cells * outputs * min(width * outputs, 50)
        case "ridge" | "lasso":
            return 2e-6 * cells * width + (model == "lasso") * 2 * width
    return 1e-4 * cells
