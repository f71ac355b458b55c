"""Typing into the code editor, and running what is in it."""

from tests.support.browser import wait_ready

# Code that tries the site's storage and two addresses, and what it prints in the sandbox.
REACH = """import js

def request(url):
    sent = js.XMLHttpRequest.new()
    sent.open("GET", url, False)
    sent.send()

print(js.origin, hasattr(js, "document"), hasattr(js, "localStorage"))
for reach in (
    lambda: js.indexedDB.open("pyml"),
    lambda: js.caches.keys(),
    lambda: request("%s"),
    lambda: request("%s"),
):
    try:
        reach()
        print("reached")
    except Exception:
        print("refused")
"""
REACHED_NOTHING = ["null", "False", "False", *["refused"] * 4]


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
