"""A sheet of an Excel or ODS workbook as rows of cells."""

import io
import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from pyml._core.steps import Step, Work
from pyml._core.wording import counted
from pyml.table._grid import DECIMAL_POINT
from pyml.table._limits import check_shape
from pyml.table._messages import ExcelSupportError, Note, all_quoted, offer, offering_sheets, on_lines
from pyml.table._options import Options
from pyml.table._rows import Row, Source
from pyml.table._workbook import ZIP_START
from pyml.table._workbook.binary_details import is_encrypted_xls, xls_details, xlsb_details
from pyml.table._workbook.details import SheetDetails
from pyml.table._workbook.size_check import checking_unpacked_size
from pyml.table._workbook.xml_details import ods_details, xlsx_details

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_LOCKED = "The workbook is locked by a password. Save a copy without one."
# Excel wraps a workbook that it encrypts in a stream of this name.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def open_workbook(data: bytes, options: Options, notes: list[Note]) -> Work[Source]:
    options.refuse(["encoding", "separator", "quote", "escape"], "the file is a workbook, not text")
    if data.startswith(ZIP_START):
        yield from checking_unpacked_size(data)
    if _is_locked(data):
        raise ValueError(_LOCKED)
    try:
        from python_calamine import CalamineWorkbook
    except ImportError as error:
        raise ExcelSupportError(
            "Reading a workbook needs python-calamine. Install it (it is pyml's excel extra), "
            "or save the sheet as CSV."
        ) from error
    with _explained(), CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        names = workbook.sheet_names
        with offering_sheets(names):
            sheet = _chosen_sheet(workbook, options.get("sheet"))
            if sheet.end is None:
                raise ValueError(f"The sheet {sheet.name!r} is empty. The sheets are {all_quoted(names)}.")
            # The exact check follows, without titles and margins.
            check_shape(sheet.height // 2, sheet.width // 2)
    yield Step(0.0)
    if options.get("sheet") is None and (others := [name for name in names if name != sheet.name]):
        sentence = f"Read the sheet {sheet.name!r}. The workbook also has {all_quoted(others)}."
        notes.append(offer(sentence, f"Read {others[0]!r}", sheet=others[0]))
    if merged := sorted(
        {top + 1 for (top, _), (bottom, _) in sheet.merged_cell_ranges or [] if bottom > top}
    ):
        sentence = f"Cells merged down from {on_lines(merged)} give a value to their first row only."
        notes.append(Note(f"{sentence} Unmerge and fill them to avoid gaps.", lines=merged))
    with _explained():
        details = yield from _details(data, names.index(sheet.name))
    return _source(sheet, details, {"sheet": sheet.name, "sheets": names}, options)


def _is_locked(data: bytes) -> bool:
    """Look for encryption here, because calamine drops its password error when it reads from bytes."""
    if not data.startswith(ZIP_START):
        return _ENCRYPTED in data or is_encrypted_xls(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        manifest = "META-INF/manifest.xml"
        return manifest in archive.namelist() and b"encryption-data" in archive.read(manifest)


def _details(data: bytes, position: int) -> Work[SheetDetails]:
    if not data.startswith(ZIP_START):
        return (yield from xls_details(data, position))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return (yield from ods_details(archive, position))
        is_binary = "xl/workbook.bin" in archive.namelist()
        return (yield from (xlsb_details if is_binary else xlsx_details)(archive, position))


def _source(
    sheet: "CalamineSheet", details: SheetDetails, reading: dict[str, Any], options: Options
) -> Source:
    # calamine starts each row at the first column that is used.
    (_, first_column), (last_row, _) = sheet.start or (0, 0), sheet.end or (0, 0)
    skips_hidden, blanks_zeros = options.get("skip_hidden", False), options.get("zero_formulas") != "zero"
    reading |= {"skip_hidden": skips_hidden} if details.hidden_lines else {}
    reading |= {"zero_formulas": "missing" if blanks_zeros else "zero"} if details.zero_formulas else {}
    blanks: dict[int, set[int]] = defaultdict(set)
    for column, lines in details.zero_formulas.items() if blanks_zeros else []:
        for own in lines:
            blanks[own].add(column - first_column)
    line, hidden = 0, []

    def rows() -> Iterator[Row]:
        nonlocal line
        with _explained():
            for line, values in enumerate(sheet.iter_rows(), 1):
                if line <= options.get("skip_rows", 0):
                    continue
                if line in blanks:
                    values = ["" if place in blanks[line] else value for place, value in enumerate(values)]
                if line in details.hidden_lines and any(value != "" for value in values):
                    hidden.append(line)
                    if skips_hidden:
                        continue
                yield line, list(map(as_text, values))

    def later_notes(names: dict[int, str]) -> Iterator[Note]:
        yield from details.notes_on_columns(
            {first_column + at: name for at, name in names.items()}, blanks_zeros
        )
        if hidden:
            done, other = ("Skipped", "Keep") if skips_hidden else ("Kept", "Skip")
            sentence = f"{done} {counted(len(hidden), 'hidden or filtered row')}, on {on_lines(hidden)}."
            yield offer(sentence, f"{other} hidden rows", lines=hidden, skip_hidden=not skips_hidden)

    return Source(rows(), lambda: line / (last_row + 1), reading, later_notes=later_notes)


@contextmanager
def _explained() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError as error:
        raise ValueError(_LOCKED) from error
    except BaseException as error:
        # A panic in Rust arrives as a BaseException whose class cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if not (
            is_panic or isinstance(error, CalamineError | OSError | OverflowError | IndexError | struct.error)
        ):
            raise
        raise ValueError(f"The workbook is damaged or is no spreadsheet ({error}). Save it again.") from error


def _chosen_sheet(workbook: "CalamineWorkbook", wanted: str | int | None) -> "CalamineSheet":
    """Return the sheet asked for, or else the first visible one that holds more than a few remarks."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    names = workbook.sheet_names
    if wanted is not None:
        # A link cannot tell the sheet named 2024 from the number, so names come before positions.
        by_name = [name for name in names if name.casefold() == str(wanted).casefold()]
        by_position = names[wanted : wanted + 1] if isinstance(wanted, int) else []
        if not by_name + by_position:
            raise ValueError(f"There is no sheet {wanted!r}. The sheets are {all_quoted(names)}.")
        return workbook.get_sheet_by_name((by_name + by_position)[0])
    fullest = None
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            if min(sheet.height, sheet.width) > 1:
                return sheet
            fullest = sheet if fullest is None or sheet.height > fullest.height else fullest
    if fullest is None:
        raise ValueError(f"The workbook has no visible sheet of cells. Choose one of {all_quoted(names)}.")
    return fullest


def as_text(value: Any) -> str:
    """Spell a cell so that it reads back as the same value, and as the same label as in a CSV file."""
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + DECIMAL_POINT if _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(value, datetime) and value.microsecond and value.year < datetime.max.year:
        # A spreadsheet counts in fractions of a day, so a sum of times may end just before the second.
        value = (value + timedelta(seconds=0.5)).replace(microsecond=0)
    return str(value).upper() if isinstance(value, bool) else str(value).replace("\0", "")
