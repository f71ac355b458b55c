"""Trees, networks and encodings that would not fit in memory are refused before they are made."""

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.workbench.common.errors import Refusal
from pyml.workbench.fitting import preprocessing
from pyml.workbench.fitting.build_model import build_model
from pyml.workbench.fitting.experiment import experiment_for
from pyml.workbench.fitting.memory_limit import tree_bytes
from pyml.workbench.fitting.plan import planning
from tests.support.own_files import opened_as
from tests.support.workbench import call

LARGE = {"data": "sine", "data.n": "100000", "n_estimators": "500"}


def grown_over_estimated(link):
    plan = run(planning({"data.n": "1500", "n_estimators": "3"} | link))
    forest = run(experiment_for(plan)).model
    arrays = [part for member in forest.estimators_ for part in vars(member.tree_).values()]
    grown = sum(array.nbytes for array in arrays if isinstance(array, np.ndarray))
    return grown / tree_bytes(plan, build_model(plan))


@pytest.mark.parametrize(
    "more",
    [
        {"model": "forest"},
        {"model": "forest", "max_depth": "4"},
        {"model": "forest", "min_samples_leaf": "5"},
        {"model": "bagging"},
    ],
)
def test_the_estimate_is_near_the_size_of_regression_trees(more):
    assert grown_over_estimated({"data": "sine"} | more) == pytest.approx(1, abs=0.35)


def test_the_estimate_for_classes_lies_between_learnable_and_random_labels():
    learnable, random = (grown_over_estimated({"model": "forest", "data.noise": n}) for n in ("0.6", "100"))
    assert 1 / 3 < learnable < 1 < random < 2


@pytest.mark.parametrize(
    ("link", "count"),
    [
        (LARGE | {"model": "forest"}, 3),
        (LARGE | {"model": "bagging"}, 2),
        (
            {
                "data": "sine",
                "data.n": "100000",
                "model": "voting",
                "members": "forest,linear",
                "members.0.n_estimators": "500",
            },
            1,
        ),
    ],
)
def test_too_many_trees_are_refused_and_every_cure_fits(link, count):
    with pytest.raises(
        Refusal, match=r"about 2,275 MB on 100,000 rows, and the limit is 1,000 MB"
    ) as refusal:
        build_model(run(planning(link)))
    assert len(refusal.value.details["cures"]) == count
    for cure in refusal.value.details["cures"]:
        build_model(run(planning(link | cure["changes"])))


@pytest.mark.parametrize(
    "link",
    [
        {"model": "mlp", "hidden_layer_sizes": "1000000"},
        {"model": "mlp", "hidden_layer_sizes": "5000", "batch_size": "50000", "data.n": "50000"},
        {"model": "voting", "members": "tree,mlp", "members.1.hidden_layer_sizes": "2,500000"},
    ],
)
def test_a_network_is_refused_for_its_activations(link):
    with pytest.raises(Refusal, match="for its weights and activations") as refusal:
        build_model(run(planning(link)))
    [cure] = refusal.value.details["cures"]
    build_model(run(planning({key: text for key, text in (link | cure["changes"]).items() if text})))
    build_model(run(planning({"model": "mlp", "hidden_layer_sizes": "1000,1000"})))


def test_a_text_column_counts_by_its_own_words_and_is_named(monkeypatch):
    words = np.random.default_rng(0).choice([f"word{n}" for n in range(40)], (200, 9))
    columns = {"x": np.arange(200) / 7, "remark": [" ".join(row) for row in words], "y": ["a", "b"] * 100}
    settings = opened_as(columns, "y")
    monkeypatch.setattr(preprocessing, "MAX_ENCODED_CELLS", 200 * 41)
    assert "remark is read as text, by its 40 words." in call("run", settings).notes
    monkeypatch.setattr(preprocessing, "MAX_ENCODED_CELLS", 200 * 41 - 1)
    with pytest.raises(Refusal, match=r"200 rows of 41 columns.*'remark' alone gives 40 columns") as refusal:
        call("run", settings | {"seed": "1"})
    call("run", settings | {"data.drop": refusal.value.details["cures"][-1]["changes"]["data.drop"]})
