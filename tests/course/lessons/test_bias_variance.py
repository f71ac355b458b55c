import re

import numpy as np
import pytest

from pyml.workbench.lessons.figures.bias_variance import CURVE, NOISE, TIMES, expected_error, powers_of
from pyml.workbench.lessons.figures.bias_variance_diagnosis import (
    FIRST_SEED,
    VALIDATION_TIMES,
    descended,
    measurements,
)
from tests.support.course import says, score, shown
from tests.support.lesson_outputs import printed

SLUG = "bias-variance"
ONE_FIT, BIAS, VARIANCE, STACKS, NEIGHBOURS, LEARNING, PENALTY, STOPPING, TREES, MORE_DATA = range(10)


def parts(index, changes=""):
    return shown(SLUG, index, changes).facts["parts"]


def test_the_validation_set_chooses_degree_5():
    train, validation = shown(SLUG, ONE_FIT).facts["errors"]
    assert (len(TIMES), len(VALIDATION_TIMES), validation.argmin() + 1) == (20, 40, 5)
    assert (np.diff(train) <= 0).all()
    says("1.18", train[0])
    says("1.51", validation[0])
    says("0.09", train[13])
    says("2.29", validation[13])
    says("0.42", validation[4])
    y, held_out = measurements(FIRST_SEED)
    predicted = np.polyval(np.polyfit(TIMES, y, 5), VALIDATION_TIMES)
    assert validation[4] == pytest.approx(np.mean((held_out - predicted) ** 2))


def test_the_line_has_bias_and_degree_14_has_variance():
    line, cubic, best, flexible = (
        parts(BIAS),
        parts(BIAS, "degree=3"),
        parts(BIAS, "degree=5"),
        parts(VARIANCE),
    )
    assert len(line.predictions) == 40
    says("1.09", line.squared_bias)
    says("0.18", cubic.squared_bias)
    assert flexible.squared_bias < best.squared_bias < 0.005
    says("1.00", flexible.variance)
    says("0.10", best.variance)
    says("0.03", line.variance)
    says("0.6", NOISE)
    says("0.36", line.noise)
    says("0.46", best.error)
    says("1.36", flexible.error)


def test_the_example_by_hand():
    predictions, new = np.array([4, 6, 6, 8]), np.array([[4], [6]])
    assert ((predictions.mean() - 5) ** 2, predictions.var(), new.var()) == (1, 2, 1)
    assert ((new - predictions) ** 2).mean() == 4


@pytest.mark.slow
@pytest.mark.parametrize(("family", "best"), [("degree", 5), ("k", 3), ("depth", 4)])
def test_the_three_parts_sum_to_the_error_and_bias_never_rises_with_flexibility(family, best):
    facts = shown(SLUG, STACKS, f"family={family}").facts
    assert facts["sizes"].sum(axis=0) == pytest.approx(facts["errors"])
    assert facts["best"] == best
    bias, variance = facts["sizes"][1:, :: -1 if family == "k" else 1]
    assert (np.diff(bias) < 0.001).all()
    if family == "depth":
        assert np.diff(variance).min() < 0
        says("0.2", np.floor(10 * variance.min()) / 10)
    else:
        assert (np.diff(variance) > 0).all()


@pytest.mark.parametrize("degree", [1, 2, 5, 9])
def test_the_parts_are_those_of_the_formula_for_least_squares(degree):
    """A fit is S y, so its mean is S f, and its variance is σ² times the squared length of a row of S."""
    smoother = np.vander(CURVE, degree + 1) @ np.linalg.pinv(np.vander(TIMES, degree + 1))
    misses = smoother @ (1.5 * np.sin(1.5 * TIMES)) - 1.5 * np.sin(1.5 * CURVE)
    found = parts(BIAS, f"degree={degree}")
    assert found.squared_bias == pytest.approx(np.mean(misses**2), abs=1e-9)
    assert found.variance == pytest.approx(0.36 * (smoother**2).sum(axis=1).mean())


def test_an_even_power_leaves_the_bias_as_it_was():
    assert parts(BIAS, "degree=4").squared_bias == pytest.approx(parts(BIAS, "degree=3").squared_bias)


def test_neighbours_and_trees():
    one, three, ten = (parts(NEIGHBOURS, f"k={k}") for k in (1, 3, 10))
    says("0.36", one.variance)
    says("0.04", ten.variance)
    says("0.88", ten.squared_bias)
    says("0.51", three.error)
    says("0.77", parts(TREES).squared_bias)
    says("0.03", parts(TREES, "depth=4").squared_bias)
    assert parts(TREES, "depth=8").error == pytest.approx(one.error, abs=0.005)


def test_more_examples_help_degree_14_and_knn_but_not_the_line():
    flexible, line, knn = (shown(SLUG, LEARNING, f"model={name}").facts["errors"] for name in (14, 1, "knn"))
    says("0.07", flexible[0, 0])
    says("1.45", flexible[1, 0])
    says("0.37", flexible[1, -1])
    says("1.48", line[1, 0])
    says("1.44", line[1, -1])
    says("1.27", knn[1, 0])
    says("0.39", knn[1, 3])
    assert all(abs(score(shown(SLUG, MORE_DATA, f"data.n={count}"))) < 0.05 for count in (50, 5000))


def test_a_penalty_trades_variance_for_bias():
    small, large = (parts(PENALTY, f"alpha={alpha}") for alpha in (0.01, 100))
    says("0.13", small.variance)
    says("0.01", small.squared_bias)
    says("0.50", small.error)
    says("0.90", large.squared_bias)


def test_early_stopping():
    train, validation = shown(SLUG, STOPPING).facts["errors"]
    assert (np.diff(train) < 0).all()
    assert validation.argmin() == 4
    says("0.45", validation[4])
    says("2.29", validation[-1])


def test_the_formula_for_many_steps_agrees_with_running_them():
    X, (y, _) = powers_of(TIMES, 14).transform(TIMES[:, None]), measurements(FIRST_SEED)
    rate, coefficients = 1 / (4 * np.linalg.norm(X, 2) ** 2), np.zeros(14)
    for _ in range(1000):
        coefficients -= rate * 2 * X.T @ (X @ coefficients + y.mean() - y)
    assert descended(X, y, np.array([1000.0]))[0] == pytest.approx(coefficients)


def test_in_the_code_more_examples_shrink_only_the_variance_of_the_line():
    few, many = (
        np.array(re.findall(r"\d+\.\d+", printed(SLUG, ("n = 20", f"n = {n}"))), dtype=float)
        for n in (20, 200)
    )
    assert few == pytest.approx([1.09, 0.03, 0, 0.10, 0, 1], abs=0.15)
    assert many[0] > 1
    assert (many[1::2] < few[1::2] / 3).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_exercises_parts_add_up(seed):
    drawn = expected_error(np.random.default_rng(seed))
    assert sum(float(drawn.values[part]) for part in ("bias", "variance", "noise")) == drawn.answer
