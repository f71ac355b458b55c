"""The script and the model file reproduce the screen, and a file's text stays text in every export."""

import ast
import sys
from html.parser import HTMLParser
from importlib import import_module

import numpy as np
import pytest

import pyml
from pyml._core.steps import run
from pyml._saving._file import from_text
from pyml.workbench.calls.in_use import decision_facts
from pyml.workbench.catalog import MODELS
from pyml.workbench.results.fitted_state import finished_scene
from tests.support.own_files import HOSTILE, as_csv, customers, hostile_columns, opened_as, printed_scores
from tests.support.workbench import MODELS_AND_TASKS, call

TARGETS = {"classification": "churn", "regression": "spend", "unsupervised": "churn"}
QUICK = {"n_estimators": "4", "max_iter": "8"}
DRAWING = ";".join(f"{i % 7},{i * 3 % 11}.5,{['A', 'B', ''][i % 3]}" for i in range(60))


@pytest.fixture
def running(tmp_path, monkeypatch, capsys):
    """Check that a script imports only public names and prints the scores on screen. Return its variables."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["script.py"])

    def check(settings):
        script, variables = call("export_script", settings), {}
        for node in ast.walk(ast.parse(script)):
            if isinstance(node, ast.ImportFrom):
                assert "._" not in node.module
                assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)
            assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))
        exec(script, variables)
        screen = call("run", settings)
        parts = {"train": ""} if screen.task == "unsupervised" else {"train": "train ", "test": "test "}
        expected = {
            prefix + score.metric: getattr(score, part)
            for score in screen.scores
            for part, prefix in parts.items()
            if getattr(score, part) is not None
        }
        if "goal.interval" in settings:
            expected["test coverage"] = run(decision_facts(run(finished_scene(settings))))["interval"][
                "coverage"
            ]
        output = capsys.readouterr().out.replace(" of 2,000 rows", "")
        assert expected
        assert printed_scores(output) == pytest.approx(expected, rel=1e-9, abs=1e-12)
        return variables | {"output": output}

    return check


def beside_the_script(columns, target, **settings):
    with open("rows.csv", "wb") as file:
        file.write(content := as_csv(columns))
    return opened_as(content, target, **settings)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("model", "task"), MODELS_AND_TASKS)
def test_script_and_model_file_agree_with_the_screen(running, tmp_path, model, task):
    keys = {control.key for control in MODELS[model].controls}
    quick = {key: text for key, text in QUICK.items() if key in keys}
    settings = beside_the_script(customers(), TARGETS[task], model=model, seed="3", **quick)
    variables = running(settings)
    (tmp_path / "model.json").write_bytes(call("export_model", settings))
    loaded, refitted = pyml.load("model.json"), variables["model"]
    if method := next((name for name in ("predict", "transform") if hasattr(loaded, name)), None):
        answers = getattr(loaded, method)(pyml.read_table("rows.csv")).ravel().tolist()
        assert answers == pytest.approx(getattr(refitted, method)(variables["X"]).ravel().tolist())
    else:
        assert loaded[-1].labels_.tolist() == refitted[-1].labels_.tolist()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("target", ["churn", "spend"])
@pytest.mark.parametrize(
    "settings",
    [
        {"split.by": "group", "split.column": "shop"},
        {"split.by": "time", "split.column": "joined"},
        {"split.test": "0"},
        {"split.test": "0.001"},
        {"data.sample": "90", "seed": "5"},
        {"data.drop": '["age","income","joined","shop"]', "data.duplicates": "drop"},
        {"data.keep": '["customer_id"]', "data.labelled": "0.4"},
        {"prep.select": "5", "prep.pca": "2", "prep.scale": "true"},
        {"read.kinds": '{"age":"category"}', "read.skip_lines": "[3,4]", "read.missing": '["Max"]'},
        {"model": "stacking", "members": "tree,tree", "members.1.max_depth": "1", "layer2": "knn"},
        {"model": "kmeans"},
    ],
    ids=lambda settings: " ".join(settings.values()),
)
def test_every_split_and_preparation_is_repeated(running, target, settings):
    running(beside_the_script(customers(), target, **settings))


@pytest.mark.parametrize("labels", [(0, 1, 10), (-1, 1, 2), (0.5, 1.5, 10.5)])
@pytest.mark.parametrize("model", ["tree", "self_training", "kmeans"])
def test_numbers_as_classes(running, labels, model):
    columns = customers()
    columns["churn"] = ["" if age == "" else labels[age // 27] for age in columns["age"]]
    chosen = {"data.task": "classification", "data.labelled": "0.5"}
    running(beside_the_script(columns, "churn", model=model, **chosen))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"data": "spirals", "data.classes": "3", "data.imbalance": "0.5", "model": "svm", "seed": "2"},
        {"data": "moons", "model": "logistic", "C": "inf", "prep.degree": "2"},
        {"data": "sine", "data.n": "50", "model": "ridge", "prep.degree": "5"},
        {"data": "blobs", "data.n": "2100", "model": "kmeans", "init": "[[0,0],[1,1],[2,0]]"},
        {"data": "penguins", "model": "self_training"},
        {"data": "auto_mpg"},
        {"data": "weather", "model": "id3"},
        {"data": "iris", "data.target": "", "model": "pca"},
        {"data": "drawn", "data.points": DRAWING, "model": "self_training"},
        {"data": "drawn", "data.points": DRAWING, "data.task": "regression"},
    ],
    ids=lambda settings: settings.get("data", "default"),
)
def test_made_up_and_example_data_need_no_file(running, settings):
    running(settings)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "split",
    [{}, {"split.by": "group", "split.column": "shop"}, {"split.by": "time", "split.column": "joined"}],
)
@pytest.mark.parametrize(
    ("target", "goal"),
    [
        (
            "churn",
            {"model": "logistic", "goal.threshold": "best", "goal.miss": "4", "goal.calibrate": "true"},
        ),
        ("churn", {"model": "svm", "goal.threshold": "0.7", "goal.positive": "no", "goal.calibrate": "true"}),
        ("shop", {"model": "knn", "goal.calibrate": "true"}),
        ("spend", {"model": "ridge", "goal.interval": "0.8", "prep.target": "log"}),
    ],
)
def test_the_library_fits_the_final_model_that_the_workspace_assembles(running, target, goal, split):
    if target == split.get("split.column"):
        target = "plan"
    settings = beside_the_script(customers(), target, **goal, **split)
    script = running(settings)
    saved = from_text(call("export_model", settings).decode()).model
    method = "predict_interval" if target == "spend" else "predict_proba"
    assert getattr(saved, method)(script["X"]) == pytest.approx(getattr(script["model"], method)(script["X"]))


def test_free_text_is_repeated(running):
    columns = customers()
    columns["remark"] = [
        f"the {index}th caller said that it was {said} all along the way"
        for index, said in enumerate(columns["churn"])
    ]
    assert running(beside_the_script(columns, "churn"))["text1_columns"] == "remark"


def test_names_stay_text_in_the_script(running, monkeypatch):
    settings = beside_the_script(
        hostile_columns(), HOSTILE[-1], **{"data.name": 'a"\nraise SystemExit #.csv'}
    )
    monkeypatch.setattr(sys, "argv", ["script.py", "rows.csv"])
    assert running(settings)["X"].columns == HOSTILE[:-1]
    assert running(settings | {"data.target": HOSTILE[0]})["X"].columns == HOSTILE[1:]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts.append(text)


def test_names_stay_text_in_the_report_and_the_model_file():
    settings = opened_as(hostile_columns(), HOSTILE[-1], **{"data.name": "<img src=x>.csv"})
    page = Page(call("export_report", settings).html)
    assert not page.tags & {"script", "img", "b"}
    assert {*HOSTILE, "Decision tree on <img src=x>.csv"} <= set(page.texts)
    assert list(from_text(call("export_model", settings)).model.feature_names_in_) == HOSTILE[:-1]


def test_the_report_has_data_notes_settings_scores_warnings_and_pictures():
    settings = opened_as(as_csv(customers(), ";"), "churn", model="logistic", C="0.5")
    report, screen = call("export_report", settings), call("run", settings)
    texts = Page(report.html).texts
    assert f"{screen.scores[0].test:.4f}" in texts
    assert texts[texts.index("C") + 1] == "0.5"
    assert {"rows.csv has 160 rows and 8 columns.", "left out: it looks like an id"} <= set(texts)
    assert call("review", settings)[-1].message in texts
    assert any("semicolons" in text for text in texts)
    assert not any(", set " in text for text in texts)
    kinds = [picture.kind for picture in report.pictures]
    assert kinds[:2] == [screen.main.kind, next(view.kind for view in screen.views if view.place == "side")]
    assert "roc" in kinds


def test_a_sample_is_labelled_everywhere(running):
    settings = beside_the_script(customers(), "churn", **{"data.sample": "100"})
    label, report = "This uses a random sample of 100 of the 160 rows.", call("export_report", settings)
    assert label in running(settings)["output"]
    assert label in report.html
    assert all(picture.title.endswith("(a sample of 100 rows)") for picture in report.pictures)
    assert from_text(call("export_model", settings)).about["sample"] == label
    assert call("prediction_form", settings).sample == label


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("model", ["logistic", "svm", "tree"])
def test_test_rows_with_a_new_category_and_a_new_class_are_scored_alike(running, model):
    columns = customers()
    late = columns["joined"] > np.datetime64("2023-10-01")
    columns["shop"] = np.where(late, "New", columns["shop"])
    columns["churn"] = np.where(late & (columns["income"] > 50), "paused", columns["churn"])
    split = {"split.by": "time", "split.column": "joined"}
    assert "test auc" in running(beside_the_script(columns, "churn", model=model, **split))["output"]
