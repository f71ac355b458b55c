"""How large a zipped workbook is once unpacked.

A few kilobytes can describe a sheet of billions of cells, and calamine allocates the whole rectangle at
once. So the sheets are measured from their XML first.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pyml._core.steps import Step, Work
from pyml.table._limits import MAX_CELLS, check_bytes

TAGS_PER_STEP = 50_000
_FILLED_EXCEL_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>"""
)
_ODS_TAG = re.compile(
    rb"<table:(table|table-row|table-column|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>"
)
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,18})""")


def checking_unpacked_size(data: bytes) -> Work[None]:
    for name, content in _sheet_parts(data):
        n_rows, n_columns = yield from (_ods_extent if name == "content.xml" else _excel_extent)(content)
        if n_rows * n_columns > MAX_CELLS:
            raise ValueError(
                f"A sheet reaches over {n_rows:,} rows and {n_columns:,} columns, more than the limit of "
                f"{MAX_CELLS:,} cells. Delete any stray cells far from the table, or keep only part of it."
            )


def _sheet_parts(data: bytes) -> Iterator[tuple[str, bytes]]:
    with _unzipping():
        archive = zipfile.ZipFile(io.BytesIO(data))
    with archive:
        if not any(name == "content.xml" or name.lower().startswith("xl/") for name in archive.namelist()):
            raise ValueError("The file is a zip archive, not an Excel or ODS workbook. Unpack it first.")
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        for part in archive.infolist():
            with _unzipping(), archive.open(part) as opened:
                # Reading to the stated size fails the checksum of a part that understates it.
                content = opened.read(part.file_size + 1)
            yield part.filename, content


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        OverflowError,
        RuntimeError,
        ValueError,
    ) as error:
        raise ValueError(f"The workbook is damaged or locked ({error}). Save it again.") from error


def _excel_extent(xml: bytes) -> Work[tuple[int, int]]:
    n_rows, letters = 0, set()
    for count, cell in enumerate(_FILLED_EXCEL_CELL.finditer(xml), 1):
        if count % TAGS_PER_STEP == 0:
            yield Step(0.0)
        letters.add(cell[1])
        n_rows = max(n_rows, int(cell[2]))
    return n_rows, max(map(column_number, letters), default=0)


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _ods_extent(xml: bytes) -> Work[tuple[int, int]]:
    """Return the rows of all sheets together, since all are loaded, and the columns of the widest."""
    heights: dict[int, int] = {}
    n_columns = 0
    for count, (sheet, _, lines, columns, attributes) in enumerate(ods_tags(xml), 1):
        if count % TAGS_PER_STEP == 0:
            yield Step(0.0)
        if b"value" in attributes or b"formula" in attributes:
            heights[sheet], n_columns = lines.stop - 1, max(n_columns, columns.stop)
    return sum(heights.values()), n_columns


def ods_tags(xml: bytes) -> Iterator[tuple[int, bytes, range, range, bytes]]:
    """Give each row, column and cell: its sheet, tag, the lines and columns it covers, and its attributes.

    Lines count from 1, and sheets and columns from 0.
    """
    sheet, lines, columns = -1, range(1), range(0)
    for tag in _ODS_TAG.finditer(xml):
        name, attributes = tag.groups()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if name == b"table":
            sheet, lines, columns = sheet + 1, range(1), range(0)
            continue
        if name == b"table-row":
            lines, columns = range(lines.stop, lines.stop + repeats), range(0)
        else:
            columns = range(columns.stop, columns.stop + repeats)
        yield sheet, name, lines, columns, attributes
