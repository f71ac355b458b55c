"""What lies behind a lesson's workspace figure, which is named as for `course.shown`."""

from urllib.parse import parse_qsl

from pyml._core.steps import run
from pyml.workbench.results.fitted_state import scene_for
from tests.support.course import figures_of
from tooling.lessons import FOLDER, read_lesson


def _settings(slug, index, changes):
    return figures_of(read_lesson(FOLDER / f"{slug}.md"))[index]["settings"] | dict(parse_qsl(changes))


def scene(slug, index, changes=""):
    """The data and the fitted model, at the timeline's step."""
    return run(scene_for(_settings(slug, index, changes)))
