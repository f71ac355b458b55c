"""What every estimator has: settings that can be copied, checks of its input, and fitting that can pause."""

import copy
import inspect
from abc import ABCMeta
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pyml._core.check_inputs import as_matrix, column_names, flattened, is_column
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
from pyml._core.types import Array, Data, Floats
from pyml.exceptions import NotFittedError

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


def fitting(estimator: Model, X: Data, y: Data = None, **fit_params: Any) -> Work[Model]:
    """Fit an estimator step by step. If that fails or is stopped, it keeps what it had learned before."""
    model: Any = estimator
    given = {name: value for name, value in fit_params.items() if value is not None}
    if not fits_by_steps(model):
        model.fit(X, y, **given)
        yield Step(1.0)
        return estimator
    _check_fit_arguments(model, given)
    before = dict(vars(model))
    for name in list(_learned_names(model)):
        delattr(model, name)
    try:
        yield from model._fit_steps(X, flattened(y) if model._predicts_in_target_shape else y, **given)
        if hasattr(type(model), "_shape_for_column_target") and is_column(y):
            model._shape_for_column_target()
    except BaseException:
        model.__dict__ = before
        raise
    return estimator


def fits_by_steps(model: Any) -> bool:
    """Tell our own estimators from those of other libraries and from users' classes with a plain `fit`."""
    return isinstance(model, BaseEstimator) and type(model)._fit_steps is not BaseEstimator._fit_steps


def _check_fit_arguments(model: Any, given: dict[str, Any]) -> None:
    accepted = inspect.signature(model._fit_steps).parameters if given else {}
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in accepted.values()):
        for name in given.keys() - accepted.keys():
            raise TypeError(f"{type(model).__name__} cannot use {name}. Leave it out, or use another model.")


def _learned_names(estimator: BaseEstimator) -> Iterator[str]:
    return (name for name in vars(estimator) if name.endswith("_") and not name.startswith("__"))
