"""What calamine does not tell about a sheet: errors, formulas with no result, and hidden rows and columns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from pyml.table._messages import Note, all_quoted, offer, on_lines

Cells: TypeAlias = dict[int, list[int]]  # the lines, from 1, by column, from 0
_CALCULATE = "Open the workbook in a spreadsheet program and save it, to calculate them."


@dataclass
class SheetDetails:
    """`zero_formulas` has the columns whose formulas all show 0, in a workbook marked as not calculated."""

    errors: Cells = field(default_factory=lambda: defaultdict(list))
    empty_formulas: Cells = field(default_factory=lambda: defaultdict(list))
    zero_formulas: Cells = field(default_factory=lambda: defaultdict(list))
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)

    def notes_on_columns(self, names: Mapping[int, str], blanks_zeros: bool) -> Iterator[Note]:
        """Word the notes that name columns. `names` has the table's, by their column in the sheet."""

        def where(cells: Cells) -> tuple[str, list[int]]:
            lines = sorted({line for own in cells.values() for line in own})
            named = [names[column] for column in sorted(cells) if column in names]
            return (f"in {all_quoted(named)}, " if named else "") + f"on {on_lines(lines)}", lines

        if self.errors:
            place, lines = where(self.errors)
            yield Note(f"Left a gap for each spreadsheet error, {place}.", lines=lines)
        if self.empty_formulas:
            place, lines = where(self.empty_formulas)
            yield Note(f"Left a gap for each formula with no result, {place}. {_CALCULATE}", lines=lines)
        if self.zero_formulas and blanks_zeros:
            place, lines = where(self.zero_formulas)
            sentence = (
                f"Left a gap for each formula that was never calculated and shows 0, {place}. {_CALCULATE}"
            )
            yield offer(sentence, "Read them as 0", lines=lines, zero_formulas="zero")
        if hidden := [
            name for column, name in names.items() if any(column in own for own in self.hidden_columns)
        ]:
            yield Note(f"Read the columns that are hidden in the sheet too: {all_quoted(hidden)}.")
