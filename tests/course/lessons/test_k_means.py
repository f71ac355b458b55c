import math

import numpy as np
import pytest

from pyml import read_table
from pyml._core.steps import run
from pyml.cluster import KMeans
from pyml.feature_extraction.text import SentenceEncoder
from pyml.linear_model import LogisticRegression
from pyml.metrics import adjusted_rand_score, silhouette_samples, silhouette_score
from pyml.model_selection import train_test_split
from pyml.workbench.lessons.figures._reviews import REVIEWS
from pyml.workbench.lessons.figures.k_means import group_texts
from pyml.workbench.lessons.figures.sentence_vectors import sentiment
from pyml.workbench.results.picture_types import Points
from tests.support.course import say_all, says, shown
from tests.support.lesson_outputs import picture
from tests.support.lesson_scenes import scene

SLUG = "k-means"


def test_the_lockers_by_hand_and_step_by_step():
    facts = shown(SLUG, 0).facts
    say_all("219.3 131.7", [facts["errors"].sum(), facts["errors"][1]])
    assert scene(SLUG, 1).prepared.X.tolist() == facts["homes"].tolist()
    steps = {step: scene(SLUG, 1, f"view.step={step}").moment.facts for step in (2, 3, 4, 8)}
    say_all("219.3 176.9 135.6 49.05", [step["sse"] for step in steps.values()])
    assert (steps[4]["moved"], steps[8]["moved"], steps[8]["iteration"]) == (26, 0, 3)


def test_four_homes_by_hand():
    homes, centroids, errors, places = np.array([1.0, 2, 6, 9]), np.array([1.0, 2]), [], []
    for _ in range(2):
        labels = np.abs(homes[:, None] - centroids).argmin(axis=1)
        means = np.bincount(labels, homes) / np.bincount(labels)
        errors += [((homes - used[labels]) ** 2).sum() for used in (centroids, means)]
        places, centroids = [*places, *means], means
    say_all("65 24.67 12.22 5", errors)
    say_all("1 5.67 1.5 7.5", places)
    model = KMeans(2, init=[[1], [2]]).fit(homes[:, None])
    assert model.cluster_centers_[:, 0] == pytest.approx(centroids)
    far = (homes[2:] - homes[0]).mean()
    say_all("6.5 5.5 0.85", [far, far - 1, silhouette_samples(homes[:, None], model.labels_)[0]])


def test_the_box_ends_at_16_or_1():
    stuck, best = shown(SLUG, 2).facts, shown(SLUG, 2, "centre0=0.5,-1&centre1=3.5,-1").facts
    assert (stuck["sse"], stuck["centres"].tolist()) == (16, [[2, 0], [2, 1]])
    assert (best["sse"], best["centres"].tolist()) == (1, [[0, 0.5], [4, 0.5]])
    says("0.5", best["centres"][0, 1])


def test_sse_keeps_falling_while_the_silhouette_peaks():
    errors, means = (
        np.array(next(layer for layer in picture(SLUG, 3, kind).layers if isinstance(layer, Points)).y)
        for kind in ("elbow", "cluster_count")
    )
    assert (np.diff(errors) < 0).all()
    say_all("57.8 23.1", errors[[3, 11]])
    assert np.diff(errors)[2:4].round().tolist() == [-122, -6]
    say_all("4 0.669", [np.nanargmax(means) + 1, np.nanmax(means)])
    fitted = scene(SLUG, 3)
    assert silhouette_score(fitted.prepared.X, fitted.model.labels_) == pytest.approx(means[3])


def test_the_weights_of_one_review():
    facts = shown(SLUG, 4).facts
    assert (len(REVIEWS), len(facts["words"])) == (24, 41)
    rarity = np.array([1 + math.log(25 / (1 + holders)) for holders in (3, 6, 8)])
    assert list(facts["weights"]) == ["excellent", "coffee", "breakfast"]
    assert list(facts["weights"].values()) == pytest.approx(rarity / np.linalg.norm(rarity))
    say_all("2.83 2.27 2.02 4.16", [*rarity, np.linalg.norm(rarity)])
    say_all("0.68 0.55 0.49", facts["weights"].values())


@pytest.mark.parametrize("seed", range(5))
def test_reviews_cluster_by_topic_and_not_by_sentiment(seed):
    three = shown(SLUG, 5, f"seed={seed}").facts
    assert adjusted_rand_score([topic for topic, *_ in REVIEWS], three["labels"]) == 1
    assert sorted(words[0] for words in three["top_words"]) == ["breakfast", "room", "staff"]
    assert shown(SLUG, 5, f"k=2&seed={seed}").facts["agreeing"] == 12


def test_real_reviews_do_not_cluster_by_sentiment_either(reference_data):
    table = read_table(reference_data / "messy/imdb_labelled.txt")
    labels, *_ = group_texts(table["column_1"].tolist(), 2)
    assert (len(labels), table["column_2"].mean()) == (1000, 0.5)
    assert np.bincount(labels).max() > 900
    assert 0.45 < (labels == table["column_2"]).mean() < 0.55


def test_k_means_cuts_across_the_rings():
    fitted = scene(SLUG, 7)
    assert abs(adjusted_rand_score(fitted.data.codes, fitted.model.labels_)) < 0.05
    assert np.bincount(fitted.model.labels_).min() > 60


def test_word_weights_find_the_sentiment_neither_way():
    facts = run(sentiment.showing({})).facts
    assert (facts["agreeing"], facts["right"]) == (12, 6)


@pytest.mark.slow
def test_in_sentence_vectors_a_classifier_finds_the_sentiment_and_clusters_the_topics(encoder_folder):
    facts = run(sentiment.showing({"vectors": "true"})).facts
    assert (facts["agreeing"], facts["right"], facts["X"].shape) == (12, 12, (24, 384))
    assert not np.ptp(facts["clusters"].reshape(3, 8), axis=1).any()


@pytest.mark.full
def test_real_reviews_show_the_same_in_sentence_vectors(reference_data, encoder_folder):
    table = read_table(reference_data / "messy/imdb_labelled.txt")
    X, y = SentenceEncoder().transform(table["column_1"]), table["column_2"]
    agreement = (KMeans(2, n_init=10, random_state=0).fit(X).labels_ == y).mean()
    says("57%", max(agreement, 1 - agreement))
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    says("90%", LogisticRegression().fit(X_train, y_train).score(X_test, y_test))
