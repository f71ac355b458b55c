"""The numbers and sentences of the table in Explore."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyml._core.steps import run
from pyml.workbench.calls.table_preview.profile import profiling
from tests.support.own_files import opened_as
from tests.support.workbench import call


def profile_of(values, kind="number"):
    dtype = {"number": np.float64, "date": "datetime64[s]"}.get(kind, object)
    return run(profiling(np.array(values, dtype), kind))


def bars(profile):
    return [(bar.label, bar.count) for bar in profile.bars]


def test_amounts_are_binned_as_numpy_does():
    values = np.random.default_rng(0).lognormal(size=1001)
    profile = profile_of([*values, np.nan, np.nan])
    assert [bar.count for bar in profile.bars] == np.histogram(values, 16)[0].tolist()
    assert (profile.gaps, profile.middle) == (2, f"median {np.median(values):.3g}")


def test_a_few_whole_numbers_get_a_bar_each():
    profile = profile_of([-1, 2, 2, 0])
    assert bars(profile) == [("−1", 1), ("0", 1), ("1", 0), ("2", 2)]
    assert (profile.extent, profile.middle) == ("−1 to 2", "median 1")


@pytest.mark.parametrize(
    ("values", "kind", "extent"),
    [
        ([np.nan], "number", "no values"),
        ([2.5, 2.5], "number", "always 2.5"),
        ([4111111111111110, 4111111111111118], "number", "4111111111111110 to 4111111111111118"),
        ([1990, 2024], "number", "1990 to 2024"),
        ([52.5201, 52.5207], "number", "52.5201 to 52.5207"),
        (["2024-03-01", "NaT", "2023-01-05"], "date", "2023-01-05 to 2024-03-01"),
        (["2024-03-01T08:00", "2024-03-01T09:30"], "date", "2024-03-01 08:00:00 to 2024-03-01 09:30:00"),
    ],
)
def test_the_extent_tells_the_ends_apart(values, kind, extent):
    assert profile_of(values, kind).extent == extent


@given(st.lists(st.floats(allow_infinity=False), min_size=1))
def test_every_number_is_in_a_bar_or_a_gap(values):
    profile = profile_of(values)
    assert profile.gaps + sum(bar.count for bar in profile.bars) == len(values)
    assert all(bar.count >= 0 for bar in profile.bars)


def test_rare_labels_share_the_last_bar():
    profile = profile_of([*map(str, range(20)), *["7"] * 5, None], "category")
    assert (bars(profile)[0], bars(profile)[-1]) == (("7", 6), ("5 other values", 5))
    assert (profile.gaps, profile.extent, profile.middle) == (1, "20 values", "24% 7")


def test_rows_keep_their_lines_and_every_digit():
    link = opened_as(b"Title\nid,when,tag\n123456789012,2024-03-01 08:05,a\n\n0.1,2024-03-02,\n-3,,b\n")
    rows = call("preview_rows", link)
    assert (rows.place_title, rows.places) == ("Line", [3, 5, 6])
    assert rows.cells == [
        ["123456789012", "2024-03-01 08:05:00", "a"],
        ["0.1", "2024-03-02", None],
        ["−3", None, "b"],
    ]


def test_a_long_whole_number_is_shown_in_full():
    link = opened_as(b"card,n\n4111111111111118,1\n1e300,2\n")
    assert call("preview_rows", link).cells == [["4111111111111118", "1"], ["1e+300", "2"]]


def test_columns_are_searched_and_a_page_past_the_end_gives_the_last():
    link = opened_as({f"c{n}": [n, n + 0.5] for n in range(70)})
    last = call("preview_columns", link, page=9)
    assert [column.name for column in last.columns] == [f"c{n}" for n in range(60, 70)]
    assert (last.page.index, last.page.count, last.page.total) == (2, 3, 70)
    assert call("preview_rows", link, search=" C69").cells == [["69"], ["69.5"]]
    assert call("preview_columns", link, search="absent").columns == []


def test_a_note_caps_its_lines_and_shows_its_rows():
    link = opened_as({"x": ["?" if n % 2 else n + 0.5 for n in range(600)], "y": range(600)})
    [note] = call("preview_reading", link).notes
    assert (note.lines, note.line_count, note.row_count) == (list(range(3, 403, 2)), 300, 300)
    assert call("preview_rows", link, note=note.index).places[:3] == [3, 5, 7]
    assert call("describe", link).note_count == 1


def test_one_button_answers_the_same_note_in_any_number_of_columns():
    link = opened_as(
        {f"c{n}": [-200, -200, *range(1, 11)] for n in range(250)}, **{"read.missing": '{"c0":5}'}
    )
    reading = call("preview_reading", link)
    assert reading.notes[0].text == "Column 'c0': -200 stands in 2 rows, far from the other values."
    [cure] = reading.joint_cures
    assert cure.label == "Read it as missing (-200) in all 249 columns"
    cured = link | cure.changes
    assert [column.profile.gaps for column in call("preview_columns", cured).columns[:3]] == [1, 2, 2]
    [left] = call("preview_reading", cured).notes
    assert call("preview_columns", cured | left.cures[0].changes).columns[0].profile.gaps == 3


def test_a_short_year_has_a_menu_and_a_button():
    link = opened_as(b"day,n\n24-03-25,1\n")
    [cure] = (note.cures[0] for note in call("preview_reading", link).notes if "year last" in note.text)
    for settings, menus, cell in [
        (link, {"read.day_first": "true", "read.year_first": "false"}, "2025-03-24"),
        (link | cure.changes, {"read.year_first": "true"}, "2024-03-25"),
    ]:
        day, _ = call("preview_columns", settings).columns
        assert {menu.setting: menu.value for menu in day.menus} == menus
        assert call("preview_rows", settings).cells[0][0] == cell


def test_the_menus_show_what_was_guessed():
    link = opened_as(b"share;day;mass\n1,5%;25/03/2024;3 kg\n2,5%;26/03/2024;4 kg\n")
    assert {menu.setting: menu.value for menu in call("preview_reading", link).menus} == {
        "read.encoding": '"utf-8"',
        "read.separator": '";"',
        "read.quote": r'"\""',
        "read.header": "true",
    }
    share, day, mass = (
        {menu.setting: menu.value for menu in column.menus}
        for column in call("preview_columns", link).columns
    )
    assert share == {"read.decimal": '","', "read.percent": '"fraction"'}
    assert (day, mass["read.unit"]) == ({"read.day_first": "true"}, '"kg"')
