"""Rows below a table that are not data: totals and footnotes."""

import re

from pyml.table._cells.kinds import kind_of_cell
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
_HEADING = re.compile(r"(?:sources?|(?:foot)?notes?|remarks?|legend|quelle|anmerkung(?:en)?)\s*(?::|$)", re.I)
_FOOTNOTE = re.compile(rf"{_HEADING.pattern}|[*#©]|```|\+--|(?:generated|exported) |\(\d+ rows", re.I)


def describe_footer(tail: list[Row], head: list[Row], width: int) -> dict[int, str]:
    """Return {line: what it is} for the rows at the end of `tail` that sum up or remark on the table."""
    kinds = usual_kinds(head)
    gaps = [position for position in range(1, len(tail)) if tail[position][0] > tail[position - 1][0] + 1]
    is_spaced = len(gaps) > len(tail) // 2  # a blank line after every row sets nothing apart
    end = _start_of_notes(tail, kinds, [] if is_spaced else gaps)
    last_gap = max((gap for gap in gaps if gap < end), default=end)
    found = {line: "a remark below the table" for line, _ in tail[end:]}
    for position in range(end - 1, 0, -1):
        line, cells = tail[position]
        start = next(place for place, cell in enumerate(cells) if cell.strip())
        label, n_filled = cells[start].strip(), len(filled(cells))
        earlier = [row for before, row in [*head, *tail] if before < line]
        if kind_of_cell(label) != "label" or any(row[start : start + 1] == [cells[start]] for row in earlier):
            break
        own = [kind_of_cell(cell) for cell in cells[: len(kinds)]]
        is_misplaced = kinds[start : start + 1] in (["number"], ["date"])
        is_apart = not is_spaced and last_gap <= position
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


def _start_of_notes(tail: list[Row], kinds: list[str], gaps: list[int]) -> int:
    """Return where a block of notes starts: mostly empty rows of text, below a heading or an empty row.

    Their cells may stand in any column. Without such a block, return the length of `tail`.
    """
    n_columns = len(kinds) - kinds.count("gap")
    start = len(tail)
    for position in range(len(tail) - 1, 0, -1):
        cells = filled(row := tail[position][1])
        is_sparse = len(cells) == 1 or (len(cells) == 2 and n_columns > 3)
        if n_columns < 2 or not is_sparse or kind_of_cell(cells[-1]) == "number":
            break
        place = next(place for place, cell in enumerate(row) if cell.strip())
        column = [
            own[place].strip() for _, own in tail[:position] if len(own) > place and len(filled(own)) > 1
        ]
        is_sentence = (
            cells[0].count(" ") > 2 and len(column) > 2 and all(own.count(" ") < 2 for own in column)
        )
        is_alone = len(cells) == 1 and kind_of_cell(cells[0]) == "label"
        if cells[0] not in column and (
            _HEADING.match(cells[0]) or (is_alone and (position in gaps or is_sentence))
        ):
            start = position
    return start


def _is_remark(cells: list[str], width: int, kinds: list[str], is_odd: bool, is_apart: bool) -> bool:
    label, *others = filled(cells)
    is_footnote = _FOOTNOTE.match(label) is not None
    if len(kinds) - kinds.count("gap") < 2:
        return is_footnote and is_apart
    if others:
        return len(cells) != width and (is_apart or is_footnote)
    return is_odd or is_footnote or TOTAL.fullmatch(label) is not None
