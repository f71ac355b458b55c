"""Pictures that answer the pointer: grips, trees, probes, and the choice of an ensemble's members."""

import json
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.browser import metric, open_link, settings_of, wait_ready
from tests.support.pointing import drag, frame_of, spot
from tests.support.workbench import call

DRAWN = "data=drawn&split.test=0&hide=draw&view.frame=0,10,-5,5&data.points="
TREE = f"#/play?model=tree&{DRAWN}" + ";".join(f"{x},0,{label}" for x, label in enumerate("AAAABABB", 1))


def test_a_centre_is_dragged_and_the_run_starts_from_there(shared_page):
    page = shared_page
    open_link(page, f"#/play?model=kmeans&n_clusters=2&{DRAWN}1,1;1,-1;9,1;9,-1")
    grip, frame = page.locator("[data-handle=centre]").first, frame_of(page, "clusters")
    drag(page, spot(grip), spot(frame, 0.5, 0.2))
    assert json.loads(settings_of(page)["init"])[0] == pytest.approx([5, 3], abs=0.1)
    expect(page.locator(".sentence")).to_contain_text("Start: put 2 centroids where you chose")
    grip.press("ArrowRight")
    assert json.loads(settings_of(page)["init"])[0][0] > 5.1
    page.get_by_role("button", name="Last step").click()
    expect(page.locator(".sentence")).to_contain_text("SSE = 2 + 2 = 4")


def test_the_cut_of_a_dendrogram_sets_the_clusters(shared_page):
    page = shared_page
    open_link(page, f"#/play?model=hierarchical&linkage=single&n_clusters=4&{DRAWN}0,0;1,0;4,0;10,0")
    # The merges lie at 1, 3 and 6.
    for height, count in ((4.5, "2"), (2, "3")):
        drag(
            page,
            spot(page.locator("[data-handle=cut]")),
            spot(frame_of(page, "dendrogram"), 0.5, 1 - height / 6.5),
        )
        assert settings_of(page)["n_clusters"] == count
        expect(page.locator("[data-view=dendrogram]")).to_contain_text(f"{count} clusters")


def test_a_boundary_is_drawn_where_the_classes_meet(shared_page):
    open_link(shared_page, f"#/play?model=logistic&{DRAWN}2,1,A;2,-1,A;4,1,B;4,-1,B")
    line = shared_page.locator("[data-view=surface] [aria-label=line] path")
    frame = frame_of(shared_page, "surface").evaluate("frame => [frame.getBBox().x, frame.getBBox().width]")
    # The line closes outside the frame, around the side of B, so its left edge is x = 3.
    assert (line.evaluate("line => line.getBBox().x") - frame[0]) / frame[1] == pytest.approx(0.3, abs=0.002)


def test_a_tree_folds_by_mouse_and_by_keyboard(shared_page):
    open_link(shared_page, TREE)
    nodes = shared_page.get_by_role("treeitem")
    branch = shared_page.get_by_role("treeitem", name="no: x ≤ 6.5")
    expect(nodes).to_have_count(7)
    branch.click()
    expect(nodes).to_have_count(3)
    expect(branch).to_have_attribute("aria-expanded", "false")
    branch.press("ArrowRight")
    expect(nodes).to_have_count(7)


def test_a_node_lights_its_region_and_a_place_its_path(shared_page):
    page = shared_page
    open_link(page, TREE)
    page.get_by_role("treeitem", name="no: x ≤ 6.5").hover()
    expect(page.locator("[data-probe]")).to_have_text("x > 4.5 → 4 examples: 75% B, 25% A.")
    veil = page.locator("[data-view=surface] .lit [aria-label=rect] rect")
    assert spot(veil, 1, 0.5) == pytest.approx(spot(frame_of(page, "surface"), 0.45, 0.5), abs=3)
    page.mouse.move(*spot(frame_of(page, "surface"), 0.6, 0.3))
    expect(page.locator("[data-probe]")).to_contain_text("Path: x > 4.5, x ≤ 6.5, x > 5.5.")
    expect(page.locator("[data-node][data-lit]")).to_have_count(4)
    page.mouse.move(0, 0)
    expect(page.locator("[data-lit], [data-probe]")).to_have_count(0)


