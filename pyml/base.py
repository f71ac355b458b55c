"""The contract that every estimator keeps.

A constructor only stores its settings. All learning happens in one generator, `_fit_steps`, which checks
the settings and the data, yields a `Step` now and then, and leaves what it learned in attributes whose
names end in an underscore. `fit` runs that generator to its end; the workspace pauses it.
"""

import copy
import inspect
from abc import ABCMeta
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from pyml._core.check_inputs import (
    as_labels,
    as_matrix,
    as_rows,
    column_names,
    encode_labels,
    flattened,
    is_column,
    take_rows,
)
from pyml._core.check_params import check_choice
from pyml._core.scores import accuracy_score, r2_score
from pyml._core.sklearn_compat import (
    Explanation,
    further_rules,
    keep_further_argument,
    make_constructor_portable,
    portable,
    shared_with_sklearn,
    sklearn_tags,
)
from pyml._core.steps import Step, Steps, Work, run
from pyml._core.types import Array, Data, Floats, Indices
from pyml.exceptions import NotFittedError

__all__ = ["BaseEstimator", "ClassifierMixin", "ClusterMixin", "RegressorMixin", "TransformerMixin", "clone"]

Model = TypeVar("Model")


class _EstimatorClass(ABCMeta):
    """Allows `class Mine(BaseEstimator, TransformerMixin)`, which Python refuses as the mixins inherit it."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], **options: Any) -> Any:
        needed = (
            base
            for place, base in enumerate(bases)
            if not any(base in later.__mro__ for later in bases[place + 1 :])
        )
        return super().__new__(cls, name, tuple(needed), members, **options)


class BaseEstimator(metaclass=_EstimatorClass):
    """Settings that can be read, changed and copied, and fitting that can pause."""

    n_features_in_: int
    feature_names_in_: Array
    _allows_missing = False
    # Whether a y of shape (rows, 1) gives predictions of that shape. scikit-learn decides which models do.
    _predicts_in_target_shape = False
    # The names of the given arguments that only scikit-learn's signature has. They have no effect.
    _further_arguments: tuple[str, ...] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        make_constructor_portable(cls)

    @property
    def _estimator_type(self) -> str | None:
        return None

    @portable
    def fit(self, X: Data, y: Data = None) -> Self:
        """Learn from the rows of X (and the target y, where the model has one), and return the model."""
        return run(fitting(self, X, y))

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        raise NotImplementedError

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings by name; with `deep`, those of inner estimators too, as `inner__name`."""
        settings = {name: getattr(self, name) for name in (*self._defaults(), *self._further_settings())}
        if deep:
            for prefix, inner in self._inner_estimators().items():
                settings[prefix] = inner
                if is_estimator(inner):
                    settings |= {f"{prefix}__{name}": value for name, value in inner.get_params().items()}
        return settings

    def set_params(self, **params: Any) -> Self:
        """Change settings by the names that `get_params` gives, and return the estimator."""
        own = self._defaults()
        # An inner estimator may be replaced and adjusted in one call, so the outermost names go first.
        for key in sorted(params, key=lambda key: (key.count("__"), key not in own)):
            name, _, inner_name = key.partition("__")
            if key in own:
                setattr(self, key, params[key])
            elif name not in (inner := self._inner_estimators()):
                if key in further_rules(self):
                    keep_further_argument(self, key, params[key], own, ValueError)
                    continue
                known = ", ".join(dict.fromkeys([*own, *inner])) or "none"
                raise ValueError(f"{type(self).__name__} has no setting {key!r}. Its settings are: {known}.")
            elif inner_name:
                if not is_estimator(inner[name]):
                    raise ValueError(f"{key!r} cannot be set: {name} is {inner[name]!r}, not an estimator.")
                inner[name].set_params(**{inner_name: params[key]})
            else:
                self._replace_inner(name, params[key])
        return self

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        return {name: parameter.default for name, parameter in inspect.signature(cls).parameters.items()}

    def _further_settings(self) -> tuple[str, ...]:
        """A user's subclass with a constructor of its own could not be cloned with these."""
        return self._further_arguments if hasattr(type(self).__init__, "is_portable") else ()

    def _inner_estimators(self) -> dict[str, Any]:
        return {name: value for name, value in self.get_params(deep=False).items() if is_estimator(value)}

    def _replace_inner(self, name: str, estimator: Any) -> None:
        setattr(self, name, estimator)

    def _learn_input(self, X: Data) -> Floats:
        """Check the training rows, and remember their columns."""
        matrix = as_matrix(X, allow_missing=self._allows_missing)
        self._remember_columns(X, matrix.shape[1])
        return matrix

    def _check_input(self, X: Data) -> Floats:
        """Check that the model is fitted, and that new rows have the columns that it learned from."""
        self._check_fitted()
        matrix = as_matrix(X, allow_missing=self._allows_missing)
        self._check_columns(X, matrix.shape[1])
        return matrix

    def _remember_columns(self, X: Data, width: int) -> None:
        self.n_features_in_ = width
        if (names := column_names(X)) is not None:
            self.feature_names_in_ = names

    def _check_columns(self, X: Data, width: int) -> None:
        if width != self.n_features_in_:
            raise ValueError(
                f"X has {width} features, but {type(self).__name__} is expecting {self.n_features_in_} "
                "features as input. Give it the columns that it was fitted on."
            )
        names, learned = column_names(X), getattr(self, "feature_names_in_", None)
        if names is not None and learned is not None and list(names) != list(learned):
            raise ValueError(
                f"X has the columns {list(names)}, but the model was fitted on {list(learned)}. "
                "Give it the same columns in the same order."
            )

    def _input_names(self, input_features: Any = None) -> list[str]:
        """Name the input columns: as given, else as they were in training, else x0, x1, …"""
        self._check_fitted()
        if input_features is None:
            input_features = getattr(self, "feature_names_in_", [f"x{i}" for i in range(self.n_features_in_)])
        if len(input_features) != self.n_features_in_:
            raise ValueError(f"input_features should have length equal to {self.n_features_in_}.")
        return [str(name) for name in input_features]

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            message = f"This {type(self).__name__} is not fitted yet. Call fit with training data first."
            raise shared_with_sklearn(NotFittedError)(message)

    def _copy_with(self, **attributes: Any) -> Self:
        """Return a shallow copy with some attributes replaced: the snapshot of a fit in progress."""
        twin = copy.copy(self)
        vars(twin).update(attributes)
        return twin

    def __sklearn_is_fitted__(self) -> bool:
        return any(_learned_names(self))

    def __sklearn_tags__(self) -> Any:
        return sklearn_tags(self)

    def __repr__(self) -> str:
        shown = ((name, repr(getattr(self, name)), repr(usual)) for name, usual in self._defaults().items())
        changed = (f"{name}={value}" for name, value, usual in shown if value != usual)
        further = (f"{name}={getattr(self, name)!r}" for name in self._further_settings())
        return f"{type(self).__name__}({', '.join([*changed, *further])})"

    if not TYPE_CHECKING:  # A type checker would take every attribute for valid.

        def __getattr__(self, name: str) -> Any:
            # A property or a conditional method that failed has a message of its own.
            if name.startswith("_") or hasattr(type(self), name):
                return object.__getattribute__(self, name)
            raise AttributeError(Explanation(self, name))


