"""Scores, their intervals, warnings and studies all follow the goal."""

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.results.fitted_state import scene_for
from pyml.workbench.results.intervals import wilson
from pyml.workbench.views.explain.importance import importances_of
from tests.support.own_files import opened_as, rare_event
from tests.support.workbench import call, concluded


def scores(settings):
    return {score.metric: score for score in call("run", settings).scores}


def leading(settings):
    return [name for name, score in scores(settings).items() if not score.is_minor]


def warned(settings):
    return {notice.kind: notice for notice in call("review", settings)}


@pytest.fixture(scope="module")
def rare():
    return opened_as(rare_event(), "buys", model="logistic")


def test_a_rare_class_leads_with_its_ranking_and_its_recall(rare):
    assert leading(rare)[:3] == ["auc", "average_precision", "recall"]
    assert scores(rare)["recall"].label == "Recall of Yes"
    assert leading(rare | {"goal.metric": "log_loss"})[:2] == ["log_loss", "auc"]
    assert leading("data=moons&data.imbalance=0.9") == leading("data=iris") == ["accuracy", "f1", "auc"]
    assert leading("data=sine&goal.metric=mae") == ["mae", "r2", "rmse"]


def test_the_baseline_guesses_each_class_at_its_share(rare):
    scene = run(scene_for(rare))
    trained, tested = (
        scene.data.codes[rows].mean() for rows in (scene.prepared.split.train, scene.prepared.split.test)
    )
    found = {name: score.baseline for name, score in scores(rare).items()}
    assert (found["auc"], found["recall"]) == (0.5, 0)
    assert found["average_precision"] == pytest.approx(tested)
    assert found["log_loss"] == pytest.approx(-tested * np.log(trained) - (1 - tested) * np.log(1 - trained))


def test_a_useful_ranking_is_never_called_no_better_than_no(rare):
    found = scores(rare)
    assert 0.7 < found["auc"].test < 0.9
    assert found["accuracy"].test <= found["accuracy"].baseline + 0.005
    for metric in ("", "accuracy", "auc", "average_precision", "f1", "log_loss"):
        assert "no_better_than_baseline" not in warned(rare | {"goal.metric": metric})
    assert warned(rare | {"goal.metric": "accuracy"})["ranks_well"].cures[0].changes == {"goal.metric": "auc"}


def test_a_useless_ranking_is_no_better_than_guessing(rare):
    message = warned(rare | {"data.drop": '["signal"]'})["no_better_than_baseline"].message
    assert "guessing" in message


def test_a_model_without_probabilities_says_why_it_has_no_log_loss():
    link = "data=moons&model=svm&goal.metric=log_loss"
    assert leading(link)[0] == "accuracy"
    assert warned(link)["no_main_score"].message.startswith("Log loss needs probabilities.")


@pytest.mark.parametrize(
    ("hits", "count", "low", "high"),
    # Newcombe (1998), Statistics in Medicine 17, 857-872: the score method without continuity correction.
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilsons_interval(hits, count, low, high):
    interval = wilson(hits / count, count)
    assert (interval.low, interval.high) == pytest.approx((low, high), abs=5e-5)


@pytest.mark.parametrize("link", ["data=moons", "data=moons&model=svm", "data=iris", "data=sine"])
def test_each_test_score_lies_in_an_interval_of_some_width(link):
    intervals = call("score_intervals", link)
    for name, score in scores(link).items():
        assert intervals[name].low <= score.test <= intervals[name].high
        assert intervals[name].high - intervals[name].low > 0.01


@pytest.mark.parametrize("link", ["data=moons&split.test=0", "data=blobs&model=kmeans"])
def test_without_test_rows_there_is_no_interval(link):
    assert call("score_intervals", link) == {}


def test_repeating_the_rows_of_each_group_does_not_narrow_the_interval():
    def width(repeats):
        columns = {name: np.repeat(values, repeats) for name, values in rare_event(200).items()}
        columns["person"] = np.repeat([f"p{index}" for index in range(200)], repeats)
        split = {"split.by": "group", "split.column": "person"}
        interval = call("score_intervals", opened_as(columns, "signal", model="linear", **split))["mae"]
        return interval.high - interval.low

    assert width(9) == pytest.approx(width(2), rel=0.05)


def test_compare_and_tune_rank_by_the_main_score_and_an_older_link_keeps_its_own():
    link = {
        "data": "moons",
        "data.n": "60",
        "model": "knn",
        "compare.models": "logistic,tree",
        "split.folds": "2",
    }
    by_loss = concluded("compare", link | {"goal.metric": "log_loss"})
    losses = [line.scores["log_loss"].mean for line in by_loss.standings[:-1]]
    assert (by_loss.metrics[0][0], losses) == ("log_loss", sorted(losses))
    older = concluded("compare", link | {"compare.metric": "f1"})
    assert [(menu.key, menu.default) for menu in older.controls] == [("goal.metric", "f1")]
    assert "validation log loss" in concluded("tune", link | {"goal.metric": "log_loss"}).finding
    assert concluded("learning_curve", link | {"goal.metric": "auc"}).y.label == "AUC"


def test_another_main_score_needs_no_new_trials():
    first, second = (call("plan_study", f"goal.metric={name}", name="compare") for name in ("auc", "f1"))
    assert first.batches == second.batches


@pytest.mark.parametrize(("metric", "label"), [("auc", "Fall in AUC"), ("log_loss", "Rise in log loss")])
def test_importance_is_the_change_in_the_main_score(rare, metric, label):
    settings = rare | {"goal.metric": metric}
    found = run(importances_of(run(scene_for(settings))))
    assert found.columns[0] == "signal"
    assert found.means[0] > 5 * abs(found.means[1])
    assert call("picture", settings, kind="permutation_importance").x.label == f"{label} when shuffled"


def test_the_menus_show_the_goal_in_use(rare):
    menus = call("goal_menus", rare)
    assert menus.summary == "Goal: AUC, class Yes"
    assert [(menu.key, menu.default) for menu in menus.controls] == [
        ("goal.positive", "Yes"),
        ("goal.metric", "auc"),
    ]
    assert [menu.key for menu in call("goal_menus", "data=sine").controls] == ["goal.metric"]
