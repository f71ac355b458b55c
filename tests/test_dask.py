"""A search runs on a Dask cluster, as docs/dask.md shows."""

import joblib
import pytest
from numpy.testing import assert_array_equal

from pyml.datasets import load_wine
from pyml.model_selection import GridSearchCV, cross_val_score
from pyml.pipeline import make_pipeline
from pyml.preprocessing import StandardScaler
from pyml.svm import SVC
from pyml.table import Table

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def client():
    from distributed import Client

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as client:
        yield client


def test_a_search_on_two_workers_equals_a_serial_one(client):
    from distributed import get_task_stream

    X, y = load_wine(return_X_y=True)
    model = make_pipeline(StandardScaler(), SVC())
    grid = {"svc__C": [0.1, 1, 10], "svc__gamma": [0.01, 0.1, 1]}
    serial = GridSearchCV(model, grid).fit(X, y)

    with joblib.parallel_config(backend="dask"), get_task_stream() as tasks:
        spread = GridSearchCV(model, grid).fit(X, y)

    assert len({task["worker"] for task in tasks.data}) == 2
    assert spread.best_params_ == serial.best_params_
    assert_array_equal(spread.cv_results_["mean_test_score"], serial.cv_results_["mean_test_score"])
    assert_array_equal(spread.decision_function(X), serial.decision_function(X))


@pytest.mark.parametrize("as_table", [False, True])
@pytest.mark.parametrize("in_advance", [False, True])
def test_the_data_is_sent_once_for_all_tasks(client, monkeypatch, in_advance, as_table):
    X, y = load_wine(return_X_y=True)
    X = Table({f"x{index}": column for index, column in enumerate(X.T)}) if as_table else X
    sent, scatter = [], client.scatter

    def recording(data, **options):
        sent.extend(data if isinstance(data, list) else [data])
        return scatter(data, **options)

    monkeypatch.setattr(client, "scatter", recording)
    with joblib.parallel_config(backend="dask", scatter=[X, y] if in_advance else None):
        scores = cross_val_score(SVC(), X, y, n_jobs=-1)

    assert sum(each is X for each in sent) == 1
    assert_array_equal(scores, cross_val_score(SVC(), X, y))
