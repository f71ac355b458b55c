import math

import numpy as np
import pytest

from pyml.datasets import generate, load_table
from pyml.metrics import entropy, information_gain
from pyml.model_selection import LeaveOneOut, cross_val_score
from pyml.neighbors import KNeighborsClassifier
from pyml.tree import ID3Classifier
from pyml.workbench.lessons.figures.information import gain_of_a_column
from tests.support.course import says, score, shown

SLUG = "information"
DAYS = load_table("weather")


def test_the_entropy_of_play():
    assert shown(SLUG, 0).facts["played"] == 9
    says("0.940", shown(SLUG, 0).facts["entropy"])
    assert [row[-1] for row in shown(SLUG, 0, "sorted=true").pictures[0].rows] == ["no"] * 5 + ["yes"] * 9


def test_the_four_gains_and_their_symmetry():
    outlook = shown(SLUG, 1)
    for text, gain in zip(("0.247", "0.029", "0.152", "0.048"), outlook.facts["gains"], strict=True):
        says(text, gain)
    says("0.694", outlook.facts["left"])
    says("0.6935", outlook.facts["left"])
    says("0.9403", entropy(DAYS["play"]))
    for level, played, bits in (("overcast", 4, "0"), ("rain", 3, "0.971"), ("sunny", 2, "0.971")):
        group = DAYS["play"][DAYS["outlook"] == level]
        assert (group == "yes").sum() == played
        says(bits, entropy(group))
    assert "4/14 × 0 + 5/14 × 0.971 + 5/14 × 0.971 = 0.694" in outlook.readout
    assert round(information_gain(DAYS["outlook"], DAYS["play"]), 3) == 0.247


def test_id3_makes_three_splits():
    steps = [shown(SLUG, 2, f"view.step={step}") for step in (1, 2, 3)]
    expected = [
        ("14 examples by outlook", 0.247),
        ("5 examples by windy", 0.971),
        ("5 examples by humidity", 0.971),
    ]
    for step, (split, gain) in zip(steps, expected, strict=True):
        assert split in step.timeline.sentence
        assert f"= {gain} bits" in step.timeline.sentence
    assert (steps[-1].timeline.count, score(steps[-1], "train")) == (3, 1)


def test_more_tickets_gain_more_and_teach_nothing():
    two, seven, own = (shown(SLUG, 3, f"values={count}").facts for count in (2, 7, 14))
    assert [facts["root"] for facts in (two, seven, own)] == ["outlook", "ticket", "ticket"]
    assert two["gains"][-1] == two["gains"].min()
    assert (np.diff(two["chance"]) > 0).all()
    assert (round(own["gains"][-1], 3), own["seen"], own["unseen"]) == (0.940, 14, 9)
    assert cross_val_score(ID3Classifier(), DAYS.drop("play"), DAYS["play"], cv=LeaveOneOut()).sum() == 11


def test_the_gain_ratio_of_c4_5_still_prefers_the_id():
    """C4.5 divides by the column's own entropy."""
    columns = np.arange(14), DAYS["outlook"]
    says("3.807", entropy(columns[0]))
    for text, feature in zip(("0.247", "0.156"), columns, strict=True):
        says(text, information_gain(DAYS["play"], feature) / entropy(feature))


def test_ten_columns_of_wine_beat_one_and_all():
    facts = shown(SLUG, 4).facts
    assert (len(load_table("wine")), facts["found"], len(facts["bits"])) == (178, 13, 13 + 87)
    assert [round(100 * facts["accuracy"][count]) for count in (100, 10, 1)] == [81, 97, 77]


def test_ranking_singly_misses_xor():
    facts = shown(SLUG, 5).facts
    assert facts["found"] == 0
    assert [round(100 * facts["accuracy"][count]) for count in (2, 10)] == [51, 80]
    assert cross_val_score(KNeighborsClassifier(), *generate("xor", n=400, noise=0)).mean() > 0.95


def test_the_second_split_of_xor_gains_most_of_a_bit():
    first, second = (
        float(shown(SLUG, 6, f"view.step={step}").timeline.sentence.split(" bits")[0].split()[-1])
        for step in (1, 2)
    )
    assert first < 0.01
    assert 0.6 < second < 1


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_agrees_with_the_counts_that_it_states(seed):
    drawn = gain_of_a_column(np.random.default_rng(seed))
    windy = int(drawn.values["windy"]) / (int(drawn.values["windy"]) + int(drawn.values["calm"]))
    assert drawn.answer == pytest.approx(-sum(p * math.log2(p) for p in (windy / 2, 1 - windy / 2)) - windy)
