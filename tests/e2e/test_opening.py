"""Opening a file of one's own, by picking, dropping and pasting, and modelling it."""

import io
from urllib.parse import unquote, urlencode

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.own_files import as_csv, customers, opened_as
from tests.support.own_pages import choose, exported, native_score, pick, press, rows_of, upload
from tests.support.tables import xlsx

CUSTOMERS = as_csv(customers())
DRAGGED = """([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
}"""
WATCH_STATUS = """() => {
    const said = [];
    const statuses = () => [...document.querySelectorAll("[role=status]")];
    const note = () => said.push(...statuses().map((status) => status.textContent));
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
    return said;
}"""
PASTE = """(clipboardData) =>
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }))"""


@pytest.fixture
def page(shared_page):
    open_link(shared_page, "#/play")
    return shared_page


def test_the_titanic_file_trains_as_it_does_natively(page, reference_data):
    path = reference_data / "titanic.csv"
    pick(page, path, "Survived")
    assert rows_of(page) == 891
    assert metric(page, "accuracy") == native_score(page, path.read_bytes()) > 0.75
    expect(page.locator('[data-warning="id_column"]')).to_contain_text("PassengerId")


@pytest.mark.parametrize(
    ("model", "target", "score"), [("kmeans", "churn", "accuracy"), ("logistic", "spend", "r2")]
)
def test_choosing_a_target_trains_a_model_that_suits_it(page, model, target, score):
    open_link(page, f"#/play?model={model}")
    pick(page, upload("customers.csv", CUSTOMERS), target)
    assert metric(page, score) == pytest.approx(native_score(page, CUSTOMERS))
    choose(page, "select[data-target]", "")
    expect(page.locator("[data-metric=silhouette]")).to_be_visible()


def test_a_file_can_be_dropped_on_any_part_of_the_workspace(page):
    dragged = {"dataTransfer": page.evaluate_handle(DRAGGED, ["dropped.csv", CUSTOMERS.decode()])}
    page.locator(".scores").dispatch_event("dragover", dragged)
    expect(page.get_by_text("Drop the file to open it")).to_be_visible()
    page.locator(".scores").dispatch_event("drop", dragged)
    wait_ready(page)
    assert (rows_of(page), settings_of(page)["data.name"]) == (160, "dropped.csv")
    expect(page.get_by_text("Drop the file to open it")).to_have_count(0)


def test_cells_and_files_can_be_pasted_except_into_a_field(page, tmp_path):
    cells = as_csv(customers(40), "\t").decode().replace("\r", "")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", cells)
    page.locator("[data-param='data.n']").press("ControlOrMeta+v")
    wait_ready(page)
    assert "data.file" not in settings_of(page)

    open_link(page, "#/play")
    page.locator("[data-source=moons]").press("ControlOrMeta+v")
    expect(page.locator('[data-rows="40"]')).to_be_visible()
    assert exported(page, "data", tmp_path).read_text() == cells

    page.evaluate(PASTE, page.evaluate_handle(DRAGGED, ["copied.csv", CUSTOMERS.decode()]))
    expect(page.locator('[data-rows="160"]')).to_be_visible()


def test_a_failed_open_says_why_and_leaves_the_work_as_it_was(page, tmp_path):
    pick(page, upload("customers.csv", CUSTOMERS), "churn")
    before = page.url, metric(page, "accuracy")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(100_000_001)
    for file, cause in [
        (tmp_path / "huge.csv", "It has 101 MB, and the limit is 100 MB"),
        (upload("scan.csv", b"%PDF-1.7"), "a PDF document"),
        (upload("empty.csv", b""), "empty.csv was not opened"),
        (upload("list.json", b"[1, 2]"), "not a project"),
    ]:
        pick(page, file)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        assert (page.url, metric(page, "accuracy")) == before
    press(page, "Dismiss")
    choose(page, "[data-param=model]", "logistic")
    assert metric(page, "accuracy") == native_score(page, CUSTOMERS)


def test_a_refusal_offers_the_ways_to_read_the_file(page):
    text = "town,size\n" + "Köln,1\nMünchen,2\n" * 10 + "Ulm,3,4\nBonn,5\n"
    pick(page, upload("towns.csv", text.encode("cp1252")))
    page.get_by_role("alert").get_by_label("Encoding").select_option(index=2)
    press(page, "Skip 1 line", page.get_by_role("alert"))
    assert rows_of(page) == 21
    assert {"read.encoding": '"cp1252"', "read.skip_lines": "[22]"}.items() <= settings_of(page).items()
    press(page, "See the table")
    expect(page.get_by_role("cell", name="München").first).to_be_visible()


