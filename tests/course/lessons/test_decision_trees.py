import re

import numpy as np
import pytest

from pyml.datasets import generate
from pyml.metrics import entropy, gini_impurity, information_gain
from pyml.tree import DecisionTreeClassifier
from pyml.workbench.lessons.figures._students import HOURS, MARKS, PASSED
from pyml.workbench.lessons.figures.decision_trees import gini_gain
from pyml.workbench.lessons.figures.decision_trees_growth import simulated_students
from tests.support.course import says, score, shown
from tooling.lessons import FOLDER

SLUG = "decision-trees"
QUESTION, IMPURITY, BEST, GROWN, PREDICTION, DEPTH, PRUNED, REGRESSION, XOR, MOONS, WINE = range(11)
TEXT = (FOLDER / f"{SLUG}.md").read_text("utf-8")


def test_the_table_holds_the_students_of_the_figures():
    rows = re.findall(r"^\| [A-H] \| (\S+) \| (\S+) \| (\w+) \|$", TEXT, re.M)
    for (revision, sleep, result), hours, passed in zip(rows, HOURS, PASSED, strict=True):
        says(revision, hours[0])
        says(sleep, hours[1])
        assert (result == "pass") == passed


def test_one_question_gets_seven_at_best():
    cuts = [f"revision={hours + 0.5},0" for hours in range(9)]
    cuts += [f"column=sleep&sleep=0,{hours}" for hours in np.arange(3.25, 10, 0.5)]
    assert max(shown(SLUG, QUESTION, cut).facts["right"] for cut in cuts) == 7
    assert shown(SLUG, QUESTION, "revision=3.5,0").facts == {"yes": [3, 0], "no": [1, 4], "right": 7}


@pytest.mark.parametrize(("passed", "gini", "bits"), [(5, "0.5", "1"), (8, "0.32", "0.722"), (10, "0", "0")])
def test_the_impurities(passed, gini, bits):
    facts = shown(SLUG, IMPURITY, f"passed={passed}").facts
    says(gini, facts["gini"])
    says(bits, facts["entropy"])


def test_the_shares_of_the_right_child():
    says("0.8", PASSED[3:].mean())
    says("0.2", 1 - PASSED[3:].mean())


def test_without_its_minus_the_even_mix_scores_lowest():
    assert shown(SLUG, IMPURITY, "no_minus=true").facts["entropy"] == -1


def test_the_best_split_is_the_one_that_the_tree_makes():
    best, sleep = (
        shown(SLUG, BEST, "revision=3.5,0&reveal=true"),
        shown(SLUG, BEST, "column=sleep&sleep=0,6").facts,
    )
    says("0.549", best.facts["gain"])
    says("0.311", sleep["gain"])
    assert (best.facts["gain"], sleep["gain"]) == (best.facts["gains"].max(), sleep["gains"].max())
    assert len(best.facts["gains"]) == len(sleep["gains"]) == 7
    assert "3/8 × 0 − 5/8 × 0.722" in best.readout
    assert "is revision ≤ 3.5." in best.readout


def test_ignoring_sizes_favours_a_group_of_one():
    says("0.138", shown(SLUG, BEST, "revision=1.5,0").facts["gain"])
    says("0.507", shown(SLUG, BEST, "revision=1.5,0&unweighted=true").facts["gain"])


@pytest.mark.parametrize("unweighted", ["false", "true"])
def test_a_threshold_beyond_every_student_gains_nothing(unweighted):
    assert shown(SLUG, BEST, f"revision=9,0&unweighted={unweighted}").facts["gain"] == pytest.approx(0)


def test_the_table_of_second_splits():
    hours, passed, letters = HOURS[3:], PASSED[3:], np.array(list("DEFGH"))
    gains = {}
    for name, values in zip(("revision", "sleep"), hours.T, strict=True):
        for threshold in (np.sort(values)[1:] + np.sort(values)[:-1]) / 2:
            yes = values <= threshold
            gains[name, " ".join(letters[yes]), " ".join(letters[~yes])] = (
                threshold,
                information_gain(passed, yes),
            )
    rows = re.findall(r"^\| (\w+) ≤ (\S+) \| (.+) \| (.+) \| \**([\d.]+)", TEXT, re.M)
    for name, written, yes, no, gain in rows:
        threshold, computed = gains.pop((name, yes, no))
        says(written, threshold)
        says(gain, computed)
    assert (len(rows), len(gains)) == (3, 5)
    says("0.171", max(gain for _, gain in gains.values()))


