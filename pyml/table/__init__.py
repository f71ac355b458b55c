"""A user's file as typed columns."""

from typing import TYPE_CHECKING

from pyml.table._messages import EncodingError, ExcelSupportError, Note
from pyml.table._table import Table

if TYPE_CHECKING:
    from pyml.table._read import read_table

__all__ = ["EncodingError", "ExcelSupportError", "Note", "Table", "read_table"]

# The reader is imported on first use: it is large, and the site's first picture needs only a `Table`.
_HOMES = {"read_table": "pyml.table._read"}
