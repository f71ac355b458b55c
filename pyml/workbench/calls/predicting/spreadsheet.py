"""A file's rows with their predictions, as CSV in which no cell can become a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice

from pyml._core.steps import Step, Steps
from pyml._core.types import Array
from pyml.table._grid import Grid

_BLOCK_CELLS = 50_000
_SIGNS = "-=+@＝＋－＠"
# Where the list separator is a semicolon or a tab, a spreadsheet starts a new cell after one.
_FORMULA_START = re.compile(rf"""^(?=[\t\r]|\s*[{_SIGNS}])|(?<=[;\t])(?="*[{_SIGNS}])""")
# An amount has no bracket, operator or cell address, so it can neither call nor read anything.
_CURRENCY = r"(?:[A-Z]{0,2}[$¢-¥₠-⃀]|[A-Z]{3}(?= ))"
_DIGITS = r"[.,]?[0-9](?:[0-9.,'’]|[ \xa0\u202f](?=[0-9]))*(?:[eE][-+]?[0-9]+)?"
_UNIT = rf"(?:{_CURRENCY}|[%‰]|°?[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,3}})?\.?|°)"
_SIGNED_AMOUNT = re.compile(rf" *[-+] ?(?:{_CURRENCY}[ \xa0]?)?{_DIGITS}(?:[ \xa0\u202f]?{_UNIT})? *")


def as_inert(cell: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run. An amount such as -$5 stays as it is."""
    return cell if cell == "-" or _SIGNED_AMOUNT.fullmatch(cell) else _FORMULA_START.sub("'", cell)


def header_for(grid: Grid, outputs: Mapping[str, Array]) -> list[str]:
    """Name the file's columns and then the new ones. An old `prediction` becomes `old_prediction`."""
    taken, names = {*grid.columns, *outputs}, []
    for name in grid.columns:
        if name in outputs:
            while name in taken:
                name = f"old_{name}"
            taken.add(name)
        names.append(name)
    return [*names, *outputs]


def writing_csv(grid: Grid, outputs: Mapping[str, Array], write: Callable[[str], object]) -> Steps:
    """Hand the text to `write`, a block of rows at a time."""
    header, n_rows = header_for(grid, outputs), len(grid.lines)
    size = max(1, _BLOCK_CELLS // len(header))
    write(_as_csv(iter([header])))
    originals = grid.rows()
    for start in range(0, n_rows, size):
        answers = zip(
            *(map(str, own[start : start + size].tolist()) for own in outputs.values()), strict=True
        )
        write(_as_csv(list(chain(*parts)) for parts in zip(islice(originals, size), answers, strict=True)))
        yield Step(start / n_rows)


def _as_csv(rows: Iterator[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_inert, cells) for cells in rows)
    return text.getvalue()
