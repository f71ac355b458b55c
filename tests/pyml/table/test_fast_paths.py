"""Each fast path gives what the general reader gives: values to the bit, notes, overrides and refusals."""

import csv
import random
from datetime import datetime, timedelta

import pytest

from pyml import read_table
from pyml.table import _read
from pyml.table._cells.kinds import MARKERS
from pyml.table._columns import dates
from pyml.table._fast import number_shapes
from pyml.table._fast.regular_lines import regular_columns
from pyml.table._grid import JOINT
from pyml.table._layout import body
from pyml.table._text.delimited import _Splitter
from tests.support.tables import column, read, values

CONTINENTAL = str.maketrans(".,", ",.")
NUMBER_FORMS = [
    *("{:.0f}", "{:.1f}", "{:.3f}", "{!r}", "{:+.2f}", "{:.2e}", "{:.0E}", "{:,.0f}", "{:,.2f}", "{:.0f}."),
    *("${:,.2f}", "{:.2f} €", "£ {:.0f}", "{:.1f}%", "{:,.0f} %", " {:.2f} ", "{:05.0f}", "{:.1f} kg"),
]
RANGES = [(0, 1), (0, 9), (1, 99), (-5, 5), (1e3, 9e3), (-1e7, 1e7), (41e3, 45e3), (0, 7e4), (1e15, 1e18)]
ODD_NUMBERS = [
    *("", " ", "NA", "?", "-", ".", "None", "nan", "inf", "-Infinity", "#DIV/0!", "Err:502", "x", "Total"),
    *("1_000", "0x10", "1e", "e5", "1e5", "1e999", "1e-999", "1.234e306", "1d5", "1 2", "1\t2", "1-2", "--1"),
    *("٣", "1٣", "１２", "1²", "−5", "1\u00a0234", "5\u200b", "1.125\x1f", "0." + "1" * 50, "9" * 20),
    *("007", "00", "-0", "-0.0", "+.5", ",5", "0,123", "012,345", "1,234", "1.234", "1,5", "1.5", "1,2,3"),
    *("1.234,5", "1,234.5", "1'234", "1 234", "1,23,456", "1.234.567", "(5)", "(0)", "5-", "0-", "12,-"),
    *("$5", "-$5", "$-5", "$ -", "5$5", "EUR 5", "kr.5", "5%", "%5", "-200", "-999", "9999999999", "8:30"),
]
NUMBER_OVERRIDES = [
    *[{}] * 8,
    *({"decimal": "."}, {"decimal": ","}, {"percent": "number"}, {"percent": "fraction"}, {"unit": "5"}),
    *({"kinds": "number"}, {"kinds": "category"}, {"missing": [0]}, {"not_missing": ["NA"]}),
]
ODD_DATES = [
    *("", "NaT", "today", "now", "2024", "2024-03", "2024-3-5", "2023-02-29", "2024-13-01", "2024-00-10"),
    *("0999-01-01", "3000-01-01", "1000-01-01", "2999-12-31 23:59:59", "２０２４-03-25", "2024-03-2٣"),
    *("2024-03-25 24:00", "2024-03-25 23:60", "2024-03-25 23:59:60", "2024-03-25T10", "2024-03-25t10:00"),
    *("2024-03-25T10:00Z", "2024-03-25 10:00+02:00", "2024-03-25 10:00:00.5", "25/03/2024", "45376"),
]
ODD_LINES = [
    *("", " ", ",,", "a,b,c", "A,b,C", "1,2", "1,2,3,4", "1,2,3,", "# remark", "Total,5,6", "\ufeff1,2,3"),
    *('1,"x', 'y",2', '1,"x\ny",2', '1,"x\n\n\ny",2', '1,"x"y,2', '1,5" nail,2', '1,"x""y",2', '1, "x,y",2'),
    *('1,"x\\"y",2', "1,x\\,2", '1,2,"', "1,\0,2", "1,x\x85y\u2028,2", "1,2,3\r4,5,6"),
    *('"",""," "', '"a","b","c"', "b,a,c", '1,"x" ,2', '1,x""y,2', '1,""",2', "1,2\n3,4,5,6", '1,"2,3\n4",5'),
]


def outcome(text, overrides):
    try:
        table = read(text, **overrides)
    except ValueError as refusal:
        return str(refusal), vars(refusal)
    cells = {name: repr(values(table, name)) for name in table}
    notes = [(str(note), vars(note)) for note in table.notes]
    return cells, table.kinds, table.lines.tolist(), repr(table.reading), notes


def with_odd_ones(rng, usual, odd):
    for own in rng.choices(odd, k=rng.choice([0, 1, 1, 1, 2, 3])):
        for place in rng.choices([0, -1, *rng.choices(range(len(usual)), k=3)], k=rng.choice([1, 3])):
            usual[place] = own
    return usual


def numbers_case(rng):
    form, (low, high) = rng.choice(NUMBER_FORMS), rng.choice(RANGES)
    marks = rng.choice([{}, {}, CONTINENTAL])
    cells = [form.format(rng.uniform(low, high)).translate(marks) for _ in range(70)]
    name, beside = rng.choice(["v", "v", "v", "date", "created"]), rng.choice(["1", "1.25", "1,25"])
    separator = rng.choice(";\t")
    rows = (f'{beside}{separator}"{cell}"\n' for cell in with_odd_ones(rng, cells, ODD_NUMBERS))
    return f"beside{separator}{name}\n" + "".join(rows), rng.choice(NUMBER_OVERRIDES)


