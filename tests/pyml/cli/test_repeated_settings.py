"""A list or mapping that `--set` gives twice is merged."""

import json

import pytest

from pyml.cli.arguments import parse
from tests.support.tables import contents, read


def setting(command, key, *texts):
    return dict(parse([*command, *(part for text in texts for part in ("--set", f"{key}={text}"))]).set)[key]


@pytest.mark.parametrize("command", [["inspect", "f"], ["fit", "f"], ["predict", "m", "f"]])
@pytest.mark.parametrize(
    ("key", "texts", "expected"),
    [
        ("read.missing", ['{"a":"x"}', '{"b":"y"}', '{"a":["z","x"]}'], {"a": ["x", "z"], "b": ["y"]}),
        ("read.missing", ["-200", "lost"], [-200, "lost"]),
        ("read.kinds", ['{"a":"text","b":"text"}', '{"a":"date"}'], {"a": "date", "b": "text"}),
        ("read.skip_lines", ["[2,9]", "5"], [2, 9, 5]),
        ("data.drop", ['["a"]', "b"], ["a", "b"]),
        ("read.skip_rows", ["1", "2"], 2),
        ("seed", ["1", "2"], 2),
    ],
)
def test_in_every_command(command, key, texts, expected):
    assert json.loads(setting(command, key, *texts)) == expected


def test_a_value_for_all_columns_is_merged_with_one_for_some():
    missing = json.loads(setting(["inspect", "f"], "read.missing", "9", '{"a":1}'))
    kinds = json.loads(setting(["inspect", "f"], "read.kinds", '{"a":"number"}', "category"))
    table = read("a,b\n1,1\n9,9\n2,2", missing=missing, kinds=kinds)
    assert contents(table) == {"a": [None, None, 2], "b": ["1", None, "2"]}
