"""Discriminant analysis and the Gaussian mixture in the workspace."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.mixture import GaussianMixture
from pyml.workbench.common.errors import Refusal
from tests.support.own_files import opened_as
from tests.support.weighted_views import layers_of, numbers_in, picture_of, probe_of, run_of, scene_of
from tests.support.workbench import call

# A has the mean (0, 0) and the covariance below. B is its mirror image, around (20, 0).
TILTED = np.array([[2.5, 1.5], [1.5, 2.5]])
POINTS = "2,2,A;-2,-2,A;1,-1,A;-1,1,A;22,-2,B;18,2,B;21,1,B;19,-1,B"
DRAWN = f"data=drawn&split.test=0&data.points={POINTS}"
BLOBS = "model=mixture&data=blobs&data.classes=3"


@pytest.mark.parametrize(
    ("model", "covariance"),
    [
        ("qda&reg_param=0", TILTED),
        ("lda", 2.5 * np.eye(2)),
        ("mixture&n_components=2", TILTED),
        ("mixture&n_components=2&covariance_type=spherical", 2.5 * np.eye(2)),
    ],
)
def test_a_ring_lies_at_mahalanobis_distance_one(model, covariance):
    rings = layers_of(run_of(f"model={model}&{DRAWN}").main.plot, "line")[::2]
    ring = min(rings, key=lambda line: line.x[0])
    places = np.column_stack([ring.x, ring.y])
    assert_allclose((places @ np.linalg.inv(covariance) * places).sum(axis=1), 1, rtol=1e-4)


def test_correlations_and_distances_by_hand():
    link = f"model=qda&reg_param=0&{DRAWN}"
    assert picture_of(link, "correlations").rows == [["x, y", "0.60", "−0.60"]]
    assert numbers_in(probe_of(link, 2, 2).text, "A ")[0] == pytest.approx(2**0.5, abs=0.005)


def test_the_discriminant_counts_deviations_within_a_class():
    _, means = layers_of(picture_of(f"model=lda&{DRAWN}", "discriminants"), "points")
    assert_allclose(means.x, np.array([-10, 10]) / 2.5**0.5)
    assert picture_of(f"model=lda&{DRAWN}", "discriminant_weights").rows == [["x", "1.00"], ["y", "0.00"]]


def test_the_bic_curve_holds_each_fit():
    X, [curve] = scene_of(BLOBS).prepared.X, layers_of(picture_of(BLOBS, "bic"), "line")
    assert curve.y[0] == pytest.approx(GaussianMixture().fit(X).bic(X))
    assert curve.y[2] == pytest.approx(run_of(BLOBS).scores[0].train)
    assert np.argmin(curve.y) == 2


@pytest.mark.parametrize("model", ["lda", "qda", "mixture"])
def test_awkward_columns_and_a_tiny_class_are_fitted(model):
    x = np.random.default_rng(0).normal(size=80).round(2) + np.repeat([0, 8], 40)
    columns = {"x": x, "twice": 2 * x, "same": [7] * 80, "town": list("pq" * 20 + "qr" * 20)}
    link = opened_as(columns | {"kind": ["a"] * 40 + ["b"] * 38 + ["c"] * 2}, "kind", model=model)
    result = call("run", link)
    scores = {score.metric: score.train for score in result.scores}
    assert scores["adjusted_rand" if model == "mixture" else "accuracy"] > 0.6
    for view in result.views:
        assert view.place != "side" or call("picture", link, kind=view.kind).summary


def test_too_many_features_are_refused_with_a_cure():
    rows = np.random.default_rng(0).normal(size=(501, 30)).round(2)
    link = opened_as(
        {f"c{j}": row for j, row in enumerate(rows)} | {"kind": list("ab" * 15)}, "kind", model="lda"
    )
    with pytest.raises(Refusal, match="at most 500 features") as refusal:
        call("run", link)
    assert call("run", link | refusal.value.details["cures"][0]["changes"]).model == "lda"
