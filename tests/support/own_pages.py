"""What a user does in the page with a file or a project of their own."""

from tests.support.browser import open_link, settings_of, wait_ready
from tests.support.own_files import remembered
from tests.support.workbench import call


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def pick(page, file, target=None):
    """Open a path or an `upload`, and choose its target."""
    page.locator("input[data-open]").set_input_files(file)
    wait_ready(page)
    if target:
        choose(page, "select[data-target]", target)


def choose(page, selector, value):
    page.locator(selector).select_option(value)
    wait_ready(page)


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()
    wait_ready(page)


def in_list(page, *buttons):
    """Open the list of projects, and press these buttons in it."""
    for name in ("Projects", *buttons):
        press(page, name)


def add_settings(page, more):
    open_link(page, f"#{page.url.partition('#')[2]}&{more}")


def rows_of(page):
    return int(page.locator("[data-rows]").get_attribute("data-rows"))


def native_score(page, content):
    """The first test score that native pyml gives for the page's link and this file."""
    assert remembered(content) == settings_of(page)["data.file"]
    return call("run", settings_of(page)).scores[0].test


def downloaded(page, button, folder):
    with page.expect_download() as started:
        button.click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def exported(page, what, folder):
    page.locator("summary", has_text="Export").click()
    return downloaded(page, page.locator(f'[data-export="{what}"]'), folder)
