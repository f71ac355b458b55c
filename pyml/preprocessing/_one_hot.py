"""A column of zeros and ones for each category."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix, is_missing
from pyml._core.check_params import check_choice, check_count, check_flag, check_number
from pyml._core.columns import columns_of, holds_text, levels_of, positions_among
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, DenseArray, Floats, Indices, Mask
from pyml.base import TransformerMixin

_POOL = "infrequent"
_NO_COLUMN = -1


class OneHotEncoder(TransformerMixin):
    """Give each level of each column its own output column, which is 1 in the rows that have that level.

    Levels are sorted, or listed in `categories` (a list for each column). Gaps of any spelling are one
    level, which comes last.

    Levels seen fewer than `min_frequency` times (a count, or a share of the rows) are pooled in a last
    column, named "infrequent". `max_categories` caps each input's columns, the pool included, by pooling
    the rarest; of equally rare levels, the first is pooled first.

    `drop` leaves out one column of each input, which the others determine: "first", "if_binary" (the first
    of exactly two), or a level for each input. `handle_unknown` says what a level unseen in training does:
    "error", "ignore" (all zeros), "infrequent_if_exist" (the pool, else zeros) or "warn" (the same, with a
    warning). Unlike scikit-learn's, the output is dense, so `sparse_output` can only be False.

    Fitted, each a list with an entry for each input: `categories_`; `infrequent_categories_` (None without
    a pool); `drop_idx_` (the dropped level's position, or None; itself None without `drop`); and
    `level_columns_`, each level's position among its input's output columns (-1 if dropped).
    """

    _allows_missing = True

    def __init__(
        self,
        *,
        categories: Any = "auto",
        drop: Any = None,
        sparse_output: bool = False,
        handle_unknown: str = "error",
        min_frequency: float | None = None,
        max_categories: int | None = None,
    ) -> None:
        self.categories = categories
        self.drop = drop
        self.sparse_output = sparse_output
        self.handle_unknown = handle_unknown
        self.min_frequency = min_frequency
        self.max_categories = max_categories

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        columns = columns_of(X)
        self._check_settings(len(columns))
        self._remember_columns(X, len(columns))
        self.categories_: list[Array] = []
        self.infrequent_categories_: list[Array | None] = []
        self.level_columns_: list[Indices] = []
        dropped = []
        for index, column in enumerate(columns):
            levels, counts = self._count_levels(index, column)
            rare = self._rare(counts, len(column))
            outputs = np.where(rare, np.count_nonzero(~rare), np.cumsum(~rare) - 1).astype(np.intp)
            dropped.append(self._level_to_drop(index, levels, outputs, rare))
            self.categories_.append(levels)
            self.infrequent_categories_.append(levels[rare] if rare.any() else None)
            self.level_columns_.append(_without(outputs, dropped[-1]))
            yield Step((index + 1) / len(columns))
        self.drop_idx_ = None if self.drop is None else dropped

    def transform(self, X: Data) -> Floats:
        """Return the zeros and ones of each row: (rows, output columns)."""
        self._check_fitted()
        columns = columns_of(X)
        self._check_columns(X, len(columns))
        starts = self._starts()
        encoded = np.zeros((len(columns[0]), starts[-1]))
        for index, column in enumerate(columns):
            levels, codes = levels_of(column)
            outputs = self._outputs_of(index, levels)[codes]
            rows = np.flatnonzero(outputs != _NO_COLUMN)
            encoded[rows, starts[index] + outputs[rows]] = 1
        return encoded.view(DenseArray)

    def inverse_transform(self, X: Data) -> Array:
        """Return the level that each row encodes. All zeros are the dropped level, or else None."""
        self._check_fitted()
        encoded, starts = as_matrix(X), self._starts()
        if encoded.shape[1] != starts[-1]:
            raise ValueError(f"X has {encoded.shape[1]} columns, but the encoding has {starts[-1]}.")
        decoded = np.empty((len(encoded), self.n_features_in_), dtype=object)
        for index, block in enumerate(np.split(encoded, starts[1:-1], axis=1)):
            # A last column of tiny values wins where all the others are zero.
            padded = np.column_stack([block, np.full(len(block), np.finfo(np.float64).tiny)])
            decoded[:, index] = self._labels(index)[padded.argmax(axis=1)]
        return decoded

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns, as "column_level"."""
        inputs = enumerate(self._input_names(input_features))
        names = [f"{name}_{label}" for index, name in inputs for label in self._labels(index)[:-1]]
        return np.array(names, dtype=object)

    def _check_settings(self, width: int) -> None:
        check_choice(
            "handle_unknown", self.handle_unknown, ("error", "ignore", "infrequent_if_exist", "warn")
        )
        if check_flag("sparse_output", self.sparse_output):
            raise ValueError("pyml's output is always dense. Leave sparse_output at False.")
        if self.max_categories is not None:
            check_count("max_categories", self.max_categories)
        if isinstance(self.min_frequency, float):
            check_number("min_frequency, as a share,", self.min_frequency, above=0, below=1)
        elif self.min_frequency is not None:
            check_count("min_frequency", self.min_frequency)
        for name, choices in {"categories": ("auto",), "drop": (None, "first", "if_binary")}.items():
            value = getattr(self, name)
            if not isinstance(value, list | tuple | np.ndarray):
                check_choice(name, value, choices)
            elif len(value) != width:
                raise ValueError(f"{name} has {len(value)} entries. Give one for each of {width} columns.")

    def _count_levels(self, index: int, column: Array) -> tuple[Array, Indices]:
        seen, codes = levels_of(column)
        if isinstance(self.categories, str):
            return seen, np.bincount(codes)
        levels = np.array(self.categories[index], dtype=object)
        if levels.ndim != 1 or not 0 < len(levels) == len(levels_of(levels)[0]):
            raise ValueError(f"categories[{index}] must list some levels, each once, but is {levels}.")
        positions = positions_among(levels, seen)
        self._report_unknown(index, seen[positions < 0])
        return levels, np.bincount(positions[codes] + 1, minlength=len(levels) + 1)[1:]

    def _rare(self, counts: Indices, n_rows: int) -> Mask:
        least = self.min_frequency or 0
        rare = counts < (least * n_rows if isinstance(least, float) else least)
        if self.max_categories is not None and np.count_nonzero(~rare) + 1 > self.max_categories:
            rare[np.argsort(counts, kind="stable")[: len(counts) - self.max_categories + 1]] = True
        return rare

    def _level_to_drop(self, index: int, levels: Array, outputs: Indices, rare: Mask) -> int | None:
        if self.drop is None or isinstance(self.drop, str):
            drops = self.drop == "first" or (self.drop == "if_binary" and outputs.max() == 1)
            return int(outputs.argmin()) if drops else None
        position = int(positions_among(levels, np.array([self.drop[index]], dtype=object))[0])
        if position < 0 or rare[position]:
            raise ValueError(
                f"drop names {self.drop[index]!r}, which is no frequent level of column "
                f"{self._input_names()[index]!r}. Name one that is."
            )
        return position

    def _outputs_of(self, index: int, levels: Array) -> Indices:
        """Return the output column of each of these levels of input `index`."""
        known = self.categories_[index]
        positions = positions_among(known, levels)
        if (positions < 0).any():
            self._refuse_other_kind(index, levels[positions < 0])
            self._report_unknown(index, levels[positions < 0])
        pool, unknown = self.infrequent_categories_[index], _NO_COLUMN
        if pool is not None and self.handle_unknown != "ignore":
            unknown = self.level_columns_[index][positions_among(known, pool[:1])[0]]
        return np.where(positions < 0, unknown, self.level_columns_[index][positions])

    def _refuse_other_kind(self, index: int, unknown: Array) -> None:
        """Keep the number 1 from passing for an unseen level where training had the text "1"."""
        known = self.categories_[index]
        if holds_text(known) != holds_text(unknown) and not any(
            is_missing(v).all() for v in (known, unknown)
        ):
            raise ValueError(
                f"Column {self._input_names()[index]!r} held {'text' if holds_text(known) else 'no text'} in "
                f"training, but now holds {unknown[:5].tolist()}. Give its values in the same form."
            )

    def _report_unknown(self, index: int, unknown: Array) -> None:
        if len(unknown) and self.handle_unknown in ("error", "warn"):
            found = (
                f"Found unknown categories {unknown[:5].tolist()} in column {self._input_names()[index]!r}."
            )
            if self.handle_unknown == "error":
                raise ValueError(f"{found} Set handle_unknown='ignore' to encode them as zeros.")
            warn(f"{found} They count as infrequent.")

    def _starts(self) -> Indices:
        """Return where each input's output columns start, and then their total."""
        return np.cumsum([0, *(outputs.max() + 1 for outputs in self.level_columns_)], dtype=np.intp)

    def _labels(self, index: int) -> Array:
        """Return what each output column of an input stands for, and then what all zeros stand for."""
        levels, outputs = self.categories_[index], self.level_columns_[index]
        labels = np.full(outputs.max() + 2, None, dtype=object)
        labels[outputs] = np.fromiter(levels, dtype=object)
        if (pool := self.infrequent_categories_[index]) is not None:
            labels[outputs[positions_among(levels, pool[:1])]] = _POOL
        return labels

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags


def _without(outputs: Indices, level: int | None) -> Indices:
    """Take away one level's output column, and close up the later ones."""
    if level is None:
        return outputs
    return np.where(outputs == outputs[level], _NO_COLUMN, outputs - (outputs > outputs[level]))
