"""A title that has as many cells as the table below it."""

import pytest

from pyml import read_table
from tests.support.tables import contents, note_with, read, xlsx

TABLE = "month,amount\nJan,10\nFeb,20\nMar,30\n"
SALES = {"month": ["Jan", "Feb", "Mar"], "amount": [10, 20, 30]}


@pytest.mark.parametrize(
    "title",
    [
        *("Sales, 2024", "Sales,2024", "2024,Sales", "Sales, by month", "Sales,March 2024", "Report:,Sales"),
        *("Sales, north, 2024", "Sales,north,final", "Sales, 2024\nDraft", "Acme\nSales, 2024"),
        *("Acme, Inc.\nSales, 2024", "Shop,Oslo\nExported,2024-05-01", "Sales, 2024\n"),
    ],
)
def test_it_is_skipped_with_a_note(title):
    table = read(f"{title}\n{TABLE}")
    assert contents(table) == SALES
    assert note_with(table, "as a title").overrides == {"skip_rows": 0}
    assert len(table.notes) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Trial, run two\nx,y\n1,2\n3,4", {"x": [1, 3], "y": [2, 4]}),
        ("Trial, Oslo, May\nx,y,z\n1,2,3\n4,5,6", {"x": [1, 4], "y": [2, 5], "z": [3, 6]}),
        ("Staff, 2024\nname,city\nAnn,Rome\nBo,Oslo", {"name": ["Ann", "Bo"], "city": ["Rome", "Oslo"]}),
        ("Sales, 2024\nshop,2023\nA,1\nA,2", {"shop": ["A", "A"], "2023": [1, 2]}),
        ("Sales;2024\n" + TABLE.replace(",", ";"), SALES),
        ("Sales, 2024\n" + TABLE.replace(",", ";"), SALES),
        ("Sales 2024\n" + TABLE.replace(",", " "), SALES),
    ],
)
def test_other_tables(text, expected):
    assert contents(read(text)) == expected


def test_in_a_workbook():
    rows = [["Sales", 2024], list(SALES), *zip(*SALES.values(), strict=True)]
    assert contents(read_table(xlsx({"S": rows}))) == SALES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sales,north\n" + TABLE, ["month", "amount"]),
        ("Staff, London\nname,role\nAnn,cook\nBo,clerk", ["name", "role"]),
    ],
)
def test_a_doubt_is_named_with_its_cure(text, names):
    note = note_with(read(text), "could be the header")
    assert note.lines == [2]
    assert read(text, **note.overrides).columns == names


def test_a_column_named_in_an_override_settles_the_doubt():
    assert contents(read("Sales,north\n" + TABLE, kinds={"amount": "number"})) == SALES


@pytest.mark.parametrize(
    ("text", "names", "n_rows"),
    [
        ("length, mass\ncm,kg\n1,2\n3,4", ["length", "mass"], 2),
        ("land,2020,2021\nname,tonnes,barrels\nx,1,2\ny,3,4", ["land", "2020", "2021"], 2),
        ("item,price\npen,1999\ncap,free\nmug,5\nhat,7", ["item", "price"], 4),
        ("name, age\nAnn,<5\nBo,7\nCy,9", ["name", "age"], 3),
        ("name, age\nAnn, three\nBo, 7\nCy, 9", ["name", "age"], 3),
        ("name, city\nAnn,Rome\nBo,Oslo\nCy,Bonn", ["name", "city"], 3),
    ],
)
def test_a_header_above_units_or_a_stray_word_stays(text, names, n_rows):
    table = read(text)
    assert (table.columns, len(table)) == (names, n_rows)
