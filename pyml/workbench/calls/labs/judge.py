"""Mark one function of a lab. The sandbox says what it returned, and never whether that is right."""

import json
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from pyml._core.steps import Step, Work
from pyml.workbench.calls.labs.values import difference, general_hint, read, shown, stray_key

_MAX_OUTPUTS = 500_000
# The start of an error names its cause. The rest varies with the student's own names.
_ERROR_START = 48
_BORROWED = "This function gets its result from pyml, so it does not count. Write it with NumPy alone."
_UNREADABLE = "The code sent back something that is not a result."


class LabCheck(TypedDict):
    """`code` ends in a call of the function. `right` holds every right result, the textbook's first."""

    about: str
    code: str
    right: list[object]


class LabMistake(TypedDict):
    """`outputs` are those of a function with this mistake, one for each check."""

    hint: str
    outputs: list[object]


class LabTask(TypedDict):
    """One function to write. If it is `in_place`, it may change its arguments."""

    function: str
    in_place: bool
    checks: list[LabCheck]
    mistakes: list[LabMistake]


@dataclass(frozen=True)
class CheckFailure:
    """Why the check of this `index` failed. `got` is absent after an error, whose `line` is the student's."""

    index: int
    message: str
    expected: str
    got: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class FunctionResult:
    """`checks` says which passed. `fault` is why none could count, and `hint` has code in backticks."""

    function: str
    state: Literal["passed", "failed", "blank"]
    checks: list[bool]
    failure: CheckFailure | None = None
    hint: str | None = None
    fault: str | None = None


def judge_function(task: LabTask, outputs: str) -> Work[FunctionResult]:
    """`outputs` is the JSON of `outputs` in sandbox/lab.py. The student's code can have forged it."""
    yield Step(0.0)
    name, none = task["function"], [False] * len(task["checks"])
    found = json.loads(outputs) if len(outputs) <= _MAX_OUTPUTS else None
    if not (isinstance(found, list) and len(found) == len(none) and all(map(_is_output, found))):
        return FunctionResult(name, "failed", none, fault=_UNREADABLE)
    if all(output.get("blank") for output in found):
        return FunctionResult(name, "blank", none)
    if any(output.get("borrowed") for output in found):
        return FunctionResult(name, "failed", none, fault=_BORROWED)
    judged = [_failure(task, index, output) for index, output in enumerate(found)]
    checks, failures = [failure is None for failure in judged], list(filter(None, judged))
    if not failures:
        return FunctionResult(name, "passed", checks)
    hint = _hint(task, found, [failure.index for failure in failures])
    return FunctionResult(name, "failed", checks, failures[0], hint)


def _is_output(output: Any) -> bool:
    return isinstance(output, dict) and ("value" in output) != ("error" in output)


def _failure(task: LabTask, index: int, output: dict[str, Any]) -> CheckFailure | None:
    rights = read(task["checks"][index]["right"])
    if "error" in output:
        line = output.get("line")
        line = line if type(line) is int and 0 < line < 2**31 else None
        return CheckFailure(index, str(output["error"])[:2000], shown(rights[0]), line=line)
    got = read(output["value"])
    known = {key for check in task["checks"] if isinstance(one := check["right"][0], dict) for key in one}
    differences = [stray_key(got, right, known) or difference(got, right) for right in rights]
    if all(differences):
        return CheckFailure(index, str(differences[0]), shown(rights[0]), shown(got))
    if "changed" in output and not task["in_place"]:
        message = (
            f"The result is right, but the function has changed its argument {output['changed']!s:.40}, "
            "which the caller still needs. Make a new array: write a = a - b, not a -= b, or use a.copy()."
        )
        return CheckFailure(index, message, shown(rights[0]), shown(got))
    return None


def _hint(task: LabTask, outputs: list[dict[str, Any]], failed: list[int]) -> str | None:
    """Choose the known mistake that gives all the same wrong outputs, and the most of the same right ones."""
    alike = [
        (sum(same), mistake["hint"])
        for mistake in task["mistakes"]
        if (same := list(map(_is_same, outputs, mistake["outputs"]))) and all(same[i] for i in failed)
    ]
    if alike:
        return max(alike, key=lambda pair: pair[0])[1]
    first = outputs[failed[0]]
    right = read(task["checks"][failed[0]]["right"][0])
    return general_hint(read(first["value"]), right) if "value" in first else None


def _is_same(output: dict[str, Any], known: Any) -> bool:
    if "value" in output and "value" in known:
        is_equal = not difference(read(output["value"]), read(known["value"]))
        return is_equal and output.get("changed") == known.get("changed")
    return str(output.get("error"))[:_ERROR_START] == str(known.get("error"))[:_ERROR_START]
