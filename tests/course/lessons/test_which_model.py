import re
from urllib.parse import parse_qsl

import pytest

from pyml._core.steps import run
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.controls import Members
from pyml.workbench.fitting.plan import planning
from tooling.lessons import FOLDER

PAGE = (FOLDER / "which-model.md").read_text("utf-8")
ROWS = {name: row.strip("| ").split(" | ") for row, name in re.findall(r"^(\|.*?\[`(\w+)`\].*)$", PAGE, re.M)}
TASKS = {
    "Class": {"classification"},
    "Number": {"regression"},
    "Class or number": {"classification", "regression"},
}


def test_it_lists_every_model_and_links_only_to_lessons_that_exist():
    assert ROWS.keys() == MODELS.keys()
    assert set(re.findall(r"#/learn/([\w-]+)", PAGE)) <= {file.stem for file in FOLDER.glob("*.md")}


@pytest.mark.parametrize("name", ROWS)
def test_a_row_agrees_with_the_catalog(name):
    entry, (links, gives, _, _, scale, _, tune) = MODELS[name], ROWS[name]
    [query] = re.findall(r"#/play\?([^)]*)", links)
    assert run(planning(dict(parse_qsl(query)))).entry is entry
    assert entry.name in links
    assert set(entry.classes) == TASKS.get(gives, {"unsupervised"})
    assert set(re.findall(r"`([\w.]+)`", tune)) <= {control.key for control in entry.controls}
    if any(isinstance(control, Members) for control in entry.controls):
        assert scale == "As its members"
    else:
        assert (scale != "No") == entry.scale_matters
