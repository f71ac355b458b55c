"""`python3 build.py bench [PART...]`. It measures, and fails on no figure. Run it on an idle machine."""

import os
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.speed import decisions, fitting, page
from tests.support.browser import opened
from tooling.browser import installed_chromium
from tooling.server import serving
from tooling.site import build_site

_FITTING = (fitting.headline, fitting.further, fitting.tables, fitting.mljs, fitting.growth, fitting.reading)
_DECISIONS = (fitting.histogram, decisions.auto, decisions.auto_in_page, decisions.intervals)
PARTS = {part.__name__: part for part in (*_FITTING, page.sliders, page.start, page.pool, *_DECISIONS)}
# Earlier names of parts, which still work.
_ALIASES = {"census": "tables"}


class Lab:
    """The browser, and the two sites. Each is built when a part first needs it."""

    def __init__(self, stack):
        self._stack = stack
        self._scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        playwright = stack.enter_context(sync_playwright())
        self.browser = playwright.chromium.launch(executable_path=installed_chromium())

    @contextmanager
    def page(self, address):
        """A blank page in a new profile, once the browser has finished its own work on the new window."""
        with opened(self.browser, address) as page:
            page.wait_for_timeout(2500)
            yield page

    @cached_property
    def site(self):
        build_site(self._scratch / "site")
        return self._scratch / "site"

    @cached_property
    def address(self):
        return self._stack.enter_context(serving(self.site))

    @cached_property
    def timing_address(self):
        return self._stack.enter_context(serving(fitting.build_timing_site(self._scratch / "timing")))


def main(names):
    names = [_ALIASES.get(name, name) for name in names]
    if not PARTS.keys() >= set(names):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    with ExitStack() as stack:
        lab = Lab(stack)
        native = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn"))
        print(f"{os.cpu_count()} cores; Chromium {lab.browser.version}; natively {native}")
        for name in names or PARTS:
            PARTS[name](lab)


if __name__ == "__main__":
    main(sys.argv[1:])
