import re
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from pyml._core.steps import run
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.controls import Members
from pyml.workbench.catalog.roles import role_of
from pyml.workbench.fitting.build_model import build_model
from pyml.workbench.fitting.plan import planning
from tests.support.workbench import DATA_FOR
from tooling.lessons import FOLDER, blocks_of, read_lesson


def page():
    [block] = blocks_of(read_lesson(FOLDER / "which-model.md"), "text")
    return block["text"]["markdown"]


def rows():
    found = re.findall(r"^\|(.*?\[`(\w+)`\].*)\|$", page(), re.M)
    return {name: [cell.strip() for cell in row.split("|")] for row, name in found}


def test_it_lists_every_model_and_links_only_to_lessons_that_exist():
    assert rows().keys() == MODELS.keys()
    linked = set(re.findall(r"#/learn/([\w-]+)", page()))
    assert linked <= {file.stem for file in FOLDER.glob("*.md")}


@pytest.mark.parametrize("name", MODELS)
def test_a_row_agrees_with_the_catalog(name):
    entry, (links, gives, _, _, scale, _, tune) = MODELS[name], rows()[name]
    [query] = re.findall(r"#/play\?([^)]*)", links)
    assert run(planning(dict(parse_qsl(query)))).entry is entry
    assert entry.name in links
    plans = [run(planning({"data": DATA_FOR[task], "model": name})) for task in entry.classes]
    assert gives.lower() == " or ".join(role_of(build_model(plan)).gives for plan in plans)
    assert set(re.findall(r"`([\w.]+)`", tune)) <= {control.key for control in entry.controls}
    if any(isinstance(control, Members) for control in entry.controls):
        assert scale == "As its members"
    else:
        assert (scale != "No") == entry.scale_matters


@pytest.mark.parametrize("like", ["ridge", "tree", "kmeans"])
def test_a_model_that_the_page_does_not_describe_gets_a_row_from_the_catalog(monkeypatch, like):
    monkeypatch.setitem(MODELS, "new", replace(MODELS[like], id="new"))
    test_a_row_agrees_with_the_catalog("new")
