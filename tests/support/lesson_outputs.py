"""What a lesson's workspace pictures draw, and what its code prints."""

from urllib.parse import parse_qsl

from pyml._core.steps import run
from pyml.workbench.worker.methods import METHODS
from tests.support.course import figures_of
from tests.support.sandbox import run_script
from tooling.lessons import FOLDER, blocks_of, read_lesson


def picture(slug, index, kind, changes=""):
    settings = figures_of(read_lesson(FOLDER / f"{slug}.md"))[index]["settings"] | dict(parse_qsl(changes))
    return run(METHODS["picture"](settings=settings, kind=kind))


def first_layer(plot, kind):
    return next(layer for layer in plot.layers if layer.type == kind)


def printed(slug, edit=("", "")):
    """The output of the lesson's code sample, after the reader replaces one text by another."""
    [sample] = blocks_of(read_lesson(FOLDER / f"{slug}.md"), "code")
    return run_script(sample["source"].replace(*edit)).output
