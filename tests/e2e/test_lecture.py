"""Lecture mode, the ticks for an embedded page, and the line for a first visit."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import open_link, settings_of, wait_ready


def test_a_lecture_steps_by_keys_and_shows_each_steps_formula(shared_page):
    page = shared_page
    open_link(page, "#/play?data=blobs&model=kmeans")
    page.get_by_text("Share", exact=True).click()
    page.get_by_role("button", name="Lecture mode").click()
    wait_ready(page)
    tex = page.locator("[data-formula] annotation")
    assert page.locator(".stage").bounding_box()["height"] > 0.9 * page.viewport_size["height"]
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(tex).to_contain_text(r"c_i = \arg\min")
    page.keyboard.press("PageDown")
    expect(tex).to_contain_text(r"\mu_k = \frac")
    page.keyboard.press("Escape")
    assert settings_of(page) == {"data": "blobs", "model": "kmeans", "view.step": "3"}


def test_a_point_drawn_in_the_enlarged_picture_lands_under_the_pointer(shared_page):
    page = shared_page
    open_link(page, "#/play?data=drawn&view.frame=0,10,0,10&data.points=1,1,A;2,1,B&embed=1&present=1")
    box = page.locator("[data-drawing]").bounding_box()
    page.mouse.click(box["x"] + 0.8 * box["width"], box["y"] + 0.7 * box["height"])
    x, y, _ = settings_of(page)["data.points"].split(";")[-1].split(",")
    assert (float(x), float(y)) == pytest.approx((8, 3), abs=0.1)


def test_a_first_visit_is_told_where_to_start_and_can_share_an_embed(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_link(page, "#/play")
    welcome = page.get_by_role("complementary", name="Where to start")
    expect(welcome).to_contain_text("Move a slider")
    page.get_by_text("Share", exact=True).click()
    page.get_by_text("What the embedded page hides").click()
    page.get_by_label("The tabs").check()
    page.get_by_label("The data panel").check()
    page.get_by_role("button", name="Copy code to embed it").click()
    assert re.search(r"embed=1&amp;hide=tabs,data\"", page.evaluate("navigator.clipboard.readText()"))
    assert settings_of(page) == {}
    welcome.get_by_role("button", name="Close the hint").click()
    page.reload()
    expect(page.get_by_role("link", name="Course", exact=True)).to_be_visible()
    expect(welcome).to_have_count(0)
