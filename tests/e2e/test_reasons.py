"""A row's reasons open from a point and from a list, and the download has those of native Python."""

from playwright.sync_api import expect

from tests.support.browser import open_link, settings_of, wait_ready
from tests.support.own_files import as_csv, customers, from_csv, remembered
from tests.support.own_pages import add_settings, choose, downloaded, exported, pick
from tests.support.workbench import call


def test_a_point_of_the_picture_opens_its_reasons(shared_page):
    page, panel = shared_page, shared_page.locator("[data-reasons]")
    open_link(page, "#/play?data=drawn&hide=draw&split.test=0&data.points=0,0,A;-4,-4,B;4,4,B")
    sheet = page.locator(".stage .sheet")
    frame = sheet.locator('.axes [aria-label="frame"]').bounding_box()
    page.mouse.click(frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2)
    expect(panel).to_contain_text("Why this prediction: example 1")
    expect(sheet.locator(".row-ring")).to_be_visible()
    page.keyboard.press("Escape")
    expect(panel).to_have_count(0)


def test_listed_rows_the_report_and_the_download_have_reasons(shared_page, tmp_path):
    page, content, new = shared_page, as_csv(customers()), as_csv(customers(5, seed=1))
    open_link(page, "#/play")
    pick(page, {"name": "rows.csv", "mimeType": "text/csv", "buffer": content}, "spend")
    add_settings(page, "model=tree&prep.target=log&view.tab=explain")
    line = page.locator('[data-view="worst_rows"] .row-button').first
    line.press("Enter")
    title = f"Why this prediction: line {line.inner_text()}"
    expect(page.locator("[data-reasons]")).to_contain_text(title)
    wait_ready(page)
    assert title in exported(page, "report", tmp_path).read_text()

    page.locator('[data-tab="predict"]').click()
    page.locator("[data-predict-file]").set_input_files(
        {"name": "new.csv", "mimeType": "text/csv", "buffer": new}
    )
    choose(page, "[data-reason-count]", "2")
    rows = from_csv(downloaded(page, page.get_by_role("button", name="Download CSV"), tmp_path).read_bytes())
    remembered(content)
    native = from_csv(call("predictions_csv", settings_of(page), file=remembered(new), choices={}, reasons=2))
    assert [row["reason_1"] for row in rows] == [row["reason_1"] for row in native]
    page.locator("[data-predictions] tbody tr").nth(1).click()
    expect(page.locator("[data-reasons]")).to_contain_text("line 3 of the new file")
