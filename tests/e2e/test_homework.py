"""Homework the whole way: a teacher sets it, students hand it in, and the teacher marks the files."""

import csv
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import open_link, wait_ready
from tests.support.editor import type_code
from tests.support.sandbox import textbook_source

RIGHT_OPTION = "Its recall was 1"


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()
    wait_ready(page)


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def start_as(page, name):
    page.get_by_label("Your name or id").fill(name)
    press(page, "Start")


def write_lab(page, source):
    press(page, "Start the lab", "link")
    type_code(page, source)
    press(page, "Week 3 <b>", "link")


def test_homework_is_set_handed_in_and_marked_beside_a_damaged_file_and_an_endless_loop(shared_page):
    page = shared_page
    open_link(page, "#/learn")
    press(page, "Set homework", "link")
    page.locator("[data-lesson=classification-metrics] summary").click()
    for pick in ("f1", "perfect-recall", "tree"):
        page.locator(f"[data-pick={pick}]").check()
    page.get_by_label("Title").fill("Week 3 <b>")
    link = page.get_by_label("Link for students").input_value()
    assert link.endswith("/homework/do?title=Week+3+%3Cb%3E&questions=f1,perfect-recall&labs=tree&version=1")

    open_link(page, link)
    start_as(page, "Zoë Ång")
    frauds, alerts, hits = map(int, page.locator("[data-item=f1] [data-fill]").all_inner_texts())
    answer = page.get_by_label("Your answer to question 1")
    answer.fill(f"{2 * hits}/{frauds + alerts}")
    press(page, RIGHT_OPTION)
    write_lab(page, textbook_source("tree"))
    expect(page.locator("[data-verdict]")).to_have_count(0)
    assert page.evaluate("localStorage.getItem('pyml-code/lab/tree')") is None

    # The next student on this device starts with nothing.
    press(page, "Change name")
    start_as(page, "=Ben")
    expect(answer).to_have_value("")
    write_lab(page, "while True: pass")
    _, endless = downloaded(page, "Download my submission")
    expect(page.get_by_text("Question 1 has no answer.")).to_be_visible()
    press(page, "Change name")
    start_as(page, "ZOË  ÅNG")
    expect(page.get_by_role("button", name=RIGHT_OPTION)).to_have_attribute("aria-pressed", "true")
    name, good = downloaded(page, "Download my submission")
    assert name == "Week-3-b-ZOË-ÅNG.json"

    def add(**files):
        given = [{"name": name, "mimeType": "text/plain", "buffer": file} for name, file in files.items()]
        page.locator("[data-submissions]").set_input_files(given)
        wait_ready(page)

    open_link(page, "#/learn/homework/mark")
    page.get_by_label("Link of the homework").fill(link)
    press(page, "Open")
    add(good=good, damaged=good[:300])
    expect(page.locator("[data-file=good] [data-points]")).to_have_text(["1", "1", ""])
    press(page, "Run the code of 1 file")
    expect(page.locator("[data-file=good] [data-total]")).to_have_text("5")
    press(page, "ZOË ÅNG")
    expect(page.locator("[data-file=good] [data-source]")).to_contain_text("def gini")

    add(endless=endless)
    page.get_by_role("button", name="Run the code of 1 file").click()
    press(page, "Stop")
    expect(page.get_by_text("Checking stopped after 0 of 1 files.")).to_be_visible()
    page.get_by_label("Time limit").select_option("2")
    press(page, "Run the code of 1 file")
    _, table = downloaded(page, "Download CSV")
    _, ben, zoe, damaged = csv.reader(table.decode("utf-8-sig").splitlines())
    assert zoe == ["ZOË ÅNG", "good", "1", "1", "3", "5", "5", ""]
    assert ben[:7] == ["'=Ben", "endless", "0", "0", "0", "0", "5"]
    assert ben[7].startswith("Lab 1: The code was stopped after 2 s")
    assert damaged[:7] == ["", "damaged", "", "", "", "", "5"]
    assert "cut short" in damaged[7]
    page.evaluate("localStorage.clear()")
