"""One column while it is read. Work is done once for each spelling, not once for each cell."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count
from typing import Any

import numpy as np

from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Indices, Mask
from pyml.table._fast.lookup import looked_up
from pyml.table._grid import DECIMAL_POINT, JOINT
from pyml.table._messages import Note, offer

BLOCK = 10_000


class Column:
    """Row `i` holds `spellings[codes[i]]`, stripped of spaces.

    Spellings are distinct within a block of rows but not across blocks: small hash tables stay in the
    processor's cache, which keeps the time in proportion to the rows.
    """

    def __init__(self, name: str, lines: Indices, given: dict[str, Any]) -> None:
        self.name, self.lines, self.given = name, lines, given
        self.taken: dict[str, Any] = {}
        self.notes: list[Note] = []
        self.spellings: list[str] = []
        self.with_decimal_point: set[int] = set()  # the codes of spellings marked with DECIMAL_POINT

    def load(self, blocks: list[str]) -> Steps:
        """Take in the cells of a `Grid`'s column."""
        codes = []
        per_block = max(1, BLOCK * len(blocks) // len(self.lines))
        for start in range(0, len(blocks), per_block):
            joined = JOINT.join(blocks[start : start + per_block])
            code_of: defaultdict[str, int] = defaultdict(count(len(self.spellings)).__next__)
            codes.append(looked_up(code_of, joined.split(JOINT)))
            self.spellings.extend(map(str.strip, code_of))
            if DECIMAL_POINT in joined:
                self.with_decimal_point.update(
                    code for cell, code in code_of.items() if DECIMAL_POINT in cell
                )
            yield Step(0.0)
        self.codes = np.concatenate(codes)
        self.counts = np.bincount(self.codes)

    def among(self, lowered: Iterable[str]) -> Mask:
        """Mark the spellings that are one of these, in any letter case."""
        wanted, found = frozenset(lowered), np.zeros(len(self.spellings), bool)
        for start in range(0, len(found), BLOCK):
            block = JOINT.join(self.spellings[start : start + BLOCK]).lower().split(JOINT)
            if not wanted.isdisjoint(block):
                found[start : start + BLOCK] = [spelling in wanted for spelling in block]
        return found

    def select(self, chosen: Mask) -> list[str]:
        return list(compress(self.spellings, chosen.tolist()))

    def select_numerals(self, chosen: Mask) -> list[str]:
        """Like `select`, with a workbook's 1.125 as 1.1250, in which the point can only be a decimal mark."""
        numerals = self.spellings.copy()
        for code in self.with_decimal_point:
            numerals[code] += "0"
        return list(compress(numerals, chosen.tolist()))

    def n_rows(self, chosen: Mask) -> int:
        return int(self.counts[chosen].sum())

    def lines_of(self, chosen: Mask) -> list[int]:
        lines: list[int] = self.lines[chosen[self.codes]].tolist()
        return lines

    def note(self, sentence: str, lines: Iterable[int] = ()) -> None:
        self.notes.append(Note(f"Column {self.name!r}: {sentence}", self.name, lines=lines))

    def offer(self, sentence: str, label: str, lines: Iterable[int] = (), **overrides: Any) -> None:
        self.notes.append(offer(f"Column {self.name!r}: {sentence}", label, self.name, lines, **overrides))


def first_where(holds: Callable[[str], object], cells: Sequence[str]) -> Work[str | None]:
    """Return the first cell of which something holds, with a pause between blocks."""
    for start in range(0, len(cells), BLOCK):
        if (found := next(filter(holds, cells[start : start + BLOCK]), None)) is not None:
            return found
        yield Step(0.0)
    return None


def in_blocks(convert: Callable[[Sequence[str]], Array], cells: Sequence[str]) -> Work[Array]:
    """Convert cells a block at a time, with a pause between blocks."""
    parts = [convert(cells[:BLOCK])]
    for start in range(BLOCK, len(cells), BLOCK):
        yield Step(0.0)
        parts.append(convert(cells[start : start + BLOCK]))
    return np.concatenate(parts)
