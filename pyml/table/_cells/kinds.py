"""What one cell holds: a missing value, a number, a date, a duration or a label."""

import re

from pyml.table._cells.dates import is_date
from pyml.table._cells.durations import as_seconds, is_duration
from pyml.table._cells.labels import label_key
from pyml.table._cells.numbers import is_number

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
_DIGITS = re.compile(r"(-?)0{0,30}(\d{1,30})(?:,0|\.(\d{0,30}?)0*)?")


def kind_of_cell(cell: str) -> str:
    """Return gap, number, date, duration or label."""
    cell = cell.strip()
    if not cell or cell.lower() in MARKERS:
        return "gap"
    if is_number(cell):
        return "number"
    return "date" if is_date(cell) else "duration" if is_duration(cell) else "label"


def value_key(label: str) -> str | None:
    """Return what the spellings of one number or one duration share, or None for any other label.

    Saving a file again turns 02134 into 2134 or 2134.0, 1.50 into 1.5, and 8:30 into 08:30:00.
    """
    if digits := _DIGITS.fullmatch(label):
        return "{}{}.{}".format(*digits.groups(""))
    return f"{as_seconds(label)} s" if is_duration(label) else None


def name_key(name: str) -> str:
    """Return what the spellings of one column's name share."""
    return value_key(name) or label_key(name)
