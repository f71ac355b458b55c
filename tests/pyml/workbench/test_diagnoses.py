"""The numbers of the Diagnose and Explain tabs."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml._core.steps import run
from pyml.workbench.fitting.plan import planning
from pyml.workbench.results.cross_validation import folds_of
from tests.support.weighted_views import layers_of, numbers_in, picture_of, run_of, scene_of
from tests.support.workbench import call

DRAWN = "data=drawn&split.test=0&data.points="
# The probability of B rises with x and passes ½ at 4.5, so the fourth and the fifth point are wrong.
RANKED = f"model=logistic&{DRAWN}" + ";".join(f"{x},0,{label}" for x, label in enumerate("AAABABBB", 1))
# One split at 2.5 predicts 2, 2, 8 and 8.
STUMP = f"model=tree&max_depth=1&data.task=regression&{DRAWN}1,1;2,3;3,6;4,10"


def counts_of(link):
    [labels] = layers_of(picture_of(link, "confusion"), "labels")
    return [int(text) for text in labels.texts]


def test_the_matrix_counts_the_test_rows_with_the_actual_class_down():
    link = "data=iris&model=tree&max_depth=1"
    scene = scene_of(link)
    rows = scene.prepared.split.test
    pairs = list(
        zip(
            scene.data.y[rows], scene.experiment.pipeline.predict(scene.plan.features.take(rows)), strict=True
        )
    )
    names = ["setosa", "versicolor", "virginica"]
    assert counts_of(link) == [pairs.count((actual, called)) for actual in names for called in names]


def test_a_cell_lists_and_rings_its_rows():
    assert counts_of(RANKED) == [3, 1, 1, 3]
    [cells] = layers_of(picture_of(RANKED, "confusion"), "boxes")
    assert (cells.tips[1], cells.picks[1]) == ("A, predicted as B: 1 example", {"view.cell": "0,1"})
    link = f"{RANKED}&view.cell=0,1"
    assert picture_of(link, "selected_rows").rows == [["5", "5", "0"]]
    assert layers_of(run_of(link).main.plot, "points")[-1].x.tolist() == [5]


def test_roc_and_precision_recall():
    # Of the 16 pairs of a B and an A, one is out of order.
    assert picture_of(RANKED, "roc").caption.startswith(
        "AUC = 0.938. A threshold of 0.5 finds 3 of 4 B, and flags 1 of 4 others."
    )
    # (1 + 1 + 1 + 4/5) / 4
    assert picture_of(RANKED, "precision_recall").caption == (
        "Average precision = 0.95. Of the 4 called B, 75% are (precision); they are 75% of all B (recall)."
    )


def test_a_class_that_is_a_digit_is_not_mistaken_for_a_count():
    assert " of 45 “0”, and flags " in picture_of("data=digits&model=naive_bayes", "roc").caption


def test_one_threshold_moves_every_picture_and_no_score():
    threshold = call("drag", RANKED, action="threshold", index=0, x=0.3, y=0.98)["view.threshold"]
    link = f"{RANKED}&view.threshold={threshold}"
    grips = [layers_of(picture_of(link, kind), "handle")[0] for kind in ("roc", "precision_recall")]
    assert [(grip.x, grip.y) for grip in grips] == [(0.25, 1), (1, 0.8)]
    assert counts_of(link) == [3, 1, 0, 4]
    assert run_of(link).scores == run_of(RANKED).scores


def test_predicted_against_actual_and_the_worst_rows():
    [points] = layers_of(picture_of(STUMP, "predicted_actual"), "points")
    assert_allclose([points.x, points.y], [[1, 3, 6, 10], [2, 2, 8, 8]])
    assert (
        "within 1.5, and nine in ten to within 2. The mean error is 0."
        in picture_of(STUMP, "error_sizes").caption
    )
    assert picture_of(STUMP, "worst_rows").rows[0] == ["3", "6", "8", "−2", "3"]


def test_the_learning_curve_ends_on_the_cross_validated_score():
    settings = {"data": "line", "data.n": "40", "model": "linear"}
    plan = run(planning(settings))
    x, y, scores = plan.data.table["x"], plan.data.y, []
    for fold in folds_of(plan):
        errors = y - np.polyval(np.polyfit(x[fold.train], y[fold.train], 1), x)
        scores.append([1 - np.mean(errors[rows] ** 2) / y[rows].var() for rows in (fold.train, fold.test)])
    train, validation = layers_of(picture_of(settings, "learning_curve"), "line")
    assert train.x.tolist() == [2, 5, 8, 12, 18, 24]
    assert_allclose([train.y[-1], validation.y[-1]], np.mean(scores, axis=0))


def test_bias_and_variance_are_those_of_the_curves_that_are_drawn():
    link = "data=sine&data.n=40&model=linear"
    scene, plot = scene_of(link), picture_of(link, "bias_variance")
    rows, (*fits, mean) = scene.prepared.split.test, layers_of(plot, "line")
    answers = np.array([np.interp(scene.data.table["x"][rows], fit.x, fit.y) for fit in fits])
    errors = answers - scene.data.y[rows]
    parts = [np.mean(errors**2), np.mean(errors.mean(axis=0) ** 2), answers.var(axis=0).mean(), 20, 10]
    assert_allclose(numbers_in(plot.caption), parts, rtol=5e-3)
    assert_allclose(mean.y, np.mean([fit.y for fit in fits], axis=0))


def test_a_classifiers_error_splits_into_bias_and_variance():
    (rigid_error, rigid_bias, rigid_variance), (error, bias, variance) = (
        numbers_in(picture_of(f"data=moons&data.noise=0.4&model={model}", "bias_variance").caption)[:3]
        for model in ("naive_bayes", "tree&max_depth=none")
    )
    assert_allclose([rigid_bias + rigid_variance, bias + variance], [rigid_error, error], rtol=0.01)
    assert bias < rigid_bias
    assert variance > rigid_variance


def test_a_column_that_the_model_ignores_has_no_importance_and_no_effect():
    link = "data=iris&model=tree&max_depth=1"
    used = picture_of(link, "tree").nodes[0].label
    plot = picture_of(link, "permutation_importance")
    falls = layers_of(plot, "boxes")[0].x2
    assert (plot.y.names[0], falls[1:].tolist()) == (used, [0, 0, 0])
    assert falls[0] == pytest.approx(1 / 3, abs=0.1)
    for column, swing in ((used, 1), (plot.y.names[1], 0)):
        lines = layers_of(picture_of(f"{link}&view.dependence={column}", "partial_dependence"), "line")
        setosa = np.concatenate([line.y for line in lines if line.tone == 0])
        assert np.ptp(setosa) == pytest.approx(swing)
