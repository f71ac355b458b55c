"""A row's reasons add up to its prediction, and are the same in the page and from a model file."""

import re

import numpy as np
import pytest

from pyml._core.steps import run
from pyml._saving._file import from_text, to_text
from pyml.cli import main
from pyml.table import Table
from pyml.workbench.results.fitted_state import scene_for
from pyml.workbench.results.picture_types import Line, Points
from pyml.workbench.results.reasons import explainer_for
from pyml.workbench.results.typical_rows import summarising
from tests.support.own_files import as_csv, customers, from_csv, opened_as, remembered
from tests.support.workbench import call

# Linear regression finds this rule exactly. The mean size is 16, and half of the rows are red.
LINE = {"size": np.arange(32) + 0.5, "colour": ["Red", "Blue"] * 16}
LINE["price"] = 2 * LINE["size"] + 10 * (np.array(LINE["colour"]) == "Red")
NEW = as_csv({"size": [100, 15], "colour": ["Red", "Blue"]})


def line():
    return opened_as(LINE, "price", model="linear", **{"split.test": "0"})


def reasons_of(settings, row=0):
    scene = run(scene_for(settings))
    table = scene.plan.features.take([row])
    return run(run(explainer_for(scene)).explaining_one(table)), scene.final_model, table


def predicted_by_command(folder, capfdbinary, model, rows, count):
    (folder / "model.json").write_bytes(model)
    (folder / "new.csv").write_bytes(rows)
    status = main(["predict", str(folder / "model.json"), str(folder / "new.csv"), "--reasons", str(count)])
    out, err = capfdbinary.readouterr()
    return status, from_csv(out), err.decode()


def test_a_linear_rule_gives_the_reasons_worked_out_by_hand():
    rows = from_csv(call("predictions_csv", line(), file=remembered(NEW), choices={}, reasons=3))
    assert [[row[f"reason_{n}"] for n in (1, 2, 3)] for row in rows] == [
        ["size = 100: +168", "colour = Red: +5", ""],
        ["colour = Blue: -5", "size = 15: -2", ""],
    ]


def test_a_waterfall_runs_from_the_typical_prediction_to_the_rows_own():
    typed = call("explain_typed_row", line(), row={"size": "100", "colour": "red"})
    assert list(typed.plot.y.names) == ["Typical examples", "size = 100", "colour = Red", "This example"]
    [ends] = [layer for layer in typed.plot.layers if isinstance(layer, Points)]
    assert list(ends.x) == pytest.approx([37, 210])
    assert "are exact" in typed.plot.caption
    from_file = call("explain_new_row", line(), file=remembered(NEW), choices={}, row=0)
    assert from_file.plot.summary == typed.plot.summary
    assert call("explain_row", line(), row=2).outcome == "Predicted price: 15. Actual: 15."
    with pytest.raises(ValueError, match="no longer in the data"):
        call("explain_row", line(), row=32)


@pytest.mark.parametrize(
    ("settings", "quantity", "is_exact"),
    [
        ({"model": "logistic"}, "log-odds of churn = yes", True),
        (
            {"model": "logistic", "goal.positive": "no", "goal.threshold": "0.2"},
            "log-odds of churn = no",
            True,
        ),
        ({"model": "multinomial_nb"}, "log-odds of churn = yes", True),
        ({"model": "hist_boosting", "max_iter": "5"}, "log-odds of churn = yes", True),
        ({"model": "tree", "goal.positive": "no"}, "probability of churn = no", True),
        ({"model": "logistic", "goal.calibrate": "true"}, "probability of churn = yes", False),
        ({"model": "knn"}, "probability of churn = yes", False),
        ({"model": "id3"}, "probability of churn = yes", False),
    ],
)
def test_the_effects_add_up_to_what_the_user_is_told(settings, quantity, is_exact):
    reasons, model, row = reasons_of(opened_as(customers(), "churn", **settings))
    assert (reasons.quantity, reasons.is_exact) == (quantity, is_exact)
    total = reasons.baseline + reasons.effects.sum()
    probability = 1 / (1 + np.exp(-total)) if quantity.startswith("log-odds") else total
    assert probability == pytest.approx(model.predict_proba(row)[0, int(quantity.endswith("yes"))])


