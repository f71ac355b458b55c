"""An analyst's last steps in the page give the files that native Python gives."""

from playwright.sync_api import expect

from tests.support.browser import open_link, settings_of, wait_ready
from tests.support.own_files import as_csv, customers, from_csv, remembered
from tests.support.own_pages import add_settings, downloaded, exported, pick, press, upload
from tests.support.workbench import call

CONTENT = as_csv(customers())


def test_costs_give_a_threshold_and_a_ranked_list(shared_page, tmp_path):
    page = shared_page
    open_link(page, "#/play")
    pick(page, upload("customers.csv", CONTENT), "churn")
    add_settings(page, "model=logistic&view.tab=diagnose")
    page.locator("[data-param='goal.miss']").fill("5")
    page.keyboard.press("Enter")
    press(page, "Use this threshold", page.locator(".card", has_text="Cost of a miss"))
    press(page, "Predict")
    page.locator("input[type=file]").last.set_input_files(upload("new.csv", CONTENT))
    listed = from_csv(
        downloaded(page, page.get_by_role("button", name="Download CSV"), tmp_path).read_bytes()
    )

    remembered(CONTENT)
    assert settings_of(page)["goal.threshold"] == "best"
    natively = sorted(from_csv(call("export_rows", settings_of(page))), key=lambda row: int(row["rank"]))
    assert [row["customer_id"] for row in listed] == [row["customer_id"] for row in natively]
    flagged = sum(row["prediction"] == "yes" for row in natively)
    expect(page.get_by_text(f"{flagged} of 160 rows are predicted as 'yes'")).to_be_visible()


def test_a_segment_is_named_and_exported(shared_page, tmp_path):
    page = shared_page
    open_link(page, "#/play?data=iris&model=hierarchical&view.tab=explain")
    page.locator(".card", has_text="Segments").locator("button", has_text="Name").first.click()
    page.keyboard.type("Small")
    page.keyboard.press("Enter")
    wait_ready(page)
    rows = from_csv(exported(page, "rows", tmp_path).read_bytes())
    assert {row["cluster"] for row in rows if row["segment"] == "Small"} == {"1"}
