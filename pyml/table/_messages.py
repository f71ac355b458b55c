"""What the reader tells its user: notes, and the errors that a page can offer a cure for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

from pyml._core.wording import listed

MOST_LISTED = 10


class ReadError(ValueError):
    """A file that other overrides may make readable.

    `label` and `overrides` name a way out, as those of a `Note` do. `sheets` lists a workbook's sheets.
    """

    def __init__(self, message: str, label: str | None = None, /, **overrides: Any) -> None:
        super().__init__(message)
        self.label, self.overrides = label, overrides
        self.sheets: list[str] = []


@contextmanager
def offering_sheets(sheets: Sequence[str]) -> Iterator[None]:
    """Add a workbook's sheets to any refusal, because the table may be on another of them."""
    try:
        yield
    except ValueError as error:
        if not sheets:
            raise
        refusal = error if isinstance(error, ReadError) else ReadError(str(error))
        refusal.sheets = list(sheets)
        raise refusal from error.__cause__


class EncodingError(ValueError):
    """The file's bytes are not text in the encoding asked for, which is UTF-8 by default."""


class ExcelSupportError(ValueError):
    """The file is a workbook, and python-calamine is not installed."""


class Note(str):
    """A sentence on something guessed, changed or skipped.

    `column` and `lines` say where, if anywhere in particular. Where there is another reading, `label` names
    it, and `overrides` takes it when laid over the overrides already given.
    """

    column: str | None
    label: str | None
    overrides: dict[str, Any]
    lines: list[int]

    def __new__(
        cls,
        sentence: str,
        column: str | None = None,
        label: str | None = None,
        overrides: Mapping[str, Any] | None = None,
        lines: Iterable[int] = (),
    ) -> Self:
        note = super().__new__(cls, sentence)
        note.column, note.label, note.overrides = column, label, dict(overrides or {})
        note.lines = list(lines)
        return note


def offer(
    sentence: str, label: str, /, column: str | None = None, lines: Iterable[int] = (), **overrides: Any
) -> Note:
    """Make a note that ends by naming the other reading. With a `column`, the overrides are for it alone."""
    if column is not None:
        overrides = {name: {column: value} for name, value in overrides.items()}
    spelled = ", ".join(f"{name}={value!r}" for name, value in overrides.items())
    spelled = spelled if len(spelled) < 200 else " and ".join(overrides)
    return Note(f"{sentence}{_advice_on(label)}{spelled}.", column, label, overrides, lines)


def without_advice(message: str, label: str | None) -> str:
    """Drop the Python that ends an offer, for a reader who gets a button instead."""
    return (label and message.rpartition(_advice_on(label))[0]) or str(message)


def _advice_on(label: str) -> str:
    return f" To {label[0].lower()}{label[1:]}, set "


def on_lines(lines: Sequence[int]) -> str:
    if len(lines) > 2 and lines[-1] - lines[0] == len(lines) - 1:
        return f"lines {lines[0]} to {lines[-1]}"
    return f"line {lines[0]}" if len(lines) == 1 else f"lines {listed(lines, MOST_LISTED)}"


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 40 else cell[:37] + "...")


def all_quoted(cells: Iterable[str]) -> str:
    return listed([quoted(cell) for cell in dict.fromkeys(cells)], MOST_LISTED)
