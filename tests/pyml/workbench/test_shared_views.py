"""What the pictures of several models share: marks of a step, names, labels and the note on a slice."""

from itertools import combinations

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.views.shared.feature_names import with_raised_powers
from tests.support.weighted_views import layers_of, numbers_in, picture_of, run_of, scene_of


@pytest.mark.parametrize(
    ("model", "key"),
    [
        ("svm", "Just updated"),
        ("hierarchical", "Just merged"),
        ("tree", "Newest split"),
        ("adaboost", "Newest tree"),
    ],
)
def test_only_a_rewound_fit_marks_its_step(model, key):
    link = f"data=moons&data.n=40&model={model}"
    finished, rewound = run_of(link).main.plot, run_of(f"{link}&view.step=1").main.plot
    assert key in [entry.label for entry in rewound.legend]
    assert "accent" not in [entry.tone for entry in finished.legend]
    assert "'accent'" not in repr(finished.layers)


def test_powers_are_raised():
    plot = picture_of("data=sine&model=ridge&prep.degree=10", "coefficients")
    assert [plot.y.names[index] for index in (0, 1, 9)] == ["x", "x²", "x¹⁰"]


@pytest.mark.parametrize(
    ("term", "numbers", "written"),
    [
        ("a^2 b^3", ["a", "b"], "a² b³"),
        ("area m^2", ["area m^2"], "area m^2"),
        ("unit_m^2", ["a"], "unit_m^2"),
    ],
)
def test_a_caret_of_the_users_own_stays(term, numbers, written):
    assert with_raised_powers(term, numbers) == written


@pytest.mark.parametrize("data", ["iris", "wine", "penguins", "breast_cancer"])
def test_biplot_labels_keep_apart(data):
    plot = picture_of(f"data={data}&model=pca", "biplot")
    [labels] = layers_of(plot, "labels")
    pixels = 250 / np.ptp(plot.x.domain)
    for (x, y, text), (other_x, other_y, other) in combinations(
        zip(pixels * labels.x, pixels * labels.y, labels.texts, strict=True), 2
    ):
        assert abs(y - other_y) >= 11 or abs(x - other_x) >= 5.5 * (len(text) + len(other)) / 2


@pytest.mark.parametrize("data", ["wine", "penguins"])
def test_no_thread_of_a_biplot_runs_through_a_label(data):
    plot = picture_of(f"data={data}&model=pca", "biplot")
    [labels], [threads] = layers_of(plot, "labels"), [s for s in layers_of(plot, "segments") if not s.arrow]
    pixels = 250 / np.ptp(plot.x.domain)
    x, y = np.linspace(threads.x1, threads.x2), np.linspace(threads.y1, threads.y2)
    for left, top, text in zip(labels.x, labels.y, labels.texts, strict=True):
        assert not ((pixels * abs(x - left) < 2.75 * len(text)) & (pixels * abs(y - top) < 4)).any(), text


@pytest.mark.parametrize("link", ["data=penguins&model=naive_bayes", "data=weather&model=id3&split.test=0"])
def test_a_misleading_slice_says_how_many_points_it_misleads_on(link):
    scene = scene_of(link)
    plane, rows = run(scene.plane()), np.arange(len(scene.data.table))
    x, y = plane.project(rows)
    drawn = np.isfinite(x + y)
    behind = scene.model.predict(plane.inputs_at(x[drawn], y[drawn]))
    real = scene.model.predict(run(scene.experiment.inputs(rows[drawn])))
    [count, *_] = numbers_in(run_of(link).main.plot.caption, "only a slice")
    # A point that touches a boundary may fall either side of it on the picture's grid.
    assert count == pytest.approx((behind != real).sum(), rel=0.05)


@pytest.mark.parametrize("up", ["year", "mpg"])
def test_a_regressors_slice_counts_the_predictions_far_from_it(up):
    link = f"data=auto_mpg&model=linear&view.x=acceleration&view.y={up}"
    scene = scene_of(link)
    plane, rows = run(scene.plane()), np.arange(len(scene.data.table))
    shown = scene.model.predict(plane.inputs_at(*plane.project(rows)))
    real = scene.model.predict(run(scene.experiment.inputs(rows)))
    # The cars run from 9 to 46.6 mpg, and so do the colours.
    is_far = np.abs(np.clip(shown, 9, 46.6) - np.clip(real, 9, 46.6)) > 3.76
    count, gap, *_ = numbers_in(run_of(link).main.plot.caption, "only a slice")
    assert (count, gap) == (pytest.approx(is_far.sum(), rel=0.05), 3.8)


def test_a_regressor_that_ignores_the_held_columns_gets_no_warning():
    link = "data=auto_mpg&model=lasso&alpha=5&view.x=weight&view.y=mpg"
    assert np.count_nonzero(scene_of(link).model.coef_) == 1
    assert "only a slice" not in run_of(link).main.plot.caption


def test_a_plane_of_all_the_columns_is_no_slice():
    assert "slice" not in run_of("data=moons&data.noise=1&model=knn&n_neighbors=1").main.plot.caption


def test_the_most_telling_categories_take_the_axes():
    # Quinlan's gains: outlook 0.246, humidity 0.151, windy 0.048 and temperature 0.029.
    axes = run_of("data=weather&model=id3").main.axes
    assert (axes.x, axes.y) == ("outlook", "humidity")
