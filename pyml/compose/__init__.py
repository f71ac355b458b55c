"""Prepare each kind of column in its own way, or the target."""

from typing import TYPE_CHECKING

from pyml.compose._columns import ColumnTransformer, make_column_transformer
from pyml.compose._target import TransformedTargetRegressor

if TYPE_CHECKING:
    from pyml.compose._selector import make_column_selector

__all__ = [
    "ColumnTransformer",
    "TransformedTargetRegressor",
    "make_column_selector",
    "make_column_transformer",
]

# These are imported on first use.
_HOMES = {"make_column_selector": "pyml.compose._selector"}
