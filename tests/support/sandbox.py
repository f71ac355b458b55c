"""The sandbox's Python, called in this process as its worker calls it."""

import json
from typing import NamedTuple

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
