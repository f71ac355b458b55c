"""Scaling that a few extreme values do not disturb."""

import numpy as np

from pyml._core.check_params import check_flag, check_number
from pyml._core.steps import Step, Steps
from pyml._core.types import Data, Floats
from pyml._math.distributions import normal_quantiles
from pyml.preprocessing._scaling import _safe_divisor, _Scaler


class RobustScaler(_Scaler):
    """Scale each column by its quantiles: (x − median) / interquartile range.

    `with_centering=False` leaves out the subtraction, and `with_scaling=False` the division.
    `quantile_range` gives the two percentiles. With `unit_variance`, a normally distributed column comes out
    with variance 1. Missing values (NaN) are passed over in fitting and stay missing. A column whose range is
    zero is not divided.

    Fitted: `center_` and `scale_`, each (columns,), or None where its setting is off.
    """

    center_: Floats | None
    scale_: Floats | None

    def __init__(
        self,
        *,
        with_centering: bool = True,
        with_scaling: bool = True,
        quantile_range: tuple[float, float] = (25.0, 75.0),
        unit_variance: bool = False,
    ) -> None:
        self.with_centering = with_centering
        self.with_scaling = with_scaling
        self.quantile_range = quantile_range
        self.unit_variance = unit_variance

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        if np.shape(self.quantile_range) != (2,):
            raise ValueError(f"quantile_range must be a pair (low, high), but is {self.quantile_range!r}.")
        low = check_number("The low end of quantile_range", self.quantile_range[0], at_least=0)
        high = check_number("The high end of quantile_range", self.quantile_range[1], above=low, at_most=100)
        if check_flag("unit_variance", self.unit_variance) and (low == 0 or high == 100):
            raise ValueError("unit_variance needs a quantile_range strictly between 0 and 100.")
        X = self._learn_input(X)
        quantiles = np.zeros((3, X.shape[1]))
        for index, column in enumerate(X.T):
            if len(known := column[~np.isnan(column)]):
                quantiles[:, index] = np.percentile(known, [low, 50, high])
            yield Step((index + 1) / X.shape[1])
        spread = _safe_divisor(quantiles[2] - quantiles[0], np.abs(quantiles[1]))
        if self.unit_variance:
            spread /= np.ptp(normal_quantiles(np.array([low, high]) / 100))
        self.center_ = quantiles[1] if check_flag("with_centering", self.with_centering) else None
        self.scale_ = spread if check_flag("with_scaling", self.with_scaling) else None

    def transform(self, X: Data) -> Floats:
        """Return the scaled rows."""
        centred = self._check_input(X) - (0.0 if self.center_ is None else self.center_)
        return centred if self.scale_ is None else centred / self.scale_

    def inverse_transform(self, X: Data) -> Floats:
        """Return scaled rows in their original units."""
        spread = self._check_input(X) * (1.0 if self.scale_ is None else self.scale_)
        return spread if self.center_ is None else spread + self.center_
