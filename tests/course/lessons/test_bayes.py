import numpy as np
import pytest
from scipy.stats import norm

from pyml.naive_bayes import GaussianNB, MultinomialNB
from pyml.workbench.lessons.figures import bayes
from pyml.workbench.lessons.figures.bayes_densities import KINDS, WIDTHS
from tests.support.course import says, score, shown
from tests.support.lesson_outputs import printed
from tests.support.lesson_scenes import scene

SLUG = "bayes"
PEOPLE, FRUIT, IRIS, REVIEW, COVARIANCES, XOR = range(6)


def say_all(texts, values):
    for text, value in zip(texts.split(), values, strict=True):
        says(text, value)


def test_counting_people_agrees_with_bayes_rule():
    facts = shown(SLUG, PEOPLE).facts
    assert facts["counts"] == [18, 99, 2, 1881]
    say_all("0.154 0.818", [facts["posterior"], shown(SLUG, PEOPLE, "prior=20").facts["posterior"]])
    priors, likelihoods = np.array([20, 1980]) / 2000, np.array([18 / 20, 99 / 1980])
    products = priors * likelihoods
    say_all("0.01 0.99 0.9 0.05", [*priors, *likelihoods])
    say_all("0.009 0.0495 0.154 0.846", [*products, *products / products.sum()])


def test_a_normal_distribution_for_each_fruit():
    assert [(widths.mean(), widths.var()) for widths in np.split(WIDTHS, 2)] == [
        (6, 1),
        (8, 1),
    ]
    equal, common = shown(SLUG, FRUIT).facts, shown(SLUG, FRUIT, "prior=0.8").facts
    assert equal["densities"] == pytest.approx(norm.pdf(6.5, [6, 8]))
    says("6.5", shown(SLUG, FRUIT).pictures[0].layers[0].value)
    says("0.5", KINDS.mean())
    say_all("0.352 0.130 0.176 0.065", [*equal["densities"], *equal["densities"] / 2])
    say_all("0.27 0.60", [equal["posterior"], common["posterior"]])
    assert common["boundary"] < 6.5 < equal["boundary"] == 7
    at_boundary = shown(SLUG, FRUIT, f"prior=0.8&width={common['boundary']}").facts
    assert at_boundary["posterior"] == pytest.approx(0.5)


def test_naive_bayes_classifies_irises_although_their_features_are_correlated():
    assert score(shown(SLUG, IRIS)) > 0.9
    fitted = scene(SLUG, IRIS)
    codes = fitted.data.codes[fitted.prepared.rows]
    for species in range(3):
        assert np.corrcoef(fitted.prepared.X[codes == species, 2:].T)[0, 1] > 0.1


def test_a_review_word_by_word():
    facts = shown(SLUG, REVIEW, "review=good+good+slow&alpha=1").facts
    good, slow = (facts["likelihoods"][:, bayes.WORDS.index(word)] for word in ("good", "slow"))
    say_all("0.1 0.4 0.2 0.1", [*good, *slow])
    say_all("0.001 0.008 0.89", [*facts["products"], facts["posterior"]])
    assert shown(SLUG, REVIEW, "review=good+good+slow&alpha=0").facts["posterior"] is None
    smooth = shown(SLUG, REVIEW, "review=good+good+slow&alpha=20").facts["posterior"]
    says("0.56", smooth)
    model = MultinomialNB(alpha=20).fit([bayes.word_counts(text) for text in bayes.REVIEWS], bayes.LABELS)
    assert smooth == pytest.approx(model.predict_proba([bayes.word_counts("good good slow")])[0, 1])


def test_each_model_needs_its_assumption_about_covariance():
    cases = "model=naive", "model=lda", "model=qda", "model=lda&rho=-0.8", "model=qda&rho=-0.8"
    say_all("77% 90% 90% 78% 86%", [shown(SLUG, COVARIANCES, case).facts["accuracy"] for case in cases])
    points = shown(SLUG, COVARIANCES).pictures[0].layers[0]
    for label in (0, 1):
        says("0.8", np.corrcoef(points.x[points.tones == label], points.y[points.tones == label])[0, 1])
    assert len(np.triu_indices(20)[0]) == 210


def test_only_qda_separates_xor():
    assert max(score(shown(SLUG, XOR, f"model={model}")) for model in ("naive_bayes", "lda")) < 0.6
    assert score(shown(SLUG, XOR, "model=qda")) > 0.95


def test_a_copied_feature_is_counted_twice():
    width = 7 + np.log(4) / 2
    models = [GaussianNB().fit(np.tile(WIDTHS[:, None], copies), KINDS) for copies in (1, 2)]
    say_all("0.8 0.94", [model.predict_proba([[width] * model.n_features_in_])[0, 1] for model in models])


@pytest.mark.parametrize("seed", range(5))
def test_the_exercises_agree_with_the_figure_and_the_library(seed):
    drawn = bayes.positive_test(np.random.default_rng(seed))
    changes = "&".join(f"{key}={drawn.values[key]}" for key in ("prior", "sensitivity", "alarms"))
    assert drawn.answer == pytest.approx(shown(SLUG, PEOPLE, changes).facts["posterior"])
    drawn = bayes.smoothed_word(np.random.default_rng(seed))
    count, total, size = (int(drawn.values[key]) for key in ("count", "total", "vocabulary"))
    model = MultinomialNB().fit([[count, total - count, *[0] * (size - 2)], [1] * size], [0, 1])
    assert drawn.answer == pytest.approx(np.exp(model.feature_log_prob_[0, 0]))


def test_the_code_ignores_the_order_of_words_and_unknown_words():
    assert printed(SLUG).count("= 0.89") == 2
    assert printed(SLUG, ('"bad service"]\nfor', '"good good slow pizza"]\nfor')).count("= 0.89") == 3
