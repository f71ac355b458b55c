"""The tabs Diagnose, Explain, Compare, Tune and Code."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.pointing import drag, frame_of, spot
from tests.support.workbench import call, concluded

MOONS = "data=moons&data.n=60&data.noise=0.5"
RANKED = "#/play?model=logistic&view.tab=diagnose&data=drawn&split.test=0&data.points=" + ";".join(
    f"{x},0,{label}" for x, label in enumerate("AAABABBB", 1)
)


@pytest.mark.parametrize("tab", ["diagnose", "explain"])
@pytest.mark.parametrize("link", [f"{MOONS}&model=naive_bayes", "data=sine&data.n=60&model=tree"])
def test_a_tab_draws_every_picture_on_offer(shared_page, link, tab):
    open_link(shared_page, f"#/play?{link}")
    shared_page.locator(f"[data-tab={tab}]").click()
    kinds = [view.kind for view in call("run", link).views if view.place == tab]
    assert len(kinds) >= 3
    for kind in kinds:
        picture = call("picture", link, kind=kind)
        expect(shared_page.locator(f"[data-view={kind}] figcaption")).to_have_text(
            f"{picture.caption} {picture.hint}"
        )


def test_a_cell_of_the_confusion_matrix_selects_its_rows(shared_page):
    open_link(shared_page, RANKED)
    cell = shared_page.get_by_role("button", name="A, predicted as B: 1 example")
    cell.click()
    expect(shared_page.locator("[data-view=selected_rows] tbody tr > *")).to_have_text(["5", "5", "0"])
    expect(shared_page.locator("[data-view=surface] .legend")).to_contain_text("A, predicted as B")
    wait_ready(shared_page)
    cell.click()
    expect(shared_page.locator("[data-view=selected_rows]")).to_have_count(0)


def test_dragging_the_threshold_moves_both_curves_and_the_matrix(shared_page):
    page = shared_page
    open_link(page, RANKED)
    corner = spot(frame_of(page, "roc"), 0.27, 0.02)
    drag(page, spot(page.locator("[data-view=roc] [data-handle]")), corner)
    expect(page.locator("[data-view=roc]")).to_contain_text("finds 4 of 4 B, and flags 1 of 4 others")
    expect(page.locator("[data-view=precision_recall]")).to_contain_text("Of the 5 called B, 80% are")
    expect(page.get_by_role("button", name="B, predicted as A: 0 examples")).to_be_visible()
    assert metric(page, "accuracy", "train") == 0.75


def test_chosen_models_are_compared_side_by_side_and_one_is_used(shared_page):
    page = shared_page
    open_link(page, f"#/play?{MOONS}&model=tree&max_depth=1&view.tab=compare")
    for model in ("knn", "naive_bayes"):
        page.locator(f"[data-compare={model}]").click()
    expect(page.locator("[data-view=side_by_side] image")).to_have_count(3)
    standings = concluded("compare", settings_of(page)).standings
    shown = page.locator("[data-run] [data-score=accuracy]").evaluate_all(
        "all => all.map((one) => +one.dataset.value)"
    )
    assert shown == pytest.approx([line.scores["accuracy"].mean for line in standings])
    expect(page.locator("[data-run=baseline]")).to_contain_text("±")
    page.get_by_role("button", name="Use Nearest neighbours").click()
    expect(page.locator("[data-run=knn]")).to_contain_text("In use")
    expect(page.locator("[data-run=tree]")).to_contain_text("Tree depth = 1")
    wait_ready(page)
    assert metric(page, "accuracy") == call("run", f"{MOONS}&model=knn").scores[0].test


def test_tune_takes_the_best_of_one_setting_and_a_cell_of_two(shared_page):
    page, link = shared_page, f"{MOONS}&model=knn&n_neighbors=30"
    best = concluded("tune", link).best
    open_link(page, f"#/play?{link}&view.tab=tune")
    expect(page.locator("[data-view=validation_curve]")).to_be_visible()
    page.get_by_role("button", name="Take the best").click()
    expect(page.locator("[data-finding]")).to_contain_text("That is in use now.")
    expect(page.locator("[data-param=n_neighbors]")).to_have_value(best["n_neighbors"])
    page.get_by_label("Together with").select_option("weights")
    page.locator("[data-view=heat_map]").get_by_role("button", name="k = 1 and Votes = By distance").click()
    assert settings_of(page).items() >= {"n_neighbors": "1", "weights": "distance"}.items()


def test_stop_ends_a_long_study_and_leaves_the_fit(shared_page):
    link = "#/play?data=spirals&data.n=2000&model=forest&n_estimators=2&view.tab=tune&tune.y=max_depth"
    shared_page.goto(link)
    expect(shared_page.get_by_label("Together with")).to_have_value("max_depth")
    expect(shared_page.get_by_role("progressbar", name="Working")).to_be_visible()
    shared_page.get_by_role("button", name="Stop").click()
    expect(
        shared_page.get_by_role("region", name="Tune").get_by_role("button", name="Run again")
    ).to_be_visible()
    wait_ready(shared_page)
    assert shared_page.url.endswith(link)
    expect(shared_page.locator("[data-view=surface]")).to_be_visible()


def test_the_code_is_that_of_the_wheel_and_is_highlighted(shared_page, site):
    open_link(shared_page, "#/play?model=svm&view.tab=code")
    shared_page.get_by_role("button", name="Library source").click()
    shared_page.locator("[data-param='view.file']").select_option("pyml/svm/_smo.py")
    listing = shared_page.locator("[data-source='pyml/svm/_smo.py']")
    [wheel] = site.rglob("pyml-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert listing.text_content() == archive.read("pyml/svm/_smo.py").decode()
    colour = "one => getComputedStyle(one).color"
    assert listing.locator(".token-keyword").first.evaluate(colour) != listing.evaluate(colour)
