"""The three edits in docs/architecture.md give a model that passes the tests of every model."""

import re

import pytest

import pyml
from pyml import neighbors
from pyml.workbench.catalog import MODELS
from tests.course.lessons import test_which_model as which_model
from tests.pyml.workbench import test_every_model as every_model
from tests.pyml.workbench import test_roles as roles
from tests.support.all_estimators import ESTIMATORS, with_catalog_models
from tests.support.contract import check_contract
from tests.support.workbench import call, concluded
from tooling.paths import ROOT

LINK = "data=iris&model=centroid"


@pytest.fixture(autouse=True)
def added(monkeypatch):
    guide = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Add a model")[2]
    made = {"__name__": "pyml.neighbors"}
    exec("".join(re.findall(r"```python\n(.*?)```", guide.partition("\n## ")[0], re.S)), made)
    monkeypatch.setattr(neighbors, "NearestCentroid", made["NearestCentroid"], raising=False)
    monkeypatch.setattr(neighbors, "__all__", [*neighbors.__all__, "NearestCentroid"])
    monkeypatch.setitem(MODELS, "centroid", made["entry"])


def test_the_shared_tests_take_it_from_the_catalog_and_pass():
    [(estimator, exceptions)] = with_catalog_models(ESTIMATORS)[len(ESTIMATORS) :]
    check_contract(estimator, exceptions)
    roles.test_a_model_offers_what_its_role_states("centroid", "classification")
    every_model.test_the_defaults_give_pictures_and_no_warning("centroid", "classification")
    every_model.test_the_last_step_is_the_fitted_model("centroid", "classification")
    every_model.test_each_control_at_both_ends("centroid", "classification", every_model.EVERYWHERE)
    which_model.test_a_row_agrees_with_the_catalog("centroid")


def test_it_can_be_tuned_saved_and_exported(tmp_path, capsys):
    accuracy = call("run", LINK).scores[0].test
    assert accuracy > 0.75
    assert concluded("tune", LINK).picture.x.label == "Distance"
    (tmp_path / "model.json").write_bytes(call("export_model", LINK))
    assert isinstance(pyml.load(tmp_path / "model.json")[-1], neighbors.NearestCentroid)
    exec(call("export_script", LINK), {})
    assert f"test accuracy: {accuracy}" in capsys.readouterr().out
