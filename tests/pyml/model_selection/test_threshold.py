import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml._saving import from_text, to_text
from pyml.linear_model import LogisticRegression
from pyml.metrics import f1_score, make_scorer
from pyml.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from pyml.semi_supervised import SelfTrainingClassifier
from pyml.tree import DecisionTreeClassifier
from tests.support.penguin_pipeline import PENGUINS, on_table

# A tree gives "yes" the probabilities 0, 1/4 and 3/4 at x = 0, 1 and 2.
X = np.repeat([[0], [1], [2]], 4, axis=0)
Y = np.array(["no", "yes"])[[0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1]]
TREE = DecisionTreeClassifier().fit(X, Y)


def cost(truth, predicted):
    return 5 * np.sum((truth == "yes") & (predicted == "no")) + np.sum((truth == "no") & (predicted == "yes"))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "no no yes"),
        ({"threshold": 0.25}, "no yes yes"),
        ({"threshold": 0.8, "pos_label": "no"}, "no yes yes"),
    ],
)
def test_a_score_at_or_above_the_threshold_is_positive(settings, expected):
    model = FixedThresholdClassifier(TREE, **settings)
    assert model.predict([[0], [1], [2]]).tolist() == expected.split()
    assert model.fit(X, Y).predict([[0], [1], [2]]).tolist() == expected.split()


@pytest.mark.parametrize(
    "scoring", [make_scorer(cost, greater_is_better=False), lambda model, X, y: -cost(y, model.predict(X))]
)
def test_the_cheapest_threshold_is_chosen(scoring):
    settings = {"thresholds": [0, 0.2, 0.5, 0.9], "cv": "prefit", "refit": False, "store_cv_results": True}
    model = TunedThresholdClassifierCV(TREE, scoring=scoring, **settings).fit(X, Y)
    assert model.cv_results_["scores"].tolist() == [-8, -4, -6, -20]
    assert (model.best_threshold_, model.best_score_) == (0.2, -4)
    assert model.predict([[0], [1]]).tolist() == ["no", "yes"]


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (FixedThresholdClassifier(TREE), np.arange(12) % 3, "two classes, but y has 3"),
        (FixedThresholdClassifier(TREE, pos_label="maybe"), Y, "pos_label must be one of"),
        (TunedThresholdClassifierCV(TREE, scoring="roc_auc"), Y, "ignores the threshold"),
        (TunedThresholdClassifierCV(TREE, cv="prefit"), Y, "refit=False"),
        (TunedThresholdClassifierCV(TREE, cv=2, refit=False), Y, "refit=True"),
        (TunedThresholdClassifierCV(DecisionTreeClassifier(min_samples_leaf=9), cv=2), Y, "same score"),
    ],
)
def test_impossible_requests_are_refused(model, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize("no_label", [None, -1])
def test_a_fixed_threshold_takes_the_unlabelled_rows_of_self_training(no_label):
    model = FixedThresholdClassifier(SelfTrainingClassifier(TREE), threshold=0.2)
    model.fit([*X, [0]], np.array([*Y, no_label], dtype=object))
    assert_array_equal(model.predict([[0], [1], [2]]), ["no", "yes", "yes"])


def test_a_pipeline_over_a_table_is_tuned_and_saved():
    kinds = np.where(PENGUINS["species"] == "Chinstrap", "Chinstrap", "other")
    scoring = make_scorer(f1_score, pos_label="Chinstrap")
    model = TunedThresholdClassifierCV(on_table(LogisticRegression()), scoring=scoring, thresholds=10, cv=0.5)
    model.set_params(random_state=0).fit(PENGUINS, kinds)
    marked = from_text(to_text(model, {}))[0].predict(PENGUINS) == "Chinstrap"
    assert_array_equal(marked, model.predict_proba(PENGUINS)[:, 0] >= model.best_threshold_)
    assert model.best_score_ > 0.9
