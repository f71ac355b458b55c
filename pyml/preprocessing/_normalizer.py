"""Scaling of each row to length 1."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_choice
from pyml._core.steps import Step, Steps
from pyml._core.types import Data, Floats
from pyml.preprocessing._scaling import _Scaler

_ORDERS = {"l1": 1, "l2": 2, "max": np.inf}


class Normalizer(_Scaler):
    """Divide each row by its `norm`: "l2" (Euclidean), "l1" (the sum of sizes) or "max" (the largest size).

    Only a row's direction is left. A row of zeros stays as it is. It learns nothing, so it needs no `fit`.
    """

    _allows_missing = False

    def __init__(self, norm: str = "l2") -> None:
        self.norm = norm

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_choice("norm", self.norm, _ORDERS)
        self._learn_input(X)
        yield Step(1.0)

    def transform(self, X: Data) -> Floats:
        """Return the rows with length 1."""
        X = self._check_input(X) if hasattr(self, "n_features_in_") else as_matrix(X)
        # Dividing by the largest entry first keeps the squares from overflowing.
        largest = np.abs(X).max(axis=1, keepdims=True)
        X = X / np.where(largest > 0, largest, 1)
        lengths = np.linalg.norm(X, _ORDERS[check_choice("norm", self.norm, _ORDERS)], axis=1, keepdims=True)
        unit: Floats = X / np.maximum(lengths, 1)
        return unit

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags
