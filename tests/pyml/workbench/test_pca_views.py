"""PCA's pictures and sentences, against the eigenvectors of the covariance matrix."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.workbench.common.errors import Refusal
from tests.support.weighted_views import (
    layers_of,
    numbers_in,
    picture_of,
    probe_of,
    run_of,
    scene_of,
    sentence_of,
)

PAIR = "model=pca&data=drawn&data.points=10,1,A;10,-1,A"
IRIS = "model=pca&data=iris"


def eigen(link):
    X = scene_of(link).prepared.X
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return X, values[::-1], vectors.T[::-1]


@pytest.mark.parametrize(("center", "arrow"), [("true", (10, 0, 10, 2**0.5)), ("false", (0, 0, 200**0.5, 0))])
def test_centring_turns_the_first_axis(center, arrow):
    [drawn] = [s for s in layers_of(run_of(f"{PAIR}&center={center}").main.plot, "segments") if s.arrow]
    assert_allclose(np.ravel([drawn.x1, drawn.y1, drawn.x2, drawn.y2]), arrow, atol=1e-9)


def test_rows_drop_at_right_angles_onto_the_axis():
    link = "model=pca&data=line"
    X, _, (first, _) = eigen(link)
    drops = layers_of(run_of(link).main.plot, "segments")[1]
    mean = X.mean(axis=0)
    assert_allclose(np.column_stack([drops.x2, drops.y2]), mean + np.outer((X - mean) @ first, first))


def test_probe_works_out_the_position():
    assert "1 × 0 + 3 × 1 = 3 on component 1, and is reconstructed 1 away" in probe_of(PAIR, 11, 3).text


def test_scree_shows_the_components_left_out_too():
    _, values, _ = eigen(IRIS)
    bars, buttons = layers_of(picture_of(IRIS, "scree"), "boxes")
    assert_allclose(bars.y2, 100 * values / values.sum())
    assert buttons.picks[2]["n_components"] == "3"


def test_sentence_of_the_second_component():
    _, values, _ = eigen(IRIS)
    shares = 100 * values / values.sum()
    expected = [values[1], values.sum(), shares[1], shares[:2].sum(), values[2:].sum()]
    assert_allclose(numbers_in(sentence_of(f"{IRIS}&n_components=3", 2), "variance is"), expected, rtol=3e-3)


def test_biplot_loadings_and_rebuilt_shares():
    X, _, vectors = eigen(IRIS)
    plot = picture_of(IRIS, "biplot")
    [points], [arrows] = layers_of(plot, "points"), [s for s in layers_of(plot, "segments") if s.arrow]
    assert_allclose(np.abs([points.x, points.y]), np.abs(vectors[:2] @ X.T), atol=1e-9)
    assert_allclose(np.abs(arrows.y2 / arrows.x2), np.abs(vectors[1] / vectors[0]))
    assert_allclose(np.abs(layers_of(picture_of(IRIS, "loadings"), "boxes")[0].x2), np.abs(vectors[0]))
    shares = 100 * np.outer(X @ vectors[0], vectors[0]).var(axis=0) / X.var(axis=0)
    assert_allclose(layers_of(picture_of(IRIS, "reconstruction"), "boxes")[0].x2, shares, atol=0.051)


@pytest.mark.parametrize("scale", ["true", "false"])
def test_digits_are_drawn_in_their_own_ink_and_all_components_rebuild_them(scale):
    link = f"model=pca&data=digits&prep.scale={scale}"
    original, rebuilt = layers_of(picture_of(f"{link}&n_components=none", "reconstruction"), "boxes")
    features = scene_of(link).plan.features
    first = np.array([features[name][0] for name in features])
    assert_allclose(16 * original.opacity[: np.count_nonzero(first)], first[first > 0])
    assert_allclose(rebuilt.opacity, original.opacity, atol=1e-9)
    assert len(layers_of(picture_of(link, "reconstruction"), "boxes")[1].x1) > len(original.x1)


@pytest.mark.parametrize(("model", "key"), [("pca", "n_components"), ("knn", "prep.pca")])
def test_too_many_components_have_a_cure(model, key):
    link = f"data=wine&model={model}"
    with pytest.raises(Refusal, match="only 13 components") as refusal:
        run_of(f"{link}&{key}=50")
    assert refusal.value.details["cures"] == [{"label": "Keep 13", "changes": {key: "13"}}]
    assert run_of(f"{link}&{key}=13").scores
