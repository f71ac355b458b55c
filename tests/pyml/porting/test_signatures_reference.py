"""Every argument of scikit-learn is in our signature, or has a rule in `pyml/_core/porting/arguments.py`."""

import inspect
import sys
from importlib import import_module
from importlib.util import find_spec

import pytest
from sklearn.base import clone

from pyml._core.porting.arguments import rules_of
from tests.support.all_estimators import EVERY_ESTIMATOR
from tests.support.fitted import answers, assert_same_answers, fitted, label
from tooling.process import run
from tooling.public_api import members, public_objects


def counterparts():
    for path, ours in public_objects().items():
        module, _, name = path.replace("pyml", "sklearn", 1).rpartition(".")
        theirs = getattr(import_module(module), name, None) if find_spec(module) else None
        if callable(theirs) and module != "sklearn.exceptions":
            yield name, ours, theirs


def lacking(ours, theirs):
    """Return their arguments that our signature lacks, with their defaults."""
    own, wanted = inspect.signature(ours).parameters, inspect.signature(theirs).parameters.values()
    named = (one for one in wanted if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL))
    return {one.name: one.default for one in named if one.name not in own}


def faults(name, ours, theirs):
    rules = rules_of(name)
    for argument, default in lacking(ours, theirs).items():
        if argument not in rules:
            yield f"{argument} has no rule"
        elif rules[argument].values != () and not rules[argument].accepts(default):
            yield f"{argument} refuses scikit-learn's default"
        elif not hasattr(ours.__init__ if inspect.isclass(ours) else ours, "__wrapped__"):
            yield f"{argument} needs @portable"


PAIRS = {name: (ours, theirs) for name, ours, theirs in counterparts()}


def test_every_argument_of_a_class_or_function_has_a_rule():
    assert len(PAIRS) > 120
    assert [(name, fault) for name, pair in PAIRS.items() for fault in faults(name, *pair)] == []


def test_every_argument_of_a_method_has_a_rule():
    found = []
    for name, (ours, theirs) in PAIRS.items():
        for method, own in members(ours).items() if inspect.isclass(ours) else ():
            if not (inspect.isfunction(own) and inspect.isfunction(getattr(theirs, method, None))):
                continue
            # A method with **params hands them to `fit`.
            if not inspect.getfullargspec(inspect.unwrap(own)).varkw:
                found += [(name, method, fault) for fault in faults(method, own, getattr(theirs, method))]
    assert found == []


@pytest.mark.parametrize("estimator", [one for one in EVERY_ESTIMATOR if label(one) in PAIRS], ids=label)
def test_scikit_learns_defaults_are_accepted_and_change_nothing(estimator):
    further = lacking(*PAIRS[label(estimator)])
    model = clone(type(estimator)(**estimator.get_params(deep=False), **further))
    assert further.items() <= {name: model.get_params()[name] for name in further}.items()
    assert_same_answers(answers(fitted(model)), answers(fitted(estimator)))


def test_the_first_picture_loads_nothing_that_only_ported_scripts_need():
    code = "import sys; from tests.support.workbench import call; call('run', {}); print(*sys.modules)"
    loaded = run(sys.executable, "-c", code).split()
    assert "pyml.base" in loaded
    assert [name for name in loaded if "porting" in name or name == "pandas"] == []
