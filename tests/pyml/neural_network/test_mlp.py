"""Backpropagation is exact, and the networks learn what a line cannot."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml._math.epochs import Rows, set_aside
from pyml._math.losses import class_targets, cross_entropy, half_squared_error
from pyml.exceptions import ConvergenceWarning
from pyml.neural_network import MLPClassifier, MLPRegressor
from pyml.neural_network._network import ACTIVATIONS, Network
from tests.support.linear import classification, regression, timeline


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    ("loss", "classes"), [(half_squared_error, 2), (cross_entropy, 2), (cross_entropy, 3)]
)
def test_the_gradient_matches_finite_differences(activation, loss, classes):
    X, y = classification(rows=12, classes=classes)
    random = np.random.default_rng(0)
    rows = Rows(X.T, class_targets(y, classes), random.uniform(0.5, 2, len(X)))
    network = Network([4, 3, 2, len(rows.targets)], activation, loss, alpha=0.3)
    weights = network.random_weights(random)
    rises = [
        network.backpropagate(weights + nudge, rows)[0] - network.backpropagate(weights - nudge, rows)[0]
        for nudge in 1e-6 * np.eye(len(weights))
    ]
    assert_allclose(network.backpropagate(weights, rows)[1], np.array(rises) / 2e-6, atol=1e-8)


@pytest.mark.parametrize("solver", ["adam", "sgd"])
def test_learns_xor(solver):
    X, y = [[-1, -1], [-1, 1], [1, -1], [1, 1]], ["same", "other", "other", "same"]
    model = MLPClassifier(8, "tanh", solver=solver, learning_rate_init=0.1, random_state=0).fit(X, y)
    assert model.predict(X).tolist() == y
    assert [coef.shape for coef in model.coefs_] == [(2, 8), (8, 1)]
    assert_allclose(np.exp(model.predict_log_proba(X)), model.predict_proba(X))


def test_learns_a_curve():
    X = np.linspace(-2, 2, 100)[:, None]
    model = MLPRegressor((16, 16), learning_rate_init=0.02, random_state=0).fit(X, X[:, 0] ** 2)
    assert model.score(X, X[:, 0] ** 2) > 0.99


def test_steps_follow_one_weight():
    X, y = regression()
    model = MLPRegressor(5, alpha=0, learning_rate_init=0.01, max_iter=5, random_state=0)
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        (_, _, previous), *steps = timeline(model, X, y)
    # Adam's first step has the full size, whatever the gradient's.
    assert steps[0][1]["direction"] == pytest.approx(np.sign(steps[0][1]["gradient"]), abs=1e-5)
    for _, facts, then in steps:
        assert facts["objective"] == pytest.approx(np.mean((previous.predict(X) - y) ** 2) / 2)
        assert facts["before"] == previous.coefs_[0][0, 0]
        assert facts["after"] == then.coefs_[0][0, 0] == facts["before"] - 0.01 * facts["direction"]
        previous = then
    assert_array_equal(previous.predict(X), model.predict(X))
    assert model.loss_curve_ == [facts["objective"] for _, facts, _ in steps]


def test_early_stopping_goes_back_to_the_best_epoch():
    X, y = classification()
    model = MLPClassifier(30, learning_rate_init=0.02, early_stopping=True, random_state=0)
    steps = timeline(model, X, y)
    best = np.argmin(model.validation_loss_curve_) + 1
    assert (steps[-1][0], steps[-1][1]["iteration"]) == ("restore", best)
    for _, _, then in (steps[best], steps[-1]):
        assert_array_equal(then.predict_proba(X), model.predict_proba(X))


def test_validation_rows_keep_the_shares_of_the_classes():
    rows = Rows(np.arange(100.0)[None], class_targets(np.repeat([0, 1, 2], [70, 20, 10]), 3), np.ones(100))
    train, held_out = set_aside(rows, True, 0.1, True, np.random.default_rng(0))
    assert held_out.targets.sum(axis=1).tolist() == [7, 2, 1]
    assert sorted([*train.columns[0], *held_out.columns[0]]) == list(range(100))


@pytest.mark.parametrize(("solver", "rate"), [("sgd", 10), ("sgd", 1e300), ("adam", 1e6)])
def test_a_step_that_diverges_stops_and_says_so(solver, rate):
    X, y = regression()
    with pytest.warns(ConvergenceWarning, match="step is too large"):
        model = MLPRegressor(5, solver=solver, learning_rate_init=rate, random_state=0).fit(X, y)
    assert np.isfinite([*model.predict(X), *model.loss_curve_]).all()


@pytest.mark.parametrize("name", MLPClassifier().get_params())
def test_every_setting_is_checked(name):
    with pytest.raises(ValueError, match=name):
        MLPClassifier(**{name: -1}).fit(*classification())


def test_a_huge_network_is_refused():
    with pytest.raises(ValueError, match="limit"):
        MLPClassifier((100_000, 100_000)).fit(*classification())
