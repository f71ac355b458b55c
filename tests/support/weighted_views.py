"""Ask the workspace for pictures and sentences, and read numbers back out of them."""

import re
from urllib.parse import parse_qsl

from pyml._core.steps import run
from pyml.workbench.results.fitted_state import scene_for
from tests.support.workbench import call

_NUMBER = re.compile(r"(?<![\w.])−?\d[\d,]*(?:\.\d+)?(?:e[−+]\d+)?")


def scene_of(link):
    return run(scene_for(dict(parse_qsl(link))))


def run_of(link):
    return call("run", link)


def picture_of(link, kind):
    return call("picture", link, kind=kind)


def probe_of(link, x, y):
    return call("probe", link, x=x, y=y)


def sentence_of(link, step):
    return run_of(f"{link}&view.step={step}").timeline.sentence


def layers_of(plot, kind):
    return [layer for layer in plot.layers if layer.type == kind]


def numbers_in(text, after=""):
    """Return the numbers that follow the first `after` in the text."""
    found = _NUMBER.findall(text[text.index(after) + len(after) :])
    return [float(number.replace("−", "-").replace(",", "")) for number in found]
