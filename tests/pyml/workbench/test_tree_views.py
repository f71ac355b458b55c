"""Trees on eight points along a line, and ID3 on Quinlan's fourteen days."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._core.steps import run
from pyml.workbench.views.main_picture.surface import leaves_on_grid, on_grid
from tests.support.weighted_views import (
    layers_of,
    numbers_in,
    picture_of,
    probe_of,
    run_of,
    scene_of,
    sentence_of,
)
from tests.support.workbench import call

DRAWN = "data=drawn&split.test=0&data.points="
LINE = f"model=tree&{DRAWN}" + ";".join(f"{x},0,{label}" for x, label in enumerate("AAAABABB", 1))
WEATHER = "model=id3&data=weather&split.test=0"


def test_gini_splits():
    # 1 − (5/8)² − (3/8)² = 0.469, and 1 − (1/4)² − (3/4)² = 0.375.
    assert sentence_of(LINE, 1) == (
        "Is x ≤ 4.5? Of 8 examples (Gini 0.469), 4 say yes (0) and 4 say no (0.375). Gain = 0.469 − 4/8 × "
        "0 − 4/8 × 0.375 = 0.281."
    )
    assert sentence_of(LINE, 2) == (
        "Is x ≤ 6.5? Of 4 examples (Gini 0.375), 2 say yes (0.5) and 2 say no (0). Gain = 0.375 − 2/4 × "
        "0.5 − 2/4 × 0 = 0.125."
    )
    assert run_of(LINE).timeline.count == 3


def test_entropy_is_in_bits():
    sentence = sentence_of(f"{LINE}&criterion=entropy", 1)
    assert sentence.endswith("Gain = 0.954 − 4/8 × 0 − 4/8 × 0.811 = 0.549 bits.")


def test_balanced_classes_change_the_terms():
    # An A weighs 8/10 and a B 8/6, so the right side holds 0.8 + 4, with Gini 2 × 1/6 × 5/6.
    sentence = sentence_of(f"{LINE}&class_weight=balanced", 1)
    assert sentence.endswith("Gain, by class weights, = 0.5 − 3.2/8 × 0 − 4.8/8 × 0.278 = 0.333.")


def test_a_regression_tree_splits_by_variance():
    assert sentence_of(f"model=tree&data.task=regression&{DRAWN}1,1;2,3;3,7;4,9", 1) == (
        "Is x ≤ 2.5? Of 4 examples (variance 10), 2 say yes (1) and 2 say no (1). Gain = 10 − 2/4 × 1 − "
        "2/4 × 1 = 9."
    )


def test_a_threshold_is_in_the_units_of_the_data_when_it_is_scaled():
    assert sentence_of(f"{LINE}&prep.scale=true", 1) == sentence_of(LINE, 1)


def test_the_diagram_grows_with_the_timeline():
    root, left, right = picture_of(f"{LINE}&view.step=1", "tree").nodes
    assert (root.label, root.test, root.rows, root.shares) == ("x", "≤ 4.5", 8, [(0, 5 / 8), (1, 3 / 8)])
    assert [(node.branch, node.label, node.is_leaf) for node in (left, right)] == [
        ("yes", "A", True),
        ("no", "B", True),
    ]
    assert len(picture_of(LINE, "tree").nodes) == 7


def test_a_place_lights_its_path():
    nodes = {node.id: node for node in picture_of(LINE, "tree").nodes}
    probe = probe_of(LINE, 6, 0)
    assert [nodes[node].branch for node in probe.nodes] == ["", "no", "yes", "no"]
    assert "Path: x > 4.5, x ≤ 6.5, x > 5.5." in probe.text


def test_a_node_lights_its_region_and_rows():
    [right] = [node for node in picture_of(LINE, "tree").nodes if node.parent == 0 and node.branch == "no"]
    probe = call("probe", LINE, node=right.id)
    veil, _, points = probe.layers
    assert probe.text == "x > 4.5 → 4 examples: 75% B, 25% A."
    assert max(veil.x2) == pytest.approx(4.5, abs=0.05)
    assert points.x[np.isfinite(points.x)].tolist() == [5, 6, 7, 8]


def test_id3_has_quinlans_gains_and_tree():
    # Quinlan (1986) rounds before subtracting: 0.246, 0.151, 0.048 and 0.029.
    assert sentence_of(WEATHER, 1) == (
        "Split 14 examples by outlook: gain = 0.94 − 4/14 × 0 − 5/14 × 0.971 − 5/14 × 0.971 = 0.247 bits. "
        "The other gains: humidity 0.152, windy 0.048 and temperature 0.029."
    )
    gains = picture_of(f"{WEATHER}&view.step=1", "gains")
    assert gains.y.names == ["outlook", "humidity", "windy", "temperature"]
    assert_allclose(layers_of(gains, "boxes")[0].x2, [0.246, 0.151, 0.048, 0.029], atol=1e-3)
    second_level = {node.branch: node.label for node in picture_of(WEATHER, "tree").nodes if node.parent == 0}
    assert second_level == {"overcast": "yes", "rain": "windy", "sunny": "humidity"}


def test_importance_is_each_columns_share_of_the_gain():
    # Outlook gains 0.247 bits on every row, and each of the others 0.971 on 5 of the 14.
    plot = picture_of(WEATHER, "split_importance")
    shares = dict(zip(plot.y.names, layers_of(plot, "boxes")[0].x2, strict=True))
    expected = {"outlook": 26.24, "humidity": 36.88, "windy": 36.88, "temperature": 0}
    assert shares == pytest.approx(expected, abs=0.01)


def test_id3_says_that_it_bins_numbers():
    [note] = [note for note in run_of("model=id3&data=iris&prep.bins=3").notes if "ID3" in note]
    assert 3 in numbers_in(note)


@pytest.mark.parametrize(
    "link",
    [
        "model=tree&data=spirals&data.noise=0.5&max_depth=30",
        "model=tree&data=wine&view.axes=pca",
        "model=tree&data=penguins&view.x=island&view.y=bill_length_mm",
        "model=id3&data=moons",
    ],
)
def test_refining_the_grid_misses_no_leaf(link):
    scene = scene_of(link)
    plane = run(scene.plane())
    leaves = run(leaves_on_grid(scene, plane, scene.model))
    assert_array_equal(leaves, run(on_grid(scene, plane, scene.model.apply, len(leaves))))
    assert len(np.unique(leaves)) > 2
    classes = scene.data.codes_of(run(on_grid(scene, plane, scene.model.predict, len(leaves))).ravel())
    assert_array_equal(run_of(link).main.plot.layers[0].tones.ravel(), classes)
