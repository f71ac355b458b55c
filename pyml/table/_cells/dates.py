"""A date, with an optional time of day."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from pyml.table._cells.numbers import plain_signs

# Such a name does not tell the offset: CST stands for three zones.
ZONE_NAME = r"(?-i:(?!GMT)[A-Z]{2,4}T)"
_TIME = re.compile(
    r"(?:T|,? (?:at )?|_)(\d\d?)(?:[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?|(?= ?[ap]m)) ?(?:([ap])\.?m\.?)?"
    rf" ?(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?(?: \([a-z ]+\))?|{ZONE_NAME})?$",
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
    if len(cell) > 90:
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
