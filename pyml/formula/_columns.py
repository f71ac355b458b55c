"""Formulas on a whole table: the columns that they add, the rows that they choose, and what they read."""

from collections.abc import Iterable, Mapping

import numpy as np

from pyml._core.check_inputs import column_names
from pyml._core.columns import columns_of
from pyml._core.steps import Work, run
from pyml._core.types import Data, Indices
from pyml.formula._evaluate import evaluating
from pyml.formula._syntax import columns_in
from pyml.table._table import Table

MAX_FORMULAS = 50


def add_columns(table: Data, formulas: Mapping[str, str]) -> Table:
    """Return a table or data frame as a `Table`, with a column for each entry of {name: formula}.

    A formula may use the columns of those before it. A condition gives 1 or 0. The result is missing where
    a value that it needs is missing, and where it is undefined, as for a division by zero.
    """
    extended = named_columns(table)
    for name, formula in checked_formulas(formulas).items():
        extended = run(adding_column(extended, name, formula))
    return extended


def rows_where(table: Data, condition: str) -> Indices:
    """Return the positions of the rows that meet a condition. Those where it is missing do not."""
    return run(finding_rows(named_columns(table), condition))


def finding_rows(table: Table, condition: str) -> Work[Indices]:
    truths, _ = yield from evaluating(condition, table, as_condition=True)
    return np.flatnonzero(truths == 1)


def adding_column(table: Table, name: str, formula: str) -> Work[Table]:
    if name in table.kinds:
        raise ValueError(f"There is already a column {name!r}. Give the new column another name.")
    values, kind = yield from evaluating(formula, table)
    extended = table[table.columns]
    extended._arrays[name], extended.kinds[name] = values, kind
    return extended


def checked_formulas(formulas: object) -> dict[str, str]:
    if not isinstance(formulas, Mapping) or not all(
        isinstance(name, str) and name.strip() and isinstance(formula, str)
        for name, formula in formulas.items()
    ):
        raise ValueError('The formulas must each name their new column, as in {"ratio": "a / b"}.')
    if len(formulas) > MAX_FORMULAS:
        raise ValueError(f"There may be {MAX_FORMULAS} new columns, and there are {len(formulas):,}.")
    return dict(formulas)


def needed_for(names: Iterable[str], formulas: Mapping[str, str]) -> set[str]:
    """Return these columns and all that they are calculated from, directly or through other formulas."""
    needed = set(names)
    for name in reversed(list(formulas)):
        if name in needed:
            needed.update(columns_in(formulas[name]))
    return needed


def named_columns(X: Data) -> Table:
    """Return X as a table. The columns of an array are called x0, x1, …"""
    if isinstance(X, Table):
        return X
    columns, names = columns_of(X), column_names(X)
    keys = [f"x{index}" for index in range(len(columns))] if names is None else names
    return Table({key: own + 0 if own.dtype == bool else own for key, own in zip(keys, columns, strict=True)})
