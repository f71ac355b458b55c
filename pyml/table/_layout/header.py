"""Where a table starts, whether its first row names the columns, and what they are called."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from statistics import median_high, mode

from pyml.table._cells.kinds import kind_of_cell
from pyml.table._cells.labels import label_key, tidy
from pyml.table._cells.numbers import as_number
from pyml.table._messages import Note, all_quoted, quoted
from pyml.table._rows import Row, filled

MOST_TITLE_ROWS = 50
ROWS_COMPARED = 20
COLUMNS_COMPARED = 100
USUAL_NAME = re.compile(r"name|id|country|region|state|city|item|product|category|student|player", re.I)


def usual_kinds(rows: list[Row]) -> list[str]:
    """Return the kind of most of the cells in each of the first columns, as `kind_of_cell` names it."""
    kinds = []
    for cells in _columns(rows):
        counts = Counter(kind for kind in map(kind_of_cell, cells) if kind != "gap")
        kinds.append(max(sorted(counts, reverse=True), key=counts.__getitem__, default="gap"))
    return kinds


def count_title_rows(head: list[Row]) -> int:
    """Count the rows above the table: those that are narrower than it, comments, or set apart from it."""
    widths = [len(filled(cells)) for _, cells in head]
    usual = median_high(widths[len(widths) // 3 :])
    usual_length = mode(len(cells) for _, cells in head)
    start = 0
    for position, (line, cells) in enumerate(head[: MOST_TITLE_ROWS + 1]):
        if position == 0 or widths[position] < usual or position == len(head) - 1:
            continue
        above = head[start:position]
        is_set_apart = line > above[-1][0] + 1
        is_ragged = widths[position] > usual_length == len(above[0][1]) == widths[start] > 1
        is_wider = widths[position] > max(widths[start:position]) and not is_ragged
        are_comments = all(row[0].startswith("#") for _, row in above)
        if not (is_wider or are_comments or (is_set_apart and position <= 5)):
            continue
        is_far_wider = is_wider and (is_set_apart or widths[position] >= 2 * max(widths[start:position]))
        verdict = names_columns(cells, head[position + 1 :])
        holds_data = len(above) > 1 and not is_wider and names_columns(above[0][1], above[1:])
        if (verdict or (verdict is None and is_far_wider)) and (are_comments or not holds_data):
            start = position
    while start < len(head) - 1 and usual > 1 and _is_lone_title(head[start][1], head[start + 1][1]):
        start += 1
    return start


def without_header_mark(head: list[Row]) -> list[Row]:
    """Drop the lone # that NumPy and gnuplot write before the names of columns between spaces."""
    last = next((position for position, (_, cells) in enumerate(head) if cells[0][:1] != "#"), 0) - 1
    line, (mark, *names) = head[last]
    if last < 0 or mark != "#" or len(names) != len(head[last + 1][1]):
        return head
    if not names_columns(names, head[last + 1 :]) or names_columns(head[last + 1][1], head[last + 2 :]):
        return head
    return [*head[:last], (line, names), *head[last + 1 :]]


def _is_lone_title(cells: list[str], below: list[str]) -> bool:
    """Tell a title from the header ',value' and from a first row with gaps."""
    if cells[0].startswith("#") and len(cells) != len(below):
        return True
    if len(filled(cells)) != 1 or kind_of_cell(cells[0]) != "label":
        return False
    return len(cells) == 1 or len(filled(below)) != 2 or len(cells) != len(below)


def names_columns(cells: list[str], below: list[Row]) -> bool | None:
    """Tell whether a row is a header, by how it differs from the rows below. None means no evidence."""
    pairs = zip(cells, usual_kinds(below), _columns(below), strict=False)
    unlike, alike, n_recurring, n_new = 0, [], 0, 0
    for cell, usual, column in pairs:
        own = kind_of_cell(cell)
        if own == "gap" or usual == "gap":
            continue
        if usual == "label":
            n_recurring += cell in column
            n_new += cell not in column and 2 * len(set(column)) <= len(column)
        elif own == usual:
            alike.append((cell, column))
        else:
            unlike += 1
    if unlike and unlike >= len(alike):
        return True
    if alike:
        has_other_sign = unlike > 0 or n_new > 0 or _is_corner_name(cells[0].strip(), below)
        return not n_recurring and _are_numbered_names(alike, has_other_sign)
    if not below:
        return all(kind_of_cell(cell) in ("label", "gap") for cell in cells)
    return False if n_recurring > n_new and 2 * n_recurring >= len(cells[:COLUMNS_COMPARED]) else None


def _is_corner_name(cell: str, below: list[Row]) -> bool:
    """Tell whether a first cell is blank, a usual column name, or in lower case above proper nouns."""
    is_above_nouns = cell.islower() and all(row[0][:1].isupper() for _, row in below[:ROWS_COMPARED])
    return not cell or is_above_nouns or USUAL_NAME.fullmatch(cell) is not None


def _are_numbered_names(alike: list[tuple[str, list[str]]], has_other_sign: bool) -> bool:
    """Tell whether numbers head their columns, as years, wavelengths or positions do."""
    numbers = [number for cell, _ in alike if (number := as_number(cell.strip(), ".")) is not None]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if len(numbers) < len(alike) or not all(number.is_integer() for number in numbers):
        return False
    below = [cell.strip() for _, column in alike for cell in column if cell.strip()]
    if all(1800 <= number <= 2100 for number in numbers) and 0 not in steps:
        years_below = sum(1800 <= (as_number(cell, ".") or 0) <= 2100 for cell in below)
        return 2 * years_below < len(below) and (len(numbers) > 1 or has_other_sign)
    if len(steps) != 1 or min(steps) <= 0 or len(numbers) < 3:
        return False
    return has_other_sign or (numbers[0] == 0 and steps == {1} and not all(map(str.isdigit, below)))


def _columns(rows: list[Row]) -> list[list[str]]:
    compared = (cells[:COLUMNS_COMPARED] for _, cells in rows[:ROWS_COMPARED])
    return [list(column) for column in zip_longest(*compared, fillvalue="")]


def repeats_names(cells: list[str], wanted: set[str]) -> bool:
    """Tell whether a row holds the names of the columns that overrides speak of."""
    return bool(wanted) and wanted <= set(map(label_key, cells))


def column_names(header: list[str], has_header: bool, notes: list[Note]) -> list[str]:
    """Return a distinct name for every column."""
    written = [tidy(cell) for cell in header]
    taken, names, copies = set(written), [], Counter[str]()
    for position, name in enumerate(written, 1):
        stem = name or f"column_{position}"
        copies[stem] += 1
        unique = stem
        if copies[stem] > 1 or (not name and stem in taken):
            while (unique := f"{stem}_{max(copies[stem], 2)}") in taken:
                copies[stem] += 1
            if name:
                notes.append(Note(f"Renamed another column called {quoted(name)} to {unique!r}.", unique))
        taken.add(unique)
        names.append(unique)
    if has_header and (unnamed := [name for name, cell in zip(names, written, strict=True) if not cell]):
        notes.append(Note(f"Named the columns that have no name {all_quoted(unnamed)}."))
    return names
