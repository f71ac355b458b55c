"""Read web/labs/*.md into plain data. docs/labs.md has the format.

The starting code, the right results and the results of each usual mistake all come from the lab's textbook
file. Run as a module, it prints the labs as JSON.
"""

import ast
import json
import re
import sys
import tomllib
from pathlib import Path

from pyml.workbench.sandbox import lab as sandbox
from pyml.workbench.sandbox.user_code import console
from tooling import lessons
from tooling.lessons import Data, allow_only, read_figure, read_section, split_page
from tooling.paths import PACKAGE, WEB

FOLDER = WEB / "labs"
BLANK = "raise NotImplementedError  # Replace this line with your code."
_TASK = re.compile(r"^```task\n(.*?)^```$", re.M | re.S)


def read_labs() -> list[Data]:
    return sorted(map(read_lab, FOLDER.glob("*.md")), key=lambda lab: lab["order"])


def read_lab(file: Path) -> Data:
    try:
        about, sections = split_page(file.read_text("utf-8"))
        allow_only(about, "title", "summary", "order", "lessons", "figure")
        if unknown := [slug for slug in about["lessons"] if not (lessons.FOLDER / f"{slug}.md").exists()]:
            raise ValueError(f"There is no lesson called {unknown[0]}.")
        figure = read_figure(about["figure"])
        model = figure["settings"]["model"]
        tasks = tasks_in(file)
        functions = [task["function"] for task in tasks]
        return {
            "slug": file.stem,
            **{name: about[name] for name in ("title", "summary", "order", "lessons")},
            "functions": functions,
            "model": model,
            "figure": figure,
            "start": with_bodies(solution(model), dict.fromkeys(functions, BLANK)),
            "tasks": [_task(task, model) for task in tasks],
            "sections": [_section(title, text) for title, text in sections],
        }
    except (ValueError, KeyError, OSError) as error:
        raise ValueError(f"{file.name}: {type(error).__name__}: {error}") from error


def tasks_in(file: Path) -> list[Data]:
    """Return the tasks as their author wrote them."""
    return [tomllib.loads(text) for text in _TASK.findall(file.read_text("utf-8"))]


def solution(model: str) -> str:
    return (PACKAGE / "textbook" / f"{model}.py").read_text("utf-8")


def with_bodies(source: str, bodies: dict[str, str]) -> str:
    """Give functions other bodies. Each keeps its signature and its docstring."""
    for name, body in bodies.items():
        before, _, after = _around_body(source, name)
        source = before + "".join(f"    {line}\n" for line in body.splitlines()) + after
    return source


def with_mistake(source: str, function: str, mistake: Data) -> str:
    if "body" in mistake:
        return with_bodies(source, {function: mistake["body"]})
    (before, body, after), (right, wrong) = _around_body(source, function), mistake["replace"]
    if right not in body:
        raise ValueError(f"A mistake replaces {right!r}, which the textbook's {function} does not have.")
    return before + body.replace(right, wrong) + after


def _around_body(source: str, name: str) -> tuple[str, str, str]:
    """Cut the source before and after what follows a function's docstring."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == name and ast.get_docstring(node):
            lines, start, end = source.splitlines(keepends=True), node.body[0].end_lineno, node.end_lineno
            return "".join(lines[:start]), "".join(lines[start:end]), "".join(lines[end:])
    raise ValueError(f"The textbook file has no function {name} with a docstring.")


def _section(title: str, text: str) -> Data:
    tasks = [tomllib.loads(task) for task in _TASK.findall(text)]
    section = read_section(title, _TASK.sub("", text))
    if len(tasks) > int(bool(title)):
        raise ValueError("Give each task a heading of its own.")
    if any(block["type"] not in ("text", "derivation") for block in section["blocks"]):
        raise ValueError("A lab has no figures, questions or samples. Indent code to show it.")
    return section | {"function": tasks[0]["function"] if tasks else None}


def _task(given: Data, model: str) -> Data:
    allow_only(given, "function", "in_place", "check", "mistake")
    function, mistakes = given["function"], []
    checks = [_check(check, model) for check in given["check"]]
    for mistake in given["mistake"]:
        allow_only(mistake, "hint", "replace", "body")
        with console(lambda _: None):
            sandbox.load(with_mistake(solution(model), function, mistake), model, [function])
            outputs = sandbox.outputs(function, [check["code"] for check in checks], [])
        mistakes.append({"hint": mistake["hint"], "outputs": outputs})
    in_place = given.get("in_place", False)
    return {"function": function, "in_place": in_place, "checks": checks, "mistakes": mistakes}


def _check(given: Data, model: str) -> Data:
    allow_only(given, "about", "code", "also")
    names, code = sandbox.solution_of(model), given["code"].strip()
    result = sandbox.evaluate(code, names)
    others = sandbox.evaluate(given.get("also", "[]"), names | {"result": result})
    return {"about": given["about"], "code": code, "right": list(map(sandbox.plain, [result, *others]))}


if __name__ == "__main__":
    try:
        print(json.dumps(read_labs()))
    except ValueError as fault:
        sys.exit(str(fault))
