"""A user's class in place of the library's model: its picture, scores and timeline, and its wrong answers."""

import json
from importlib.util import find_spec
from urllib.parse import urlencode

import numpy as np
import pytest

from pyml.datasets import load_table
from pyml.workbench.calls.user_model.questions import Answer, WrongAnswer
from pyml.workbench.common.errors import Refusal
from pyml.workbench.worker.encode import encode
from tests.support.lesson_outputs import first_layer
from tests.support.own_files import opened_as
from tests.support.sandbox import run_model, textbook_source
from tests.support.workbench import DATA_FOR, MODELS_AND_TASKS, call

WITH_TEXTBOOK = [pair for pair in MODELS_AND_TASKS if find_spec(f"pyml.textbook.{pair[0]}")]
SMALL = {
    **dict.fromkeys(["forest", "bagging", "adaboost", "gradient_boosting"], "&n_estimators=3"),
    "hist_boosting": "&max_iter=3",
    "mlp": "&max_iter=5",
}
# Two groups of five around x = 0 and x = 10, and one point far above the second.
OUTLIER = "0,0;1,0;-1,0;0,1;0,-1;10,0;11,0;9,0;10,1;10,-1;10,6"
KNN = """import numpy as np
class KNeighborsClassifier:
    def fit(self, X, y):
        pass
    def predict(self, X):
        return %s
"""


def score(run, metric):
    return next(each for each in run.scores if each.metric == metric)


@pytest.mark.parametrize(("model", "task"), WITH_TEXTBOOK)
def test_every_textbook_version_draws_its_first_and_last_step(model, task):
    link = f"data={DATA_FOR[task]}&data.n=40&model={model}{SMALL.get(model, '')}"
    source, library = textbook_source(model), call("run", link)
    for step in ("", "&view.step=1"):
        result = run_model(source, link + step).result
        assert result.run.main.kind == library.main.kind
        assert result.run.scores[0].train is not None
        # A class that inherits its steps has no line of its own to mark.
        assert "yield" in source.splitlines()[result.line - 1] if "def steps" in source else not result.line
        assert encode(result)
    assert result.run.timeline.step == 1


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("data=penguins&model=knn&n_neighbors=3", "agrees with the library on all 344 rows"),
        ("data=weather&model=id3", "agrees with the library on all 14 rows"),
        (
            "data=sine&data.n=50&model=ridge&alpha=3&prep.degree=3",
            "predictions equal the library's on all 50",
        ),
        # Here a full step of Newton's method goes too far, and then diverges.
        ("data=moons&model=logistic&prep.degree=10", "agrees with the library on all 300 rows"),
        ("data=iris&model=pca&n_components=2", "reconstructions equal"),
        ("data=blobs&data.n=50&model=hierarchical&linkage=single", "the same clusters"),
        ("data=moons&data.n=50&model=lof&n_neighbors=5", "agrees with the library on all 50 rows"),
    ],
)
def test_unedited_code_gets_the_sliders_and_the_librarys_scores(link, words):
    result = run_model(textbook_source(link.split("model=")[1].split("&")[0]), link).result
    assert words in result.difference
    # A user's class is not asked for probabilities, so it has no log loss.
    expected = [score for score in call("run", link).scores if score.metric != "log_loss"]
    for own, library in zip(result.run.scores, expected, strict=True):
        assert (own.metric, own.train, own.test) == pytest.approx(
            (library.metric, library.train, library.test)
        )


def difference_on(columns, model, **settings):
    link = opened_as(columns, "y", v="2", model=model, **{"split.test": "0"} | settings)
    return run_model(textbook_source(model), urlencode(link)).result.difference


def test_a_difference_on_missing_values_is_explained():
    # The rows without x belong with the low values, on the left.
    columns = {"x": [1.5, 2.5, "", 8.5, 9.5, 7.5] * 5, "y": list("aaabbb") * 5}
    said = difference_on(columns, "tree", max_depth="1")
    assert "disagrees with the library on 5 of 30 rows. The textbook's trees send missing values" in said
    columns["y"] = list("aabbbb") * 5
    assert "textbook" not in difference_on(columns, "tree", max_depth="1")


