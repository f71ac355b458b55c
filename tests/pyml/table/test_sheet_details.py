"""What a sheet holds beside its values: formulas, hidden rows, exact numbers and passwords."""

import io
import zipfile
from pathlib import Path

import pytest

from pyml import read_table
from pyml._core.steps import run
from pyml.table._predicting import reading_like
from tests.support.tables import contents, note_with, ods, xlsx, zipped

FIXTURES = Path(__file__).with_name("fixtures")
ROWS = [["k", "v"], ["a", 1], ["b", 2], ["c", 3]]
MARKED = ("</sheets>", '</sheets><calcPr fullCalcOnLoad="1"/>')


def edited(workbook, *replacements):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        assert any(old in text for text in parts.values())
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return zipped(parts)


def with_formulas(results, *replacements):
    rows = [[None, "n", "total"], *([None, n + 10, result] for n, result in enumerate(results))]
    formulas = [(f'<c r="C{line}">', f'<c r="C{line}"><f>B{line}*2</f>') for line in range(2, len(rows) + 1)]
    return edited(xlsx({"S": rows}), *formulas, *replacements)


def test_formulas_that_were_never_calculated_are_gaps():
    content = with_formulas([0, 0, 0], MARKED)
    table = read_table(content)
    assert contents(table) == {"n": [10, 11, 12], "total": [None] * 3}
    note = note_with(table, "never calculated")
    assert "'total'" in note
    assert "save it" in note
    assert contents(read_table(content, **note.overrides))["total"] == [0] * 3


@pytest.mark.parametrize(("results", "marks"), [([0, 0, 0], []), ([0, 22, 0], [MARKED])])
def test_a_calculated_zero_is_kept(results, marks):
    table = read_table(with_formulas(results, *marks))
    assert (contents(table)["total"], table.notes) == (results, [])


@pytest.mark.parametrize(
    "content",
    [
        edited(xlsx({"S": ROWS}), ('<row r="3"', '<row hidden="1" r="3"')),
        edited(
            ods({"S": ROWS}),
            (
                'row><table:table-cell office:value-type="string"><text:p>b',
                'row table:visibility="filter"><table:table-cell office:value-type="string"><text:p>b',
            ),
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_hidden_rows_are_kept_and_can_be_skipped(content):
    table = read_table(content)
    note = note_with(table, "hidden")
    assert (len(table), note.lines) == (3, [3])
    skipping = read_table(content, **note.overrides)
    assert contents(skipping) == {"k": ["a", "c"], "v": [1, 3]}
    assert [note.overrides for note in skipping.notes] == [{"skip_hidden": False}]


def test_hidden_columns_are_named():
    content = edited(
        xlsx({"S": ROWS}), ("<sheetData>", '<cols><col min="2" max="9" hidden="1"/></cols><sheetData>')
    )
    assert note_with(read_table(content), "hidden").endswith(": 'v'.")


@pytest.mark.parametrize("suffix", ["xls", "xlsb"])
def test_hidden_rows_and_errors_in_binary_workbooks(suffix):
    """xlwt 1.3 and SheetJS 0.18 wrote these. On the second sheet, row 3 and w are hidden, and C4 is #N/A."""
    table = read_table(FIXTURES / f"hidden.{suffix}")
    assert contents(table)["v"] == [1, 2, None, 4]
    assert "in 'v', on line 4" in note_with(table, "spreadsheet error")
    assert note_with(table, "filtered row").lines == [3]
    assert note_with(table, "columns that are hidden").endswith(": 'w'.")


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_three_decimals_are_spelled_as_in_a_csv_file(workbook):
    content = workbook({"S": [["dose", 400.125], [1.125, 1.125], [2.5, 2.375], ["1.1250", 3]]})
    table = read_table(content, header=True, kinds={"dose": "category"})
    assert contents(table) == {"dose": ["1.125", "2.5", "1.1250"], "400.125": [1.125, 2.375, 3]}
    assert table.notes == []


def test_a_model_that_learned_a_fourth_decimal_still_gets_its_labels_and_columns():
    content = xlsx({"S": [["dose", 400.125], [1.125, 1], [2.5, 2]]})
    kinds, known = {"dose": "category", "400.1250": "number"}, {"dose": ["1.1250", "2.5"]}
    table, grid = run(reading_like(content, kinds, {}, known, header=True))
    assert contents(table) == known | {"400.1250": [1, 2]}
    assert list(grid.rows()) == [("1.125", "1"), ("2.5", "2")]


def locked_xls():
    """Turn the record that follows the first into the one that holds a password."""
    content = (FIXTURES / "hidden.xls").read_bytes()
    second = content.index(b"\x09\x08\x10\x00") + 20
    return content[:second] + b"\x2f\x00" + content[second + 2 :]


@pytest.mark.parametrize(
    "content",
    [
        b"\xd0\xcf\x11\xe0" + bytes(1020) + "EncryptedPackage".encode("utf-16-le"),
        locked_xls(),
        edited(ods({"S": ROWS}), (':manifest:1.0"/>', ':manifest:1.0"><manifest:encryption-data/>')),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_a_password_is_named(content):
    with pytest.raises(ValueError, match="password"):
        read_table(content)
