"""Typing into the code editor, and running what is in it."""

from tests.support.browser import wait_ready


def type_code(page, code):
    """Replace all the code, as a paste does."""
    page.get_by_label("Python code").press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def press_run(page):
    page.locator("[data-run]").click()
    wait_ready(page)


def run_typed(page, code):
    """Run code to its end, and return what it printed."""
    type_code(page, code)
    press_run(page)
    return "".join(page.locator("[data-output]").all_text_contents())
