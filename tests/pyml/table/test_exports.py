"""Text files as survey tools, R, databases and reports write them."""

import pytest

from tests.support.tables import column, contents, note_with, read, values

QUALTRICS = (
    "EndDate,Q1,Q2\nEnd Date,Your age,Again?\n"
    '"{""ImportId"":""endDate""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'
)
PLOTS = "plot,crop,kg,wet\n" + "".join(f"p{n},{'oat' if n % 2 else 'rye'},{30 + n},no\n" for n in range(12))


@pytest.mark.parametrize("n_rows", [1, 2, 9])
def test_the_three_headers_of_qualtrics(n_rows):
    table = read(QUALTRICS + "2024-05-01 10:00:00,26,No\n" * n_rows)
    assert contents(table.drop("EndDate")) == {"Q1": [26] * n_rows, "Q2": ["No"] * n_rows}
    assert note_with(table, "further header").lines == [2, 3]


@pytest.mark.parametrize(
    "headers",
    [
        "Id,Cycle?,Why?,Own?,Other\n,Response,Open-Ended Response,Response,Response",
        "Id,Cycle?,Own?,,\n,Response,Bike,Car,Van",
    ],
)
def test_the_two_headers_of_surveymonkey(headers):
    text = f"{headers}\n90,No,Bike,Car,Van\n91,Yes,Bike,Car,Van\n92,No,Bike,Car,Van"
    table = read(text)
    assert values(table, "Cycle?") == ["No", "Yes", "No"]
    assert len(read(text, **note_with(table, "further header").overrides)) == 4


def test_response_can_be_a_category():
    assert len(read("who,type\nAnn,Response\nBo,Request\nCy,Response")) == 3


@pytest.mark.parametrize(
    ("cell", "moment", "words"),
    [
        ("2024/03/14 8:00:00 AM GMT+1", "07:00:00", "to UTC"),
        ("2024/03/14 8:00:00 PM GMT+5:30", "14:30:00", "to UTC"),
        ("2024/03/14 8:00:00 AM GMT-10", "18:00:00", "to UTC"),
        ("Thu Mar 14 2024 08:00:00 GMT+0100 (Central European Standard Time)", "07:00:00", "to UTC"),
        ("2024/03/14 8:00:00 PM EST", "20:00:00", "local time"),
    ],
)
def test_time_zones(cell, moment, words):
    table = column([cell])
    assert values(table, "v") == [f"2024-03-14T{moment}"]
    assert note_with(table, words).column == "v"


@pytest.mark.parametrize(
    ("cells", "beside"),
    [
        (["1", "1,3", "2,4"], "1.72"),
        (["1", "1,3", "3"], "1.72"),
        (["1,3", "2", "1,2,4"], "7"),
        ([*"1234" * 9, "1;3", "4;2"], "7"),
    ],
)
def test_lists_of_choices_are_labels(cells, beside):
    table = read("picks\tother\n" + "".join(f"{cell}\t{beside}\n" for cell in cells))
    assert values(table, "picks") == cells
    assert note_with(table, "lists of choices").overrides == {"kinds": {"picks": "number"}}


def test_lists_of_choices_say_nothing_about_other_columns():
    table = read('picks,pay,day\n"1,3","1,250",03/04/2024\n"1,2,4","2,500",05/06/2024')
    assert (values(table, "pay"), values(table, "day")[0]) == ([1250, 2500], "2024-03-04")


@pytest.mark.parametrize("beside", ["7", "2,5"])
def test_decimal_commas_that_could_be_choices_stay_numbers(beside):
    assert values(read(f"v;w\n1,3;{beside}\n2,4;{beside}"), "v") == [1.3, 2.4]


@pytest.mark.parametrize("n_above", [0, 300])
@pytest.mark.parametrize(
    ("written", "cell"),
    [
        (r'"{\"a\":1,\"b\":2}"', '{"a":1,"b":2}'),
        (r'"Screen 24\", black"', 'Screen 24", black'),
        (r'"\"C:\data\\\" it is"', r'"C:\data\" it is'),
    ],
)
def test_a_backslash_escapes_a_quote(written, cell, n_above):
    table = read(
        "id,item,price\n" + '0,"pen",1\n' * n_above + f"1,{written},120\n" * 3, kinds={"item": "text"}
    )
    assert (table["item"][-1], table["price"][-1], table.reading["escape"]) == (cell, 120, "\\")
    assert note_with(table, "inside a cell").overrides == {"escape": ""}


def test_a_path_may_end_in_a_backslash():
    text = 'a,b,n\n"C:\\x\\","\\\\y\\",1\n"D:\\","z",2'
    assert contents(read(text)) == {"a": ["C:\\x\\", "D:\\"], "b": ["\\\\y\\", "z"], "n": [1, 2]}


