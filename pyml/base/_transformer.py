"""Estimators that turn rows into other columns, as an array or as a data frame."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, Self

from pyml._core.check_params import check_choice
from pyml._core.types import Array, Data
from pyml.base._estimator import BaseEstimator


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