def dates_case(rng):
    form = rng.choice(["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:%S"])
    days = [f"{datetime(1900, 1, 1) + timedelta(seconds=rng.uniform(0, 5e9)):{form}}" for _ in range(20)]
    overrides = rng.choice([{}, {}, {"kinds": "date"}, {"day_first": True}, {"year_first": True}])
    return "v,n\n" + "".join(f"{day},1\n" for day in with_odd_ones(rng, days, ODD_DATES)), overrides


def lines_case(rng):
    cell = rng.choice(["x", " x ", '"x, y"', '""', '"""é"", ""y"""', "", "€" * 30])
    lines = [f"{row % 50 or ''},{cell},{row}" for row in range(rng.randrange(150, 270))]
    lines = with_odd_ones(rng, lines, ODD_LINES)
    text = rng.choice(["\n", "\r\n"]).join(["a,b,c", *lines]) + rng.choice(["", "\n"])
    overrides = rng.choice([{}, {}, {}, {"quote": ""}, {"escape": "\\"}, {"skip_lines": [3, 140]}])
    return text.replace(",", rng.choice(",,;\t ")), overrides


def giving_way(*_):
    yield from ()


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(number_shapes, "FEWEST_ROWS", 1)
    monkeypatch.setattr(body, "BLOCK_CELLS", 600)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "n_cases", "owner", "name", "switched_off"),
    [
        (numbers_case, 400, _read, "read_by_shape", giving_way),
        (dates_case, 120, dates, "read_iso_dates", giving_way),
        (lines_case, 200, _Splitter, "peek", lambda *_: None),
    ],
)
def test_a_fast_path_changes_nothing(monkeypatch, case, n_cases, owner, name, switched_off):
    cases = [case(random.Random(seed)) for seed in range(n_cases)]
    fast = [outcome(*own) for own in cases]
    monkeypatch.setattr(owner, name, switched_off)
    for own, expected in zip(cases, fast, strict=True):
        assert outcome(*own) == expected, own


@pytest.mark.parametrize("odd", ODD_NUMBERS)
def test_a_late_odd_value_among_numbers(monkeypatch, odd):
    text = "n\tv\n" + "".join(f"1\t{cell}\n" for cell in ["2.5", "10"] * 12 + [odd])
    fast = outcome(text, {})
    monkeypatch.setattr(_read, "read_by_shape", giving_way)
    assert fast == outcome(text, {})


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0.1", "-20", "3e-2", "", "NA", "0.30000000000000004"], [0.1, -20, 0.03, None, None, 0.1 + 0.2]),
        (["$1,234.50", "-$0.07", "$9,876.00"], [1234.5, -0.07, 9876]),
        (["1.234,5 €", "-", "0,25 €"], [1234.5, None, 0.25]),
        (["50%", "12.5 %"], [0.5, 0.125]),
    ],
)
def test_usual_numbers_take_the_fast_path(monkeypatch, cells, expected):
    monkeypatch.delattr(_read, "read_column")
    assert values(column(cells * 20), "v") == expected * 20


def test_regular_rows_take_the_fast_path(monkeypatch):
    skipped, skip = [], _Splitter.skip
    monkeypatch.setattr(_Splitter, "skip", lambda self, n_rows: skipped.append(n_rows) or skip(self, n_rows))
    table = read("a,b\n" + "".join(f"{row},x\n" for row in range(300)) + "Total,300")
    assert values(table, "a") == list(range(300))
    assert table.lines.tolist() == list(range(2, 302))
    assert sum(skipped) > 100


def test_quotes_spaces_and_long_cells_are_regular():
    lines = ['1, a b ,"x,y"\n', ',é,""\n', f'3,{"z" * 99},"5"" nail"\n']
    columns = [block.split(JOINT) for block in regular_columns(lines, ",", '"', 3)]
    assert columns == [["1", "", "3"], ["a b ", "é", "z" * 99], ["x,y", "", '5" nail']]


def test_lines_are_split_as_the_csv_module_splits_them_or_not_at_all():
    rng, n_split = random.Random(0), 0
    for _ in range(3000):
        lines = ["".join(rng.choices([*'"",, xé\t', '""', '"x"', '","'], k=rng.randint(1, 5))) + "\n"] * 2
        width = rng.randint(1, 3)
        if blocks := regular_columns(lines, ",", '"', width):
            rows = csv.reader(lines, skipinitialspace=True, strict=True)
            assert blocks == [JOINT.join(cells) for cells in zip(*rows, strict=True)], lines
            n_split += 1
    assert n_split > 200


def test_iso_dates_take_the_fast_path(monkeypatch):
    monkeypatch.delattr(dates, "_read_in_order")
    table = column(["2024-02-29", "", "1969-12-31 23:59", "2038-01-19T03:14:08"])
    assert values(table, "v") == ["2024-02-29", None, "1969-12-31T23:59:00", "2038-01-19T03:14:08"]


def test_no_marker_can_be_the_shape_of_another_cell():
    assert not any("1" in marker for marker in MARKERS)


def test_half_a_character_is_no_question_mark():
    table = read_table(b"v,n\n" + b"5,1\n" * 30 + b"?,1\n+2AA-,1\n", encoding="utf-7")
    assert [note.lines for note in table.notes] == [[33], [32]]
