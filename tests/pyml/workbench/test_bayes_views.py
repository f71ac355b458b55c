"""Naive Bayes on eight points whose means and variances can be read off."""

from statistics import NormalDist

import numpy as np
from numpy.testing import assert_allclose

from tests.support.weighted_views import layers_of, numbers_in, picture_of, probe_of, run_of, scene_of

# A has means (0, 0) and deviations (1, 2); B has means (3, 1) and deviations (1, 1).
POINTS = "-1,-2,A;1,2,A;-1,2,A;1,-2,A;2,0,B;4,2,B;2,2,B;4,0,B"
LINK = f"model=naive_bayes&data=drawn&split.test=0&data.points={POINTS}"
BELLS = {"x": [NormalDist(0, 1), NormalDist(3, 1)], "y": [NormalDist(0, 2), NormalDist(1, 1)]}


def test_densities_come_most_telling_first():
    panels = picture_of(LINK, "densities").panels
    assert [panel.plot.x.label for panel in panels] == ["x", "y"]
    for panel in panels:
        for line, bell in zip(layers_of(panel.plot, "line"), BELLS[panel.plot.x.label], strict=True):
            assert_allclose(line.y, [bell.pdf(x) for x in line.x], rtol=1e-6)


def test_rings_lie_one_and_two_deviations_out():
    a1, a2, b1, b2 = layers_of(run_of(LINK).main.plot, "line")
    assert_allclose([np.hypot(ring.x, ring.y / 2) for ring in (a1, a2)], [[1] * 73, [2] * 73], rtol=1e-6)
    assert_allclose([np.hypot(ring.x - 3, ring.y - 1) for ring in (b1, b2)], [[1] * 73, [2] * 73], rtol=1e-6)


def test_product_under_the_pointer():
    a, b = ([0.5, BELLS["x"][code].pdf(1), BELLS["y"][code].pdf(1)] for code in (0, 1))
    expected = [*a, np.prod(a), *b, np.prod(b), np.prod(a) + np.prod(b)]
    assert_allclose(numbers_in(probe_of(LINK, 1, 1).text, "A:")[:9], expected, rtol=5e-3)


def test_a_product_too_small_for_a_float_is_written_as_a_power():
    assert "exp(−" in probe_of(LINK, 100, 0).text


def accuracy(link):
    return next(score.test for score in run_of(link).scores if score.metric == "accuracy")


def test_counting_the_island_helps_and_version_1_keeps_its_bell_curves():
    penguins = "data=penguins&model=naive_bayes"
    assert accuracy(f"v=2&{penguins}") > accuracy(f"v=2&{penguins}&data.drop=island") > 0.9
    assert accuracy(penguins) == accuracy(f"v=2&{penguins}&prep.categories=curves")
    assert accuracy(penguins) < accuracy(f"{penguins}&data.drop=island")
    assert accuracy("v=2&data=penguins&model=bagging&members=naive_bayes") > 0.95


def test_the_counts_of_the_weather_are_the_textbooks():
    link = "v=2&data=weather&model=naive_bayes&alpha=0"
    assert ["outlook = sunny", "3/5 = 0.6", "2/9 = 0.22"] in picture_of(link, "category_shares").rows[:3]
    assert [view.kind for view in run_of(link).views if view.place == "side"] == ["category_shares"]


def test_numbers_keep_their_curves_and_rings_beside_categories():
    link = "v=2&data=penguins&model=naive_bayes"
    labels = {panel.plot.x.label for panel in picture_of(link, "densities").panels}
    assert labels == {name for name, kind in scene_of(link).plan.features.kinds.items() if kind == "number"}
    assert len(layers_of(run_of(link).main.plot, "line")) == 6


def test_the_class_is_scikit_learns_where_nothing_is_counted():
    assert type(scene_of("v=2&data=iris&model=naive_bayes").model).__name__ == "GaussianNB"
