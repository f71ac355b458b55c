"""A sheet of an Excel or ODS workbook, as rows of cells."""

ZIP_START = b"PK\x03\x04"
WORKBOOK_STARTS = (ZIP_START, b"\xd0\xcf\x11\xe0")
