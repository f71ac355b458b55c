"""Columns ranked by their association with the target or with each other, and their pictures."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.columns import levels_of
from pyml._core.steps import Step, Work, within
from pyml.table._table import no_such_column
from pyml.workbench.calls.explore.association import Coded, association
from pyml.workbench.calls.explore.groups import categories_of, is_ordered
from pyml.workbench.calls.explore.pictures import distribution, relation, shares
from pyml.workbench.calls.table_preview.calls import Page, page_of
from pyml.workbench.common.errors import Refusal
from pyml.workbench.data.dataset import Dataset, dataset_for
from pyml.workbench.data.table_cache import remembering
from pyml.workbench.results.picture_types import Panel

MOST_RANKED_ROWS = 20_000
MOST_PAIRED_COLUMNS = 40
RANKS_A_PAGE = 50
_MOST_RANKED_CELLS = 4_000_000
_MOST_LEVELS = 100


@dataclass(frozen=True)
class Association:
    """A column, its `kind`, and how strongly it goes with `other`. Ids and free text get no `measure`."""

    name: str
    kind: str
    other: str | None = None
    measure: str | None = None
    value: float | None = None


@dataclass(frozen=True)
class Ranking:
    """The strongest come first. `notes` say what was left out to keep it quick."""

    page: Page
    entries: list[Association]
    notes: list[str]


def rank_columns(settings: Mapping[str, str], search: str = "", page: int = 0) -> Work[Ranking]:
    """List the target, and then the other columns by their association with it."""
    data = yield from within(dataset_for(settings), 0, 0.3)
    if data.target is None:
        return _ranking([Association(*column) for column in data.table.kinds.items()], [], search, page)
    entries = yield from within(_ranking_against(data, data.target), 0.3, 1)
    return _ranking([Association(data.target, "target"), *entries], _sample_notes(data), search, page)


def rank_pairs(settings: Mapping[str, str], column: str = "", page: int = 0) -> Work[Ranking]:
    """Rank the pairs that `column` is in, or else all pairs of the columns other than the target."""
    data = yield from within(dataset_for(settings), 0, 0.2)
    coded = yield from within(_coding(data), 0.2, 0.5)
    notes = _sample_notes(data)
    if column in data.table.kinds:
        entries = yield from within(_ranking_against(data, column), 0.5, 1)
        return _ranking(entries, notes, "", page)
    names = [name for name in coded if name != data.target]
    if len(names) > MOST_PAIRED_COLUMNS:
        which = f"first {MOST_PAIRED_COLUMNS} columns"
        if data.target:
            names = [
                entry.name for entry in (yield from within(_ranking_against(data, data.target), 0.5, 0.6))
            ]
            which = f"{MOST_PAIRED_COLUMNS} columns most associated with {data.target}"
        notes.append(f"These are the pairs among the {which}. Choose a column to pair it with all others.")
    pairs = list(combinations(names[:MOST_PAIRED_COLUMNS], 2))
    measuring = remembering(data.table, (data.key, "pairs"), lambda: _measuring(data, pairs))
    return _ranking((yield from within(measuring, 0.6, 1)), notes, "", page)


def column_pictures(settings: Mapping[str, str], column: str) -> Work[list[Panel]]:
    """Return a column's distribution, and how the target changes with it."""
    data = yield from dataset_for(settings)
    _check_column(data, column)
    pictures = [Panel(f"Distribution of {column}", distribution(data, column))]
    yield Step(0.5)
    if data.target not in (None, column):
        against = shares if data.task == "classification" else relation
        pictures.append(Panel(f"{data.target} by {column}", against(data, column, str(data.target))))
    return pictures


def pair_pictures(settings: Mapping[str, str], column: str, other: str) -> Work[list[Panel]]:
    data = yield from dataset_for(settings)
    _check_column(data, column)
    _check_column(data, other)
    return [Panel(f"{column} and {other}", relation(data, column, other))]


def _check_column(data: Dataset, name: str) -> None:
    if name not in data.table.kinds:
        raise Refusal(f"{no_such_column(name, data.table.columns)} Choose one from the list.", prompt=True)


def _ranking(entries: list[Association], notes: list[str], search: str, page: int) -> Ranking:
    found = [entry for entry in entries if search.strip().casefold() in entry.name.casefold()]
    part = page_of(page, RANKS_A_PAGE, len(found))
    return Ranking(part, found[part.start : part.stop], notes)


def _ranking_against(data: Dataset, other: str) -> Work[list[Association]]:
    pairs = [(name, other) for name in data.table if name != other]
    return remembering(data.table, (data.key, "against", other), lambda: _measuring(data, pairs))


def _measuring(data: Dataset, pairs: list[tuple[str, str]]) -> Work[list[Association]]:
    coded = yield from within(_coding(data), 0, 0.5)
    entries = []
    for name, other in pairs:
        measured = (
            association(coded[name], coded[other]) if name in coded and other in coded else (None, None)
        )
        kind = "id" if name in data.identifiers else data.table.kinds[name]
        entries.append(Association(name, kind, other, *measured))
        yield Step(0.5 + len(entries) / len(pairs) / 2)
    return sorted(entries, key=lambda entry: 1 if entry.value is None else -round(abs(entry.value), 12))


def _coding(data: Dataset) -> Work[dict[str, Coded]]:
    """Return a sample of the rows of each column that can be measured."""

    def coding() -> Work[dict[str, Coded]]:
        rows = np.sort(np.random.default_rng(0).permutation(len(data.table))[: _sample_size(data)])
        coded = {}
        for index, (name, kind) in enumerate(data.table.kinds.items()):
            if name != data.target and (kind == "text" or name in data.identifiers):
                continue
            if is_ordered(data, name):
                values = data.table[name][rows]
                coded[name] = Coded(np.where(is_missing(values), -1, levels_of(values)[1]), True)
            else:
                coded[name] = Coded(categories_of(data, name, _MOST_LEVELS, rows).codes, False)
            yield Step(index / data.table.shape[1])
        return coded

    return remembering(data.table, (data.key, "codes"), coding)


def _sample_size(data: Dataset) -> int:
    return min(len(data.table), MOST_RANKED_ROWS, _MOST_RANKED_CELLS // data.table.shape[1])


def _sample_notes(data: Dataset) -> list[str]:
    size, total = _sample_size(data), len(data.table)
    return [f"Measured on a random sample of {size:,} of the {total:,} rows."] if size < total else []
