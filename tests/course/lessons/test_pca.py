import numpy as np
import pytest

from pyml.datasets import load_table
from pyml.decomposition import PCA
from pyml.workbench.lessons.figures.pca import MARKS
from tests.support.course import say_all, score, shown
from tests.support.lesson_outputs import first_layer, picture, printed

SLUG = "pca"


def bars(index, kind, changes=""):
    return first_layer(picture(SLUG, index, kind, changes), "boxes")


def test_least_error_is_greatest_variance():
    flat, best = shown(SLUG, 0).facts, shown(SLUG, 1).facts
    assert flat["lost"][-1] == pytest.approx(1444)
    assert flat["kept"] + flat["lost"] == pytest.approx(3700)
    assert (best["angles"][-1], round(best["kept"][-1]), round(best["lost"][-1])) == (37, 3300, 400)
    assert best["lost"][-1] == best["lost"].min()


def test_one_student_by_hand():
    model, student = PCA(1).fit(MARKS), MARKS[[8]]
    assert (student.tolist(), model.mean_.tolist()) == ([[79, 63]], [60, 55])
    say_all("0.8 0.6", model.components_[0])
    assert model.transform(student)[0] == pytest.approx([20])
    assert model.inverse_transform(model.transform(student))[0] == pytest.approx([76, 67])


def test_the_eigenvectors_of_the_scatter_matrix():
    scatter = shown(SLUG, 2).facts["scatter"]
    assert scatter.tolist() == [[2256, 1392], [1392, 1444]]
    assert scatter == pytest.approx(9 * np.cov(MARKS.T))
    assert scatter @ [0.8, 0.6] == pytest.approx([3300 * 0.8, 3300 * 0.6])
    assert [angle for angle in range(181) if shown(SLUG, 2, f"angle={angle}").facts["turn"] < 0.95] == [
        36,
        37,
        127,
    ]
    assert printed(SLUG).splitlines() == [
        "Loadings [0.8 0.6]",
        "Explained variance 89.2%",
        "Reconstruction error 400",
        "Eigenvalues [ 400. 3300.]",
    ]


def test_without_centring_the_axis_points_at_the_mean():
    centred, raw, near = (shown(SLUG, 3, c).facts for c in ("", "center=false", "center=false&distance=0.4"))
    assert centred["axis"] == pytest.approx([0, 1])
    assert (*raw["axis"], *raw["positions"]) == pytest.approx((1, 0, 10, 10))
    assert near["axis"] == pytest.approx([0, 1])
    assert raw["cloud"] == pytest.approx([1, 0], abs=0.05)
    assert centred["cloud"][1] > 0.9
    assert near["cloud"] == pytest.approx(centred["cloud"], abs=0.02)


def test_the_loadings_of_the_penguins():
    """The columns are bill length, bill depth, flipper length and body mass."""
    assert bars(4, "loadings").x2 == pytest.approx([0.46, -0.4, 0.58, 0.55], abs=0.01)
    assert bars(4, "loadings", "view.component=2").x2 == pytest.approx([0.6, 0.8, 0, 0.08], abs=0.01)
    assert bars(4, "loadings", "prep.scale=false").x2 == pytest.approx([0, 0, 0, 1], abs=0.02)
    biplot = picture(SLUG, 4, "biplot")
    points = first_layer(biplot, "points")
    gentoo = next(key.tone for key in biplot.legend if key.label == "Gentoo")
    assert len(points.x) == 344
    assert ((points.x > 0.7) == (points.tones == gentoo)).mean() > 0.98


def test_the_shares_of_the_wines():
    shares = bars(5, "scree").y2
    assert shares.cumsum()[[0, 1, 3, 4, 6, 7]].round().tolist() == [36, 55, 74, 80, 89, 92]
    assert shares[2] - shares[3] > 4 > np.abs(np.diff(shares[3:])).max() * 2
    assert score(shown(SLUG, 7), "train") > 0.99
    assert bars(7, "loadings").x2[-1] > 0.999
    wine = load_table("wine")
    largest = np.array([wine[name].max() for name in wine.columns[:13]])
    assert largest[-1] > 1000
    assert (largest < 10).sum() > 6


def test_the_shares_of_the_digits():
    shares = [score(shown(SLUG, 6, f"n_components={count}"), "train") for count in (2, 10, 20)]
    assert np.round(shares, 2).tolist() == [0.29, 0.74, 0.89]