class WeightedFitMixin(BaseEstimator):
    """For estimators in which a row of weight 2 counts as two rows."""

    @portable
    def fit(self, X: Data, y: Data = None, sample_weight: Data = None) -> Self:
        """Learn from X and the target y, each row counting by its weight, and return the model."""
        return run(fitting(self, X, y, sample_weight=sample_weight))


class ClassifierMixin(BaseEstimator):
    """A model that predicts one of the labels in `classes_`."""

    classes_: Array

    @property
    def _estimator_type(self) -> str | None:
        return "classifier"

    @portable
    def predict(self, X: Data) -> Array:
        """Return the most probable label of each row. A tie goes to the first in `classes_`."""
        most_probable = self._class_scores(X).argmax(axis=1)
        labels: Array = self.classes_[most_probable]
        return labels

    def score(self, X: Data, y: Data, sample_weight: Data = None) -> float:
        """Return the accuracy on these rows."""
        return accuracy_score(y, self.predict(X), sample_weight=sample_weight)

    def _class_scores(self: Any, X: Data) -> Floats:
        """Return (rows, classes) scores whose largest wins; a model without probabilities overrides this."""
        probabilities: Floats = self.predict_proba(X)
        return probabilities

    def _learn_classes(self, y: Data, n_rows: int, *, needs_two: bool = False) -> Indices:
        """Remember the labels in `classes_`, and return each row's position among them."""
        self.classes_, codes = encode_labels(as_labels(y, n_rows))
        if needs_two and len(self.classes_) < 2:
            raise ValueError(
                f"{type(self).__name__} separates classes, but y has only one class "
                f"({self.classes_.tolist()[0]!r}). Add rows of another class."
            )
        return codes

    def _known_codes(self, labels: Array) -> Indices:
        """Return each label's position in `classes_`, refusing labels that the model has not seen."""
        distinct, codes = encode_labels(labels)
        known = self.classes_.tolist()
        if unseen := [label for label in distinct.tolist() if label not in known]:
            raise ValueError(f"y holds {unseen}, but the model was fitted on the classes {known}.")
        return np.array([known.index(label) for label in distinct.tolist()], dtype=np.intp)[codes]


