"""Checks that turn a user's X, y and weights into arrays that the algorithms can trust.

Some messages open with a set phrase ("Reshape your data", "Unknown label type") because tools written for
scikit-learn look for it.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml._core.sklearn_compat import warn
from pyml._core.types import Array, Data, Floats, Indices, Mask
from pyml.exceptions import DataConversionWarning


def is_frame(X: Data) -> bool:
    """Tell whether X has named columns, as a pyml table and a pandas data frame do."""
    return hasattr(X, "columns") and hasattr(X, "take")


def column_names(X: Data) -> Array | None:
    """Return the names of X's columns, or None where it has none."""
    if is_frame(X) and all(isinstance(name, str) for name in X.columns):
        return np.array(list(X.columns), dtype=object)
    return None


def as_rows(X: Data) -> Data:
    """Return X in a form that `len` and `take_rows` accept, without changing its values."""
    if is_frame(X):
        return X
    _refuse_sparse(X, "X")
    if isinstance(X, list | tuple) and X and all(isinstance(row, str) for row in X):
        # NumPy would pad every text to the longest, which one long document makes gigabytes.
        return np.array(X, dtype=object)
    rows = _as_array_of_any_kind(X, "X")
    if rows.ndim == 0:
        raise ValueError(f"X must be a collection of rows, but is {X!r}.")
    return rows


def take_rows(X: Data, rows: Indices) -> Data:
    """Select rows by position from the result of `as_rows`."""
    return X.take(rows) if is_frame(X) else X[rows]


def as_grid(X: Data, name: str = "X") -> Array:
    """Return X as a non-empty (rows, columns) array, whatever its cells hold."""
    _refuse_sparse(X, name)
    grid = _as_array_of_any_kind(X, name)
    if grid.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: give {name} as real numbers.")
    if grid.ndim != 2:
        raise ValueError(
            f"{name} must have rows and columns, but has {grid.ndim} dimension(s). Reshape your data with "
            f"{name}.reshape(-1, 1) if it is one column, or {name}.reshape(1, -1) if it is one row."
        )
    for size, what in zip(grid.shape, ("sample(s)", "feature(s)"), strict=True):
        if size == 0:
            raise ValueError(f"{name} has 0 {what} (shape={grid.shape}) while a minimum of 1 is required.")
    return grid


def as_matrix(X: Data, name: str = "X", *, allow_missing: bool = False) -> Floats:
    """Return X as a finite float64 (rows, columns) array. It may share memory with X: never write to it."""
    return _as_floats(as_grid(X, name), name, allow_missing)


def is_column(y: Data) -> bool:
    """Tell whether y has the shape (rows, 1)."""
    if isinstance(y, list | tuple):
        return len(y) > 0 and all(
            isinstance(row, list | tuple | np.ndarray) and np.shape(row) == (1,) for row in y
        )
    return tuple(getattr(y, "shape", ()))[1:] == (1,) and not _is_sparse(y)


def flattened(y: Data) -> Data:
    """Return a y of shape (rows, 1) as (rows,), with no warning, and any other as it is."""
    return _as_array_of_any_kind(y, "y")[:, 0] if is_column(y) else y


def as_vector(y: Data, n_rows: int | None = None, name: str = "y") -> Array:
    """Return y as a one-dimensional array of `n_rows` values of any kind."""
    if y is None:
        raise ValueError(f"This requires {name} to be passed, but the target {name} is None.")
    _refuse_sparse(y, name)
    values = _as_array_of_any_kind(y, name)
    if values.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: give {name} as real numbers.")
    if values.ndim == 2 and values.shape[1] == 1:
        # Predictions will be flat, and y less them would be a square. A metric's columns are safe.
        if name == "y":
            message = "A column-vector y was passed when a 1d array was expected. Pass y.ravel() instead."
            warn(message, DataConversionWarning)
        values = values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"{name} must hold one value a row, but has shape {values.shape}.")
    if n_rows is not None and len(values) != n_rows:
        raise ValueError(f"{name} has {len(values)} values for {n_rows} rows. Give one value for each row.")
    if len(values) == 0:
        raise ValueError(f"{name} is empty. Give at least one value.")
    return values


def as_targets(y: Data, n_rows: int | None = None, name: str = "y") -> Floats:
    """Return a regression target as finite float64 of shape (rows,)."""
    return _as_floats(as_vector(y, n_rows, name), name, allow_missing=False)


def as_probabilities(given: Data, n_classes: int, name: str) -> Floats:
    """Return a copy of one probability for each class."""
    values = as_targets(given, name=name)
    if len(values) != n_classes or values.min() < 0 or not np.isclose(values.sum(), 1):
        raise ValueError(
            f"{name} must hold {n_classes} probabilities, one for each class, that sum to 1, "
            f"but is {given!r}."
        )
    return values.copy()


