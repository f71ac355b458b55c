"""A file's rows with their predictions, as CSV in which no cell can become a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, Protocol

from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Indices

_BLOCK_CELLS = 50_000
_BLOCK_ROWS = 2_000
_SIGNS = "-=+@＝＋－＠"
# Where the list separator is a semicolon or a tab, a spreadsheet starts a new cell after one.
_FORMULA_START = re.compile(rf"""^(?=[\t\r]|\s*[{_SIGNS}])|(?<=[;\t])(?="*[{_SIGNS}])""")
# An amount has no bracket, operator or cell address, so it can neither call nor read anything.
_CURRENCY = r"(?:[A-Z]{0,2}[$¢-¥₠-⃀]|[A-Z]{3}(?= ))"
_DIGITS = r"[.,]?[0-9](?:[0-9.,'’]|[ \xa0\u202f](?=[0-9]))*(?:[eE][-+]?[0-9]+)?"
_UNIT = rf"(?:{_CURRENCY}|[%‰]|°?[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,3}})?\.?|°)"
_SIGNED_AMOUNT = re.compile(rf" *[-+] ?(?:{_CURRENCY}[ \xa0]?)?{_DIGITS}(?:[ \xa0\u202f]?{_UNIT})? *")


class Cells(Protocol):
    """A table as text, such as a file's `Grid`."""

    @property
    def columns(self) -> list[str]: ...

    def rows(self) -> Iterator[tuple[str, ...]]: ...


def as_inert(cell: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run. An amount such as -$5 stays as it is."""
    return cell if cell == "-" or _SIGNED_AMOUNT.fullmatch(cell) else _FORMULA_START.sub("'", cell)


def header_for(grid: Cells, outputs: Mapping[str, Array]) -> list[str]:
    """Name the file's columns and then the new ones. An old `prediction` becomes `old_prediction`."""
    taken, names = {*grid.columns, *outputs}, []
    for name in grid.columns:
        if name in outputs:
            while name in taken:
                name = f"old_{name}"
            taken.add(name)
        names.append(name)
    return [*names, *outputs]


def writing_csv(
    grid: Cells, outputs: Mapping[str, Array], write: Callable[[str], object], order: Indices | None = None
) -> Steps:
    """Hand the text to `write`, a block of rows at a time: in the file's order, or in this `order`."""
    header, n_rows = header_for(grid, outputs), len(next(iter(outputs.values())))
    size = max(1, _BLOCK_CELLS // len(header))
    write(as_csv(iter([header])))
    originals = grid.rows()
    if order is not None:
        originals = iter((yield from rows_at(grid, order)))
        outputs = {name: values[order] for name, values in outputs.items()}
    for start in range(0, n_rows, size):
        answers = zip(
            *(map(_as_text, own[start : start + size].tolist()) for own in outputs.values()), strict=True
        )
        write(as_csv(list(chain(*parts)) for parts in zip(islice(originals, size), answers, strict=True)))
        yield Step(start / n_rows)


def for_download(writing: Callable[[Callable[[str], object]], Steps]) -> Work[bytes]:
    """Return the file that `writing` hands over in parts."""
    blocks: list[bytes] = []
    yield from writing(lambda text: blocks.append(text.encode()))
    # Without a byte-order mark, Excel garbles accents.
    mark = b"" if all(block.isascii() for block in blocks) else "\ufeff".encode()
    return b"".join([mark, *blocks])


def _as_text(value: object) -> str:
    return "" if value is None else str(value)


def rows_at(grid: Cells, positions: Indices) -> Work[list[Any]]:
    """Return some rows' cells. A grid can only be read from its start."""
    found: dict[int, Any] = dict.fromkeys(positions.tolist())
    for position, cells in enumerate(islice(grid.rows(), max(found, default=-1) + 1)):
        if position in found:
            found[position] = cells
        if position % _BLOCK_ROWS == 0:
            yield Step(0.0)
    return list(found.values())


def as_csv(rows: Iterator[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_inert, cells) for cells in rows)
    return text.getvalue()