def test_the_pointer_shows_its_neighbours_and_their_vote(shared_page):
    open_link(shared_page, f"#/play?model=knn&n_neighbors=3&{DRAWN}4,0,A;5,1,B;6,0,B;9,4,A")
    shared_page.mouse.move(*spot(frame_of(shared_page, "surface")))
    expect(shared_page.locator("[data-probe]")).to_contain_text("2 for B and 1 for A")
    expect(shared_page.locator("[data-view=surface] .lit [aria-label=link] path")).to_have_count(3)


def test_the_user_picks_members_layers_and_the_meta_model(shared_page):
    page = shared_page
    open_link(page, "#/play?data=spirals&data.n=60&model=stacking&members.1.n_neighbors=2")
    page.get_by_role("button", name="Remove Members 1").click()
    page.locator("[data-param='members.1']").select_option("svm")
    page.get_by_role("button", name="Add to Second layer").click()
    page.locator("[data-param='layer2.0']").select_option("naive_bayes")
    page.locator("[data-param=meta]").select_option("tree")
    page.get_by_role("group", name="Meta-model").get_by_text("Settings").click()
    page.locator("[data-param='meta.0.max_depth']").fill("1")
    settings = settings_of(page)
    picked = {"members": "knn,svm", "members.0.n_neighbors": "2", "layer2": "naive_bayes", "meta": "tree"}
    assert (
        settings == {"data": "spirals", "data.n": "60", "model": "stacking", "meta.0.max_depth": "1"} | picked
    )
    assert metric(page, "accuracy") == call("run", settings).scores[0].test
    titles = [panel.title for panel in call("picture", settings, kind="members").panels]
    expect(page.locator("[data-view=members] .gallery p")).to_have_text(titles)
    expect(page.get_by_role("button", name="Remove Members 1")).to_have_count(0)


@pytest.mark.parametrize(
    ("link", "kind", "words"),
    [
        ("data=weather&model=id3&split.test=0", "tree", {"outlook", "overcast", "windy"}),
        ("data.n=50&model=voting&members=tree,naive_bayes", "members", {"Together"}),
        ("data=line&model=linear&view.picture=summary", "summary", {"intercept", "Weight"}),
    ],
    ids=["tree", "gallery", "table"],
)
def test_each_kind_of_picture_is_saved_with_its_words(shared_page, link, kind, words):
    open_link(shared_page, f"#/play?{link}")
    card, saved = shared_page.locator(f".card:has(> [data-view={kind}])"), {}
    for form in ("SVG", "PNG"):
        card.get_by_label("Save this picture").click()
        with shared_page.expect_download() as download:
            card.get_by_role("button", name=f"Save as {form}").click()
        assert download.value.suggested_filename == f"pyml-{kind}.{form.lower()}"
        saved[form] = download.value.path().read_bytes()
    assert words <= {text.partition(":")[0] for text in ElementTree.fromstring(saved["SVG"]).itertext()}
    assert saved["PNG"].startswith(b"\x89PNG")


def test_a_saved_picture_is_wide_enough_for_its_longest_key(shared_page):
    open_link(shared_page, "#/play?data.n=30&model=svm")
    stage = shared_page.get_by_label("Main picture")
    stage.get_by_label("Save this picture").click()
    with shared_page.expect_download() as download:
        stage.get_by_role("button", name="Save as SVG").click()
    left, _, width, _ = map(float, ElementTree.parse(download.value.path()).getroot().get("viewBox").split())
    reach = stage.locator(".legend li", has_text="Support vector").evaluate("""(key) => {
        const words = document.createRange();
        words.selectNodeContents(key);
        return words.getBoundingClientRect().right - key.closest("figure").getBoundingClientRect().left;
    }""")
    assert left + width > reach


def test_other_axes_say_what_the_rest_is_set_to(shared_page):
    open_link(shared_page, "#/play?data=iris&model=naive_bayes")
    shared_page.locator("[data-param='view.x']").select_option("sepal length (cm)")
    shared_page.locator("[data-param='view.y']").select_option("sepal width (cm)")
    wait_ready(shared_page)
    natively = call("run", settings_of(shared_page)).main.plot.caption
    assert "by a linear fit" in natively
    expect(shared_page.locator("[data-view=surface] figcaption")).to_contain_text(natively)
    shared_page.locator("[data-param='view.axes']").select_option("pca")
    expect(shared_page.locator("[data-view=surface]")).to_contain_text("Component 1")
