"""What the checks say, and what they refuse to believe."""

import json

import pytest

from pyml._core.steps import run
from pyml.workbench.calls.labs.judge import judge_function
from tests.support.lab_solutions import TREE
from tests.support.labs import check_lab, lab_named
from tests.support.sandbox import call_sandbox
from tooling.labs import FOLDER, read_lab, with_bodies


def result_of(slug, function, body):
    lab = lab_named(slug)
    return check_lab(lab, with_bodies(lab["start"], {function: body}), only=function)


def test_a_failure_names_the_input_the_expected_result_and_the_wrong_one():
    result = result_of("tree", "gini", "return p[:, 0] * p[:, 1]")
    assert result.checks == [False] * 4
    assert lab_named("tree")["tasks"][0]["checks"][result.failure.index]["code"].endswith("[[0.75, 0.25]]))")
    assert (result.failure.expected, result.failure.got) == ("[0.375]", "[0.1875]")
    assert result.failure.message == "result[0] is 0.1875, but must be 0.375."


@pytest.mark.parametrize(
    ("slug", "function", "body", "said"),
    [
        ("tree", "gini", "print(1 - (p**2).sum(axis=1))", "ends without `return`"),
        ("tree", "gini", "return 'pure'", "is 'pure', but must be an array of shape (1,)"),
        ("tree", "gini", "return p * np.nan", "dividing by 0"),
        ("tree", "gini", "return np.zeros(10**6)", "is …, but must be"),
        ("tree", "gini", "a = []\na.append(a)\nreturn a", "must be one number"),
        ("tree", "gini", "return gini(p)", "RecursionError"),
        ("tree", "best_split", "return 0.0, 3.5", "the float 0.0, but must be the integer 0"),
        ("tree", "grow", "return {'value': w @ Y / w.sum()}", "has no key 'height'"),
        (
            "tree",
            "grow",
            "return {'value': [0.75, 0.25], 'height': 0, 'left': None}",
            "not have the key 'left'",
        ),
        ("gradient-descent", "gradient", "return 3 * X.T @ (y_hat - y) / len(X)", "3 times the right one"),
        ("pca", "project", "return axes @ (X - mean).T", "rows and the columns are exchanged"),
        ("pca", "project", "X -= mean\nreturn X @ axes.T", "changed its argument X"),
    ],
)
def test_other_mistakes_are_described(slug, function, body, said):
    result = result_of(slug, function, body)
    assert result.state == "failed"
    assert said in f"{result.failure.message} {result.hint}"


def test_an_error_names_the_students_line():
    source = with_bodies(lab_named("tree")["start"], {"gini": "squares = p**2\nreturn 1 - sqares"})
    failure = check_lab(lab_named("tree"), source)["gini"].failure
    assert failure.message.startswith("NameError")
    assert source.splitlines()[failure.line - 1] == "    return 1 - sqares"


def test_a_wrong_function_does_not_fail_the_next():
    lab = lab_named("tree")
    results = check_lab(lab, with_bodies(lab["start"], TREE | {"gini": "return p[:, 0]"}))
    assert [result.state for result in results.values()] == ["failed", "passed", "passed"]


def test_a_function_that_has_passed_is_used_by_the_next():
    lab = lab_named("tree")
    results = check_lab(lab, with_bodies(lab["start"], TREE | {"gini": "return 1 - (p**2).sum(axis=1)"}))
    assert results["best_split"].state == "passed"
    one_group = TREE["best_split"].replace("G = (", "impurity(Y[0])\n        G = (")
    bodies = {"gini": "return 1 - (p**2).sum(axis=1)", "best_split": one_group}
    assert "AxisError" in check_lab(lab, with_bodies(lab["start"], bodies))["best_split"].failure.message


@pytest.mark.parametrize(
    "body",
    [
        "from pyml.textbook import tree\nreturn tree.gini(p)",
        "import importlib\nreturn importlib.import_module('pyml.text' + 'book.tree').gini(p) + 0",
    ],
)
def test_calling_the_solution_does_not_count(body):
    assert "does not count" in result_of("tree", "gini", body).fault


def test_a_deleted_function_is_named():
    call_sandbox("lab.load", source="", textbook="tree", functions=["gini"])
    assert "no function called gini" in call_sandbox("lab.outputs", name="gini", checks=[], replaced=[]).error


@pytest.mark.parametrize(
    "forged",
    [
        None,
        "passed",
        {"state": "passed"},
        [],
        [{}] * 4,
        [{"value": True, "state": "passed"}] * 4,
        [{"error": {"a": 1}, "line": "<b>"}] * 4,
        [{"value": [{"a": None}], "changed": [1]}] * 4,
        [{"value": ["1"] * 100_000}] * 4,
    ],
)
def test_forged_outputs_never_pass(forged):
    result = run(judge_function(lab_named("tree")["tasks"][0], json.dumps(forged)))
    assert (result.state, result.checks) == ("failed", [False] * 4)
    assert result.failure is None or result.failure.line is None


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"decision-trees"', '"oaks"', "no lesson called oaks"),
        ('function = "gini"', 'function = "ginny"', "no function ginny"),
        ('["range(X.shape[1])"', '["range(7)"', "which the textbook's best_split does not have"),
        ("[[mistake]]\nhint", "[[mistake]]\ntip", "means nothing here"),
    ],
)
def test_a_faulty_lab_fails_the_build(tmp_path, right, wrong, message):
    file = tmp_path / "tree.md"
    file.write_text((FOLDER / "tree.md").read_text("utf-8").replace(right, wrong), "utf-8")
    with pytest.raises(ValueError, match=f"tree.md: .*({message})"):
        read_lab(file)
