"""A column of categories or free text: its gaps, and the spellings that mean the same label."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Indices, Mask
from pyml._core.wording import listed
from pyml.table._cells.kinds import DASHES, GAP_MARKERS
from pyml.table._cells.labels import label_key, tidy
from pyml.table._columns.column import BLOCK, Column, in_blocks
from pyml.table._layout.body import MOST_RAGGED
from pyml.table._layout.footers import SUBTOTAL
from pyml.table._messages import Note, all_quoted, offer, on_lines, quoted

# Beside codes like these, NA is North America or Namibia.
_REGION = re.compile(r"(?!NO|OK)[A-Z]{2}|EMEA|APAC|LATAM")
_LONGEST_TOTAL = 80  # characters


def markers_among_labels(column: Column, is_marker: Mask, is_value: Mask) -> Mask:
    """Narrow the markers to those that mean a gap here: 'None' or 'unknown' may well be a label."""
    if not is_marker.any():
        return is_marker
    labels = set(column.select(is_value))
    markers = set(column.select(is_marker))
    gaps = {marker for marker in markers if marker.lower() in GAP_MARKERS and marker not in ("Nan", "Nat")}
    if "+" not in labels:
        gaps |= markers & DASHES
    if not any(map(_REGION.fullmatch, labels)):
        gaps |= markers & {"NA", "na"}
    if kept := sorted(markers - gaps):
        column.taken["not_missing"] = [*column.given.get("not_missing", []), *kept]
        column.offer(f"kept {all_quoted(kept)} as a label.", "Read it as missing", missing=kept)
    is_gap: Mask = is_marker & np.array([spelling in gaps for spelling in column.spellings])
    return is_gap


def read_labels(column: Column, is_value: Mask, kind: str | None) -> Work[tuple[Array, str]]:
    """Return the label of each spelling that is a value, and the kind: category or text."""
    cells = column.select(is_value)
    counts = yield from _rows_by_label(cells, column.counts[is_value])
    yield from _note_subtotals(column, counts)
    kind = kind or ("text" if _is_free_text(counts) else "category")
    if kind == "text":
        texts = yield from in_blocks(_composed, cells)
        return texts, kind
    tidied = yield from in_blocks(lambda block: _objects(list(map(tidy, block))), list(counts))
    label_of = dict(zip(counts, tidied.tolist(), strict=True))
    if changed := [cell for cell, label in label_of.items() if cell != label]:
        column.note(f"evened out the spaces or Unicode forms in {all_quoted(changed)}.")
    if column.given.get("merge_case", True):
        _merge_case(column, label_of, counts)
    return _objects([label_of[cell] or None for cell in cells]), kind


def _rows_by_label(cells: list[str], n_rows: Indices) -> Work[dict[str, int]]:
    counts: dict[str, int] = {}
    for start in range(0, len(cells), BLOCK):
        block = slice(start, start + BLOCK)
        for cell, count in zip(cells[block], n_rows[block].tolist(), strict=True):
            counts[cell] = counts.get(cell, 0) + count
        yield Step(0.0)
    return counts


def _composed(texts: Sequence[str]) -> Array:
    is_ascii = all(map(str.isascii, texts))
    return _objects(texts if is_ascii else [unicodedata.normalize("NFC", text) for text in texts])


def _objects(labels: Sequence[str | None]) -> Array:
    return np.fromiter(labels, object, len(labels))


def _is_free_text(counts: dict[str, int]) -> bool:
    """Tell whether labels rarely repeat, or are many and as long as sentences."""
    n_rows = sum(counts.values())
    if len(counts) > max(20, n_rows / 2):
        return True
    are_sentences = sum(label.count(" ") for label in counts) >= 4 * len(counts)
    return are_sentences and (len(counts) > 100 or len(counts) > max(1, 0.9 * n_rows))


def _merge_case(column: Column, label_of: dict[str, str], counts: dict[str, int]) -> None:
    """Give labels that differ only in case their most frequent spelling, or on a tie their first."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, label in label_of.items():
        spellings[label_key(label)][label] += counts[cell]
    merged = {
        label: group.most_common(1)[0][0] for group in spellings.values() if len(group) > 1 for label in group
    }
    label_of.update({cell: merged[label] for cell, label in label_of.items() if label in merged})
    if changes := [f"{quoted(old)} into {quoted(new)}" for old, new in merged.items() if old != new]:
        column.taken["merge_case"] = True
        sentence = f"merged labels that differ only in case: {listed(changes)}."
        column.offer(sentence, "Keep them apart", merge_case=False)


def _note_subtotals(column: Column, labels: dict[str, int]) -> Work[None]:
    """Point out rows labelled Total, or 'North Total' where North is another label."""

    def is_total(label: str) -> bool:
        found = SUBTOTAL.fullmatch(label)
        return found is not None and (found.lastindex is None or found[found.lastindex] in labels)

    short = [label for label in labels if len(label) <= _LONGEST_TOTAL]
    are_totals = yield from in_blocks(lambda block: np.fromiter(map(is_total, block), bool), short)
    if not (totals := list(compress(short, are_totals.tolist()))):
        return
    lines = column.lines_of(column.among(map(str.lower, totals)))
    sentence = f"Kept {on_lines(lines)} as data, though {column.name!r} says {all_quoted(totals)} there."
    # A link has room for only so many lines.
    fits = len(lines) <= MOST_RAGGED
    column.notes.append(
        offer(sentence, "Skip such totals", lines=lines, skip_lines=lines)
        if fits
        else Note(sentence, lines=lines)
    )
