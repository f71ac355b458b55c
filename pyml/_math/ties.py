"""One rule for equal distances, which rounding noise cannot flip: the earliest wins."""

import numpy as np

from pyml._core.types import Floats, Indices

# Values that agree to ten digits count as equal. Platforms differ from about the fourteenth.
TIE = 1e-10


def first_smallest(values: Floats) -> int:
    """Return the first position that ties with the smallest of some non-negative values."""
    return int((values <= values[values.argmin()] * (1 + TIE)).argmax())


def ascending_order(values: Floats) -> Indices:
    """Sort non-negative values along the last axis, keeping tied ones in the order in which they came."""
    order = values.argsort(axis=-1)
    ranked = np.take_along_axis(values, order, axis=-1)
    rises = ranked[..., 1:] > ranked[..., :-1] * (1 + TIE)
    if (rises | np.isinf(ranked[..., 1:])).all():
        return order
    width = values.shape[-1]
    keys = order.astype(np.int64)
    keys[..., 1:] += rises.cumsum(axis=-1, dtype=np.int64) * width
    keys.sort(axis=-1)
    settled: Indices = (keys % width).astype(np.intp)
    return settled
