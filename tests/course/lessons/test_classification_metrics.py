import numpy as np
import pytest

from pyml import metrics
from pyml._core.steps import run
from pyml.workbench.calls.workspace import picture
from pyml.workbench.lessons.figures.classification_metrics import f1_of_counts, payments
from tests.support.course import figures_of, score, shown
from tooling.lessons import FOLDER, read_lesson

SLUG = "classification-metrics"


def at(threshold, index=1):
    return shown(SLUG, index, f"threshold={threshold}").facts


def confusion(index, changes):
    """TN, FP, FN and TP, as a workspace figure's matrix shows them."""
    settings = figures_of(read_lesson(FOLDER / f"{SLUG}.md"))[index]["settings"] | changes
    [labels] = [layer for layer in run(picture(settings, "confusion")).layers if layer.type == "labels"]
    return [int(text) for text in labels.texts]


def test_switching_the_detector_off_raises_its_accuracy():
    assert at(0.5, 0)["matrix"] == [[969, 21], [1, 9]]
    assert 100 * at(0.5, 0)["accuracy"] == pytest.approx(97.8)
    assert (at(1, 0)["accuracy"], at(1, 0)["recall"]) == (0.99, 0)


def test_forty_alerts_that_catch_all_ten_frauds():
    facts = at(0.45)
    assert facts["matrix"] == [[960, 30], [0, 10]]
    assert (facts["precision"], facts["recall"], facts["f1"]) == (0.25, 1, 0.4)
    assert round(facts["false_rate"], 2) == 0.03


def test_f1_punishes_either_extreme():
    assert (at(0.9)["precision"], at(0.9)["recall"]) == (1, 0.1)
    assert round(at(0)["f1"], 2) == 0.02
    assert at(0)["precision"] + at(0)["recall"] > 1
    actual, scores = payments()
    f1 = {stop / 20: metrics.f1_score(actual, (scores >= stop / 20).astype(int)) for stop in range(19)}
    assert max(f1, key=f1.get) == 0.7
    assert round(f1[0.7], 2) == round(at(0.7)["f1"], 2) == 0.74


def test_auc_is_the_share_of_pairs_in_the_right_order():
    (actual, scores), facts = payments(), at(0.5, 2)
    assert facts["auc"] == pytest.approx((scores[actual == 1, None] > scores[actual == 0]).mean())
    assert (round(facts["auc"], 3), round(facts["average_precision"], 2), actual.mean()) == (
        0.995,
        0.76,
        0.01,
    )


def test_one_threshold_moves_all_four_pictures():
    pairs = zip(*(shown(SLUG, 2, f"threshold={stop}").pictures for stop in (0.3, 0.7)), strict=True)
    assert [repr(low) != repr(high) for low, high in pairs] == [True] * 4


def test_a_rare_illness_lowers_precision_and_leaves_the_roc_curve():
    clinic, public = shown(SLUG, 3).facts, shown(SLUG, 3, "ill=1").facts
    assert clinic["matrix"] == [[4500, 500], [500, 4500]]
    assert public["matrix"] == [[8910, 990], [10, 90]]
    assert round(public["precision"], 3) == 0.083
    assert public["auc"] == pytest.approx(clinic["auc"])


def test_a_lower_threshold_finds_every_cancer():
    assert confusion(4, {}) == [90, 0, 3, 50]
    assert confusion(4, {"view.threshold": "0.1"}) == [80, 10, 0, 53]


def test_a_large_vote_never_finds_the_rare_class():
    assert round(score(shown(SLUG, 5)), 2) == 0.95
    assert confusion(5, {})[1::2] == [0, 0]
    assert confusion(5, {"n_neighbors": "1"})[3] > 0


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_is_the_harmonic_mean(seed):
    drawn = f1_of_counts(np.random.default_rng(seed))
    assert drawn.answer == pytest.approx(
        2 / sum(1 / float(drawn.values[name]) for name in ("precision", "recall"))
    )
