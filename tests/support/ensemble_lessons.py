"""The numbers in the pictures of an ensemble, as a lesson's workspace figure shows them."""

import re

from pyml.workbench.results.picture_types import Line
from tests.support.lesson_outputs import picture


def curves(slug, index, kind, changes=""):
    """The heights of each line, by its label in the legend."""
    plot = picture(slug, index, kind, changes)
    lines = [layer.y for layer in plot.layers if isinstance(layer, Line)]
    return dict(zip([key.label for key in plot.legend], lines, strict=True))


def member_scores(slug, index, changes=""):
    """The percentage under each small picture."""
    panels = picture(slug, index, "members", changes).panels
    return [float(re.search(r"([\d.]+)%", panel.title)[1]) for panel in panels]