def test_a_log_target_gets_exact_factors(tmp_path, capfdbinary):
    doubling = LINE | {"price": 2 ** LINE["size"] * np.tile([9, 1], 16)}
    settings = opened_as(doubling, "price", model="linear", **{"prep.target": "log", "split.test": "0"})
    saved, new = call("export_model", settings | {"goal.interval": "0.8"}), b"size,colour\n18,Blue\n"
    _, [row], notes = predicted_by_command(tmp_path, capfdbinary, saved, new, 2)
    assert (row["reason_1"], row["reason_2"]) == ("size = 18: times 4", "colour = Blue: times 0.333")
    assert "are exact" in notes
    plot = call("explain_typed_row", settings, row={"size": "18", "colour": "Blue"}).plot
    [ends] = [layer for layer in plot.layers if isinstance(layer, Points)]
    assert list(ends.x) == pytest.approx([3 * 2**16, 2**18])


def test_a_standardised_target_is_explained_in_the_files_units():
    reasons, _, _ = reasons_of(line() | {"prep.target": "scale"})
    assert (reasons.baseline, *reasons.effects, reasons.prediction) == pytest.approx((37, -31, 5, 11))


def test_a_derived_column_is_a_reason_for_typed_and_new_rows(tmp_path, capfdbinary):
    settings = line() | {"data.derive": '{"twice": "2 * size"}', "data.drop": '["size"]'}
    typed = call("explain_typed_row", settings, row={"size": "100", "colour": "Red"})
    assert typed.plot.y.names[1] == "twice = 200"
    _, rows, _ = predicted_by_command(tmp_path, capfdbinary, call("export_model", settings), NEW, 1)
    assert rows[0]["reason_1"] == "twice = 200: +168"


def test_of_several_classes_a_rows_own_is_explained_unless_one_matters():
    assert reasons_of({"data": "iris"}, 149)[0].label == "virginica"
    assert reasons_of({"data": "iris", "goal.positive": "setosa"}, 149)[0].label == "setosa"


def test_points_and_listed_rows_name_their_places_in_the_whole_file():
    settings = opened_as(customers(), "spend", **{"data.sample": "60", "view.x": "income", "view.y": "age"})
    layers = call("run", settings).main.plot.layers
    [points] = [layer for layer in layers if getattr(layer, "row_ids", None) is not None]
    assert customers()["income"][points.row_ids].tolist() == points.x.tolist()
    listed = call("picture", settings, kind="worst_rows")
    assert call("explain_row", settings, row=listed.row_ids[0]).title.endswith(f"line {listed.rows[0][0]}")


def test_typical_rows_keep_means_shares_and_correlation_but_no_real_row():
    random = np.random.default_rng(0)
    x = random.exponential(size=500)
    columns = {
        "x": x,
        "y": x + random.normal(0, 0.1, 500),
        "gappy": np.where(np.arange(500) % 4, 7.1, np.nan),
        "kind": np.array(["a", "b", "b", None] * 125, dtype=object),
        "note": ["my secret"] * 500,
    }
    typical = run(summarising(Table(columns, {"note": "text"}), np.arange(500)))
    assert typical["x"].mean() == pytest.approx(x.mean())
    assert np.corrcoef(typical["x"], typical["y"])[0, 1] > 0.9
    assert not np.isin(typical["x"], x).any()
    assert (typical["gappy"] == 7.1).sum() == 24
    assert [typical["kind"].tolist().count(level) for level in ("a", "b", None)] == [8, 16, 8]
    assert set(typical["note"]) == {None}


