"""A whole number for each category."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.check_params import check_choice, check_count, check_number
from pyml._core.columns import columns_of, levels_of, positions_among
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import TransformerMixin


class OrdinalEncoder(TransformerMixin):
    """Replace each level by its position among the sorted levels of its column.

    The order means nothing, so this suits a model that is told which of its features are categorical.

    `max_categories` caps a column's numbers: the rarest levels then share the last one. A missing value
    becomes `encoded_missing_value`. A value unseen in training is an error or, with
    `handle_unknown="use_encoded_value"`, becomes `unknown_value`.

    Fitted, each a list with an entry for each input: `categories_` (a missing value comes last), and
    `infrequent_categories_` (None where no levels share a number).
    """

    _allows_missing = True

    def __init__(
        self,
        *,
        handle_unknown: str = "error",
        unknown_value: float | None = None,
        encoded_missing_value: float = np.nan,
        max_categories: int | None = None,
    ) -> None:
        self.handle_unknown = handle_unknown
        self.unknown_value = unknown_value
        self.encoded_missing_value = encoded_missing_value
        self.max_categories = max_categories

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_choice("handle_unknown", self.handle_unknown, ("error", "use_encoded_value"))
        if (self.handle_unknown == "error") != (self.unknown_value is None):
            raise ValueError(
                "Give unknown_value and handle_unknown='use_encoded_value' together, or neither."
            )
        _check_code("encoded_missing_value", self.encoded_missing_value)
        if self.unknown_value is not None:
            _check_code("unknown_value", self.unknown_value)
        columns = columns_of(X)
        self._remember_columns(X, len(columns))
        self.categories_: list[Array] = []
        self.infrequent_categories_: list[Array | None] = []
        self._numbers_: list[Floats] = []
        for index, column in enumerate(columns):
            levels, codes = levels_of(column)
            is_known = ~is_missing(levels)
            is_rare = np.isin(np.arange(len(levels)), self._rarest(np.bincount(codes)[is_known]))
            is_own = is_known & ~is_rare
            numbers = np.where(is_rare, is_own.sum(), is_own.cumsum() - 1).astype(np.float64)
            self.categories_.append(levels)
            self.infrequent_categories_.append(levels[is_rare] if is_rare.any() else None)
            self._numbers_.append(np.where(is_known, numbers, self.encoded_missing_value))
            yield Step((index + 1) / len(columns))

    def transform(self, X: Data) -> Floats:
        """Return the number of each value: (rows, columns)."""
        self._check_fitted()
        columns = columns_of(X)
        self._check_columns(X, len(columns))
        encoded = np.empty((len(columns[0]), len(columns)))
        for index, column in enumerate(columns):
            levels, codes = levels_of(column)
            positions = positions_among(self.categories_[index], levels)
            numbers = self._numbers_[index][positions]
            if (is_unknown := positions < 0).any():
                if self.unknown_value is None:
                    raise ValueError(
                        f"Found unknown categories {levels[is_unknown][:5].tolist()} in column "
                        f"{self._input_names()[index]!r}. Set handle_unknown='use_encoded_value' and "
                        "unknown_value to give them a number."
                    )
                numbers[is_unknown] = self.unknown_value
            encoded[:, index] = numbers[codes]
        return encoded

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns, which are those of the inputs."""
        return np.array(self._input_names(input_features), dtype=object)

    def _rarest(self, counts: Indices) -> Indices:
        """Return the positions of the levels that must share a number."""
        if self.max_categories is None or len(counts) < check_count("max_categories", self.max_categories):
            return counts[:0]
        return np.argsort(counts, kind="stable")[: len(counts) - self.max_categories + 1]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags


def _check_code(name: str, value: Any) -> None:
    if not (isinstance(value, float) and np.isnan(value)):
        check_number(name, value)
