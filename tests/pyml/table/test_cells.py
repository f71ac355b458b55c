"""Numbers, dates and labels as people spell them."""

import json

import pytest

from tests.support.tables import column, contents, note_with, read, values


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1 234,5", "1\u00a0000"], [1234.5, 1000]),
        (["1'234.50", "12,34,567"], [1234.5, 1234567]),
        (["$1,200.50", "-$3", "($4.00)"], [1200.5, -3, -4]),
        (["12,50 €", "EUR 3", "5-"], [12.5, 3, -5]),
        ([" $1,200.50 ", " $(56.00)", " $ (7.00)", " $-   "], [1200.5, -56, -7, 0]),
        (["3,50 €", "(2,00) €", "-   €"], [3.5, -2, 0]),
        (["12,-", "1.234,– €", "7,--", "-3,-", "0,50"], [12, 1234, 7, -3, 0.5]),
        (["CHF 1'200.-", "CHF 2.50"], [1200, 2.5]),
        (["(5.0)%", "(2.5%)", "3%"], [-0.05, -0.025, 0.03]),
        (["50%", "7.5 %"], [0.5, 0.075]),
        (["−2", "+.5", "1E3"], [-2, 0.5, 1000]),
        (["３６．６", "－１，２００．５", "٣٫٥"], [36.6, -1200.5, 3.5]),
        (["５０％", "25%"], [0.5, 0.25]),
        (["12 kg", "13.5kg", "n/a"], [12, 13.5, None]),
        (["21°C", "-3 °C"], [21, -3]),
        (["1", "inf", "-Infinity", "#VALUE!", "NA", ""], [1, None, None, None, None, None]),
    ],
)
def test_numbers(cells, expected):
    assert values(column(cells), "v") == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["02134", "10001"],
        [*["02134"] * 20, "02134-1234"],
        ["12345678901234567891", "2"],
        ["1 kg", "500 g"],
        ["500", "2k", "3k"],
        ["4th", "5th"],
        ["1 May", "2 May"],
        ["12B", "14B"],
        ["2008-09", "2009-10", "2010/11"],
        ["1.2.3", "1.2.4"],
        ["1", "2", "3+"] * 5,
        ["1_000", "2_000"],
        ["None", "some"],
        ["+", "-"],
    ],
)
def test_what_only_resembles_a_number_or_a_gap_stays_as_written(cells):
    assert values(column(cells), "v") == cells


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-25", "2024/3/25", "25/03/2024", "3/25/2024", "25.03.2024", "25.03.24", "25-Mar-24"),
        *("25 March 2024", "Mar 25, 2024", "Monday, March 25th, 2024", "20240325", "2024年3月25日"),
    ],
)
def test_days(cell):
    assert values(column([cell], "date"), "date") == ["2024-03-25"]


def test_months():
    assert values(column(["2008-09", "2008-10"]), "v") == ["2008-09-01", "2008-10-01"]


@pytest.mark.parametrize(
    "cell", ["2024-03-25 17:30", "2024-03-25T17:30:00.250Z", "3/25/2024 5:30 PM", "2024-03-25T19:30:00+02:00"]
)
def test_times(cell):
    assert values(column([cell]), "v") == ["2024-03-25T17:30:00"]


@pytest.mark.parametrize(
    ("doubtful", "proof", "first"), [("03/04/2024", "25/04/2024", "2024-04-03"), ("1,234", "2,5", 1.234)]
)
def test_the_last_row_can_settle_a_doubt(doubtful, proof, first):
    table = column([doubtful] * 25_000 + [proof])
    assert values(table, "v")[0] == first
    assert not any("could be" in note for note in table.notes)


@pytest.mark.parametrize(
    ("cell", "taken", "other", "words"),
    [
        ("03/04/2024", "2024-03-04", "2024-04-03", ["4 March 2024", "3 April 2024", "day_first={'v': True}"]),
        ("1,234", 1234, 1.234, ["1234", "1.234", "decimal={'v': ','}"]),
        ("1.234", 1.234, 1234, ["1.234", "1234", "decimal={'v': ','}"]),
    ],
)
def test_a_lasting_doubt_names_both_readings_and_the_override(cell, taken, other, words):
    table = column([cell] * 3)
    note = note_with(table, "could be")
    assert all(word in note for word in words)
    assert values(table, "v")[0] == taken
    assert values(column([cell] * 3, **note.overrides), "v")[0] == other


@pytest.mark.parametrize(
    ("cells", "words", "taken", "other"),
    [
        (["50%"], "percentages", [0.5], [50]),
        (["3 kg"], "unit", [3], ["3 kg"]),
        (["2-", "3"], "negative", [-2, 3], ["2-", "3"]),
        (["$ -", "$0", "$2"], "as zero", [0, 0, 2], [None, 0, 2]),
        (["007"], "every digit", ["007"], [7]),
        (["Yes", "yes", "yes"], "only in case", ["yes"] * 3, ["Yes", "yes", "yes"]),
        (["a", "unknown"], "kept", ["a", "unknown"], ["a", None]),
        (["a", "N/A"], "as missing", ["a", None], ["a", "N/A"]),
        (["1", "2", "x", "4"], "'x' on line 4", [1, 2, None, 4], ["1", "2", "x", "4"]),
        (["45376", "45376.5"], "spreadsheet", [45376, 45376.5], ["2024-03-25", "2024-03-25T12:00:00"]),
    ],
)
def test_each_guess_can_be_overridden_from_its_note(cells, words, taken, other):
    table = column(cells, "date", header=True)
    note = note_with(table, words)
    assert (values(table, "date"), note.column) == (taken, "date")
    overrides = json.loads(json.dumps(note.overrides))
    assert values(column(cells, "date", header=True, **overrides), "date") == other


def test_taking_a_note_keeps_earlier_choices():
    text = "a,b\nunknown,unknown\nx,y"
    note = note_with(read(text, header=True, missing={"a": ["unknown"]}), "kept")
    assert contents(read(text, header=True, **note.overrides)) == {"a": [None, "x"], "b": [None, "y"]}


def test_a_value_declared_missing_is_so_in_any_spelling():
    text = "a;b\n-200;-200\n-200,0;1,5"
    assert contents(read(text, missing={"a": -200})) == {"a": [None, None], "b": [-200, 1.5]}


def test_a_unit_given_for_all_columns_leaves_labels_alone():
    assert contents(read("city,w,n\nHamburg,5 g,1\nBonn,6,2", unit="g")) == {
        "city": ["Hamburg", "Bonn"],
        "w": [5, 6],
        "n": [1, 2],
    }


def test_labels_that_look_the_same_are_the_same():
    cells = ["São Paulo", " São  Paulo ", "Sa\u0303o\u00a0Paulo", "São Paulo\u200b"]
    assert values(column(cells), "v") == ["São Paulo"] * 4
