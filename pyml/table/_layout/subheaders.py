"""Rows between the header and the data: a rule, units, or a survey's further headers."""

import re

from pyml.table._cells.kinds import DASHES, kind_of_cell
from pyml.table._cells.numbers import MEASURE
from pyml.table._layout.header import COLUMNS_COMPARED, usual_kinds
from pyml.table._rows import Row, filled

MOST_ROWS = 3
_RULE = re.compile(r"[-=+:_ ]*[-=_]{3}[-=+:_ ]*")
_QUALTRICS_ID = re.compile(r"""\{["']ImportId["']:""")
_SURVEYMONKEY_TYPES = frozenset({"Response", "Open-Ended Response"})


def count_survey_headers(head: list[Row]) -> int:
    """Count the rows at the start of `head` that Qualtrics or SurveyMonkey writes below its header."""
    for position, (_, cells) in enumerate(head[:2]):
        if all(map(_QUALTRICS_ID.match, filled(cells))):
            return position + 1
    types = [
        (place, cell) for _, row in head[:1] for place, cell in enumerate(row) if cell in _SURVEYMONKEY_TYPES
    ]
    recurs = any(row[place : place + 1] == [cell] for place, cell in types for _, row in head[1:])
    return int(bool(types) and not recurs and "number" not in map(kind_of_cell, head[0][1]))


def describe_subheaders(head: list[Row]) -> list[str]:
    """Say what each of the first rows below the header is, for as long as they are not data."""
    found = ["a survey's further header"] * count_survey_headers(head)
    while len(found) < min(MOST_ROWS, len(head) - 2):
        cells, below = head[len(found)][1], head[len(found) + 1 :]
        if _RULE.fullmatch("".join(cells)[:200]) and len(filled(cells)) == len(filled(below[0][1])):
            found.append("a rule below the header")
        elif _gives_units(cells[:COLUMNS_COMPARED], below):
            found.append("units or a second header")
        else:
            break
    return found


def _gives_units(cells: list[str], below: list[Row]) -> bool:
    """Tell whether a row has words in place of every number, and is not data with a stray word in it."""
    if DASHES.issuperset(filled(cells)):
        return True  # a dash stands for no unit
    own, usual = list(map(kind_of_cell, cells)), usual_kinds(below)
    if not set(own) <= {"label", "gap"}:
        return False
    labels = [place for place, kind in enumerate(own[: len(usual)]) if kind == "label"]
    words = [cells[place].strip() for place in labels if usual[place] not in ("label", "gap")]
    if len(words) != 1:
        return len(words) > 1
    is_unit = MEASURE.fullmatch(words[0]) is not None
    if len(labels) == 1:
        return is_unit or len(cells) > 2
    # The cells above text decide: in a row of data, a category would occur again below.
    columns = {place: [row[place] for _, row in below if len(row) > place] for place in labels}
    if any(cells[place] in column for place, column in columns.items()):
        return False
    categories = (column for place, column in columns.items() if usual[place] == "label")
    is_word = not any(map(str.isdigit, words[0]))
    return is_unit or (is_word and any(4 * len(set(column)) <= len(column) for column in categories))
