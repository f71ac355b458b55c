import re

import numpy as np
import pytest

from pyml import metrics
from pyml._core.steps import run
from pyml.workbench.calls.workspace import picture
from pyml.workbench.lessons.figures.classification_metrics import f1_of_counts, payments
from pyml.workbench.lessons.figures.ten_payments import IS_FRAUD, SCORES, auc_of_six
from tests.support.course import figures_of, says, score, shown
from tests.support.lesson_outputs import printed
from tooling.lessons import FOLDER, read_lesson

SLUG = "classification-metrics"
COUNTS, PRECISION, ROC, AREA, RARE, TRADE_OFF, FOUR_VIEWS, SCREENING, TUMOURS, VOTE = range(10)


def at(threshold, index=TRADE_OFF):
    return shown(SLUG, index, f"threshold={threshold}").facts


def confusion(index, changes):
    """TN, FP, FN and TP, as a workspace figure's matrix shows them."""
    settings = figures_of(read_lesson(FOLDER / f"{SLUG}.md"))[index]["settings"] | changes
    [labels] = [layer for layer in run(picture(settings, "confusion")).layers if layer.type == "labels"]
    return [int(text) for text in labels.texts]


def test_two_thresholds_with_one_accuracy():
    usual, high = shown(SLUG, COUNTS).facts, at(0.9, COUNTS)
    assert (usual["matrix"], high["matrix"]) == ([[3, 2], [1, 4]], [[5, 0], [3, 2]])
    says("0.7", usual["accuracy"])
    says("0.7", high["accuracy"])


def test_precision_and_recall_of_ten_payments():
    facts = shown(SLUG, PRECISION).facts
    says("0.67", facts["precision"])
    says("0.8", facts["recall"])
    says("0.73", facts["f1"])
    assert (at(0.9, PRECISION)["precision"], at(0.9, PRECISION)["recall"]) == (1, 0.4)
    assert (at(0.1, PRECISION)["precision"], at(0.1, PRECISION)["recall"]) == (0.5, 1)


def test_the_table_of_the_roc_curve():
    lesson = (FOLDER / f"{SLUG}.md").read_text("utf-8")
    table = re.findall(r"^\| \[(.*?)\].*? \| (\w+) \| (.*?) \| (.*?) \|", lesson, re.M)
    assert len(table) == 6
    for place, (threshold, kind, false, true) in enumerate(table):
        facts = at(threshold, ROC)
        says(threshold, SCORES[place])
        assert kind == ("honest", "fraud")[IS_FRAUD[place]]
        says(false, facts["false_rate"])
        says(true, facts["recall"])
        assert [rates[-1] for rates in facts["curve"]] == pytest.approx([float(false), float(true)])
    assert np.array(shown(SLUG, ROC).facts["curve"]).tolist() == [[0], [0]]


def test_the_area_is_the_share_of_squares_and_of_pairs():
    false, true = at(0.1, ROC)["curve"]
    assert 5 * true[1:][np.diff(false) > 0] == pytest.approx([2, 4, 4, 5, 5])
    assert shown(SLUG, AREA).facts["ordered"] == 20
    assert np.trapezoid(true, false) == pytest.approx(20 / 25)
    says("0.8", metrics.roc_auc_score(IS_FRAUD, SCORES))


def test_flagging_nothing_raises_the_accuracy():
    assert at(0.5, RARE)["matrix"] == [[969, 21], [1, 9]]
    says("97.8%", at(0.5, RARE)["accuracy"])
    assert (at(1, RARE)["accuracy"], at(1, RARE)["recall"]) == (0.99, 0)


def test_forty_alerts_that_catch_all_ten_frauds():
    facts = at(0.45)
    assert facts["matrix"] == [[960, 30], [0, 10]]
    assert (facts["precision"], facts["recall"], facts["f1"]) == (0.25, 1, 0.4)
    says("0.25", facts["precision"])
    says("0.03", facts["false_rate"])
    says("0.45", np.sort(payments()[1])[-40])


def test_f1_punishes_either_extreme():
    assert (at(0.9)["precision"], at(0.9)["recall"]) == (1, 0.1)
    says("0.1", at(0.9)["recall"])
    says("0.02", at(0)["f1"])
    assert at(0)["precision"] + at(0)["recall"] > 1
    actual, scores = payments()
    f1 = {stop / 20: metrics.f1_score(actual, (scores >= stop / 20).astype(int)) for stop in range(19)}
    assert max(f1, key=f1.get) == 0.7
    assert at(0.7)["f1"] == pytest.approx(f1[0.7])
    says("0.74", f1[0.7])


def test_auc_is_the_share_of_pairs_in_the_right_order():
    (actual, scores), facts = payments(), at(0.5, FOUR_VIEWS)
    assert facts["auc"] == pytest.approx((scores[actual == 1, None] > scores[actual == 0]).mean())
    says("0.995", facts["auc"])
    says("0.76", facts["average_precision"])
    says("0.01", actual.mean())


def test_one_threshold_moves_all_four_pictures():
    pairs = zip(*(shown(SLUG, FOUR_VIEWS, f"threshold={stop}").pictures for stop in (0.3, 0.7)), strict=True)
    assert [repr(low) != repr(high) for low, high in pairs] == [True] * 4


def test_a_rare_illness_lowers_precision_and_leaves_the_roc_curve():
    clinic, public = shown(SLUG, SCREENING).facts, shown(SLUG, SCREENING, "ill=1").facts
    assert clinic["matrix"] == [[4500, 500], [500, 4500]]
    assert public["matrix"] == [[8910, 990], [10, 90]]
    says("0.083", public["precision"])
    assert public["auc"] == pytest.approx(clinic["auc"])


def test_a_lower_threshold_finds_every_cancer():
    assert confusion(TUMOURS, {}) == [90, 0, 3, 50]
    assert confusion(TUMOURS, {"view.threshold": "0.1"}) == [80, 10, 0, 53]


def test_a_large_vote_never_finds_the_rare_class():
    assert round(score(shown(SLUG, VOTE)), 2) == 0.95
    assert confusion(VOTE, {})[1::2] == [0, 0]
    assert confusion(VOTE, {"n_neighbors": "1"})[3] > 0


def test_the_code_scores_the_same_payments():
    assert "0.5: precision 0.67, recall 0.80" in printed(SLUG)
    says("0.3", SCORES[IS_FRAUD == 1].min())
    assert "AUC 0.80" in printed(SLUG)


@pytest.mark.parametrize("seed", range(5))
def test_counting_pairs_gives_the_auc(seed):
    drawn = auc_of_six(np.random.default_rng(seed))
    scores = re.findall(r"0\.\d", drawn.values["positives"] + drawn.values["negatives"])
    assert drawn.answer == pytest.approx(metrics.roc_auc_score([1, 1, 1, 0, 0, 0], np.array(scores, float)))


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_is_the_harmonic_mean(seed):
    drawn = f1_of_counts(np.random.default_rng(seed))
    assert drawn.answer == pytest.approx(
        2 / sum(1 / float(drawn.values[name]) for name in ("precision", "recall"))
    )


def test_the_area_changes_only_where_a_fraud_crosses_an_honest_payment():
    # The other four frauds give 18 pairs. Below them, the honest payments score 0.1, 0.2, 0.4 and 0.5.
    ordered = [shown(SLUG, AREA, f"last={score}").facts["ordered"] for score in (0.05, 0.25, 0.35, 0.55)]
    assert ordered == [18, 20, 20, 22]
