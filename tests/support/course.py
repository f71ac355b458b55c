"""A lesson's figures and exercises as its reader gets them."""

from urllib.parse import parse_qsl

from pyml._core.steps import run
from pyml.workbench.calls.workspace import run as run_screen
from pyml.workbench.lessons.framework import named
from tooling.lessons import FOLDER, blocks_of, read_lesson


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
