"""The workspace as a user meets it."""

import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.workbench import DATA_FOR, MODELS_AND_TASKS, call


def native_score(link):
    return call("run", link).scores[0].test


def test_penguins_are_classified_as_native_pyml_does(page):
    link = "data=penguins&model=logistic"
    open_link(page, f"#/play?{link}")
    expect(page.locator("[data-view=surface] image")).to_be_visible()
    assert metric(page, "accuracy") == native_score(link) > 0.95
    assert page.locator("[data-rows]").get_attribute("data-rows") == "344"


@pytest.mark.parametrize(("model", "task"), MODELS_AND_TASKS)
def test_every_model_draws_its_pictures(shared_page, model, task):
    # Logistic regression has its standard errors only without a penalty.
    page, link = (
        shared_page,
        f"data={DATA_FOR[task]}&data.n=100&model={model}{'&C=inf' * (model == 'logistic')}",
    )
    native = call("run", link)
    open_link(page, f"#/play?{link}")
    expect(page.locator(f"[data-view={native.main.kind}] .sheet svg").first).to_be_visible()
    headline = native.scores[0]
    assert metric(page, headline.metric, "train") == pytest.approx(headline.train, abs=1e-6)
    assert page.get_by_role("region", name="Timeline").count() == (native.timeline is not None)
    for index, kind in enumerate(view.kind for view in native.views if view.place == "side"):
        if index:
            page.locator(f"[data-picture='{kind}']").click()
            wait_ready(page)
        expect(
            page.locator(
                f".outputs [data-view='{kind}'] :is(.sheet svg, table, .scrolls svg, .chart svg)"
            ).first
        ).to_be_visible()
        assert not page.get_by_role("alert").all_inner_texts()


def test_the_first_screen_fits_a_laptop(shared_page):
    open_link(shared_page, "#/play")
    overflow = "parts => parts.map((part) => part.scrollHeight - part.clientHeight)"
    assert shared_page.locator("html, .inputs, .outputs").evaluate_all(overflow) == [0, 0, 0]


def test_a_control_shows_only_if_the_features_hold_what_it_needs(shared_page):
    categories = shared_page.locator("[data-param='prep.categories']")
    open_link(shared_page, "#/play?v=2&data=penguins&model=naive_bayes")
    expect(categories).to_have_value("counts")
    open_link(shared_page, "#/play?v=2&data=iris&model=naive_bayes")
    expect(categories).to_have_count(0)


def test_settings_live_in_the_url_and_back_undoes_a_whole_drag(shared_page):
    page = shared_page
    open_link(page, "#/play?data=spirals&model=knn")
    before = metric(page, "accuracy")
    track = page.locator("[data-slider=n_neighbors]").bounding_box()
    page.mouse.move(track["x"] + 50, track["y"] + 9)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] - 1, track["y"] + 9, steps=40)
    page.mouse.up()
    wait_ready(page)
    assert page.url.endswith("#/play?data=spirals&model=knn&n_neighbors=200")
    assert metric(page, "accuracy") == native_score("data=spirals&model=knn&n_neighbors=200") != before
    page.go_back()
    wait_ready(page)
    expect(page.locator("[data-param=n_neighbors]")).to_have_value("5")
    assert metric(page, "accuracy") == before


def test_a_fast_drag_ends_on_the_last_value(shared_page):
    link = "data=spirals&data.noise=0.5&model=forest"
    open_link(shared_page, f"#/play?{link}")
    shared_page.locator("[data-slider=max_depth]").evaluate("""async (slider) => {
        for (let move = 0; move < 60; move++) {
            slider.value = move === 59 ? 1 : 4 + (move * 7) % 11;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
            await new Promise((done) => setTimeout(done, 10));
        }
    }""")
    wait_ready(shared_page)
    assert shared_page.url.endswith("max_depth=2")
    assert metric(shared_page, "accuracy") == native_score(f"{link}&max_depth=2")


def test_a_value_can_be_typed_and_a_wrong_one_is_explained(shared_page):
    page = shared_page
    open_link(page, "#/play?data=moons&model=svm")
    page.locator("[data-param=C]").fill("0.0123")
    wait_ready(page)
    assert metric(page, "accuracy") == native_score("data=moons&model=svm&C=0.0123")
    page.locator("[data-param=C]").fill("lots")
    expect(page.get_by_role("alert")).to_contain_text("Type a number")
    page.locator("[data-param=C]").fill("-1")
    expect(page.locator(".stage").get_by_role("alert")).to_contain_text("must be")
    expect(page.locator("[data-view=data]")).to_be_visible()


