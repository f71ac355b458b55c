"""The rows below the header, checked for their width and stored by column."""

from collections import defaultdict
from itertools import chain, islice, zip_longest
from statistics import mode

from pyml._core.wording import counted
from pyml.table._cells.numbers import is_number
from pyml.table._grid import JOINT
from pyml.table._layout.footers import describe_footer
from pyml.table._layout.subheaders import describe_subheaders
from pyml.table._limits import MAX_COLUMNS, check_shape
from pyml.table._messages import Note, ReadError, offer, on_lines
from pyml.table._rows import Columns, Lookahead, Row, extent, filled

TAIL_ROWS = 20
MOST_RAGGED = 1_000
BLOCK_CELLS = 100_000


class Body:
    """Collects the rows below the header into blocks, holding back the last few, which may be a footer."""

    def __init__(
        self, header: list[str] | None, head: list[Row], separator: str | None, unwanted: list[int] | None
    ) -> None:
        if not head:
            message, label = "The file has a header but no rows of data.", "Read it as data"
            raise ReadError(offer(message, label, header=False), label, header=False)
        self.header, self.head, self.separator, self.unwanted = header, head, separator, unwanted or []
        self.guess = guess = unwanted is None
        self.names = [name.strip().lower() for name in (header or [])[: extent(header or [])]]
        self.header_words = set(self.names) if guess and len(header or []) > 1 else set()
        self.ragged: dict[int, int] = {}  # line: how many cells it has
        self.width = len(header) if header else mode(len(cells) for _, cells in head)
        self.least_width = min(extent(header) if header else self.width, self.width)
        self.columns: list[list[str]] = [[] for _ in range(extent(header or []))]
        self.used = {position for position, name in enumerate(header or []) if name.strip()}
        self.block_sizes: list[int] = []
        self.lines: list[int] = []
        self.short_lines: list[int] = []
        self.skipped: dict[str, list[int]] = defaultdict(list)
        self.waiting: list[Row] = []
        self.block_rows = max(BLOCK_CELLS // max(self.width, 20), 10)
        for what in describe_subheaders(head) if guess and header else []:
            self.skipped[what].append(head.pop(0)[0])

    def add(self, row: Row) -> bool:
        """Take a row, and tell whether that completed a block."""
        if row[1][0].strip().lower() in self.header_words and self._repeats_header(*row):
            self.skipped["a repeat of the header"].append(row[0])
            return False
        self.waiting.append(row)
        if len(self.waiting) < self.block_rows + TAIL_ROWS:
            return False
        self._store(self.waiting[:-TAIL_ROWS])
        del self.waiting[:-TAIL_ROWS]
        return True

    def add_block(self, ahead: Lookahead) -> bool:
        """Complete a block in one go if no row needs judging, and tell whether that was so."""
        n_rows = self.block_rows - len(self.waiting)
        if n_rows < 1 or any(len(cells) != self.width for _, cells in self.waiting):
            return False
        # The further rows prove that the block holds no footer.
        found = ahead.peek(n_rows + TAIL_ROWS, self.width)
        if found is None or not self._are_plain_data(found):
            return False
        blocks = [block.rsplit(JOINT, TAIL_ROWS)[0] for block in found.blocks]
        if self.waiting:
            earlier = zip(*(cells for _, cells in self.waiting), strict=True)
            blocks = [JOINT.join((*cells, block)) for cells, block in zip(earlier, blocks, strict=True)]
        self._store_blocks([*(line for line, _ in self.waiting), *found.lines[:n_rows]], blocks)
        self.waiting.clear()
        ahead.skip(n_rows)
        return True

    def _are_plain_data(self, rows: Columns) -> bool:
        """Tell whether no row is unwanted, empty, or starts as a header does."""
        starts = set(map(str.strip, rows.blocks[0].lower().split(JOINT)))
        if not starts.isdisjoint(self.header_words) or not set(self.unwanted).isdisjoint(rows.lines):
            return False
        # One column without a blank cell is enough to show that no row is empty.
        return "" not in starts or any(all(map(str.strip, own.split(JOINT))) for own in rows.blocks[1:])

    def _repeats_header(self, line: int, cells: list[str]) -> bool:
        """Tell the header of a second table that was pasted below the first. Its columns must line up."""
        own = [cell.strip().lower() for cell in cells[: extent(cells)]]
        # Under the names 0 and 1, a row of 1 and 0 is data.
        if own != self.names and sorted(own) == sorted(self.names) and not all(map(is_number, filled(own))):
            message = f"Line {line} repeats the header in another order. Give all rows one order of columns."
            label = "Read it as data"
            raise ReadError(offer(message, label, skip_lines=[]), label, skip_lines=[])
        return own == self.names

    def finish(self, notes: list[Note]) -> None:
        footer = describe_footer(self.waiting[-TAIL_ROWS:], self.head, self.width) if self.guess else {}
        for line, what in sorted(footer.items()):
            self.skipped[what].append(line)
        self._store([row for row in self.waiting if row[0] not in footer])
        if self.ragged:
            raise self._ragged_error()
        if not self.lines:
            raise ValueError("The file has no rows of data.")
        for what, lines in self.skipped.items():
            others = sorted(set(self.skipped_lines()) - set(lines))
            sentence = f"Skipped {on_lines(lines)} as {what}."
            notes.append(offer(sentence, "Read it as data", lines=lines, skip_lines=others))
        if short := self.short_lines:
            sentence = f"There are too few cells on {on_lines(short)}, so the last columns have gaps there."
            unwanted = sorted(self.skipped_lines() + short)
            notes.append(offer(sentence, "Skip such rows", lines=short, skip_lines=unwanted))

    def skipped_lines(self) -> list[int]:
        return sorted(chain(self.unwanted, *self.skipped.values()))

    def _store(self, rows: list[Row]) -> None:
        rows = [row for row in rows if len(row[1]) == self.width or self._fits(*row)]
        if not rows:
            return
        columns = zip_longest(*[cells for _, cells in rows], fillvalue="")
        blocks = [JOINT.join(column) for column in islice(columns, self.width)]
        self._store_blocks([line for line, _ in rows], blocks)

    def _store_blocks(self, lines: list[int], blocks: list[str]) -> None:
        self.lines.extend(lines)
        self.used.update(position for position, block in enumerate(blocks) if block.strip(JOINT + " \t"))
        check_shape(len(self.lines), len(self.used))
        n_columns = max(self.used) + 1
        check_shape(len(self.lines) // 2, min(n_columns, MAX_COLUMNS))  # empty columns are not free either
        while len(self.columns) < n_columns:
            self.columns.append([JOINT * (size - 1) for size in self.block_sizes])
        for column, block in zip_longest(self.columns, blocks[:n_columns]):
            column.append(JOINT * (len(lines) - 1) if block is None else block)
        self.block_sizes.append(len(lines))

    def _fits(self, line: int, cells: list[str]) -> bool:
        """Judge a row of another width than the table's. Keep it only if no cell can be lost or shifted."""
        if self.guess and cells[0].startswith("#"):
            self.skipped["a comment"].append(line)
            return False
        is_short = len(cells) < self.least_width
        if extent(cells) > self.width or (is_short and self.separator == " "):
            self.ragged[line] = len(cells)
            if len(self.ragged) > MOST_RAGGED:
                raise self._ragged_error()
            return False
        if is_short:
            self.short_lines.append(line)
        return True

    def _ragged_error(self) -> ReadError:
        """Name the rows that do not fit, and offer to skip them all at once unless they are very many."""
        line, *others = self.ragged
        count = self.ragged[line]
        also = f" Nor is the number right on {on_lines(others)}." if others else ""
        cure = "quote any cell that holds it" if count > self.width else "mark each gap with NA"
        message = (
            f"There {'is' if count == 1 else 'are'} {counted(count, 'cell')} on line {line}, but the table "
            f"has {counted(self.width, 'column')}.{also} Check the separator ({self.separator!r}), or {cure}."
        )
        if len(self.ragged) > MOST_RAGGED or not self.lines:
            return ReadError(message)
        unwanted = sorted([*self.skipped_lines(), *self.ragged])
        label = f"Skip {counted(len(self.ragged), 'line')}"
        return ReadError(offer(message, label, skip_lines=unwanted), label, skip_lines=unwanted)
