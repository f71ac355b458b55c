"""What estimators that add one thing to another estimator share: a threshold, intervals, a target's scale."""

from typing import Any, Self

from pyml._core.meta_estimators import borrowed
from pyml._core.steps import run
from pyml._core.types import Data
from pyml.base import BaseEstimator, estimator_type, fitting, is_estimator


class Wrapper(BaseEstimator):
    """Leaves the checking of X to the fitted model in `_wrapped`, which may be a pipeline over a table."""

    n_features_in_ = borrowed("_wrapped", "n_features_in_")
    feature_names_in_ = borrowed("_wrapped", "feature_names_in_")

    def fit(self, X: Data, y: Data = None, **params: Any) -> Self:
        """Learn from X and the target y, and return the model. Other arguments go to the inner `fit`."""
        return run(fitting(self, X, y, **params))

    @property
    def _wrapped(self: Any) -> Any:
        self._check_fitted()
        return self.estimator_

    def _check_inner(self, name: str, inner: Any) -> Any:
        """Require that the setting `name` is a model of this one's kind, and return it."""
        if not is_estimator(inner) or estimator_type(inner) != self._estimator_type:
            raise ValueError(f"{name} must be a {self._estimator_type} instance, but is {inner!r}.")
        return inner


def final_step(model: Any) -> Any:
    """Return the estimator at the end of a pipeline, or the model itself if it is none."""
    while hasattr(model, "named_steps"):
        model = model.steps[-1][1]
    return model
