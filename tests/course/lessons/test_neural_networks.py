import re

import numpy as np
import pytest

from pyml.neural_network import MLPClassifier
from pyml.workbench.lessons.figures import neural_networks
from tests.support.course import says, score, shown
from tests.support.lesson_outputs import printed
from tests.support.lesson_scenes import scene

SLUG = "neural-networks"
NETWORK, XOR, ACTIVATIONS, FORWARD, BACKWARD, TRAINING, SIZE, OVERFITTING, ONE_UNIT = range(9)


def parameters(model):
    return sum(part.size for part in (*model.coefs_, *model.intercepts_))


def test_two_hidden_units_solve_xor_but_only_with_an_activation():
    facts, linear = shown(SLUG, XOR).facts, shown(SLUG, XOR, "activation=none").facts
    assert facts["hidden"].tolist() == [[0, 0], [1, 0], [1, 0], [2, 1]]
    assert (facts["scores"].tolist(), facts["correct"]) == ([-1, 1, 1, -1], 4)
    assert shown(SLUG, XOR, "weight=0").facts["scores"].tolist() == [-1, 1, 1, 3]
    assert linear["scores"] == pytest.approx(3 - 2 * neural_networks.CORNERS.sum(axis=1))
    assert all(shown(SLUG, XOR, f"activation=none&weight={w}").facts["correct"] < 4 for w in range(-6, 3))


def test_the_sigmoid_has_a_small_derivative():
    for text, z in (("0.25", 0), ("0.018", 4)):
        says(text, shown(SLUG, ACTIVATIONS, f"activation=sigmoid&z={z}").facts["slope"])


@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid"])
def test_the_dashed_curve_is_the_derivative(activation):
    left, here, right = (
        shown(SLUG, ACTIVATIONS, f"activation={activation}&z={z}").facts for z in (0.999, 1, 1.001)
    )
    assert here["slope"] == pytest.approx((right["value"] - left["value"]) / 0.002, rel=1e-5)


def test_one_forward_and_one_backward_pass():
    facts = shown(SLUG, BACKWARD).facts
    says("0.5", facts["h"])
    assert [facts[key] for key in ("ŷ", "L", "dŷ", "dh", "dz", "dw1", "dw2")] == [1, 2, -2, -4, -4, -4, -1]
    assert shown(SLUG, FORWARD, "w1=1").facts["L"] < facts["L"]
    stuck = shown(SLUG, BACKWARD, "w1=-0.5").facts
    assert (stuck["dw1"], stuck["dw2"]) == (0, 0)


def test_steps_of_gradient_descent():
    start, first, fifth = (shown(SLUG, BACKWARD, f"steps={steps}").facts for steps in (0, 1, 5))
    values = [*first["weights"], *(first["weights"] - start["weights"]), first["L"], fifth["ŷ"]]
    for text, value in zip(("0.9", "2.1", "0.4", "0.1", "0.616", "2.98"), values, strict=True):
        says(text, value)


def test_training_closes_the_boundary():
    assert parameters(scene(SLUG, NETWORK).model) == 17
    for text, step in (("51%", 1), ("88%", 30), ("100%", 100)):
        says(text, score(shown(SLUG, TRAINING, f"view.step={step}"), "train"))
    later = scene(SLUG, TRAINING, "view.step=100")
    spreads = np.tanh(later.prepared.X @ later.model.coefs_[0] + later.model.intercepts_[0]).std(axis=0)
    assert spreads[1] < 0.01
    assert spreads[[0, 2, 3]].min() > 0.5


@pytest.mark.parametrize(
    ("sizes", "count", "accuracy"), [("2", 9, "66%"), ("8", 33, "98%"), ("8,8", 105, "99%")]
)
def test_width_and_depth(sizes, count, accuracy):
    assert parameters(scene(SLUG, SIZE, f"hidden_layer_sizes={sizes}").model) == count
    says(accuracy, score(shown(SLUG, SIZE, f"hidden_layer_sizes={sizes}"), "train"))


def test_weight_decay_reduces_overfitting():
    assert (parameters(scene(SLUG, OVERFITTING).model), shown(SLUG, OVERFITTING).rows["train"]) == (337, 100)
    for changes, train, test in (("", "100%", "86%"), ("alpha=1", "97%", "91%")):
        says(train, score(shown(SLUG, OVERFITTING, changes), "train"))
        says(test, score(shown(SLUG, OVERFITTING, changes)))


def test_one_hidden_unit_has_a_straight_boundary():
    fitted = scene(SLUG, ONE_UNIT)
    X, model = fitted.prepared.X, fitted.model
    in_order = model.predict(X)[np.argsort(X @ model.coefs_[0][:, 0])]
    assert (in_order[1:] != in_order[:-1]).sum() == 1
    assert score(shown(SLUG, ONE_UNIT, "hidden_layer_sizes=4")) > 0.95


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_agrees_with_a_numerical_derivative(seed):
    drawn = neural_networks.first_gradient(np.random.default_rng(seed))
    x, y, w1, w2 = (float(drawn.values[key].replace("−", "-")) for key in ("x", "y", "w1", "w2"))
    low, high = ((w2 * max(0, (w1 + step) * x) - y) ** 2 / 2 for step in (-0.01, 0.01))
    assert drawn.answer == pytest.approx((high - low) / 0.02)


@pytest.mark.filterwarnings("ignore")
def test_the_exercise_counts_the_parameters_of_a_real_network():
    drawn = neural_networks.count_of_parameters(np.random.default_rng(0))
    features, units = int(drawn.values["features"]), int(drawn.values["units"])
    assert drawn.answer == parameters(MLPClassifier((units,), max_iter=1).fit(np.eye(2, features), [0, 1]))


def test_the_code_needs_an_activation_for_the_rings():
    linear, relu, tanh = map(float, re.findall(r"\d\.\d+", printed(SLUG)))
    assert linear < 0.65
    assert min(relu, tanh) > 0.95
