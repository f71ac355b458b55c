"""Metrics of labels, probabilities, ranks and numbers, against hand calculations."""

import math

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from pyml import metrics
from pyml.datasets import load_table
from pyml.exceptions import UndefinedMetricWarning
from pyml.linear_model import LogisticRegression
from tests.support.linear import SEEDS, classification


def test_forty_alerts_that_catch_ten_frauds():
    frauds, alerts = np.arange(1000) < 10, np.arange(1000) < 40
    assert metrics.confusion_matrix(frauds, alerts).tolist() == [[960, 30], [0, 10]]
    assert metrics.precision_score(frauds, alerts) == 0.25
    assert metrics.recall_score(frauds, alerts) == 1
    assert metrics.f1_score(frauds, alerts) == pytest.approx(0.4)


def test_r2_can_be_negative():
    assert metrics.r2_score([1, 2, 3], [3, 2, 1]) == -3
    assert metrics.adjusted_r2_score([1, 2, 3], [3, 2, 1], n_features=1) == -7


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_r2_does_not_depend_on_the_unit(unit):
    assert metrics.r2_score(unit * np.array([1, 2, 3]), unit * np.array([1, 2, 4])) == pytest.approx(0.5)


def test_a_split_of_four_and_four_gains_half_a_bit():
    labels, sides = list("aaaabbbb"), list("LLLRRRRR")
    assert (metrics.entropy(labels), metrics.gini_impurity(labels)) == (1, 0.5)
    assert metrics.information_gain(labels, sides) == pytest.approx(0.549, abs=5e-4)
    assert metrics.conditional_entropy(labels, sides) == pytest.approx(0.451, abs=5e-4)


def test_gains_of_the_weather_table():
    table = load_table("weather")
    columns = ["outlook", "temperature", "humidity", "windy"]
    gains = [metrics.information_gain(table["play"], table[name]) for name in columns]
    assert_allclose(gains, [0.247, 0.029, 0.152, 0.048], atol=5e-4)
    assert metrics.entropy(table["play"]) == pytest.approx(0.940, abs=5e-4)


def test_counts_past_32_bits():
    rows = np.arange(200_000)
    halves, quarters = rows // 100_000, rows // 50_000
    assert metrics.roc_auc_score(halves, quarters % 3) == 0.625
    assert metrics.gini_impurity(quarters) == 0.75
    assert metrics.information_gain(rows, rows) == pytest.approx(math.log2(200_000))
    assert metrics.mutual_info_score(halves, quarters) == pytest.approx(math.log(2))
    assert metrics.f1_score(halves, quarters > 0) == pytest.approx(0.8)
    assert metrics.average_precision_score(halves, quarters > 0) == pytest.approx(2 / 3)
    assert metrics.mean_squared_error(rows, rows + 100_000) == 1e10


@given(SEEDS)
def test_auc_is_the_share_of_pairs_in_the_right_order(seed):
    random = np.random.default_rng(seed)
    truth, scores = np.r_[0, 1, random.integers(2, size=20)], random.integers(6, size=22)
    leads = scores[truth == 1, None] - scores[truth == 0]
    expected = np.mean((np.sign(leads) + 1) / 2)
    assert metrics.roc_auc_score(truth, scores) == pytest.approx(expected)
    assert metrics.auc(*metrics.roc_curve(truth, scores)[:2]) == pytest.approx(expected)


@given(SEEDS)
def test_row_order_label_names_and_weights_as_repeats(seed):
    random = np.random.default_rng(seed)
    truth, guess = np.hstack([[[0, 1, 2]] * 2, random.integers(3, size=(2, 30))])
    repeats = random.integers(1, 4, size=33)
    rows, names = random.permutation(np.arange(33).repeat(repeats)), np.array(["z", "a", "m"])
    for metric, settings in [
        (metrics.accuracy_score, {}),
        (metrics.balanced_accuracy_score, {}),
        (metrics.information_gain, {}),
        (metrics.f1_score, {"average": "macro"}),
        (metrics.precision_score, {"average": "weighted"}),
    ]:
        weighted = metric(truth, guess, sample_weight=repeats, **settings)
        assert metric(names[truth[rows]], names[guess[rows]], **settings) == pytest.approx(weighted)


@pytest.mark.parametrize(
    "score",
    [
        lambda: metrics.roc_auc_score(["a", "a", "a"], [0.1, 0.5, 0.9]),
        lambda: metrics.average_precision_score([0, 0], [0.1, 0.5]),
        lambda: metrics.r2_score([1], [2]),
        lambda: metrics.adjusted_r2_score([1, 2], [1, 2], n_features=1),
    ],
)
def test_an_undefined_score_says_so(score):
    with pytest.warns(UndefinedMetricWarning):
        assert math.isnan(score())


def test_precision_without_alerts_warns():
    with pytest.warns(UndefinedMetricWarning, match="never predicted"):
        assert metrics.precision_score([0, 1], [0, 0]) == 0


@pytest.mark.parametrize(
    ("score", "message"),
    [
        (lambda: metrics.accuracy_score([0, 1], [0]), "1 values for 2 rows"),
        (lambda: metrics.accuracy_score([0, 1], ["0", "1"]), "text and the other numbers"),
        (lambda: metrics.accuracy_score([0, 1], [0.2, 0.9]), "continuous"),
        (lambda: metrics.f1_score([0, 1, 2], [0, 1, 2]), "average='macro'"),
        (lambda: metrics.f1_score(["a", "b"], ["a", "b"]), "pos_label"),
        (lambda: metrics.log_loss([0, 1], [-1, 2]), "from 0 to 1"),
        (lambda: metrics.mean_squared_error([0, 1], [0, np.nan]), "y_pred contains NaN"),
        (lambda: metrics.auc([0, 2, 1], [0, 1, 1]), "order"),
        (lambda: metrics.get_scorer("mse"), "neg_mean_squared_error"),
    ],
)
def test_bad_input_names_its_cause(score, message):
    with pytest.raises(ValueError, match=message):
        score()


@pytest.mark.parametrize("name", ["neg_brier_score", "neg_log_loss", "roc_auc"])
def test_scorers_of_probabilities_take_any_labels(name):
    X, codes = classification()
    scores = [
        metrics.get_scorer(name)(LogisticRegression().fit(X, y), X, y)
        for y in (codes, np.array(["yes", "no"])[codes])
    ]
    assert scores[0] == pytest.approx(scores[1])


def test_a_perfect_ranking_has_an_average_precision_of_exactly_one():
    scores = [metrics.average_precision_score(np.arange(2 * n) >= n, np.arange(2 * n)) for n in range(1, 30)]
    assert set(scores) == {1.0}
