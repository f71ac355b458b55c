"""The Code tab: edit the textbook version, run it, and find the edits again."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.editor import press_run, type_code
from tests.support.sandbox import textbook_source

LINE = "#/play?data=line&model=ridge&view.tab=code"
LEVEL = """class Ridge:
    def __init__(self, alpha):
        self.alpha = alpha
    def steps(self, X, y):
        print("fitting with", self.alpha)
        self.level = 0
        yield "<b>first</b>"
        self.level = y.mean()
        yield "second"
    def predict(self, X):
        return 0 * X[:, 0] + self.level
"""


@pytest.fixture
def page(shared_page):
    yield shared_page
    shared_page.goto("#/play")
    shared_page.evaluate("localStorage.clear()")


def editor(page):
    return page.locator("[data-editor]")


def test_run_draws_the_code_with_the_sliders_and_lights_each_yield(page):
    open_link(page, f"{LINE}&alpha=2")
    library = metric(page, "r2", "train")
    expect(editor(page)).to_contain_text(textbook_source("ridge").splitlines()[0])
    type_code(page, LEVEL)
    press_run(page)
    expect(page.get_by_role("heading", name="Your code", exact=True)).to_be_visible()
    assert metric(page, "r2", "train") == pytest.approx(0)
    expect(page.locator("[data-difference]")).to_contain_text("differ from the library's")
    for part in ("[data-editor]", "[data-run]", "[data-view=curve]", ".timeline", ".scores"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    page.get_by_label("First step").click()
    expect(page.locator("[data-step='1']")).to_have_text("<b>first</b>")
    expect(page.locator("[data-lit=step]")).to_contain_text("first")
    expect(page.locator("[data-output]")).to_have_text("fitting with 2")
    page.locator("[data-slider=alpha]").press("ArrowRight")
    expect(page.locator("[data-output]")).to_have_text(f"fitting with {settings_of(page)['alpha']}")

    page.get_by_text("Export", exact=True).click()
    expect(page.get_by_text("not your code")).to_be_visible()
    page.keyboard.press("Escape")
    open_link(page, f"{LINE}&alpha=2")
    page.locator("[data-tab=diagnose]").click()
    wait_ready(page)
    assert metric(page, "r2", "train") == library
    expect(page.get_by_role("heading", name="Your code")).to_have_count(0)


def test_code_from_a_link_waits_for_run(page):
    open_link(page, f"{LINE}&{urlencode({'code.ridge': LEVEL})}")
    expect(page.get_by_text("It runs only when you press Run")).to_be_visible()
    page.locator("[data-slider=alpha]").press("ArrowRight")
    wait_ready(page)
    assert metric(page, "r2", "train") > 0.5
    expect(page.locator("[data-output]")).to_have_count(0)
    press_run(page)
    expect(page.locator("[data-output]")).to_contain_text("fitting")

    # One press of Run is no consent to the next link's code.
    open_link(page, f"{LINE}&{urlencode({'code.ridge': LEVEL.replace('fitting', 'another')})}")
    expect(editor(page)).to_contain_text("another")
    expect(page.locator("[data-output]")).to_contain_text("fitting")


def test_edits_survive_back_another_link_a_reset_and_a_reload(page):
    open_link(page, LINE)
    page.locator("[data-slider=alpha]").press("ArrowRight")
    wait_ready(page)
    type_code(page, "# mine")
    page.go_back()
    expect(editor(page)).to_contain_text("# mine")
    page.wait_for_url("**code.ridge=%23+mine*")

    open_link(page, f"{LINE}&code.ridge=theirs")
    expect(editor(page)).to_contain_text("# mine")
    page.get_by_role("button", name="Open its code").click()
    expect(editor(page)).to_contain_text("theirs")
    page.get_by_role("button", name="Earlier edits").click()
    page.get_by_role("button", name="Reset").click()
    expect(editor(page)).to_contain_text("import numpy")
    assert "code.ridge" not in settings_of(page)
    page.reload()
    expect(editor(page)).to_contain_text("import numpy")
    page.get_by_role("button", name="Undo reset").click()
    expect(editor(page)).to_contain_text("# mine")


def test_an_error_lights_its_line_and_a_paste_is_not_opened_as_data(page):
    open_link(page, LINE)
    page.get_by_label("Python code").press("ControlOrMeta+a")
    paste = """(editor, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }"""
    page.get_by_label("Python code").evaluate(paste, LEVEL.replace("y.mean()", "y.maen()"))
    press_run(page)
    expect(page.get_by_role("alert")).to_contain_text("Line 8: AttributeError")
    expect(page.locator("[data-lit=error]")).to_contain_text("maen")
    assert settings_of(page)["data"] == "line"
    page.get_by_role("button", name="Show the library's model").click()
    wait_ready(page)
    assert metric(page, "r2", "train") > 0.5
