import math
import re

import numpy as np
import pytest

from pyml.ensemble import StackingClassifier
from pyml.linear_model import LogisticRegression
from pyml.naive_bayes import GaussianNB
from pyml.workbench.lessons.figures.stacking import rows_of
from pyml.workbench.results.picture_types import Boxes
from tests.support.course import says, shown
from tests.support.ensemble_lessons import member_scores
from tests.support.lesson_outputs import picture, printed

SLUG = "stacking"


def test_a_vote_trusts_poor_members_too():
    assert min(member_scores(SLUG, 0)) >= 95
    assert member_scores(SLUG, 0, "data=xor")[2] == 49
    tree, knn, bayes, vote = member_scores(SLUG, 0, "data=spirals")
    assert max(tree, bayes) + 10 < vote < knn


def test_the_weights_follow_the_data():
    rings, xor = (shown(SLUG, 1, f"data={shape}").facts["weights"] for shape in ("circles", "xor"))
    assert (rings.argmax(), xor.argmax()) == (2, 1)
    says("2.4", rings[2])
    says("3.5", xor[1])
    says("0.0", xor[2])


def test_the_stack_worked_by_hand_disagrees_with_the_vote():
    chances = np.array([2, 8, 1]) / 10
    terms = chances * [1, 3, 0]
    z = terms.sum() - 2
    values = [*chances, chances.mean(), terms[1], z, 1 / (1 + math.exp(-z))]
    for text, value in zip(("0.2", "0.8", "0.1", "0.37", "2.4", "0.6", "0.65"), values, strict=True):
        says(text, value)


@pytest.mark.parametrize(("place", "is_inner"), [("115,60", True), ("0,240", False)])
def test_the_sum_under_the_figure_gives_the_stacks_answer(place, is_inner):
    facts = shown(SLUG, 1, f"place={place}").facts
    assert facts["chance"] == pytest.approx(1 / (1 + math.exp(-facts["z"])))
    assert (facts["chance"] > 0.5) == is_inner


def test_in_sample_answers_make_the_stack_copy_the_tree():
    leaky, correct = (shown(SLUG, 2, f"answers={way}").facts for way in ("in", "out"))
    assert leaky["looks"][0] == 1
    says("5.1", leaky["weights"][0])
    says("0.9", correct["weights"][0])
    assert leaky["weights"][0] > leaky["weights"][1:].sum()
    assert leaky["accuracy"] == leaky["alone"][0] == min(leaky["alone"])
    assert (round(100 * leaky["accuracy"]), round(100 * correct["accuracy"])) == (75, 81)


def test_the_table_shown_is_the_one_that_the_stack_learned_from():
    correct = shown(SLUG, 2, "answers=out").facts
    refitted = LogisticRegression().fit(correct["answers"], rows_of("circles")[1])
    assert refitted.coef_[0] == pytest.approx(correct["weights"])
    assert shown(SLUG, 3).facts["size"] == 40
    assert shown(SLUG, 3, "fold=5").facts["known"].shape == (10, 3)


def test_layers_cost_much_and_buy_little():
    rings, moons = (shown(SLUG, 4, f"data={shape}").facts for shape in ("circles", "moons"))
    assert rings["fits"].tolist() == [1, 1, 1, 19, 19, 185 / 5]
    alone, stacked = np.split(100 * rings["accuracies"], 2)
    says("82.2", alone.max())
    says("82.7", stacked[0])
    assert np.abs(stacked - stacked[0]).max() < 0.5
    assert 0 < moons["accuracies"][:3].max() - moons["accuracies"][3:].max() < 0.01


def test_real_stacks_make_as_many_fits_as_the_lesson_counts():
    fits = []

    class Counted(GaussianNB):
        def _fit_steps(self, X, y):
            fits.append(len(X))
            return super()._fit_steps(X, y)

    members, (X, y, _, _) = [(name, Counted()) for name in "abc"], rows_of("circles")
    for final, expected in ((Counted(), 19), (StackingClassifier(members, Counted()), 37)):
        fits.clear()
        StackingClassifier(members, final).fit(X, y)
        assert (len(fits), set(fits)) == (expected, {160, 200})


def test_the_spirals_lean_on_neighbours_but_not_alone():
    [bars] = [layer for layer in picture(SLUG, 5, "meta_weights").layers if isinstance(layer, Boxes)]
    tree, knn, bayes = bars.x2
    assert knn > tree > max(1, bayes)


def test_a_shallow_tree_leaks_less_in_the_code():
    outputs = (
        printed(SLUG),
        printed(SLUG, ("DecisionTreeClassifier()", "DecisionTreeClassifier(max_depth=3)")),
    )
    deep, shallow = (np.ptp([float(one) for one in re.findall(r"accuracy (\S+)", text)]) for text in outputs)
    assert shallow < deep / 2
