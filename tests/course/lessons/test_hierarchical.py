import numpy as np
import pytest

from pyml.cluster import AgglomerativeClustering, KMeans
from pyml.metrics import adjusted_rand_score
from pyml.workbench.lessons.figures.hierarchical import VILLAGES, linkage_distances
from tests.support.course import say_all, shown
from tests.support.lesson_scenes import scene

SLUG = "hierarchical"


def agreement(fitted):
    return adjusted_rand_score(fitted.data.codes, fitted.model.labels_)


def test_merging_nests_and_k_means_does_not():
    assert np.diff(VILLAGES).tolist() == [2, 5, 3, 4, 6]
    assert shown(SLUG, 0).facts == {"afresh": "{0, 2} {7, 10} {14, 20}", "merged": "{0, 2} {7, 10, 14} {20}"}
    assert shown(SLUG, 0, "k=2").facts == {
        "afresh": "{0, 2, 7} {10, 14, 20}",
        "merged": "{0, 2, 7, 10, 14} {20}",
    }


def test_the_merges_of_ten_points():
    assert (scene(SLUG, 1).model.children_[0] + 1).tolist() == [2, 8]
    seventh, eighth = (scene(SLUG, 1, f"view.step={step}").moment.facts for step in (7, 8))
    assert seventh["n_clusters"] == 3
    say_all("0.64 1.96", [merge["distance"] for merge in (seventh, eighth)])


def test_three_clusters_are_well_separated():
    fitted = scene(SLUG, 2)
    cuts = [AgglomerativeClustering(None, distance_threshold=height) for height in (3.9, 5.3, 5.4, 14.4)]
    assert [cut.fit(fitted.prepared.X).n_clusters_ for cut in cuts] == [4, 4, 3, 3]
    heights = fitted.model.distances_[-4:-1]
    # The text rounds each end of a range inwards.
    say_all(
        "3.9 5.3 5.4 14.4", np.array([np.ceil(10 * heights[:2]), np.floor(10 * heights[1:])]).T.ravel() / 10
    )
    assert fitted.prepared.X.tolist() == shown("k-means", 0).facts["homes"].tolist()
    four = scene(SLUG, 2, "n_clusters=4").model.labels_
    clumps = [np.bincount(fitted.data.codes[four == at]).argmax() for at in range(4)]
    assert sorted(np.bincount(clumps)) == [1, 1, 2]


def test_the_four_linkages():
    apart, near = shown(SLUG, 3).facts, shown(SLUG, 3, "village=4,4").facts
    say_all("4 8.54 6.37 10.65", apart.values())
    assert apart["ward"] == pytest.approx((2 * 9 / 6 * (6**2 + (4 / 3) ** 2)) ** 0.5)
    assert (near["single"], near["complete"]) == (1, apart["complete"])
    assert [1 - near[name] / apart[name] for name in ("average", "ward")] == pytest.approx(
        [1 / 6] * 2, abs=0.02
    )


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "ward"])
def test_the_figure_measures_as_the_algorithm_does(linkage):
    X = np.array([[1.0, 3], [2, 6], [3, 4], [7, 4], [9, 6], [8, 7]])
    height = AgglomerativeClustering(linkage=linkage).fit(X).distances_[-1]
    assert linkage_distances(X[:3], X[3:])[linkage] == pytest.approx(height)


@pytest.mark.parametrize("figure", [4, 6])
def test_only_single_linkage_follows_arcs_and_rings(figure):
    fitted = scene(SLUG, figure)
    assert agreement(fitted) == 1
    assert (
        adjusted_rand_score(fitted.data.codes, KMeans(2, random_state=0).fit(fitted.prepared.X).labels_) < 0.6
    )
    for linkage in ("complete", "average", "ward"):
        assert agreement(scene(SLUG, figure, f"linkage={linkage}")) < 0.6


def test_noise_chains_the_arcs_together():
    assert np.bincount(scene(SLUG, 4, "data.noise=0.4").model.labels_).tolist() == [199, 1]
    assert np.bincount(scene(SLUG, 4, "data.noise=0.4&linkage=ward").model.labels_).min() > 80


@pytest.mark.parametrize(("scaled", "expected"), [("false", 124), ("true", 165)])
def test_scaling_finds_the_grape_varieties(scaled, expected):
    fitted = scene(SLUG, 5, f"prep.scale={scaled}")
    assert fitted.prepared.X.shape == (178, 13)
    assert fitted.data.table["proline"].max() > 1000
    assert (
        sum(np.bincount(fitted.data.codes[fitted.model.labels_ == at]).max() for at in range(3)) == expected
    )
