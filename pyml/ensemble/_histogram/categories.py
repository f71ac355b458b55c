"""Find the categorical features, and number their categories."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix, is_missing
from pyml._core.columns import column_at, column_positions, levels_of, positions_among, take_columns
from pyml._core.types import Array, Data, Floats
from pyml.ensemble._histogram.bins import NO_CATEGORY


def learn_categories(table: Data, categorical_features: Any, max_bins: int) -> dict[int, Array]:
    """Return the sorted categories of each categorical feature, by its position."""
    categories = {}
    for position in _categorical_positions(table, categorical_features):
        levels = levels_of(column_at(table, position))[0]
        categories[position] = known = levels[~is_missing(levels)]
        if len(known) > max_bins:
            name = table.columns[position] if hasattr(table, "columns") else position
            raise ValueError(
                f"Feature {name!r} has {len(known):,} categories, but max_bins allows {max_bins}. "
                "Merge its rare categories, or leave it out."
            )
    return categories


def as_numbers(table: Data, categories: dict[int, Array]) -> Floats:
    """Return the table as a matrix, with each category replaced by its number."""
    if not categories:
        return as_matrix(table, allow_missing=True)
    matrix = np.empty(table.shape)
    if numeric := [position for position in range(table.shape[1]) if position not in categories]:
        matrix[:, numeric] = as_matrix(take_columns(table, numeric), allow_missing=True)
    for position, known in categories.items():
        levels, codes = levels_of(column_at(table, position))
        numbers = positions_among(known, levels)
        matrix[:, position] = np.where(numbers < 0, NO_CATEGORY, numbers)[codes]
    return matrix


def _categorical_positions(table: Data, wanted: Any) -> list[int]:
    if wanted is None:
        return []
    if isinstance(wanted, str) and wanted == "from_dtype":
        kinds = table.dtypes if hasattr(table, "dtypes") else getattr(table, "kinds", {}).values()
        return [position for position, kind in enumerate(kinds) if str(kind) == "category"]
    if np.ndim(wanted) != 1:
        raise ValueError(
            "categorical_features must be 'from_dtype', None, or a list of names, positions or flags, "
            f"but is {wanted!r}."
        )
    return column_positions(table, wanted)