def test_a_model_brings_data_that_it_can_learn(shared_page):
    open_link(shared_page, "#/play?data=moons&model=svm&C=3")
    shared_page.locator("[data-param=model]").select_option("ridge")
    wait_ready(shared_page)
    assert shared_page.url.endswith("#/play?data=line&model=ridge&v=2")
    shared_page.get_by_role("button", name="Circles").click()
    wait_ready(shared_page)
    assert shared_page.url.endswith("#/play?data=circles&model=logistic&v=2")


def test_the_timeline_steps_scrubs_and_plays_by_keyboard(shared_page):
    page, link = shared_page, "data=moons&model=tree&max_depth=2"
    open_link(page, f"#/play?{link}")
    scrubber, sentence = page.get_by_role("slider", name="Step", exact=True), page.locator(".sentence")
    for key, step in (("Home", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        scrubber.press(key)
        expect(sentence).to_have_text(call("run", f"{link}&view.step={step}").timeline.sentence)
        assert metric(page, "accuracy") == native_score(f"{link}&view.step={step}")
    scrubber.press(" ")
    expect(sentence).to_have_text(call("run", link).timeline.sentence)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    wait_ready(page)
    assert page.url.endswith(link)


def test_stop_keeps_every_setting_and_the_next_fit_works(shared_page):
    link = "#/play?data=spirals&data.n=100000&model=forest&n_estimators=500"
    shared_page.goto(link)
    shared_page.get_by_role("button", name="Stop").click()
    expect(shared_page.get_by_label("Main picture").get_by_role("button", name="Run again")).to_be_visible()
    assert shared_page.url.endswith(link)
    shared_page.locator("[data-param='data.n']").fill("50")
    wait_ready(shared_page)
    assert metric(shared_page, "accuracy") == native_score(
        "data=spirals&data.n=50&model=forest&n_estimators=500"
    )


def test_a_picture_saves_as_svg_and_png(shared_page):
    open_link(shared_page, "#/play?data=penguins&model=tree")
    stage, saved = shared_page.get_by_label("Main picture"), {}
    for kind in ("SVG", "PNG"):
        stage.get_by_label("Save this picture").click()
        with shared_page.expect_download() as download:
            stage.get_by_role("button", name=f"Save as {kind}").click()
        saved[kind] = download.value.path().read_bytes()
    drawing = ElementTree.fromstring(saved["SVG"])
    assert {"Adelie", "Gentoo", "flipper_length_mm"} <= set(drawing.itertext())
    assert b"var(" not in saved["SVG"]
    assert struct.unpack(">II", saved["PNG"][16:24]) == (
        2 * int(drawing.get("width")),
        2 * int(drawing.get("height")),
    )


def test_a_teacher_can_embed_and_hide(shared_page):
    open_link(shared_page, "#/play?model=knn&embed=1&hide=data,tabs,models,metric")
    expect(shared_page.locator("[data-param=n_neighbors]")).to_be_visible()
    hidden = "header, [data-source], [data-tab], [data-param=model], [data-param=metric]"
    expect(shared_page.locator(hidden)).to_have_count(0)


@pytest.mark.parametrize(
    "link", ["#/nowhere", "#/learn/alchemy", "#/play?model=oracle", "#/play?data=%E0%A4%A&seed=-1"]
)
def test_a_nonsense_address_says_what_to_do(shared_page, link):
    open_link(shared_page, link)
    expect(shared_page.get_by_role("alert").locator("a, button").first).to_be_visible()


# Listens to the heap size that a worker sends with each reply.
WATCH_HEAP = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            window.heapBytes = data.heapBytes ?? window.heapBytes;
        });
    }
};"""


@pytest.mark.full
def test_the_heap_stops_growing_over_500_refits(page):
    page.add_init_script(WATCH_HEAP)
    models = [
        "tree",
        "svm",
        "knn",
        "logistic&view.step=2",
        "kmeans",
        "adaboost&n_estimators=5",
        "naive_bayes",
    ]
    heaps = []
    for seed in range(600):
        open_link(page, f"#/play?model={models[seed % len(models)]}&seed={seed}")
        heaps.append(page.evaluate("heapBytes"))
    # The first hundred fill the caches. One surface kept from each of the rest would come to 65 MB.
    assert heaps[-1] == heaps[99] > 0, sorted({size: seed for seed, size in enumerate(heaps)}.items())


def test_an_old_link_keeps_its_defaults_until_other_data_is_chosen(shared_page):
    page = shared_page
    share = page.locator('[data-param="split.test"]')
    open_link(page, "#/play?data=weather&model=id3")
    expect(share).to_have_value("0.25")
    expect(page.locator('[data-metric="accuracy"][data-split="test"]')).to_have_count(1)
    open_link(page, "#/play?model=id3")
    page.locator('[data-param="data"]').select_option("weather")
    assert settings_of(page)["v"] == "2"
    expect(share).to_have_value("0")
    expect(page.locator('[data-metric="accuracy"][data-split="test"]')).to_have_count(0)
