"""`data.derive` and `data.filter`, from the fit to the model file, the script and the report."""

import json
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pyml
from pyml.table import Table
from pyml.workbench.common.errors import Refusal
from tests.support.own_files import as_csv, from_csv, opened_as, printed_scores, remembered
from tests.support.workbench import call

RANDOM = np.random.default_rng(0)
WIDTH, HEIGHT = RANDOM.integers(1, 30, (2, 80))
ROOM = np.array(["Hall", "Kitchen"] * 40)
# The cost is exactly linear in the two new columns.
ROOMS = {
    "width": WIDTH,
    "room height": HEIGHT,
    "room": ROOM,
    "floor": np.arange(80) % 4,
    "cost": 3 * WIDTH * HEIGHT + 50 * (ROOM == "Hall"),
}
NEW_ROWS = {"room": ["Hall", "Kitchen"], "width": [10, 100], "room height": [2, 3]}
FORMULAS = {"area": "width * room height", "hall": 'room = "Hall"', "unused": "floor + 1"}


def rooms(target="cost", formulas=FORMULAS, drop=("width", "room height", "room", "floor", "unused"), **more):
    chosen = {"data.derive": json.dumps(formulas), "data.drop": json.dumps(drop), "model": "linear"}
    return opened_as(ROOMS, target, **chosen | more)


FILTERED = {"data.filter": "floor > 0 and area < 500"}
KEPT = int(((ROOMS["floor"] > 0) & (WIDTH * HEIGHT < 500)).sum())


def test_the_filter_chooses_the_rows_and_says_how_many():
    run = call("run", rooms(**FILTERED))
    assert run.rows["train"] + run.rows["test"] == KEPT
    assert f"The filter “floor > 0 and area < 500” keeps {KEPT} of the 80 rows." in run.notes
    assert not any("repeated" in note for note in run.notes)
    description = call("describe", rooms(**FILTERED))
    assert (description.rows, description.rows_filtered, description.rows_in_use) == (80, KEPT, KEPT)


def test_a_typed_row_is_asked_for_the_source_columns_alone():
    assert [field.name for field in call("prediction_form", rooms()).fields] == [
        "width",
        "room height",
        "room",
    ]
    answer = call("predict_row", rooms(), row={"width": "10", "room height": "2", "room": "hall"})
    assert answer.value == pytest.approx(110)


def test_a_new_file_keeps_the_rows_that_the_filter_would_drop():
    content = call("predictions_csv", rooms(**FILTERED), file=remembered(as_csv(NEW_ROWS)), choices={})
    assert_allclose([float(row["prediction"]) for row in from_csv(content)], [110, 900])


def test_the_model_file_calculates_its_own_columns(tmp_path, capsysbinary):
    model = tmp_path / "model.json"
    model.write_bytes(call("export_model", rooms(**FILTERED)))
    assert_allclose(pyml.load(model).predict(Table(NEW_ROWS)), [110, 900])


def test_the_script_repeats_the_formulas_and_the_filter(tmp_path, capsys, monkeypatch):
    settings = rooms(**FILTERED, **{"model": "knn", "data.duplicates": "drop", "data.sample": "30"})
    (tmp_path / "rows.csv").write_bytes(as_csv(ROOMS))
    monkeypatch.setattr(sys, "argv", ["script", str(tmp_path / "rows.csv")])
    exec(call("export_script", settings), {})
    [r2] = [score.test for score in call("run", settings).scores if score.metric == "r2"]
    assert printed_scores(capsys.readouterr().out)["test r2"] == pytest.approx(r2)


def test_the_report_gives_each_formula():
    html = call("export_report", rooms(**FILTERED)).html
    assert "area = width * room height" in html
    assert f"keeps {KEPT} of the 80 rows" in html


def leak_in(settings):
    return next((notice for notice in call("review", settings) if notice.kind == "leak"), None)


def test_a_column_from_the_target_is_a_leak_however_weak():
    leak = leak_in(rooms(formulas={"odd": "cost % 2", "late": "odd + floor"}, drop=["odd"]))
    assert leak.columns == ("late",)
    assert "calculated from the target 'cost'" in leak.message


def test_a_new_column_can_be_the_target_and_its_sources_are_a_leak():
    settings = rooms("dear", {"dear": "cost > 600"}, [], model="logistic")
    assert call("describe", settings).classes == ("0", "1")
    leak = leak_in(settings)
    assert leak.columns == ("cost",)
    assert leak_in(settings | {"data.drop": leak.cures[0].changes["data.drop"]}) is None


def test_a_result_that_is_undefined_and_a_misspelled_label_are_pointed_out():
    notes = call("run", rooms(formulas={"per": "width / floor", "hall": 'room = "hall"'}, drop=[])).notes
    assert any(note.startswith("per is missing in 20 rows") for note in notes)
    assert "No row has 'hall' in room. Did you mean 'Hall'?" in notes


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("data.derive", '{"a": "widht * 2", "b": "a + 1"}', "character 1 .* Did you mean 'width'"),
        ("data.derive", '{"floor": "1"}', "already a column 'floor'"),
        ("data.derive", "a = 2", "data.derive cannot be read"),
        ("data.filter", "floor >", "At the end"),
        ("data.filter", "floor > 9", "No row meets"),
    ],
)
def test_a_faulty_formula_has_a_cure_and_leaves_the_table_in_view(key, text, words):
    settings = opened_as(ROOMS, "cost", model="linear", **{key: text})
    with pytest.raises(Refusal, match=words) as raised:
        call("run", settings)
    assert raised.value.details["cures"][0]["changes"] == {key: None}
    assert call("describe", settings).rows == call("preview_rows", settings).page.total == 80


def test_a_trial_says_what_a_formula_gives_or_where_it_is_wrong():
    trial = call("try_column", rooms(), name="up", formula="floor * 10", is_new=True)
    assert trial.message == "Number: 0 to 30, median 15."
    assert json.loads(trial.changes["data.derive"]) == FORMULAS | {"up": "floor * 10"}
    wrong = call("try_filter", rooms(), formula="area > flor")
    assert (wrong.place, wrong.changes) == ((7, 11), None)
    assert call("try_filter", rooms(), formula="floor = 0").message == "Keeps 20 of 80 rows (25%)."


def test_an_edit_cannot_break_a_later_formula_and_a_removal_takes_it_along():
    settings = rooms(
        "b", {"a": "floor", "b": "a + 1", "c": "width"}, ["a", "room"], **{"data.filter": "b > 1"}
    )
    assert "'b' could not" in call("try_column", settings, name="a", formula="room", is_new=False).message
    assert call("try_column", settings, name="a", formula="b", is_new=False).place == (0, 1)
    removal = call("list_formulas", settings).columns[0].removal
    assert removal.label == "Remove a, b and the filter"
    kept = {key: text for key, text in removal.changes.items() if text}
    assert kept == {"data.derive": '{"c":"width"}', "data.drop": '["room"]'}
    assert {"data.target", "data.filter"} <= removal.changes.keys()


def test_a_saved_model_with_formulas_keeps_its_intervals(tmp_path):
    (tmp_path / "model.json").write_bytes(call("export_model", rooms(**{"goal.interval": "0.8"})))
    assert_allclose(
        pyml.load(tmp_path / "model.json").predict_interval(Table(NEW_ROWS)), [[110] * 2, [900] * 2]
    )
