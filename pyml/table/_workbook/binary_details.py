"""The details of a sheet, from the records of an .xls or .xlsb workbook.

The record types and their fields are those of Microsoft's specifications [MS-CFB], [MS-XLS] and [MS-XLSB].
"""

import re
import struct
from collections.abc import Iterator
from struct import unpack_from
from zipfile import ZipFile

from pyml._core.steps import Step, Work
from pyml.table._workbook.details import SheetDetails
from pyml.table._workbook.size_check import TAGS_PER_STEP
from pyml.table._workbook.xml_details import linked_part, part

_FORMULA, _END, _COLUMN, _SHEET, _BOOL_OR_ERROR, _ROW = 0x06, 0x0A, 0x7D, 0x85, 0x205, 0x208
_XLSB_ROW, _XLSB_ERRORS, _XLSB_COLUMN, _XLSB_SHEET = 0, (3, 11, 14), 60, 156
# A short cell stores no column, because it follows the cell before.
_XLSB_CELLS, _XLSB_SHORT_CELLS = range(1, 12), range(12, 19)
_PASSWORD = 0x2F
# Numbers and texts are most of the records, and have fixed sizes, so a pattern steps over them faster.
_PLAIN_CELLS = re.compile(rb"(?:\x03\x02\x0e\x00.{14}|(?:\x7e\x02|\xfd\x00)\x0a\x00.{10})++", re.DOTALL)
_SMALL_STREAM, _SMALL_SECTOR, _DIRECTORY_ENTRY = 4096, 64, 128


def is_encrypted_xls(data: bytes) -> bool:
    try:
        return any(kind == _PASSWORD for kind, _ in _xls_records(_workbook_stream(data), 0))
    except struct.error:
        return False  # calamine says how the file is damaged


def xls_details(data: bytes, position: int) -> Work[SheetDetails]:
    stream, details = _workbook_stream(data), SheetDetails()
    starts = [unpack_from("<I", stream, at)[0] for kind, at in _xls_records(stream, 0) if kind == _SHEET]
    for count, (kind, at) in enumerate(_xls_records(stream, starts[position]), 1):
        if count % TAGS_PER_STEP == 0:
            yield Step(0.0)
        if kind == _ROW and stream[at + 12] & 0x20:
            details.hidden_lines.add(unpack_from("<H", stream, at)[0] + 1)
        elif kind == _COLUMN and stream[at + 8] & 1:
            first, last = unpack_from("<HH", stream, at)
            details.hidden_columns.append(range(first, last + 1))
        elif (kind == _BOOL_OR_ERROR and stream[at + 7]) or (
            kind == _FORMULA and stream[at + 6] == 2 and stream[at + 12 : at + 14] == b"\xff\xff"
        ):
            row, column = unpack_from("<HH", stream, at)
            details.errors[column].append(row + 1)
    return details


def xlsb_details(archive: ZipFile, position: int) -> Work[SheetDetails]:
    workbook, details = part(archive, "workbook.bin"), SheetDetails()
    at = [at for kind, at in _xlsb_records(workbook) if kind == _XLSB_SHEET][position]
    link = workbook[at + 12 : at + 12 + 2 * unpack_from("<I", workbook, at + 8)[0]]
    sheet = linked_part(archive, "workbook.bin", link[::2])  # the id is ASCII, stored as UTF-16
    line, column = 0, -1
    for count, (kind, at) in enumerate(_xlsb_records(sheet), 1):
        if count % TAGS_PER_STEP == 0:
            yield Step(0.0)
        if kind == _XLSB_ROW:
            line, column = unpack_from("<I", sheet, at)[0] + 1, -1
            details.hidden_lines.update([line] if sheet[at + 11] & 0x10 else [])
        elif kind in _XLSB_CELLS or kind in _XLSB_SHORT_CELLS:
            column = unpack_from("<I", sheet, at)[0] if kind in _XLSB_CELLS else column + 1
            if kind in _XLSB_ERRORS:
                details.errors[column].append(line)
        elif kind == _XLSB_COLUMN and sheet[at + 16] & 1:
            first, last = unpack_from("<II", sheet, at)
            details.hidden_columns.append(range(first, last + 1))
    return details


def _xls_records(stream: bytes, at: int) -> Iterator[tuple[int, int]]:
    """Give the type of each record but plain cells, and where its fields start, up to the next end mark."""
    while at + 4 <= len(stream):
        if plain := _PLAIN_CELLS.match(stream, at):
            at = plain.end()
            continue
        kind, size = unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, at + 4
        at += 4 + size


def _xlsb_records(stream: bytes) -> Iterator[tuple[int, int]]:
    """Give the type of each record, and where its fields start."""
    at = 0
    while at < len(stream):
        kind, at = _variable_integer(stream, at)
        size, at = _variable_integer(stream, at)
        yield kind, at
        at += size


def _variable_integer(stream: bytes, at: int) -> tuple[int, int]:
    """Read up to four bytes of seven bits each, and return the number and the position after it."""
    number = 0
    for shift in (0, 7, 14, 21):
        number |= (stream[at] & 0x7F) << shift
        at += 1
        if stream[at - 1] < 0x80:
            break
    return number, at


def _workbook_stream(data: bytes) -> bytes:
    """Return the records of an .xls file, which is a small file system of chained sectors."""
    size = 4096 if unpack_from("<H", data, 30)[0] == 12 else 512
    directory_start, _, _, small_table_start, _, more = unpack_from("<6I", data, 48)
    sectors = data[size:]
    # The header lists the first 109 sectors of the allocation table. Further lists are chained.
    listed = list(unpack_from("<109I", data, 76))
    while more * size < len(sectors) and len(listed) * size < len(sectors):
        *further, more = unpack_from(f"<{size // 4}I", sectors, more * size)
        listed += further
    table = b"".join(sectors[number * size : (number + 1) * size] for number in listed)
    directory = _chain(sectors, size, table, directory_start)
    for at in range(0, len(directory), _DIRECTORY_ENTRY):
        if (
            directory[at : at + 64]
            .decode("utf-16-le", "replace")
            .lower()
            .startswith(("workbook\0", "book\0"))
        ):
            start, length = unpack_from("<II", directory, at + 116)
            if length >= _SMALL_STREAM:
                return _chain(sectors, size, table, start)[:length]
            small_sectors = _chain(sectors, size, table, unpack_from("<I", directory, 116)[0])
            small_table = _chain(sectors, size, table, small_table_start)
            return _chain(small_sectors, _SMALL_SECTOR, small_table, start)[:length]
    return b""


def _chain(sectors: bytes, size: int, table: bytes, number: int) -> bytes:
    """Join the sectors from `number` on. `table` holds the number of the one that follows each."""
    parts: list[bytes] = []
    # The count of parts stops a chain that runs in a circle.
    while 4 * number < len(table) and len(parts) * size < len(sectors):
        parts.append(sectors[number * size : (number + 1) * size])
        number = unpack_from("<I", table, 4 * number)[0]
    return b"".join(parts)
