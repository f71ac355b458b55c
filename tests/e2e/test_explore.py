"""The Explore tab, and the workspace's layout for a file."""

from playwright.sync_api import expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.own_files import as_csv, customers
from tests.support.own_pages import add_settings, choose, native_score, pick, press, upload

CONTENT = as_csv(customers())


def test_a_file_opens_in_explore_where_formulas_reach_the_model(shared_page):
    page = shared_page
    open_link(page, "#/play?model=logistic&view.tab=tune")
    pick(page, upload("customers.csv", CONTENT))
    expect(page.locator("[data-view=explore_column]")).to_have_count(1)
    choose(page, "select[data-target]", "churn")
    expect(page.locator("[data-ranked][aria-pressed=true]")).to_have_attribute("data-ranked", "age")
    expect(page.locator("[data-view=explore_column]")).to_have_count(2)

    press(page, "New column")
    page.get_by_label("Name", exact=True).fill("per year")
    page.get_by_label("Formula").fill("income / aeg")
    expect(page.locator(".formula-form mark")).to_have_text("aeg")
    page.get_by_label("Formula").fill("income / age")
    page.keyboard.press("Enter")
    expect(page.locator("[data-ranked][aria-pressed=true]")).to_have_attribute("data-ranked", "per year")
    press(page, "Filter rows")
    page.get_by_label("Keep rows where").fill("per year < 2")
    press(page, "Apply")
    assert settings_of(page)["data.filter"] == "per year < 2"
    assert metric(page, "accuracy") == native_score(page, CONTENT)

    press(page, "Table")
    press(page, "Sort by age")
    press(page, "Sort by age")
    expect(page.locator(".data-sheet tbody td").nth(1)).to_have_text("79")
    press(page, "Remove per year and the filter")
    assert not {"data.derive", "data.filter"} & settings_of(page).keys()

    expect(page.get_by_label("Main picture")).to_have_count(0)
    add_settings(page, "hide=table")
    wait_ready(page)
    expect(page.locator("[data-tab=explore]")).to_have_count(0)
    expect(page.get_by_label("Main picture")).to_be_visible()
