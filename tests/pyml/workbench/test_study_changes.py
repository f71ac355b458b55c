"""Compare and Tune after a change of the task, and with a fit that goes wrong."""

import numpy as np
import pytest

from pyml.workbench.studies.score_curves import score_curves
from pyml.workbench.studies.study import Verdict
from tests.support.workbench import MODELS_AND_TASKS, call


def unscored(link):
    batches = call("plan_study", link, name="compare").batches
    return call("conclude_study", link, name="compare", outcomes=[[None] * len(each) for each in batches])


def test_the_suitable_models_follow_the_task():
    *lines, _ = unscored("data=sine&data.n=40&compare.models=suitable").standings
    assert {line.model for line in lines} == {id for id, task in MODELS_AND_TASKS if task == "regression"}
    assert not any(line.fault for line in lines)


def test_models_of_another_task_are_named_once_and_get_no_line():
    link = 'data=sine&data.n=40&model=linear&compare.models=logistic,tree&compare.runs=[{"model":"kmeans"}]'
    comparison = unscored(link)
    assert [line.model for line in comparison.standings] == ["linear", "tree", None]
    assert comparison.method.endswith("another task: k-means and Logistic regression.")


@pytest.mark.parametrize(("metric", "end"), [("r2", "−1"), ("rmse", "14.1"), ("mae", "14.1")])
def test_one_wild_fit_does_not_flatten_a_curve(metric, end):
    """The target's standard deviation is 10, so R² is −1 where RMSE is 10 √2."""
    scores = [{"rmse": error, "mae": 0.8 * error, "r2": 1 - (error / 10) ** 2} for error in (4, 3, 60_000)]
    verdicts = [Verdict([{"train": each, "validation": each}]) for each in scores]
    _, axis, _ = score_curves(np.arange(3.0), verdicts, metric)
    assert axis.label.endswith(f"(cut off at {end})")
    assert -1.2 < axis.domain[0] < axis.domain[1] < 15
    assert "cut off" not in score_curves(np.arange(2.0), verdicts[:2], metric)[1].label