def test_a_difference_on_categories_is_explained():
    # No single cut of the codes parts q from p and r.
    columns = {"x": list("pqr") * 30, "y": [1.5, 9.5, 1.5] * 30}
    said = difference_on(
        columns, "hist_boosting", max_iter="1", max_leaf_nodes="2", **{"data.task": "regression"}
    )
    assert "cut a category's codes as numbers" in said
    assert "missing" not in said


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("data=moons&model=mixture&n_components=9", "another local optimum"),
        ("data=sine&model=bagging&n_estimators=2", "other random numbers"),
        ("data=sine&model=adaboost&n_estimators=2", "other random numbers"),
        ("data=sine&model=stacking", "other folds"),
        ("data=line&model=gradient_descent&learning_rate=3", "keeps its best epoch"),
    ],
)
def test_a_difference_of_unedited_code_has_a_reason(link, cause):
    source = textbook_source(link.split("model=")[1].split("&")[0])
    assert cause in run_model(source, f"{link}&data.n=40").result.difference


def test_a_mistake_in_an_exact_algorithm_gets_no_excuse():
    assert "Correct" not in run_model(KNN % "X[:, 0] > 0", "data=moons&model=knn").result.difference


def test_a_users_mixture_has_ellipses_if_it_keeps_its_matrices():
    link = "data=drawn&data.points=0,0;4,0;0,2;4,2&model=mixture&n_components=1"
    source = textbook_source("mixture")
    # The mean is (2, 1), and the standard deviations are 2 and 1.
    ring = first_layer(run_model(source, link).result.run.main.plot, "line")
    assert [min(ring.x), max(ring.x), min(ring.y), max(ring.y)] == pytest.approx([0, 4, 0, 2], abs=1e-3)
    renamed = run_model(source.replace("covariances_", "matrices"), link).result
    assert "line" not in [layer.type for layer in renamed.run.main.plot.layers]


def test_medians_resist_the_outlier_that_pulls_a_mean():
    def heights(source):
        result = run_model(source, f"data=drawn&data.points={OUTLIER}&model=kmeans&n_clusters=2").result
        [centres] = [layer for layer in result.run.main.plot.layers if getattr(layer, "mark", "") == "centre"]
        return sorted(centres.y), result.difference

    source = textbook_source("kmeans")
    means, difference = heights(source)
    assert means == pytest.approx([0, 1], abs=1e-9)
    assert "centroids" not in difference
    medians, difference = heights(source.replace("np.mean(", "np.median("))
    assert medians == pytest.approx([0, 0], abs=1e-9)
    assert "Its centroids are up to 1 away" in difference


def test_predict_decides_the_picture_and_the_scores_and_probabilities_decide_the_auc():
    link = "data=moons&data.n=100&model=knn"
    always = "\nKNeighborsClassifier.predict = lambda self, X: np.ones(len(X))"
    result = run_model(textbook_source("knn") + always, link).result
    assert set(first_layer(result.run.main.plot, "surface").tones.ravel()) == {1}
    assert score(result.run, "accuracy").train == pytest.approx(0.5, abs=0.01)
    assert score(result.run, "auc").test == pytest.approx(score(call("run", link), "auc").test)
    assert "disagrees with the library on" in result.difference


def test_a_class_with_only_fit_has_no_timeline_and_is_told_of_unused_controls():
    result = run_model(KNN % "X[:, 0] > 0", "data=moons&model=knn").result
    assert (result.run.timeline, result.line, result.run.views) == (None, None, [])
    assert "no argument for Neighbours k (n_neighbors)" in result.unused


