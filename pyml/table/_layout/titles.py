"""Titles that split into as many cells as the table has, as `Sales, 2024` does above `month,amount`."""

import re
from collections.abc import Container

from pyml.table._cells.kinds import kind_of_cell
from pyml.table._cells.numbers import MEASURE
from pyml.table._layout.header import ROWS_COMPARED, USUAL_NAME, names_columns, usual_kinds
from pyml.table._rows import Row, extent, filled

MOST_ROWS = 5
_YEAR = re.compile(r"(?:19|20)\d\d")
_NAME = re.compile(r"[\W_]*[^\W\d_]")


def later_header(head: list[Row], prose_lines: Container[int]) -> tuple[int, bool] | None:
    """Find a row below the first that could be the header. Return its position, and whether it must be.

    Such a row may also give units, or be data with a word in it, so the rows above need a sign of a title.
    """
    for position in range(1, min(MOST_ROWS + 1, len(head) - 1)):
        (line, cells), above, below = head[position], head[:position], head[position + 1 :][:ROWS_COMPARED]
        is_prose = [own in prose_lines and line not in prose_lines for own, _ in above]
        is_dated = any(_is_dated(row, below) for _, row in above)
        if is_dated and position == 1 and _is_header_above_data(above[0][1], cells):
            return (
                (position, False) if _could_be_names(cells, below) and names_columns(cells, below) else None
            )
        if is_prose[-1] and is_dated and _is_dated(cells, below) and names_columns(cells, below):
            return position, True  # as above month,2023
        if not _could_be_names(cells, below):
            continue
        kinds = usual_kinds(below)
        holds_data = (
            not prose and list(map(kind_of_cell, row[: len(kinds)])) == kinds
            for prose, (_, row) in zip(is_prose[1:], above[1:], strict=True)
        )
        if any(holds_data):
            return None
        if verdict := names_columns(cells, below):
            is_captioned = any(row[0].rstrip().endswith(":") for _, row in above)
            is_overlong = extent(above[0][1]) > max(len(row) for _, row in head[position:])
            return position, any(is_prose) or is_dated or is_captioned or is_overlong
        # Where all cells are words, the names do not stand out, and one sign is too little.
        if verdict is None and is_prose[-1] and set(kinds) <= {"label", "gap"}:
            return position, is_dated
    return None


def _is_header_above_data(first: list[str], second: list[str]) -> bool:
    """Tell `name,2024` above `Ann,absent` from `Sales,2024` above `month,amount`, which has the same shape.

    The names in one header are capitalised alike, and a title does not start in lower case.
    """
    top, names = first[0].strip(), filled(second)
    if any(map(USUAL_NAME.fullmatch, names)):
        return False
    has_proper_noun = names[0].istitle() and (top.islower() or all(map(str.islower, names[1:] or [""])))
    return has_proper_noun or USUAL_NAME.fullmatch(top) is not None


def _could_be_names(cells: list[str], below: list[Row]) -> bool:
    """Tell whether a row has a word of its own for each column, and not just units above the numbers."""
    names = filled(cells)
    if len(set(names)) < max(2, len(names), *(len(filled(row)) for _, row in below)):
        return False
    if not all(_NAME.match(name) and kind_of_cell(name) == "label" for name in names):
        return False
    if any(name == cell for _, row in below for name, cell in zip(cells, row, strict=False) if name):
        return False
    over_numbers = [name for name, kind in zip(cells, usual_kinds(below), strict=False) if kind == "number"]
    return not over_numbers or not all(MEASURE.fullmatch(name.strip()) for name in over_numbers)


def _is_dated(cells: list[str], below: list[Row]) -> bool:
    """Tell whether a row has one year or date, above a column of other things. Several would be names."""
    dated = [place for place, cell in enumerate(cells) if _is_year_or_date(cell)]
    if len(dated) != 1:
        return False
    column = [row[dated[0]] for _, row in below if len(row) > dated[0]]
    return 2 * sum(map(_is_year_or_date, column)) <= len(column)


def _is_year_or_date(cell: str) -> bool:
    return _YEAR.fullmatch(cell.strip()) is not None or kind_of_cell(cell) == "date"
