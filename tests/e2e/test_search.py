"""The search for the best model, as a user starts, stops and leaves it."""

from playwright.sync_api import expect

from tests.support.browser import open_link, settings_of, wait_ready


def test_a_link_starts_the_search_and_stop_keeps_the_best_so_far(shared_page):
    page = shared_page
    open_link(page, "#/play?data=spirals&data.n=1500")
    page.evaluate("location.hash += '&model=auto'")
    lines = page.locator("[data-search] [data-run]:not([data-run=baseline])")
    expect(lines.nth(1)).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(lines.first).to_have_attribute("aria-current", "true")
    wait_ready(page)
    assert settings_of(page)["model"] == lines.first.get_attribute("data-run")
    expect(page.locator("[data-search] [data-finding]")).to_contain_text("not finished")
    page.go_back()
    wait_ready(page)
    assert "model" not in settings_of(page)
    expect(page.locator("[data-search]")).to_have_attribute("data-search", "idle")
