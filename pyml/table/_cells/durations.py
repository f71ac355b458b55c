"""A duration or a time of day, as a number of seconds."""

import re

from pyml.table._cells.numbers import plain_signs

_AMOUNT = r"\d{1,9}(?:[.,]\d{1,9})?"
# Python and pandas write whole days in front of the clock, and only the days take the sign.
_CLOCK = re.compile(
    r"(?:(?P<days>-?\d{1,6}) days?,? \+?|(?P<sign>-))?(?P<first>\d{1,6})(?::(?P<second>[0-5]\d))?"
    r":(?P<last>[0-5]\d(?:[.,]\d{1,9})?)"
)
_TWELVE_HOURS = re.compile(r"(0?[1-9]|1[0-2])(?:[:.]([0-5]\d)(?:[:.]([0-5]\d))?)? ?([ap])\.?m\.?")
# This also covers ISO 8601's P1DT2H30M.
_WITH_UNITS = re.compile(
    rf"(-?)p?(?:({_AMOUNT}) ?d(?:ays?)?,? ?)?t?(?:({_AMOUNT}) ?h(?:(?:ou)?rs?)?,? ?)?"
    rf"(?:({_AMOUNT}) ?m(?:in(?:ute)?s?)?,? ?)?(?:({_AMOUNT}) ?s(?:ec(?:ond)?s?)?)?"
)
_SEVERAL_PARTS = re.compile(r":|^-?pt|[ap]\.?m\.?$|[a-z],? ?\d")
DOTTED_TIME = re.compile(r"([01]\d|2[0-3])\.([0-5]\d)\.([0-5]\d)")
TWO_PARTS = re.compile(r"-?(\d{1,6}):[0-5]\d([.,]\d+)?")
SECONDS_IN = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


def as_seconds(cell: str, minutes_first: bool = False) -> float | None:
    """Read 37:30:00, 8:30 PM, 18.05.00, 1 day, 2:00:00, 1h 30m or PT90M. A time of day counts from midnight.

    `minutes_first` reads the two parts of 12:30 as minutes and seconds, not as hours and minutes.
    """
    cell = plain_signs(cell).lower()
    if clock := _CLOCK.fullmatch(cell):
        if clock["second"]:
            seconds = _in_seconds(clock["first"], clock["second"], clock["last"])
        else:
            seconds = _in_seconds(clock["first"], clock["last"]) * (1 if minutes_first else 60)
        return -seconds if clock["sign"] else seconds + SECONDS_IN["days"] * int(clock["days"] or 0)
    if time := _TWELVE_HOURS.fullmatch(cell):
        hour, minute, second, half = time.groups("0")
        return _in_seconds(str(int(hour) % 12 + 12 * (half == "p")), minute, second)
    if time := DOTTED_TIME.fullmatch(cell):
        return _in_seconds(*time.groups())
    if (found := _WITH_UNITS.fullmatch(cell)) and any(found.groups()[1:]):
        sign, days, *rest = found.groups("0")
        seconds = _in_seconds(days) * SECONDS_IN["days"] + _in_seconds(*rest)
        return -seconds if sign else seconds
    return None


def is_duration(cell: str) -> bool:
    """Tell whether a cell can be nothing else. 5m may be metres, and 10.10.10 a date."""
    return _SEVERAL_PARTS.search(cell.lower()) is not None and as_seconds(cell) is not None


def _in_seconds(*parts: str) -> float:
    """Add up parts of which each is worth 60 of the next."""
    total = 0.0
    for part in parts:
        total = 60 * total + float(part.replace(",", "."))
    return total
