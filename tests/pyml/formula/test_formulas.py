"""Every expected value is worked out by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pyml
from pyml.formula import FormulaError, FormulaTransformer, add_columns, rows_where
from pyml.formula._syntax import columns_in, spelled
from pyml.linear_model import LinearRegression
from pyml.pipeline import make_pipeline
from pyml.table import Table

NAN = np.nan
TABLE = Table(
    {
        "a": [1, 4, -2, NAN],
        "b": [2, 0, 5, 1],
        "net pay": [10, 20, 30, 40],
        "cost (€)": [1, 2, 3, 4],
        "x-ray": [0, 1, 1, 0],
        "job": ["cook", "it's", None, "Nurse"],
        "day": np.array(["2024-02-29T14:30", "2023-12-31", "NaT", "1969-12-31T23:00"], dtype="M8[s]"),
    }
)


def column(formula, table=TABLE):
    return add_columns(table, {"new": formula})["new"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("a + b * 2", [5, 4, 8, NAN]),
        ("=(a + b) × 2", [6, 8, 6, NAN]),
        ("10 - b - 1", [7, 9, 4, 8]),
        ("a / b", [0.5, NAN, -0.4, NAN]),
        ("-a ^ 2", [-1, -16, -4, NAN]),
        ("2 ** 3 ** 2 + 2 ^ -1", [512.5] * 4),
        ("a ^ 0", [1, 1, 1, NAN]),
        ("b % 2", [0, 0, 1, 1]),
        ("exp(b * 400)", [NAN, 1, NAN, np.exp(400)]),
        ("log(a)", [0, np.log(4), NAN, NAN]),
        ("LOG(b) * 0 + abs(a)", [1, NAN, 2, NAN]),
        ("round(b / 2) + round(1.005, 2)", [2.01, 1.01, 4.01, 2.01]),
        ("max(a, b, 3) - min(b, 1)", [2, 4, 4, NAN]),
        ("net pay / `cost (€)` + [x-ray]", [10, 11, 11, 10]),
        ("0 < a <= 1", [1, 0, 0, NAN]),
        ("a > 0 and b > 1", [1, 0, 0, 0]),
        ("a > 0 OR b = 1", [1, 1, 0, 1]),
        ("not a > 0 or b == 0 and a > 9", [0, 0, 1, NAN]),
        ("`x-ray` & (b <> 0)", [0, 0, 1, 0]),
        ("(a > 0) + (b > 0)", [2, 1, 1, NAN]),
        ("job = 'it''s'", [0, 1, NAN, 0]),
        ("job != “cook”", [0, 1, NAN, 1]),
        ('job in ("cook", "Nurse")', [1, 0, NAN, 1]),
        ("b not in [0, 1]", [1, 0, 1, 0]),
        ('contains(job, "NUR") + length(job)', [4, 4, NAN, 6]),
        ("missing(a) + missing(job) + missing(day)", [0, 0, 2, 1]),
        ("coalesce(a / b, a, 0)", [0.5, 4, -0.4, 0]),
        ("if(b = 0, 7, a / b)", [0.5, 7, -0.4, NAN]),
        ("year(day) * 100 + month(day)", [202402, 202312, NAN, 196912]),
        ("day(day) * 100 + hour(day)", [2914, 3100, NAN, 3123]),
        ("quarter(day) * 10 + weekday(day)", [13, 46, NAN, 42]),
        ('day >= "2024-01-01"', [1, 0, NAN, 0]),
        ('date(day) - "2023-12-30"', [61, 1, NAN, -19722]),
        ("year(day + 1)", [2024, 2024, NAN, 1970]),
        ("missing(day + 1e300)", [1] * 4),
        ("+".join(["b"] * 1000), [2000, 0, 5000, 1000]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values(formula, expected):
    assert_allclose(column(formula), expected)


def test_kinds_and_formulas_that_use_earlier_ones():
    table = add_columns(TABLE, {"big": "a > 0", "size": 'if(big, "L", "2024-01-01")', "next": "day + 0.5"})
    assert [table.kinds[name] for name in ("big", "size", "next")] == ["number", "category", "date"]
    assert table["size"].tolist() == ["L", "L", "2024-01-01", None]
    assert table["next"].astype(str).tolist()[:3] == ["2024-03-01T02:30:00", "2023-12-31T12:00:00", "NaT"]
    assert "big" not in TABLE.kinds


def test_a_row_is_chosen_only_where_the_condition_is_true():
    assert rows_where(TABLE, "a > 0").tolist() == [0, 1]
    assert rows_where(TABLE, "not a > 0").tolist() == [2]
    with pytest.raises(FormulaError, match="a is a number, and a condition is needed"):
        rows_where(TABLE, "a")


def test_many_rows_are_worked_in_blocks():
    values = np.arange(150_001.0)
    assert_allclose(column("v * 2 + 1", Table({"v": values})), 2 * values + 1)


@pytest.mark.parametrize(
    ("formula", "place", "words"),
    [
        ("a + jbo", "jbo", "Did you mean 'job'"),
        ("x-ray + 1", "x", "`x-ray`, in backticks"),
        ("1 + lgo(a)", "lgo(a)", "Did you mean log"),
        ('"net pay" * 2', '"net pay" * 2', "write `net pay`"),
        ("b + (job > 3)", "job > 3", "job is text and 3 is a number"),
        ("day > 2024-01-31", "day > 2024-01-31", "in quotes"),
        ('day > "2024-31-01"', '"2024-31-01"', "no such date"),
        ("a = 1 or 4", "4", "a condition is needed"),
        ("log(a, 2)", "log(a, 2)", "log takes a number"),
        ("a * 1,5", ",", "decimal point"),
        ("(a + 1", "", "bracket \\)"),
        ("a + 1)", ")", "never opened"),
        ("a +", "", "is needed here"),
        ("", "", "is needed here"),
        ("2 a", "a", "operator is missing"),
        ('job = "cook', '"', "never closed"),
        ("9 ^ 9 ^ 9 ^ 9", "9 ^ 9", "exponent"),
        ("1e999", "1e999", "too large"),
        ("(" * 30 + "a" + ")" * 30, "(", "nested 20 deep"),
        ("-" * 30 + "a", "-", "nested 20 deep"),
        ("a" * 2001, "a", "2,000 characters"),
        ("__import__('os')", "__import__('os')", "no function"),
        ("a.__class__", "a.__class__", "no column"),
        ("lambda: 1", ":", "no meaning"),
        ("a[0]", "[0]", "operator is missing"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_points_at_its_place(formula, place, words):
    with pytest.raises(FormulaError, match=words) as raised:
        column(formula)
    assert formula[raised.value.start : raised.value.stop] == place


@pytest.mark.parametrize("name", ["a", "net pay", "and", "1st", "a`b", "it's [x]", "größe", "a.b"])
def test_any_name_can_be_spelled(name):
    assert columns_in(f"{spelled(name)} + 1") == [name]


@pytest.mark.parametrize(
    "formulas", [{"a": "b"}, {"": "b"}, {"c": 1}, ["a"], {f"c{n}": "a" for n in range(51)}]
)
def test_unusable_lists_of_formulas_are_refused(formulas):
    with pytest.raises(ValueError, match="new column"):
        add_columns(TABLE, formulas)


def test_a_saved_pipeline_needs_only_the_columns_that_its_formulas_read(tmp_path):
    width, height = np.random.default_rng(0).uniform(1, 5, (2, 3000))
    table = Table({"width": width, "height": height, "other": width})
    formulas = FormulaTransformer({"unused": "other + 1", "area": "width * height"}, ["area"])
    pyml.save(make_pipeline(formulas, LinearRegression()).fit(table, 3 * width * height), tmp_path / "m.json")
    model = pyml.load(tmp_path / "m.json")
    assert_allclose(model.predict(Table({"height": [2], "width": [10]})), [60])
    assert np.isnan(model[0].transform(Table({"height": [None], "width": [10]}))["area"]).all()
    with pytest.raises(ValueError, match="no column 'width'"):
        model.predict(Table({"height": [2]}))
