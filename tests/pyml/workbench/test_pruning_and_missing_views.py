"""The pruning path's picture, and missing numbers in the workspace's trees."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.support.own_files import opened_as
from tests.support.weighted_views import layers_of, picture_of, run_of
from tests.support.workbench import call

RANDOM = np.random.default_rng(0)
INCOME, IS_MISSING = RANDOM.integers(20, 25, 120), RANDOM.random(120) < 0.3
COLUMNS = {
    "income": np.where(IS_MISSING, "", INCOME.astype(str)),
    "age": RANDOM.integers(20, 22, 120),
    "town": RANDOM.choice(["a", "b"], 120),
    "left": np.where(IS_MISSING, "yes", "no"),
}


def test_the_path_of_four_rows_by_hand():
    link = opened_as({"x": [1.5, 2.5, 3.5, 4.5], "y": [0.5, 2.5, 10.5, 14.5]}, "y", model="tree")
    link |= {"split.test": "0", "data.task": "regression", "ccp_alpha": "1"}
    plot = call("picture", link, kind="pruning")
    [line], [handle] = layers_of(plot, "line"), layers_of(plot, "handle")
    assert_allclose(line.x[2::2], [0.5, 2, 30.25])
    assert_allclose(line.y[::2] ** 2, [0, 0.5, 2.5, 32.75])
    assert (handle.x, handle.y) == (1, pytest.approx(0.5**0.5))
    assert "now there are 3." in plot.caption


def test_the_test_curve_is_the_score_of_the_pruned_tree():
    link = "data=moons&data.noise=0.4&model=tree&max_depth=none"
    _, points = layers_of(picture_of(link, "pruning"), "points")
    for alpha, error in list(zip(points.x, points.y, strict=True))[::3]:
        assert run_of(f"{link}&ccp_alpha={alpha}").scores[0].test == pytest.approx(1 - error)


@pytest.mark.parametrize("model", ["tree", "forest"])
def test_version_2_learns_from_a_missing_number_and_version_1_imputes(model):
    link = opened_as(COLUMNS, "left", model=model)
    kept, *imputed = (
        call("run", link | more).scores[0].train
        for more in ({"v": "2"}, {"v": "1"}, {"v": "2", "prep.missing": "median"})
    )
    assert kept == 1 > imputed[0] == imputed[1]


def test_the_tree_and_its_step_name_the_missing_values():
    link = opened_as(COLUMNS, "left", model="tree", v="2")
    root = call("picture", link, kind="tree").nodes[0]
    assert (root.label, root.test) == ("income", "is known")
    assert call("run", link).timeline.sentence.startswith("Is income known? ")
