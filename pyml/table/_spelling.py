"""What one cell says: a gap, a number, a date or a label."""

import math
import re
import unicodedata
from datetime import datetime, timedelta
from functools import lru_cache

# In lower case. The first set means a gap wherever it stands; the second may be a real label.
GAP_MARKERS = frozenset(
    {"?", "n/a", "n.a.", "nan", "null", "(null)", "<na>", "nat", "\\n", "#n/a", "#na", "#nv", "#div/0!"}
    | {"#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!", "#wert!"}
    | {"#bezug!", "#zahl!", "#valeur!", "#nom?", "#nombre!", "#valore!", "#rif!", "#valor!", "#¡valor!"}
    | {"#¡div/0!", "#¡ref!", "#¡num!", "#n/d", "#n/b", "#waarde!", "#deel/0!", "err:502", "err:503"}
)
DASHES = frozenset({"-", "--", "---", "–", "—", ".", "..", "..."})
DOUBTFUL_MARKERS = DASHES | {"na", "none", "nil", "missing", "unknown", "n.d.", "k.a.", "(blank)"}
INFINITIES = frozenset(sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞"))
MARKERS = GAP_MARKERS | DOUBTFUL_MARKERS | INFINITIES

OTHER_MARK = {".": ",", ",": "."}
UNIT = (
    r"(?:[A-Z]{0,2}\$|[%€£¥₹₩₽₺₪₫฿¢]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|Rs\.?)"
)
# What a row of units may hold, and a row of names hardly does.
MEASURE = re.compile(rf"{UNIT}|[(\[].*[)\]]|°.*|[kcmµn]?[gmslLWVA][23²³]?(?:/\w+)?|h|min|sec|k?(?:Hz|Pa|Wh)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_NUMBER_FORMS = _INVISIBLE | _FULL_WIDTH | str.maketrans("−–’\u00a0\u202f\u2009￥٫٬٪", "--'   ¥.,%")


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


_TIME = re.compile(
    r"(?:T|,? (?:at )?|_)(\d\d?)(?:[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?|(?= ?[ap]m)) ?(?:([ap])\.?m\.?)?"
    r" ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$",
    re.IGNORECASE,
)
_ORNAMENT = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(?:st|nd|rd|th)\b|\bof ")
_DAY_AND_MONTH = re.compile(r"\d\d?([-/]|\. ?)\d\d?\1\d{4}|\d\d?([-/])\d\d?\2\d\d|\d\d\.\d\d\.\d\d")
_YEAR_FIRST = re.compile(r"[12]\d{3}([-/.])\d\d?\1\d\d?")
# Either end of such a day may be its year.
SHORT_DAY = r"\d\d?-\d\d?-\d\d?|\d\d?/\d\d?/\d\d?|\d\d\.\d\d\.\d\d|\d\d?[-/. ]*[a-z]+[-/., ]*\d\d"
_SHORT_DAY = re.compile(SHORT_DAY)
_LIKE_A_SCORE = re.compile(r"\d\d-\d\d?-\d")
_OTHER_DAYS = [
    (re.compile(pattern), form)
    for pattern, form in {
        r"(?:19|20)\d{6}": "%Y%m%d",
        r"\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일]": "%Y %m %d",
        r"(?:19|20)\d\d[-/]\d\d": "%Y %m",
        r"\d\d[-/](?:19|20)\d\d": "%m %Y",
        r"\d\d?[-/. ]*[a-z]+[-/., ]*\d{4}": "%d %b %Y",
        r"\d\d?[-/. ]*[a-z]+[-/., ]*\d\d": "%d %b %y",
        r"[a-z]+[-/. ]+\d\d?[-/, ]+\d{4}": "%b %d %Y",
        r"[a-z]+[-/. ]+\d\d?[-/, ]+\d\d": "%b %d %y",
        r"\d{4}[-/ ][a-z]+[-/ ]\d\d?": "%Y %b %d",
        r"[a-z]+[-/., ]+\d{4}": "%b %Y",
    }.items()
]


def as_date(cell: str, day_first: bool, year_first: bool = False) -> datetime | None:
    """Read a day and an optional time, to the second. A time with an offset is moved to UTC.

    `year_first` is about years of two digits, which the month then follows.
    """
    if len(cell) > 60:
        return None
    cell = " ".join(plain_signs(cell).split())
    time = _TIME.search(cell, 6)
    day = _as_day(cell[: time.start()], day_first, year_first) if time else None
    if day is None or time is None:
        return _as_day(cell, day_first, year_first)
    hour, minute, second, half, sign, offset_hours, offset_minutes = time.groups("0")
    if half != "0" and int(hour) > 12:
        return None
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half in "pP")
    try:
        moment = day.replace(hour=hours, minute=int(minute), second=int(second))
        if sign == "0":
            return moment
        return moment - timedelta(hours=int(sign + offset_hours), minutes=int(sign + offset_minutes))
    except (ValueError, OverflowError):
        return None


@lru_cache(maxsize=4096)
def _as_day(text: str, day_first: bool, year_first: bool) -> datetime | None:
    text = _ORNAMENT.sub("", text.lower())
    if (form := _form_of_day(text, day_first, year_first)) is None:
        return None
    parts = re.findall(r"\d+|[a-z]+", re.sub(r"sept\b", "sep", text))
    if max(map(len, filter(str.isalpha, parts)), default=0) > 3:
        form = form.replace("%b", "%B")
    try:
        return datetime.strptime(" ".join(parts), form)
    except ValueError:
        return None


def _form_of_day(text: str, day_first: bool, year_first: bool) -> str | None:
    if year_first and _SHORT_DAY.fullmatch(text):
        return "%y %b %d" if any(map(str.isalpha, text)) else "%y %m %d"
    if _YEAR_FIRST.fullmatch(text):
        return "%Y %m %d"
    if _DAY_AND_MONTH.fullmatch(text):
        return ("%d %m " if day_first else "%m %d ") + ("%Y" if text[-4:].isdigit() else "%y")
    return next((form for pattern, form in _OTHER_DAYS if pattern.fullmatch(text)), None)


def is_date(cell: str) -> bool:
    if as_date(cell, True) is not None or as_date(cell, False) is not None:
        return True
    could_start_with_year = cell[:2].isdigit() and not _LIKE_A_SCORE.fullmatch(cell)
    return could_start_with_year and as_date(cell, True, year_first=True) is not None


def only_day_order(cell: str) -> bool | None:
    """Return whether the day comes first, if the cell is a date in one order but not in the other."""
    orders = [day_first for day_first in (True, False) if as_date(cell, day_first) is not None]
    return orders[0] if len(orders) == 1 else None


def depends_on_day_order(cell: str) -> bool:
    return _DAY_AND_MONTH.match(_ORNAMENT.sub("", plain_signs(cell).lower())) is not None


def kind_of_cell(cell: str) -> str:
    """Return gap, number, date or label."""
    cell = cell.strip()
    if not cell or cell.lower() in MARKERS:
        return "gap"
    return "number" if is_number(cell) else "date" if is_date(cell) else "label"


def tidy(label: str) -> str:
    """Give labels that look the same the same characters: single spaces and one Unicode form."""
    if not label.isascii():
        label = unicodedata.normalize("NFC", label.translate(_INVISIBLE))
    return " ".join(label.split())


def label_key(label: str) -> str:
    """Return what labels share if they differ only in case, spacing or the width of their letters."""
    return unicodedata.normalize("NFKC", tidy(label)).casefold().replace("’", "'")
