"""Projects save themselves, and last through whatever happens to a tab."""

import json
import random
from contextlib import suppress
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.editor import press_run
from tests.support.own_files import as_csv, customers, opened_as
from tests.support.own_pages import (
    add_settings,
    choose,
    downloaded,
    exported,
    in_list,
    native_score,
    pick,
    press,
    rows_of,
    upload,
)
from tests.support.sandbox import textbook_source
from tests.support.tables import xlsx
from tooling.paths import ROOT

CUSTOMERS = as_csv(customers())
VERSION_1 = ROOT / "tests" / "pyml" / "workbench" / "fixtures" / "version1"

# Empties the store and writes `records` to it, if they are given. Returns its keys.
STORE = """(records) => new Promise((done) => {
    const opening = indexedDB.open("pyml");
    opening.onupgradeneeded = () => opening.result.createObjectStore("projects");
    opening.onsuccess = () => {
        const store = opening.result.transaction("projects", "readwrite").objectStore("projects");
        if (records) store.clear();
        for (const [key, value] of Object.entries(records ?? {}))
            store.put(key.startsWith("file:") ? new TextEncoder().encode(value) : value, key);
        const keys = store.getAllKeys();
        store.transaction.oncomplete = () => done(keys.result);
    };
})"""


@pytest.fixture
def emptied(shared_page):
    open_link(shared_page, "#/play")
    shared_page.evaluate(STORE, {})
    return shared_page


def listed(page):
    in_list(page)
    names = page.locator("[data-project] strong").all_inner_texts()
    page.keyboard.press("Escape")
    return names


def test_two_tabs_lose_no_work_and_a_project_outlasts_a_killed_tab(page):
    open_link(page, "#/play?model=naive_bayes")
    pick(page, upload("customers.csv", CUSTOMERS), "churn")
    second = page.context.new_page()
    open_link(second, page.url)
    assert metric(second, "accuracy") == metric(page, "accuracy")

    for name in ("Compare", "Pin this run", "Compare"):
        press(page, name)
    choose(page, "[data-param=model]", "knn")
    before = settings_of(page), metric(page, "accuracy")
    assert "compare.runs" in before[0]
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://kill")

    choose(second, "[data-param=model]", "logistic")
    expect(second.get_by_text("Both are kept")).to_be_visible()
    in_list(second, "Open: customers.csv")
    assert (settings_of(second), metric(second, "accuracy")) == before
    in_list(second, "Open: customers.csv (2)")
    assert settings_of(second)["model"] == "logistic"

    third = second.context.new_page()
    third.goto("#/play")
    third.get_by_role("button", name="Projects").click()
    for name in ("Delete", "Delete for good"):
        third.get_by_role("button", name=f"{name}: customers.csv (2)").click()
    expect(second.locator("[data-project-name]")).to_contain_text("Not saved")


def test_going_back_overwrites_nothing(emptied):
    page = emptied
    pick(page, upload("customers.csv", CUSTOMERS), "churn")
    latest = settings_of(page)
    page.go_back()
    page.go_back()
    wait_ready(page)
    in_list(page, "Open: customers.csv")
    assert settings_of(page) == latest


def test_a_drawing_is_a_project(emptied):
    page = emptied
    page.locator("[data-source=drawn]").click()
    wait_ready(page)
    assert listed(page) == []
    box = page.locator(".stage .sheet").bounding_box()
    for share in (0.4, 0.5, 0.6):
        page.mouse.click(box["x"] + share * box["width"], box["y"] + share * box["height"])
        wait_ready(page)
    open_link(page, "#/play")
    assert listed(page) == ["Drawing"]
    in_list(page, "Open: Drawing")
    assert rows_of(page) == 3

    drawing = settings_of(page)
    for source in ("moons", "circles", "drawn"):
        page.locator(f"[data-source={source}]").click()
    assert (settings_of(page), listed(page)) == (drawing, ["Drawing"])
    page.locator("[data-source=moons]").click()
    in_list(page, "Delete: Drawing", "Delete for good: Drawing", "Close")
    page.locator("[data-source=drawn]").click()
    assert "data.points" not in settings_of(page)


