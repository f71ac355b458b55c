import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.feature_extraction.text import CountVectorizer
from pyml.naive_bayes import MultinomialNB
from pyml.pipeline import make_pipeline


def test_words_are_counted_and_smoothed():
    model = make_pipeline(CountVectorizer(), MultinomialNB())
    model.fit(["good good film", "good", "bad film"], ["like", "like", "dislike"])
    # The words are bad, film and good.
    assert_allclose(np.exp(model[-1].feature_log_prob_), [[2 / 5, 2 / 5, 1 / 5], [1 / 7, 2 / 7, 4 / 7]])
    joint = np.array([1 / 3 * 2 / 5 * (1 / 5) ** 2, 2 / 3 * 1 / 7 * (4 / 7) ** 2])
    assert_allclose(model.predict_proba(["good bad good", "unknown"]), [joint / joint.sum(), [1 / 3, 2 / 3]])


def test_without_smoothing_an_unseen_word_rules_a_class_out():
    model = MultinomialNB(alpha=0).fit([[2, 0], [0, 1]], [0, 1])
    assert model.predict_proba([[1, 0]]).tolist() == [[1, 0]]
    with pytest.raises(ValueError, match="impossible in every class"):
        model.predict([[1, 1]])


def test_negative_counts_are_refused():
    with pytest.raises(ValueError, match="needs counts"):
        MultinomialNB().fit([[1], [-1]], [0, 1])
