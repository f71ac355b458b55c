"""Checking a lab's source as the page does, in this process."""

import json
from functools import cache

from pyml._core.steps import run
from pyml.workbench.calls.labs.judge import judge_function
from tests.support.sandbox import call_sandbox
from tooling.labs import FOLDER, read_lab

SLUGS = sorted(file.stem for file in FOLDER.glob("*.md"))


@cache
def lab_named(slug):
    return json.loads(json.dumps(read_lab(FOLDER / f"{slug}.md")))


def check_lab(lab, source, only=None):
    """Return the result of each function by its name, or of `only` one."""
    loaded = call_sandbox("lab.load", source=source, textbook=lab["model"], functions=lab["functions"])
    assert loaded.error is None, loaded.error
    results = {}
    for task in (task for task in lab["tasks"] if only in (None, task["function"])):
        name, checks = task["function"], [check["code"] for check in task["checks"]]
        passed = {other for other, result in results.items() if result.state == "passed"}
        replaced = sorted(set(lab["functions"]) - passed - {name})
        reply = call_sandbox("lab.outputs", name=name, checks=checks, replaced=replaced)
        assert reply.error is None, reply.error
        results[name] = run(judge_function(task, json.dumps(reply.value)))
    return results[only] if only else results
