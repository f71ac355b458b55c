import numpy as np
import pytest

from pyml.linear_model import GradientDescentRegressor
from pyml.workbench.lessons.figures.faster_descent import deliveries, noisy_line
from pyml.workbench.lessons.figures.gradient_descent import one_step
from tests.support.course import says, shown
from tests.support.lesson_outputs import printed

SLUG = "gradient-descent"
TANGENT, STEPS, RATES, MINIMA, LINE, BATCHES, SCALING, MOMENTUM, OPTIMISERS, QUESTION = range(10)


def rate_of(facts):
    """The learning rate that the first step used."""
    return -np.diff(facts["w"])[0] / facts["gradients"][0]


def test_the_gradient_is_the_slope_of_the_loss():
    assert [shown(SLUG, TANGENT, f"w={w}").facts["gradient"] for w in (0, 6, 4)] == [-8, 4, 0]


def test_the_steps_by_hand():
    facts = shown(SLUG, STEPS, "steps=8").facts
    says("0.25", rate_of(facts))
    assert facts["w"][:3].tolist() == [0, 2, 3]
    assert facts["losses"][:3].tolist() == [16, 4, 1]
    says("3.98", facts["w"][8])


@pytest.mark.parametrize("rate", ["0.05", "0.5", "0.9", "1", "1.1"])
def test_each_step_multiplies_the_difference_from_the_minimum(rate):
    facts = shown(SLUG, RATES, f"rate={rate}").facts
    says(rate, rate_of(facts))
    assert facts["w"] - 4 == pytest.approx(-4 * (1 - 2 * float(rate)) ** np.arange(6))


def test_a_larger_rate_is_not_always_faster():
    says("1.64", shown(SLUG, RATES, "rate=0.05").facts["w"][-1])
    says("0.016", shown(SLUG, RATES, "rate=0.25").facts["losses"][-1])
    says("1.72", shown(SLUG, RATES, "rate=0.9").facts["losses"][-1])
    assert shown(SLUG, QUESTION).facts["w"].tolist() == [0, 8, 0, 8, 0]


def test_the_start_decides_which_minimum_is_found():
    left, right = (shown(SLUG, MINIMA, f"start={start}").facts for start in (-3.25, 3.25))
    lowest, _, highest = np.sort(np.roots([1, 0, -4, -0.7]))
    assert [left["w"], right["w"]] == pytest.approx([lowest, highest], abs=1e-3)
    assert right["loss"] < left["loss"]


def test_two_parameters_reach_the_closed_form():
    start, first, last = (shown(SLUG, LINE, f"steps={steps}").facts for steps in (0, 1, 100))
    says("1.67", start["loss"])
    says("-2", start["gradient"][0])
    says("-2.67", start["gradient"][1])
    says("0.1", -first["line"][0] / start["gradient"][0])
    says("0.2", first["line"][0])
    says("0.267", first["line"][1])
    says("0.821", first["loss"])
    assert last["line"] == pytest.approx(np.polyfit([0, 1, 2], [0, 2, 1], 1), abs=1e-3)


def test_small_batches_arrive_in_fewer_epochs_and_single_examples_never_stop():
    one, five, twenty = (shown(SLUG, BATCHES, f"epochs={epochs}").facts for epochs in (1, 5, 20))
    assert [len(path) - 1 for path in one["paths"].values()] == [1, 5, 40]
    near = [
        [loss < 1.05 * one["lowest"] for loss in facts["losses"].values()] for facts in (one, five, twenty)
    ]
    assert near[0] == [False, False, True]
    assert near[1][:2] == [False, True]
    assert near[2][:2] == [True, True]
    assert twenty["paths"]["Stochastic"][-200:].std(axis=0).min() > 0.1


@pytest.mark.filterwarnings("ignore:Gradient descent had not converged")
def test_the_library_takes_the_same_steps_with_twice_the_rate():
    problem, path = noisy_line(), shown(SLUG, BATCHES, "epochs=5").facts["paths"]["Batch"]
    model = GradientDescentRegressor(learning_rate=2 * 0.05, max_iter=5).fit(problem.X[:, 1:], problem.y)
    assert [model.intercept_, *model.coef_] == pytest.approx(path[-1])


def test_standardisation_allows_a_larger_rate():
    original, standardised = deliveries(), deliveries(standardised=True)
    assert original.X.std(axis=0) == pytest.approx([1, 5])
    assert original.X @ original.minimum == pytest.approx(standardised.X @ standardised.minimum)
    steps = {}
    for rate, changes in (("0.035", ""), ("0.05", "rate=0.05"), ("0.3", "rate=0.3")):
        result = shown(SLUG, SCALING, changes)
        says(rate, -result.pictures[0].layers[1].x[1] / original.gradient(np.zeros(2))[0])
        assert ("diverges" in result.readout) == bool(changes)
        steps[rate] = result.facts["steps"]
    assert (*steps["0.035"], steps["0.3"][1]) == (56, 53, 4)


@pytest.mark.parametrize(("share", "changes", "steps"), [("0.5", "", 23), ("0.9", "momentum=0.9", 87)])
def test_momentum_keeps_a_share_of_the_last_step(share, changes, steps):
    facts = shown(SLUG, MOMENTUM, changes).facts
    first, second = np.diff(facts["path"][:3], axis=0)
    says(share, ((second + 0.035 * deliveries().gradient(facts["path"][1])) / first)[0])
    assert (facts["plain"], facts["steps"]) == (56, steps)


def test_adam_starts_along_the_diagonal_and_newton_needs_one_step():
    adam, newton = (shown(SLUG, OPTIMISERS, f"method={method}").facts for method in ("adam", "newton"))
    assert adam["path"][1] == pytest.approx([0.3, 0.3])
    assert adam["steps"] > adam["plain"]
    assert newton["steps"] == 1
    assert newton["path"][1] == pytest.approx(deliveries().minimum)


def test_the_exercise_takes_one_step():
    for seed in range(20):
        drawn = one_step(np.random.default_rng(seed))
        w, best, rate = (float(drawn.values[name].replace("−", "-")) for name in ("w", "best", "rate"))
        assert drawn.answer - best == pytest.approx((1 - 2 * rate) * (w - best))


def test_the_code_repeats_the_figure_and_diverges_with_a_large_rate():
    assert "0.200 + 0.267 x, MSE 0.821" in printed(SLUG)
    assert "0.500 + 0.500 x" in printed(SLUG)
    lines = printed(SLUG, ("0.0, 0.1", "0.0, 0.5")).splitlines()
    says("0.5", float(lines[1].split()[2]) / 2)
    assert float(lines[-1].split()[-1]) > 1000
