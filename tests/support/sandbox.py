"""The sandbox's Python, called in this process as its worker calls it."""

import json
import uuid
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

import pyml
from pyml._core.steps import run
from pyml.workbench.calls.user_model.calls import run_user_model
from pyml.workbench.sandbox import entry


class Reply(NamedTuple):
    output: str
    value: object = None
    error: str | None = None
    line: int | None = None


def call_sandbox(function, **arguments):
    printed = []
    reply = json.loads(entry.call(function, json.dumps(arguments), printed.append))
    return Reply("".join(printed), **reply)


def run_script(source):
    return call_sandbox("user_code.run_script", source=source)


def run_model(source, link, lab=None):
    """Draw a user's code as the page does. Return the last `CodeProgress`, or the `Reply` with an error."""
    settings, fit, answers = dict(parse_qsl(link)), uuid.uuid4().hex, {}
    while question := (progress := run(run_user_model(settings, fit, answers))).question:
        code = {"source": source, "lab": lab} if question.key == "fit" else {}
        arguments = json.loads(question.arguments) | code
        reply = call_sandbox(question.function, **arguments)
        if reply.error:
            return reply
        answers[question.key] = json.dumps(reply.value)
    return progress


def textbook_source(model):
    return (Path(pyml.__file__).parent / "textbook" / f"{model}.py").read_text("utf-8")
