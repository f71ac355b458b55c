"""Reading small tables in tests, and writing workbooks with the standard library alone."""

import io
import zipfile
from xml.sax.saxutils import escape

from pyml import read_table

_OFFICE = "http://schemas.openxmlformats.org"
_RELATION = f"{_OFFICE}/officeDocument/2006/relationships"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def read(text, **overrides):
    return read_table(text.encode(), **overrides)


def column(cells, name="v", **overrides):
    return read(f"{name}\trow\n" + "".join(f"{cell}\t1\n" for cell in cells), **overrides)


def values(table, name):
    """Return a column as a list with None for gaps, and dates as ISO text without a time of midnight."""
    if table.kinds[name] == "date":
        return [day and day.isoformat().removesuffix("T00:00:00") for day in table[name].tolist()]
    return [cell if cell == cell else None for cell in table[name].tolist()]


def contents(table):
    return {name: values(table, name) for name in table}


def note_with(table, words):
    (note,) = (note for note in table.notes if words in note)
    return note


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def xlsx(sheets):
    """Return a workbook of {name: rows}. In place of rows, a sheet may be given as the XML of its rows."""
    numbered = list(enumerate(sheets, 1))
    main = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
    listed = "".join(f'<sheet name="{escape(name)}" sheetId="{n}" r:id="r{n}"/>' for n, name in numbered)
    parts = {
        "_rels/.rels": _relationships([("r0", "officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relationships(
            (f"r{n}", "worksheet", f"worksheets/sheet{n}.xml") for n, _ in numbered
        ),
    }
    for n, name in numbered:
        rows = sheets[name] if isinstance(sheets[name], str) else _excel_rows(sheets[name])
        parts[f"xl/worksheets/sheet{n}.xml"] = f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
    return zipped(parts)


def _relationships(links):
    inside = "".join(
        f'<Relationship Id="{key}" Type="{_RELATION}/{kind}" Target="{path}"/>' for key, kind, path in links
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{inside}</Relationships>'


def _excel_rows(rows):
    def cell(place, value):
        if isinstance(value, str) and value.startswith("#"):
            return f'<c r="{place}" t="e"><v>{value}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    return "".join(
        f'<row r="{line}">' + "".join(cell(f"{chr(65 + i)}{line}", v) for i, v in enumerate(row)) + "</row>"
        for line, row in enumerate(rows, 1)
    )


def ods(sheets):
    """Like `xlsx`, in the OpenDocument format."""
    tables = "".join(
        f'<table:table table:name="{escape(name)}">{rows if isinstance(rows, str) else _ods_rows(rows)}'
        "</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text", "calcext"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def _ods_rows(rows):
    def cell(value):
        if isinstance(value, str):
            error = ' office:string-value="" calcext:value-type="error"' if value.startswith("#") else ""
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string"{error}>{text}</table:table-cell>'
        number = "" if value is None else f' office:value-type="float" office:value="{value}"'
        return f"<table:table-cell{number}/>"

    return "".join(f"<table:table-row>{''.join(map(cell, row or [None]))}</table:table-row>" for row in rows)
