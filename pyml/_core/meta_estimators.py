"""What estimators made of other estimators share: named members, borrowed methods, answers by class."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from pyml._core.check_inputs import as_rows, encode_labels, is_frame, take_rows
from pyml._core.columns import positions_among
from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Array, Data, Floats
from pyml.base import BaseEstimator, fitting, is_estimator
from pyml.base._estimator import fits_by_steps

Method = TypeVar("Method", bound=Callable[..., Any])

_BLOCK_ROWS = 2048
_BLOCK_CELLS = 1 << 19

# From the most telling to the least.
RESPONSES = ("predict_proba", "decision_function", "predict")


class NamedMembers(BaseEstimator):
    """An estimator with a setting that lists (name, estimator, …), reachable as `name__setting`."""

    _members_setting = "estimators"

    def _inner_estimators(self) -> dict[str, Any]:
        members = getattr(self, self._members_setting)
        listed = members if _are_named(members) else []
        return super()._inner_estimators() | {member[0]: member[1] for member in listed}

    def _replace_inner(self, name: str, estimator: Any) -> None:
        members = getattr(self, self._members_setting)
        replaced = [(name, estimator, *member[2:]) if member[0] == name else member for member in members]
        setattr(self, self._members_setting, replaced)

    def _check_members(self, parts: tuple[str, ...], keywords: tuple[str | None, ...]) -> None:
        """Require uniquely named tuples of `parts`, each with an estimator or one of the `keywords`."""
        setting, members = self._members_setting, getattr(self, self._members_setting)
        if not _are_named(members) or not members or any(len(member) != len(parts) for member in members):
            raise ValueError(f"{setting} must be a list of ({', '.join(parts)}), but is {members!r}.")
        names = [member[0] for member in members]
        for name, member, *_ in members:
            if names.count(name) > 1 or "__" in name or name in self._defaults():
                raise ValueError(
                    f"Rename {name!r} in {setting}: a name must be unique, must not hold '__', "
                    f"and must not be a setting of {type(self).__name__}."
                )
            if not (is_estimator(member) or member in keywords):
                raise TypeError(f"{name!r} in {setting} must be an estimator instance, but is {member!r}.")


def _are_named(members: Any) -> bool:
    return isinstance(members, list | tuple) and all(
        isinstance(member, list | tuple) and len(member) > 1 and isinstance(member[0], str)
        for member in members
    )


def names_from_classes(estimators: tuple[Any, ...]) -> list[str]:
    """Name estimators by their class in lower case, numbering those that share one."""
    names = [item if isinstance(item, str) else type(item).__name__.lower() for item in estimators]
    return [
        f"{name}-{names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


class _ConditionalMethod:
    def __init__(self, method: Callable[..., Any], applies: Callable[[Any, str], bool], advice: str) -> None:
        self.method, self.applies, self.advice = method, applies, advice

    def __get__(self, estimator: Any, owner: type) -> Any:
        name = self.method.__name__
        if estimator is not None and not self.applies(estimator, name):
            message = f"This {owner.__name__} has no {name}, given its settings and members. {self.advice}"
            raise AttributeError(message.strip())
        return self.method.__get__(estimator, owner)


def offered_if(applies: Callable[[Any, str], bool], advice: str = "") -> Callable[[Method], Method]:
    """Make a method exist, for `hasattr` too, only where `applies(estimator, method name)`."""

    def decorate(method: Method) -> Method:
        return cast(Method, _ConditionalMethod(method, applies, advice))

    return decorate


def borrowed(member: str, attribute: str) -> Any:
    """Return a property that reads `attribute` from the estimator in the attribute `member`."""
    return property(lambda self: getattr(getattr(self, member), attribute))


def set_output_of(members: list[Any], transform: str | None) -> None:
    """Call `set_output` on each member that transforms."""
    for member in members:
        if hasattr(member, "set_output"):
            member.set_output(transform=transform)
        elif hasattr(member, "transform"):
            raise ValueError(f"{member!r} has no set_output. Make its class inherit TransformerMixin.")


def is_own(estimator: Any) -> bool:
    """Tell whether an estimator is pyml's throughout, and so transforms each row apart from the others."""
    inner = estimator._inner_estimators().values() if isinstance(estimator, BaseEstimator) else ()
    is_ours = fits_by_steps(estimator) and not hasattr(estimator, "_runs_any_function")
    return is_ours and all(is_own(member) for member in inner if is_estimator(member))


