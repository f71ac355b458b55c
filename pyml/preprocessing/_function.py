"""A fixed function, such as the logarithm, as a step of a pipeline."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix, as_rows, take_rows
from pyml._core.check_params import check_choice, check_flag
from pyml._core.columns import is_numeric
from pyml._core.meta_estimators import offered_if
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data
from pyml.base import TransformerMixin


class FunctionTransformer(TransformerMixin):
    """Apply `func` to X, and `inverse_func` to undo it. None leaves X as it is.

    - `validate`: first turn X into a matrix of finite numbers.
    - `check_inverse`: warn in `fit` if the two functions do not undo each other on a sample of the rows.
    - `feature_names_out`: "one-to-one", or a function of (transformer, input names).
    - `kw_args`, `inv_kw_args`: further arguments of the two functions.

    It learns nothing, so it needs no `fit`. A model file can hold these functions of NumPy: `log`, `exp`,
    `log1p`, `expm1`, `log2`, `exp2`, `log10`, `sqrt`, `square`, `cbrt`, `reciprocal`, `absolute`, `arcsinh`
    and `sinh`.
    """

    # The function may look at several rows at once, so a pipeline must not call it block by block.
    _runs_any_function = True

    def __init__(
        self,
        func: Callable[..., Any] | None = None,
        inverse_func: Callable[..., Any] | None = None,
        *,
        validate: bool = False,
        check_inverse: bool = True,
        feature_names_out: Any = None,
        kw_args: dict[str, Any] | None = None,
        inv_kw_args: dict[str, Any] | None = None,
    ) -> None:
        self.func, self.inverse_func = func, inverse_func
        self.validate, self.check_inverse, self.feature_names_out = validate, check_inverse, feature_names_out
        self.kw_args, self.inv_kw_args = kw_args, inv_kw_args

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        for name in ("func", "inverse_func"):
            if not ((function := getattr(self, name)) is None or callable(function)):
                raise ValueError(f"{name} must be a function or None, but is {function!r}.")
        for name in ("kw_args", "inv_kw_args"):
            if not isinstance(arguments := getattr(self, name), dict | None):
                raise ValueError(f"{name} must be a dict or None, but is {arguments!r}.")
        if not callable(self.feature_names_out):
            check_choice("feature_names_out", self.feature_names_out, (None, "one-to-one"))
        rows = as_matrix(X) if check_flag("validate", self.validate) else as_rows(X)
        if len(rows.shape) == 2:
            self._remember_columns(X, rows.shape[1])
        if check_flag("check_inverse", self.check_inverse) and self.func and self.inverse_func:
            warn_unless_inverse(self, rows)
        yield Step(1.0)

    def transform(self, X: Data) -> Any:
        """Return `func` of X."""
        if self.validate:
            X = self._check_input(X) if hasattr(self, "n_features_in_") else as_matrix(X)
        return X if self.func is None else self.func(X, **self.kw_args or {})

    def inverse_transform(self, X: Data) -> Any:
        """Return `inverse_func` of X."""
        X = as_matrix(X) if self.validate else X
        return X if self.inverse_func is None else self.inverse_func(X, **self.inv_kw_args or {})

    @offered_if(lambda transformer, _: transformer.feature_names_out is not None)
    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns, as `feature_names_out` gives them."""
        names = np.array(self._input_names(input_features), dtype=object)
        if callable(self.feature_names_out):
            return np.array(self.feature_names_out(self, names), dtype=object)
        return names

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.no_validation = False, not self.validate
        return tags


def warn_unless_inverse(transformer: Any, X: Data) -> None:
    """Warn if `inverse_transform` does not undo `transform` on about a hundred of the rows."""
    sample = take_rows(X, np.arange(0, len(X), max(1, len(X) // 100)))
    restored, original = transformer.inverse_transform(transformer.transform(sample)), np.asarray(sample)
    if is_numeric(original) and not np.allclose(restored, original, equal_nan=True):
        warn("The inverse does not undo the transformation. Correct it, or set check_inverse=False.")
