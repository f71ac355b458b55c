"""Excel's binary formats, in files that SheetJS 0.20.3 wrote.

Each has the hidden sheet Old, the sheet Orders with a title in B2 and a header in row 4, and the sheet Faults
with A2:A3 merged and #DIV/0! in B3. Those named 1904 count days as Excel for Mac once did.
"""

from pathlib import Path

import pytest

from pyml import read_table
from tests.support.tables import contents, note_with

FIXTURES = Path(__file__).with_name("fixtures")
ORDERS = {
    "city": ["Köln", "東京", "Oslo"],
    "code": ["02134", "10115", "00501"],
    "amount": [1.234, -20.5, None],
    "count": [3, -70_000, 5_000_000_000],
    "share": [0.25, 0.5, 1],
    "paid": ["TRUE", "FALSE", "TRUE"],
    "day": ["2024-03-25", "2024-04-03", "2024-12-31"],
    "moment": ["2024-03-25T18:00:00", "2024-04-03T12:00:00", "2024-12-31T06:00:00"],
}
each_format = pytest.mark.parametrize("suffix", ["xls", "xlsb"])


@each_format
@pytest.mark.parametrize("name", ["orders", "orders-1904"])
def test_every_kind_of_cell_on_the_first_visible_sheet(name, suffix):
    table = read_table(FIXTURES / f"{name}.{suffix}")
    assert contents(table) == ORDERS
    assert table.lines.tolist() == [5, 6, 7]
    assert table.reading["sheets"] == ["Old", "Orders", "Faults"]


@each_format
def test_an_error_cell_is_not_read_as_its_code(suffix):
    table = read_table(FIXTURES / f"orders.{suffix}", sheet="Faults")
    assert contents(table) == {"group": ["x", "y"], "v": [1, 3]}
    assert note_with(table, "empty row").lines == [3]
    assert note_with(table, "spreadsheet error").lines == [3]


def test_merged_cells_are_noted_in_xls():
    assert note_with(read_table(FIXTURES / "orders.xls", sheet="Faults"), "merged").lines == [2]


@each_format
@pytest.mark.parametrize("size", [100, 1000, 3000])
def test_a_file_that_was_cut_short_is_refused(suffix, size):
    with pytest.raises(ValueError, match="damaged"):
        read_table((FIXTURES / f"orders.{suffix}").read_bytes()[:size])
