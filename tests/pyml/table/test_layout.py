"""Finding the table in a text file: separators, quotes, headers and the rows around it."""

import pytest

from pyml import read_table
from tests.support.tables import contents, note_with, read

AB = {"a": [1, 3], "b": [2, 4]}


def test_semicolons_with_decimal_commas():
    assert contents(read("h;w\n1,5;60\n1,8;72,5")) == {"h": [1.5, 1.8], "w": [60, 72.5]}


def test_missing_marker_or_real_category():
    table = read("region,v\nNA,1\nEU,?\nNA,3")
    assert contents(table) == {"region": ["NA", "EU", "NA"], "v": [1, None, 3]}
    assert note_with(table, "kept 'NA'").column == "region"
    assert note_with(table, "'?' as missing").lines == [3]


def test_no_header():
    assert contents(read("1,2\n3,4")) == {"column_1": [1, 3], "column_2": [2, 4]}


def test_a_ragged_row_names_its_line():
    with pytest.raises(ValueError, match="3 cells on line 2"):
        read("a,b\n1,2,3")


def test_a_byte_order_mark():
    assert read_table(b"\xef\xbb\xbfx,y\n1,2").columns == ["x", "y"]


def test_all_ragged_rows_can_be_skipped_at_once_and_the_totals_stay_out():
    text = "a,b\n1,2\n5,6,7\n3,4\n8,9,0\nTotal,6"
    with pytest.raises(ValueError, match=r"line 3.*line 5.*skip_lines=\[3, 5, 6\]") as refusal:
        read(text)
    assert contents(read(text, **refusal.value.overrides)) == AB


@pytest.mark.parametrize("place", [1, 2, 3])
def test_a_ragged_row_near_the_top_is_not_taken_for_the_header(place):
    lines = ["name,age", "Ann,3", "Cy,5", "Di,6", "Ed,7"]
    lines.insert(place, "Lee, Bo,4")
    with pytest.raises(ValueError, match=f"3 cells on line {place + 1}"):
        read("\n".join(lines))


def test_a_short_row_has_gaps_and_a_note():
    table = read("a,b\n1,2\n5\n3,4")
    assert contents(table) == {"a": [1, 5, 3], "b": [2, None, 4]}
    assert note_with(table, "too few cells").lines == [3]


def test_a_short_row_between_spaces_is_refused_because_cells_could_shift():
    with pytest.raises(ValueError, match="2 cells on line 3"):
        read("a b c\n1 2 3\n4 6\n7 8 9\n1 2 3")


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Report\n\na,b\n1,2\n3,4", [1]),
        ("a,b\n1,2\n\n3,4", [3]),
        ('a,b\n1,2\n\ufeff"a","b"\n3,4', [3]),
        ("a,b\n1,2\nA ,B,\n3,4", [3]),
        ("a,b\nkg,m\n1,2\n3,4", [2]),
        ("a,b\n,$\n1,2\n3,4", [2]),
        ("a,b\n(years),\n1,2\n3,4", [2]),
        ("a,b\n1,2\n# checked\n3,4", [3]),
        ("a,b\n1,2\n3,4\nTotal,6", [4]),
        ("a,b\n1,2\n3,4\nSource: a survey", [4]),
        ("# made by a script\n# a b\n1 2\n3 4", [1]),
    ],
)
def test_each_skipped_row_is_noted_with_its_line(text, skipped):
    table = read(text)
    assert contents(table) == AB
    assert note_with(table, "Skipped").lines == skipped


def test_a_single_unit_below_the_header():
    assert contents(read("k,a,b\n,$,-\nx,1,2\ny,3,4")) == {"k": ["x", "y"], **AB}


@pytest.mark.parametrize("last", [",6", "Average,2"])
def test_doubtful_totals_are_kept_and_pointed_out(last):
    text = f"k,v\na,1\nb,2\nc,3\n{last}"
    table = read(text)
    assert len(table) == 4
    assert len(read(text, **note_with(table, "Kept line 5").overrides)) == 3


