import numpy as np
import pytest

from pyml.workbench.lessons.figures.kernels import gram
from pyml.workbench.results.picture_types import Points
from tests.support.course import says, score, shown
from tests.support.lesson_scenes import scene

SLUG = "kernels"


def examples_in_space(changes):
    return next(layer for layer in shown(SLUG, 0, changes).pictures[1].layers if isinstance(layer, Points))


def test_a_plane_parts_the_lifted_rings():
    assert [shown(SLUG, 0, f"lift={lift}").facts["accuracy"] for lift in (0, 1)] == [0.65, 1]
    side = examples_in_space("tilt=0")
    assert side.y[side.tones == 0].min() > side.y[side.tones == 1].max()


def test_from_above_the_lifted_examples_are_the_board():
    above, board = examples_in_space("turn=0&tilt=90"), shown(SLUG, 0).pictures[0].layers[-1]
    assert np.sort(above.x) == pytest.approx(np.sort(board.x))
    assert np.sort(above.y) == pytest.approx(np.sort(board.y))


def test_the_dual_with_two_kernels():
    straight, curved = (scene(SLUG, 1, f"kernel={kernel}").model for kernel in ("linear", "poly"))
    assert (len(straight.support_), len(curved.support_)) == (81, 5)
    assert score(shown(SLUG, 1), "train") == 1
    assert curved.dual_coef_.sum() == pytest.approx(0, abs=1e-9)


def test_both_ways_give_144():
    facts, cubic = shown(SLUG, 2).facts, shown(SLUG, 2, "degree=3").facts
    assert facts["products"] == pytest.approx([1, 6, 16, 9, 48, 64])
    assert facts["kernel"] == 144
    assert facts["widths"][[0, 1, 4]].tolist() == [101, 1 + 100 + 100 * 101 / 2, 96_560_646]
    names = [row[0] for row in shown(SLUG, 2).pictures[0].rows]
    assert names == ["1", "√2·x₁", "√2·x₂", "x₁²", "√2·x₁x₂", "x₂²", "Sum"]
    assert (len(cubic["products"]), cubic["products"].sum()) == pytest.approx((10, 12**3))


def test_a_finite_feature_map_nears_the_gaussian_and_never_meets_it():
    found = [shown(SLUG, 3, f"powers={powers}").facts for powers in (2, 6, 12)]
    says("0.5", found[0]["gamma"])
    says("0.135", found[0]["at_two"])
    assert found[0]["difference"] > found[1]["difference"] > 0.01 > found[2]["difference"] > 0


def test_gamma_underfits_fits_and_overfits():
    results = [shown(SLUG, 4, f"gamma={gamma}") for gamma in (0.01, 1, 100)]
    assert [score(result) for result in results] == pytest.approx([0.8, 0.94, 0.7])
    assert (score(results[2], "train"), results[2].rows["train"]) == (1, 150)
    says("0.01", scene(SLUG, 4, "gamma=0.01").model.gamma)
    assert len(scene(SLUG, 4, "gamma=100").model.support_) == 145


def test_lying_within_a_distance_is_no_kernel():
    assert 100_000**2 * 8 == 80e9
    assert shown(SLUG, 5).facts["holds"]
    assert not shown(SLUG, 5, "similarity=near").facts["holds"]
    assert shown(SLUG, 5, "similarity=near&points=2").facts["holds"]
    three = shown(SLUG, 5, "similarity=near&points=3").facts
    assert three["gram"].tolist() == [[abs(i - j) <= 1.5 for j in range(3)] for i in range(3)]
    assert three["eigenvalues"] == pytest.approx([1 + 2**0.5, 1, 1 - 2**0.5])
    says("-0.414", three["eigenvalues"][-1])
    says("1.5", float(gram.controls[0].options[1][1].split()[-1]))
    assert [1, -1, 1] @ three["gram"] @ [1, -1, 1] == -1


def test_degree_two_solves_the_xor_data():
    assert score(shown(SLUG, 6)) > 0.97
    assert score(shown(SLUG, 6, "degree=1")) < 0.75
