"""Around the reader: fetch what a file needs, and turn a refusal into buttons and a menu."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

from pyml.table._messages import EncodingError, ReadError, without_advice
from pyml.workbench.common.errors import Cure, Refusal, need_package

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (Windows, Excel's CSV)",
    "utf-16": "Unicode (UTF-16, Excel's Unicode Text)",
    "utf-16-le": "Unicode (UTF-16 with no byte-order mark)",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean",
}


@dataclass(frozen=True)
class MenuChoice:
    value: str
    label: str


@dataclass(frozen=True)
class Menu:
    """The values, as JSON, that a `read.` setting may take. A file that was read has `value` in force."""

    setting: str
    label: str
    choices: list[MenuChoice]
    value: str | None


def cure_for(label: str, overrides: Mapping[str, Any]) -> Cure:
    """Return the button that takes the overrides of a note or an error."""
    return Cure(label, {f"read.{name}": _as_setting(value) for name, value in overrides.items()})


@contextmanager
def opening(content: bytes, overrides: Mapping[str, Any]) -> Iterator[None]:
    """Wrap the reading of a file. A refusal's `details` have `cures` and a `menu`, which may be None."""
    from pyml.table._workbook import WORKBOOK_STARTS  # Not at the top: see `pyml.table`.

    if content.startswith(WORKBOOK_STARTS):
        need_package("python-calamine")
    try:
        yield
    except ValueError as error:
        message, cures, menu = str(error), [], _menu_for(error)
        if isinstance(error, ReadError) and error.label:
            message = without_advice(message, error.label)
            cures.append(cure_for(error.label, error.overrides))
        if overrides:
            # The other choices were made for this sheet, so it stays while there are any.
            undone = [name for name in overrides if name != "sheet"] or ["sheet"]
            cures.append(Cure("Undo my reading choices", {f"read.{name}": None for name in undone}))
        refusal = Refusal(message, *cures)
        refusal.details["menu"] = menu and asdict(menu)
        raise refusal from error


def without_python(note: str) -> str:
    """Drop the Python that names a note's other reading."""
    return without_advice(note, getattr(note, "label", None))


def sheet_menu(sheets: Sequence[str], taken: Mapping[str, Any]) -> Menu:
    return menu_of("sheet", "Sheet", {name: name for name in sheets}, taken)


def menu_of(override: str, label: str, labels: Mapping[Any, str], taken: Mapping[str, Any]) -> Menu:
    """Offer the values that `labels` names. `taken` may hold the present one, by the override's name."""
    choices = [MenuChoice(_as_setting(value), text) for value, text in labels.items()]
    present = _as_setting(taken[override]) if override in taken else None
    return Menu(f"read.{override}", label, choices, present)


def _menu_for(error: ValueError) -> Menu | None:
    if isinstance(error, EncodingError):
        return menu_of("encoding", "Encoding", ENCODINGS, {})
    if isinstance(error, ReadError) and error.sheets:
        return sheet_menu(error.sheets, {})
    return None


def _as_setting(value: Any) -> str:
    if isinstance(value, dict):
        # A setting holds few brackets, and the reader takes a lone value for a list of one.
        value = {
            name: own[0] if isinstance(own, list) and len(own) == 1 else own for name, own in value.items()
        }
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
