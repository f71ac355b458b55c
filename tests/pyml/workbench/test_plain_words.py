"""No name or advice that is meant for a programmer reaches the page."""

import json
import re

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.controls import Members
from pyml.workbench.fitting.plain_words import Wording
from pyml.workbench.fitting.plan import planning
from pyml.workbench.worker import jobs
from tests.support.own_files import opened_as
from tests.support.workbench import MODELS_AND_TASKS, call

PYTHON = re.compile(
    r"[a-z]_[a-z]|[a-z][A-Z][a-z]|\b[Xy]\b|\bx\d|\(s\)|\w=|np\.|\bNone\b|are only 1 |\bSVC\b|\d samples?\b"
)
RANDOM = np.random.default_rng(0)
A, B = RANDOM.normal(size=(2, 24)).round(2)


def told(settings):
    """Return the messages of a fit as the page gets them, each with its buttons' changes by label."""
    try:
        notices = run(jobs._call("run", json.dumps({"settings": settings}))).notices
    except ValueError as error:
        cures = getattr(error, "details", {}).get("cures", [])
        return {str(error): {cure["label"]: cure["changes"] for cure in cures}}
    return {own.message: {cure.label: cure.changes for cure in own.cures} for own in notices}


def awkward_tables(task):
    """Tiny, repeated and collinear rows, and huge numbers."""
    y = A > 0 if task == "classification" else A + B**2
    return [
        {"width": A[:4], "height": B[:4], "aim": [True, False] * 2 if task == "classification" else y[:4]},
        {"width": np.sign(A), "twice": 2 * np.sign(A) + (B > 1), "tall": 1.0 * (B > 1), "aim": y},
        {"width": A * 1e200, "height": B, "aim": y},
    ]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("model", "task"), MODELS_AND_TASKS)
def test_the_ends_of_every_control_are_answered_in_plain_words(model, task):
    controls = [own for own in MODELS[model].controls_for(task) if not isinstance(own, Members)]
    quick = {own.key: "2" for own in controls if own.key in ("n_estimators", "max_iter")}
    ends = [
        {own.key: value}
        for own in controls
        if own.key not in quick
        for value in own.values[:: len(own.values) - 1]
    ]
    small, collinear, huge = (opened_as(table, "aim", model=model, **quick) for table in awkward_tables(task))
    refused = [small | {own.key: "-7" if own.type == "slider" else "odd"} for own in controls if not own.when]
    trials = [
        *(small | end for end in ends),
        collinear,
        small | {"prep.select": "100"},
        huge,
        huge | {"prep.scale": "false"},
        *refused,
    ]
    messages = {message for settings in trials for message in told(settings)}
    assert [message for message in messages if PYTHON.search(re.sub(r"'\S*'", "", message))] == []


@pytest.mark.parametrize(
    ("link", "words", "label", "changes"),
    [
        (
            {"data": "line", "model": "gradient_descent", "learning_rate": "10"},
            "Lower “Learning rate”",
            "Set Learning rate to 3",
            {"learning_rate": "3"},
        ),
        ({"model": "mlp", "max_iter": "2"}, "Raise “Epochs”.", "Set Epochs to 7", {"max_iter": "7"}),
        (
            {"model": "voting", "members": "tree,mlp", "members.1.max_iter": "2"},
            "Raise “Epochs”.",
            "Set Epochs to 7",
            {"members.1.max_iter": "7"},
        ),
        (
            {"model": "knn", "n_neighbors": "200", "data.n": "10"},
            "“Neighbours k” is 200, but there are only 7 rows to choose from. Lower “Neighbours k”",
            "Set Neighbours k to 7",
            {"n_neighbors": "7"},
        ),
        (
            {"model": "svm", "kernel": "linear", "C": "inf"},
            "a finite “Cost C”",
            "Set Cost C to 1",
            {"C": "1"},
        ),
        (
            {"model": "tree", "max_depth": "deep"},
            "“Tree depth” must be",
            "Use the default",
            {"max_depth": None},
        ),
        ({"split.test": "2"}, "“Test share” must be", "Use the default", {"split.test": None}),
        (
            {"model": "logistic", "C": "1,500"},
            "“Inverse penalty C” cannot be",
            "Use the default",
            {"C": None},
        ),
        ({"data.n": "0"}, "“Points” must be", "Use the default", {"data.n": None}),
    ],
)
def test_advice_names_the_control_and_has_a_button(link, words, label, changes):
    [(message, buttons)] = told(link).items()
    assert words in message
    assert buttons[label] == changes


def test_collinear_columns_have_their_own_names():
    settings = opened_as(
        {"rooms": B, "max_iter": A, "X": (10 * A).round(1), "price": A + B**2}, "price", model="linear"
    )
    [(message, buttons)] = told(settings).items()
    assert "collinear: max_iter and X." in message
    assert told(settings | {"data.drop": buttons["Leave out X"]["data.drop"]}) == {}


def test_a_column_of_huge_numbers_is_named():
    [(message, buttons)] = told(opened_as({"b": B, "mass": A * 1e200, "y": A > 0}, "y", model="knn")).items()
    assert message.startswith("Column 'mass' holds numbers too large")
    assert list(buttons) == ["Leave out mass"]


def test_advice_without_a_control_is_dropped_and_quoted_text_stays():
    wording = Wording(run(planning({"model": "logistic", "prep.scale": "true"})))
    message, [cure] = wording.of(
        "LogisticRegression saw 'max_iter X'. Raise max_iter, lower C, or scale the columns."
    )
    assert message == "Logistic regression saw 'max_iter X'. Lower “Inverse penalty C”."
    assert cure.changes == {"C": "0.3"}


def test_a_fault_in_a_study_is_worded_too():
    settings = {"model": "knn", "n_neighbors": "200", "data.n": "30"}
    assert "“Neighbours k” is 200" in call("run_trial", settings, fold=0, share=1, with_train=False)["fault"]


def test_a_target_of_huge_numbers_is_named_and_stays():
    [(message, buttons)] = told(opened_as({"b": B, "mass": A * 1e200}, "mass", model="ridge")).items()
    assert (message.startswith("Column 'mass' holds numbers too large"), buttons) == (True, {})


def test_a_typed_override_of_the_reader_is_named_by_its_field():
    [(message, buttons)] = told(opened_as({"a": A, "b": B}, **{"read.skip_rows": "two"})).items()
    assert message.startswith("“Lines above” must be")
    assert buttons == {"Undo my reading choices": {"read.skip_rows": None}}


def test_a_header_without_rows_gets_a_button_and_no_python():
    assert told(opened_as(b"dose,age\n")) == {
        "The file has a header but no rows of data.": {"Read it as data": {"read.header": "false"}}
    }


def test_selecting_features_with_unlabelled_examples_is_refused_in_words():
    columns = {"a": A, "b": B, "kind": ["up", "down", ""] * 8}
    settings = opened_as(columns, "kind", model="self_training", **{"prep.select": "1"})
    [(message, buttons)] = told(settings).items()
    assert message.startswith("Selecting features needs a label for each example")
    assert buttons == {"Keep all features": {"prep.select": None}}
