"""The pictures and sentences of linear models hold the numbers that a hand calculation gives."""

from statistics import NormalDist

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml._core.steps import run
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
from tests.support.workbench import call

DRAWN = "data=drawn&data.task=regression&split.test=0&data.points="
# Least squares gives intercept 0.5, slope 0.5 and RSS 1.5.
THREE = DRAWN + "0,0;1,2;2,1"
DOUBLING = DRAWN + "-1,-2;0,0;1,2"


def grid_of(plot):
    contours = layers_of(plot, "contours")[0]
    x, y = np.meshgrid(*(np.linspace(*axis.domain, contours.width) for axis in (plot.x, plot.y)))
    return x.ravel(), y.ravel(), contours.values


def test_residuals_are_actual_minus_predicted():
    [points] = layers_of(picture_of(f"{THREE}&model=linear", "residuals"), "points")
    assert_allclose(sorted(zip(points.x, points.y, strict=True)), [(0.5, -0.5), (1, 1), (1.5, -0.5)])
    main = run_of(f"{THREE}&model=linear").main.plot
    [drops] = layers_of(main, "segments")
    assert_allclose(drops.y2, 0.5 + 0.5 * drops.x1)
    assert "RSS = 1.5:" in main.caption


def test_no_residual_is_drawn_to_a_curve_that_holds_other_columns_still():
    main = run_of("data=auto_mpg&model=linear&view.x=weight&view.y=mpg").main
    assert main.kind == "curve"
    assert not layers_of(main.plot, "segments")


def test_qq_plot_pairs_sorted_residuals_with_normal_scores():
    [points] = layers_of(picture_of(f"{THREE}&model=linear", "qq"), "points")
    assert_allclose(points.x, [NormalDist().inv_cdf((i - 0.375) / 3.25) for i in (1, 2, 3)])
    assert_allclose(points.y, np.array([-0.5, -0.5, 1]) / np.sqrt(0.5))


def test_errors_in_the_table_and_on_the_bars():
    # σ² = RSS / 1 and Σ(x − x̄)² = 2, so the slope's error is √0.75.
    table = picture_of(f"{THREE}&model=linear", "summary")
    assert table.rows[1] == ["x", "0.5", "0.866", "0.577", "0.667"]
    assert numbers_in(table.caption, "AIC")[0] == pytest.approx(3 * (np.log(np.pi) + 1) + 4, abs=0.01)
    [whisker] = layers_of(picture_of(f"{THREE}&model=linear", "coefficients"), "segments")
    assert_allclose([*whisker.x1, *whisker.x2], 0.5 + np.array([-2, 2]) * np.sqrt(0.75))


def test_table_names_the_columns_and_gives_their_inflation():
    link = "data=auto_mpg&model=linear"
    prepared, table = scene_of(link).prepared, picture_of(link, "summary")
    assert [row[0] for row in table.rows] == [
        "intercept",
        *prepared.names[:6],
        "origin = Europe",
        "origin = Japan",
    ]
    expected = np.linalg.inv(np.corrcoef(prepared.X.T)).diagonal()
    assert_allclose([float(row[-1]) for row in table.rows[1:]], expected, rtol=5e-3)


def test_deviance_needs_an_unpenalised_fit():
    with pytest.raises(Refusal, match="penalty") as refusal:
        picture_of("data=moons&model=logistic", "summary")
    assert refusal.value.details["cures"][0]["changes"] == {"C": "inf"}
    link = "data=moons&model=logistic&C=inf"
    scene = scene_of(link)
    own = scene.model.predict_proba(scene.prepared.X)[scene.prepared.y[:, None] == scene.model.classes_]
    deviance, _, aic = numbers_in(picture_of(link, "summary").caption)[:3]
    assert_allclose([deviance, aic], -2 * np.log(own).sum() + np.array([0, 6]), rtol=1e-3)


@pytest.mark.parametrize(
    ("model", "weight"),
    [("ridge", lambda alpha: 4 / (2 + alpha)), ("lasso", lambda alpha: np.maximum(2 - 1.5 * alpha, 0))],
)
def test_penalty_path_follows_the_closed_form(model, weight):
    plot = picture_of(f"{DOUBLING}&model={model}&alpha=0.5", "path")
    [line], [now] = layers_of(plot, "line"), layers_of(plot, "points")
    assert_allclose(line.y, weight(line.x), atol=1e-9)
    assert_allclose([*now.x, *now.y], [0.5, weight(0.5)])


def test_logistic_path_passes_through_the_fit_of_the_chosen_class():
    link = "data=iris&model=logistic&C=0.1&view.class=virginica"
    lines = layers_of(picture_of(link, "path"), "line")
    assert_allclose([line.y[np.isclose(line.x, 0.1)][0] for line in lines], scene_of(link).model.coef_[2])


def test_dragging_the_penalty_lands_on_a_stop():
    link = f"{DOUBLING}&model=ridge"
    assert call("drag", link, action="penalty", index=0, x=29, y=0) == {"alpha": "30"}
    assert call("drag", link, action="penalty", index=0, x=-1, y=0) == {"alpha": "0.0001"}


def test_gradient_descent_by_hand():
    # From zero the gradients are −mean(y) = −1 and −mean(xy) = −4/3.
    link = f"{THREE}&model=gradient_descent&learning_rate=0.3"
    assert "is 0.8333" in sentence_of(link, 1)
    assert "For x: 0 − 0.3 × (−1.333) = 0.4. The loss falls from 0.8333 to 0.2983." in sentence_of(link, 2)
    plot = picture_of(f"{link}&view.step=2", "contours")
    assert_allclose(layers_of(plot, "line")[1].x, [0, 0.3])
    assert_allclose(layers_of(plot, "line")[1].y, [0, 0.4])
    b, w, heights = grid_of(plot)
    assert_allclose(heights, (b**2 + (b + w - 2) ** 2 + (b + 2 * w - 1) ** 2) / 6)
    assert (plot.x, plot.y) == (picture_of(link, "contours").x, picture_of(link, "contours").y)


