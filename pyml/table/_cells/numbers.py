"""A number, with its decimal mark, thousands marks, currency and sign."""

import math
import re

from pyml.table._cells.labels import INVISIBLE

OTHER_MARK = {".": ",", ",": "."}
UNIT = (
    r"(?:[A-Z]{0,2}\$|[%€£¥₹₩₽₺₪₫฿¢]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|Rs\.?)"
)
# What a row of units may hold, and a row of names hardly does.
MEASURE = re.compile(
    rf"(?:in )?(?:{UNIT}|[kcdmµμunM]?(?:[gmslLWVANJ]|mol|Hz|Pa|Wh|bar|cal)|[thK]|min|sec|hrs?|yrs?"
    r"|ha|hPa|lbs?|oz|ft|mph|mpg|rpm|bpm|pp[mb]|psi|mmHg|dB|pcs|deg ?[CF]?)\^?[23²³]?(?:/[\w/^]+)?"
    r"|[(\[].*[)\]]|°.*|1/\w+|(?:in )?(?:years|days|hours|minutes|seconds|percent|inches)"
)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_NUMBER_FORMS = INVISIBLE | _FULL_WIDTH | str.maketrans("−–’\u00a0\u202f\u2009￥٫٬٪", "--'   ¥.,%")


def _number_pattern(decimal: str) -> re.Pattern[str]:
    group = f"[{OTHER_MARK[decimal]} ']"
    in_threes = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}|" if decimal == "." else ""
    no_cents = "--?"  # the price 12,- is twelve, not minus twelve
    return re.compile(
        rf"(?P<sign>[-+]?) ?(?:{UNIT} *(?P<late_sign>[-+]?))?(?=[{decimal}]?\d)"
        rf"(?P<whole>{in_threes}|{in_lakhs}\d*)(?:[{decimal}](?:{no_cents}|(?P<fraction>\d*)))?"
        rf"(?P<power>[eE][-+]?\d+)?(?P<last_sign>-?)(?: ?{UNIT})?"
    )


_NUMBER = {decimal: _number_pattern(decimal) for decimal in ".,"}
_IN_BRACKETS = re.compile(rf"({UNIT})? *\(([^()]*)\) *({UNIT})?")
# A spreadsheet's accounting format shows zero as a dash beside the currency.
ZERO_AMOUNT = re.compile(rf"(?!.*%)(?:{UNIT} *-|- *{UNIT})")
_NOT_DIGIT = re.compile(r"\D")


def plain_signs(cell: str) -> str:
    """Replace the typographic, full-width and Arabic forms of the signs in a number."""
    return cell if cell.isascii() else cell.translate(_NUMBER_FORMS)


def as_number(cell: str, decimal: str) -> float | None:
    """Read 1,234.5, -$3, 12 % (as 12) or an accountant's $(5), 5- and $ -, given the decimal mark."""
    cell = plain_signs(cell)
    if "(" in cell and (debt := _IN_BRACKETS.fullmatch(cell)):
        cell = "-" + "".join(debt.groups(""))
    if not (parts := _NUMBER[decimal].fullmatch(cell)):
        return 0.0 if "-" in cell and ZERO_AMOUNT.fullmatch(cell) else None
    sign, late_sign, whole, fraction, power, last_sign = parts.groups("")
    if len(sign := sign + late_sign + last_sign) > 1:
        return None
    number = float(f"{sign}{_NOT_DIGIT.sub('', whole)}.{fraction}{power}")
    return number if math.isfinite(number) else None


def is_number(cell: str) -> bool:
    return as_number(cell, ".") is not None or as_number(cell, ",") is not None


def only_decimal_mark(cell: str) -> str | None:
    """Return the decimal mark, if the cell is a number with one mark but not with the other."""
    marks = [mark for mark in ".," if as_number(cell, mark) is not None]
    return marks[0] if len(marks) == 1 else None
