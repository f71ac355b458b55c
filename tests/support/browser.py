"""Driving the site in a browser, through the handles that it offers to tests."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl

from playwright.sync_api import Browser, Page

# Generous, since the machine may be busy. No test depends on how long something takes.
PATIENCE_MS = 120_000

_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Tab:
    """A page in a new profile, with a record of its console errors and its requests to other origins."""

    def __init__(self, browser: Browser, address: str, **options) -> None:
        defaults = {"viewport": {"width": 1366, "height": 768}, "service_workers": "block"}
        self.context = browser.new_context(base_url=address, **(defaults | options))
        self.context.set_default_timeout(PATIENCE_MS)
        self.faults: list[str] = []
        self._own = re.compile(f"data:|(blob:)?{re.escape('/'.join(address.split('/')[:3]))}/")
        self.context.on("console", self._note_message)
        self.context.on("request", self._note_request)
        self.context.on("weberror", lambda event: self.faults.append(f"Uncaught: {event.error}"))
        self.page = self.context.new_page()

    def check(self, expected: str | None = None) -> None:
        """Fail on the faults since the last check, other than those that match the pattern `expected`."""
        faults, self.faults = self.faults, []
        unexpected = [fault for fault in faults if not (expected and re.search(expected, fault))]
        assert not unexpected, "\n".join(unexpected)

    def _note_message(self, message) -> None:
        if message.type == "error":
            self.faults.append(f"Console: {message.text} ({message.location['url']})")

    def _note_request(self, request) -> None:
        if not self._own.match(request.url):
            self.faults.append(f"Request to another origin: {request.url}")


@contextmanager
def opened(browser: Browser, address: str, *, expected: str | None = None, **options) -> Iterator[Page]:
    """A blank page whose links are relative to `address`. `options` are those of Playwright's contexts."""
    tab = Tab(browser, address, **options)
    with tab.context:
        yield tab.page
        tab.check(expected)


def open_link(page: Page, link: str) -> None:
    """Go to a link such as "#/play?model=tree", and wait for its result. A booted page keeps its Python."""
    page.goto(link)
    wait_ready(page)


def wait_ready(page: Page) -> None:
    """Wait until all that is on screen belongs to the current settings."""
    # The page needs a moment to notice a change, and until then it still says that it is ready.
    page.evaluate(_TWO_FRAMES)
    root = page.wait_for_selector("html[data-engine=ready], html[data-engine=failed]", state="attached")
    assert root.get_attribute("data-engine") != "failed", page.get_by_role("alert").all_inner_texts()


def settings_of(page: Page) -> dict[str, str]:
    """The settings in the address, once the page has caught up."""
    wait_ready(page)
    return dict(parse_qsl(page.url.partition("?")[2], keep_blank_values=True))


def metric(page: Page, name: str, split: str = "test") -> float:
    """A score on screen, unrounded."""
    score = page.locator(f'[data-metric="{name}"][data-split="{split}"]').first
    return float(score.get_attribute("data-value"))
