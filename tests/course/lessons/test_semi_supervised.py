import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.calls.workspace import run as run_screen
from tests.support.course import say_all, says, score, shown
from tests.support.lesson_scenes import scene

SLUG = "semi-supervised"


def guesses(fitted):
    """The round in which each row got its label, and whether that label is wrong."""
    model, truth = fitted.model, fitted.data.table["class"][fitted.prepared.rows]
    return model.labeled_iter_, (model.labeled_iter_ > 0) & (model.transduction_ != truth)


def test_labels_spread_along_the_arcs():
    assert shown(SLUG, 0).facts == {"accuracy": 0.84, "unlabelled": 214}
    first, last = shown(SLUG, 1), shown(SLUG, 1, "view.step=7")
    assert first.rows == {"train": 11, "test": 75, "unlabelled": 214}
    assert (score(first), score(last), last.timeline.count) == (0.84, 1, 7)
    fitted = scene(SLUG, 1, "view.step=7")
    rounds, wrong = guesses(fitted)
    says("0.75", fitted.model.threshold)
    assert (np.bincount(rounds)[:2].tolist(), (rounds > 0).sum(), wrong.sum()) == ([11, 73], 214, 0)


def test_labelling_everything_at_once_gains_nothing():
    fitted = scene(SLUG, 2, "threshold=0.5")
    says("0.5", fitted.model.threshold)
    rounds, wrong = guesses(fitted)
    assert (np.bincount(rounds).tolist(), wrong.sum()) == ([11, 214], 36)
    assert score(shown(SLUG, 2, "threshold=0.5")) == 0.84


def test_the_stronger_model_gains_from_the_guesses():
    alone = {"data": "moons", "data.noise": "0.16", "data.labelled": "0.05", "model": "svm"}
    scores = np.array(
        [
            [score(run(run_screen(alone | {"seed": str(seed)}))), score(shown(SLUG, 3, f"seed={seed}"))]
            for seed in range(10)
        ]
    )
    assert scores[0].tolist() == [0.96, 1]
    assert scores.mean(axis=0).round(2).tolist() == [0.85, 0.94]


def test_right_but_lopsided_guesses_ruin_naive_bayes():
    assert [round(score(shown(SLUG, 4, f"view.step={step}")), 2) for step in (1, 2, 6)] == [0.97, 0.77, 0.73]
    fitted = scene(SLUG, 4, "view.step=6")
    rounds, wrong = guesses(fitted)
    assert [((rounds == at).sum(), wrong[rounds == at].sum()) for at in range(3)] == [
        (22, 0),
        (144, 0),
        (32, 27),
    ]
    inner = fitted.prepared.X[(fitted.data.codes[fitted.prepared.rows] == 1) & (rounds == 1)]
    assert len(inner) == 48
    assert (inner[:, 0] < 0).mean() > 0.8
    before, after = (scene(SLUG, 4, f"view.step={step}").model.estimator_.var_ for step in (1, 2))
    assert (after[1] < before[1]).all()
    assert (before[1] < before[0]).all()


def test_twenty_draws_of_each_case():
    found = [shown(SLUG, 5, f"case={case}").facts for case in ("apart", "overlapping", "rings")]
    assert [(facts["helped"], facts["hurt"]) for facts in found] == [(16, 0), (10, 10), (0, 20)]
    before, after = found[0]["before"], found[0]["after"]
    say_all("87 93.5", [before.mean(), after.mean()])
    assert (before[0], after[0]) == pytest.approx((84, 100))
    assert after[0] - before[0] > np.quantile(after - before, 0.75)


def test_a_straight_labeller_stays_where_it_was():
    gains = [
        score(shown(SLUG, 6, f"seed={seed}")) - score(shown(SLUG, 6, f"seed={seed}&view.step=1"))
        for seed in range(5)
    ]
    assert abs(gains[0]) < 0.02
    assert abs(np.mean(gains)) < 0.03
