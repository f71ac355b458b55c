"""Sentence vectors in the page: the estimate, the download, Stop, and keeping both for use offline."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.e2e.test_offline import visited
from tests.support.browser import metric, wait_ready
from tests.support.own_files import as_csv
from tests.support.own_pages import add_settings, native_score, pick, press, upload
from tooling.server import serving

GOOD = ["great", "lovely", "wonderful", "excellent", "superb", "brilliant", "perfect", "delightful"]
BAD = ["awful", "terrible", "dreadful", "horrible", "poor", "dull", "boring", "bad"]
AS_VECTORS = f"model=logistic&prep.text=embedding&read.kinds={json.dumps({'review': 'text'})}"

# Notes every text that the page sends to a worker to be encoded.
NOTE_ENCODING = """(() => {
    window.encoded = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        if (message.method === "encode_texts") encoded.push(...JSON.parse(message.args).texts);
        post.call(this, message);
    };
})()"""


def reviews(ending="", things=("film", "story")):
    texts = [f"{word} {thing}{ending}" for word in GOOD + BAD for thing in things]
    return as_csv({"review": texts, "liked": ["yes"] * (len(texts) // 2) + ["no"] * (len(texts) // 2)})


@pytest.mark.usefixtures("encoder_folder")
def test_the_encoder_loads_on_demand_encodes_each_text_once_and_stays_offline(browser, site):
    with (
        ExitStack() as server,
        visited(browser, server.enter_context(serving(site, prefix="/pyml/"))) as page,
    ):
        assert not any("encoder" in name for name in page.evaluate("caches.keys()"))
        page.evaluate(NOTE_ENCODING)
        page.add_init_script(NOTE_ENCODING)
        pick(page, upload("reviews.csv", reviews()), "liked")
        add_settings(page, AS_VECTORS)
        assert metric(page, "accuracy") == native_score(page, reviews()) == 1
        add_settings(page, "view.tab=compare&compare.models=logistic,knn")
        assert len(page.evaluate("encoded")) == 32

        server.close()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(page.url.replace("view.tab=compare", "view.tab=predict"))
        page.reload()
        wait_ready(page)
        assert metric(page, "accuracy") == 1
        page.get_by_label("review", exact=True).fill("I adored it")
        page.wait_for_function("() => encoded.includes('I adored it')")
        wait_ready(page)
        assert not [text for text in page.evaluate("encoded") if "film" in text]
        expect(page.locator("[data-prediction]")).to_contain_text("yes")


@pytest.mark.usefixtures("encoder_folder")
def test_long_work_waits_for_a_yes_and_can_be_stopped(page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 1})")
    page.goto("#/play")
    pick(page, upload("long.csv", reviews(" and so on" * 80, ("film", "story", "cast", "end"))), "liked")
    add_settings(page, AS_VECTORS)
    expect(page.get_by_text(re.compile("64 texts takes about .* after a download of 23 MB"))).to_be_visible()
    assert not any("safetensors" in url for url in requested)
    page.get_by_role("button", name="Encode the texts").click()
    expect(page.locator("[data-doing]")).to_contain_text(re.compile(r"Encoding texts: \d+ of 64, .* left"))
    press(page, "Stop")
    expect(page.get_by_role("button", name="Run again")).to_be_visible()
    expect(page.locator("[data-doing]")).to_have_count(0)
