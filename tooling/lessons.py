"""Read web/lessons/*.md into plain data, checking the names that they use. docs/lessons.md has the format.

Run as a module, it prints the course as JSON. Text is left as {"markdown": …} for web/lessons.ts to typeset.
"""

import json
import random
import re
import sys
import tomllib
import unicodedata
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.data import GENERATOR_CONTROLS, SHARED_CONTROLS, SOURCES
from pyml.workbench.catalog.roles import role_of
from pyml.workbench.lessons.framework import named
from tooling.paths import PACKAGE, WEB

FOLDER = WEB / "lessons"
_FENCE = re.compile(
    r"^```(figure|question|python|derivation|mistake)(?: +([^\n]*))?\n(.*?)^```$", re.M | re.S
)
_OTHER_MODELS = re.compile(r"^<!-- other models -->\n", re.M)
_OPTIONAL = " (optional)"
_FIRST_RELEASE_KEYS = {
    name: f"{slug}.{place}"
    for slug, names in tomllib.loads((FOLDER / "first-release.toml").read_text("utf-8")).items()
    for place, name in enumerate(names, 1)
}

Data = dict[str, Any]


def read_course() -> list[Data]:
    """Return every page in order. One without a `part` is for reference, and is not counted as a lesson."""
    pages = sorted(map(read_lesson, FOLDER.glob("*.md")), key=lambda lesson: lesson["order"])
    uses = Counter(question["id"] for page in pages for question in blocks_of(page, "question"))
    if repeated := [name for name, count in uses.items() if count > 1]:
        raise ValueError(f"Two questions have the id {repeated[0]!r}. Give the newer one another id.")
    _check_terms(pages)
    _check_prerequisites(pages)
    return pages


def _check_terms(pages: list[Data]) -> None:
    introduced: dict[str, str] = {}
    for page in pages:
        for name in (term["name"].casefold() for term in page["terms"]):
            if name in introduced:
                raise ValueError(f"Both {introduced[name]} and {page['slug']} introduce the term {name!r}.")
            introduced[name] = page["slug"]


def _check_prerequisites(pages: list[Data]) -> None:
    earlier: set[str] = set()
    for page in pages:
        if later := set(page["needs"]) - earlier:
            raise ValueError(f"{page['slug']} needs {min(later)}, which is not an earlier lesson.")
        if page["part"] and not page["minutes"]:
            raise ValueError(f"{page['slug']} does not say how many minutes it takes.")
        if page["lab"] and not (WEB / "labs" / f"{page['lab']}.md").exists():
            raise ValueError(f"{page['slug']} ends with the lab {page['lab']}, which does not exist.")
        earlier.add(page["slug"])


def read_lesson(file: Path) -> Data:
    try:
        page = file.read_text("utf-8")
        about, sections = split_page(_OTHER_MODELS.sub(lambda _: _rows_for_other_models(page), page))
        allow_only(
            about,
            "title",
            "summary",
            "order",
            "part",
            "workspace",
            "minutes",
            "needs",
            "maths",
            "lab",
            "terms",
        )
        workspace = _settings(about["workspace"]) if "part" in about else None
        model = (workspace or {}).get("model")
        if len({anchor_of(title) for title, _ in sections}) < len(sections):
            raise ValueError("Two sections have the same heading, so a link could name only one of them.")
        return {
            "slug": file.stem,
            **{name: about[name] for name in ("title", "summary", "order")},
            **{name: about.get(name) for name in ("part", "minutes", "maths", "lab")},
            "needs": about.get("needs", []),
            "terms": [_term(given) for given in about.get("terms", [])],
            "workspace": workspace,
            "has_textbook": (PACKAGE / "textbook" / f"{model}.py").exists(),
            "sections": [read_section(title, text) for title, text in sections],
        }
    except (ValueError, KeyError, AttributeError, ImportError) as error:
        raise ValueError(f"{file.name}: {type(error).__name__}: {error}") from error


def _term(given: Data) -> Data:
    allow_only(given, "name", "means", "also", "ambiguous")
    return {"also": [], "ambiguous": False} | given | {"name": given["name"], "means": _text(given["means"])}


def split_page(page: str) -> tuple[Data, list[tuple[str, str]]]:
    """Return the opening TOML, and the title and text of each section."""
    _, head, body = page.split("+++\n", 2)
    opening, *titled = re.split(r"^## +(.*)\n", body, flags=re.M)
    sections = [("", opening), *zip(titled[::2], titled[1::2], strict=True)]
    return tomllib.loads(head), [(title, text) for title, text in sections if text.strip()]


def blocks_of(lesson: Data, kind: str) -> list[Data]:
    return [block for section in lesson["sections"] for block in section["blocks"] if block["type"] == kind]


