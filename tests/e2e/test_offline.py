"""After one visit the site needs no network, and a new release never mixes with the old."""

import io
import json
import shutil
from contextlib import ExitStack, contextmanager

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, opened, settings_of, wait_ready
from tests.support.checkout import build_variant
from tests.support.editor import press_run
from tests.support.own_files import as_csv, customers
from tests.support.own_pages import exported, in_list, pick, press, rows_of, upload
from tests.support.pointing import spot
from tooling.browser import installed_chromium
from tooling.paths import PACKAGE, WEB
from tooling.server import serving

LINK = "#/play?data=moons&model=logistic"
NEW_RELEASE = "next"

# Resolves, once the look for a new release is over, with how its service worker ended up.
LOOK_FOR_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((done) => (installing.onstatechange = done));
    return installing.state;
}"""

CACHED_FILES = """async () => {
    const cache = await caches.open((await caches.keys()).find((name) => name.includes("precache")));
    return (await cache.keys()).map(({ url }) => new URL(url).pathname.replace("/pyml/", ""));
}"""


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """A build that differs in its page, its scripts and its Python."""
    changes = {
        "web/src/main.tsx": f"{(WEB / 'src/main.tsx').read_text('utf-8')}\nwindow.release = {NEW_RELEASE!r};",
        "pyml/__init__.py": f"{(PACKAGE / '__init__.py').read_text('utf-8')}\n# {NEW_RELEASE}",
    }
    return build_variant(tmp_path_factory.mktemp("release"), changes)


@contextmanager
def visited(browser, address):
    """A page after its first visit, with the site cached."""
    with opened(browser, address, service_workers="allow") as page:
        open_link(page, LINK)
        page.evaluate("""() => new Promise((done) => {
            navigator.serviceWorker.oncontrollerchange = () => done();
            if (navigator.serviceWorker.controller) done();
        })""")
        yield page


def deploy(release, folder):
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(release, folder)


def files_named_by_content(release):
    files = [*release.glob("assets/*.js"), *release.glob("runtime/*/*")]
    return {file.relative_to(release).as_posix() for file in files}


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("dose", "age", "cured"), *((n, n * 7 % 11, "yes" if n > 20 else "no") for n in range(40))]:
        book.active.append(row)
    book.save(content)
    return {"name": "trial.xlsx", "mimeType": "application/octet-stream", "buffer": content.getvalue()}


def test_everything_works_with_the_server_stopped(browser, site):
    with (
        ExitStack() as server,
        visited(browser, server.enter_context(serving(site, prefix="/pyml/"))) as page,
    ):
        server.close()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        open_link(page, "#/play?data=iris&model=logistic")
        assert metric(page, "accuracy") > 0.85

        page.reload()
        open_link(page, "#/play?data=penguins&model=logistic")
        assert metric(page, "accuracy") > 0.95
        page.locator("[data-tab=code]").click()
        press_run(page)
        expect(page.locator("[data-difference]")).to_contain_text("agrees with the library")
        page.locator("[data-tab=code]").click()
        page.locator("input[data-open]").set_input_files(workbook())
        page.wait_for_selector('[data-rows="40"]')
        for lesson in json.loads((site / "catalog.json").read_bytes())["lessons"][:2]:
            open_link(page, f"#/learn/{lesson['slug']}")
            expect(page.locator("[data-view]").first).to_be_attached()
        page.goto("licences.html")
        expect(page.get_by_role("heading", level=1)).to_have_text("Licences and credits")


def test_caching_waits_for_the_first_picture(browser, site_url):
    with opened(browser, site_url, service_workers="allow") as page:
        page.add_init_script("""window.registered = new Promise((done) => {
            navigator.serviceWorker.register = async () => done([
                document.documentElement.dataset.engine,
                document.querySelector("[data-view]") !== null,
            ]);
        })""")
        page.goto(LINK)
        assert page.evaluate("registered") == ["ready", True]


def test_the_site_can_be_installed_as_an_app(browser, site_url, tmp_path):
    # Chromium installs nothing from a private window, which is what an ordinary test context is.
    options = {"executable_path": installed_chromium(), "channel": "chromium"}
    with browser.browser_type.launch_persistent_context(tmp_path, **options) as context:
        page = context.new_page()
        page.goto(site_url)
        verdict = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert verdict["installabilityErrors"] == []


def test_a_new_release_is_offered_never_mixed_with_the_old_and_loses_no_project(
    browser, site, next_release, tmp_path
):
    folder = deploy(site, tmp_path / "site")
    with serving(folder, prefix="/pyml/") as address, visited(browser, address) as page:
        offer = page.get_by_role("button", name="Update")
        expect(offer).to_have_count(0)
        pick(page, upload("customers.csv", as_csv(customers())), "churn")
        deploy(next_release, folder)
        assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
        expect(offer).to_be_visible()

        # The old release still boots whole, though its files have left the server.
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        wait_ready(page)
        assert page.evaluate("window.release") is None
        before = page.url, metric(page, "accuracy")

        with page.expect_event("load"):
            offer.click()
        wait_ready(page)
        assert page.evaluate("window.release") == NEW_RELEASE
        assert (page.url, metric(page, "accuracy")) == before
        expect(offer).to_have_count(0)
        open_link(page, LINK)
        in_list(page, "Open: customers.csv")
        assert metric(page, "accuracy") == before[1]


def test_a_tab_works_on_after_another_updates_and_its_release_is_deleted_after_it(
    browser, site, next_release, tmp_path
):
    folder = deploy(site, tmp_path / "site")
    with (
        ExitStack() as server,
        visited(browser, server.enter_context(serving(folder, prefix="/pyml/"))) as first,
    ):
        second = first.context.new_page()
        open_link(second, "#/play?data=drawn&model=tree&split.test=0&view.frame=-3,3,-3,3")
        deploy(next_release, folder)
        assert first.evaluate(LOOK_FOR_UPDATE) == "installed"
        with first.expect_event("load"):
            first.get_by_role("button", name="Update").click()
        wait_ready(first)
        assert (first.evaluate("window.release"), second.evaluate("window.release")) == (NEW_RELEASE, None)
        server.close()
        first.context.new_cdp_session(first).send("Network.clearBrowserCache")

        # Saving and exporting load scripts, and a new worker loads Python's files, that it has not used yet.
        for share in (0.3, 0.5):
            second.mouse.click(*spot(second.locator("[data-drawing]"), share, share))
            wait_ready(second)
        expect(second.get_by_text("Saved in Projects")).to_be_visible()
        project = json.loads(exported(second, "project", tmp_path).read_bytes())
        assert project["settings"]["data.points"] == settings_of(second)["data.points"]
        old_files = files_named_by_content(site) - files_named_by_content(next_release)
        assert {name.partition("/")[0] for name in old_files} == {"assets", "runtime"}
        fetch_all = "(names) => Promise.all(names.map(async (name) => (await fetch(name)).ok))"
        assert all(second.evaluate(fetch_all, list(old_files)))

        # Update comes before the last point has reached the address or the disk.
        x, y = spot(second.locator("[data-drawing]"), 0.7, 0.7)
        second.evaluate("""() => addEventListener("pointerdown", () => setTimeout(() => {
            document.querySelector("button[title^='A new release']").click();
        }), { capture: true, once: true })""")
        with second.expect_event("load"):
            second.mouse.click(x, y)
        wait_ready(second)
        assert (second.evaluate("window.release"), rows_of(second)) == (NEW_RELEASE, 3)
        in_list(first)
        press(first, "Open: Drawing")
        assert rows_of(first) == 3

        for _ in range(200):
            if not old_files & set(first.evaluate(CACHED_FILES)):
                break
            first.wait_for_timeout(100)
        cached = set(first.evaluate(CACHED_FILES))
        assert (old_files & cached, files_named_by_content(next_release) - cached) == (set(), set())


def test_a_half_deployed_release_is_not_taken(browser, site, next_release, tmp_path):
    folder = deploy(site, tmp_path / "site")
    with serving(folder, prefix="/pyml/") as address, visited(browser, address) as page:
        deploy(next_release, folder)
        shutil.copyfile(site / "index.html", folder / "index.html")
        assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
        expect(page.get_by_role("button", name="Update")).to_have_count(0)
