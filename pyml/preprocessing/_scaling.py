"""Put columns on a common scale, so that none outweighs the others by its unit alone."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_weights
from pyml._core.check_params import check_flag, check_number
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Steps, Work, as_part
from pyml._core.types import Array, Data, Floats
from pyml._math.linalg import row_blocks
from pyml.base import TransformerMixin, WeightedFitMixin


class _Scaler(TransformerMixin):
    _allows_missing = True

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns, which are those of the input."""
        return np.array(self._input_names(input_features), dtype=object)


class StandardScaler(_Scaler, WeightedFitMixin):
    """Standardise each column: z = (x − mean) / standard deviation.

    `with_mean=False` leaves out the subtraction, and `with_std=False` the division. Gaps (NaN) are passed
    over in fitting and stay gaps. A column that is constant, or varies only by rounding error, is not
    divided; one that is tiny but does vary is.

    Fitted: `mean_`, `var_` (divided by n, not n − 1) and `scale_`, each (columns,). As in scikit-learn,
    `var_` and `scale_` are None without `with_std`, and `mean_` too if both settings are off.
    """

    mean_: Floats | None
    var_: Floats | None
    scale_: Floats | None

    def __init__(self, *, with_mean: bool = True, with_std: bool = True) -> None:
        self.with_mean = with_mean
        self.with_std = with_std

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        centres, divides = check_flag("with_mean", self.with_mean), check_flag("with_std", self.with_std)
        X = self._learn_input(X)
        weights = as_weights(sample_weight, len(X))
        # Deviations from a first estimate of the mean stay accurate however large the column's offset.
        rough, _ = yield from as_part(_moments(X, weights, np.zeros(X.shape[1])), 0, 2)
        correction, mean_square = yield from as_part(_moments(X, weights, rough), 1, 2)
        if not np.isfinite(mean_square).all():
            raise ValueError("X holds numbers too large to square. Give them in a larger unit.")
        mean, variance = rough + correction, np.maximum(mean_square - correction**2, 0)
        self.mean_ = mean if centres or divides else None
        self.var_ = variance if divides else None
        self.scale_ = _safe_divisor(np.sqrt(variance), np.abs(mean)) if divides else None

    @portable
    def transform(self, X: Data) -> Floats:
        """Return the standardised rows."""
        X = self._check_input(X)
        standardised: Floats = X - (self.mean_ if self.with_mean else 0.0)
        if self.scale_ is not None:
            standardised /= self.scale_
        return standardised

    @portable
    def inverse_transform(self, X: Data) -> Floats:
        """Return standardised rows in their original units."""
        X = self._check_input(X)
        spread = X * (1.0 if self.scale_ is None else self.scale_)
        original: Floats = spread + (self.mean_ if self.with_mean else 0.0)
        return original


class MinMaxScaler(_Scaler):
    """Stretch each column so that its training values span `feature_range`: (x − min) / (max − min).

    New values may fall outside the range, unless `clip` holds them to it. Gaps (NaN) are passed over in
    fitting and stay gaps. A constant column goes to the low end.

    Fitted: `data_min_`, `data_max_`, `data_range_`, and the map as x·`scale_` + `min_`, each (columns,).
    """

    def __init__(self, feature_range: tuple[float, float] = (0, 1), *, clip: bool = False) -> None:
        self.feature_range = feature_range
        self.clip = clip

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_flag("clip", self.clip)
        if np.shape(self.feature_range) != (2,):
            raise ValueError(f"feature_range must be a pair (low, high), but is {self.feature_range!r}.")
        low = check_number("The low end of feature_range", self.feature_range[0])
        high = check_number("The high end of feature_range", self.feature_range[1], above=low)
        X = self._learn_input(X)
        least = most = X[0]
        for rows in row_blocks(*X.shape):
            least, most = np.fmin(least, np.fmin.reduce(X[rows])), np.fmax(most, np.fmax.reduce(X[rows]))
            yield Step(rows.stop / len(X))
        self.data_min_: Floats = np.nan_to_num(least)
        self.data_max_: Floats = np.nan_to_num(most)
        with np.errstate(over="ignore"):
            self.data_range_: Floats = self.data_max_ - self.data_min_
        if np.isinf(self.data_range_).any():
            raise ValueError("X holds numbers too far apart to subtract. Give them in a larger unit.")
        self.scale_: Floats = (high - low) / _safe_divisor(self.data_range_, np.abs(self.data_max_))
        self.min_: Floats = low - self.data_min_ * self.scale_

    def transform(self, X: Data) -> Floats:
        """Return the rescaled rows."""
        low, high = self.feature_range
        scaled = self._check_input(X) - self.data_min_
        scaled *= self.scale_
        scaled += low
        return scaled.clip(low, high) if self.clip else scaled

    def inverse_transform(self, X: Data) -> Floats:
        """Return rescaled rows in their original units."""
        return (self._check_input(X) - self.feature_range[0]) / self.scale_ + self.data_min_


def _moments(X: Floats, weights: Floats, origin: Floats) -> Work[tuple[Floats, Floats]]:
    """Return each column's weighted means of x − origin and of its square, passing over gaps."""
    total, first, second = np.zeros((3, X.shape[1]))
    for rows in row_blocks(*X.shape):
        deviations = X[rows] - origin
        gaps = np.isnan(deviations)
        total += np.einsum("i,ij->j", weights[rows], ~gaps) if gaps.any() else weights[rows].sum()
        deviations[gaps] = 0
        first += np.einsum("i,ij->j", weights[rows], deviations)
        second += np.einsum("i,ij,ij->j", weights[rows], deviations, deviations)
        yield Step(rows.stop / len(X))
    total[total == 0] = 1
    return first / total, second / total


def _safe_divisor(spread: Floats, size: Floats) -> Floats:
    """Return each spread, or 1 where it is only the rounding error of numbers of that size."""
    return np.where(spread > 4 * np.finfo(np.float64).eps * size, spread, 1.0)
