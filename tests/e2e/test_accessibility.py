"""Every kind of screen, for screen readers, keyboards, small screens and large type."""

import pytest

from tests.support.axe import audit
from tests.support.browser import open_link, wait_ready
from tests.support.workbench import DATA_FOR, MODELS_AND_TASKS
from tooling.lessons import FOLDER

TABS = ("explore", "diagnose", "explain", "compare", "tune", "predict", "table", "code")
SCREENS = [
    "#/play",
    *(f"#/play?data=penguins&model=logistic&view.tab={tab}" for tab in TABS),
    "#/play?data=drawn&data.points=0,0,A;1,1,B;0,1,A;1,0,B;2,2,&model=kmeans",
    "#/play?data=sine&model=stacking&view.tab=diagnose&data.n=60",
    "#/play?data=weather&model=id3&embed=1",
    "#/play?model=oracle",
    "#/nowhere",
    "#/learn",
    "#/learn/which-model",
    "#/learn/glossary",
    "#/learn/regression-metrics",
]
MODELS = [f"#/play?data={DATA_FOR[task]}&model={model}" for model, task in MODELS_AND_TASKS]
LESSONS = [f"#/learn/{file.stem}" for file in sorted(FOLDER.glob("*.md"))]
FURTHER = [pytest.param(link, marks=pytest.mark.full) for link in MODELS + LESSONS if link not in SCREENS]

_FOCUS_IS_VISIBLE = """() => {
    const focused = document.activeElement;
    const isRinged = (part) => part && getComputedStyle(part).outlineStyle !== "none";
    const parts = [focused, focused.parentElement, focused.closest(".editor")];
    return [focused === document.body || parts.some(isRinged), focused.outerHTML];
}"""


def draw_every_figure(page):
    for figure in page.locator("[data-figure]").all():
        figure.scroll_into_view_if_needed()
        wait_ready(page)


@pytest.mark.parametrize("link", SCREENS + FURTHER)
def test_a_screen_passes_axe_and_fits_a_phone(shared_page, link):
    open_link(shared_page, link)
    draw_every_figure(shared_page)
    assert audit(shared_page) == []
    summaries = shared_page.locator("[data-view] .sheet > [role=img]")
    assert all(summaries.evaluate_all("all => all.map((plot) => plot.ariaLabel.length > 10)"))
    shared_page.set_viewport_size({"width": 390, "height": 844})
    wait_ready(shared_page)
    assert shared_page.evaluate("document.documentElement.scrollWidth") <= 390


def test_open_menus_pass_axe(shared_page):
    open_link(shared_page, "#/play?data=iris")
    for name in ("Share", "Export"):
        shared_page.get_by_role("banner").get_by_text(name, exact=True).click()
        wait_ready(shared_page)
        assert audit(shared_page) == []
        shared_page.keyboard.press("Escape")


def test_the_page_of_licences_passes_axe(page):
    page.goto("licences.html")
    assert audit(page) == []


@pytest.mark.parametrize("link", ["#/play?data=blobs&model=kmeans", "#/play", "#/learn/regression-metrics"])
def test_tab_goes_round_the_page_with_a_visible_focus(shared_page, link):
    open_link(shared_page, link)
    draw_every_figure(shared_page)
    shared_page.get_by_role("link", name="pyml", exact=True).focus()
    for stops in range(200):
        shared_page.keyboard.press("Tab")
        is_visible, element = shared_page.evaluate(_FOCUS_IS_VISIBLE)
        assert is_visible, element
        if "cm-content" in element:  # In the editor Tab indents, unless Escape comes first.
            shared_page.keyboard.press("Escape")
        if element.startswith(("<body", '<a class="brand"')):
            assert stops > 20
            return
    pytest.fail("The focus is trapped.")


def test_at_double_zoom_nothing_is_cut_off_or_covered(shared_page):
    # Zooming a laptop's screen to 200% halves its size in CSS pixels.
    shared_page.set_viewport_size({"width": 683, "height": 384})
    open_link(shared_page, "#/play?data=penguins&model=tree")
    assert shared_page.evaluate("document.documentElement.scrollWidth") <= 683
    for control in ("[data-slider=max_depth]", "[data-param=model]", "[data-tab=code]", ".play"):
        shared_page.locator(control).click(trial=True)


def test_reduced_motion_stops_every_transition_and_animation(shared_page):
    shared_page.emulate_media(reduced_motion="reduce")
    moving = """() => [...document.querySelectorAll("*")].filter((part) => {
        const { transitionDuration, animationName, scrollBehavior } = getComputedStyle(part);
        return parseFloat(transitionDuration) > 0 || animationName !== "none" || scrollBehavior === "smooth";
    }).length"""
    for link in ("#/play", "#/learn/regression-metrics"):
        open_link(shared_page, link)
        assert shared_page.evaluate(moving) == 0