def test_a_workbook_has_a_menu_of_sheets(page):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for title, header, count in [("Spring", ("dose", "cured"), 30), ("2024", ("age", "left"), 12)]:
        sheet = book.create_sheet(title)
        for row in [header, *((n * 1.5, "yes" if n > 5 else "no") for n in range(count))]:
            sheet.append(row)
    book.save(content)
    pick(page, upload("trial.xlsx", content.getvalue()), "cured")
    assert rows_of(page) == 30
    choose(page, "[data-param='read.sheet']", '"2024"')
    assert rows_of(page) == 12
    expect(page.locator("select[data-target] option")).to_have_text(["Choose a column…", "age", "left"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_page_says_when_a_sheet_is_loading(page):
    said = page.evaluate_handle(WATCH_STATUS)
    rows = [["dose", "cured"], *([n * 1.5, "yes" if n > 5 else "no"] for n in range(30))]
    pick(page, upload("doses.xlsx", xlsx({"Spring": rows, "Autumn": rows[:13]})), "cured")
    assert "Loading the sheet of doses.xlsx…" in said.evaluate("said => said.join()")
    said.evaluate("said => said.splice(0)")
    choose(page, "[data-param='read.sheet']", '"Autumn"')
    assert rows_of(page) == 12
    assert "Loading the sheet…" in said.evaluate("said => said.join()")
    expect(page.get_by_text("Loading the sheet")).to_have_count(0)


def test_a_long_read_can_be_stopped(page, tmp_path):
    (tmp_path / "long.csv").write_text("".join(f"{n}.5,{n % 97}%,x{n},{n % 7},{n}\n" for n in range(490_000)))
    before = page.url, metric(page, "accuracy")
    page.locator("input[data-open]").set_input_files(tmp_path / "long.csv")
    expect(page.get_by_text("Reading long.csv")).to_be_visible()
    page.wait_for_function("() => document.querySelector('.working progress')?.value > 0")
    press(page, "Stop")
    expect(page.get_by_text("Stopped opening long.csv")).to_be_visible()
    assert (page.url, metric(page, "accuracy")) == before
    press(page, "Dismiss")


def test_a_link_carries_no_rows_and_asks_for_its_file(page):
    pick(page, upload("customers.csv", CUSTOMERS), "churn")
    assert set(settings_of(page)) == {
        "data",
        "data.file",
        "data.name",
        "data.target",
        "model",
        "project",
        "v",
    }
    assert "Basic" not in unquote(page.url)

    for seed, is_same in [(11, True), (12, False)]:
        # This page has never seen these files, as if the link came from another device.
        original = as_csv(customers(seed=seed))
        link = opened_as(original, "churn", model="knn", n_neighbors="9", **{"read.missing": "18"})
        open_link(page, f"#/play?{urlencode(link)}")
        expect(page.get_by_role("alert")).to_contain_text("This link needs rows.csv")
        given = original if is_same else as_csv(customers(90, seed))
        page.locator("input[data-supply]").set_input_files(upload("renamed.csv", given))
        wait_ready(page)
        assert all(settings_of(page)[key] == link[key] for key in link.keys() - {"data.file", "data.name"})
        assert metric(page, "accuracy") == native_score(page, given)
        expect(page.get_by_text("its content differs")).to_have_count(0 if is_same else 1)
    press(page, "Dismiss")


def test_a_link_whose_way_of_reading_fails_on_the_given_file_keeps_its_other_settings(page):
    link = opened_as(as_csv(customers(seed=13)), "churn", model="knn", **{"read.sheet": "Spring"})
    open_link(page, f"#/play?{urlencode(link)}")
    pick(page, upload("rows.csv", as_csv(customers(seed=13))))
    press(page, "Undo my reading choices")
    assert link.items() - settings_of(page).items() == {("read.sheet", "Spring")}
    assert rows_of(page) == 160


def test_the_task_the_split_and_the_preparation_can_be_chosen(page):
    content = as_csv(customers() | {"stars": [index * 7 % 5 for index in range(160)]})
    pick(page, upload("customers.csv", content), "stars")
    choose(page, "[data-param='data.task']", "regression")
    assert metric(page, "r2") == pytest.approx(native_score(page, content))

    choose(page, "select[data-target]", "churn")
    expect(page.get_by_text("7 rows without churn: left out.")).to_be_visible()
    page.get_by_text("Split, seed and preparation").click()
    expect(page.locator("[data-param='split.by'] :checked")).to_have_text("At random, stratified")
    for method, column in [("group", "shop"), ("time", "joined")]:
        choose(page, "[data-param='split.by']", method)
        choose(page, "[data-param='split.column']", column)
        assert metric(page, "accuracy") == native_score(page, content)
    page.locator("[data-param='prep.select']").fill("4")
    page.locator("[data-param='prep.pca']").fill("2")
    wait_ready(page)
    assert {"prep.select": "4", "prep.pca": "2", "split.by": "time"}.items() <= settings_of(page).items()
    assert metric(page, "accuracy") == native_score(page, content)
    page.get_by_text("Split, seed and preparation").click()


def test_a_method_of_pairs_offers_a_sample_and_labels_it(page):
    pick(page, upload("many.csv", as_csv({"x": [n % 101 / 7 for n in range(10_500)]})))
    choose(page, "[data-param=model]", "lof")
    expect(page.get_by_text("compares every row with every other")).to_be_visible()
    press(page, "Use a sample of 10,000 rows")
    expect(page.locator("[data-rows]")).to_contain_text("Sample: 10,000 of 10,500 rows")
    expect(page.get_by_text("This uses a random sample of 10,000 of the 10,500 rows.")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("button", name="Use every row")).to_be_visible()


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "target", "model", "score", "floor", "rows"),
    [
        ("adult.csv", "income", "logistic", "accuracy", 0.84, 32_561),
        ("adult.csv", "income", "forest", "accuracy", 0.84, 32_561),
        ("diamonds.csv", "price", "forest", "r2", 0.97, 53_940),
    ],
)
def test_large_files_train_on_every_row_while_the_page_responds(
    page, reference_data, name, target, model, score, floor, rows
):
    open_link(page, f"#/play?model={model}")
    pick(page, reference_data / name)
    page.locator("select[data-target]").select_option(target)
    # The fit is under way, and has no score yet, when the page acts on a key.
    page.wait_for_function("() => document.querySelector('.working progress')?.value > 0")
    page.get_by_role("button", name="Theme").press("Enter")
    expect(page.locator("html[data-engine=busy][data-theme=dark]")).to_be_attached()
    page.get_by_role("button", name="Theme").press("Enter")
    page.evaluate("localStorage.clear()")
    page.wait_for_selector("html[data-engine=ready]", state="attached", timeout=600_000)
    assert metric(page, score) >= floor
    expect(page.locator("[data-rows]")).to_have_text(f"{rows:,} rows × {10 if target == 'price' else 15}")
