"""Fit a regressor on another scale of the target, and predict in the target's own units."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_targets
from pyml._core.check_params import check_flag
from pyml._core.meta_estimators import offered_if
from pyml._core.steps import Steps, as_part, within
from pyml._core.types import Data, Floats
from pyml._core.wrappers import Wrapper
from pyml.base import RegressorMixin, clone, fitting
from pyml.preprocessing._function import FunctionTransformer, warn_unless_inverse


class TransformedTargetRegressor(RegressorMixin, Wrapper):
    """Fit `regressor` to g(y), and predict g⁻¹ of its output.

    g is a `transformer`, such as `StandardScaler()`, or `func` with `inverse_func`, such as `np.log` with
    `np.exp`. On a log scale, errors count in proportion to the target, and predictions are nearer to the
    median than to the mean. `regressor=None` means `LinearRegression()`. `check_inverse` warns if g⁻¹ does
    not undo g.

    Fitted: `regressor_` and `transformer_`.
    """

    _predicts_in_target_shape = True

    def __init__(
        self,
        regressor: Any = None,
        *,
        transformer: Any = None,
        func: Callable[..., Any] | None = None,
        inverse_func: Callable[..., Any] | None = None,
        check_inverse: bool = True,
    ) -> None:
        self.regressor, self.transformer = regressor, transformer
        self.func, self.inverse_func, self.check_inverse = func, inverse_func, check_inverse

    def _fit_steps(self, X: Data, y: Data, **params: Any) -> Steps:
        """Yield the regressor's own steps. Their snapshots are of it alone, on the transformed scale."""
        regressor = self._check_inner("regressor", _linear() if self.regressor is None else self.regressor)
        y = as_targets(y)
        self.transformer_ = yield from within(as_part(fitting(self._transformer(), y[:, None]), 0, 1), 0, 0)
        with np.errstate(all="ignore"):
            transformed = self._transform(y)
        if (undefined := y[~np.isfinite(transformed)]).size:
            raise ValueError(
                f"The transformation is undefined for {len(undefined):,} of the target's values, such as "
                f"{undefined[0]:g}. A logarithm needs values above zero; np.log1p also takes zero."
            )
        if check_flag("check_inverse", self.check_inverse):
            warn_unless_inverse(self.transformer_, y[:, None])
        self.regressor_ = yield from fitting(clone(regressor), X, transformed, **params)

    def predict(self, X: Data) -> Floats:
        """Return the predictions, in the target's own units."""
        return self._in_target_shape(self._restore(self._wrapped.predict(X)))

    @offered_if(lambda model, method: hasattr(model.regressor, method))
    def predict_interval(self, X: Data, coverage: float | None = None) -> Floats:
        """Return the bounds (rows, 2) of an inner `ConformalRegressor`, in the target's own units."""
        return self._restore_bounds(self._wrapped.predict_interval(X, coverage))

    @property
    def _wrapped(self) -> Any:
        self._check_fitted()
        return self.regressor_

    def _transformer(self) -> Any:
        if self.transformer is None:
            if (self.func is None) != (self.inverse_func is None):
                raise ValueError("Give both func and inverse_func, such as np.log and np.exp.")
            return FunctionTransformer(self.func, self.inverse_func, check_inverse=False)
        if self.func is not None or self.inverse_func is not None:
            raise ValueError("Give either a transformer, or func and inverse_func, but not both.")
        if not hasattr(self.transformer, "inverse_transform"):
            raise ValueError(f"transformer must have inverse_transform, but is {self.transformer!r}.")
        return clone(self.transformer)

    def _transform(self, values: Floats) -> Floats:
        return np.ravel(self.transformer_.transform(values[:, None]))

    def _restore(self, values: Floats) -> Floats:
        return np.reshape(self.transformer_.inverse_transform(values.reshape(-1, 1)), values.shape)

    def _restore_bounds(self, bounds: Floats) -> Floats:
        """A bound that no target maps to, such as a negative square root, sets no limit on its side."""
        with np.errstate(all="ignore"):
            restored, centres = self._restore(bounds), self._restore(bounds.mean(axis=1, keepdims=True))
            again = self._transform(restored.ravel()).reshape(bounds.shape)
        no_limit = np.where(centres < restored[:, ::-1], -np.inf, np.inf)
        restored = np.where(np.isclose(again, bounds), restored, no_limit)
        restored[~np.isclose(again, bounds).any(axis=1)] = -np.inf, np.inf
        # A falling transformation swaps the lower and the upper bound.
        return np.sort(restored, axis=1)


def _linear() -> Any:
    from pyml.linear_model import LinearRegression  # Only this default needs the package.

    return LinearRegression()
