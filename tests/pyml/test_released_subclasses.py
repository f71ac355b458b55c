"""A subclass that stores the first release's arguments itself, without `super().__init__`, still fits."""

import numpy as np
import pytest

from pyml import ensemble, tree
from pyml.linear_model import LogisticRegression
from pyml.svm import SVC

ADDED_SINCE = {
    tree.DecisionTreeClassifier: ["ccp_alpha"],
    tree.DecisionTreeRegressor: ["ccp_alpha"],
    ensemble.RandomForestClassifier: ["ccp_alpha"],
    ensemble.RandomForestRegressor: ["ccp_alpha"],
    ensemble.GradientBoostingClassifier: ["ccp_alpha"],
    ensemble.GradientBoostingRegressor: ["ccp_alpha"],
    LogisticRegression: ["penalty", "solver", "intercept_scaling", "random_state"],
    SVC: ["probability", "random_state"],
}


@pytest.mark.parametrize("parent", ADDED_SINCE)
def test_it_predicts_as_its_parent(parent):
    usual = parent(random_state=0)
    if "n_estimators" in usual.get_params():
        usual.set_params(n_estimators=2)

    class Own(parent):
        def __init__(self):
            for name, value in usual.get_params().items():
                if name not in ADDED_SINCE[parent]:
                    setattr(self, name, value)

    X = np.random.default_rng(0).normal(size=(30, 2))
    y = (X.sum(axis=1) > 0).astype(int)
    assert Own().fit(X, y).predict(X).tolist() == usual.fit(X, y).predict(X).tolist()
