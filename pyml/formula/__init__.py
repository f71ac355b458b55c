"""New columns and conditions on rows, written as formulas. A formula is never run as Python."""

from pyml.formula._columns import add_columns, rows_where
from pyml.formula._syntax import FormulaError
from pyml.formula._transformer import FormulaTransformer

__all__ = ["FormulaError", "FormulaTransformer", "add_columns", "rows_where"]
