"""Which separator and quote a text file uses, judged from its first lines.

`csv.Sniffer` is no help here: decimal commas and title rows mislead it, and it knows no runs of spaces.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from pyml.table._cells.kinds import kind_of_cell
from pyml.table._cells.numbers import is_number
from pyml.table._limits import MAX_COLUMNS

# On a tie the earlier wins, because it is the less likely to stand inside a cell.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas"}
_IN_SINGLE_QUOTES = re.compile(r"(?:^|[,;\t|] ?)'[^']*'(?:[,;\t|]|$)|^(?:'[^']*' +|[-\d.]+ +)+'[^']*'")
_DOUBLE_QUOTED = re.compile(r'"[^"]*"')
_WRAPPED = re.compile(r'"((?:[^"]|"")*+)"\s*')


def reader(
    lines: Iterable[str], separator: str, quote: str, *, strict: bool = False, escape: str = ""
) -> Iterator[list[str]]:
    """Split lines into cells. The separator ' ' is any run of spaces and tabs, and '' splits nothing."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" * line.endswith("\n") for line in lines)
    if escape:
        # `csv` drops every backslash, but one that escapes nothing is text, as in C:\data.
        lone = re.compile(rf"(\\[\\{re.escape(quote + separator)}])|\\")
        lines = (lone.sub(lambda found: found[1] or r"\\", line) for line in lines)
    return csv.reader(
        lines,
        delimiter=separator or "\x1f",
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        escapechar=escape if escape not in ("", separator) else None,
        skipinitialspace=True,
        strict=strict,
    )


def guess_quote(sample: list[str]) -> str:
    lines = [line[:2000] for line in sample if line.strip()]
    single = sum(_IN_SINGLE_QUOTES.search(line) is not None for line in lines)
    return "'" if single > sum('"' in line for line in lines) and 4 * single >= len(lines) else '"'


def uses_backslashes(lines: list[str], quote: str) -> bool:
    r"""Tell whether more lines are well formed if \" is a quote inside a cell than if it ends the cell."""

    def n_well_formed(inside: str) -> int:
        cell = rf"(?<![^,;|\s]){quote}(?:{inside}|{quote}{quote})*+{quote}(?![^,;|\s])"
        pattern = re.compile(rf"(?:[^{quote}]++|{cell})*+")
        return sum(pattern.fullmatch(line) is not None for line in lines)

    return n_well_formed(rf"[^{quote}\\]++|\\.") > n_well_formed(f"[^{quote}]++")


def are_wrapped_rows(sample: list[str]) -> bool:
    """Tell whether each row is quoted whole, as when a spreadsheet opened it as one column and saved it."""
    lines = [line for line in sample if line.strip()]
    if len(lines) < 2 or not all(map(_WRAPPED.fullmatch, lines)):
        return False
    rows = list(map(unwrapped_row, lines))
    tables = (_split(rows, separator, '"') for separator in SEPARATORS)
    # Without names above numbers, this may be one column of "Lee, Ann" or of "1,5".
    return any(
        _evenness(table) == 1
        and "number" in set(map(kind_of_cell, table[-1])) - set(map(kind_of_cell, table[0]))
        for table in tables
    )


def unwrapped_row(line: str) -> str:
    return inside[1].replace('""', '"') + "\n" if (inside := _WRAPPED.fullmatch(line)) else line


def guess_separator(sample: list[str], quote: str) -> str:
    """Return the separator that splits the most lines into the same number of cells."""
    lines = [line for line in sample if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    tables = {separator: _split(lines, separator, quote) for separator in [*SEPARATORS, " "]}
    evenness = {separator: _evenness(rows) for separator, rows in tables.items()}
    if _is_one_column_of_numbers(lines):
        return ""
    best = max(SEPARATORS, key=evenness.__getitem__)
    if evenness[best] and evenness[" "] >= evenness[best] and _holds_runs_of_numbers(tables[best]):
        return " " if _splits_at_spaces(tables[" "], lines) else best
    if evenness[best] >= 0.5 or (evenness[best] and evenness[best] >= evenness[" "]):
        return best
    if evenness[" "] > 0.6 and _splits_at_spaces(tables[" "], lines):
        return " "
    return best if evenness[best] else ""


def _split(lines: list[str], separator: str, quote: str) -> list[list[str]]:
    try:
        rows = list(reader(lines, separator, quote, strict=True))
    except csv.Error:
        # The sample may end inside a quoted cell, or hold a stray quote: trust the fuller reading.
        whole = list(reader(lines, separator, quote))
        by_line = [next(reader([line], separator, quote), []) for line in lines]
        rows = max(by_line, whole, key=_evenness)
    return [cells[: MAX_COLUMNS + 1] for cells in rows]


def _evenness(rows: list[list[str]]) -> float:
    """Return the share of rows that have the most usual width, or 0 if most rows are not split at all."""
    split = [position for position, cells in enumerate(rows) if len(cells) > 1]
    if not split or len(split) < 0.3 * len(rows) or len(split) < 0.6 * (split[-1] - split[0] + 1):
        return 0.0
    if len(split) == 1 and len(rows) > 1 and split != [0]:
        return 0.0
    return max(Counter(len(rows[position]) for position in split).values()) / len(rows)


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    """Tell a name above 1,5 and 2,25 from two columns."""
    if len(lines) < 2 or any(separator in lines[0] for separator in SEPARATORS):
        return False
    cells = [line.strip() for line in lines[1:]]
    has_two_names = len(lines[0].split()) > 1 and all(" " in cell for cell in cells)
    return not has_two_names and all(kind_of_cell(cell) in ("number", "gap") for cell in cells)


def _holds_runs_of_numbers(rows: list[list[str]]) -> bool:
    """Tell whether most rows still have a cell like '18.0  8  307.0', which spaces would split further."""

    def is_run(cell: str) -> bool:
        return len(parts := cell.split()) > 1 and not is_number(cell.strip()) and all(map(is_number, parts))

    return 2 * sum(any(map(is_run, cells)) for cells in rows[-10:]) > len(rows[-10:])


def _splits_at_spaces(rows: list[list[str]], lines: list[str]) -> bool:
    """Tell columns between spaces from a single column of names, dates or sentences."""
    if len(rows[0]) == 1 and any(kind_of_cell(cell) != "label" for cell in rows[1]):
        return False
    unquoted = [_DOUBLE_QUOTED.sub("", line).split()[:50] for line in lines[-10:]]
    if all(any(re.search("[,;|]", word) and not is_number(word) for word in words) for words in unquoted):
        return False
    has_numbers = any(kind_of_cell(cell) == "number" for cells in rows[-10:] for cell in cells[:50])
    return has_numbers or _evenness(rows) == 1 or (_evenness(rows) > 0.9 and len(rows[-1]) > 2)
