"""Around a lesson's text: search, progress, links to headings, definitions, buttons, phones and paper."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.browser import open_link, opened, wait_ready
from tests.support.course import result_of, texts_in
from tooling.lessons import FOLDER, blocks_of, read_course, read_lesson

LESSON = read_lesson(FOLDER / "regression-metrics.md")
NOT_READY = "This figure was not ready"


def open_afresh(page, slug):
    open_link(page, "#/learn")
    open_link(page, f"#/learn/{slug}")


def letters_in(text):
    return re.sub(r"\W", "", text)


def on_paper(page):
    """The letters of the PDF that the browser prints, without spaces and marks."""
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    return letters_in("".join(sheet.extract_text() for sheet in sheets))


def count_prints(page):
    page.locator("body").evaluate(
        "({dataset}) => { dataset.prints = 0; window.print = () => dataset.prints++; }"
    )


def test_search_puts_the_lesson_first_and_back_keeps_it(shared_page):
    page = shared_page
    open_link(page, "#/learn")
    box, first = page.get_by_label("Search the course"), page.locator(".results a").first
    for query, slug in {
        "R2": "regression-metrics",
        "kmeans": "k-means",
        "r-squared": "regression-metrics",
        "neighbors": "nearest-neighbours",
        "L2": "regularisation",
        "what is overfitting?": "what-is-learning",
        "regularization": "regularisation",
        "hierarchial clustering": "hierarchical",
    }.items():
        box.fill(query)
        expect(first, query).to_have_attribute("href", re.compile(rf"#/learn/{slug}(\?|$)"))
    first.click()
    expect(box).to_have_count(0)
    page.go_back()
    expect(box).to_have_value(query)
    expect(first).to_be_visible()


def test_progress_of_the_first_release_stays_with_its_question_until_a_reset(page):
    open_link(page, "#/learn")
    page.evaluate("localStorage.setItem('pyml.course.information.1', '1')")
    page.reload()
    questions = blocks_of(read_lesson(FOLDER / "information.md"), "question")
    link = page.locator("a[href='#/learn/information']")
    expect(link.locator("[data-progress]")).to_have_text(f"1 of {len(questions)} right")
    link.click()
    boxes = page.locator("[data-question]")
    expect(boxes.nth([one["id"] for one in questions].index("information-gain"))).to_contain_text("Solved")
    choice = next(one for one in questions if "right" in one and "run" not in one)
    boxes.nth(questions.index(choice)).locator(f"[data-option='{choice['right']}']").click()
    page.goto("#/learn")
    page.reload()
    expect(link.locator("[data-progress]")).to_have_text(f"2 of {len(questions)} right")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset progress").click()
    expect(link.locator("[data-progress]")).to_have_text("")


def test_a_heading_is_a_link_that_survives_back_and_a_reload(page):
    second, last = LESSON["sections"][1], LESSON["sections"][-1]
    early, late = (page.locator(f"[data-section='{one['anchor']}'] .anchor") for one in (second, last))
    page.goto(f"#/learn/{LESSON['slug']}?section={second['anchor']}")
    expect(early).to_be_in_viewport()
    page.goto(f"#/learn/{LESSON['slug']}?section={last['anchor']}")
    expect(late).to_be_in_viewport()
    page.go_back()
    expect(early).to_be_in_viewport()
    late.click()
    assert page.url.endswith(f"?section={last['anchor']}")
    page.reload()
    expect(late).to_be_in_viewport()
    page.goto(f"#/learn/{LESSON['slug']}?section=1")
    expect(early).to_be_in_viewport()


def test_a_term_shows_its_definition_to_mouse_and_keyboard(shared_page):
    page = shared_page
    open_afresh(page, "bias-variance")
    term, card = page.locator("[data-term]").first, page.get_by_role("dialog")
    term.hover()
    expect(card).to_be_in_viewport(ratio=1)
    name, meaning = card.get_attribute("aria-label"), card.locator(".prose").text_content()
    page.mouse.move(0, 0)
    expect(card).to_have_count(0)
    term.press("Enter")
    expect(card).to_be_focused()
    page.keyboard.press("Escape")
    expect(card).to_have_count(0)
    expect(term).to_be_focused()
    page.get_by_role("link", name="Glossary").first.click()
    entry = page.locator("dl > div", has=page.locator("dt").get_by_text(name, exact=True))
    expect(entry.locator(".prose")).to_have_text(meaning)


def buttons_that_leave_a_slider_alone():
    for lesson in read_course():
        for section in lesson["sections"]:
            for figure in (one for one in section["blocks"] if "panels" in one):
                sliders = [one["key"] for one in figure["controls"] if one["type"] == "slider"]
                for changes in re.findall(r"\]\(set:([^)]*)\)", " ".join(texts_in(section))):
                    for key in (key for key in sliders if f"{key}=" not in changes):
                        yield lesson["slug"], section["anchor"], figure, changes, key


def test_a_button_in_the_text_undoes_what_the_reader_has_moved(shared_page):
    slug, anchor, figure, changes, key = next(buttons_that_leave_a_slider_alone())
    open_afresh(shared_page, slug)
    step = shared_page.locator(f"[data-section='{anchor}']")
    slider = step.locator(f".field:has([data-param='{key}']) [type=range]")
    start = slider.input_value()
    slider.press("Home" if start == slider.get_attribute("max") else "End")
    expect(slider).not_to_have_value(start)
    step.locator(f"[data-set='{changes}']").first.dispatch_event("click")  # It may be in a fold.
    expect(slider).to_have_value(start)
    expect(step.locator(".live-numbers")).to_have_text(result_of(figure, changes).readout)


def test_on_a_phone_picture_control_and_result_are_together(browser, site_url):
    with opened(browser, site_url, viewport={"width": 390, "height": 844}, has_touch=True) as page:
        open_link(page, "#/learn/bias-variance")
        step = page.locator(".step:has([data-set]):has(.live-numbers):has([data-count='2'])").first
        (picture, second), numbers = step.locator(".panels > .card").all(), step.locator(".live-numbers")
        picture.evaluate("card => card.scrollIntoView({behavior: 'instant'})")
        wait_ready(page)
        for part in (picture, second, numbers, step.locator(".live-controls")):
            expect(part).to_be_in_viewport(ratio=0.98)
        assert second.evaluate("card => card.getBoundingClientRect().bottom") <= numbers.bounding_box()["y"]
        button = step.locator("[data-set]:visible").last
        button.evaluate("button => button.scrollIntoView({behavior: 'instant', block: 'center'})")
        place = button.bounding_box()
        button.tap()
        wait_ready(page)
        assert button.bounding_box() == place
        for part in (picture, second, numbers):
            expect(part).to_be_in_viewport(ratio=0.98)
        step.get_by_role("button", name="Close the figure").tap()
        assert button.bounding_box() == place
        page.locator("[data-term]").first.tap()
        expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)


def test_the_browsers_own_print_has_a_note_for_each_figure_that_is_not_ready(shared_page):
    open_afresh(shared_page, LESSON["slug"])
    missing = shared_page.locator(".panels > .card:not(:has([data-view]))").count()
    assert on_paper(shared_page).count(letters_in(NOT_READY)) == missing > 0


@pytest.mark.parametrize(("slug", "how"), [("linear-regression", "button"), ("information", "keys")])
def test_the_whole_lesson_is_on_paper(shared_page, slug, how):
    page = shared_page
    open_afresh(page, slug)
    count_prints(page)
    if how == "keys":
        page.keyboard.press("Control+p")
    else:
        page.get_by_role("button", name="Print").click()
    expect(page.locator("body")).to_have_attribute("data-prints", "1")
    paper = on_paper(page)
    assert letters_in(NOT_READY) not in paper
    rows = page.locator(".live .grid tbody tr").all_text_contents()
    assert rows
    folds = page.locator(".derivation p:not(:has(.katex, button))").all_text_contents()
    code = [block["source"] for block in blocks_of(read_lesson(FOLDER / f"{slug}.md"), "code")]
    # A paragraph or a sample may go on over the end of a page, so each line is looked for by itself.
    lines = [*(fold[:30] for fold in folds), *"\n".join(code).splitlines()]
    for text in (*rows, *page.locator(".live-numbers").all_text_contents(), *lines):
        assert letters_in(text) in paper


def test_printing_waits_for_the_figures_alone_and_only_on_its_own_page(page):
    open_link(page, f"#/learn/{LESSON['slug']}")
    count_prints(page)
    page.locator("[data-editor] [contenteditable]").first.fill("while True: pass")
    page.locator("[data-run]").first.click()
    page.get_by_role("button", name="Print").click()
    expect(page.locator("body")).to_have_attribute("data-prints", "1")
    page.evaluate("""() => {
        [...document.querySelectorAll('button')].find((one) => one.textContent === 'Print').click();
        location.hash = '#/learn/information';
    }""")
    wait_ready(page)
    page.wait_for_timeout(1000)
    expect(page.locator("body")).to_have_attribute("data-prints", "1")
