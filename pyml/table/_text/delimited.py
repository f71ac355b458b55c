"""Delimited text as rows of cells."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice

from pyml.table._fast.regular_lines import regular_columns
from pyml.table._limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, check_shape
from pyml.table._messages import EncodingError, Note, ReadError, offer, on_lines
from pyml.table._options import Options
from pyml.table._rows import Columns, Row, Source
from pyml.table._text.dialect import (
    SEPARATORS,
    are_wrapped_rows,
    guess_quote,
    guess_separator,
    reader,
    unwrapped_row,
    uses_backslashes,
)

SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 1_000_000
# An empty spreadsheet row is saved with at most 16,384 cells. Far more is refused before it is split.
MOST_SEPARATORS = 500 * MAX_COLUMNS
_NOT_A_TABLE = {
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*\['),
    "HTML or XML": re.compile(
        r"\s*(<(\?xml|!doctype|!--|html|table|meta\s|style\s)|MIME-Version:|<.*?<t(able|r)[\s>])",
        re.IGNORECASE | re.DOTALL,
    ),
}


def open_text(data: bytes, options: Options, notes: list[Note]) -> Source:
    options.refuse(["sheet", "skip_hidden", "zero_formulas"], "the file is text, not a workbook")
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    encoding, buffer = options.get("encoding", "utf-8"), io.BytesIO(data)
    lines: Iterator[str] = chain.from_iterable(_decoded(buffer, encoding))
    skipped = sum(1 for _ in islice(lines, min(options.get("skip_rows", 0), MAX_BYTES)))
    sample = _sample(lines)
    for name, start in _NOT_A_TABLE.items():
        if start.match("".join(sample)):
            raise ValueError(f"The file looks like {name}, not a table. Save it as CSV or as a workbook.")
    separator = options.get("separator")
    if sample and (declared := re.fullmatch(r'"?sep=([^\w\s"\']|\t)"?\s*', sample[0])):
        notes.append(Note(f"Skipped line {skipped + 1}, which names the separator.", lines=[skipped + 1]))
        separator, sample, skipped = options.get("separator", declared[1]), sample[1:], skipped + 1
    quote = options.get("quote", guess_quote(sample))
    if quote == "'" and options.get("quote") is None:
        notes.append(offer("Read single quotes as enclosing cells.", "Keep them as text", quote='"'))
    escape = options.get("escape")
    if escape is None and quote and (telling := _lines_with_backslash(data, sample, quote)):
        escape = "\\" if uses_backslashes(telling, quote) else ""
        if escape:
            sentence = f"Read \\{quote} as a quote inside a cell."
            notes.append(offer(sentence, "Read backslashes as text", escape=""))
    if quote == '"' and separator != "" and are_wrapped_rows(sample):
        notes.append(offer("Removed the quotes around each whole line.", "Read one column", separator=""))
        sample, lines = list(map(unwrapped_row, sample)), map(unwrapped_row, lines)
    if separator is None:
        separator = guess_separator(
            [line.replace(escape + quote, "") for line in sample] if escape else sample, quote
        )
        notes.extend(_separator_notes(separator, sample))
    splitter = _Splitter(chain(sample, lines), separator, quote, escape or "", sample)
    reading = {"encoding": encoding, "separator": separator, "quote": quote}
    reading |= {} if escape is None else {"escape": escape}
    prose_lines = frozenset(
        number
        for number, line in enumerate(sample, skipped + 1)
        if separator == "," and line.count(",") == line.count(", ") > 0
    )

    def progress() -> float:
        return 1.0 if buffer.closed else buffer.tell() / len(data)

    return Source(splitter.rows(skipped + 1, notes), progress, reading, prose_lines, ahead=splitter)


def _decoded(buffer: io.BytesIO, encoding: str) -> Iterator[Iterable[str]]:
    """Give the lines, some at a time."""
    advice = "Choose its encoding (such as 'cp1252' or 'utf-16'), or save it as CSV UTF-8."
    problem = f"The file is not {encoding.upper()} text"

    def checked(line: str, number: int) -> str:
        if "\0" in line:
            raise EncodingError(f"{problem}: line {number} holds zero bytes. {advice}")
        if len(line) > MOST_SEPARATORS and max(map(line.count, ",;\t|")) > MOST_SEPARATORS:
            check_shape(1, MOST_SEPARATORS)
        # Files that were joined end to end have a byte-order mark each.
        return line.removeprefix("\ufeff") or "\n" * (number > 1)

    with io.TextIOWrapper(buffer, encoding, newline=None) as text:
        try:
            number, lines = 1, [text.readline()]
            while lines:
                joined = "".join(lines)
                is_plain = "\0" not in joined and "\ufeff" not in joined and len(joined) <= MOST_SEPARATORS
                yield lines if is_plain else map(checked, lines, count(number))
                number, lines = number + len(lines), text.readlines(io.DEFAULT_BUFFER_SIZE)
        except UnicodeError as error:
            raise EncodingError(f"{problem}. {advice}") from error


def _sample(lines: Iterator[str]) -> list[str]:
    sample, n_filled, size = [], 0, 0
    for line in lines:
        sample.append(line)
        n_filled, size = n_filled + bool(line.strip()), size + len(line)
        if n_filled == SAMPLE_LINES or size > SAMPLE_CHARACTERS:
            break
    return sample


def _lines_with_backslash(data: bytes, sample: list[str], quote: str) -> list[str]:
    """Return the first lines with a backslash before a quote, which may stand far below the sample."""
    lines = [line for line in sample if f"\\{quote}" in line]
    end = 0
    while len(lines) < SAMPLE_LINES and (place := data.find(f"\\{quote}".encode(), end)) >= 0:
        start, end = data.rfind(b"\n", 0, place) + 1, data.find(b"\n", place) + 1 or len(data)
        # Only the ASCII signs matter here, and Latin-1 decodes any bytes.
        lines.append(data[start : min(end, start + SAMPLE_CHARACTERS)].decode("latin-1"))
    return lines


def _separator_notes(separator: str, sample: list[str]) -> Iterator[Note]:
    if separator == " ":
        yield offer("Read spaces as separating the columns.", "Read one column", separator="")
    elif separator not in ("", ","):
        yield Note(f"Read {SEPARATORS[separator]} as separating the columns.")
    elif separator == "" and (seen := [sign for sign in ",;\t|: " if any(sign in line for line in sample)]):
        sentence = "Read one column, because no separator splits the lines evenly."
        yield offer(sentence, f"Split them at {seen[0]!r}", separator=seen[0])


class _Splitter:
    """Splits lines by the rules of CSV, and keeps a quote that breaks them from swallowing later lines."""

    def __init__(
        self, lines: Iterator[str], separator: str, quote: str, escape: str, sample: list[str]
    ) -> None:
        self.lines, self.separator, self.quote, self.escape = lines, separator, quote, escape
        widths = sorted(len(self._split(line, quote)) for line in sample if line.strip())
        self.width = widths[len(widths) // 2] if widths else 0
        self.taken: list[str] = []  # the lines of the row being read
        self.put_back: deque[str] = deque()
        self.line = 1  # where the next row starts

    def rows(self, line: int, notes: list[Note]) -> Iterator[Row]:
        stray: list[int] = []
        joined: list[int] = []
        self.line, n_reread = line, 0
        while True:
            try:
                for cells in reader(
                    self._feed(), self.separator, self.quote, strict=True, escape=self.escape
                ):
                    if len(self.taken) > 1:
                        if (stray or self.separator == "\t") and self._are_whole_rows():
                            break
                        joined.append(self.line)
                    line, self.line = self.line, self.line + len(self.taken)
                    yield line, cells
                    self.taken.clear()
                else:
                    break
            except csv.Error:
                pass  # like a break above, this leaves the lines of the faulty row in `taken`
            first, *later = self.taken
            line, self.line = self.line, self.line + 1
            if (n_reread := n_reread + len(later)) > 4 * MAX_ROWS:
                message, label = f"The quote on line {line} is never closed.", "Read quotes as text"
                raise ReadError(offer(message, label, quote=""), label, quote="")
            self.taken.clear()
            self.put_back.extendleft(reversed(later))
            stray.append(line)
            yield line, self._split_alone(first)
        if stray:
            sentence = f"Quotes do not enclose whole cells on {on_lines(stray)}, so each line is one row."
            notes.append(offer(sentence, "Read all quotes as text", lines=stray, quote=""))
        if joined:
            sentence = f"A quoted cell runs over several lines, from {on_lines(joined)}."
            notes.append(offer(sentence, "Read every line as a row", lines=joined, quote=""))

    def peek(self, n_rows: int, width: int) -> Columns | None:
        self.put_back.extend(islice(self.lines, max(n_rows - len(self.put_back), 0)))
        lines = list(islice(self.put_back, n_rows))
        if len(lines) < n_rows or (self.escape and self.escape in "".join(lines)):
            return None
        blocks = regular_columns(lines, self.separator, self.quote, width)
        return None if blocks is None else Columns(range(self.line, self.line + n_rows), blocks)

    def skip(self, n_rows: int) -> None:
        self.put_back = deque(islice(self.put_back, n_rows, None))
        self.line += n_rows

    def _feed(self) -> Iterator[str]:
        while line := self.put_back.popleft() if self.put_back else next(self.lines, ""):
            self.taken.append(line)
            yield line

    def _split(self, line: str, quote: str) -> list[str]:
        return next(reader([line.rstrip("\n")], self.separator, quote, escape=self.escape), [])

    def _are_whole_rows(self) -> bool:
        return self.width > 1 and all(len(self._split(line, "")) == self.width for line in self.taken)

    def _split_alone(self, line: str) -> list[str]:
        """Take the first reading that gives the usual number of cells."""
        plain = [self._unwrapped(cell.strip()) for cell in self._split(line, "")]
        readings = [plain, self._split(line, self.quote)]
        return next((cells for cells in readings if len(cells) == self.width), plain)

    def _unwrapped(self, cell: str) -> str:
        return cell[1:-1] if cell.count(self.quote) == 2 and cell[0] == cell[-1] == self.quote else cell
