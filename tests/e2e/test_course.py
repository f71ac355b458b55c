"""Every lesson in a real browser, and the pages around them."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from pyml.workbench.lessons.framework import named
from tests.support.axe import audit
from tests.support.browser import open_link, wait_ready
from tests.support.sandbox import run_script
from tooling.lessons import FOLDER, blocks_of, read_lesson

SLUGS = sorted(file.stem for file in FOLDER.glob("*.md") if "\npart = " in file.read_text("utf-8"))
DRAWING = "box => [...box.querySelectorAll('[data-view], .live-numbers')].map((one) => one.innerHTML).join()"


def drawing(figure):
    """What a figure shows, without the ids that differ each time it is drawn."""
    return figure.evaluate(f"figure => ({DRAWING})(figure).replace(/plot-(clip|marker)-\\d+/g, '')")


def move_a_control(figure):
    """Move the first slider, menu, switch, timeline, handle or button of a picture that the figure has."""
    controls = ".live-controls :is([type=range], select, [type=checkbox])"
    fallbacks = "[data-param='view.step'], [data-handle], .card-controls :is([type=range], select), .pick"
    control = next(found for found in map(figure.locator, (controls, fallbacks)) if found.count()).first
    kind = control.evaluate("control => control.type")
    if kind == "range":
        is_low = control.evaluate("control => 2 * control.value < +control.min + +control.max")
        control.press("End" if is_low else "Home")
    elif kind == "select-one":
        control.select_option(index=control.evaluate("menu => (menu.selectedIndex + 1) % menu.length"))
    elif control.get_attribute("data-handle"):
        for key in ["ArrowUp"] * 8 + ["ArrowRight"] * 8:
            control.press(key)
    else:
        control.click()


def check_figure(page, figure):
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_attribute("data-awake", "true")
    wait_ready(page)
    assert figure.locator("[data-view]").count() == figure.locator(".panels > .card").count()
    assert not figure.get_by_role("alert").all_inner_texts()
    before = drawing(figure)
    move_a_control(figure)
    wait_ready(page)
    assert drawing(figure) != before, figure.inner_text()
    assert not figure.get_by_role("alert").all_inner_texts()


def check_question(page, box, question):
    verdict = box.locator("[data-verdict]")
    if "exercise" in question:
        answer = named(question["exercise"])(np.random.default_rng(0)).answer
        for typed, expected in ((answer + 1, "wrong"), (answer, "right")):
            box.get_by_label("Your answer").fill(f"{typed:.3f}")
            box.get_by_role("button", name="Check").click()
            expect(verdict).to_have_attribute("data-verdict", expected)
        return
    box.locator(f"[data-option='{int(question['right'] == 0)}']").click()
    if "run" in question:
        expect(verdict).to_have_count(0)
        box.get_by_role("button", name="Run it").click()
        check_figure(page, box.locator("[data-figure]"))
    expect(verdict).to_have_attribute("data-verdict", "wrong")
    box.locator(f"[data-option='{question['right']}']").click()
    expect(verdict).to_have_attribute("data-verdict", "right")


@pytest.mark.parametrize("slug", SLUGS)
def test_a_lesson_is_alive(shared_page, slug):
    page, lesson = shared_page, read_lesson(FOLDER / f"{slug}.md")
    open_link(page, f"#/learn/{slug}")
    expect(page.get_by_role("heading", level=1)).to_have_text(lesson["title"])
    assert "$" not in page.locator("main").inner_text()
    figures = page.locator(".step > [data-figure]").all()
    assert len(figures) == len(blocks_of(lesson, "figure"))
    for figure in figures:
        check_figure(page, figure)
    for box, question in zip(
        page.locator("[data-question]").all(), blocks_of(lesson, "question"), strict=True
    ):
        check_question(page, box, question)
    for sample, block in zip(page.locator(".sample").all(), blocks_of(lesson, "code"), strict=True):
        sample.get_by_role("button", name="Run").click()
        wait_ready(page)
        assert not sample.get_by_role("alert").all_inner_texts()
        assert sample.locator("[data-output]").text_content() == run_script(block["source"]).output
    # One lesson stands for all, since axe takes seconds. With twelve clusters, a legend here scrolls.
    if slug == "k-means":
        assert audit(page) == []
    page.set_viewport_size({"width": 390, "height": 844})
    wait_ready(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_catalog_lists_every_lesson(site):
    listed = [lesson["slug"] for lesson in json.loads((site / "catalog.json").read_bytes())["lessons"]]
    assert sorted(listed) == SLUGS


def test_text_and_formulas_are_readable_before_python_has_loaded(page):
    page.context.route("**/*.wasm", lambda route: None)
    page.goto("#/learn/regression-metrics")
    expect(page.locator(".katex-display").first).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    assert page.locator("[data-figure]").first.bounding_box()["height"] > 300
