"""Whatever goes wrong, the page says what to do: never an endless spinner, a blank page or a traceback."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, opened, wait_ready
from tooling.server import serving

LINK = "#/play?data=moons&model=logistic"
PAST_PATIENCE_MS = 31_000


@pytest.fixture
def copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


@pytest.fixture
def page_of_copy(browser, copy):
    with serving(copy, prefix="/pyml/") as address, opened(browser, address, expected="^Console: ") as page:
        yield page


def boot_file(site, name):
    return site / json.loads((site / "runtime.json").read_text())["boot"][name]["url"]


def assert_failed(page, advice):
    expect(page.locator("html")).to_have_attribute("data-engine", "failed")
    expect(page.get_by_role("alert")).to_contain_text(advice)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert "Traceback" not in page.inner_text("body")


def assert_retry_recovers(page):
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    assert metric(page, "accuracy") > 0.7
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("name", ["loader", "wasm", "numpy"])
def test_a_missing_runtime_file(page_of_copy, copy, name):
    file = boot_file(copy, name)
    aside = file.rename(copy / "aside")
    page_of_copy.goto(LINK)
    assert_failed(page_of_copy, f"({file.name}) could not be loaded")
    aside.rename(file)
    assert_retry_recovers(page_of_copy)


@pytest.mark.parametrize("name", ["glue", "wasm", "stdlib", "pyml"])
def test_a_damaged_runtime_file(page_of_copy, copy, name):
    file = boot_file(copy, name)
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    page_of_copy.goto(LINK)
    assert_failed(page_of_copy, f"({file.name})")
    file.write_bytes(whole)
    assert_retry_recovers(page_of_copy)


@pytest.mark.parametrize("pattern", ["index-*.js", "index-*.css", "worker-*.js"])
def test_a_missing_part_of_the_page(page_of_copy, copy, pattern):
    (file,) = (copy / "assets").glob(pattern)
    aside = file.rename(copy / "aside")
    page_of_copy.goto(LINK)
    assert_failed(page_of_copy, "did not load")
    aside.rename(file)
    assert_retry_recovers(page_of_copy)


def test_a_damaged_script_of_the_page(browser, copy):
    (script,) = (copy / "assets").glob("index-*.js")
    script.write_text("function (")
    with serving(copy) as address, opened(browser, address, expected="^Uncaught") as page:
        page.goto(LINK)
        assert_failed(page, "did not load")


def test_a_boot_that_hangs(page):
    held = []
    page.clock.install()
    with page.context.route("**/*.wasm", lambda route: held.append(route)):
        page.goto(LINK)
        expect(page.locator("[data-param]").first).to_be_attached()
        expect(page.get_by_role("progressbar")).to_be_visible()
        # The bytes of the other files are signs of life, and each starts the wait again.
        while not held or page.locator("html[data-engine=loading]").count():
            page.wait_for_timeout(100)
            page.clock.fast_forward(PAST_PATIENCE_MS if held else 0)
        assert_failed(page, "taking too long")
    assert_retry_recovers(page)


@pytest.mark.console_errors("Worker is not defined")
@pytest.mark.parametrize("feature", ["WebAssembly", "Worker", "DecompressionStream"])
def test_an_old_browser(page, feature):
    page.add_init_script(f"delete window.{feature}")
    page.goto(LINK)
    assert_failed(page, "too old")
    expect(page.get_by_role("button", name="Retry")).to_have_count(0)


def test_a_browser_without_javascript(browser, site_url):
    with opened(browser, site_url, java_script_enabled=False) as page:
        page.goto(LINK)
        assert "needs JavaScript" in page.locator("noscript p").inner_text()


@pytest.mark.console_errors("file:")
def test_a_page_opened_from_disk(page, site):
    page.goto((site / "index.html").as_uri())
    assert_failed(page, "python3 build.py serve")


def test_a_worker_that_dies_without_a_word(page):
    open_link(page, LINK)
    page.workers[0].evaluate("setTimeout(close)")
    assert_failed(page, "stopped unexpectedly")
    assert_retry_recovers(page)


@pytest.mark.parametrize(
    ("link", "culprit"),
    [
        ("#/play?model=oracle", "oracle"),
        ("#/play?data=atlantis", "atlantis"),
        ("#/play?model=svm&C=plenty", "plenty"),
        ("#/play?model=knn&n_neighbors=-3", "-3"),
        ("#/play?data=moons&data.n=1e12", "“Points” must be"),
        ("#/play?v=99", "version 99"),
        ("#/play?model=%3Cimg%20src%3Dx%3E", "<img src=x>"),
        ("#/play?model=%E0%A4%A", "model"),
        ("#/nowhere", ""),
        ("#/learn/no-such-lesson", ""),
    ],
)
def test_a_nonsense_link(shared_page, link, culprit):
    shared_page.goto(link)
    alert = shared_page.get_by_role("alert")
    expect(alert).to_contain_text(culprit)
    wait_ready(shared_page)
    assert "Traceback" not in alert.inner_text()
    assert "fault of its own" not in alert.inner_text()
    open_link(shared_page, LINK)
    expect(alert).to_have_count(0)


def test_stop_ends_a_long_fit_and_the_page_goes_on(shared_page):
    shared_page.goto("#/play?data=digits&model=gradient_boosting&n_estimators=500&max_depth=6")
    shared_page.get_by_role("button", name="Stop").click()
    expect(shared_page.get_by_role("button", name="Stop")).to_have_count(0)
    expect(shared_page.get_by_role("progressbar")).to_have_count(0)
    open_link(shared_page, LINK)
    assert metric(shared_page, "accuracy") > 0.7
