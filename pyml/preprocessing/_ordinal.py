"""A whole number for each category."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix, is_missing
from pyml._core.check_params import check_choice, check_count, check_number
from pyml._core.columns import columns_of, levels_of, positions_among
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import TransformerMixin


class OrdinalEncoder(TransformerMixin):
    """Replace each level by its position among the sorted levels of its column.

    That order means nothing, which suits a model that is told which of its features are categorical. For
    levels with an order of their own, give `categories`: a list of levels for each column.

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
        categories: Any = "auto",
        handle_unknown: str = "error",
        unknown_value: float | None = None,
        encoded_missing_value: float = np.nan,
        max_categories: int | None = None,
    ) -> None:
        self.categories = categories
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
        if not isinstance(self.categories, list | tuple | np.ndarray):
            check_choice("categories", self.categories, ("auto",))
        elif len(self.categories) != len(columns):
            raise ValueError(f"categories must have a list of levels for each of {len(columns)} columns.")
        self.categories_: list[Array] = []
        self.infrequent_categories_: list[Array | None] = []
        self._numbers_: list[Floats] = []
        for index, column in enumerate(columns):
            levels, counts = self._count_levels(index, column)
            is_known = ~is_missing(levels)
            is_rare = np.isin(
                np.arange(len(levels)), np.flatnonzero(is_known)[self._rarest(counts[is_known])]
            )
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

    def inverse_transform(self, X: Data) -> Array:
        """Return the level of each number: None for `unknown_value`, and "infrequent" for a shared number."""
        self._check_fitted()
        encoded = as_matrix(X, allow_missing=True)
        self._check_columns(None, encoded.shape[1])
        decoded = np.empty(encoded.shape, dtype=object)
        for index, column in enumerate(encoded.T):
            levels = self.categories_[index].astype(object)
            if (rare := self.infrequent_categories_[index]) is not None:
                levels[positions_among(levels, rare)] = "infrequent"
            numbers = self._numbers_[index]
            if self.unknown_value is not None:
                numbers, levels = np.append(self.unknown_value, numbers), np.append(np.array([None]), levels)
            positions = positions_among(numbers, column)
            if (positions < 0).any():
                raise ValueError(f"{column[positions < 0][0]:g} is the number of no level in column {index}.")
            decoded[:, index] = levels[positions]
        return decoded

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns, which are those of the inputs."""
        return np.array(self._input_names(input_features), dtype=object)

    def _count_levels(self, index: int, column: Array) -> tuple[Array, Indices]:
        seen, codes = levels_of(column)
        if isinstance(self.categories, str):
            return seen, np.bincount(codes)
        levels = np.array(self.categories[index], dtype=object)
        if levels.ndim != 1 or not 0 < len(levels) == len(levels_of(levels)[0]):
            raise ValueError(f"categories[{index}] must list some levels, each once, but is {levels}.")
        positions = positions_among(levels, seen)
        if self.unknown_value is None and (positions < 0).any():
            raise ValueError(
                f"Found unknown categories {seen[positions < 0][:5].tolist()} in column "
                f"{self._input_names()[index]!r}. Add them to categories[{index}]."
            )
        return levels, np.bincount(positions[codes] + 1, minlength=len(levels) + 1)[1:]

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
