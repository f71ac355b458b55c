"""Prepare each kind of column in its own way, or the target."""

from pyml.compose._columns import ColumnTransformer, make_column_transformer
from pyml.compose._target import TransformedTargetRegressor

__all__ = ["ColumnTransformer", "TransformedTargetRegressor", "make_column_transformer"]
