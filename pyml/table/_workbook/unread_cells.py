"""A sheet's errors and uncalculated formulas, which calamine hands on as if the cells were empty."""

import io
import re
import zipfile
from collections.abc import Iterator

from pyml._core.wording import listed
from pyml.table._messages import Note, on_lines
from pyml.table._workbook.size_check import ods_cells

_SHEET_LINK = re.compile(rb"""<(?:\w+:)?sheet\s[^<>]*?:id=(["'][^"'<>]*["'])""")
_RELATIONSHIP = re.compile(rb"<(?:\w+:)?Relationship\s[^<>]*>")
_TARGET = re.compile(rb"""Target=["'](?:/xl/)?([^"']*)""")
_PLACE = rb"""<c r="([A-Z]{1,3})(\d{1,7})\""""
_ERROR = re.compile(_PLACE + rb'[^<>]* t="e"')
_UNCALCULATED = re.compile(
    _PLACE + rb'(?![^<>]* t="str")[^<>]*><f\b[^<>]*>(?:[^<>]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ODS_ERROR = b'value-type="error"'


def notes_on_failed_cells(data: bytes, position: int) -> Iterator[Note]:
    """Name such cells on the sheet at `position` of a zipped workbook."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        is_ods = "content.xml" in archive.namelist()
        xml = archive.read("content.xml") if is_ods else _excel_sheet(archive, position)
    if is_ods and _ODS_ERROR in xml:
        rows = {row for sheet, row, _, tag in ods_cells(xml) if sheet == position and _ODS_ERROR in tag}
        if lines := sorted(rows):
            yield Note(f"Left a gap for each spreadsheet error, on {on_lines(lines)}.", lines=lines)
    for pattern, sign, what, advice in (
        (_ERROR, b' t="e"', "spreadsheet error", ""),
        (_UNCALCULATED, b"</f>", "formula with no result", " Open and save the workbook to calculate them."),
    ):
        if sign in xml and (cells := pattern.findall(xml)):
            places = listed([(letters + row).decode() for letters, row in cells])
            lines = sorted({int(row) for _, row in cells})
            yield Note(f"Left a gap for each {what}, in {places}.{advice}", lines=lines)


def _excel_sheet(archive: zipfile.ZipFile, position: int) -> bytes:
    """Return a sheet's XML, or nothing for a binary workbook, which has none."""

    def part(name: str) -> bytes:
        return archive.read(f"xl/{name}") if f"xl/{name}" in archive.namelist() else b""

    for link in _SHEET_LINK.findall(part("workbook.xml"))[position : position + 1]:
        for relationship in _RELATIONSHIP.findall(part("_rels/workbook.xml.rels")):
            if b"Id=" + link in relationship and (target := _TARGET.search(relationship)):
                return part(target[1].decode(errors="replace"))
    return b""
