"""What a user is told about their code. tests/e2e/test_sandbox.py shows what the code cannot reach."""

import sys

import pytest

from pyml.workbench.sandbox.user_code import MAX_OUTPUT
from tests.support.sandbox import run_script


def test_an_error_in_the_library_names_the_users_line_and_keeps_the_output():
    reply = run_script("print('before')\nfrom pyml.svm import SVC\nSVC().predict([[1]])")
    assert (reply.output, reply.line) == ("before\n", 3)
    assert "not fitted" in reply.error


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("def f():\n    return 1 / 0\n\nf()", 2, "ZeroDivisionError"),
        ("x = 1\nif x\n    pass", 2, "SyntaxError: expected ':'"),
        ("x = 1\n  y = 2", 2, "IndentationError"),
        ("\nimport pandas as pd", 2, "pandas is not available here. You can import numpy, pyml"),
        ("from sklearn.tree import DecisionTreeClassifier", 1, "pyml has scikit-learn's names"),
        ("k = int(input('k? '))", 1, "input() is not available here"),
        ("raise SystemExit(3)", 1, "SystemExit: 3"),
        ("def f():\n    f()\nf()", 2, "RecursionError"),
    ],
)
def test_an_error_has_its_line_and_a_message(source, line, words, monkeypatch):
    # They are installed beside the native tests, and are not in the browser.
    for name in ("pandas", "sklearn", "sklearn.tree"):
        monkeypatch.setitem(sys.modules, name, None)
    reply = run_script(source)
    assert reply.line == line
    assert words in reply.error


def test_a_warning_is_printed_once_without_a_path():
    source = "import warnings\nfor _ in range(3):\n    warnings.warn('careful')"
    assert run_script(source).output == "UserWarning: careful\n"


def test_endless_output_is_cut_off():
    output = run_script("for _ in range(100_000): print('again')").output
    assert MAX_OUTPUT < len(output) < MAX_OUTPUT + 100
    assert output.endswith("cut off)\n")
