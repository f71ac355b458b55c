"""Whatever the bytes, the result is a sound table or a ValueError."""

import csv
import io
import json

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pyml import read_table
from tests.support.tables import contents, ods, xlsx

PIECES = [
    *",,,;;\t| \n\n\n\r\"'#.-%$()\\\ufeff\u200b\x85\x1fé０²",
    *("1", "23", "0", "1,234", "1e999", "-200", "a", "B", "NA", "?", "inf", "Total", "---", "sep=", " kg"),
    *(
        "03/04/2024",
        "24-03-25",
        "99/1/2",
        "2024-02-30",
        "31 Dec 9999 23:00-05:00",
        "1 Jan 0001",
        "date",
        "45376",
    ),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
CELL = st.lists(st.sampled_from([piece for piece in PIECES if piece not in ",\n\r"]), max_size=2).map("".join)
GRID = st.lists(st.lists(CELL, min_size=3, max_size=3).map(",".join), max_size=8).map("\n".join)
OVERRIDES = st.fixed_dictionaries(
    {},
    optional={
        "separator": st.sampled_from([",", " ", "", "\\", "."]),
        "quote": st.sampled_from(['"', "'", ""]),
        "header": st.booleans(),
        "skip_rows": st.integers(0, 2),
        "skip_lines": st.lists(st.integers(0, 4)),
        "kinds": st.sampled_from(["number", "date", "category", "text"]),
        "day_first": st.booleans(),
        "year_first": st.booleans(),
        "decimal": st.sampled_from(".,"),
        "unit": st.sampled_from(["kg", "1", " "]),
        "missing": st.sampled_from([[-200], ["a"], [""]]),
    },
)
WORKBOOKS = [workbook({"S": [["a", "b"], [1, "x"], [2.5, None]]}) for workbook in (xlsx, ods)]
DTYPES = {"number": np.float64, "date": "datetime64[s]", "category": object, "text": object}


def check_table_or_refusal(content, **overrides):
    try:
        table = read_table(content, **overrides)
    except ValueError as refusal:
        message = str(refusal)
    else:
        assert min(table.shape) > 0
        assert len(table.lines) == len(table)
        assert all(table[name].dtype == DTYPES[kind] for name, kind in table.kinds.items())
        json.dumps([table.reading, [vars(note) for note in table.notes]], allow_nan=False)
        return
    # Python's and NumPy's own messages are not sentences.
    assert message.endswith((".", "?")), message


@settings(max_examples=400)
@given(st.binary() | (st.text() | TEXT | GRID).map(str.encode))
def test_any_bytes(content):
    check_table_or_refusal(content)


@settings(max_examples=400)
@given(TEXT | GRID, OVERRIDES)
def test_any_overrides(text, overrides):
    check_table_or_refusal(text.encode(), **overrides)


@settings(max_examples=200)
@given(st.sampled_from(WORKBOOKS), st.integers(0, 2000), st.binary(min_size=1, max_size=3))
def test_a_damaged_workbook(content, place, damage):
    place %= len(content)
    check_table_or_refusal(content[:place] + damage + content[place + len(damage) :])


@settings(max_examples=100)
@given(
    st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.from_regex(r'x[a-z,;|"]{0,5}x', fullmatch=True),
            st.dates().filter(lambda day: 1000 <= day.year < 3000).map(str),
        ),
        min_size=1,
    ),
    st.sampled_from(",;\t|"),
)
def test_what_the_csv_module_writes_is_read_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("n", "label", "day"), *rows])
    assert list(zip(*contents(read_table(text.getvalue().encode())).values(), strict=True)) == rows