class RegressorMixin(BaseEstimator):
    """A model that predicts a number."""

    _column_target_ = False

    @property
    def _estimator_type(self) -> str | None:
        return "regressor"

    def score(self: Any, X: Data, y: Data, sample_weight: Data = None) -> float:
        """Return R² on these rows."""
        return r2_score(y, self.predict(X), sample_weight=sample_weight)

    def _shape_for_column_target(self) -> None:
        """After a fit to a y of shape (rows, 1), give the results the shapes that scikit-learn's have."""
        if self._predicts_in_target_shape:
            self._column_target_ = True

    def _in_target_shape(self, predictions: Floats) -> Floats:
        return predictions[:, None] if self._column_target_ else predictions


class ClusterMixin(BaseEstimator):
    """A model that groups its training rows, and keeps each row's group in `labels_`."""

    labels_: Indices

    @property
    def _estimator_type(self) -> str | None:
        return "clusterer"

    def fit_predict(self, X: Data, y: Data = None, **fit_params: Any) -> Indices:
        """Fit, and return the cluster of each row."""
        return self.fit(X, y, **fit_params).labels_


class TransformerMixin(BaseEstimator):
    """An estimator that turns rows into other columns."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name in ("transform", "fit_transform"):
            if inspect.isfunction(vars(cls).get(name)):
                setattr(cls, name, _in_chosen_container(vars(cls)[name]))

    def set_output(self, *, transform: str | None = None) -> Self:
        """Make `transform` return a data frame ("pandas", if installed) or an array ("default")."""
        if check_choice("transform", transform, ("default", "pandas", None)):
            # scikit-learn's `clone` keeps an attribute of this name.
            self._sklearn_output_config = {"transform": transform}
        return self

    def _as_frame(self, output: Data, X: Data) -> Any:
        from pyml._core.porting.frames import as_frame

        return as_frame(self, output, X)

    def fit_transform(self: Any, X: Data, y: Data = None, **fit_params: Any) -> Array:
        """Fit, and return the transformed rows."""
        transformed: Array = self.fit(X, y, **fit_params).transform(X)
        return transformed


def _in_chosen_container(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def transform(self: Any, *args: Any, **kwargs: Any) -> Any:
        output = method(self, *args, **kwargs)
        wants_frame = vars(self).get("_sklearn_output_config") == {"transform": "pandas"}
        # A parent's method, called through `super`, gives its child a plain array.
        if wants_frame and getattr(type(self), method.__name__, None) is transform:
            return self._as_frame(output, args[0] if args else kwargs.get("X"))
        return output

    return transform


@portable
def clone(estimator: Model) -> Model:
    """Return an unfitted estimator with the same settings. Inner estimators are cloned too."""
    original: Any = estimator
    twin: Model
    if type(original) in (list, tuple):
        twin = type(original)(clone(item) for item in original)
    elif hasattr(type(original), "_keeps_its_fit"):
        twin = original
    elif is_estimator(original):
        twin = type(original)(
            **{name: clone(value) for name, value in original.get_params(deep=False).items()}
        )
        if hasattr(original, "_sklearn_output_config"):
            vars(twin)["_sklearn_output_config"] = dict(original._sklearn_output_config)
    else:
        twin = copy.deepcopy(original)
    return twin


def is_estimator(value: Any) -> bool:
    """Tell an estimator, of pyml or of another library, from a plain setting."""
    return hasattr(value, "get_params") and not isinstance(value, type)


def estimator_type(estimator: Any) -> str | None:
    """Return "classifier", "regressor", "clusterer" or None, for another library's estimator too."""
    kind: str | None
    if hasattr(type(estimator), "_estimator_type") or not hasattr(estimator, "__sklearn_tags__"):
        kind = getattr(estimator, "_estimator_type", None)
    else:
        kind = estimator.__sklearn_tags__().estimator_type
    return kind