def test_a_step_that_overshoots_is_told_and_undone():
    link = f"{THREE}&model=gradient_descent&learning_rate=3"
    assert "rises" in sentence_of(link, 2)
    assert "go back to the start" in run_of(link).timeline.sentence
    assert np.ptp(picture_of(link, "contours").x.domain) < 10


def test_newton_step_by_hand():
    # At zero every p is ½, so the Hessian is ¼·mean(xxᵀ) + the penalty, and the gradient mean((½ − y)·x).
    link = "data=moons&model=logistic"
    scene = scene_of(link)
    A = np.column_stack([np.ones(len(scene.prepared.X)), scene.prepared.X])
    gradient = (0.5 - (scene.prepared.y == scene.model.classes_[1])) @ A / len(A)
    move = -np.linalg.solve((A.T @ A / 4 + np.diag([0, 1, 1])) / len(A), gradient)
    term = 1 + np.abs(scene.model.coef_).argmax()
    expected = [gradient[term], 0, 1, move[term], move[term], np.log(2)]
    assert_allclose(numbers_in(sentence_of(link, 2), "with gradient")[:6], expected, rtol=5e-3)


def test_lasso_sweep_by_hand():
    assert "(1.333 − 0.5) / 0.6667 = 1.25" in sentence_of(f"{DOUBLING}&model=lasso&alpha=0.5", 2)
    assert "has ρ = 1.333, no more in size than α = 2" in sentence_of(f"{DOUBLING}&model=lasso&alpha=2", 2)


def test_lasso_solve_moves_a_weight_from_one_step_to_the_next():
    link = "data=auto_mpg&model=lasso"
    step = next(n for n in range(2, 20) if scene_of(f"{link}&view.step={n}").moment.kind == "solve")
    before, after = (scene_of(f"{link}&view.step={n}").model.coef_ for n in (step - 1, step))
    j = np.abs(after - before).argmax()
    told = numbers_in(sentence_of(link, step), f"{scene_of(link).prepared.names[j]}:")[:3]
    assert_allclose(told, [before[j], after[j] - before[j], after[j]], rtol=1e-3)


@pytest.mark.parametrize(("model", "order"), [("ridge&alpha=100", 2), ("lasso&alpha=0.3", 1)])
def test_the_fit_has_the_lowest_loss_on_the_penalty_shape(model, order):
    link = f"data=sine&prep.degree=2&model={model}"
    scene, outline = scene_of(link), layers_of(picture_of(link, "contours"), "line")[0]
    pairs, coef = np.column_stack([outline.x, outline.y]), scene.model.coef_
    assert_allclose(np.linalg.norm(pairs, order, axis=1), np.linalg.norm(coef, order))
    errors = scene.prepared.y - np.vstack([coef, pairs]) @ scene.prepared.X.T
    assert errors.var(axis=1)[0] <= errors.var(axis=1)[1:].min() + 1e-12


def test_logistic_contours_are_the_objective():
    link = "data=moons&data.n=20&model=logistic"
    scene, (w1, w2, heights) = scene_of(link), grid_of(picture_of(link, "contours"))
    X, signs = scene.prepared.X, np.where(scene.prepared.y == scene.model.classes_[1], 1, -1)
    scores = np.column_stack([w1, w2]) @ X.T + scene.model.intercept_
    assert_allclose(heights, np.logaddexp(0, -signs * scores).mean(axis=1) + (w1**2 + w2**2) / 2 / len(X))


def test_loss_curves_hold_training_validation_and_test_loss():
    link = "data=line&model=gradient_descent&early_stopping=true"
    scene, early = scene_of(link), scene_of(f"{link}&view.step=3")
    train, validation, test = layers_of(picture_of(link, "loss"), "line")[::2]
    assert_allclose(train.y[1:], scene.model.loss_curve_)
    assert_allclose(validation.y[1:], scene.model.validation_loss_curve_)
    answers = run(early.answers("test"))
    assert test.y[2] == pytest.approx(np.mean((answers.actual - answers.predicted) ** 2) / 2)


def test_boundary_sigmoid_and_probe_share_the_score():
    link = "data=moons&model=logistic"
    scene = scene_of(link)
    [(w1, w2)], [b] = scene.model.coef_, scene.model.intercept_
    x, y, scores = grid_of(run_of(link).main.plot)
    assert_allclose(scores, b + w1 * x + w2 * y)
    z = b + w1 + 0.5 * w2
    expected = [b, w1, 1, w2, 0.5, z, z, 1 / (1 + np.exp(-z))]
    assert_allclose(numbers_in(probe_of(link, 1, 0.5).text, ":")[:8], expected, rtol=5e-3)
    [points] = layers_of(picture_of(link, "sigmoid"), "points")
    assert_allclose(points.x, scene.prepared.X @ [w1, w2] + b)


@pytest.mark.parametrize("model", ["gradient_descent", "mlp"])
@pytest.mark.parametrize("data", ["moons", "blobs", "line", "sine", "iris", "auto_mpg"])
def test_defaults_converge(model, data):
    assert scene_of(f"data={data}&model={model}").experiment.warnings == []


@pytest.mark.parametrize(("step", "overshoots"), [(0.01, False), (2, True)])
def test_a_growing_loss_is_not_said_to_fall(step, overshoots):
    plot = picture_of(f"data=line&model=gradient_descent&learning_rate={step}", "loss")
    assert ("steps are too large" in plot.caption) == overshoots
