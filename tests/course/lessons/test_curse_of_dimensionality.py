import math

import numpy as np
import pytest

from pyml.neighbors import LocalOutlierFactor
from pyml.workbench.lessons.figures.noise_dimensions import COUNTS
from tests.support.course import say_all, says, score, shown

SLUG = "curse-of-dimensionality"


def test_sampling_finds_the_circle_and_the_ball():
    assert shown(SLUG, 0, "points=2000").facts == pytest.approx({"circle": 0.785, "ball": 0.524}, abs=0.025)


def test_the_ball_vanishes():
    facts = shown(SLUG, 1, "n=16&points=100000").facts
    exact = facts["exact"]
    say_all("0.785 0.524 0.00249", exact[[1, 2, 9]])
    assert exact[9] == pytest.approx(math.pi**5 / (120 * 1024))
    assert exact[2:] == pytest.approx(exact[:-2] * math.pi / (2 * np.arange(3, 17)))
    assert facts["hits"][:10] / 100_000 == pytest.approx(exact[:10], rel=0.05)
    assert facts["hits"][-1] == 0


def test_the_side_of_a_neighbourhood():
    say_all("0.1 0.63 0.95", [0.01 ** (1 / n) for n in (2, 10, 100)])
    sides = [shown(SLUG, 2, f"n={n}").facts["side"] for n in (2, 10, 100)]
    says("0.01", sides[0] ** 2)
    assert sides == pytest.approx([0.1, 0.63, 0.95], abs=0.03)


def test_contrast_fades_through_independence_and_not_through_size():
    plane = shown(SLUG, 3).facts
    wide = [shown(SLUG, 3, f"n=500&columns={kind}").facts for kind in ("independent", "shrunk", "copies")]
    say_all("0.04 0.88 0.88 0.04", [facts["ratio"] for facts in (plane, *wide)])
    say_all("0.5 9 0.4 8", [facts["mean"] for facts in (plane, *wide)])


def test_noise_columns_ruin_knn_unless_they_are_dropped():
    facts = shown(SLUG, 4).facts
    plain = dict(zip(COUNTS, facts["plain"], strict=True))
    assert plain[0] > 0.99
    assert [plain[10], plain[200]] == pytest.approx([0.83, 0.61], abs=0.005)
    assert (facts["selected"] == plain[0]).all()
    assert shown(SLUG, 4, "columns=10").facts["reach"] > 2 * facts["reach"]


def test_noise_columns_hide_the_outlier():
    clean, some, many = (shown(SLUG, 5, f"columns={count}").facts for count in (0, 20, 200))
    say_all("5.46 1", [clean["factors"][0], clean["rank"]])
    says("1.5", -LocalOutlierFactor().fit(np.arange(30.0)[:, None]).offset_)
    assert some["factors"][0] < 1.5
    say_all("1.02 58", [many["factors"][0], many["rank"] - 1])
    assert many["factors"] == pytest.approx(1, abs=0.15)


def test_digits_have_few_real_dimensions():
    whole, merged, flat = (score(shown(SLUG, 6, f"prep.pca={count}")) for count in ("none", 20, 2))
    assert min(whole, merged) > 0.95
    assert flat < 0.7
