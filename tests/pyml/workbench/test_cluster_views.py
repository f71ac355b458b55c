"""k-means and hierarchical clustering on five points."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.support.weighted_views import layers_of, picture_of, run_of, sentence_of
from tests.support.workbench import call

LLOYD = "model=kmeans&n_clusters=2&init=[[0,0],[3,0]]&data=drawn&data.points=0,0;0,2;3,0;10,0;10,2"
MERGES = "model=hierarchical&n_clusters=1&data=drawn&data.points=0,0;1,0;4,0;6,0;20,0"


def test_assign_and_update():
    assert [sentence_of(LLOYD, step) for step in range(1, 6)] == [
        "Start: put 2 centroids where you chose: (0, 0) and (3, 0). No example has a cluster yet.",
        "Assign: each example joins its nearest centroid. Sizes: 2 and 3. SSE = 4 + 102 = 106.",
        "Update 1: each centroid moves to the mean of its examples. Centroid 2 moves most, by 4.71, to Σx "
        "/ n = (23, 2) / 3 = (7.67, 0.667). SSE = 2 + 35.33 = 37.33, down by 68.7.",
        "Assign: each example joins its nearest centroid, and 1 example changes cluster. Sizes: 3 and 2. "
        "SSE = 12 + 13.11 = 25.11, down by 12.2.",
        "Update 2: each centroid moves to the mean of its examples. Centroid 2 moves most, by 2.36, to Σx "
        "/ n = (20, 2) / 2 = (10, 1). SSE = 8.667 + 2 = 10.67, down by 14.4.",
    ]


def test_a_trail_joins_the_places_that_its_centre_has_been():
    [trails] = layers_of(run_of(f"{LLOYD}&view.step=5").main.plot, "line")
    assert_allclose(trails.x, [0, 0, 0, 0, 1, np.nan, 3, 3, 23 / 3, 23 / 3, 10, np.nan], atol=1e-6)


@pytest.mark.parametrize("scaling", ["false", "true"])
def test_a_dragged_centre_starts_where_it_is_dropped(scaling):
    settings = {"model": "kmeans", "data": "blobs", "data.n": "30", "prep.scale": scaling}
    first, _, third = layers_of(run_of(settings).main.plot, "handle")
    changes = call("drag", settings, action="centre", index=1, x=1.5, y=-0.5)
    assert np.shape(json.loads(changes["init"])) == (3, 2)
    grips = layers_of(run_of(settings | changes).main.plot, "handle")
    expected = [(first.x, first.y), (1.5, -0.5), (third.x, third.y)]
    assert_allclose([(grip.x, grip.y) for grip in grips], expected, atol=0.01)


@pytest.mark.parametrize(
    ("linkage", "calculation"),
    [
        ("single", "d(example 2, example 3) = 3"),
        ("complete", "d(example 1, example 4) = 6"),
        ("average", "= 18 / (2 × 2) = 4.5"),
        ("ward", "√(2·2·2 / 4) × 4.5 = 6.36"),
    ],
)
def test_each_linkage_measures_the_two_pairs_its_own_way(linkage, calculation):
    link = f"{MERGES}&linkage={linkage}"
    assert sentence_of(link, 1).startswith("Merge example 1 and example 2, the nearest two.")
    assert sentence_of(link, 3).endswith(f"{calculation}. That leaves 2 clusters.")


def test_the_dendrogram_and_its_cut():
    link = f"{MERGES}&linkage=single"
    [branches] = layers_of(picture_of(link, "dendrogram"), "segments")
    assert_allclose(np.unique(branches.y2), [1, 2, 3, 14])
    cuts = [call("drag", link, action="cut", index=0, x=0, y=y)["n_clusters"] for y in (0.5, 2.5, 9, 15)]
    assert cuts == ["5", "3", "2", "1"]
    [grip] = layers_of(picture_of(f"{link}&n_clusters=3", "dendrogram"), "handle")
    assert grip.y == pytest.approx(2.5)


def test_elbow_and_silhouette():
    link = f"{MERGES}&n_clusters=2"
    assert_allclose(layers_of(picture_of(link, "elbow"), "line")[0].y, [260.8, 22.75, 2.5, 0.5, 0])
    # 1 − a/b for each of the four, and 0 for the point that is alone.
    mean = (4 - 11 / 3 / 20 - 9 / 3 / 19 - 9 / 3 / 16 - 13 / 3 / 14) / 5
    assert layers_of(picture_of(link, "cluster_count"), "line")[0].y[1] == pytest.approx(mean)
    assert f"mean {mean:.3g}" in [rule.label for rule in layers_of(picture_of(link, "silhouette"), "rule")]
