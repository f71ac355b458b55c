"""Dates as programs write them, read by NumPy."""

import re
from collections.abc import Sequence

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array
from pyml.table._columns.column import BLOCK
from pyml.table._grid import JOINT

# NumPy also takes zones, "today" and years of any length, which it would not read as we do.
_ISO_DATES = re.compile(rf"(?:[12]\d\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?{JOINT})++", re.ASCII)


def read_iso_dates(cells: Sequence[str]) -> Work[Array | None]:
    """Return the dates if all are like 2024-03-25 or 2024-03-25 18:30:00, which leaves nothing to guess."""
    dates = np.empty(len(cells), "datetime64[s]")
    for start in range(0, len(cells), BLOCK):
        block = cells[start : start + BLOCK]
        if not _ISO_DATES.fullmatch(JOINT.join(block) + JOINT):
            return None
        try:
            dates[start : start + BLOCK] = np.array(block, dtype=dates.dtype)
        except ValueError:  # such as 30 February
            return None
        yield Step(0.0)
    return dates
