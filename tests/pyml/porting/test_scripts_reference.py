"""Twenty scripts in the manner of tutorials print the same on pyml as on scikit-learn."""

import re
import warnings
from importlib import import_module

import pytest

from tests.support.scripts import SCRIPTS, output_of

# The two packages draw different random numbers from a seed. So that both fit the same rows, the run on
# scikit-learn takes its generated data and its shuffled splits from pyml.
DRAWS = {
    "datasets": ("make_blobs", "make_classification", "make_moons", "make_regression"),
    "model_selection": ("train_test_split", "RepeatedStratifiedKFold", "StratifiedKFold"),
}
# Where a model draws random numbers itself, a printed decimal may differ by this much.
RANDOMISED = {
    "compare_ensembles": 0.03,
    "forest_importance": 0.05,
    "neural_network": 0.05,
    "random_search": 0.03,
    "svm_probabilities": 0.05,
}
NUMBER = r"-?\d+\.?\d*"


def words(text):
    return re.sub(NUMBER, " # ", text).split()


def test_there_are_twenty():
    assert len(SCRIPTS) == 20


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_prints_the_same_on_both_packages(name, monkeypatch):
    ours = output_of(name, "pyml")
    for module, names in DRAWS.items():
        for drawn in names:
            monkeypatch.setattr(f"sklearn.{module}.{drawn}", getattr(import_module(f"pyml.{module}"), drawn))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # scikit-learn is phasing out `penalty` and `probability`.
        theirs = output_of(name, "sklearn")
    assert words(ours) == words(theirs) != []
    for actual, expected in zip(re.findall(NUMBER, ours), re.findall(NUMBER, theirs), strict=True):
        # An iterative solver's tolerance can change the last printed digit, at most the third decimal.
        places = min(max(len(one.partition(".")[2]) for one in (actual, expected)), 3)
        allowed = RANDOMISED.get(name, 1.01 * 10**-places) if places else 0
        assert float(actual) == pytest.approx(float(expected), abs=allowed), f"{ours}\n{theirs}"
