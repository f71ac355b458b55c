"""A lesson's figures and exercises as its reader gets them."""

import re
from decimal import Decimal
from urllib.parse import parse_qsl

from pyml._core.steps import run
from pyml.workbench.calls.workspace import run as run_screen
from pyml.workbench.lessons.framework import named
from tooling.lessons import FOLDER, blocks_of, read_lesson

_DECIMAL = re.compile(r"(?<![A-Z\d.])(?:\d{1,3}(?:,\d{3})+|\d+)\.\d+")

# What `says` has confirmed. tests/course/lessons/conftest.py compares it with the lesson's text.
confirmed: set[str] = set()


def says(text, value):
    """Assert that a computed value rounds to a number of the text: 0.549, -2.37, 63.4% or 2,916."""
    __tracebackhide__ = True
    written = Decimal(text.replace(",", "").replace("\N{MINUS SIGN}", "-").removesuffix("%"))
    computed = float(value) * (100 if text.endswith("%") else 1)
    half_a_digit = 0.5 * 10.0 ** written.as_tuple().exponent
    # A value such as 0.125 lies exactly between two roundings, and either is right.
    assert abs(computed - float(written)) <= half_a_digit * (1 + 1e-6), (
        f"The text says {text}, not {computed}"
    )
    confirmed.update(decimals_in(text))


def say_all(texts, values):
    """`says` for each of several numbers, which are separated by spaces."""
    for text, value in zip(texts.split(), values, strict=True):
        says(text, value)


def decimals_in(text):
    """The numbers with a decimal point, without signs or commas. C4.5 is a name, and a link is not text."""
    visible = re.sub(r"\]\([^)]*\)", "", text).replace("{,}", ",")
    return {number.replace(",", "") for number in _DECIMAL.findall(visible)}


def texts_in(value):
    if isinstance(value, dict):
        return [value["markdown"]] if "markdown" in value else texts_in(list(value.values()))
    return [text for item in value for text in texts_in(item)] if isinstance(value, list) else []


def figures_of(lesson):
    """The figures of the text, and then those that questions run."""
    asked = [question["run"] for question in blocks_of(lesson, "question") if "run" in question]
    return blocks_of(lesson, "figure") + asked


def result_of(figure, changes=""):
    """The `Shown` of a lesson's own figure, or the workspace's `Run`, after changes written as in a link."""
    settings = figure["settings"] | dict(parse_qsl(changes))
    return run(named(figure["name"]).showing(settings) if "name" in figure else run_screen(settings))


def shown(slug, index, changes=""):
    return result_of(figures_of(read_lesson(FOLDER / f"{slug}.md"))[index], changes)


def score(result, split="test", metric=None):
    """A score of a workspace figure: by default the headline one."""
    return getattr(next(score for score in result.scores if metric in (None, score.metric)), split)
