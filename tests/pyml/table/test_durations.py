"""Durations and times of day are numbers in a stated unit."""

import pytest

from pyml._core.steps import run
from pyml.table._predicting import reading_like, typed_row
from tests.support.tables import column, contents, note_with, read, values


@pytest.mark.parametrize(
    ("cells", "hours"),
    [
        (["37:30:00", "0:45:00", "-1:15:00", "n/a"], [37.5, 0.75, -1.25, None]),
        (["8:30", "17:45:36", "09:00"], [8.5, 17.76, 9]),
        (["12:30 AM", "12:30 PM", "8:15:00 p.m.", "9am"], [0.5, 12.5, 20.25, 9]),
        (
            ["1 day, 20:27:00", "0 days 02:45:00", "-1 day, 23:00:00", "-1 days +22:00:00"],
            [44.45, 2.75, -1, -2],
        ),
        (["1h 30m", "45 min", "2 hours, 15 minutes", "1d 2h"], [1.5, 0.75, 2.25, 26]),
        (["PT44H27M00S", "PT90M", "P1DT6H"], [44.45, 1.5, 30]),
        (["7:30", "8", "6:15"], [7.5, 8, 6.25]),
        (["54:00", "1:03:00", "57:00"], [0.9, 1.05, 0.95]),
        (["1:48.00", "0:36"], [0.03, 0.01]),
    ],
)
def test_they_are_read_as_hours(cells, hours):
    table = column(cells)
    assert values(table, "v") == pytest.approx(hours)
    assert "numbers of hours" in note_with(table, "read times")


@pytest.mark.parametrize(
    "cells", [["2:1", "16:9"], ["5m", "7s"], ["1:10", "1:100", "1:1000"], ["1.10.12", "2.00.10"]]
)
def test_ratios_and_versions_stay_labels(cells):
    assert values(column(cells), "v") == cells


def test_dots_are_a_time_only_under_such_a_name():
    assert values(column(["18.30.00", "10.06.00"], "Time"), "Time") == [18.5, 10.1]
    assert values(column(["18.03.24"], time_unit="minutes"), "v") == ["2024-03-18"]


def test_the_unit_and_the_meaning_of_two_parts_can_be_changed():
    table = column(["12:30"])
    in_minutes = note_with(table, "numbers of hours").overrides
    assert values(column(["12:30"], **in_minutes), "v") == [750]
    assert values(column(["12:30"], **in_minutes, **note_with(table, "could be").overrides), "v") == [12.5]
    assert values(column(["12:30"], kinds="category"), "v") == ["12:30"]


def test_a_stray_time_among_numbers_is_a_gap():
    assert values(column([*"123456789", "10", "1:30"]), "v")[-1] is None


def test_times_tell_a_header_from_data():
    assert contents(read("8:30,a\n9:00,b\n9:30,c"))["column_1"] == [8.5, 9, 9.5]
    assert read("shop,08:00,09:00\na,1,2\nb,3,4").columns == ["shop", "08:00", "09:00"]


def test_new_rows_keep_the_unit_and_the_parts_of_the_training_table():
    trained = column(["58:30", "1:02:00"], time_unit="minutes")
    like = {"v": "number"}, trained.reading
    assert contents(run(reading_like(b"v\n12:30\n40\n41\n42", *like))[0]) == {"v": [12.5, 40, 41, 42]}
    assert contents(typed_row({"v": "12:30"}, *like)) == {"v": [12.5]}


def test_a_model_that_learned_times_as_labels_still_gets_its_labels():
    known = {"v": ["08:30:00", "1 day, 2:00:00"]}
    table, _ = run(reading_like(b"v,n\n8:30,1\n26:00:00,2", {"v": "category"}, {}, known))
    assert contents(table) == known
