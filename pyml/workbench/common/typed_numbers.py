"""Numbers as people type them: in a box of the page, in a link, and after `--set`."""

import math
import re

_DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)"
_NUMBER = re.compile(rf"({_DECIMAL})(?:(e[+-]?\d+)|\s*(%)|\s*/\s*({_DECIMAL}))?")
_INFINITY = re.compile(r"([+-]?)(?:∞|inf|infinity)")
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.])([1-9]\d{0,2}),(\d{3})(?!\d)")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([,\s])\d{3}(?:\1\d{3})*(?:\.\d+)?")
_LONGEST = 400


def typed_number(text: str) -> int | float:
    """Read 12, 0.25, 0,25, 1/4, 25%, 1e-3 or ∞. Only digits alone give an `int`.

    Raises a ValueError for anything else, and for 1,500, which is 1.5 in some countries and 1500 in others.
    """
    cleaned = text.strip().lower().replace("−", "-").replace("_", "")
    if infinity := _INFINITY.fullmatch(cleaned):
        return -math.inf if infinity[1] == "-" else math.inf
    match = _NUMBER.fullmatch(cleaned) if len(cleaned) <= _LONGEST else None
    if match is None:
        raise _no_number()
    if unclear := _THOUSANDS_OR_DECIMALS.search(cleaned):
        whole, rest = unclear.groups()
        raise ValueError(f"The comma in {unclear[0]} has two meanings. Type {whole}{rest} or {whole}.{rest}.")
    digits, exponent, percent, divisor = (part.replace(",", ".") for part in match.groups(""))
    value = float(digits + ("e-2" if percent else exponent))
    if divisor:
        value = value / float(divisor) if float(divisor) else math.nan
    if not math.isfinite(value):
        raise _no_number()
    return int(cleaned) if cleaned.lstrip("+-").isdecimal() else value


def typed_readings(text: str) -> list[float]:
    """Return all that the text may mean, with marks between thousands too: 4,096 is 4096 or 4.096."""
    text = text.strip()
    if grouped := _GROUPED.fullmatch(text):
        spellings = [text.replace(grouped[1], "")]
        if text.count(",") == 1 and "." not in text:
            spellings.append(text.replace(",", "."))
        return [typed_number(spelling) for spelling in spellings]
    return [typed_number(text)]


def _no_number() -> ValueError:
    return ValueError("Type a number, such as 12, 0.25, 1/4 or 25%, with no mark between thousands.")