def test_the_choices_for_a_sheet_come_back_with_it(emptied):
    page = emptied
    doses = [["dose", "age", "ward", "cost"], *([n, n * 7 % 11, n % 3, n * 2.5] for n in range(30))]
    notes = [["note", "urgent"], *([n, "yes" if n > 5 else "no"] for n in range(12))]
    pick(page, upload("trial.xlsx", xlsx({"Doses": doses, "Notes": notes, "About": [["A trial"]]})), "cost")
    choose(page, "[data-param=model]", "ridge")
    add_settings(page, urlencode({"data.drop": '["age"]', "read.kinds": '{"ward":"category"}'}))
    before = settings_of(page), metric(page, "r2")

    choose(page, "[data-param='read.sheet']", '"Notes"')
    choose(page, "select[data-target]", "urgent")
    open_link(page, "#/play")
    in_list(page, "Open: trial.xlsx")
    choose(page, "[data-param='read.sheet']", '"Doses"')
    assert (settings_of(page).items() >= before[0].items(), metric(page, "r2")) == (True, before[1])
    choose(page, "[data-param='read.sheet']", '"Notes"')
    assert (settings_of(page)["data.target"], rows_of(page)) == ("urgent", 12)

    # A sheet that holds no table has its own menu and button, in the message.
    choose(page, "[data-param='read.sheet']", '"About"')
    press(page, "Undo my reading choices")
    assert (settings_of(page)["data.target"], rows_of(page)) == ("urgent", 12)
    choose(page, "[data-param='read.sheet']", '"About"')
    choose(page, "[role=alert] [data-param='read.sheet']", '"Doses"')
    assert (settings_of(page).items() >= before[0].items(), metric(page, "r2")) == (True, before[1])


def test_a_file_that_was_not_opened_is_forgotten_with_the_next_link_or_data(emptied):
    page = emptied
    for move_on in (lambda: open_link(page, "#/play?model=knn"), page.locator("[data-source=circles]").click):
        pick(page, upload("empty.csv", b""))
        expect(page.get_by_text("empty.csv was not opened")).to_be_visible()
        move_on()
        expect(page.get_by_text("was not opened")).to_have_count(0)


def test_a_project_is_renamed_exported_deleted_and_imported(emptied, tmp_path):
    page = emptied
    pick(page, upload("customers.csv", CUSTOMERS), "churn")
    before = metric(page, "accuracy")
    in_list(page, "Rename: customers.csv")
    page.get_by_label("Name", exact=True).fill("Churn study")
    press(page, "Save")
    file = downloaded(page, page.get_by_role("button", name="Export: Churn study"), tmp_path)
    assert file.name == "Churn-study-project.json"
    page.keyboard.press("Escape")
    expect(page.locator("[data-project-name]")).to_have_text("Churn studySaved in Projects")
    assert exported(page, "project", tmp_path) == file
    in_list(page, "Continue in a copy")

    in_list(page, "Delete: Churn study", "Delete for good: Churn study")
    assert [key.partition(":")[0] for key in page.evaluate(STORE)] == ["file", "project"]
    for name in ("Delete: Churn study (2)", "Delete for good: Churn study (2)"):
        press(page, name)
    assert (page.evaluate(STORE), settings_of(page)) == ([], {})
    page.go_back()
    expect(page.locator("[data-project-name]")).to_have_text("customers.csvNot saved")
    page.go_forward()
    wait_ready(page)

    page.locator("input[data-import]").set_input_files(file)
    wait_ready(page)
    assert (metric(page, "accuracy"), listed(page)) == (before, ["Churn study"])
    assert len(page.evaluate(STORE)) == 2


def test_the_project_file_of_version_1_opens_and_others_are_explained(emptied):
    page, text = emptied, (VERSION_1 / "project.json").read_bytes()
    for content, cause in [
        (json.dumps(json.loads(text) | {"version": 2}).encode(), "has version 2"),
        (text[:-40], "is damaged"),
    ]:
        pick(page, upload("project.json", content))
        expect(page.get_by_role("alert")).to_contain_text(cause)
    assert page.evaluate(STORE) == []
    pick(page, VERSION_1 / "project.json")
    assert (rows_of(page), listed(page)) == (40, ["Ripeness"])
    assert metric(page, "accuracy") == 1


