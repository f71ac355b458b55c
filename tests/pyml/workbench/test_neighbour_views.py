"""What the pointer shows of nearest neighbours and of outlier factors."""

import pytest
from numpy.testing import assert_allclose

from tests.support.weighted_views import layers_of, numbers_in, picture_of, probe_of, run_of
from tests.support.workbench import call

DRAWN = "data=drawn&split.test=0&data.points="
# From the origin, these lie 1, 2, 5, 6 and 10 away.
VOTERS = f"model=knn&n_neighbors=3&{DRAWN}1,0,A;0,2,B;3,4,B;-6,0,A;6,8,A"
# With k = 2, the mean reach distances are 2.5, 3, 2.5 and 8, so the densities are 2/5, 1/3, 2/5 and 1/8.
SPARSE = f"model=lof&n_neighbors=2&{DRAWN}0,0;1,0;3,0;10,0"


def test_the_neighbours_and_their_vote():
    probe = probe_of(VOTERS, 0, 0)
    assert "The 3 nearest, within 5: 2 for B and 1 for A." in probe.text
    assert "Predicts B (66.7%)." in probe.text
    [ball], [spokes] = layers_of(probe, "line"), layers_of(probe, "segments")
    assert_allclose([spokes.x2, spokes.y2], [[1, 0, 3], [0, 2, 4]])
    assert_allclose(ball.x**2 + ball.y**2, 25, rtol=1e-6)


def test_votes_by_distance_can_overturn_the_majority():
    # 1 against 1/2 + 1/5.
    text = probe_of(f"{VOTERS}&weights=distance", 0, 0).text
    assert "weighted by 1/distance, 58.8% for A and 41.2% for B." in text


def test_the_manhattan_ball_is_a_diamond():
    [ball] = layers_of(probe_of(f"{VOTERS}&metric=manhattan", 0, 0), "line")
    assert_allclose(abs(ball.x) + abs(ball.y), 6, rtol=1e-6)


def test_the_neighbours_of_an_amount_are_averaged():
    link = f"model=knn&n_neighbors=2&data.task=regression&{DRAWN}1,1;2,-3;3,7;4,9"
    assert "within 0.6: mean = ((−3) + 7) / 2 = 2." in probe_of(link, 2.4, 0).text


def test_leaving_a_row_out_exposes_a_small_k():
    link = f"model=knn&n_neighbors=1&{DRAWN}0,0,A;1,0,A;3,0,B;7,0,B;8,0,B"
    own, left_out = layers_of(picture_of(link, "neighbour_count"), "line")
    assert (own.y[0], left_out.y[0]) == (1, 0.8)


def test_the_factor_of_a_row_and_of_a_new_place():
    assert probe_of(SPARSE, 10, 0).text == (
        "Example 4: neighbours' density / its own = 0.367 / 0.125 = 2.93, an outlier."
    )
    # From 2, the reach distances to the rows at 1 and 3 are 2 and 3.
    text = probe_of(SPARSE, 2, 0).text
    assert numbers_in(text) == pytest.approx([11 / 30, 0.4, 11 / 12], abs=1e-3)
    assert text.endswith("not an outlier.")


def test_the_ranked_factors_and_their_threshold():
    [line] = layers_of(picture_of(SPARSE, "outlier_scores"), "line")
    assert_allclose(line.y, [44 / 15, 1.2, 11 / 12, 11 / 12], rtol=1e-6)
    share = call("drag", SPARSE, action="outlier_threshold", index=0, x=1, y=1.1)["contamination"]
    rings = layers_of(run_of(f"{SPARSE}&contamination={share}").main.plot, "points")
    assert [sorted(one.x) for one in rings if one.mark == "ring" and one.tones == "accent"] == [[1, 10]]
