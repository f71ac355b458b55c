"""Drawing points by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, opened, settings_of, wait_ready
from tests.support.pointing import drag, spot, swipe
from tests.support.workbench import call

BLANK = "#/play?data=drawn&model=tree&split.test=0&view.frame=-3,3,-3,3"


def at(page, x, y):
    return spot(page.locator("[data-drawing]"), (x + 3) / 6, (3 - y) / 6)


def points_of(page):
    """The points in the link, to the nearest half."""
    points = [text.split(",") for text in settings_of(page).get("data.points", "").split(";") if text]
    return [(round(2 * float(x)) / 2, round(2 * float(y)) / 2, "".join(label)) for x, y, *label in points]


def start_drawing(page, link=BLANK):
    open_link(page, link)
    page.locator("[data-tool=add]").click()
    page.locator("[data-class=A]").click()
    return page


@pytest.fixture
def canvas(shared_page):
    return start_drawing(shared_page)


def test_six_classes_and_a_point_without_a_label(canvas):
    expect(canvas.get_by_text("There are no points yet")).to_be_visible()
    expected = [(index / 2 - 2, 1, label) for index, label in enumerate([*"ABCDEF", ""])]
    for x, y, label in expected:
        canvas.locator(f"[data-class='{label}']").click()
        canvas.mouse.click(*at(canvas, x, y))
        wait_ready(canvas)
    assert points_of(canvas) == expected
    expect(canvas.locator("[data-view=surface] .legend")).to_contain_text("Unlabelled")
    expect(canvas.get_by_role("alert")).to_have_count(0)


def test_dragging_erasing_and_clearing_are_each_undone_whole(shared_page):
    page = start_drawing(shared_page, f"{BLANK}&data.points=-2,0,A;0,0,A;2,0,B")
    history = [points_of(page)]
    drag(page, at(page, 2, 0), at(page, 1, 2))
    history.append(points_of(page))
    page.locator("[data-tool=erase]").click()
    drag(page, at(page, -2.5, 0), at(page, 0.5, 0))
    history.append(points_of(page))
    assert history[1:] == [[(-2, 0, "A"), (0, 0, "A"), (1, 2, "B")], [(1, 2, "B")]]
    page.get_by_role("button", name="Clear", exact=True).click()
    assert points_of(page) == []
    for earlier in reversed(history):
        page.get_by_role("button", name="Undo").click()
        assert points_of(page) == earlier
    page.get_by_role("button", name="Redo").click()
    assert points_of(page) == history[1]


def test_a_link_brings_back_the_sprayed_points_and_their_model(canvas):
    canvas.locator("[data-tool=spray]").click()
    for label, y in (("A", 0.1), ("B", -0.1)):
        canvas.locator(f"[data-class={label}]").click()
        drag(canvas, at(canvas, -2, y), at(canvas, 2, y))
    settings, link = settings_of(canvas), canvas.url
    assert {label for *_, label in points_of(canvas)} == {"A", "B"}
    assert len(points_of(canvas)) > 30
    surface = canvas.locator("[data-view=surface] image")
    drawn = surface.get_attribute("href")
    open_link(canvas, "#/play")
    open_link(canvas, link)
    assert surface.get_attribute("href") == drawn
    assert metric(canvas, "accuracy", "train") == call("run", settings).scores[0].train


def test_the_keyboard_adds_moves_deletes_and_undoes(canvas):
    def press(*keys):
        for key in keys:
            canvas.locator("[data-drawing]").press(key)
        return points_of(canvas)

    canvas.mouse.move(0, 0)
    first, second = press("Shift+ArrowLeft", "Enter", *["ArrowRight"] * 5, "2", "Enter")
    assert (first, second[1:]) == ((0, 0, "A"), (0, "B"))
    assert second[0] > 0
    canvas.locator("[data-tool=move]").press("Enter")
    moved, kept = press("n", "Enter", *["ArrowUp"] * 5, "Enter")
    assert (moved, kept) == ((0, second[0], "A"), second)
    assert press("Delete") == [second]
    assert press("Control+z", "Control+z") == [first, second]


def test_a_finger_adds_drags_and_erases_and_a_swipe_scrolls(browser, site_url):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    with opened(browser, site_url, **phone) as page:
        open_link(page, BLANK)
        for label, x in (("A", -2), ("B", 2)):
            page.locator(f"[data-class={label}]").tap()
            page.touchscreen.tap(*at(page, x, 2))
            wait_ready(page)
        assert points_of(page) == [(-2, 2, "A"), (2, 2, "B")]
        start, end = at(page, 2, 2), at(page, 1, -2)
        swipe(page, start, end)
        swipe(page, end, at(page, 1, 1))
        assert points_of(page) == [(-2, 2, "A"), (1, 1, "B")]
        assert page.evaluate("scrollY") == 0
        page.locator("[data-tool=erase]").tap()
        swipe(page, at(page, -2, 1), at(page, -2, 2.5))
        assert points_of(page) == [(1, 1, "B")]

        page.locator("[data-tool=add]").tap()
        swipe(page, at(page, -2, -2.5), at(page, -2, 2.5))
        page.wait_for_function("() => scrollY > 0")
        page.evaluate("scrollTo(0, 0)")
        page.locator("[data-tool=spray]").tap()
        page.evaluate("scrollTo(0, 400)")
        swipe(page, at(page, 1, 1), at(page, 1, 2.5))
        page.wait_for_function("() => scrollY > 400")
        assert points_of(page) == [(1, 1, "B")]
        undo = page.get_by_role("button", name="Undo")
        expect(undo).to_be_in_viewport(ratio=1)
        undo.click()
        assert points_of(page) == [(-2, 2, "A"), (1, 1, "B")]


def test_generated_points_become_a_drawing_with_the_same_score(shared_page):
    open_link(shared_page, "#/play?data=moons&data.n=50&data.noise=0.6&model=knn")
    before = metric(shared_page, "accuracy")
    shared_page.get_by_role("button", name="Edit these points").click()
    expect(shared_page.locator("[data-drawing]")).to_be_visible()
    assert len(points_of(shared_page)) == 50
    assert metric(shared_page, "accuracy") == before


def test_a_drawn_curve_is_a_regression(canvas):
    canvas.get_by_label("What to draw").select_option("regression")
    wait_ready(canvas)
    for x in (-2, 0, 2):
        canvas.mouse.click(*at(canvas, x, x / 2))
        wait_ready(canvas)
    assert points_of(canvas) == [(-2, -1, ""), (0, 0, ""), (2, 1, "")]
    expect(canvas.locator("[data-view=curve]")).to_be_visible()
    assert metric(canvas, "r2", "train") == 1