@pytest.mark.parametrize("model", ["knn", "multinomial_nb"])
def test_the_command_line_gives_the_pages_reasons(model, tmp_path, capfdbinary):
    settings = opened_as(
        customers(), "churn", model=model, **{"goal.positive": "no", "goal.threshold": "0.3"}
    )
    new = as_csv(customers(6, seed=1) | {"shop": [*"ABCDE", "Unseen"]})
    arguments = {"file": remembered(new), "choices": {}, "reasons": 2, "ranked": False}
    _, rows, notes = predicted_by_command(tmp_path, capfdbinary, call("export_model", settings), new, 2)
    assert rows == from_csv(call("predictions_csv", settings, **arguments))
    assert all(row["reason_1"].endswith("of churn = no") for row in rows)
    assert "Shapley values are sampled" in notes
    preview = call("predict_file", settings, **arguments).preview
    shown = [cells[preview.header.index("reason_2")] for cells in preview.rows]
    assert shown == [rows[row]["reason_2"] for row in preview.row_ids]


@pytest.mark.parametrize(
    ("target", "settings"),
    [
        ("churn", {"model": "knn", "goal.positive": "no"}),
        ("churn", {"model": "multinomial_nb"}),
        ("spend", {"model": "tree", "prep.target": "log", "goal.interval": "0.8"}),
        ("spend", {"model": "linear", "prep.target": "scale"}),
    ],
)
def test_the_script_prints_the_reasons_of_the_open_row(target, settings, tmp_path, monkeypatch, capsys):
    settings = opened_as(customers(), target, **settings)
    (tmp_path / "rows.csv").write_bytes(as_csv(customers()))
    monkeypatch.setattr("sys.argv", ["script", str(tmp_path / "rows.csv")])
    exec(call("export_script", settings, row=3), {})
    printed = dict(re.findall(r"effect of (.+): (.+)", capsys.readouterr().out))
    reasons, _, row = reasons_of(settings, 3)
    effects = [float(printed[row.columns[column]]) for column, _ in reasons.players]
    assert effects == pytest.approx(np.exp(reasons.effects) if reasons.are_factors else reasons.effects)


def test_a_model_file_without_typical_rows_compares_with_the_new_rows(tmp_path, capfdbinary):
    saved = from_text(call("export_model", line()))
    older = to_text(saved.model, {key: own for key, own in saved.about.items() if key != "reasons"}).encode()
    new = as_csv({"size": LINE["size"] + 100, "colour": LINE["colour"]})
    _, rows, notes = predicted_by_command(tmp_path, capfdbinary, older, new, 1)
    assert rows[0]["reason_1"] == "size = 100.5: -31"
    assert "compare each row with the other new rows" in notes
    status, _, message = predicted_by_command(tmp_path, capfdbinary, older, NEW, 1)
    assert (status, "Save the model again" in message) == (1, True)


@pytest.mark.parametrize(
    ("model", "count", "message"), [("linear", 0, "from 1 to 20"), ("kmeans", 1, "predicts neither")]
)
def test_reasons_that_cannot_be_given_are_refused(model, count, message, tmp_path, capfdbinary):
    saved, new = call("export_model", line() | {"model": model}), as_csv(LINE)
    status, rows, said = predicted_by_command(tmp_path, capfdbinary, saved, new, count)
    assert (status, rows, message in said) == (1, [], True)


def test_partial_dependence_reaches_a_rare_tail_and_marks_it():
    age = np.concatenate([np.linspace(20, 58, 194), [62, 66, 70, 75, 80, 87]])
    columns = {"age": age, "buys": np.where(age > 60, "a", "b")}
    plot = call("picture", opened_as(columns, "buys", **{"split.test": "0"}), kind="partial_dependence")
    young, old = [layer for layer in plot.layers if isinstance(layer, Line) and layer.tone != "muted"]
    assert plot.y.label == "Probability: a"
    assert (young.x[0], young.y[0], young.dashed) == (20, 0, False)
    assert (old.x[-1], old.y[-1], old.dashed) == (87, 1, True)
    assert sum(int(tip.split()[0]) for tip in plot.layers[-1].tips) == 200
