"""Labels that look like numbers or dates: postcodes, sort codes, seasons and lists of survey choices."""

import re
from collections.abc import Sequence

from pyml._core.types import Mask
from pyml.table._cells.numbers import is_number
from pyml.table._columns.column import Column
from pyml.table._messages import quoted

_LONG_OR_PADDED = re.compile(r"^(?:0\d+|\d{16,})$", re.MULTILINE)
_TWO_YEARS = re.compile(r"(\d{4})[-/](\d\d)")
_THREE_PAIRS = re.compile(r"(\d\d)([-.])\d\d\2(\d\d)")
# These are no day of a month, and as years they are 2032 to 2068.
_FUTURE_YEARS = range(32, 69)
_NAMED_LIKE_A_CODE = re.compile(r"code|(?<![a-z])(?:id|no|nr|number|part|ref|sku|version)(?![a-z])", re.I)
_CHOICES = re.compile(r"[1-9]?\d(?:[,;|] ?[1-9]?\d)*")
_CHOICE_LIST = re.compile(r"^[1-9]?\d(?:[,;|] ?[1-9]?\d)+$", re.MULTILINE)


def are_seasons(sample: list[str]) -> bool:
    """Tell whether each cell names two years running, as 2008-09 does, which also reads as a September."""
    found = map(_TWO_YEARS.fullmatch, sample)
    return len(set(sample)) > 1 and all(own and (int(own[1]) + 1) % 100 == int(own[2]) for own in found)


def holds_digit_codes(column: Column, is_value: Mask, sample: list[str]) -> bool:
    """Tell whether digits would be lost in numbers, as from the postcode 02134 or a 20-digit id."""
    if any(is_number(cell) and not cell.isalnum() for cell in sample):
        return False
    codes = _LONG_OR_PADDED.findall("\n".join(column.select(is_value)))
    example = next((code for code in codes if code[0] == "0" or float(code) >= 2**53), None)
    if example is not None:
        sentence = f"read as labels, because a number would not keep every digit of {quoted(example)}."
        column.offer(sentence, "Read numbers", kinds="number")
    return example is not None


def holds_codes_like_dates(column: Column, sample: list[str]) -> bool:
    """Tell codes such as 40-12-11 from dates, by the column's name or by a year in the future."""
    found = [own for own in map(_THREE_PAIRS.fullmatch, sample) if own]
    if len(found) < len(sample):
        return False
    future = [own[0] for own in found if int(own[1]) in _FUTURE_YEARS or int(own[3]) in _FUTURE_YEARS]
    examples = future or (sample if _NAMED_LIKE_A_CODE.search(column.name) else [])
    if examples:
        sentence = f"read cells like {quoted(examples[0])} as labels, but they could be dates."
        column.offer(sentence, "Read dates", kinds="date")
    return bool(examples)


def holds_choice_lists(column: Column, is_value: Mask, sample: list[str], usual_mark: str | None) -> bool:
    """Tell the answers 1,3 and 1,2,4 to a multiple-choice question from numbers with a decimal comma."""
    if not all(map(_CHOICES.fullmatch, sample)) or "".join(cells := column.select(is_value)).isdigit():
        return False
    lists = _CHOICE_LIST.findall("\n".join(cells))
    is_sure = not all(map(is_number, lists)) and all(map(_has_no_repeats, lists))
    # A lone 3,5 may be a slip among whole numbers, unless 3 and 5 are among a few answers.
    is_lone = len(lists) == 1 and not (
        len(set(cells)) <= 10 and set(re.findall(r"\d+", lists[0])) <= set(cells)
    )
    if not lists or is_lone or not (is_sure or (usual_mark == "." and could_be_choices(lists))):
        return False
    sentence = f"read cells like {quoted(lists[0])} as labels, because they look like lists of choices."
    column.offer(sentence, "Read numbers", kinds="number")
    return True


def may_be_codes(numerals: list[str], usual_mark: str | None) -> bool:
    """Tell whether numerals like these, with other digits, could be digit codes or lists of choices."""
    text = "\n".join(numerals)
    return bool(_LONG_OR_PADDED.search(text) or (usual_mark == "." and _CHOICE_LIST.search(text)))


def could_be_choices(cells: Sequence[str]) -> bool:
    """Tell whether each cell is empty, a small whole number, or an ascending list of them."""
    if not all(map(_CHOICES.fullmatch, filter(None, cells))):
        return False
    return all(choices == sorted(set(choices)) for choices in map(_choices_in, cells))


def _has_no_repeats(cell: str) -> bool:
    return len(set(choices := _choices_in(cell))) == len(choices)


def _choices_in(cell: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", cell)))
