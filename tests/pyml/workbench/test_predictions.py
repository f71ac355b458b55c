"""Typed rows and new files get the answers of the model on screen, and the CSV stays data."""

import numpy as np
import pytest

from pyml import read_table
from pyml._core.steps import run
from pyml.workbench.calls.predicting.spreadsheet import as_inert
from pyml.workbench.catalog import MODELS
from pyml.workbench.results.fitted_state import scene_for
from tests.support.own_files import (
    HOSTILE,
    as_csv,
    customers,
    from_csv,
    hostile_columns,
    opened_as,
    remembered,
)
from tests.support.workbench import MODELS_AND_TASKS, call

LINE = {"size": np.arange(40) + 0.5, "colour": ["Red", "Blue"] * 20}
# Linear regression finds this rule exactly.
LINE["price"] = 2 * LINE["size"] + 10 * (np.array(LINE["colour"]) == "Red")


def predicted(settings, content, **choices):
    arguments = {"file": remembered(content), "choices": choices}
    return from_csv(call("predictions_csv", settings, **arguments)), call(
        "predict_file", settings, **arguments
    )


def numbers(rows):
    return [float(row["prediction"]) for row in rows]


@pytest.fixture
def line():
    return opened_as(LINE, "price", model="linear", **{"split.test": "0"})


def test_a_typed_row_follows_the_rule(line):
    answer = call("predict_row", line, row={"size": "100", "colour": "red"})
    assert (answer.subject, answer.text, answer.value) == ("price", "210", pytest.approx(210))
    assert call("predict_row", line, row={"size": "", "colour": "Blue"}).value == pytest.approx(2 * 20)
    assert "never seen 'Mauve'" in call("predict_row", line, row={"size": "1", "colour": "Mauve"}).notes[0]
    with pytest.raises(ValueError, match="'size' needs a number, not 'big'"):
        call("predict_row", line, row={"size": "big", "colour": "Red"})


@pytest.mark.parametrize("model", ["logistic", "svm", "id3", "self_training", "kmeans", "pca", "lof"])
def test_the_form_as_it_starts_can_be_predicted(model):
    settings = opened_as(customers(), "churn", model=model)
    fields = call("prediction_form", settings).fields
    assert [field.name for field in fields] == ["age", "income", "plan", "shop", "joined", "spend"]
    answer = call("predict_row", settings, row={field.name: field.typical for field in fields})
    assert answer.text
    assert answer.notes == []


def test_probabilities_are_the_models_and_keep_their_tones():
    settings = {"data": "iris", "model": "logistic", "view.step": "1"}
    scene = run(scene_for(settings))
    flower = scene.plan.features.take([70])
    answer = call("predict_row", settings, row={name: str(flower[name][0]) for name in flower})
    expected = scene.experiment.pipeline.predict_proba(flower)[0]
    assert {line.tone: line.share for line in answer.details} == pytest.approx(dict(enumerate(expected)))
    assert answer.text == answer.details[0].label == scene.data.class_names[expected.argmax()]


def test_a_model_without_a_rule_for_new_rows_says_so():
    with pytest.raises(ValueError, match="no rule for new ones") as refusal:
        call("prediction_form", {"model": "hierarchical"})
    assert refusal.value.details["cures"][0]["changes"]["model"] == "kmeans"


def test_columns_match_in_any_order_and_case_and_come_back_as_written(line):
    rows, answer = predicted(line, b"Ref,COLOUR,Size\n007,RED,1.50\n008,Blue,\n009,Green,-3\n")
    assert [list(row.values())[:3] for row in rows] == [
        ["007", "RED", "1.50"],
        ["008", "Blue", ""],
        ["009", "Green", "-3"],
    ]
    assert list(rows[0]) == ["Ref", "COLOUR", "Size", "prediction"]
    assert numbers(rows) == pytest.approx([13, 40, -6 + 10 / 2])
    assert answer.preview.rows[0] == ["13", "007", "RED", "1.50"]
    assert any("never seen 'Green'" in note for note in answer.notes)


def test_a_missing_column_is_named(line):
    with pytest.raises(ValueError, match="no column 'size'"):
        predicted(line, b"colour,weight\nRed,1\nBlue,2\n")


