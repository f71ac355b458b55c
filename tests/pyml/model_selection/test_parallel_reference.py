"""Parallel work follows joblib's `parallel_config`, and shows its data to the back end."""

import joblib
import pytest
from joblib.parallel import ThreadingBackend
from numpy.testing import assert_array_equal

from pyml.calibration import CalibratedClassifierCV
from pyml.datasets import load_iris
from pyml.inspection import permutation_importance
from pyml.model_selection import (
    GridSearchCV,
    TunedThresholdClassifierCV,
    bias_variance_decomposition,
    cross_val_predict,
    cross_val_score,
)
from pyml.naive_bayes import GaussianNB

X, y = load_iris(return_X_y=True)
MODEL = GaussianNB().fit(X, y)
STUDIES = {
    "scores": lambda **how: cross_val_score(MODEL, X, y, **how),
    "predictions": lambda **how: cross_val_predict(MODEL, X, y, **how),
    "search": lambda **how: GridSearchCV(MODEL, {"var_smoothing": [0.1, 1]}, **how).fit(X, y).best_score_,
    "calibration": lambda **how: CalibratedClassifierCV(MODEL, **how).fit(X, y).predict_proba(X),
    "threshold": lambda **how: TunedThresholdClassifierCV(MODEL, **how).fit(X, y == 1).best_threshold_,
    "importances": lambda **how: permutation_importance(MODEL, X, y, random_state=0, **how).importances,
    "bias": lambda **how: (
        bias_variance_decomposition(MODEL, X, y, X[:9], y[:9], n_rounds=4, random_state=0, **how).error
    ),
}


class Recording(ThreadingBackend):
    """Real threads, and a record of the arguments of each task."""

    def __init__(self):
        super().__init__()
        self.tasks = []

    def submit(self, func, callback=None):
        self.tasks += [arguments for _, arguments, _ in func.items]
        return super().submit(func, callback)


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_the_configured_workers_get_the_data_as_one_shared_argument(study):
    serial, backend = study(), Recording()
    with joblib.parallel_config(backend=backend, n_jobs=2):
        assert_array_equal(study(), serial)
    tables = [[each for each in task if getattr(each, "shape", None) == X.shape] for task in backend.tasks]
    assert len(tables) > 1
    assert all(len(found) == 1 and found[0] is tables[0][0] for found in tables)


@pytest.mark.parametrize(("configured", "asked"), [(2, 1), (1, None)])
def test_one_job_runs_in_turn(configured, asked):
    backend = Recording()
    with joblib.parallel_config(backend=backend, n_jobs=configured):
        STUDIES["scores"](n_jobs=asked)
    assert backend.tasks == []
