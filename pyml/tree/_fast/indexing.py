"""The ways of moving array entries that trees spend their time in, in the forms quickest in a browser.

There NumPy copies every picked or repeated entry by a call that costs as much as ten additions, whatever the
entry's size. So pick whole records at once, and add up changes rather than repeat.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pyml._core.types import Array, Indices

Entry = TypeVar("Entry", bound=np.generic)

_FEW = 2048


def gather(entries: NDArray[Entry], places: Indices) -> NDArray[Entry]:
    """Return entries[places], for places known to be valid: checking them would nearly double the time."""
    picked: NDArray[Entry] = entries.take(places, axis=0, mode="wrap")
    return picked


def repeat_runs(values: Array, sizes: Indices, starts: Indices) -> Array:
    """Repeat each value over its run, where the runs have these sizes and first places."""
    total = starts[-1] + sizes[-1]
    if total < _FEW + 4 * len(sizes) or values.ndim > 1:
        return values.repeat(sizes, axis=-1)
    # A value's bits, read as a whole number, survive subtracting and adding up exactly.
    bits = values.view(f"u{values.itemsize}")
    changes = np.zeros(total, bits.dtype)
    changes[0], changes[starts[1:]] = bits[0], bits[1:] - bits[:-1]
    stretched: Array = changes.cumsum(dtype=bits.dtype).view(values.dtype)
    return stretched


def concatenated_ranges(firsts: Indices, sizes: Indices, starts: Indices) -> Indices:
    """Count up from each of `firsts` along its run."""
    counts: Indices = repeat_runs(firsts - starts, sizes, starts)
    counts += np.arange(len(counts))
    return counts
