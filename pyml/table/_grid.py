"""A table whose cells are still as they were written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pyml._core.types import Indices

JOINT = "\0"  # never inside a cell
# Follows a workbook's number, such as 1.125, that as text could mean 1125. `str.strip` removes it.
DECIMAL_POINT = "\x1f"


@dataclass(frozen=True)
class Grid:
    """Cells by column. A block of a column is one string: ten million small ones would not fit in memory."""

    blocks: dict[str, list[str]]
    lines: Indices
    reading: dict[str, Any]

    @property
    def columns(self) -> list[str]:
        return list(self.blocks)

    def rows(self) -> Iterator[tuple[str, ...]]:
        """Give each row's cells, in the order of `columns`."""
        for blocks in zip(*self.blocks.values(), strict=True):
            yield from zip(*(block.replace(DECIMAL_POINT, "").split(JOINT) for block in blocks), strict=True)