def _rows_for_other_models(page: str) -> str:
    """Complete the table of models from the catalog, so that a new model is in it from the start."""
    rows = []
    for entry in (entry for entry in MODELS.values() if f"[`{entry.id}`]" not in page):
        data = "&data=sine" if list(entry.classes) == ["regression"] else ""
        name = f"**{entry.name}** [`{entry.id}`](#/play?model={entry.id}{data})"
        gives = " or ".join(
            role_of(entry.estimator_class(task)()).gives for task in entry.classes
        ).capitalize()
        tune = ", ".join(f"`{control.key}`" for control in entry.controls)
        rows.append(
            f"| {name} | {gives} | {entry.about} | | {'Yes' if entry.scale_matters else 'No'} | | {tune} |\n"
        )
    return "".join(rows)


def read_section(title: str, text: str) -> Data:
    opening, *rest = _FENCE.split(text)
    blocks = _prose(opening)
    for kind, label, content, after in zip(*(rest[start::4] for start in range(4)), strict=True):
        blocks += [_block(kind, label, content), *_prose(after)]
    if sum(block["type"] == "figure" for block in blocks) > 1:
        raise ValueError(f"The section {title!r} has two figures. Give each a heading of its own.")
    return {
        "title": title.removesuffix(_OPTIONAL),
        "anchor": anchor_of(title),
        "optional": title.endswith(_OPTIONAL),
        "blocks": blocks,
    }


def anchor_of(heading: str) -> str:
    """Return the name of a section in a link, such as r2-and-its-limits for "R², and its limits"."""
    plain = unicodedata.normalize("NFKD", heading.removesuffix(_OPTIONAL).lower())
    return "-".join(re.findall(r"\w+", re.sub(r"[^\w\s-]", "", plain)))


def _prose(text: str) -> list[Data]:
    return [{"type": "text", "text": _text(text)}] if text.strip() else []


def _text(markdown: str) -> Data:
    return {"markdown": markdown.strip()}


def _block(kind: str, label: str | None, content: str) -> Data:
    if kind == "python":
        return {"type": "code", "source": content.rstrip()}
    if kind == "derivation":
        return {"type": kind, "title": label or "Derivation", "text": _text(content)}
    if kind == "mistake":
        return {"type": kind, "title": label or "", "text": _text(content)}
    return (read_figure if kind == "figure" else _question)(tomllib.loads(content))


def read_figure(given: Data) -> Data:
    allow_only(given, "name", "settings", "show", "controls", "models", "sources")
    settings = _settings(given.get("settings", ""))
    if "name" in given:
        own = named(given["name"])
        wanted = given.get("controls", [control.key for control in own.controls])
        by_key = {control.key: asdict(control) for control in own.controls}
        controls = [by_key[key] for key in wanted]
        return {
            "type": "figure",
            "name": given["name"],
            "settings": settings,
            "panels": own.panels,
            "controls": controls,
        }
    models, sources = given.get("models", []), given.get("sources", [])
    offered = [control for name in [settings["model"], *models] for control in MODELS[name].controls]
    known = {control.key for control in (*offered, *GENERATOR_CONTROLS, *SHARED_CONTROLS)}
    if unknown := set(given.get("controls", [])) - known | set(sources) - SOURCES.keys():
        raise ValueError(f"A figure names {sorted(unknown)}, which its model and the catalog do not have.")
    lists = {"show": given.get("show", ["main"]), "controls": given.get("controls", [])}
    return {"type": "figure", "settings": settings, **lists, "models": models, "sources": sources}


def _question(given: Data) -> Data:
    allow_only(given, "id", "ask", "why", "right", "wrong", "exercise", "run")
    if not re.fullmatch(r"[a-z0-9-]+", given["id"]):
        raise ValueError(f"The id {given['id']!r} may have only small letters, digits and hyphens.")
    question = {"type": "question", "id": given["id"], "ask": _text(given["ask"]), "why": _text(given["why"])}
    question["progress_key"] = _FIRST_RELEASE_KEYS.get(given["id"], f"question/{given['id']}")
    if "run" in given:
        question["run"] = read_figure(given["run"])
    if "exercise" in given:
        named(given["exercise"])
        return question | {"exercise": given["exercise"]}
    written = [given["right"], *given["wrong"]]
    options = written.copy()
    random.Random(given["ask"]).shuffle(options)
    right, *wrong = map(options.index, written)
    return question | {"options": [_text(text) for text in options], "right": right, "wrong": wrong}


def _settings(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def allow_only(given: Data, *keys: str) -> None:
    if unknown := given.keys() - keys:
        raise ValueError(f"{sorted(unknown)} means nothing here. The keys are {', '.join(keys)}.")


if __name__ == "__main__":
    try:
        print(json.dumps(read_course()))
    except ValueError as fault:
        sys.exit(str(fault))
