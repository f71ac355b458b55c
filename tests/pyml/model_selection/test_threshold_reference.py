import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics, model_selection
from sklearn.datasets import make_classification

from pyml.linear_model import LogisticRegression
from pyml.metrics import f1_score, make_scorer
from pyml.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

X, Y = make_classification(300, 5, weights=[0.85], flip_y=0.1, random_state=0)


@pytest.mark.parametrize("response_method", ["auto", "decision_function"])
@pytest.mark.parametrize("pos_label", [0, 1])
def test_thresholds_match(pos_label, response_method):
    fixed = {"threshold": 0.2, "pos_label": pos_label, "response_method": response_method}
    assert_array_equal(
        FixedThresholdClassifier(LogisticRegression(), **fixed).fit(X, Y).predict(X),
        model_selection.FixedThresholdClassifier(LogisticRegression(), **fixed).fit(X, Y).predict(X),
    )
    tuned = {"response_method": response_method, "thresholds": 20, "cv": 3, "store_cv_results": True}
    ours = TunedThresholdClassifierCV(
        LogisticRegression(), scoring=make_scorer(f1_score, pos_label=pos_label), **tuned
    ).fit(X, Y)
    theirs = model_selection.TunedThresholdClassifierCV(
        LogisticRegression(), scoring=metrics.make_scorer(metrics.f1_score, pos_label=pos_label), **tuned
    ).fit(X, Y)
    assert_allclose(ours.cv_results_["scores"], theirs.cv_results_["scores"])
    assert np.isclose(ours.best_threshold_, theirs.best_threshold_)
    assert_array_equal(ours.predict(X), theirs.predict(X))
