"""DBSCAN's pictures and sentences, on points that can be counted by hand."""

import numpy as np
import pytest

from tests.support.weighted_views import layers_of, picture_of, probe_of, run_of, sentence_of
from tests.support.workbench import call

# Rows 2 and 3 are core points, rows 1 and 4 are their border, and row 5 is noise.
LINE = "data=drawn&data.points=-2,0;-1,0;0,0;1,0;3,0&model=dbscan&eps=1&min_samples=3"


def test_core_border_and_noise_points_look_different():
    plot = run_of(LINE).main.plot
    rings, points = layers_of(plot, "points")
    assert rings.x.tolist() == [-2, 1]
    assert points.tones.tolist() == [0, 0, 0, 0, -1]
    assert (points.sizes > 1).tolist() == [False, True, True, False, False]
    assert [key.label for key in plot.legend] == ["Cluster 1", "Noise", "Core point", "Border point"]


@pytest.mark.parametrize(
    ("x", "count", "verdict"),
    [(-1, 3, "a core point."), (1, 2, "a border point."), (3, 1, "it is noise."), (0.5, 2, "3 or more.")],
)
def test_the_pointer_shows_the_circle_and_counts_the_rows_in_it(x, count, verdict):
    probe = probe_of(LINE, x, 0)
    assert f"has {count} example" in probe.text
    assert probe.text.endswith(verdict)
    [circle] = layers_of(probe, "line")
    np.testing.assert_allclose(np.hypot(circle.x - x, circle.y), 1)


def test_the_timeline_tells_each_step_and_calls_no_row_noise_before_the_end():
    told = [
        "2 of 5 examples",
        "Start cluster 1 at example 2",
        "2 examples join, 1 core and 1 border",
        "complete at 4 examples",
    ]
    told.append("1 cluster, with 2 core points and 2 border points")
    assert run_of(LINE).timeline.count == len(told)
    for step, words in enumerate(told, start=1):
        assert words in sentence_of(LINE, step)
    scores = {score.label: score.train for score in run_of(f"{LINE}&view.step=3").scores}
    assert scores == {"Clusters": 1, "No cluster yet": 2, "SSE": 2, "Silhouette": None}


def test_the_k_distances_say_which_radius_makes_a_core_point():
    core, others = layers_of(picture_of(LINE, "k_distance"), "points")
    assert [*others.y, "ε", *core.y] == pytest.approx([3, 2, 2, "ε", 1, 1])
    assert call("drag", LINE, action="radius", index=0, x=0, y=2.0004) == {"eps": "2"}


def test_where_all_is_noise_the_picture_says_what_to_do():
    shown = run_of("data=wine&model=dbscan")
    assert {score.metric: score.train for score in shown.scores}["adjusted_rand"] == 0
    assert "Raise ε" in shown.main.plot.hint
