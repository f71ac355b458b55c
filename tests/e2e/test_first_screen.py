"""`#/play` shows the build's results while Python loads. No other link does."""

import re

import pytest
from playwright.sync_api import expect

from pyml._core.steps import run
from pyml.workbench.calls import workspace
from tests.support.browser import metric, wait_ready


@pytest.fixture
def held(page):
    """The requests for the interpreter, which wait until a test lets them go on."""
    routes = []
    page.context.route("**/pyodide.asm.wasm", lambda route: routes.append(route))
    return routes


def open_first_screen(page, **options):
    page.goto("./", **options)
    expect(page.locator(".outputs [data-view] svg").first).to_be_visible()
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")


def finish_boot(page, held):
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    wait_ready(page)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def markup(page):
    """All of the workspace but the notice, with numbers to six decimals and without generated ids."""
    page.evaluate("document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 300)))")
    html = page.locator("main").evaluate(
        """(main) => main.innerHTML.replace(main.querySelector(".stage-message").outerHTML, "")"""
    )
    rounded = re.sub(r"\d+\.\d{7,}", lambda number: f"{float(number[0]):.6f}", html)
    return re.sub(r"plot-clip-\d+", "", rounded).split("><")


def test_the_stored_results_are_those_that_python_computes(page, held):
    # The fonts come last, as they may on a slow network.
    fonts = []
    page.context.route("**/*.woff2", lambda route: fonts.append(route))
    open_first_screen(page, wait_until="commit")
    page.context.route("**/*.woff2", lambda route: route.continue_())
    for route in fonts:
        route.continue_()
    stored = markup(page)
    finish_boot(page, held)
    assert len(stored) > 300
    assert markup(page) == stored


def test_a_slider_that_moves_meanwhile_is_honoured(page, held):
    open_first_screen(page)
    stored = metric(page, "accuracy")
    page.locator("[data-slider=max_depth]").press("Home")
    expect(page.locator(".stage.stale [data-view]")).to_be_visible()
    finish_boot(page, held)
    fit = run(workspace.run({"max_depth": "1"}))
    [accuracy] = [score.test for score in fit.scores if score.metric == "accuracy"]
    assert metric(page, "accuracy") == pytest.approx(accuracy)
    assert accuracy < stored


@pytest.mark.parametrize(
    "link", ["#/play?max_depth=2", "#/play?hide=scores", "#/play?project=abc", "#/learn/decision-trees"]
)
def test_another_link_does_not_show_them(page, held, link):
    open_first_screen(page)
    page.goto(link)
    expect(page.locator("[data-view], [data-metric]")).to_have_count(0)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    expect(page.get_by_role("progressbar", name="Loading Python").first).to_be_visible()
    expect(page.locator("[data-view], [data-metric]")).to_have_count(0)
    assert not [url for url in asked if "first-screen" in url]


def test_other_data_does_not_show_them(page, held):
    open_first_screen(page)
    page.get_by_role("button", name="Circles").click()
    expect(page.locator("[data-view], [data-metric]")).to_have_count(0)


@pytest.mark.console_errors("pyodide.asm.wasm")
def test_a_failed_boot_takes_their_place(page, held):
    open_first_screen(page)
    while not held:
        page.wait_for_timeout(50)
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.locator("[data-view], [data-metric]")).to_have_count(0)
