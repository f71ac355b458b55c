"""The table inside a file's rows, with its cells still as they were written."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from pyml._core.steps import Step, Steps, Work
from pyml._core.wording import counted, listed
from pyml.table._cells.kinds import kind_of_cell
from pyml.table._grid import Grid
from pyml.table._layout.body import Body
from pyml.table._layout.header import (
    column_names,
    count_title_rows,
    names_columns,
    repeats_names,
    without_header_mark,
)
from pyml.table._layout.subheaders import count_survey_headers
from pyml.table._layout.titles import later_header
from pyml.table._limits import check_shape
from pyml.table._messages import Note, ReadError, all_quoted, offer, on_lines, quoted
from pyml.table._options import Options
from pyml.table._rows import Row, Source, filled

HEAD_ROWS = 120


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
    separator = source.reading.get("separator")
    row_names = _has_row_names(header, head, separator, options.get("row_names"), notes)
    body = Body(["", *header] if header and row_names else header, head, separator, options.get("skip_lines"))
    yield from _fill(body, rows, source)
    body.finish(notes)
    if inner := [line for line in empty_lines if line > first_line]:
        notes.append(Note(f"Skipped {counted(len(inner), 'empty row')}, on {on_lines(inner)}.", lines=inner))
    reading = source.reading | {
        "header": header is not None,
        "skip_rows": first_line - 1,
        "skip_lines": body.skipped_lines(),
    }
    reading |= {} if row_names is None else {"row_names": row_names}
    names = _names_by_position(body, notes)
    notes.extend(source.later_notes(names) if source.later_notes else [])
    blocks = {name: body.columns[position] for position, name in names.items()}
    return Grid(blocks, np.array(body.lines, dtype=np.intp), reading)


def _fill(body: Body, rows: Iterator[Row], source: Source) -> Steps:
    """Give the body its rows: a block at a time where they are regular, and else one by one."""
    for row in body.head:
        body.add(row)
    while (source.ahead and body.add_block(source.ahead)) or any(map(body.add, rows)):
        yield Step(source.progress())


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
    if options.get("skip_rows") is not None or (
        len(filled(head[0][1])) > 1 and count_survey_headers(head[1:])
    ):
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
        is_known = repeats_names(cells, options.named_columns()) or count_survey_headers(head[1:]) > 0
        has_header = is_known or names_columns(cells, head[1:])
        if has_header is False:
            sentence = f"Line {line} looks like data, not a header, so the columns are numbered."
            notes.append(offer(sentence, "Use it as the header", header=True))
        elif has_header is None or any(cell.isdigit() for cell in filled(cells)):
            sentence = f"Took line {line} as the header, though it could be data."
            notes.append(offer(sentence, "Read it as data", header=False))
    if has_header is False:
        return None
    del head[0]
    return cells


def _has_row_names(
    header: list[str] | None, head: list[Row], separator: str | None, given: bool | None, notes: list[Note]
) -> bool | None:
    """Tell whether the first column has no place in the header, as R writes row names. None if all fit."""
    rows = [cells for _, cells in head]
    if given is not None or not header or any(len(cells) != len(header) + 1 for cells in rows):
        return given
    names = [cells[0] for cells in rows]
    if len(set(names)) < max(2, len(names)) or not any(cells[-1].strip() for cells in rows):
        return None
    # A comma or a space may also stand inside a cell of every row, as in 1,5 or Ann Lee.
    is_sure = (
        separator not in (",", " ")
        or (len(names) > 2 and names == [str(number) for number in range(1, len(names) + 1)])
        or (
            separator == " "
            and not any(kind_of_cell(cell) == "label" for cells in rows for cell in cells[1:])
        )
    )
    problem = "The header has one name fewer than the rows have cells"
    if not is_sure:
        message = (
            f"{problem}: there are {len(header) + 1} cells on line {head[0][0]}. Check the separator "
            f"({separator!r}), and quote any cell that holds it."
        )
        label = "Read the first column as row names"
        raise ReadError(offer(message, label, row_names=True), label, row_names=True)
    sentence = f"{problem}, so the first column was read as row names."
    notes.append(offer(sentence, "Start the header at the first column", row_names=False))
    return True


def _names_by_position(body: Body, notes: list[Note]) -> dict[int, str]:
    header, kept = body.header, sorted(body.used)
    if dropped := [position + 1 for position in range(body.width) if position not in body.used]:
        notes.append(Note(f"Left out the empty columns with no name, at position {listed(dropped)}."))
    written = [header[position] if header else "" for position in kept]
    names = column_names(written, header is not None, notes)
    return dict(zip(kept, names, strict=True))
