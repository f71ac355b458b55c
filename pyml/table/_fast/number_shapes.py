"""A column of numbers, judged once for each shape of its cells and then converted by NumPy.

A shape has 1 for every digit but a leading 0: `$2,340.07` has the shape `$1,111.01`. A million numbers have a
few dozen shapes. The decimal mark and the notes depend on the shapes alone, so the general reader finds them
from the first cell of each. Wherever the digits themselves could matter, it gets the whole column instead.
"""

import re
from collections import defaultdict
from itertools import compress, count

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Mask
from pyml.table._cells.kinds import MARKERS
from pyml.table._cells.numbers import as_number
from pyml.table._columns.codes import may_be_codes
from pyml.table._columns.column import Column
from pyml.table._columns.dates import may_hold_day_numbers
from pyml.table._columns.infer_kind import (
    NAMED_LIKE_A_DATE,
    Habits,
    is_named_like_a_time,
    note_markers,
    read_values,
)
from pyml.table._columns.numbers import note_stand_ins
from pyml.table._fast.lookup import looked_up
from pyml.table._grid import JOINT

FEWEST_ROWS = 1_000
_MOST_SHAPES = 1_000
# Short enough that no number of the shape overflows or underflows.
_NUMERAL = re.compile(r"[-+01.,' %$€£¥]{1,40}(?:[eE][-+]?[01]{1,2})? *")
_AS_ONES = bytes.maketrans(b"023456789", b"1" * 9)


def read_by_shape(column: Column, blocks: list[str], habits: Habits) -> Work[Floats | None]:
    """Do what `Column.load` and `read_column` do together, or return None and leave `column` as it was."""
    if len(column.lines) < FEWEST_ROWS or not _depends_on_shapes(column):
        return None
    examples = Column(column.name, column.lines, column.given)
    shapes = yield from _load_examples(examples, blocks)
    if shapes is None:
        return None
    is_marker = examples.among(MARKERS)
    is_value = ~is_marker & ~examples.among([""])
    numerals = list(compress(shapes, is_value))
    if not numerals or ("kinds" not in column.given and may_be_codes(numerals, habits.decimal)):
        return None
    yield from read_values(examples, is_value, "number", habits)
    mark = examples.taken.get("decimal", ".")
    if len({"%" in shape for shape in numerals}) > 1 or not all(_converts(own, mark) for own in numerals):
        return None
    values = yield from _converted(blocks, is_value[examples.codes], mark)
    if examples.taken.get("percent", "number") != "number":
        values /= 100
    if "kinds" not in column.given and may_hold_day_numbers(values, is_named_like_a_time(column.name)):
        return None
    yield Step(0.0)
    if is_marker.any():
        note_markers(examples, is_marker, "number")
    note_stand_ins(examples, values)
    column.taken, column.notes = examples.taken, examples.notes
    return values


def _depends_on_shapes(column: Column) -> bool:
    """Tell whether neither an override nor the name makes some numbers special, as 20240325 may be."""
    kind = column.given.get("kinds")
    is_number = kind == "number" if kind else not NAMED_LIKE_A_DATE.search(column.name)
    return is_number and column.given.keys() <= {"kinds", "decimal", "percent"}


def _load_examples(examples: Column, blocks: list[str]) -> Work[list[str] | None]:
    """Let the first cell of each shape stand for all. Return the shapes, if each is a numeral or a gap."""
    code_of: defaultdict[str, int] = defaultdict(count().__next__)
    codes = []
    for block in blocks:
        if not _is_usual(_shapes(block[:100].partition(JOINT)[0])):
            return None  # most columns of labels end here, at no cost
        codes.append(looked_up(code_of, _shapes(block).split(JOINT)))
        n_known = len(examples.spellings)
        if len(code_of) > n_known:
            if len(code_of) > _MOST_SHAPES or not all(map(_is_usual, list(code_of)[n_known:])):
                return None
            cells = block.split(JOINT)
            firsts = (np.argmax(codes[-1] == code) for code in range(n_known, len(code_of)))
            examples.spellings.extend(cells[row].strip() for row in firsts)
        yield Step(0.0)
    examples.codes = np.concatenate(codes)
    return [shape.strip() for shape in code_of]


def _shapes(text: str) -> str:
    written = text.encode(errors="surrogatepass")
    shapes = np.frombuffer(bytearray(written.translate(_AS_ONES)), np.uint8)
    is_leading_zero = np.frombuffer(written, np.uint8) == ord("0")
    is_leading_zero[1:] &= shapes[:-1] != ord("1")
    shapes -= is_leading_zero.view(np.uint8)
    return shapes.tobytes().decode(errors="surrogatepass")


def _is_usual(shape: str) -> bool:
    text = shape.strip().lower()
    return not text or text in MARKERS or _NUMERAL.fullmatch(shape) is not None


def _converts(shape: str, mark: str) -> bool:
    """Tell whether `_bare` keeps the meaning of the shape, as it does not for 5- or 12,- or 1,2,3."""
    try:
        return repr(float(_bare(shape, mark))) == repr(as_number(shape, mark))
    except ValueError:
        return False


def _bare(text: str, mark: str) -> bytes:
    """Drop currencies, percent signs and thousands marks, and put spaces between the cells."""
    dropped = f"' %$€£¥{'.,'.replace(mark, '')}".encode()
    return text.encode().translate(bytes.maketrans(f"{mark}{JOINT}".encode(), b". "), dropped)


def _converted(blocks: list[str], is_value: Mask, mark: str) -> Work[Floats]:
    values = np.full(len(is_value), np.nan)
    start = 0
    for block in blocks:
        rows = slice(start, start := start + block.count(JOINT) + 1)
        if is_value[rows].all():
            values[rows] = np.fromstring(_bare(block, mark), sep=" ")
        elif is_value[rows].any():
            numerals = JOINT.join(compress(block.split(JOINT), is_value[rows].tolist()))
            values[rows][is_value[rows]] = np.fromstring(_bare(numerals, mark), sep=" ")
        yield Step(0.0)
    return values
