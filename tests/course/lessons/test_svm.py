import numpy as np
import pytest

from pyml.svm import SVC
from pyml.workbench.lessons.figures.svm import FRUIT, SIGNS, slack
from tests.support.course import says, shown
from tests.support.lesson_scenes import scene

SLUG = "svm"


def standing(index, changes=""):
    """The model of a workspace figure, with y·f(x) and α for each point."""
    fitted = scene(SLUG, index, changes)
    model, signs = fitted.model, 2 * fitted.data.codes[fitted.prepared.rows] - 1
    alphas = np.zeros(len(signs))
    alphas[model.support_] = np.abs(model.dual_coef_[0])
    return model, signs * model.decision_function(fitted.prepared.X), alphas


def test_the_widest_margin_is_half_the_distance_from_a_lemon_to_the_line_through_two_oranges():
    says("0.46", shown(SLUG, 0).facts["margin"])
    widest = shown(SLUG, 0, "solve=true").facts["margin"]
    assert widest == pytest.approx(2 / 5**0.5)
    says("0.89", widest)
    assert shown(SLUG, 0, "bottom=4,0&top=4,0").facts["wrong"] == 6


def test_two_points():
    scores = ["", "w=0.5&b=-1.5", "w=0.25&b=-0.75"]
    found = [shown(SLUG, 1, changes).facts for changes in scores]
    assert [facts["margins"].tolist() for facts in found] == [[2, 2], [1, 1], [0.5, 0.5]]
    assert [facts["is_allowed"] for facts in found] == [True, True, False]
    model = SVC(kernel="linear", C=np.inf).fit([[1], [5]], [-1, 1])
    says("0.5", model.coef_[0, 0])
    says("-1.5", model.intercept_[0])
    says("0.75", 1 - model.decision_function([[3.5]])[0])
    assert model.dual_coef_[0] == pytest.approx([-1 / 8, 1 / 8])


def test_only_three_fruit_matter():
    facts = shown(SLUG, 2).facts
    rows = facts["rows"]
    for text, alpha in zip(("0.625", "0.25", "0.375"), facts["alphas"], strict=True):
        says(text, alpha)
    assert shown(SLUG, 2, "fruit0=6,7").facts["w"] == pytest.approx(facts["w"])
    assert SIGNS[rows].tolist() == [-1, 1, 1]
    assert facts["w"] == pytest.approx(facts["alphas"] * SIGNS[rows] @ FRUIT[rows])
    three = SVC(kernel="linear", C=np.inf, tol=1e-9).fit(FRUIT[rows], SIGNS[rows])
    assert [*three.coef_[0], *three.intercept_] == pytest.approx([*facts["w"], facts["b"]])
    assert shown(SLUG, 2, "fruit5=4.2,9.8").facts["w"] == pytest.approx(facts["w"])
    assert shown(SLUG, 2, "fruit0=7,6.5").facts["margin"] < facts["margin"] / 2
    assert "no hard margin" in shown(SLUG, 2, "fruit0=8.6,6.4").readout


@pytest.mark.parametrize(
    ("cost", "margin", "support"), [("100", "0.28", 6), ("1", "0.69", 10), ("0.01", "2.41", 32)]
)
def test_a_lower_cost_widens_the_margin(cost, margin, support):
    model, margins, alphas = standing(3, f"C={cost}")
    says(margin, 1 / np.linalg.norm(model.coef_))
    says(cost, alphas.max())
    assert len(model.support_) == support
    assert not alphas[margins > 1.01].any()
    assert alphas[margins < 0.99] == pytest.approx(float(cost))


def test_overlapping_points_have_no_hard_margin():
    with pytest.raises(ValueError, match="margin"):
        shown(SLUG, 3, "C=inf")


def test_the_lambda_form_has_the_same_optimum():
    model, margins, _ = standing(4)
    says("0.0125", 1 / (2 * model.C * len(margins)))
    for stretch in (0.9, 1.1):
        cost = [
            0.0125 * ((by * model.coef_) ** 2).sum() + np.maximum(0, 1 - by * margins).mean()
            for by in (1, stretch)
        ]
        assert cost[0] < cost[1]


def test_slack_is_not_a_count_of_mistakes():
    _, margins, _ = standing(4, "seed=0")
    assert ((margins < 0.99).sum(), (margins < 0).sum()) == (8, 2)
    says("5.88", np.maximum(0, 1 - margins).sum())


def test_most_points_of_the_rings_are_support_vectors():
    assert len(scene(SLUG, 5).model.support_) > 75


def test_the_exercise_follows_from_the_numbers_that_it_prints():
    for seed in range(20):
        drawn = slack(np.random.default_rng(seed))
        w, x, [b], [y] = (np.array(drawn.values[name].replace("−", "-").split(","), float) for name in "wxby")
        assert drawn.answer == max(0, 1 - y * (w @ x + b))


def test_the_suggested_changes_to_the_code():
    assert SVC(kernel="linear", C=np.inf).fit([[1], [5], [9]], [-1, 1, 1]).coef_[0] == pytest.approx(0.5)
    says("0.05", SVC(kernel="linear", C=0.05).fit([[1], [5]], [-1, 1]).coef_[0, 0] / 4)
