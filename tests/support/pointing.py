"""Pointing at pictures in a browser."""

from playwright.sync_api import Locator, Page

from tests.support.browser import wait_ready


def spot(part: Locator, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
    """The pixel at these shares of a part's width and height."""
    part.scroll_into_view_if_needed()
    box = part.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def frame_of(page: Page, kind: str) -> Locator:
    """The area between the axes of a plot."""
    return page.locator(f"[data-view={kind}] [role=img] [aria-label=frame]")


def drag(page: Page, start: tuple[float, float], end: tuple[float, float]) -> None:
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()
    wait_ready(page)


def swipe(page: Page, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Drag with a finger. Playwright itself can only tap, so this goes through Chromium's own input."""
    device = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (one + (other - one) * step / 8 for one, other in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        device.send("Input.dispatchTouchEvent", touch)
    # A finger that leaves while it moves makes the page scroll on, under the test's next touch.
    page.wait_for_timeout(150)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()
    wait_ready(page)