def test_the_columns_of_a_new_file_are_read_as_in_training_but_the_file_is_not():
    sizes = [f"{size}".replace(".", ",") for size in LINE["size"]]
    content = as_csv({"größe": sizes, "price": [f"{2 * size:.0f}" for size in LINE["size"]]}, ";")
    reading = {
        "read.encoding": "cp1252",
        "read.missing": "[-200]",
        "read.skip_lines": "[2]",
        "split.test": "0",
    }
    settings = opened_as(content.decode().encode("cp1252"), "price", model="linear", **reading)
    new = "größe;ref\n1,250;a\n-200;b\n"
    for encoding, choices in {"cp1252": {"read.encoding": "cp1252"}, "utf-8": {}}.items():
        # 1,250 is one and a quarter, and -200 takes the median of 1.5 to 39.5.
        assert numbers(predicted(settings, new.encode(encoding), **choices)[0]) == pytest.approx([2.5, 41])
    assert call("prediction_form", settings).fields[0].typical == "20,5"


def test_another_encoding_can_be_chosen_for_the_new_file(line):
    content = "size,colour,town\n1,Red,Orléans\n".encode("cp1252")
    with pytest.raises(ValueError, match="UTF-8") as refusal:
        predicted(line, content)
    assert refusal.value.details["menu"]["setting"] == "read.encoding"
    assert predicted(line, content, **{"read.encoding": "cp1252"})[0][0]["town"] == "Orléans"


def test_columns_without_names_are_not_shifted():
    content = "".join(f"{i + 0.5},{2 * i + 1},{i % 7}.5,{i % 3}.5\n" for i in range(30)).encode()
    settings = opened_as(content, "column_2", model="linear", **{"data.drop": '["column_4"]'})
    assert numbers(predicted(settings, b"4,0,1,1\n")[0]) == pytest.approx([8])
    with pytest.raises(ValueError, match="cannot be matched by position"):
        predicted(settings, b"4,1,1\n5,1,1\n")
    assert numbers(predicted(settings, b"column_3,x,Column_1\n1,0,4\n")[0]) == pytest.approx([8])
    assert numbers(predicted(settings, b"column_3,x,y,Column_1\n1,0,0,4\n")[0]) == pytest.approx([8])


def test_no_override_of_the_training_file_reaches_a_new_file():
    rows = "".join(f"{i}.5|{['Köln', 'Bern'][i % 2]}|{2 * i + 1 + 10 * (i % 2 == 0)}\n" for i in range(30))
    reading = {"read.encoding": "cp1252", "read.skip_rows": "1", "read.separator": "|", "read.quote": "'"}
    settings = opened_as(f"Survey\nx|city|y\n{rows}".encode("cp1252"), "y", model="linear", **reading)
    rows, answer = predicted(settings, 'x,city\n1,"Köln"\n2,Bern\n'.encode())
    assert (numbers(rows), answer.notes) == (pytest.approx([12, 4]), [])
    assert {menu.setting: menu.value for menu in answer.reading.menus}["read.encoding"] == '"utf-8"'


def test_lines_above_a_training_file_without_a_header_are_its_own():
    content = "Survey\n" + "".join(f"{i + 0.5},{2 * i + 1}\n" for i in range(30))
    settings = opened_as(content.encode(), "column_2", model="linear", **{"read.skip_rows": "1"})
    assert numbers(predicted(settings, b"1,0\n2,0\n")[0]) == pytest.approx([2, 4])


def test_the_notes_on_a_new_file_offer_other_readings_but_no_other_kind(line):
    content = b"size;colour\n1.250;Blue\n2.500;Blue\n" + b"3.000;Blue\n" * 30 + b"big;Blue\n"
    notes = predicted(line, content)[1].reading.notes
    assert any("'big'" in note.text for note in notes)
    assert not [note for note in notes if ", set " in note.text or "read.kinds" in str(note.cures)]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("model", "task"), [pair for pair in MODELS_AND_TASKS if pair[1] != "unsupervised"])