@pytest.mark.parametrize(
    ("link", "goal", "words"),
    [
        ("data=moons&model=knn", "goal.threshold=0.1", "do not use the threshold."),
        ("data=moons&model=knn", "goal.threshold=best&goal.calibrate=true", "the threshold or calibration."),
        ("data=line&model=knn", "goal.interval=0.8", "do not use intervals."),
        ("data=moons&model=knn", "goal.metric=log_loss", "log loss is not computed"),
    ],
)
def test_code_is_told_which_parts_of_the_goal_it_does_not_get(link, goal, words):
    plain, result = (run_model(textbook_source("knn"), each).result for each in (link, f"{link}&{goal}"))
    assert words in result.unused
    assert words not in plain.unused
    assert result.run.scores[0].test == plain.run.scores[0].test


def test_code_fits_a_log_target_and_is_scored_in_the_files_units():
    source = """class LinearRegression:
    def fit(self, X, y):
        self.level = y.mean()
    def predict(self, X):
        return [self.level] * len(X)
"""
    link = "data=auto_mpg&model=linear&prep.target=log&split.test=0"
    mpg = np.asarray(load_table("auto_mpg")["mpg"])
    geometric_mean = np.exp(np.log(mpg).mean())
    assert score(run_model(source, link).result.run, "mae").train == pytest.approx(
        np.abs(mpg - geometric_mean).mean()
    )


def test_a_step_shows_the_model_sentence_and_line_of_its_yield():
    source = """class LinearRegression:
    def steps(self, X, y):
        self.level = 0
        yield "zero"
        yield from self.climb()
    def climb(self):
        for self.level in (1, 2):
            yield f"at {self.level}"
    def predict(self, X):
        return 0 * X[:, 0] + self.level
"""
    for step, sentence, line, level in [(2, "at 1", 8, 1), (1, "zero", 4, 0), (99, "at 2", 8, 2)]:
        result = run_model(source, f"data=line&model=linear&view.step={step}").result
        assert (result.run.timeline.count, result.run.timeline.sentence, result.line) == (3, sentence, line)
        assert set(first_layer(result.run.main.plot, "line").y) == {level}


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("class Other: pass", None, "must define a class called KNeighborsClassifier"),
        (KNN % "None", 5, "Is a return statement missing?"),
        (KNN % "[0, 1]", 5, "one result for each row"),
        (KNN % "['a'] * len(X)", 5, "must be an array of numbers"),
        (KNN % "X[:, 7]", 6, "IndexError"),
        (KNN.replace("predict", "guess") % "0", None, "needs a method called predict"),
    ],
)
def test_a_fault_in_the_code_names_its_line(source, line, words):
    reply = run_model(source, "data=moons&model=knn")
    assert reply.line == line
    assert words in reply.error


@pytest.mark.parametrize(
    ("prediction", "words"),
    [
        ("np.full(len(X), 2)", "whole numbers from 0 to 1, but gave 2"),
        ("np.full(len(X), 0.5)", "but gave 0.5"),
        ("np.full(len(X), np.nan)", "NaN"),
        ("X", "must give the shape"),
    ],
)
def test_an_answer_that_is_no_class_is_not_drawn(prediction, words):
    assert words in run_model(KNN % prediction, "data=moons&model=knn").fault


@pytest.mark.parametrize(
    "forged",
    [
        None,
        3,
        "x",
        [],
        {},
        {"data": 1, "shape": 1},
        {"data": "é", "shape": []},
        {"data": "", "shape": [10**30]},
    ],
)
def test_a_forged_answer_is_only_ever_wrong(forged):
    answer = Answer(json.dumps({"value": forged}))
    with pytest.raises(WrongAnswer):
        answer.numbers("value", (1,))
    assert isinstance(answer.text("value"), str)
    assert answer.count("value") in (0, 3)


def test_the_users_fit_leaves_the_librarys_results_alone():
    link = "data=moons&model=knn&seed=5"
    run_model(KNN % "np.zeros(len(X))", link)
    run = call("run", link)
    assert score(run, "accuracy").train > 0.8
    assert len(np.unique(first_layer(run.main.plot, "surface").tones)) == 2


def test_large_data_is_refused_with_a_sample_on_offer():
    with pytest.raises(Refusal, match="can run on 20,000 rows"):
        run_model("", "data=line&data.n=20001&model=linear")
