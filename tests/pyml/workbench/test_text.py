"""Text columns: their encoding and vocabulary, the words of each class, and the words that decide a row."""

import json

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.fitting import preprocessing
from pyml.workbench.results.fitted_state import scene_for
from pyml.workbench.results.reasons import explainer_for
from pyml.workbench.studies.search.rounds import designing
from tests.support.own_files import customers, opened_as
from tests.support.workbench import call

# Each class has 30 words, and there are 4 different ones.
REVIEWS = {"review": ["great great film", "awful dull film"] * 10, "liked": ["yes", "no"] * 10}
MANY_WORDS = {
    "review": [" ".join(f"w{row}x{at}" for at in range(30)) for row in range(20)],
    "liked": REVIEWS["liked"],
}


def reviews(columns=REVIEWS, **settings):
    usual = {
        "v": "2",
        "model": "multinomial_nb",
        "split.test": "0",
        "read.kinds": json.dumps({"review": "text"}),
    }
    return opened_as(columns, "liked", **usual | settings)


def prepared(settings):
    return run(scene_for(settings)).prepared.X


def reasons_of(settings, row=0):
    scene = run(scene_for(settings))
    reasons = run(run(explainer_for(scene)).explaining_one(scene.plan.features.take([row])))
    return {reasons.cause(at): effect for at, effect in enumerate(reasons.effects)}, reasons


def test_naive_bayes_counts_every_word_and_other_models_weigh_the_commonest():
    assert prepared(reviews())[0].tolist() == [0, 0, 1, 2]
    assert np.linalg.norm(prepared(reviews(**{"prep.text": "tfidf"}))[0]) == pytest.approx(1)
    assert prepared(reviews(MANY_WORDS)).shape[1] == 600
    assert prepared(reviews(MANY_WORDS, model="tree")).shape[1] == 500
    assert prepared(reviews(MANY_WORDS, **{"prep.words": "7"})).shape[1] == 7
    with pytest.raises(ValueError, match=r"prep\.text"):
        prepared(reviews(**{"prep.text": "letters"}))


def test_the_note_counts_the_words_of_the_training_rows():
    # Each of the 15 training rows has 30 words of its own.
    notes = call("run", reviews(MANY_WORDS, **{"split.test": "0.25"})).notes
    assert "review is read as text, by its 450 words." in notes


def test_the_automatic_vocabulary_takes_the_room_that_other_columns_leave(monkeypatch):
    monkeypatch.setattr(preprocessing, "MAX_ENCODED_CELLS", 20 * 302)
    settings = reviews(MANY_WORDS | {"shop": ["A", "A", "B", "B"] * 5})
    assert prepared(settings).shape[1] == 302
    assert "review is read as text, by its 300 most common words." in call("run", settings).notes
    with pytest.raises(ValueError, match="Encoding would give") as refusal:
        prepared(settings | {"prep.words": "1000"})
    assert {"prep.words": "auto"} in [cure["changes"] for cure in refusal.value.details["cures"]]


def test_each_word_of_a_row_adds_its_log_likelihood_ratio():
    effects, reasons = reasons_of(reviews())
    # "great" has (20 + 1) / 34 of one class and 1 / 34 of the other. "film" is as common in both.
    assert (effects, reasons.is_exact) == ({'"great"': pytest.approx(2 * np.log(21))}, True)
    assert reasons_of(reviews(), 1)[0] == pytest.approx({'"awful"': -np.log(11), '"dull"': -np.log(11)})


@pytest.mark.parametrize(
    "settings", [{"model": "tree"}, {"model": "knn"}, {"model": "logistic", "prep.select": "4"}]
)
def test_words_and_columns_share_a_prediction(settings):
    columns = REVIEWS | {"stars": np.arange(20) % 7 + 0.5}
    found = [reasons_of(reviews(columns, **settings), row) for row in (0, 1)]
    for _, reasons in found:
        assert reasons.baseline + reasons.effects.sum() == pytest.approx(reasons.prediction)
    causes = {cause for effects, _ in found for cause in effects}
    assert causes & {f'"{word}" in review' for word in ("great", "awful", "dull")}
    assert '"awful" in review' not in found[0][0]


def test_the_words_of_each_class_are_ranked():
    plot = call("picture", reviews(), kind="words")
    assert plot.summary == "liked = no: awful, dull. liked = yes: great."
    assert plot.layers[0].x2.tolist() == pytest.approx([11 / 12 - 0.5, 11 / 12 - 0.5, 21 / 22 - 0.5])
    three = {"review": ["red wine", "green tea", "black tea"] * 7, "liked": ["a", "b", "c"] * 7}
    assert [cell.split()[0] for cell in call("picture", reviews(three), kind="words").rows[0]] == [
        "red",
        "green",
        "black",
    ]
    assert "words" not in [view.kind for view in call("run", {"data": "iris"}).views]


def test_the_search_tries_naive_bayes_only_on_words_and_prices_the_vocabulary_in_use():
    design = run(designing(reviews(MANY_WORDS)))
    assert (design.recipes[0].model, design.shape.encoded) == ("multinomial_nb", 500)
    assert "multinomial_nb" not in [recipe.model for recipe in run(designing({"data": "iris"})).recipes]


def test_numbers_and_categories_become_counts_whatever_else_is_set():
    settings = {"model": "multinomial_nb", "prep.scale": "true", "prep.pca": "2", "view.axes": "pca"}
    assert set(prepared(opened_as(customers(), "churn", **settings)).ravel()) == {0, 1}
    assert call("run", {"data": "moons"} | settings).main
    assert call("picture", {"data": "iris"} | settings, kind="evidence").y.names[0].count(" to ") == 1
