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
# As text, since naming RandomState makes a worker load it; see workbench/worker/_fast/partial_random.py.
Seed: TypeAlias = "int | np.random.Generator | np.random.RandomState | None"


class DenseArray(np.ndarray[Any, Any]):
    """An ordinary array where scikit-learn returns a sparse matrix, on which scripts call `toarray`."""

    def toarray(self) -> Array:
        return np.asarray(self)

    todense = toarray

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is computed from it is a plain array, or a number."""
        return array[()] if return_scalar else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))
