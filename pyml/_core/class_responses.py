"""What a classifier says of each class, in columns that line up even where it has not seen them all."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import encode_labels
from pyml._core.columns import positions_among
from pyml._core.types import Array, Data, Floats

# From the most telling to the least.
RESPONSES = ("predict_proba", "decision_function", "predict")


def first_method(model: Any, methods: tuple[str, ...] = RESPONSES) -> str:
    """Return the first of these methods that the model has."""
    for method in methods:
        if hasattr(model, method):
            return method
    raise ValueError(f"This needs {' or '.join(methods)}, which {model!r} lacks. Choose a model that has it.")


def class_response(model: Any, X: Data, method: str, classes: Array) -> Floats:
    """Call a classifier's method, and return its answer by class: (rows, classes)."""
    return by_class(getattr(model, method)(X), method, model.classes_, classes)


def by_class(answer: Array, method: str, known: Array, classes: Array) -> Floats:
    """Spread the answer of a model that knows the classes `known` over a column for each of `classes`.

    A label becomes 1 for its class and 0 for the others. The one decision value f of two classes becomes
    (−f, f). A class that the model has not seen has probability 0, or a decision value 1 below the least.
    """
    if method == "predict":
        return one_hot(answer, classes)
    values = np.column_stack([-answer, answer]) if answer.ndim == 1 else answer
    if values.shape[1] != len(known):
        raise ValueError(
            f"{method} gave {values.shape[1]} columns, but {len(known)} are needed: one a class."
        )
    spread = np.full((len(values), len(classes)), -np.inf if method == "predict_log_proba" else 0.0)
    if method == "decision_function":
        spread[:] = values.min(axis=1, keepdims=True) - 1
    spread[:, positions_among(classes, np.asarray(known))] = values
    return spread


def one_hot(labels: Array, classes: Array) -> Floats:
    """Return 1 in the column of each row's label, and 0 elsewhere: (rows, classes)."""
    seen, codes = encode_labels(np.asarray(labels))
    marks: Floats = 1.0 * (positions_among(classes, seen)[codes, None] == np.arange(len(classes)))
    return marks


def all_classes(*label_sets: Array) -> Array:
    """Return the sorted labels that occur in any of these arrays."""
    return encode_labels(np.concatenate(label_sets))[0]