def test_the_escape_can_be_given():
    assert values(read("a,n\nx\\,y,1\nz,2", escape="\\"), "a") == ["x,y", "z"]


@pytest.mark.parametrize("separator", "\t; ")
def test_row_names_have_no_place_in_the_header(separator):
    text = "x,y\ngeneA,10,52\ngeneB,7,3".replace(",", separator)
    table = read(text)
    assert contents(table) == {"column_1": ["geneA", "geneB"], "x": [10, 7], "y": [52, 3]}
    with pytest.raises(ValueError, match="3 cells on line 2"):
        read(text, **note_with(table, "row names").overrides)


@pytest.mark.parametrize(
    "text", ["item,price\npen,1,5\ncap,2,5\nmug,3,0", "name age\nAnn Lee 3\nBo Li 4\nCy Wu 5"]
)
def test_an_extra_cell_in_every_row_may_be_a_split_cell_so_the_user_decides(text):
    with pytest.raises(ValueError, match="one name fewer") as refusal:
        read(text)
    assert read(text, **refusal.value.overrides).shape == (3, 3)


@pytest.mark.parametrize(
    "start", ["<div>\n", '<meta charset="utf-8">\n', "<h1>Sales</h1>" + "\n<br>" * 9, "MIME-Version: 1.0\n"]
)
def test_a_fragment_of_html_is_refused(start):
    with pytest.raises(ValueError, match="HTML"):
        read(f"{start}<table>\n<tr><td>5</td></tr>\n</table>")


def test_names_in_angle_brackets_are_no_html():
    assert read("<DATE>,<TRADES>\n1,2").columns == ["<DATE>", "<TRADES>"]


@pytest.mark.parametrize(
    "units", ["id,species,kg,yes/no", ",,(kg),y/n", "code,name,weight,flag", "-,text,g,-", ",,-,"]
)
def test_units_beside_columns_of_text(units):
    table = read(PLOTS.replace("\n", f"\n{units}\n", 1))
    assert contents(table) == contents(read(PLOTS))
    assert note_with(table, "units").lines == [2]


@pytest.mark.parametrize("row", ["p99,oat,lost,no", "p99,corn,<5,yes"])
def test_a_first_row_with_a_stray_word_is_data(row):
    assert len(read(PLOTS.replace("\n", f"\n{row}\n", 1))) == 13


@pytest.mark.parametrize(
    "footer",
    [
        "Notes,,,\n,dried,,\n,,,ask the office",
        "Source:,the farm office,,\n1,weighed dry,,",
        "\nChecked,,,\n\n,,,by Ann",
        ",all plots were weighed after drying,,",
        "Total,,426,\nNotes,,,\n" + "".join(f",line {n} of many,,\n" for n in range(14)),
    ],
)
def test_notes_below_the_table_may_stand_in_any_column(footer):
    table = read(PLOTS + footer)
    assert contents(table) == contents(read(PLOTS))
    assert note_with(table, "remark below").label == "Read it as data"


@pytest.mark.parametrize("row", ["p12,oat,,", "p12,,,", ",,41,"])
def test_a_last_row_with_gaps_is_data(row):
    assert len(read(PLOTS + row)) == 13


@pytest.mark.parametrize("header", ["name,2024", "Name,2024", "pupil,2024", "name, 2024"])
@pytest.mark.parametrize("rows", ["Ann,absent\nBo,7\nCy,9\nDi,8", "Ann,good\nBo,fair\nCy,poor\nDi,fair"])
def test_a_year_can_name_a_column_above_a_row_of_words(header, rows):
    table = read(f"{header}\n{rows}")
    assert (table.columns[1], len(table)) == ("2024", 4)


@pytest.mark.parametrize(
    ("name", "cells"), [("v", ["40-12-11", "20-05-17"]), ("v", ["12.11.40"]), ("sort code", ["20-12-11"])]
)
def test_codes_of_three_pairs_are_no_dates(name, cells):
    table = column(cells, name)
    assert values(table, name) == cells
    assert column(cells, name, **note_with(table, "could be dates").overrides).kinds[name] == "date"
    assert column(cells, "date").kinds["date"] == "date"


@pytest.mark.parametrize(
    "name", ["order_date", "Created", "signup", "start", "Timestamp", "DOB", "paid on", "Month"]
)
def test_day_numbers_get_an_offer(name):
    cells = ["45366", "45367", "45370", "45371", "45380", "0"]
    overrides = note_with(column(cells, name), "could be the date 2024-03-15").overrides
    assert values(column(cells, name, **overrides), name)[0] == "2024-03-15"


def test_under_another_name_only_recent_days_get_the_offer():
    assert note_with(column(range(45366, 45371), "v"), "could be the date").label == "Read dates"
    assert not any("date" in note for note in column(range(25000, 55000, 5000), "salary").notes)
