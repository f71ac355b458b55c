"""The table inside a file's rows, with its cells still as they were written."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from statistics import mode

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.wording import counted, listed
from pyml.table._cells.numbers import is_number
from pyml.table._grid import JOINT, Grid
from pyml.table._layout.header import (
    column_names,
    count_title_rows,
    names_columns,
    repeats_names,
    without_header_mark,
)
from pyml.table._layout.non_data_rows import describe_footer, describe_row_below_header
from pyml.table._layout.titles import later_header
from pyml.table._limits import MAX_COLUMNS, check_shape
from pyml.table._messages import Note, ReadError, all_quoted, offer, on_lines, quoted
from pyml.table._options import Options
from pyml.table._rows import Row, Source, extent, filled

HEAD_ROWS = 120
TAIL_ROWS = 12
MOST_RAGGED = 1_000
BLOCK_CELLS = 100_000


def find_grid(source: Source, options: Options, notes: list[Note]) -> Work[Grid]:
    """Separate the table from the titles, empty rows, empty columns and totals around it."""
    empty_lines: list[int] = []
    rows = _filled_rows(source.rows, set(options.get("skip_lines", [])), empty_lines)
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise ValueError("The file has no rows of data.")
    check_shape(1, max(len(filled(cells)) for _, cells in head))
    if source.reading.get("separator") == " ":
        head = without_header_mark(head)
    head = _without_titles(head, source.prose_lines, options, notes)
    first_line = head[0][0]
    header = _take_header(head, options, notes)
    body = _Body(header, head, source.reading.get("separator"), options.get("skip_lines"))
    for row in chain(body.head, rows):
        if body.add(row):
            yield Step(source.progress())
    body.finish(notes)
    if inner := [line for line in empty_lines if line > first_line]:
        notes.append(Note(f"Skipped {counted(len(inner), 'empty row')}, on {on_lines(inner)}.", lines=inner))
    reading = source.reading | {
        "header": header is not None,
        "skip_rows": first_line - 1,
        "skip_lines": body.skipped_lines(),
    }
    return Grid(_named_columns(header, body, notes), np.array(body.lines, dtype=np.intp), reading)


def _filled_rows(rows: Iterator[Row], unwanted: set[int], empty_lines: list[int]) -> Iterator[Row]:
    for row in rows:
        line, cells = row
        if line in unwanted:
            continue
        if cells and (cells[0].strip() or "".join(cells).strip()):
            yield row
        else:
            empty_lines.append(line)
            check_shape(len(empty_lines) // 4, 1)  # a sheet saved whole has a million, which must pass


def _without_titles(
    head: list[Row], prose_lines: frozenset[int], options: Options, notes: list[Note]
) -> list[Row]:
    if options.get("skip_rows") is not None:
        return head
    count, named = count_title_rows(head), options.named_columns()
    is_settled = options.get("header") is False or repeats_names(head[count][1], named)
    if not is_settled and (found := later_header(head[count:], prose_lines)):
        position, is_sure = found
        line, cells = head[count + position]
        if is_sure or repeats_names(cells, named):
            count += position
        else:
            sentence = (
                f"Line {line} ({all_quoted(filled(cells))}) could be the header, with a title above it."
            )
            notes.append(offer(sentence, f"Start at line {line}", lines=[line], skip_rows=line - 1))
    if not count:
        return head
    lines = [line for line, _ in head[:count]]
    sentence = f"Skipped {on_lines(lines)} as a title above the table ({quoted(filled(head[0][1])[0])})."
    notes.append(offer(sentence, f"Start at line {lines[0]}", lines=lines, skip_rows=lines[0] - 1))
    return head[count:]


def _take_header(head: list[Row], options: Options, notes: list[Note]) -> list[str] | None:
    """Remove the header from `head` and return it, if there is one."""
    line, cells = head[0]
    has_header = options.get("header")
    if has_header is None:
        has_header = repeats_names(cells, options.named_columns()) or names_columns(cells, head[1:])
        if has_header is False:
            sentence = f"Line {line} looks like data, not a header, so the columns are numbered."
            notes.append(offer(sentence, "Use it as the header", header=True))
        elif has_header is None or any(cell.isdigit() for cell in filled(cells)):
            sentence = f"Took line {line} as the header, though it could be data."
            notes.append(offer(sentence, "Read it as data", header=False))
    if has_header is False:
        return None
    del head[0]
    # R writes row numbers as a first column, but gives it no place in the header.
    are_numbered = (len(row) == len(cells) + 1 and row[0] == str(n) for n, (_, row) in enumerate(head, 1))
    return ["", *cells] if len(head) > 2 and all(are_numbered) and head[0][1][-1].strip() else cells


class _Body:
    """Collects the rows below the header into blocks, holding back the last few, which may be a footer."""

    def __init__(
        self, header: list[str] | None, head: list[Row], separator: str | None, unwanted: list[int] | None
    ) -> None:
        if not head:
            message = "The file has a header but no rows of data. If that is data, set header=False."
            raise ReadError(message, "Read it as data", header=False)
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
        if guess and header and len(head) > 2 and (what := describe_row_below_header(head[0][1], head[1:])):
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
        self.lines.extend(line for line, _ in rows)
        columns = zip_longest(*(cells for _, cells in rows), fillvalue="")
        blocks = [JOINT.join(column) for column in islice(columns, self.width)]
        self.used.update(position for position, block in enumerate(blocks) if block.strip(JOINT + " \t"))
        check_shape(len(self.lines), len(self.used))
        n_columns = max(self.used) + 1
        check_shape(len(self.lines) // 2, min(n_columns, MAX_COLUMNS))  # empty columns are not free either
        while len(self.columns) < n_columns:
            self.columns.append([JOINT * (size - 1) for size in self.block_sizes])
        for column, block in zip_longest(self.columns, blocks[:n_columns]):
            column.append(JOINT * (len(rows) - 1) if block is None else block)
        self.block_sizes.append(len(rows))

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


def _named_columns(header: list[str] | None, body: _Body, notes: list[Note]) -> dict[str, list[str]]:
    kept = sorted(body.used)
    if dropped := [position + 1 for position in range(body.width) if position not in body.used]:
        notes.append(Note(f"Left out the empty columns with no name, at position {listed(dropped)}."))
    written = [header[position] if header else "" for position in kept]
    names = column_names(written, header is not None, notes)
    return {name: body.columns[position] for name, position in zip(names, kept, strict=True)}
