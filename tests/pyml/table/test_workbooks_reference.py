"""Workbooks that other libraries wrote."""

import datetime
import io

import openpyxl
import pandas as pd
import pytest

from pyml import read_table
from pyml.datasets import load_table
from pyml.datasets._examples import FOLDER
from tests.support.tables import contents, note_with


def saved(workbook):
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_penguins_saved_by_pandas(tmp_path, suffix):
    path = tmp_path / f"penguins.{suffix}"
    pd.read_csv(FOLDER / "penguins.csv").to_excel(path, index=False)
    assert contents(read_table(path)) == contents(load_table("penguins"))


def test_dates_times_flags_and_percentages():
    workbook = openpyxl.Workbook()
    workbook.active.append(["day", "moment", "paid", "share"])
    workbook.active.append([datetime.date(2024, 4, 3), datetime.datetime(2024, 4, 3, 17, 5, 9), True, 0.25])
    workbook.active["D2"].number_format = "0%"
    assert contents(read_table(saved(workbook))) == {
        "day": ["2024-04-03"],
        "moment": ["2024-04-03T17:05:09"],
        "paid": ["TRUE"],
        "share": [0.25],
    }


def test_hidden_sheets_are_passed_over_and_merged_cells_noted():
    workbook = openpyxl.Workbook()
    for sheet, first in ((workbook.active, "old"), (workbook.create_sheet("New"), "new")):
        for row in (["group", "v"], [first, 1], [None, 2]):
            sheet.append(row)
    workbook["New"].merge_cells("A2:A3")
    workbook["Sheet"].sheet_state = "hidden"
    table = read_table(saved(workbook))
    assert contents(table) == {"group": ["new", None], "v": [1, 2]}
    assert note_with(table, "merged").lines == [2]


def test_errors_and_formulas_without_a_result_are_noted():
    workbook = openpyxl.Workbook()
    for row in (["a", "b"], [1, "#DIV/0!"], [2, "=A3*2"], [3, 6]):
        workbook.active.append(row)
    table = read_table(saved(workbook))
    assert contents(table) == {"a": [1, 2, 3], "b": [None, None, 6]}
    assert note_with(table, "spreadsheet error").lines == [2]
    assert note_with(table, "formula").lines == [3]


@pytest.mark.parametrize(
    ("form", "days", "expected"),
    [
        ("[h]:mm:ss", [0.125, 1.5625], [3, 37.5]),
        ("h:mm AM/PM", [0.375, 0.71875], [9, 17.25]),
        ("yyyy-mm-dd hh:mm", [45000.99999999, 45001.5000001], ["2023-03-16", "2023-03-16T12:00:00"]),
    ],
)
def test_fractions_of_a_day(form, days, expected):
    workbook = openpyxl.Workbook()
    workbook.active.append(["v", "n"])
    for line, day in enumerate(days, 2):
        workbook.active.append([day, 1])
        workbook.active[f"A{line}"].number_format = form
    assert contents(read_table(saved(workbook)))["v"] == expected
