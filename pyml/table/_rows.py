"""Rows of text, as both text files and workbooks hand them on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from pyml.table._messages import Note

Row: TypeAlias = tuple[int, list[str]]  # the line on which it starts, counted from 1, and its cells


class Columns(NamedTuple):
    """Rows on consecutive lines, as a block of joined cells for each column."""

    lines: range
    blocks: list[str]


class Lookahead(Protocol):
    """A faster way to the rows that a source would give next."""

    def peek(self, n_rows: int, width: int) -> Columns | None:
        """Return that many rows without consuming them, if each is one line of `width` cells."""

    def skip(self, n_rows: int) -> None:
        """Consume the first of the rows that `peek` returned."""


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
    ahead: Lookahead | None = None


def filled(cells: list[str]) -> list[str]:
    return [stripped for cell in cells if (stripped := cell.strip())]


def extent(cells: list[str]) -> int:
    """Count the cells up to the last that is not blank."""
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1].strip()), 0)
