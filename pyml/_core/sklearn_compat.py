"""What lets scikit-learn's tools drive our estimators, without pyml ever importing it first."""

import sys
import warnings
from functools import cache
from typing import Any, TypeVar

Signal = TypeVar("Signal", bound=Exception)


def shared_with_sklearn(ours: type[Signal]) -> type[Signal]:
    """Return `ours`, made a subclass of scikit-learn's class of that name too if the user has loaded it."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), ours.__name__, None)
    parents: tuple[type, Any] = (ours, theirs)
    return ours if theirs is None else _joined(parents)


@cache
def _joined(parents: tuple[type, type]) -> Any:
    ours = parents[0]
    # A class made at run time cannot be pickled by name, so it crosses to another process as `ours`.
    members = {"__module__": ours.__module__, "__reduce__": lambda self: (ours, self.args)}
    return type(ours.__name__, parents, members)


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn in a way that filters set for either library's class will catch."""
    warnings.warn(message, shared_with_sklearn(category), stacklevel=2)


def sklearn_tags(estimator: Any) -> Any:
    """Describe an estimator to scikit-learn. Only scikit-learn calls this, so the import costs nothing."""
    from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags, TransformerTags

    kind = estimator._estimator_type
    return Tags(
        estimator_type=kind,
        target_tags=TargetTags(required=kind in ("classifier", "regressor")),
        classifier_tags=ClassifierTags() if kind == "classifier" else None,
        regressor_tags=RegressorTags() if kind == "regressor" else None,
        transformer_tags=TransformerTags() if hasattr(estimator, "transform") else None,
        input_tags=InputTags(allow_nan=estimator._allows_missing),
    )
