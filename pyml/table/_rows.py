"""Rows of text, as both text files and workbooks hand them on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from pyml.table._messages import Note

Row: TypeAlias = tuple[int, list[str]]  # the line on which it starts, counted from 1, and its cells


@dataclass(frozen=True)
class Source:
    """An opened file. `progress()` is the share of `rows` consumed; `reading` has the overrides taken.

    `prose_lines` are those near the top that have a space after each comma, as a sentence does.
    `later_notes` gives the notes that need the columns' names, from those names by position in a row.
    """

    rows: Iterator[Row]
    progress: Callable[[], float]
    reading: dict[str, Any]
    prose_lines: frozenset[int] = frozenset()
    later_notes: Callable[[dict[int, str]], Iterable[Note]] | None = None


def filled(cells: list[str]) -> list[str]:
    return [stripped for cell in cells if (stripped := cell.strip())]


def extent(cells: list[str]) -> int:
    """Count the cells up to the last that is not blank."""
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1].strip()), 0)
