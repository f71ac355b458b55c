"""Prepare each kind of column in its own way."""

from collections import Counter
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np

from pyml._core.bunch import Bunch
from pyml._core.check_inputs import column_names, take_rows
from pyml._core.check_params import check_choice, check_flag
from pyml._core.columns import as_table, column_at, column_positions, is_numeric, take_columns
from pyml._core.meta_estimators import (
    NamedMembers,
    fit_transforming,
    is_own,
    names_from_classes,
    set_output_of,
    transforming,
)
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Steps, Work, as_part, run
from pyml._core.types import Array, Data
from pyml.base import TransformerMixin, clone, fitting, is_estimator

_KEYWORDS = ("drop", "passthrough")


class ColumnTransformer(NamedMembers, TransformerMixin):
    """Apply a transformer to each group of columns, and set the results side by side.

    `transformers` lists (name, transformer, columns). The transformer may be "drop" or "passthrough". The
    columns are a list of names or positions, a slice, a mask, or a function of X that returns one of these;
    a single name or position, not in a list, hands over one flat column, as TfidfVectorizer needs.
    `remainder` is "drop", "passthrough" or a transformer for all other columns. Output names start with
    "name__" unless `verbose_feature_names_out` is off.

    After fitting on a table or data frame, columns are found by name: their order is free, and those that
    are not used may be absent. The output is dense: float64, or objects if any part gives text.

    Fitted: `transformers_` (name, fitted transformer, columns), `named_transformers_`, `output_indices_`
    (each name's slice of the output), and for each part its `input_positions_` and `output_widths_`.
    """

    _members_setting = "transformers"

    def __init__(
        self,
        transformers: list[tuple[str, Any, Any]],
        *,
        remainder: Any = "drop",
        verbose_feature_names_out: bool = True,
    ) -> None:
        self.transformers = transformers
        self.remainder = remainder
        self.verbose_feature_names_out = verbose_feature_names_out

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        yield from self._fitting_parts(as_table(X), y)

    def fit_transform(self, X: Data, y: Data = None, **fit_params: Any) -> Array:
        """Fit, and return the transformed rows."""
        if fit_params:
            raise TypeError(f"ColumnTransformer takes only X and y, but got {list(fit_params)}.")
        table, fitted = as_table(X), clone(self)
        ready = run(fitted._fitting_parts(table, y))
        vars(self).pop("feature_names_in_", None)
        vars(self).update({name: value for name, value in vars(fitted).items() if name.endswith("_")})
        return self._joined(table, ready)

    def transform(self, X: Data) -> Array:
        """Return the outputs of all parts side by side: (rows, output columns)."""
        self._check_fitted()
        table = as_table(X)
        if not self._matches_by_name(table):
            self._check_columns(table, table.shape[1])
        return self._joined(table, {})

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose, for every part too, between data frames ("pandas") and arrays ("default")."""
        parts = [*self.transformers, *getattr(self, "transformers_", [])]
        set_output_of([self.remainder, *(transformer for _, transformer, _ in parts)], transform)
        return super().set_output(transform=transform)

    @property
    def named_transformers_(self) -> Bunch:
        """The fitted transformers by name."""
        return Bunch({name: transformer for name, transformer, _ in self.transformers_})

    @property
    def output_indices_(self) -> dict[str, slice]:
        """The slice of the output columns that each name fills."""
        bounds = pairwise(accumulate(self.output_widths_, initial=0))
        parts = zip(self.named_transformers_, bounds, strict=True)
        slices = {name: slice(start, stop) if stop > start else slice(0, 0) for name, (start, stop) in parts}
        return slices | {"remainder": slices.get("remainder", slice(0, 0))}

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns."""
        inputs = np.array(self._input_names(input_features), dtype=object)
        names: list[str] = []
        for index, (part, _, _) in enumerate(self.transformers_):
            if self.output_widths_[index]:
                used = inputs[self.input_positions_[index]]
                outputs = self._output_names(index, used)
                names += [f"{part}__{name}" if self.verbose_feature_names_out else name for name in outputs]
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise ValueError(f"The output names {repeated[:5]} repeat. Set verbose_feature_names_out=True.")
        return np.array(names, dtype=object)

    def _output_names(self, index: int, used: Array) -> Any:
        part, transformer, _ = self.transformers_[index]
        if transformer == "passthrough":
            return used
        if hasattr(transformer, "get_feature_names_out"):
            return transformer.get_feature_names_out(used)
        if (names := getattr(self, "_frame_columns_", {}).get(index)) is None:
            raise AttributeError(f"The transformer {part!r} has no get_feature_names_out. Give it one.")
        return names

    def _as_frame(self, output: Data, X: Data) -> Any:
        """Columns that pass through keep their own types, which the joined array has lost."""
        frame = super()._as_frame(output, X)
        for index, (name, transformer, _) in enumerate(self.transformers_):
            if transformer == "passthrough" and self.output_widths_[index] and hasattr(X, "dtypes"):
                columns = self._input_of(index, X)
                for offset, column in enumerate(columns):
                    frame.isetitem(self.output_indices_[name].start + offset, columns[column].array)
        return frame

    def _fitting_parts(self, table: Data, y: Data) -> Work[dict[int, Array]]:
        """Fit every part, and return the outputs that other libraries' transformers gave on the way."""
        self._plan_parts(table)
        self.output_widths_ = [0] * len(self.transformers_)
        self.numeric_output_ = True
        # A part with no get_feature_names_out can still name its output by returning a data frame.
        self._frame_columns_: dict[int, Array | None] = {}
        ready = {}
        for index, (_, transformer, _) in enumerate(self.transformers_):
            if transformer == "drop" or not self.input_positions_[index]:
                continue
            columns, count = self._input_of(index, table), len(self.transformers_)
            if transformer == "passthrough":
                sample = self._output_of(index, take_rows(columns, np.arange(1)))
            elif is_own(transformer):
                yield from as_part(fitting(transformer, columns, y), index, count)
                sample = self._output_of(index, take_rows(columns, np.arange(1)))
            else:
                output = yield from as_part(fit_transforming(transformer, columns, y), index, count)
                sample = ready[index] = _as_block(output)
                self._frame_columns_[index] = column_names(output)
            self.output_widths_[index] = sample.shape[1]
            self.numeric_output_ &= is_numeric(sample)
        return ready

    def _plan_parts(self, table: Data) -> None:
        self._check_members(("name", "transformer", "columns"), _KEYWORDS)
        check_flag("verbose_feature_names_out", self.verbose_feature_names_out)
        if not is_estimator(self.remainder):
            check_choice("remainder", self.remainder, _KEYWORDS)
        self._remember_columns(table, table.shape[1])
        parts = [
            (name, one, found(table) if callable(found) else found) for name, one, found in self.transformers
        ]
        self.input_positions_ = [column_positions(table, columns) for _, _, columns in parts]
        if others := sorted(set(range(table.shape[1])).difference(*self.input_positions_)):
            parts.append(("remainder", self.remainder, others))
            self.input_positions_.append(others)
        names = column_names(table)
        self.transformers_: list[tuple[str, Any, Any]] = []
        for (name, transformer, columns), positions in zip(parts, self.input_positions_, strict=True):
            if transformer not in _KEYWORDS and not hasattr(transformer, "transform"):
                raise TypeError(f"{name!r} must be a transformer, but {transformer!r} has no transform.")
            keys = positions if names is None else names[positions].tolist()
            single = isinstance(columns, str | int | np.integer)
            self.transformers_.append((name, clone(transformer), keys[0] if single else keys))

    def _joined(self, table: Data, ready: dict[int, Array]) -> Array:
        """Allocate the output once, and let each part fill its own columns."""
        kind = np.float64 if self.numeric_output_ else object
        joined = np.empty((len(table), sum(self.output_widths_)), dtype=kind)
        slices = self.output_indices_
        for index, (name, transformer, _) in enumerate(self.transformers_):
            if index in ready:
                joined[:, slices[name]] = ready[index]
            elif self.output_widths_[index] and is_own(transformer):
                run(transforming(transformer, self._input_of(index, table), joined[:, slices[name]]))
            elif self.output_widths_[index]:
                joined[:, slices[name]] = self._output_of(index, self._input_of(index, table))
        return joined

    def _matches_by_name(self, table: Data) -> bool:
        return hasattr(self, "feature_names_in_") and column_names(table) is not None

    def _input_of(self, index: int, table: Data) -> Data:
        _, transformer, columns = self.transformers_[index]
        positions = self.input_positions_[index]
        if self._matches_by_name(table):
            positions = column_positions(table, columns)
        if isinstance(columns, list) or transformer == "passthrough":
            return take_columns(table, positions)
        return column_at(table, positions[0])

    def _output_of(self, index: int, columns: Data) -> Array:
        transformer = self.transformers_[index][1]
        return _as_block(columns if transformer == "passthrough" else transformer.transform(columns))


@portable
def make_column_transformer(
    *transformers: tuple[Any, Any], remainder: Any = "drop", verbose_feature_names_out: bool = True
) -> ColumnTransformer:
    """Return a ColumnTransformer of (transformer, columns) pairs, named by their classes in lower case."""
    names = names_from_classes(tuple(transformer for transformer, _ in transformers))
    parts = [(name, *pair) for name, pair in zip(names, transformers, strict=True)]
    return ColumnTransformer(parts, remainder=remainder, verbose_feature_names_out=verbose_feature_names_out)


def _as_block(output: Data) -> Array:
    block = np.asarray(output.toarray() if hasattr(output, "toarray") else output)
    if block.ndim != 2:
        raise ValueError(f"Each transformer must return rows and columns, but one gave shape {block.shape}.")
    return block