def test_the_students_tree_grows_split_by_split():
    steps = [shown(SLUG, GROWN, f"splits={splits}") for splits in range(3)]
    assert [(step.facts["leaves"], step.facts["right"]) for step in steps] == [(1, 4), (2, 7), (3, 8)]
    assert [step.facts["gain"] for step in steps] == pytest.approx([0, 0.549, 0.722], abs=5e-4)
    nodes = steps[2].pictures[1].nodes
    assert [(node.branch, node.label, node.rows) for node in nodes] == [
        ("", "revision", 8),
        ("yes", "fail", 3),
        ("no", "sleep", 5),
        ("yes", "fail", 1),
        ("no", "pass", 4),
    ]
    says("3.5", nodes[0].test.removeprefix("≤"))
    says("5.25", nodes[2].test.removeprefix("≤"))


@pytest.mark.parametrize(
    ("place", "answer", "asked"), [("2,9.3", "fail", 1), ("7,4", "fail", 2), ("5,7", "pass", 2)]
)
def test_a_new_student_reaches_the_marked_leaf(place, answer, asked):
    result = shown(SLUG, PREDICTION, f"student={place}")
    assert result.facts == {"answer": answer, "asked": asked}
    tree = result.pictures[1]
    assert [node.label for node in tree.nodes if node.id == tree.newest] == [answer]


def test_depth_helps_and_then_overfits():
    X, y = simulated_students(200, 0)
    says("85%", np.mean(y == ((X[:, 0] > 3.5) & (X[:, 1] > 5.25))))
    stump, best, deep = (shown(SLUG, DEPTH, f"depth={depth}").facts for depth in (1, 2, 12))
    says("66.8%", stump["validation"])
    says("83.2%", best["validation"])
    says("75.1%", deep["validation"])
    assert (deep["train"], deep["leaves"], best["validation"]) == (1, 45, deep["curves"][1].max())


def test_pruning_removes_the_second_split_of_the_eight_students():
    fall = 5 / 8 * entropy(PASSED[3:])
    says("0.451", fall)
    trees = (DecisionTreeClassifier(criterion="entropy", ccp_alpha=fall + step) for step in (-0.001, 0.001))
    assert [tree.fit(HOURS, PASSED).get_n_leaves() for tree in trees] == [3, 2]


def test_pruning_finds_the_true_rule():
    full, best, root = (shown(SLUG, PRUNED, f"alpha={alpha}") for alpha in (0.001, 0.05, 0.2))
    assert [result.facts["leaves"] for result in (full, best, root)] == [45, 3, 1]
    says("84.7%", best.facts["validation"])
    curve, leaves = best.pictures[1].layers[2], best.pictures[0].layers[0]
    says("0.05", curve.x[curve.y.argmax()])
    assert [leaves.x1.max(), leaves.y1.max()] == pytest.approx([3.5, 5.25], abs=0.1)


def test_the_regression_tree_of_the_marks():
    assert (
        ", ".join(f"{mark:g}" for mark in MARKS).replace(", 80", " and 80")
        == "28, 34, 40, 62, 68, 44, 76 and 80"
    )
    assert [(part.mean(), part.var()) for part in (MARKS, MARKS[:3], MARKS[3:])] == [
        (54, 349),
        (34, 24),
        (66, 160),
    ]
    stump, two, full = (shown(SLUG, REGRESSION, f"depth={depth}").facts for depth in (1, 2, 4))
    assert stump["fitted"].tolist() == [34] * 3 + [66] * 5
    assert (349 - stump["error"], two["leaves"], full["leaves"]) == (240, 4, 8)


def test_the_greedy_search_misses_the_perfect_tree_for_xor():
    X, y = generate("xor", n=300, noise=0, seed=1)
    assert (((X[:, 0] > 0) != (X[:, 1] > 0)) == y).all()
    says("61%", score(shown(SLUG, XOR), "train"))
    deep = shown(SLUG, XOR, "max_depth=6")
    assert score(deep) == 1
    assert deep.timeline.count + 1 > 4


def test_the_timeline_has_five_splits_of_225_points():
    result = shown(SLUG, MOONS)
    assert (result.rows["train"], result.timeline.count) == (225, 5)


def test_scaling_changes_no_score():
    assert score(shown(SLUG, WINE)) == score(shown(SLUG, WINE, "prep.scale=false"))


def test_four_even_classes():
    assert entropy(list("abcd")) == 2
    says("0.75", gini_impurity(list("abcd")))


@pytest.mark.parametrize("seed", range(10))
def test_the_exercise_agrees_with_the_counts_that_it_states(seed):
    drawn = gini_gain(np.random.default_rng(seed))
    (a, b), (c, d) = (map(int, drawn.values[side].split()[::3]) for side in ("left", "right"))
    assert a + b + c + d == 10
    after = (2 * a * b / (a + b) + 2 * c * d / (c + d)) / 10
    assert drawn.answer == pytest.approx(2 * (a + c) * (b + d) / 100 - after)