def test_a_stored_project_of_version_1_opens_and_others_are_explained(emptied):
    page, records = emptied, json.loads((VERSION_1 / "stored.json").read_bytes())
    others = {"project:newer": {"version": 2, "name": "Later"}, "project:damaged": {"version": 1, "name": 3}}
    page.evaluate(STORE, records | others)
    in_list(page)
    expect(page.locator("[data-project=newer]")).to_contain_text("A newer release of pyml saved it")
    expect(page.locator("[data-project=damaged]")).to_contain_text("It is damaged")
    for name in ("Delete: Unknown project", "Delete for good: Unknown project", "Open: Weights"):
        press(page, name)
    assert (rows_of(page), metric(page, "r2")) == (12, pytest.approx(1))
    assert page.evaluate(STORE) == sorted([*records, "project:newer"])


def test_a_damaged_stored_file_is_asked_for_again(emptied):
    page, content = emptied, as_csv(customers(seed=21))
    settings = opened_as(content, "churn")
    project = {"version": 1, "name": "Hurt", "saved": 0, "settings": settings}
    page.evaluate(STORE, {"project:hurt": project, f"file:{settings['data.file']}": "a,b\n1,2\n"})
    in_list(page, "Open: Hurt")
    expect(page.get_by_role("alert")).to_contain_text("needs rows.csv")
    pick(page, upload("rows.csv", content))
    assert (metric(page, "accuracy"), listed(page)) == (native_score(page, content), ["Hurt"])


def test_a_full_disk_is_reported_and_the_work_goes_on(page, site_url, tmp_path):
    origin, devtools = {"origin": site_url.removesuffix("/pyml/")}, page.context.new_cdp_session(page)
    page.goto("#/play")
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 50_000})
    noise = random.Random(0)
    content = as_csv({"a": [noise.random() for _ in range(9000)], "b": ["yes", "no", "no"] * 3000})
    pick(page, upload("noise.csv", content))
    expect(page.get_by_role("alert")).to_contain_text("This project is not saved. The disk is full")
    assert (rows_of(page), page.evaluate(STORE)) == (9000, [])
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    assert json.loads(exported(page, "project", tmp_path).read_bytes())["name"] == "noise.csv"

    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    wait_ready(page)

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    press(page, "Try again")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert listed(page) == ["noise.csv"]


def test_persistent_storage_is_asked_for_and_the_answer_is_shown(page):
    page.add_init_script("""const persist = navigator.storage.persist.bind(navigator.storage);
        navigator.storage.persist = () => (window.asked = persist());""")
    open_link(page, "#/play")
    assert page.evaluate("window.asked") is None
    in_list(page, "Save this screen as a project")
    assert page.evaluate("window.asked") is False
    in_list(page)
    expect(page.locator("[data-persistent]")).to_contain_text("has not granted")
    press(page, "Close")

    devtools = page.context.new_cdp_session(page)
    context = devtools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    devtools.send(
        "Browser.grantPermissions", {"permissions": ["durableStorage"], "browserContextId": context}
    )
    in_list(page)
    expect(page.locator("[data-persistent]")).to_contain_text("has granted")


def test_code_in_a_project_file_waits_for_run(emptied, tmp_path):
    page, code = emptied, f"print('it ran')\n{textbook_source('naive_bayes')}"
    open_link(page, "#/play?model=naive_bayes")
    pick(page, upload("customers.csv", CUSTOMERS), "churn")
    add_settings(page, urlencode({"view.tab": "code", "code.naive_bayes": code}))
    file = exported(page, "project", tmp_path)
    open_link(page, "#/play")
    page.evaluate(STORE, {})

    pick(page, file)
    expect(page.get_by_text("It runs only when you press Run")).to_be_visible()
    expect(page.locator("[data-output]")).to_have_count(0)
    press_run(page)
    expect(page.locator("[data-output]")).to_contain_text("it ran")
    page.evaluate("localStorage.clear()")