def fitting(estimator: Model, X: Data, y: Data = None, **fit_params: Any) -> Work[Model]:
    """Fit an estimator step by step. If that fails or is stopped, it keeps what it had learned before."""
    model: Any = estimator
    given = {name: value for name, value in fit_params.items() if value is not None}
    if not _fits_by_steps(model):
        model.fit(X, y, **given)
        yield Step(1.0)
        return estimator
    _check_fit_arguments(model, given)
    before = dict(vars(model))
    for name in list(_learned_names(model)):
        delattr(model, name)
    try:
        yield from model._fit_steps(X, flattened(y) if model._predicts_in_target_shape else y, **given)
        if isinstance(model, RegressorMixin) and is_column(y):
            model._shape_for_column_target()
    except BaseException:
        model.__dict__ = before
        raise
    return estimator


def predicting(model: Any, X: Data, method: str = "predict", block_rows: int = 2048) -> Work[Array]:
    """Call `predict`, or another row-by-row method, on blocks of rows with a pause after each."""
    rows = as_rows(X)
    if len(rows) <= block_rows:
        answer: Array = getattr(model, method)(rows)
        yield Step(1.0)
        return answer
    blocks = []
    for start in range(0, len(rows), block_rows):
        stop = min(start + block_rows, len(rows))
        blocks.append(getattr(model, method)(take_rows(rows, np.arange(start, stop))))
        yield Step(stop / len(rows))
    return np.concatenate(blocks)


def _fits_by_steps(model: Any) -> bool:
    """Tell our own estimators from those of other libraries and from users' classes with a plain `fit`."""
    return isinstance(model, BaseEstimator) and type(model)._fit_steps is not BaseEstimator._fit_steps


def _check_fit_arguments(model: Any, given: dict[str, Any]) -> None:
    accepted = inspect.signature(model._fit_steps).parameters if given else {}
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in accepted.values()):
        for name in given.keys() - accepted.keys():
            raise TypeError(f"{type(model).__name__} cannot use {name}. Leave it out, or use another model.")


def _learned_names(estimator: BaseEstimator) -> Iterator[str]:
    return (name for name in vars(estimator) if name.endswith("_") and not name.startswith("__"))
