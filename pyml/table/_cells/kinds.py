"""What one cell holds: a missing value, a number, a date or a label."""

from pyml.table._cells.dates import is_date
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


def kind_of_cell(cell: str) -> str:
    """Return gap, number, date or label."""
    cell = cell.strip()
    if not cell or cell.lower() in MARKERS:
        return "gap"
    return "number" if is_number(cell) else "date" if is_date(cell) else "label"