def test_an_empty_or_new_category_gets_the_mean_answer_of_the_known_ones(model, task):
    random = np.random.default_rng(0)
    city, x = np.repeat(["Aarau", "Basel", "Chur"], [18, 12, 30]), random.normal(size=60).round(2)
    y = (3 * (city == "Aarau") - (city == "Chur") + x).round(2)
    columns = {"x": x, "city": city, "y": y if task == "regression" else y > 1}
    quick = {"n_estimators": "3"} if any(own.key == "n_estimators" for own in MODELS[model].controls) else {}
    settings = opened_as(columns, "y", model=model, **{"split.test": "0"}, **quick)
    rows, answer = predicted(settings, b"x,city\n0,Aarau\n0,Basel\n0,Chur\n0,\n0,Davos\n")
    if task == "classification" and len(rows[0]) == 3:
        assert (
            [row["prediction"] for row in rows[3:]]
            == [rows[2]["prediction"]] * 2
            != [rows[0]["prediction"]] * 2
        )
    else:
        answers = [float(list(row.values())[-1]) for row in rows]
        assert answers[3:] == pytest.approx([np.dot(answers[:3], [0.3, 0.2, 0.5])] * 2)
    assert answer.notes == [
        "Column 'city': the model has never seen an empty cell and 'Davos'. For those rows it averages its "
        "answers for the 3 known categories, each weighted by its share of the training rows."
    ]


def test_an_earlier_prediction_column_is_kept_under_another_name(line):
    [row], _ = predicted(line, b"size,colour,prediction,old_prediction\n1,Blue,77,88\n")
    assert (row["old_old_prediction"], row["old_prediction"]) == ("77", "88")
    assert numbers([row]) == pytest.approx([2])


def test_every_row_of_a_long_file_gets_its_own_prediction():
    settings, content = opened_as(customers(), "churn", model="tree"), as_csv(customers(6000, seed=1))
    rows, answer = predicted(settings, content)
    expected = run(scene_for(settings)).experiment.pipeline.predict(read_table(content))
    assert [row["prediction"] for row in rows] == expected.tolist()
    assert [row["customer_id"] for row in rows] == [str(number) for number in range(1001, 7001)]
    assert "6,000 rows. These are the first 50" in answer.preview.summary


def test_no_name_cell_or_prediction_becomes_a_formula():
    content = as_csv(hostile_columns())
    rows, _ = predicted(opened_as(content, HOSTILE[-1]), content)
    assert "'=HYPERLINK(A1)" in rows[0]
    assert {row["prediction"] for row in rows} == {"'=1+1", "<img src=x onerror=alert(1)>"}
    assert not [cell for row in rows for cell in [*row, *row.values()] if cell.startswith(("=", "@", "+"))]


@pytest.mark.parametrize("cell", ["=A1", "+A1", "-1+A1", "@x", " =A1", "\tx", "\r=A1", "＝A1", "-2+3"])
def test_a_formula_gets_an_apostrophe(cell):
    assert as_inert(cell) == "'" + cell


def test_numbers_and_words_stay_as_they_are():
    plain = ["-3", "+4.5", "-1,5", "-1e-07", "-5%", "a=b", "well-known", "", "me@home"]
    assert [as_inert(cell) for cell in plain] == plain
    assert as_inert("a;=B1") == "a;'=B1"


def test_negative_amounts_stay_as_they_are():
    amounts = [
        "-$5.00",
        "-€ 1.234,50",
        "-1 234,50 €",
        "-1'200.50",
        "-CHF 12",
        "-12 EUR",
        "-3 °C",
        "-4 km/h",
        "-",
    ]
    assert [as_inert(cell) for cell in amounts] == amounts
    formulas = ["-$A$1", "-5 SUM(A1)", "-5 A1", "-$5+A1", "-5 a|b!c", "-USD5", "-5 kg;=A1"]
    assert all(as_inert(cell).startswith("'") for cell in formulas)


@pytest.mark.parametrize(
    ("name", "text", "other"), [("joined", "03/04/2023", "2023-04-03"), ("age", "1,250", "1.25")]
)
def test_typed_text_with_two_readings_gets_a_button_for_the_other(name, text, other):
    settings = opened_as(customers(), "churn")
    row = {field.name: field.typical for field in call("prediction_form", settings).fields}
    answer = call("predict_row", settings, row=row | {name: text})
    assert ", set " not in answer.notes[0]
    assert [cure.changes for cure in answer.retypings] == [{name: other}]
    assert call("predict_row", settings, row=row | {name: other}).notes == []
