"""Names for the kinds of array that pass through the package."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]

# What a user may hand in before it is checked: an array, nested lists, a table or a data frame.
Data: TypeAlias = Any
Seed: TypeAlias = int | np.random.Generator | np.random.RandomState | None
