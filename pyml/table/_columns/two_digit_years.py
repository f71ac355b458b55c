"""Whether dates such as 24-03-25 start or end with their year."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array
from pyml.table._cells.dates import SHORT_DAY, as_date
from pyml.table._cells.numbers import plain_signs
from pyml.table._columns.column import in_blocks

FAR_SHORTER = 4  # times, of the period that one reading covers against the other's
MOST_SLIPS = 0.1
_DAY = np.timedelta64(1, "D")
_AT_START = re.compile(rf"^(?:[a-z]+\.?,? )?({SHORT_DAY})(?![\d:])", re.MULTILINE | re.IGNORECASE)


def short_days(cells: Sequence[str]) -> dict[str, None]:
    """Return the distinct days, without their times, that have a short number at both ends."""
    return dict.fromkeys(_AT_START.findall(plain_signs("\n".join(cells))))


@dataclass(frozen=True)
class Readings:
    """Days as read with the year `first`, and with it `last`. Each has those that exist so, in order."""

    first: Array
    last: Array

    def proven_year_first(self) -> bool | None:
        """Take the reading under which more days exist, if there is one."""
        n_gained = len(self.first) - len(self.last)
        # The slip 31/02/24 is a day in 2031, but must not scatter the other days over 30 years.
        is_slip = n_gained <= max(1, MOST_SLIPS * len(self.first)) and _is_far_shorter(self.last, self.first)
        return None if n_gained == 0 or (n_gained > 0 and is_slip) else n_gained > 0

    def suggest_year_first(self) -> bool:
        """Tell whether the days make a series with the year first, and none with it last."""
        day_of_month = (self.last - self.last.astype("datetime64[M]")).astype(np.int64) + 1
        # Yearly figures are dated like 01/07/24 or 31/12/24, and would pass for days in a row.
        if np.all(day_of_month <= 12) or np.all(day_of_month >= 30) or _is_monthly(self.last):
            return False
        return _is_far_shorter(self.first, self.last) or _is_monthly(self.first)


def reading_both_ways(days: Sequence[str]) -> Work[Readings]:
    readings = []
    for day_first, year_first in ((True, True), (True, False), (False, False)):
        dates = yield from in_blocks(partial(_existing, day_first=day_first, year_first=year_first), days)
        readings.append(np.sort(dates))
    return Readings(readings[0], max(readings[1:], key=len))


def _existing(days: Sequence[str], day_first: bool, year_first: bool) -> Array:
    dates = (as_date(day, day_first, year_first) for day in days)
    return np.array([date for date in dates if date is not None], dtype="datetime64[D]")


def _is_far_shorter(dates: Array, others: Array) -> bool:
    if min(len(dates), len(others)) < 3:
        return False
    return bool(FAR_SHORTER * (dates[-1] - dates[0]) < others[-1] - others[0])


def _is_monthly(dates: Array) -> bool:
    """Tell whether dates follow each other by the same number of months, and by less than a year."""
    steps = set(np.diff(dates.astype("datetime64[M]").astype(np.int64)).tolist())
    return len(dates) > 3 and len(steps) == 1 and 0 < steps.pop() < 12 and _share_a_day(dates)


def _share_a_day(dates: Array) -> bool:
    """Tell whether all are the same day of their months, or all the last."""
    return any(len(np.unique(days - days.astype("datetime64[M]"))) == 1 for days in (dates, dates + _DAY))
