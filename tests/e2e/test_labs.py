"""A student goes from a lab's blanks to their own picture."""

import json

from playwright.sync_api import expect

from tests.support.browser import metric, open_link, wait_ready
from tests.support.editor import press_run, type_code
from tests.support.lab_solutions import TREE
from tests.support.labs import SLUGS, lab_named
from tooling.labs import with_bodies


def test_the_tree_lab_is_finished_from_its_blanks(shared_page, site):
    page, start = shared_page, lab_named("tree")["start"]
    assert sorted(lab["slug"] for lab in json.loads((site / "catalog.json").read_bytes())["labs"]) == SLUGS
    open_link(page, "#/learn")
    expect(page.locator("[data-labs] a")).to_have_count(len(SLUGS))
    listed = page.locator("[data-labs] a[href='#/lab/tree']")
    listed.click()
    wait_ready(page)
    library, checks = metric(page, "accuracy", "train"), page.locator("[data-checks=gini]")
    press_run(page)
    expect(checks).to_have_attribute("data-state", "blank")

    type_code(page, with_bodies(start, {"gini": "return (p**2).sum(axis=1)"}))
    press_run(page)
    expect(checks.locator("dd")).to_have_text(["gini(np.array([[0.75, 0.25]]))", "[0.375]", "[0.625]"])
    expect(checks.locator("[data-hint]")).to_contain_text("Subtract it from 1")
    assert metric(page, "accuracy", "train") < library - 0.1

    type_code(page, with_bodies(start, TREE))
    press_run(page)
    expect(page.locator("[data-finished]")).to_be_visible()
    assert metric(page, "accuracy", "train") == library
    page.go_back()
    expect(listed.locator("[data-progress]")).to_have_text("✓ Done")
    page.evaluate("localStorage.clear()")
