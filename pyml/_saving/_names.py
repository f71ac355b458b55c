"""The only classes and functions that a model file can name.

Files keep these names for ever, so they are public paths or entries of a table, never private paths.
"""

import inspect
from importlib import import_module
from typing import Any

import numpy as np

from pyml._saving._limits import Refused

# The classes of these modules' `__all__` are estimators and splitters, whose constructors only store.
_CLASS_MODULES = (
    "calibration",
    "cluster",
    "compose",
    "decomposition",
    "discriminant_analysis",
    "dummy",
    "ensemble",
    "feature_extraction.text",
    "feature_selection",
    "formula",
    "frozen",
    "impute",
    "isotonic",
    "linear_model",
    "mixture",
    "model_selection",
    "naive_bayes",
    "neighbors",
    "neural_network",
    "pipeline",
    "preprocessing",
    "semi_supervised",
    "svm",
    "tree",
)
# Scores and kernels, which may be settings. Loading never calls them.
_FUNCTION_MODULES = ("feature_selection", "metrics", "metrics.pairwise")
# Functions of one number, which may transform a column or the target.
_NUMPY_FUNCTIONS = {
    f"numpy.{function.__name__}": function
    for function in (
        *(np.log, np.exp, np.log1p, np.expm1, np.log2, np.exp2, np.log10),
        *(np.sqrt, np.square, np.cbrt, np.reciprocal, np.absolute, np.arcsinh, np.sinh),
    )
}
# The dataclasses that estimators hold.
_PARTS = {
    "CalibratedPair": "calibration._classifier",
    "HistogramTree": "ensemble._histogram.tree",
    "LinearSummary": "linear_model._summary",
    "LogisticSummary": "linear_model._summary",
    "MultiwayTree": "tree._multiway",
    "PlattScaling": "_math.probability_scaling",
    "Resampling": "ensemble._resampling",
    "Scorer": "metrics._scorers",
    "TemperatureScaling": "_math.probability_scaling",
    "Tree": "tree._structure",
}


def name_of(thing: Any) -> str | None:
    """Return the name under which a class or function is saved, or None if it cannot be."""
    if isinstance(thing, np.ufunc):
        return next((name for name, function in _NUMPY_FUNCTIONS.items() if function is thing), None)
    own_name, home = getattr(thing, "__name__", ""), f"{getattr(thing, '__module__', '')}."
    if home == f"pyml.{_PARTS.get(own_name)}.":
        return own_name
    if inspect.isclass(thing):
        # Only the class's own package is imported, which matters in a browser.
        modules = [module for module in _CLASS_MODULES if home.startswith(f"pyml.{module.split('.')[0]}.")]
    else:
        modules = list(_FUNCTION_MODULES)
    return next((f"{module}.{own_name}" for module in modules if _exported(module, own_name) is thing), None)


def class_named(name: str) -> Any:
    found = getattr(import_module(f"pyml.{_PARTS[name]}"), name) if name in _PARTS else None
    return _known(name, found or _public(name, _CLASS_MODULES), inspect.isclass)


def function_named(name: str) -> Any:
    return _NUMPY_FUNCTIONS.get(name) or _known(name, _public(name, _FUNCTION_MODULES), inspect.isfunction)


def _public(name: str, modules: tuple[str, ...]) -> Any:
    module, _, own_name = name.rpartition(".")
    return _exported(module, own_name) if module in modules else None


def _exported(module: str, name: str) -> Any:
    home = import_module(f"pyml.{module}")
    return getattr(home, name) if name in home.__all__ else None


def _known(name: str, found: Any, is_right_kind: Any) -> Any:
    if not is_right_kind(found):
        raise Refused(
            f"The model file names {name[:80]!r}, which is no part of a model in this release of pyml. "
            "If a newer release saved it, upgrade pyml."
        )
    return found
