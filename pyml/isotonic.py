"""Fit a curve that only rises, or only falls."""

import math
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix, as_targets, as_weights
from pyml._core.check_params import check_choice, check_flag, check_number
from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Data, Floats
from pyml.base import RegressorMixin, TransformerMixin, WeightedFitMixin

__all__ = ["IsotonicRegression"]

_POINTS_BETWEEN_PAUSES = 20_000


class IsotonicRegression(RegressorMixin, TransformerMixin, WeightedFitMixin):
    """Minimise Σ w·(y − f(x))² over all functions f of one feature that never fall.

    X has shape (rows,) or (rows, 1). Between the training points, f is a straight line.

    - `increasing`: False fits a function that never rises; "auto" follows the sign of the rank correlation.
    - `y_min`, `y_max`: bounds on f.
    - `out_of_bounds`: outside the training range, predict "nan", "clip" to the nearest end, or "raise".

    Fitted: the corners `X_thresholds_` and `y_thresholds_`, `X_min_`, `X_max_` and `increasing_`.
    """

    def __init__(
        self,
        *,
        y_min: float | None = None,
        y_max: float | None = None,
        increasing: bool | str = True,
        out_of_bounds: str = "nan",
    ) -> None:
        self.y_min, self.y_max = y_min, y_max
        self.increasing, self.out_of_bounds = increasing, out_of_bounds

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        check_choice("out_of_bounds", self.out_of_bounds, ("nan", "clip", "raise"))
        low = -math.inf if self.y_min is None else check_number("y_min", self.y_min)
        high = math.inf if self.y_max is None else check_number("y_max", self.y_max, at_least=low)
        x = _one_feature(X)
        y, weights = as_targets(y, len(x)), as_weights(sample_weight, len(x))
        x, y, weights = x[weights > 0], y[weights > 0], weights[weights > 0]
        if self.increasing == "auto":
            self.increasing_ = bool(_centred_ranks(x) @ _centred_ranks(y) >= 0)
        else:
            self.increasing_ = check_flag("increasing", self.increasing)
        sign = 1 if self.increasing_ else -1
        points, codes = np.unique(x, return_inverse=True)
        rising = yield from _pool_adjacent_violators(
            np.bincount(codes, sign * weights * y), np.bincount(codes, weights)
        )
        heights = np.clip(sign * rising, low, high)
        changes = heights[1:] != heights[:-1]
        is_corner = np.r_[True, changes] | np.r_[changes, True]
        self.X_thresholds_, self.y_thresholds_ = points[is_corner], heights[is_corner]
        self.X_min_, self.X_max_ = float(points[0]), float(points[-1])
        yield Step(1.0)

    def predict(self, T: Data) -> Floats:
        """Return the curve's height at each value: (rows,)."""
        self._check_fitted()
        x = _one_feature(T)
        heights = np.interp(x, self.X_thresholds_, self.y_thresholds_)
        is_outside = (x < self.X_min_) | (x > self.X_max_)
        if self.out_of_bounds == "raise" and is_outside.any():
            raise ValueError(
                f"{x[is_outside][0]:g} is outside the training range, {self.X_min_:g} to {self.X_max_:g}. "
                "Set out_of_bounds='clip' to use the nearest end."
            )
        return np.where(is_outside & (self.out_of_bounds == "nan"), np.nan, heights)

    def transform(self, T: Data) -> Floats:
        """Return the same as `predict`."""
        return self.predict(T)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the name of the one output."""
        self._check_fitted()
        return np.array(["isotonicregression0"], dtype=object)


def _pool_adjacent_violators(sums: Array, weights: Array) -> Work[Floats]:
    """Return the rising sequence nearest to sums / weights: merge neighbouring blocks until none falls."""
    blocks: list[tuple[float, float, int]] = []
    for index, (total, weight) in enumerate(zip(sums.tolist(), weights.tolist(), strict=True)):
        length = 1
        while blocks and blocks[-1][0] / blocks[-1][1] >= total / weight:
            earlier_total, earlier_weight, earlier_length = blocks.pop()
            total, weight, length = total + earlier_total, weight + earlier_weight, length + earlier_length
        blocks.append((total, weight, length))
        if index % _POINTS_BETWEEN_PAUSES == 0:
            yield Step(index / len(sums))
    totals, block_weights, lengths = np.array(blocks).T
    means: Floats = np.repeat(totals / block_weights, lengths.astype(np.intp))
    return means


def _centred_ranks(values: Floats) -> Floats:
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right") - len(values)) / 2


def _one_feature(X: Data) -> Floats:
    matrix = as_matrix(np.reshape(X, (-1, 1)) if np.ndim(X) == 1 else X)
    if matrix.shape[1] != 1:
        raise ValueError(f"X has {matrix.shape[1]} features, but IsotonicRegression is expecting 1.")
    return matrix[:, 0]
