"""From an opened file to warnings, predictions and exports that give the same numbers outside the browser."""

import json
import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import pyml
from tests.support.browser import metric, open_link, wait_ready
from tests.support.own_files import HOSTILE, as_csv, customers, from_csv, hostile_columns, printed_scores
from tests.support.own_pages import add_settings, downloaded, exported, pick
from tests.support.tables import xlsx
from tooling.paths import ROOT


def open_file(page, path, columns, target, more):
    """Open a file in the workspace, choose its target, and add `more` settings to the link."""
    path.write_bytes(as_csv(columns))
    open_link(page, "#/play")
    pick(page, path, target)
    add_settings(page, more)


def natively(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    line = [sys.executable, *arguments]
    return subprocess.run(line, cwd=folder, env=environment, check=True, capture_output=True).stdout


def test_the_script_and_the_model_repeat_the_screen_natively(shared_page, tmp_path):
    page, options = shared_page, ["n_estimators=10", "data.sample=150", "seed=2"]
    open_file(page, tmp_path / "customers.csv", customers(), "churn", "&".join(["model=forest", *options]))
    on_screen = metric(page, "accuracy")
    script, model = exported(page, "script", tmp_path), exported(page, "model", tmp_path)

    page.reload()
    wait_ready(page)
    assert metric(page, "accuracy") == on_screen
    page.locator('[data-tab="predict"]').click()
    new = customers(30, seed=1)
    new["plan"][0] = "Unheard of"
    (tmp_path / "new.csv").write_bytes(as_csv({name.upper(): new[name] for name in list(new)[-2::-1]}))
    page.locator("[data-predict-file]").set_input_files(tmp_path / "new.csv")
    expect(page.locator("[data-predictions]")).to_contain_text("never seen 'Unheard of'")
    rows = from_csv(downloaded(page, page.get_by_role("button", name="Download CSV"), tmp_path).read_bytes())

    link = page.url
    for field in page.locator("[data-column]").all():
        field.fill(str(new[field.get_attribute("data-column")][3]))
    wait_ready(page)
    expect(page.locator("[data-prediction]")).to_have_attribute("data-prediction", rows[3]["prediction"])
    assert page.url == link

    assert printed_scores(natively(tmp_path, script).decode())["test accuracy"] == on_screen
    assert pyml.load(model).predict(pyml.read_table(as_csv(new))).tolist() == [
        row["prediction"] for row in rows
    ]
    by_command = from_csv(natively(tmp_path, "-m", "pyml", "predict", model, "new.csv"))
    for own, other in zip(rows, by_command, strict=True):
        assert float(own["probability_yes"]) == pytest.approx(float(other["probability_yes"]))
    fit = ["fit", "customers.csv", "--target=churn", "--model=forest", "--json"]
    fitted = natively(tmp_path, "-m", "pyml", *fit, *(f"--set={option}" for option in options))
    assert json.loads(fitted)["scores"]["test"]["accuracy"] == on_screen


def test_the_report_is_one_file_in_which_names_stay_text(shared_page, tmp_path):
    open_file(shared_page, tmp_path / "odd.csv", hostile_columns(), HOSTILE[-1], "model=tree")
    on_screen = metric(shared_page, "accuracy")
    html = exported(shared_page, "report", tmp_path).read_text("utf-8")
    with shared_page.context.new_page() as report:
        report.set_content(html)
        expect(report.locator("script, img, b, link, parsererror")).to_have_count(0)
        assert {*HOSTILE, f"{on_screen:.4f}"} <= set(report.locator("td").all_text_contents())
        assert report.locator("figure > svg").count() >= 3
        first = report.locator("#side figure > svg").first
        expect(first).to_contain_text("<img src=x onerror=alert(1)>")
        points = first.locator("path").evaluate_all("paths => paths.map((path) => path.getAttribute('d'))")
        assert "".join(points).count("M") > 100


def test_several_warnings_leave_room_for_the_picture_and_one_click_cures(shared_page, tmp_path):
    page, columns = shared_page, customers(100)
    columns["churn"] = ["yes" if index % 14 == 0 else "no" for index in range(100)]
    columns["refund"] = [{"yes": "paid", "no": "not due"}[label] for label in columns["churn"]]
    open_file(page, tmp_path / "leaky.csv", columns, "churn", "model=logistic")
    for kind in ("leak", "imbalance", "small_test_set", "id_column"):
        expect(page.locator(f'[data-warning="{kind}"]')).to_be_attached()
    expect(page.locator("[data-view]").first).to_be_in_viewport(ratio=0.95)
    page.locator('[data-warning="imbalance"] [aria-expanded]').press("Enter")
    expect(page.get_by_text("The class 'yes' has only 8 examples")).to_be_visible()
    page.locator('[data-warning="leak"]').get_by_role("button", name="Leave it out").click()
    wait_ready(page)
    expect(page.locator('[data-warning="leak"]')).to_have_count(0)
    expect(page.get_by_text("Left out by choice: refund.")).to_be_visible()


def test_a_file_to_predict_has_its_own_sheet_and_reading(shared_page, tmp_path):
    page, book = shared_page, tmp_path / "book.xlsx"
    history = [["x", "y"], *([n + 0.5, 2 * n + 1] for n in range(40))]
    book.write_bytes(xlsx({"History": history, "Next": [["x", "who"], [100, "Ada"], [200, "Bo"]]}))
    open_link(page, "#/play")
    pick(page, book, "y")
    add_settings(page, "model=linear&view.tab=predict")
    link, panel = page.url, page.get_by_role("region", name="Predict a file")
    page.locator("[data-predict-file]").set_input_files(book)
    expect(panel).to_contain_text("sheet History: Predictions for 40 rows")
    panel.get_by_label("Sheet", exact=True).select_option(label="Next")
    expect(panel).to_contain_text("sheet Next: Predictions for 2 rows")
    expect(panel.get_by_role("cell", name="400")).to_be_visible()

    (tmp_path / "new.csv").write_text("x|who\n7|Ada\n8|Bo\n")
    page.locator("[data-predict-file]").set_input_files(tmp_path / "new.csv")
    expect(panel).to_contain_text("new.csv: Predictions for 2 rows")
    panel.get_by_label("Separator").select_option(label="None")
    expect(panel.get_by_role("alert")).to_contain_text("no column 'x'")
    panel.get_by_label("Separator", exact=True).select_option(label="Vertical bar")
    expect(panel.get_by_role("cell", name="16")).to_be_visible()
    assert page.url == link


def test_what_cannot_be_predicted_or_exported_says_why(shared_page):
    page = shared_page
    open_link(page, "#/play?data=iris&view.tab=predict")
    page.locator("[data-column]").first.fill("long")
    expect(page.get_by_role("alert")).to_contain_text("needs a number, not 'long'")
    page.get_by_role("region", name="Predict one row").get_by_role("button", name="Reset").click()
    short = {"name": "short.csv", "mimeType": "text/csv", "buffer": b"height,mass\n1,2\n3,4\n"}
    page.locator("[data-predict-file]").set_input_files(short)
    expect(page.get_by_role("region", name="Predict a file").get_by_role("alert")).to_contain_text(
        "no column"
    )

    open_link(page, "#/play?data=iris&model=ridge")
    page.locator("summary", has_text="Export").click()
    page.locator('[data-export="model"]').click()
    expect(page.locator(".export-fault")).to_contain_text("Nothing was exported. Ridge predicts numbers")
    # The message must not cover the menu at the next try.
    page.locator("summary", has_text="Export").click()
    page.locator('[data-export="model"]').click()
    page.get_by_role("button", name="Dismiss").click()
