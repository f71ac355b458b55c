"""Formulas as the first step of a pipeline, so that a saved model calculates its own new columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyml._core.check_inputs import column_names, is_missing
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data
from pyml.base import TransformerMixin
from pyml.formula._columns import add_columns, checked_formulas, named_columns, needed_for
from pyml.table._table import Table, no_such_column


class FormulaTransformer(TransformerMixin):
    """Add a column for each entry of `formulas`, {name: formula}. scikit-learn has no counterpart.

    `columns` names the columns to pass on, old or new; None passes on all. New rows need only the columns
    that those are calculated from, in any order. A table or data frame gives a `Table`. An array, whose
    columns are called x0, x1, …, gives an array.

    Fitted: `kinds_` (the kind of each column that new rows need) and `columns_` (the names of the output).
    """

    _allows_missing = True

    def __init__(
        self, formulas: Mapping[str, str] | None = None, columns: Sequence[str] | None = None
    ) -> None:
        self.formulas = formulas
        self.columns = columns

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        if not isinstance(self.columns, list | tuple | None):
            raise ValueError(f"columns must be a list of names or None, but is {self.columns!r}.")
        table = named_columns(self._learn_input(X) if column_names(X) is None else X)
        self._remember_columns(X, table.shape[1])
        # The formulas learn nothing, so no row is needed to check them.
        extended = add_columns(table.take([]), {} if self.formulas is None else self.formulas)
        self.columns_ = extended.columns if self.columns is None else list(self.columns)
        for name in self.columns_:
            if name not in extended.kinds:
                raise ValueError(no_such_column(name, extended.columns))
        needed = needed_for(self.columns_, self.formulas or {})
        self.kinds_ = {name: kind for name, kind in table.kinds.items() if name in needed}
        yield Step(1.0)

    def transform(self, X: Data) -> Any:
        """Return the columns in `columns_`, for the same rows."""
        self._check_fitted()
        is_array = column_names(X) is None
        table = named_columns(self._check_input(X) if is_array else X)
        if is_array:
            table = Table(dict(zip(self._input_names(), map(table.__getitem__, table), strict=True)))
        formulas = checked_formulas(self.formulas or {})
        needed = needed_for(self.columns_, formulas)
        used = {name: formula for name, formula in formulas.items() if name in needed}
        extended = add_columns(self._inputs_in(table), used)[self.columns_]
        return np.asarray(extended) if is_array else extended

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns."""
        self._input_names(input_features)
        return np.array(self.columns_, dtype=object)

    def _inputs_in(self, table: Table) -> Table:
        """Pick the needed columns. An empty one tells nothing of its kind, so it takes that of training."""
        columns, kinds = {}, {}
        for name, kind in self.kinds_.items():
            if name not in table.kinds:
                raise ValueError(no_such_column(name, table.columns))
            columns[name], kinds[name] = table[name], table.kinds[name]
            if kinds[name] != kind and is_missing(table[name]).all():
                columns[name], kinds[name] = np.full(len(table), None), kind
        return Table(columns, kinds)
