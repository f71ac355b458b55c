"""The workspace's scores and their intervals, against scikit-learn and SciPy."""

from urllib.parse import parse_qsl

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as theirs

from pyml._core.steps import run
from pyml.workbench.results.fitted_state import scene_for
from pyml.workbench.results.intervals import intervals_of, measure_resamples
from pyml.workbench.results.metrics import measure


def held_out(link):
    scene = run(scene_for(dict(parse_qsl(link))))
    return scene, run(scene.answers("test"))


def expected(answers, plan, rows):
    actual, predicted, positive = answers.actual[rows], answers.predicted[rows], plan.goal.positive
    if plan.task == "regression":
        return {
            "r2": theirs.r2_score(actual, predicted),
            "rmse": theirs.root_mean_squared_error(actual, predicted),
            "mae": theirs.mean_absolute_error(actual, predicted),
        }
    scores = answers.scores[rows]
    sides = [(actual == code, scores[:, code]) for code in np.unique(actual) if positive in (None, code)]
    values = {
        "accuracy": theirs.accuracy_score(actual, predicted),
        "f1": theirs.f1_score(actual, predicted, average="macro"),
        "auc": np.mean([theirs.roc_auc_score(*side) for side in sides]),
        "average_precision": np.mean([theirs.average_precision_score(*side) for side in sides]),
        "log_loss": theirs.log_loss(actual, scores),
    }
    if positive is not None:
        own = theirs.precision_recall_fscore_support(actual, predicted, labels=[positive])
        values |= {"precision": own[0][0], "recall": own[1][0], "positive_f1": own[2][0]}
    return values


@pytest.mark.parametrize(
    "link",
    [
        "data=moons&model=knn&data.noise=0.4&goal.positive=A",
        "data=iris&model=tree&max_depth=1",
        "data=iris&model=knn&n_neighbors=50&goal.positive=versicolor",
        "data=sine",
    ],
)
def test_the_scores_of_the_test_rows_and_of_resamples(link):
    scene, answers = held_out(link)
    plan, count = scene.plan, len(answers.rows)
    assert measure(answers, plan) == pytest.approx(expected(answers, plan, np.arange(count)))
    draws = np.random.default_rng(0).integers(count, size=(3, count))
    found = measure_resamples(
        answers, plan, np.array([np.bincount(rows, minlength=count) for rows in draws]) * 1.0
    )
    for index, rows in enumerate(draws):
        own = {name: values[index] for name, values in found.items()}
        assert own == pytest.approx(expected(answers, plan, rows))


def test_the_intervals_are_those_of_scipy():
    scene, answers = held_out("data=moons&model=logistic&data.noise=0.4")
    intervals, is_positive = run(intervals_of(scene)), answers.actual == 1
    recalled = stats.binomtest(int((answers.predicted[is_positive] == 1).sum()), int(is_positive.sum()))
    assert (intervals["recall"].low, intervals["recall"].high) == pytest.approx(
        recalled.proportion_ci(method="wilson")
    )

    def auc(actual, scores, axis):
        positives = actual.sum(axis)
        ranks = (stats.rankdata(scores, axis=axis) * actual).sum(axis)
        return (ranks - positives * (positives + 1) / 2) / (positives * (actual.shape[axis] - positives))

    sample = (is_positive * 1.0, answers.scores[:, 1])
    resampled = stats.bootstrap(sample, auc, paired=True, method="percentile", rng=0)
    assert (intervals["auc"].low, intervals["auc"].high) == pytest.approx(
        resampled.confidence_interval, abs=0.012
    )