def as_labels(y: Data, n_rows: int | None = None, name: str = "y") -> Array:
    """Return class labels of shape (rows,), refusing gaps and continuous numbers."""
    labels = as_vector(y, n_rows, name)
    if is_missing(labels).any():
        raise ValueError(f"{name} contains NaN or None. Leave out the rows that have no label.")
    numbers = labels
    if labels.dtype == object:
        numbers = np.array([label for label in set(labels.tolist()) if isinstance(label, float)])
    if numbers.dtype.kind == "f":
        if np.isinf(numbers).any():
            raise ValueError(f"{name} contains infinity, which cannot be a class label.")
        if (numbers != np.round(numbers)).any():
            raise ValueError(
                f"Unknown label type: continuous. {name} holds fractions, which suggests regression: "
                "use a regressor, or turn the values into classes first."
            )
    return labels


def encode_labels(labels: Array, name: str = "y") -> tuple[Array, Indices]:
    """Return the sorted distinct labels, and each row's position among them."""
    if labels.dtype != object:
        classes, codes = np.unique(labels, return_inverse=True)
        return classes, codes.astype(np.intp, copy=False)
    # Sorting every row by Python comparisons is slow; only the distinct labels need it.
    cells = labels.tolist()
    try:
        distinct = sorted(set(cells))
    except TypeError:
        raise ValueError(f"{name} mixes text and numbers. Make all its labels one or the other.") from None
    position = {label: code for code, label in enumerate(distinct)}
    return np.array(distinct, dtype=object), np.fromiter(map(position.get, cells), np.intp, len(cells))


def as_weights(sample_weight: Data, n_rows: int) -> Floats:
    """Return a non-negative weight for each row: ones where none are given."""
    if sample_weight is None:
        return np.ones(n_rows)
    weights = _as_floats(np.asarray(sample_weight), "sample_weight", allow_missing=False)
    if weights.ndim == 0:
        weights = np.full(n_rows, weights.item())
    if weights.shape != (n_rows,):
        raise ValueError(
            f"sample_weight has shape {weights.shape}, but must hold one weight for each of {n_rows} rows."
        )
    if (weights < 0).any():
        raise ValueError("sample_weight has negative values. Weights must be zero or more.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero. At least one weight must be above zero.")
    return weights


def weigh_classes(class_weight: Any, classes: Array, codes: Indices, weights: Floats) -> Floats:
    """Multiply row weights by their class's weight: None, a dict by label, or "balanced" (equal totals)."""
    if class_weight is None:
        return weights
    if isinstance(class_weight, Mapping):
        labels = classes.tolist()
        unknown = [label for label in class_weight if label not in labels]
        # A fold may lack a class that the dict names; only a label that is also left unweighted is a slip.
        if unknown and any(label not in class_weight for label in labels):
            raise ValueError(f"class_weight names {unknown}, but the classes are {labels}.")
        factors = _as_floats(
            np.array([class_weight.get(label, 1) for label in labels]), "class_weight", False
        )
        if (factors < 0).any() or not (weights * factors[codes]).any():
            raise ValueError("class_weight must hold weights of zero or more, and not only zeros.")
    elif isinstance(class_weight, str) and class_weight == "balanced":
        totals = np.bincount(codes, weights, len(classes))
        factors = totals.sum() / (np.count_nonzero(totals) * np.where(totals > 0, totals, np.inf))
    else:
        raise ValueError(
            f"class_weight must be None, 'balanced' or a dict by label, but is {class_weight!r}."
        )
    return weights * factors[codes]


def is_missing(values: Array) -> Mask:
    """Mark the cells that hold NaN, NaT or None."""
    if values.dtype.kind in "fmM":
        return np.isnan(values)
    if values.dtype == object:
        gaps = (type(cell) is not str and _is_gap(cell) for cell in values.flat)
        return np.fromiter(gaps, bool, values.size).reshape(values.shape)
    return np.zeros(values.shape, dtype=bool)


def _is_gap(cell: Any) -> bool:
    plain = cell.item() if isinstance(cell, np.generic) else cell
    return plain is None or (plain == plain) is not True


def _is_sparse(X: Data) -> bool:
    return hasattr(X, "toarray") and not isinstance(X, np.ndarray)


def _refuse_sparse(X: Data, name: str) -> None:
    if _is_sparse(X):
        raise TypeError(f"{name} is sparse, and pyml needs dense data. Pass {name}.toarray() instead.")


def _as_array_of_any_kind(X: Data, name: str) -> Array:
    try:
        values = np.asarray(X)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Give every row the same columns.") from None
    # NumPy would turn the numbers and NaNs in a mixed list into text, and pad each text to the longest.
    if values.dtype.kind == "U" and isinstance(X, list | tuple):
        cells = np.array(X, dtype=object)
        if not all(isinstance(cell, str) for cell in cells.flat):
            return cells
    return values


def _as_floats(values: Array, name: str, allow_missing: bool) -> Floats:
    if values.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or durations. Turn them into numbers first.")
    try:
        floats = np.asarray(values, dtype=np.float64, order="C")
    except ValueError as error:
        raise ValueError(
            f"{name} must hold numbers ({error}). Encode categories first, for example with OneHotEncoder."
        ) from None
    if not np.isfinite(floats).all():
        if np.isinf(floats).any():
            raise ValueError(f"{name} contains infinity. Replace those values or leave their rows out.")
        if not allow_missing:
            raise ValueError(
                f"{name} contains NaN. Fill the gaps with SimpleImputer or leave their rows out."
            )
    return floats
