"""New rows are read as the training table was."""

import pytest

from pyml._core.steps import run
from pyml.table._predicting import reading_like, typed_row
from tests.support.tables import contents, note_with, read

TRAINED = read(
    "Price;Day;Zip;City;Mass\n1,5;25/03/2024;02134;Köln;3 kg\n-200;26/03/2024;10001;Bonn;4 kg", missing=[-200]
)
LIKE = TRAINED.kinds, TRAINED.reading, {"City": ["Köln", "Bonn"]}
ROW = {"Price": "2,5", "Day": "03/04/2024", "Zip": "10001", "City": "KÖLN", "Mass": "5 kg"}
EXPECTED = {"Price": [2.5], "Day": ["2024-04-03"], "Zip": ["10001"], "City": ["Köln"], "Mass": [5]}


def test_columns_match_in_any_order_and_case_and_keep_their_kind():
    content = 'mass,CITY,extra,zip,day,price\n5 kg,KÖLN,=1,10001,03/04/2024,"2,5"'.encode()
    table, grid = run(reading_like(content, *LIKE))
    assert contents(table) == EXPECTED
    assert list(grid.rows()) == [("5 kg", "KÖLN", "=1", "10001", "03/04/2024", "2,5")]


def test_a_missing_column_is_named():
    with pytest.raises(ValueError, match="no columns 'Zip' and 'Mass'"):
        run(reading_like(b"Price,Day,City\n1,2024-01-01,Bonn", *LIKE))


def test_a_new_file_may_prove_other_habits():
    table, _ = run(reading_like(b"Price,Day,Zip,City,Mass\n1.5,03/25/2024,1,Rome,2\n-200,,,,", *LIKE))
    assert contents(table[["Price", "Day", "City"]]) == {
        "Price": [1.5, None],
        "Day": ["2024-03-25", None],
        "City": ["Rome", None],
    }


def test_a_typed_row():
    assert contents(typed_row(ROW, *LIKE)) == EXPECTED
    assert contents(typed_row(dict.fromkeys(ROW, ""), *LIKE)) == {name: [None] for name in ROW}


def test_a_number_given_as_a_number_is_never_reread():
    table = typed_row(ROW | {"Price": 1.234, "Zip": 10001.0}, *LIKE)
    assert (table["Price"][0], table["Zip"][0]) == (1.234, "10001")


@pytest.mark.parametrize(
    ("name", "cell"), [("Price", "cheap"), ("Price", "3 kg"), ("Mass", "5 g"), ("Day", "soon")]
)
def test_a_typed_cell_of_another_kind_is_refused(name, cell):
    with pytest.raises(ValueError, match=f"'{name}' needs a"):
        typed_row(ROW | {name: cell}, *LIKE)


@pytest.mark.parametrize("written", ["2134", "2134.0", "002134"])
def test_a_code_that_lost_its_zeros_is_recognised(written):
    table = typed_row({"zip": written}, {"zip": "category"}, {}, {"zip": ["02134", "10001"]})
    assert table["zip"].tolist() == ["02134"]
    assert note_with(table, f"{written!r} as '02134'").column == "zip"


def test_labels_that_the_model_tells_apart_stay_apart():
    written = ["7", "07", "007", "mm", "Mm", "MM", "NA"]
    known = {"k": ["7", "07", "mm", "Mm", "NA"]}
    table, _ = run(reading_like("\n".join(["k", *written]).encode(), {"k": "category"}, {}, known))
    assert table["k"].tolist() == written


def test_a_percentage_without_its_sign_is_pointed_out():
    trained = read("rate,n\n45%,1\n150%,2")
    table, _ = run(reading_like(b"rate,n\n0.45,1\n45,2\n150%,3", trained.kinds, trained.reading))
    assert table["rate"].tolist() == [0.45, 45, 1.5]
    assert note_with(table, "'45' counts as 4500%").lines == [3]
