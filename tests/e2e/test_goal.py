"""The positive class and the main score are chosen once, and everything follows them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import open_link, settings_of
from tests.support.own_pages import choose, exported
from tests.support.workbench import call


def test_one_choice_reaches_the_scores_the_tabs_and_the_report_and_lapses_with_the_target(
    shared_page, tmp_path
):
    page = shared_page
    open_link(page, "#/play")
    expect(page.locator("[data-goal], [data-interval]")).to_have_count(0)
    open_link(
        page, "#/play?data=penguins&view.tab=compare&compare.models=tree&compare.metric=f1&split.folds=2"
    )
    page.locator("[data-goal] summary").click()
    choose(page, "[data-goal] [data-param='goal.positive']", "Chinstrap")
    choose(page, "[data-goal] [data-param='goal.metric']", "average_precision")
    expect(page.locator("table.scores tbody th").first).to_have_text("Average precision of Chinstrap")
    expect(page.locator(".tab-menu [data-param='goal.metric']")).to_have_value("average_precision")
    natively = call("score_intervals", settings_of(page))["recall"].low
    assert float(page.locator("[data-interval=recall]").get_attribute("data-low")) == pytest.approx(natively)

    expect(page.locator(".invitation").first).to_contain_text("Point at")
    with page.context.new_page() as report:
        report.set_content(exported(page, "report", tmp_path).read_text("utf-8"))
        expect(report.locator("#summary")).to_contain_text("Chinstrap")
        expect(report.locator("#diagnose")).to_contain_text("AUC =")
        assert not any(
            words in report.locator("body").text_content() for words in ("Point at", "Drag", "Press")
        )

    choose(page, "select[data-target]", "island")
    assert not any(key.startswith("goal.") for key in settings_of(page))