def transforming(transformer: Any, X: Data, out: Array | None = None) -> Work[Array]:
    """Transform blocks of rows into one array (`out`, if given), with a pause after each."""
    rows = as_rows(X)
    if out is None:
        sample = transformer.transform(rows if len(rows) <= _BLOCK_ROWS else take_rows(rows, np.arange(1)))
        if is_frame(sample) and is_own(transformer):
            # A table of several kinds cannot be gathered in one array.
            table: Array = transformer.transform(rows)
            yield Step(1.0)
            return table
        if len(sample) == len(rows):
            yield Step(1.0)
            return np.asarray(sample)
        out = np.empty((len(rows), sample.shape[1]), dtype=sample.dtype)
    size = int(np.clip(_BLOCK_CELLS // max(1, out.shape[1]), 64, _BLOCK_ROWS))
    for start in range(0, len(rows), size):
        stop = min(start + size, len(rows))
        out[start:stop] = transformer.transform(take_rows(rows, np.arange(start, stop)))
        yield Step(stop / len(rows))
    return out


def fit_transforming(transformer: Any, X: Data, y: Data, **fit_params: Any) -> Work[Data]:
    """Fit a transformer step by step, and return the training rows transformed."""
    if is_own(transformer):
        yield from as_part(fitting(transformer, X, y, **fit_params), 0, 2)
        return (yield from as_part(transforming(transformer, X), 1, 2))
    # Another library's fit_transform may differ from fit and transform on purpose, to avoid a leak.
    if hasattr(transformer, "fit_transform"):
        transformed = transformer.fit_transform(X, y, **fit_params)
    else:
        transformed = transformer.fit(X, y, **fit_params).transform(X)
    yield Step(1.0)
    return transformed


def first_method(model: Any, methods: tuple[str, ...] = RESPONSES) -> str:
    """Return the first of these methods that the model has."""
    for method in methods:
        if hasattr(model, method):
            return method
    raise ValueError(f"This needs {' or '.join(methods)}, which {model!r} lacks. Choose a model that has it.")


def class_response(model: Any, X: Data, method: str, classes: Array) -> Floats:
    """Call a classifier's method, and return its answer by class: (rows, classes)."""
    return by_class(getattr(model, method)(X), method, model.classes_, classes)


def by_class(answer: Array, method: str, known: Array, classes: Array) -> Floats:
    """Spread the answer of a model that knows the classes `known` over a column for each of `classes`.

    A label becomes 1 for its class and 0 for the others. The one decision value f of two classes becomes
    (−f, f). A class that the model has not seen has probability 0, or a decision value 1 below the least.
    """
    if method == "predict":
        return one_hot(answer, classes)
    values = np.column_stack([-answer, answer]) if answer.ndim == 1 else answer
    if values.shape[1] != len(known):
        raise ValueError(
            f"{method} gave {values.shape[1]} columns, but {len(known)} are needed: one a class."
        )
    spread = np.full((len(values), len(classes)), -np.inf if method == "predict_log_proba" else 0.0)
    if method == "decision_function":
        spread[:] = values.min(axis=1, keepdims=True) - 1
    spread[:, positions_among(classes, np.asarray(known))] = values
    return spread


def one_hot(labels: Array, classes: Array) -> Floats:
    """Return 1 in the column of each row's label, and 0 elsewhere: (rows, classes)."""
    seen, codes = encode_labels(np.asarray(labels))
    marks: Floats = 1.0 * (positions_among(classes, seen)[codes, None] == np.arange(len(classes)))
    return marks


def all_classes(*label_sets: Array) -> Array:
    """Return the sorted labels that occur in any of these arrays."""
    return encode_labels(np.concatenate(label_sets))[0]
