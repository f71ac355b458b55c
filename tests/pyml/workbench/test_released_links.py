"""A link of version 1 means in every release what it meant in the first. Never rewrite these fixtures."""

import json
from pathlib import Path

import pytest

from pyml._core.steps import run
from pyml.workbench.fitting.build_model import build_model
from pyml.workbench.fitting.plan import planning
from tests.support.workbench import DATA_FOR, call

FIXTURES = Path(__file__).parent / "fixtures" / "version1"
LINKS = json.loads((FIXTURES / "links.json").read_bytes())
DEFAULTS = json.loads((FIXTURES / "defaults.json").read_bytes())


def outcome(link):
    shown = call("run", link)
    scores = {f"{score.metric}, train": score.train for score in shown.scores}
    scores |= {f"{score.metric}, test": score.test for score in shown.scores if score.test is not None}
    return {**shown.rows, "step": shown.timeline.step if shown.timeline else 0, **scores}


def defaults(model, task):
    """What a link that names only the model gives its arguments, and its members'."""
    arguments = build_model(run(planning({"data": DATA_FOR[task], "model": model}))).get_params()
    plain = int | float | str | tuple | None
    return {name: repr(value) for name, value in arguments.items() if isinstance(value, plain)}


@pytest.mark.parametrize("link", LINKS)
def test_a_released_link_gives_the_same_result(link):
    found = outcome(link)
    assert {name: found[name] for name in LINKS[link]} == pytest.approx(LINKS[link], rel=1e-6)


@pytest.mark.parametrize("name", DEFAULTS)
def test_what_a_link_leaves_out_keeps_its_default(name):
    assert DEFAULTS[name].items() <= defaults(*name.split()).items()
