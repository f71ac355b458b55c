"""Rows in and below a table that are not data: units, rules, repeated headers, totals and footnotes."""

import re

from pyml.table._cells.kinds import kind_of_cell
from pyml.table._cells.numbers import MEASURE
from pyml.table._layout.header import usual_kinds
from pyml.table._rows import Row, filled

TOTAL = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|totaal|totale|totalt|sum|summe|somme|suma|gesamt\w*|insgesamt|合计|合計)"
    r"(?:\s*[:(].*| all| général| general)?",
    re.IGNORECASE,
)
# As spreadsheets label the total of a group, whose name is captured.
SUBTOTAL = re.compile(
    rf"{TOTAL.pattern}|(?:(?:sub-?)?total|summe|somme) (?:for )?(.+)"
    r"|(.+?) (?:(?:sub-?)?total|ergebnis|summe)",
    re.IGNORECASE,
)
# These may be real labels, so they need a second sign.
SUMMARY = re.compile(
    r"(?:average|avg|mean|median|count|min(?:imum)?|max(?:imum)?|sd|std|std?\.? ?dev\.?|standard deviation"
    r"|variance|all|overall|total .*|.* total):?",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(
    r"[*#©]|```|\+--|(?:sources?|notes?|quelle)\s*:|(?:generated|exported) |\(\d+ rows", re.I
)
_RULE = re.compile(r"[-=+:_ ]*[-=_]{3}[-=+:_ ]*")


def describe_row_below_header(cells: list[str], below: list[Row]) -> str | None:
    """Say what the first row is, if it is a rule or gives units in place of every number."""
    if _RULE.fullmatch("".join(cells)[:200]) and len(filled(cells)) == len(filled(below[0][1])):
        return "a rule below the header"
    own = [kind_of_cell(cell) for cell in cells[:100]]
    over_numbers = [kind for kind, usual in zip(own, usual_kinds(below), strict=False) if usual == "number"]
    # A single word may be a slip in a row of data, but not if all the cells beside it are blank.
    is_telling = len(cells) > 2 or (len(cells) == 2 and any(map(MEASURE.fullmatch, filled(cells))))
    fewest = 1 if own.count("label") == 1 and is_telling else 2
    if over_numbers.count("label") >= fewest and "number" not in own and "date" not in own:
        return "units or a second header"
    return None


def describe_footer(tail: list[Row], head: list[Row], width: int) -> dict[int, str]:
    """Return {line: what it is} for the rows at the end of `tail` that sum up or remark on the table."""
    kinds = usual_kinds(head)
    found: dict[int, str] = {}
    gaps = [position for position in range(1, len(tail)) if tail[position][0] > tail[position - 1][0] + 1]
    is_spaced = len(gaps) > len(tail) // 2  # a blank line after every row sets nothing apart
    for position in range(len(tail) - 1, 0, -1):
        line, cells = tail[position]
        start = next(place for place, cell in enumerate(cells) if cell.strip())
        label, n_filled = cells[start].strip(), len(filled(cells))
        earlier = [row for before, row in [*head, *tail] if before < line]
        if kind_of_cell(label) != "label" or any(row[start : start + 1] == [cells[start]] for row in earlier):
            break
        own = [kind_of_cell(cell) for cell in cells[: len(kinds)]]
        is_misplaced = kinds[start : start + 1] in (["number"], ["date"])
        is_apart = not is_spaced and bool(gaps) and gaps[-1] <= position
        follows_total = any(TOTAL.fullmatch(filled(row)[0]) for row in earlier[-1:])
        lacks_labels = own.count("label") == 1 and kinds.count("label") > 1
        is_odd = is_misplaced or is_apart or follows_total
        if n_filled > 1 and (
            TOTAL.fullmatch(label) or (SUMMARY.fullmatch(label) and (is_odd or lacks_labels))
        ):
            found[line] = "totals"
        elif _is_remark(cells, width, kinds, is_odd, is_apart):
            found[line] = "a remark below the table"
        else:
            break
    return found


def _is_remark(cells: list[str], width: int, kinds: list[str], is_odd: bool, is_apart: bool) -> bool:
    label, *others = filled(cells)
    is_footnote = _FOOTNOTE.match(label) is not None
    if len(kinds) - kinds.count("gap") < 2:
        return is_footnote and is_apart
    if others:
        return len(cells) != width and (is_apart or is_footnote)
    return is_odd or is_footnote or TOTAL.fullmatch(label) is not None
