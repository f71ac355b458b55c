"""Dates such as 24-03-25, whose year may stand at either end."""

import datetime

import pytest

from pyml._core.steps import run
from pyml.table._predicting import reading_like, typed_row
from tests.support.tables import contents, note_with, read, values


def dates(cells, **overrides):
    return read("v,row\n" + "".join(f"{cell},1\n" for cell in cells), **overrides)


def every(days, count, start):
    return [datetime.date.fromisoformat(start) + datetime.timedelta(days * n) for n in range(count)]


SERIES = {
    "three days": every(1, 3, "2024-03-25"),
    "a year of days": every(1, 366, "2024-01-01"),
    "three years of weeks": every(7, 150, "2022-01-03"),
    "birthdays": every(401, 40, "1970-05-17"),
    "months": [datetime.date(2023 + n // 12, n % 12 + 1, 1) for n in range(30)],
    "paydays": [datetime.date(2020 + n // 12, n % 12 + 1, 25) for n in range(50)],
}


@pytest.mark.parametrize("form", ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d", "%y-%b-%d", "%d.%m.%y", "%d-%b-%y"])
@pytest.mark.parametrize("series", SERIES)
def test_the_column_shows_where_its_year_is(series, form):
    table = dates([day.strftime(form) for day in SERIES[series]])
    assert values(table, "v") == list(map(str, SERIES[series]))
    assert note_with(table, "year_first=").overrides == {"year_first": {"v": not form.startswith("%y")}}


@pytest.mark.parametrize(
    ("cells", "last"),
    [
        (["24-03-25", "99-12-31"], "1999-12-31"),
        (["24/3/25", "24/4/1"], "2024-04-01"),
        (["24-3-25", "24-4-1"], "2024-04-01"),
        (["24-03-25 08:00", "99-12-31 17:30"], "1999-12-31T17:30:00"),
    ],
)
def test_one_cell_can_prove_the_year_first(cells, last):
    table = dates(cells)
    assert values(table, "v")[1] == last
    assert values(table, "v")[0].startswith("2024-03-25")
    assert [note.label for note in table.notes] == ["Read the year last"]
    assert "shows" in table.notes[0]


def test_a_lasting_doubt_names_both_readings_and_the_override():
    table = dates(["24-03-25"])
    note = note_with(table, "could be")
    assert "as 24 March 2025, but it could be 25 March 2024" in note
    assert values(table, "v") == ["2025-03-24"]
    other = dates(["24-03-25"], **note.overrides)
    assert values(other, "v") == values(dates(["24-03-25"], **other.reading), "v") == ["2024-03-25"]


@pytest.mark.parametrize("day", ["01/01", "31/12", "30/06"])
def test_yearly_figures_are_not_days_in_a_row(day):
    table = dates([f"{day}/{year}" for year in range(15, 25)])
    assert [date[:4] for date in values(table, "v")] == [str(year) for year in range(2015, 2025)]


def test_a_slip_does_not_turn_the_column_round():
    table = dates(["13/02/24", "20/02/24", "31/02/24", "27/02/24"])
    assert values(table, "v") == ["2024-02-13", "2024-02-20", None, "2024-02-27"]


@pytest.mark.parametrize("overrides", [{"day_first": True}, {"year_first": False}])
def test_a_given_order_outranks_the_series(overrides):
    table = dates(["24-03-25", "24-03-26", "24-03-27"], **overrides)
    assert values(table, "v") == ["2025-03-24", "2026-03-24", "2027-03-24"]


def test_another_column_settles_the_doubt():
    assert contents(read("born,seen\n85-07-14,24-03-25")) == {"born": ["1985-07-14"], "seen": ["2024-03-25"]}


def test_a_year_is_no_proof_that_days_come_first():
    table = read("a,b\n24-03-25,03/04/2024\n24-03-26,03/04/2024\n24-03-27,03/04/2024")
    assert values(table, "b")[0] == "2024-03-04"


def test_long_years_ignore_the_override():
    table = dates(["24-03-25", "26/03/2024", "2024-03-27"], year_first=True)
    assert values(table, "v") == ["2024-03-25", "2024-03-26", "2024-03-27"]


def test_wins_draws_and_losses_stay_labels():
    assert values(dates(["10-2-1", "11-1-1", "12-3-2"]), "v") == ["10-2-1", "11-1-1", "12-3-2"]


def test_new_rows_follow_the_training_file():
    trained = dates(["24-03-25"], year_first=True)
    row = typed_row({"v": "24-05-06", "row": 1}, trained.kinds, trained.reading)
    assert values(row, "v") == ["2024-05-06"]
    trained = dates(["25/03/2024"])
    new, _ = run(reading_like(b"v,row\n24/03/21,1\n24/03/22,1\n24/03/23,1", trained.kinds, trained.reading))
    assert values(new, "v") == ["2021-03-24", "2022-03-24", "2023-03-24"]
