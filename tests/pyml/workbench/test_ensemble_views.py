"""The members and rounds of ensembles, against hand calculations and models that are fitted apart."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.linear_model import LogisticRegression
from pyml.model_selection import cross_val_predict
from pyml.naive_bayes import GaussianNB
from pyml.neighbors import KNeighborsClassifier
from pyml.workbench.common.errors import Refusal
from tests.support.weighted_views import (
    layers_of,
    numbers_in,
    picture_of,
    probe_of,
    run_of,
    scene_of,
    sentence_of,
)

DRAWN = "data=drawn&split.test=0&data.points="
CLASSES = DRAWN + ";".join(f"{x},0,{label}" for x, label in enumerate("AAAABABB", 1))
AMOUNTS = f"data.task=regression&{DRAWN}1,1;2,3;3,7;4,9"
MOONS = "data=moons&data.n=60&data.noise=0.5"


def sides_of(link):
    """Return X and y of the training rows, and then of the test rows."""
    scene = scene_of(link)
    X, y = np.column_stack([scene.data.table["x"], scene.data.table["y"]]), scene.data.y
    split = scene.prepared.split
    return X[split.train], y[split.train], X[split.test], y[split.test]


def sizes_at(link, step):
    return layers_of(run_of(f"{link}&view.step={step}").main.plot, "points")[0].sizes


@pytest.mark.parametrize("model", ["bagging", "forest"])
def test_resamples_and_their_out_of_bag_error(model):
    link = f"{MOONS}&split.test=0&model={model}&n_estimators=5"
    X, y, *_ = sides_of(link)
    members, votes, errors = scene_of(link).model.estimators_, np.zeros((60, 2)), []
    for step, tree in enumerate(members[:-1], 1):
        draws = np.rint(sizes_at(link, step) ** 2)
        assert draws.sum() == 60
        # The sizes must be those of the rows that the tree really grew on.
        leaves = np.bincount(tree.apply(X), draws)
        assert_allclose(tree.tree_.weighted_n_node_samples[: len(leaves)][leaves > 0], leaves[leaves > 0])
        distinct, sentence = np.count_nonzero(draws), sentence_of(link, step)
        assert f"Member {step} draws 60 examples with replacement: {distinct} distinct" in sentence
        assert f"1 − (1 − 1/60)⁶⁰ = 63.5%), leaving {60 - distinct} out of bag" in sentence
        assert f"{tree.get_n_leaves()} leaves and depth {tree.get_depth()}." in sentence
        votes += tree.predict_proba(X) * (draws == 0)[:, None]
        errors.append(np.mean((votes.argmax(axis=1) != (y == "B"))[votes.any(axis=1)]))
    assert_allclose(layers_of(picture_of(link, "out_of_bag"), "line")[-1].y[:-1], errors)
    assert len(picture_of(f"{link}&view.step=3", "members").panels) == 3


def test_voters_alone_and_together():
    link = f"{MOONS}&model=voting&members=naive_bayes,knn&members.1.n_neighbors=3"
    X, y, held_out, truth = sides_of(link)
    chances = [one.fit(X, y).predict_proba(held_out)[:, 1] for one in (GaussianNB(), KNeighborsClassifier(3))]
    bayes, neighbours, both = (
        100 * np.mean((chance > 0.5) == (truth == "B")) for chance in (*chances, np.mean(chances, axis=0))
    )
    assert sentence_of(link, 1).endswith(f"it scores {bayes:.3g}% right.")
    assert sentence_of(link, 2) == (
        "Nearest neighbours joins with 1/2 = 50% of the mean probability. On the test examples it scores "
        f"{neighbours:.3g}% right alone, and the 2 members together {both:.3g}% right."
    )
    assert [panel.title for panel in picture_of(link, "members").panels] == [
        f"Naive Bayes: {bayes:.3g}% right",
        f"Nearest neighbours: {neighbours:.3g}% right",
        f"Together: {both:.3g}% right",
    ]


def test_a_stack_learns_from_out_of_fold_answers():
    link = f"{MOONS}&model=stacking&members=naive_bayes,knn"
    X, y, *_ = sides_of(link)
    members = GaussianNB(), KNeighborsClassifier()
    answers = np.column_stack([cross_val_predict(one, X, y, method="predict_proba")[:, 1] for one in members])
    for step in (1, 2):
        weights = LogisticRegression().fit(answers[:, :step], y).coef_[0]
        right = 100 * np.mean((answers[:, step - 1] > 0.5) == (y == "B"))
        assert numbers_in(sentence_of(link, step)) == pytest.approx([5, right, 1, weights[-1]], rel=5e-3)
    assert_allclose(layers_of(picture_of(link, "meta_weights"), "boxes")[0].x2, weights, rtol=1e-3)


def test_the_link_picks_members_layers_and_meta_model():
    link = f"{MOONS}&model=stacking&members=tree,tree&members.1.max_depth=1&layer2=naive_bayes&meta=knn"
    stack = scene_of(f"{link}&meta.0.n_neighbors=7").model
    assert [tree.max_depth for tree in stack.estimators_] == [4, 1]
    assert stack.final_estimator_.estimators_[0].n_features_in_ == 2
    assert stack.final_estimator_.final_estimator_.n_neighbors == 7
    titles = [panel.title.rpartition(":")[0] for panel in picture_of(link, "members").panels]
    assert titles == ["Decision tree", "Decision tree 2", "Layer 2: Naive Bayes", "Stacked"]


def test_adaboost_rounds():
    link = f"model=adaboost&n_estimators=3&{CLASSES}"
    # The first stump cuts at 4.5 and misses the sixth point; the second cuts at 6.5 and misses the fifth.
    assert sentence_of(link, 1) == (
        "Tree 1 gets 1 of 8 examples wrong, with a total weight of ε = 0.125. Its vote weight is α = ½ "
        "ln((1 − 0.125)/0.125) = 0.973. The weights of the wrong examples are multiplied by e^(2α) = 7, and "
        "all are scaled to sum to 1; the largest is now 0.5."
    )
    assert "ε = 0.0714. Its vote weight is α = ½ ln((1 − 0.0714)/0.0714) = 1.28." in sentence_of(link, 2)
    assert_allclose(sizes_at(link, 1) ** 2 / 8, np.array([1, 1, 1, 1, 1, 7, 1, 1]) / 14)
    assert_allclose(sizes_at(link, 2) ** 2 / 8, np.array([1, 1, 1, 1, 13, 7, 1, 1]) / 26)
    train, each = layers_of(picture_of(link, "error_by_round"), "line")
    assert_allclose([train.y[:2], each.y[:2]], [[1 / 8, 1 / 8], [1 / 8, 1 / 14]])
    assert "Members: 1 for A, 1 for B." in probe_of(f"{link}&view.step=2", 5, 0).text


def test_a_perfect_stump_has_no_finite_say():
    gallery = picture_of(f"model=adaboost&{DRAWN}1,0,A;2,0,A;3,0,B;4,0,B", "members")
    assert [panel.title for panel in gallery.panels] == ["#1: no mistake"]


def test_adaboost_with_three_classes_adds_the_log_of_the_rivals():
    link = f"model=adaboost&{DRAWN}1,0,A;2,0,A;3,0,A;4,0,B;5,0,B;6,0,C"
    # ½ (ln 5 + ln 2) = 1.15
    assert "α = ½ (ln((1 − 0.167)/0.167) + ln(3 − 1)) = 1.15." in sentence_of(link, 1)


def test_adaboost_for_amounts():
    link = "data=sine&data.n=40&split.test=0&model=adaboost&n_estimators=3"
    scene = scene_of(link)
    misses = np.abs(scene.model.estimators_[0].predict(scene.prepared.X) - scene.prepared.y)
    losses = misses / misses.max()
    odds = (1 - losses.mean()) / losses.mean()
    sentence, weights = sentence_of(link, 1), odds**losses
    told = [numbers_in(sentence, after)[0] for after in ("ε = ", ") = ", "at most ", "is now ")]
    assert_allclose(told, [losses.mean(), np.log(odds) / 2, odds, weights.max() / weights.sum()], rtol=5e-3)


def test_gradient_boosting_rounds():
    link = f"model=gradient_boosting&n_estimators=3&max_depth=1&learning_rate=0.5&{AMOUNTS}"
    # The stumps predict ±3 and then ±1.5, of which half is taken.
    assert sentence_of(link, 1) == (
        "F₀ is the mean of the targets, 5. Round 1 fits a tree of 2 leaves to the residuals y − F₀ of 4 "
        "examples. The prediction becomes F₁ = F₀ + 0.5 × tree, and the mean squared error goes from 10 to "
        "3.25."
    )
    assert numbers_in(sentence_of(link, 2), "goes from") == pytest.approx([3.25, 1.5625], abs=1e-3)
    [before] = layers_of(picture_of(f"{link}&view.step=2", "round_residuals"), "points")
    [after] = layers_of(run_of(f"{link}&view.step=2").main.plot, "segments")
    assert_allclose([before.y, after.y1 - after.y2], [[-2.5, -0.5, 0.5, 2.5], [-1.75, 0.25, -0.25, 1.75]])
    assert_allclose(layers_of(picture_of(link, "loss_by_round"), "line")[0].y[:2], [3.25, 1.5625])


def test_gradient_boosting_of_log_odds():
    link = f"model=gradient_boosting&n_estimators=2&max_depth=1&learning_rate=0.5&{CLASSES}"
    # Each leaf takes a Newton step: Σ(y − p) / Σp(1 − p) = ±1.5 / (4 × 3/8 × 5/8) = ±1.6.
    signs, start = np.array([-1, -1, -1, -1, 1, -1, 1, 1]), np.log(3 / 5)
    losses = [np.log1p(np.exp(-signs * F)).mean() for F in (start, start + np.repeat([-0.8, 0.8], 4))]
    sentence = sentence_of(link, 1)
    assert sentence.startswith("F₀ is the log-odds of the targets, −0.511.")
    assert_allclose(numbers_in(sentence, "goes from"), losses, atol=1e-4)
    leaves = picture_of(f"{link}&view.step=1", "newest_tree").nodes[1:]
    assert [leaf.label for leaf in leaves] == ["−1.6", "1.6"]


def test_self_training_rounds_are_those_of_a_plain_loop():
    link = "data=moons&data.n=80&split.test=0&data.labelled=0.2&model=self_training"
    scene = scene_of(link)
    X, truth = scene.prepared.X, scene.data.codes[scene.prepared.rows]
    labels, gaps = np.where(np.arange(80) < 16, truth, -1), np.linalg.norm(X[:, None] - X, axis=2)
    assert numbers_in(sentence_of(link, 1)) == [16, 64]
    for count in (1, 2):
        known = np.flatnonzero(labels >= 0)
        share = labels[known[np.argsort(gaps[:, known], axis=1)[:, :5]]].mean(axis=1)
        confidence = np.maximum(share, 1 - share)
        sure = (labels < 0) & (confidence > 0.75)
        labels[sure] = share[sure] > 0.5
        added, right = sure.sum(), (labels == truth)[sure].sum()
        sums = [len(known), added, len(known) + added, 80 - len(known) - added]
        assert numbers_in(sentence_of(link, count + 1)) == pytest.approx(
            [count, added, 0.75, confidence[sure].min(), *sums, right, added, 100 * right / added], rel=2e-3
        )
        points = layers_of(run_of(f"{link}&view.step={count + 1}").main.plot, "points")[0]
        assert points.tones[scene.prepared.rows].tolist() == labels.tolist()


def test_self_training_is_set_against_the_given_labels_alone():
    link = "data=moons&model=self_training"
    X, y, held_out, truth = sides_of(link)
    alone = KNeighborsClassifier().fit(X, y).score(held_out, truth)
    before, after = picture_of(link, "labelled_only").panels
    assert before.title == f"{len(y)} real labels only: {100 * alone:.3g}% right"
    assert after.title.endswith(f"{100 * run_of(link).scores[0].test:.3g}% right")
    assert layers_of(picture_of(link, "accuracy_by_round"), "line")[0].y[0] == alone


def test_self_training_runs_on_fourteen_days():
    assert run_of("data=weather&model=self_training").rows == {"train": 5, "test": 4, "unlabelled": 5}


def test_a_labeller_without_probabilities_is_offered_the_final_place():
    settings = {"model": "self_training", "members": "svm", "members.0.C": "3"}
    with pytest.raises(Refusal, match="gives no probabilities") as refusal:
        run_of(settings)
    cured = settings | refusal.value.details["cures"][0]["changes"]
    assert "the final model learns" in run_of({k: v for k, v in cured.items() if v}).timeline.sentence
