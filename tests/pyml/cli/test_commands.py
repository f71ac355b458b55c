"""The `pyml` command gives the workspace's numbers, and refuses in words."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pyml
from pyml._core.steps import run
from pyml._saving import _file as model_file
from pyml.cli import commands, main
from pyml.compose import make_column_transformer
from pyml.impute import SimpleImputer
from pyml.linear_model import LinearRegression
from pyml.pipeline import Pipeline, make_pipeline
from pyml.preprocessing import OneHotEncoder
from pyml.table import Table
from pyml.workbench.calls.exports import findings
from pyml.workbench.worker.methods import METHODS
from tests.support.own_files import as_csv, customers, from_csv, opened_as

ROOT = Path(pyml.__file__).parent.parent
needs_processes = pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide starts no processes")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run a command line beside rows.csv, and return its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)
    Path("rows.csv").write_bytes(as_csv(customers()))

    def running(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return running


def test_inspect_lists_columns_and_notes_with_the_option_for_the_other_reading(command):
    Path("days.csv").write_text("day,n\n03/04/2024,1\n05/06/2024,\n")
    status, output, _ = command("inspect days.csv")
    assert status == 0
    assert [line.split() for line in output.splitlines()[3:5]] == [["day", "date", "0"], ["n", "number", "1"]]
    assert "could be 3 April 2024" in output
    option = output[output.index("--set") :].splitlines()[0]
    status, output, _ = command(f"inspect days.csv {option}")
    assert (status, "could be" in output) == (0, False)


@pytest.mark.parametrize("line", ["fit odd.csv --target y --model linear", "predict model.json odd.csv"])
def test_a_note_names_the_option_and_not_the_python(command, line):
    Path("odd.csv").write_text("x,y\n" + "".join(f"{n}.001,{3 * n}\n" for n in range(1, 30)))
    command("fit odd.csv --target y --model linear --set read.decimal=. --out model.json")
    Path("odd.csv").write_text("x\ty\n" + "".join(f"{n},001\t{3 * n}\n" for n in range(1, 30)))
    said = "".join(command(line)[1:])
    assert """--set 'read.decimal={"x":","}'""" in said
    assert "set decimal=" not in said


def test_another_encoding_is_offered_as_an_option(command):
    Path("west.csv").write_bytes("größe,n\n1,2\n".encode("cp1252"))
    [offer] = [line for line in command("inspect west.csv")[2].splitlines() if "Windows" in line]
    assert "größe" in command(f"inspect west.csv {offer[offer.index('--set') :]}")[1]


def test_fit_gives_the_numbers_of_the_page(command):
    options = """--set C=0.1 --set split.test=0.3 --set seed=2 --set 'read.missing=["Max"]'"""
    status, output, errors = command(f"fit rows.csv --target churn --model logistic {options} --json")
    link = {"C": "0.1", "split.test": "0.3", "seed": "2", "read.missing": '["Max"]'}
    screen = run(METHODS["run"](settings=opened_as(customers(), "churn", model="logistic", **link)))
    result = json.loads(output)
    assert (status, errors, result["rows"], result["split"]) == (0, "", 160, screen.rows)
    for part in ("train", "test", "baseline"):
        assert result["scores"][part] == {score.metric: getattr(score, part) for score in screen.scores}
    assert [(own["kind"], own["columns"]) for own in result["warnings"]] == [("id_column", ["customer_id"])]
    assert (
        f"{screen.scores[0].test:.4f}"
        in command(f"fit rows.csv --target churn --model logistic {options}")[1]
    )


def test_a_saved_model_predicts_as_it_does_in_python(command):
    assert command("fit rows.csv --target spend --model ridge --set data.sample=150 --out model.json")[0] == 0
    new = customers(20, seed=5)
    Path("new.csv").write_bytes(
        as_csv({name.upper(): new[name] for name in reversed(new) if name != "spend"})
    )
    status, output, errors = command("predict model.json new.csv")
    expected = pyml.load("model.json").predict(pyml.read_table(as_csv(new)))
    assert status == 0
    assert [float(row["prediction"]) for row in from_csv(output.encode())] == expected.tolist()
    assert "sample of 150 of the 160 rows" in errors


def test_without_a_target_it_clusters(command):
    result = json.loads(command("fit rows.csv --json --out model.json")[1])
    assert (result["model"], result["scores"]["test"]) == ("kmeans", {})
    rows = from_csv(command("predict model.json rows.csv")[1].encode())
    assert [int(row["prediction"]) for row in rows] == pyml.load("model.json")[-1].labels_.tolist()


@pytest.mark.parametrize(("names", "text"), [(True, "other,B,a\nx,1,2\ny,0,5\n"), (False, "p,q\n2,1\n5,0\n")])
def test_a_model_from_python_predicts_too(command, names, text):
    X = Table({"a": [0, 1, 0], "b": [0, 0, 1]})
    pyml.save(LinearRegression().fit(X if names else np.asarray(X), [0, 1, 10]), "model.json")
    Path("new.csv").write_text(text)
    rows = from_csv(command("predict model.json new.csv")[1].encode())
    assert [float(row["prediction"]) for row in rows] == pytest.approx([12, 5])


def test_a_model_from_python_says_which_columns_hold_labels(command):
    X = Table({"zip": ["02134", "10001"] * 4, "region": ["NA", "NA", "EU", "EU"] * 2, "n": [0] * 4 + [1] * 4})
    y = 100 * (X["zip"] == "10001") + 10 * (X["region"] == "NA") + X["n"]
    labels = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore"))
    prepare = make_column_transformer((labels, ["zip", "region"]), remainder="passthrough")
    pyml.save(make_pipeline(prepare, LinearRegression()).fit(X, y.astype(float)), "model.json")
    for rows, expected in {"10001,NA,1\n2134,NA,0": [111, 10], "10001,eu,0": [100]}.items():
        Path("new.csv").write_text(f"zip,region,n\n{rows}")
        answers = from_csv(command("predict model.json new.csv")[1].encode())
        assert [float(row["prediction"]) for row in answers] == pytest.approx(expected)
    Path("new.csv").write_text("zip,region,n\n10001,Asia,0")
    assert "never seen 'Asia'" in command("predict model.json new.csv")[2]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("", 2, "COMMAND"),
        ("fit rows.csv --set seed", 2, "NAME=VALUE"),
        ("inspect absent.csv", 1, "Cannot open 'absent.csv'"),
        ("inspect rows.csv --set seed=1", 1, "only settings such as read.encoding"),
        ("inspect rows.csv --set read.encodng=x", 1, "Did you mean 'encoding'?"),
        ("fit rows.csv --target Churn", 1, "Did you mean 'churn'?"),
        ("fit rows.csv --target churn --model oak", 1, "no model called 'oak'"),
        ("fit rows.csv --target churn --model ridge", 1, "--set model=logistic"),
        ("fit rows.csv --target churn --set max_dept=2", 1, "Did you mean 'max_depth'?"),
        ("fit rows.csv --target churn --set max_depth=deep", 1, "max_depth"),
        ("fit rows.csv --model pca --set model=lof", 1, "given twice"),
        ("fit rows.csv --target churn --set split.column=shop", 1, "Set split.by"),
        ("fit rows.csv --set data=iris", 1, "The data is FILE"),
        ("fit rows.csv --out rows.csv", 1, "would be lost"),
        ("fit rows.csv --out absent/model.json", 1, "a folder that exists"),
        ("predict absent.json rows.csv", 1, "'absent.json': No such file"),
        ("predict rows.csv rows.csv", 1, "not a model file"),
    ],
)
def test_a_refusal_names_its_cause(command, line, status, words):
    given, output, errors = command(line)
    assert (given, output) == (status, "")
    assert words in errors


def test_a_new_category_is_averaged_and_a_model_of_the_first_release_says_what_it_does(command):
    Path("towns.csv").write_bytes(
        as_csv({"town": ["Ayr", "Bath", "Bath", "Bath"] * 5, "y": [0.5, 4.5, 4.5, 4.5] * 5})
    )
    Path("new.csv").write_text("town,n\nYork,1\n")
    command("fit towns.csv --target y --model linear --set split.test=0 --out model.json")
    model, about = model_file.read("model.json")
    about["schema"]["layout"] = {"header": True, "encoding": "utf-16"}
    model_file.write(Pipeline(model.steps), "old.json", about)
    for name, (expected, words) in {
        "model": (3.5, "it averages"),
        "old": (0.5, "the answer for 'Ayr'"),
    }.items():
        _, output, errors = command(f"predict {name}.json new.csv")
        assert float(from_csv(output.encode())[0]["prediction"]) == pytest.approx(expected)
        assert words in errors


def test_the_scores_and_the_model_come_before_the_checks(command, monkeypatch):
    def interrupted(scene):
        raise KeyboardInterrupt

    monkeypatch.setattr(findings, "warnings_on", interrupted)
    status, output, _ = command("fit rows.csv --target churn --out model.json")
    assert (status, "Accuracy" in output, Path("model.json").exists()) == (130, True, True)


def test_a_missing_column_is_named(command):
    command("fit rows.csv --target churn --out model.json")
    Path("new.csv").write_bytes(as_csv({name: own for name, own in customers().items() if name != "income"}))
    status, output, errors = command("predict model.json new.csv")
    assert (status, output) == (1, "")
    assert "no column 'income'" in errors


def test_a_costly_method_asks_first(command):
    Path("long.csv").write_bytes(as_csv({"x": np.arange(5001) / 7}))
    status, _, errors = command("fit long.csv --model hierarchical")
    assert status == 1
    assert "--set data.sample=5000" in errors
    assert "--set data.sample=all" in errors


@pytest.mark.parametrize(("fault", "status"), [(KeyboardInterrupt, 130), (MemoryError, 1), (IndexError, 70)])
def test_other_endings_have_a_status_and_one_line(command, monkeypatch, fault, status):
    def failing(settings):
        raise fault

    monkeypatch.setattr(commands, "findings_for", failing)
    given, _, errors = command("fit rows.csv")
    assert (given, len(errors.splitlines())) == (status, 1)


def test_progress_shows_only_on_a_terminal(command, monkeypatch):
    assert command("fit rows.csv --target churn --json")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, output, errors = command("fit rows.csv --target spend --json")
    assert errors.startswith("\rFitting [")
    assert errors.endswith(" \r")
    assert json.loads(output)["task"] == "regression"


def test_a_name_cannot_steer_the_terminal(command):
    Path("odd.csv").write_text("a\x1b[2Jb,c\n1,2\n3,4\n")
    output = command("inspect odd.csv")[1]
    assert "a\\x1b[2Jb" in output
    assert "\x1b" not in output


@needs_processes
def test_the_module_runs_and_ends_quietly_when_its_reader_leaves(command, tmp_path):
    command("fit rows.csv --target churn --out model.json")
    Path("long.csv").write_bytes(as_csv(customers(6000)))
    line = [sys.executable, "-m", "pyml", "predict", tmp_path / "model.json", tmp_path / "long.csv"]
    with subprocess.Popen(line, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b",prediction," in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_threshold_and_an_interval_reach_the_json_and_the_predictions(command):
    goal = "--set goal.miss=5 --set goal.threshold=best"
    facts = json.loads(
        command(f"fit rows.csv --target churn --model logistic {goal} --json --out model.json")[1]
    )
    assert facts["decisions"]["cost"] == facts["decisions"]["false_alarms"] + 5 * facts["decisions"]["misses"]
    _, output, said = command("predict model.json rows.csv")
    rows = from_csv(output.encode())
    flagged = [float(row["probability_yes"]) >= facts["threshold"] for row in rows]
    assert [row["prediction"] == "yes" for row in rows] == flagged
    assert f"{sum(flagged)} of 160 rows are predicted as 'yes'" in said
    assert [row["customer_id"] for row in rows] == sorted(row["customer_id"] for row in rows)

    goal = "--set goal.interval=0.8 --set prep.target=log"
    facts = json.loads(
        command(f"fit rows.csv --target spend --model ridge {goal} --json --out model.json")[1]
    )
    assert facts["interval"]["coverage"] == pytest.approx(0.8, abs=0.15)
    rows = from_csv(command("predict model.json rows.csv")[1].encode())
    assert all(0 < float(row["lower"]) < float(row["prediction"]) < float(row["upper"]) for row in rows)


def test_set_takes_typed_numbers_and_says_what_has_no_effect(command):
    line = "fit rows.csv --target churn --model logistic --json --set C=1,5 --set view.threshold=0.12"
    status, output, _ = command(f"{line} --out model.json")
    assert (status, pyml.load("model.json")[-1].C) == (0, 1.5)
    assert json.loads(output)["warnings"][0]["message"].startswith("view.threshold has no effect")


@pytest.mark.parametrize("model", ["kmeans", "hierarchical"])
def test_named_segments_are_printed_and_the_rows_are_those_of_the_page(command, model):
    settings = {"model": model, "n_clusters": "2", "segments.names": '["Savers","Spenders"]'}
    options = " ".join(f"--set {shlex.quote(f'{key}={text}')}" for key, text in settings.items())
    status, output, _ = command(f"fit rows.csv {options} --rows-out out.csv --out model.json")
    assert status == 0
    assert "\nSavers (" in output
    assert "no effect" not in output
    in_page = run(METHODS["export_rows"](settings=opened_as(customers(), v="2", **settings)))
    assert Path("out.csv").read_bytes() == in_page
    segments = [row["segment"] for row in from_csv(in_page)]
    assert set(segments) == {"Savers", "Spenders"}
    if model == "kmeans":
        predicted = from_csv(command("predict model.json rows.csv")[1].encode())
        assert [row["segment"] for row in predicted] == segments


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rows-out rows.csv", "--rows-out names the data file"),
        ("--rows-out same --out ./same", "name the same file"),
        ("--rows-out absent/out.csv", "a folder that exists"),
    ],
)
def test_rows_are_not_written_over_the_data_or_the_model(command, options, cause):
    status, _, errors = command(f"fit rows.csv --target churn {options}")
    assert (status, cause in errors) == (1, True)
    assert Path("rows.csv").read_bytes() == as_csv(customers())


def test_a_formula_is_saved_with_the_model_and_replayed_on_a_new_file(command):
    derive = shlex.quote('data.derive={"double": "spend * 2"}')
    command(f"fit rows.csv --target churn --set {derive} --out model.json --rows-out out.csv")
    predicted = from_csv(command("predict model.json rows.csv")[1].encode())
    fitted = from_csv(Path("out.csv").read_bytes())
    assert [row["probability_yes"] for row in predicted] == [row["probability_yes"] for row in fitted]
    assert "double" in pyml.load("model.json")[-1].feature_names_in_
