"""Typed values, hidden settings, and the controls of a study that was stopped."""

from playwright.sync_api import expect

from tests.support.browser import open_link, settings_of, wait_ready

SMALL = "#/play?data=moons&data.n=40"


def test_a_typed_threshold_is_understood_or_refused_in_place_and_lapses_with_its_model(shared_page):
    page = shared_page
    open_link(page, f"{SMALL}&model=logistic&view.tab=diagnose")
    box = page.locator("[data-param='view.threshold']")
    box.fill("30%")
    box.press("Enter")
    expect(box).to_have_value("0.3")
    box.fill("30")
    expect(page.locator(".field [role=alert]")).to_contain_text("type 30%. The value is still 0.3.")
    assert settings_of(page)["view.threshold"] == "0.3"
    page.locator("[data-param=model]").select_option("svm")
    assert "view.threshold" not in settings_of(page)


def test_no_button_changes_a_hidden_setting(shared_page):
    page, link = shared_page, f"{SMALL}&split.folds=2&model=knn&n_neighbors=14&compare.models=knn,tree"
    uses = page.locator(".standings").get_by_role("button", name="Use ")
    open_link(page, f"{link}&view.tab=compare&hide=models")
    expect(uses).to_have_count(1)
    expect(page.locator("[data-run=tree]").get_by_role("button", name="Use ")).to_have_count(0)
    open_link(page, f"{link}&view.tab=compare&hide=n_neighbors")
    expect(uses).to_have_count(0)
    page.locator("[data-tab=tune]").click()
    expect(page.locator("[data-finding]")).to_contain_text("The present choice has")
    expect(page.get_by_role("button", name="Take the best")).to_have_count(0)
    page.get_by_role("button", name="Use Neighbours k = 1:").click()
    expect(page.locator("[data-remark]")).to_contain_text("keeps its value")
    assert settings_of(page)["n_neighbors"] == "14"
    page.get_by_role("button", name="Dismiss").click()


def test_an_unknown_name_in_hide_gets_a_notice(shared_page):
    open_link(shared_page, f"{SMALL}&hide=score,timeline")
    notice = shared_page.locator("[data-warning=ignored_setting]")
    expect(notice).to_contain_text("Did you mean 'scores'?")
    notice.get_by_role("button").click()
    expect(notice).to_have_count(0)
    assert settings_of(shared_page)["hide"] == "timeline"


def test_the_choices_of_a_stopped_comparison_stay_and_work(shared_page):
    page = shared_page
    page.set_viewport_size({"width": 1280, "height": 720})
    open_link(page, "#/play?data=spirals&data.n=1900&model=naive_bayes&view.tab=compare")
    stop, last_tab = page.get_by_role("button", name="Stop"), page.locator("[data-tab]").last.bounding_box()
    for _ in range(2):
        page.get_by_role("button", name="Compare the suitable models").click()
        assert page.locator(".working").bounding_box()["x"] > last_tab["x"] + last_tab["width"]
        stop.click()
        wait_ready(page)
        expect(page.locator("[data-compare=forest]")).to_have_attribute("aria-pressed", "true")
        expect(page.locator("[data-param='goal.metric']")).to_be_visible()


def test_the_legend_and_the_last_column_of_a_table_fit_their_panels(shared_page):
    page = shared_page
    page.set_viewport_size({"width": 1280, "height": 720})
    open_link(page, "#/play?data=penguins&data.target=body_mass_g&model=linear&view.picture=summary")
    expect(page.locator(".outputs th").last).to_have_text("VIF")
    overrun = "(box) => box.scrollWidth - box.clientWidth"
    assert page.locator(".outputs .scrolls").evaluate(overrun) == 0
    # At this width the legend stands beside the picture.
    page.set_viewport_size({"width": 1366, "height": 768})
    assert page.locator(".stage .legend").evaluate(overrun) == 0


def test_no_target_is_offered_that_would_replace_a_hidden_model(shared_page):
    open_link(shared_page, "#/play?data=penguins&model=logistic&hide=models")
    assert shared_page.locator("[data-target] option:enabled").all_inner_texts() == [
        "species",
        "island",
        "sex",
        "year",
    ]
