"""Keep a fitted model as it is, inside an estimator that would fit it again."""

from typing import Any, Self

from pyml._core.types import Data
from pyml.base import estimator_type, is_estimator
from pyml.exceptions import NotFittedError
from pyml.pipeline import _is_fitted

__all__ = ["FrozenEstimator"]


class FrozenEstimator:
    """A fitted `estimator` whose `fit` does nothing, and which `clone` does not reset.

    It has the other methods and the fitted attributes of `estimator`. Use it to calibrate a fitted model,
    or to give it intervals, on rows that it was not trained on.
    """

    _keeps_its_fit = True

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Data, y: Data = None, **params: Any) -> Self:
        """Check that the estimator is fitted already, and leave it unchanged."""
        if not is_estimator(self.estimator):
            raise TypeError(f"estimator must be a fitted estimator, but is {self.estimator!r}.")
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"{self.estimator!r} is not fitted yet. Call fit before you freeze it.")
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the one setting, `estimator`. Its own settings cannot change any more."""
        return {"estimator": self.estimator}

    def set_params(self, **params: Any) -> Self:
        """Replace `estimator`, the only setting."""
        if others := sorted(params.keys() - {"estimator"}):
            raise ValueError(f"{others} cannot be set on a frozen estimator. Set them before you fit it.")
        vars(self).update(params)
        return self

    @property
    def _estimator_type(self) -> str | None:
        return estimator_type(self.estimator)

    def __getattr__(self, name: str) -> Any:
        if name == "estimator" or name.startswith(("_", "fit_")):
            raise AttributeError(f"A FrozenEstimator has no {name}.")
        return getattr(self.estimator, name)

    def __sklearn_clone__(self) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return _is_fitted(self.estimator)

    def __sklearn_tags__(self) -> Any:
        return self.estimator.__sklearn_tags__()

    def __repr__(self) -> str:
        return f"FrozenEstimator({self.estimator!r})"
