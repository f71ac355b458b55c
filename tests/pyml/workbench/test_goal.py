"""The positive class and the main score: their defaults, and what a wrong one is told."""

from urllib.parse import parse_qsl

import pytest

from pyml._core.steps import run
from pyml.workbench.fitting.goal import Goal
from pyml.workbench.fitting.plan import planning


def goal_of(link):
    return run(planning(dict(parse_qsl(link)))).goal


@pytest.mark.parametrize(
    ("link", "goal"),
    [
        ("data=moons", Goal("accuracy", 1)),
        ("data=moons&data.imbalance=0.9", Goal("accuracy", 1, is_rare=True)),
        ("data=digits", Goal("accuracy")),
        ("data=digits&goal.positive=3", Goal("auc", 3, is_rare=True)),
        ("data=sine&goal.metric=mae", Goal("mae")),
        ("data=iris&model=kmeans&goal.metric=f1", Goal()),
    ],
)
def test_the_goal_of_a_link(link, goal):
    assert goal_of(link) == goal


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("data=iris&goal.positive=rose", "no class 'rose'. Its classes are setosa, versicolor and virginica"),
        ("data=sine&goal.metric=auc", "one of r2, rmse and mae, and not 'auc'"),
        ("goal.metrics=auc", "Did you mean 'goal.metric'"),
    ],
)
def test_a_goal_that_does_not_apply_is_refused(link, message):
    with pytest.raises(ValueError, match=message):
        goal_of(link)
