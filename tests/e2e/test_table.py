"""The table in Explore: the columns and rows as they were read, and the overriding of each guess."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.own_files import HOSTILE, as_csv, customers, hostile_columns
from tests.support.own_pages import choose, in_list, native_score, pick, press, rows_of, upload

AIR = b"Station report\nday;co;no;zone\n" + b"".join(
    f"{1 + n % 12:02}/03/2024;{-200 if n % 10 == 0 else f'{n},5'};{-200 if n < 3 else n};{n % 3}\n".encode()
    for n in range(40)
)


@pytest.fixture
def page(shared_page):
    open_link(shared_page, "#/play?view.tab=table")
    return shared_page


def column(page, name):
    return page.locator(f'[data-table-column="{name}"]')


def gaps(page, *names):
    return [int(column(page, name).locator("[data-gaps]").get_attribute("data-gaps")) for name in names]


def first_row(page):
    return page.locator(".data-sheet tbody tr").first.locator("th, td")


def test_generated_and_example_data_have_a_table(page):
    expect(page.locator("[data-table-column] label")).to_have_text(["x", "y", "class"])
    open_link(page, "#/play?data=penguins&view.tab=table")
    expect(first_row(page)).to_contain_text(["1", "Torgersen", "39.1", "18.7", "181", "3750"])
    assert gaps(page, "species", "body_mass_g", "sex") == [0, 2, 11]
    expect(column(page, "species").get_by_role("img")).to_have_accessible_name(
        "Adelie: 152 rows; Gentoo: 124 rows; Chinstrap: 68 rows"
    )
    press(page, "Last rows")
    expect(page.locator(".data-sheet tbody th")).to_have_text([str(row) for row in range(331, 345)])


def test_the_notes_are_announced_and_each_guess_can_be_overridden(page):
    open_link(page, "#/play")
    pick(page, upload("air.csv", AIR))
    expect(page.locator("[data-notes]")).to_be_in_viewport()
    press(page, "Review")
    expect(page.locator("[data-note]").first).to_be_in_viewport()
    expect(first_row(page)).to_have_text(["3", "2024-03-01", "−200", "−200", "0"])

    press(page, "Show 4 rows")
    expect(page.locator(".data-sheet tbody th")).to_have_text(["3", "13", "23", "33"])
    press(page, "Show all rows")
    press(page, "Read it as missing (-200) in all 2 columns")
    press(page, "Read the month first")
    expect(first_row(page)).to_have_text(["3", "2024-01-03", "gap", "gap", "0"])
    assert gaps(page, "co", "no") == [4, 3]

    choose(page, "[aria-label='Kind of zone']", "category")
    expect(column(page, "zone")).to_contain_text("3 values")
    press(page, "More on zone")
    page.get_by_label("Read as missing", exact=True).fill("2")
    press(page, "In this column")
    assert gaps(page, "co", "no", "zone") == [4, 3, 13]
    press(page, "Stop reading 2 as missing")
    assert gaps(page, "co", "no", "zone") == [4, 3, 0]

    page.get_by_label("Lines to skip").fill("4, 5")
    page.keyboard.press("Enter")
    wait_ready(page)
    assert rows_of(page) == 38


def test_the_unit_of_times_is_chosen_for_all_columns_and_for_one(page):
    rows = "".join(f"{n + 1}:30:00,0:{10 + n}:00,{n}\n" for n in range(30))
    pick(page, upload("shifts.csv", f"worked,rest,pay\n{rows}".encode()))
    expect(first_row(page)).to_contain_text(["2", "1.5", "0.16666"])
    press(page, "Read them in minutes in all 2 columns")
    press(page, "More on rest")
    page.get_by_label("Times in").select_option(label="Seconds")
    expect(first_row(page)).to_have_text(["2", "90", "600", "0"])


def test_an_override_that_makes_the_file_unreadable_can_be_undone(page):
    pick(page, upload("air.csv", AIR))
    page.get_by_label("Lines above").fill("500")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Table").get_by_role("alert")).to_be_visible()
    press(page, "Undo skip rows: 500")
    assert rows_of(page) == 40


def test_columns_are_dropped_and_kept_by_a_tick(page):
    content = as_csv(customers())
    pick(page, upload("customers.csv", content), "churn")
    expect(column(page, "customer_id")).to_contain_text("left out: an id")
    for name in ("customer_id", "age", "plan"):
        page.get_by_label(f"Use {name}").click()
    wait_ready(page)
    assert {"data.keep": '["customer_id"]', "data.drop": '["age","plan"]'}.items() <= settings_of(
        page
    ).items()
    assert metric(page, "accuracy") == native_score(page, content)


def test_two_thousand_columns_are_paged_and_searched(page):
    pick(page, upload("wide.csv", as_csv({f"gene{n}": [n + 0.5, n + 1.5, "?"] for n in range(2000)})))
    expect(page.locator("[data-table-column]")).to_have_count(30)
    expect(page.get_by_text("1–6 of 2,000 notes")).to_be_visible()
    page.get_by_label("Find a column").fill("GENE199")
    expect(page.locator("[data-table-column]")).to_have_count(11)
    press(page, "More on gene1999")
    page.get_by_label("Read as missing", exact=True).fill("1999.5")
    press(page, "In every column")
    assert gaps(page, "gene1997", "gene1998", "gene1999") == [1, 2, 2]


def test_names_and_values_stay_text(page):
    name = "<img src=x onerror=alert(1)>.csv"
    pick(page, upload(name, as_csv(hostile_columns())), HOSTILE[-1])
    expect(page.locator("[data-table-column] label")).to_have_text(HOSTILE)
    expect(page.get_by_role("cell", name="<b>&amp;").first).to_be_visible()
    page.get_by_label("Kind of __proto__").select_option("text")
    wait_ready(page)
    assert settings_of(page)["read.kinds"] == '{"__proto__":"text"}'
    in_list(page)
    expect(page.get_by_role("dialog").locator("[aria-current] strong")).to_have_text(name)
    expect(page.locator("#app :is(img, script)")).to_have_count(0)
    page.keyboard.press("Escape")