@pytest.mark.parametrize("label", ["{} Total", "Total {}", "Total for {}", "{} Ergebnis", "Subtotal"])
def test_subtotals_are_pointed_out_and_can_be_skipped(label):
    east, west = label.format("East"), label.format("West")
    text = f"k,v\nEast,1\nEast,2\n{east},3\nTotal Recall,8\nWest,4\n{west},12\nGrand Total,15"
    note = note_with(read(text), "skip such totals")
    assert note.lines == [4, 7]
    assert contents(read(text, **note.overrides))["v"] == [1, 2, 8, 4]


def test_every_row_of_statistics_is_pointed_out():
    text = "k,v\na,1\nb,2\nc,6\nMean,3\nSt. dev.,2.65\nMaximum,6"
    assert contents(read(text, **note_with(read(text), "Kept lines 5 to 7").overrides))["v"] == [1, 2, 6]


def test_a_second_table_with_its_columns_in_another_order_is_refused():
    text = "a,b\n1,2\n3,4\nb,a\n6,5"
    with pytest.raises(ValueError, match="Line 4 repeats the header in another order") as refusal:
        read(text)
    assert contents(read(text, **refusal.value.overrides))["a"] == [1, 3, None, 6]
    assert contents(read("0,1\n1,0\n1,1", header=True)) == {"0": [1, 1], "1": [0, 1]}


def test_a_total_above_names_that_never_repeat_is_pointed_out():
    table = read("town,people\nTotal,465\n" + "".join(f"town {n},{n}\n" for n in range(1, 31)))
    assert table.kinds["town"] == "text"
    assert note_with(table, "'Total'").lines == [2]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('a,b\n"x, ""y""",1\nz,2', ['x, "y"', "z"]),
        ('a,b\n5" nail,1\n6" nail,2', ['5" nail', '6" nail']),
        ('a,b\n"open,1\ny,2\nz,3', ['"open', "y", "z"]),
        ('a,b\n"say \\"hi\\", Bo",1\nz,2', ['say "hi", Bo', "z"]),
        ("a,b\n#fff,1\n#000,2", ["#fff", "#000"]),
        ("a;b\nx,y;1\nz,w;2", ["x,y", "z,w"]),
        ("a\nNew York\nRome", ["New York", "Rome"]),
        ("a\n1,5\n2,25", [1.5, 2.25]),
        ('"a"\n"Lee, Ann"\n"Li, Bo"', ["Lee, Ann", "Li, Bo"]),
    ],
)
def test_signs_inside_cells(text, first):
    assert contents(read(text))["a"] == first


def test_lines_are_counted_through_a_cell_of_several_lines():
    assert read('a,b\n"x\ny",1\nz,2').lines.tolist() == [2, 4]


def test_repeated_and_absent_names():
    assert read("a,a,,a_2, b \n1,2,3,4,5").columns == ["a", "a_3", "column_3", "a_2", "b"]


def test_years_can_be_names():
    assert read("land,2020,2021\nx,1.5,2\ny,3,4").columns == ["land", "2020", "2021"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b"a,b\n", "header but no rows"),
        (b"a,b\n1,\x002", "line 2 holds zero bytes"),
        (b'[{"a": 1}]', "JSON"),
        (b"<html><table>", "HTML"),
        (b"%PDF-1.7", "PDF"),
        (b"\x1f\x8b\x08", "gzip"),
    ],
)
def test_what_is_no_table_is_named(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(content)


def test_paths(tmp_path):
    path = tmp_path / "a b.txt"
    with pytest.raises(ValueError, match="Cannot open"):
        read_table(path)
    path.write_text("a,b\n1,2\n3,4")
    assert contents(read_table(path)) == contents(read_table(str(path))) == AB


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"seperator": ";"}, "Did you mean 'separator'"),
        ({"separator": "ab"}, "separator must be"),
        ({"encoding": "hex"}, "encoding must be"),
        ({"skip_rows": -1}, "skip_rows must be"),
        ({"kinds": {"a": "float"}}, "kinds must be"),
        ({"kinds": {"c": "text"}}, "no column 'c'"),
        ({"sheet": 0}, "not a workbook"),
    ],
)
def test_a_bad_override_is_named(overrides, cause):
    with pytest.raises(ValueError, match=cause):
        read("a,b\n1,2", **overrides)
