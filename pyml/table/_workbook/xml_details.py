"""The details of a sheet, from the XML of an .xlsx or .ods workbook."""

import re
from collections import defaultdict
from zipfile import ZipFile

from pyml._core.steps import Step, Work
from pyml.table._workbook.details import SheetDetails
from pyml.table._workbook.size_check import TAGS_PER_STEP, column_number, ods_tags

_SHEET_LINK = re.compile(rb"""<(?:\w+:)?sheet\s[^<>]*?:id=["']([^"'<>]*)["']""")
_RELATIONSHIP = re.compile(rb"<(?:\w+:)?Relationship\s[^<>]*>")
_TARGET = re.compile(rb"""Target=["'](?:/xl/)?([^"']*)""")
_NOT_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
_CELL = rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"'
_ERROR = re.compile(_CELL + rb'[^<>]* t="e"')
_FORMULA = re.compile(
    _CELL + rb"([^<>]*)><(?:\w+:)?f\b[^<>]*>(?:[^<>]*</(?:\w+:)?f>)?(?:<(?:\w+:)?v>([^<>]*))?"
)
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col)(\s[^<>]*?\bhidden="(?:1|true)"[^<>]*)>')
_POSITION = re.compile(rb'\s(r|min|max)="(\d{1,7})"')
_ODS_ERROR = b'value-type="error"'
_ODS_HIDDEN = re.compile(rb'visibility="(?:collapse|filter)"')


def xlsx_details(archive: ZipFile, position: int) -> Work[SheetDetails]:
    workbook = part(archive, "workbook.xml")
    links = _SHEET_LINK.findall(workbook)[position : position + 1]
    xml = b"".join(linked_part(archive, "workbook.xml", link) for link in links)
    details = SheetDetails()
    for letters, line in _ERROR.findall(xml) if b' t="e"' in xml else []:
        details.errors[column_number(letters) - 1].append(int(line))
    for tag, attributes in _HIDDEN.findall(xml) if b" hidden=" in xml else []:
        place = defaultdict(int, {name: int(value) for name, value in _POSITION.findall(attributes)})
        if tag == b"row":
            details.hidden_lines.add(place[b"r"])
        else:
            details.hidden_columns.append(range(place[b"min"] - 1, place[b"max"]))
    if b"f>" in xml:
        yield from _finding_uncalculated(xml, details, _NOT_CALCULATED.search(workbook) is not None)
    return details


def _finding_uncalculated(xml: bytes, details: SheetDetails, is_marked: bool) -> Work[None]:
    """Programs that write formulas without calculating them store no result, or store 0 and mark the file."""
    calculated = set()
    for count, formula in enumerate(_FORMULA.finditer(xml), 1):
        if count % TAGS_PER_STEP == 0:
            yield Step(0.0)
        letters, line, attributes, result = formula.groups()
        if not result and (is_marked or b't="str"' not in attributes):
            details.empty_formulas[column_number(letters) - 1].append(int(line))
        elif result == b"0" and is_marked:
            details.zero_formulas[column_number(letters) - 1].append(int(line))
        else:
            calculated.add(letters)
    for letters in calculated:
        details.zero_formulas.pop(column_number(letters) - 1, None)


def ods_details(archive: ZipFile, position: int) -> Work[SheetDetails]:
    xml, details = archive.read("content.xml"), SheetDetails()
    if _ODS_ERROR not in xml and b":formula=" not in xml and not _ODS_HIDDEN.search(xml):
        return details
    hidden_lines: list[range] = []
    for count, (sheet, name, lines, columns, attributes) in enumerate(ods_tags(xml), 1):
        if count % TAGS_PER_STEP == 0:
            yield Step(0.0)
        if sheet != position:
            continue
        if name == b"table-row":
            hidden_lines = [lines] if _ODS_HIDDEN.search(attributes) else []
        elif name == b"table-column":
            details.hidden_columns += [columns] if _ODS_HIDDEN.search(attributes) else []
        elif b"value" in attributes or b"formula" in attributes:
            # Only filled cells count: the size check has bounded how often they repeat.
            details.hidden_lines.update(*hidden_lines)
            if _ODS_ERROR in attributes or b"value" not in attributes:
                cells = details.errors if _ODS_ERROR in attributes else details.empty_formulas
                for column in columns:
                    cells[column].extend(lines)
    return details


def part(archive: ZipFile, name: str) -> bytes:
    return archive.read(f"xl/{name}") if f"xl/{name}" in archive.namelist() else b""


def linked_part(archive: ZipFile, owner: str, link: bytes) -> bytes:
    """Return the part of an Excel workbook that the part `owner` refers to by the id `link`."""
    for relationship in _RELATIONSHIP.findall(part(archive, f"_rels/{owner}.rels")):
        if b'Id="%s"' % link in relationship.replace(b"'", b'"') and (target := _TARGET.search(relationship)):
            return part(archive, target[1].decode(errors="replace"))
    return b""
