"""What a column is good for: its task as a target, whether it is an id, how many words it has."""

import json
import re
from collections.abc import Sequence

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.columns import gaps_in, levels_of
from pyml._core.steps import Step, Work
from pyml._core.types import Array
from pyml.table import Table
from pyml.workbench.catalog.controls import Task
from pyml.workbench.common.errors import Cure
from pyml.workbench.common.link_settings import Settings

MOST_NUMBERED_CLASSES = 10
MAX_WORDS = 10_000
_FEWEST_IDS = 20
_DISTINCT_SHARE = 0.95
_MOST_ROWS_AN_ID = 3
_SHORT_TEXT = 40
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|guid|key|index|no|nr)\.?$|^(row|#|unnamed.*)$)|[a-z](Id|ID)$")


def known_values(table: Table, name: str) -> Array:
    values = table[name]
    known: Array = values[~is_missing(values)]
    return known


def distinct_count(values: Array) -> int:
    return len(set(values.tolist())) if values.dtype == object else len(np.unique(values))


def task_for_target(table: Table, name: str) -> Task | None:
    """Categories and a few repeated whole numbers are classes, other numbers amounts, and dates neither."""
    if table.kinds[name] != "number":
        return None if table.kinds[name] == "date" else "classification"
    values = known_values(table, name)
    count = distinct_count(values)
    are_classes = count <= MOST_NUMBERED_CLASSES and (count <= 2 or 2 * count <= len(values))
    return "classification" if are_classes and is_whole(values) else "regression"


def is_whole(values: Array) -> bool:
    return bool((values == np.round(values)).all())


def is_identifier(table: Table, name: str) -> bool:
    """Tell a column that is spelled like an id and is 95% distinct, where a repeated row counts once."""
    values = known_values(table, name)
    count = distinct_count(values)
    if len(values) > _MOST_ROWS_AN_ID * count or not _is_spelled_like_ids(table, name, count):
        return False
    return count >= _DISTINCT_SHARE * len(values) or count >= _DISTINCT_SHARE * (count + _reuses(table, name))


def _is_spelled_like_ids(table: Table, name: str, count: int) -> bool:
    """Tell short text, and integers that are consecutive or named like an id. `count` of them differ."""
    values = known_values(table, name)
    if count < _FEWEST_IDS or table.kinds[name] == "date":
        return False
    if table.kinds[name] != "number":
        return bool(np.mean([len(text) for text in values[:1000]]) <= _SHORT_TEXT)
    return is_whole(values) and bool(np.ptp(values) == count - 1 or _ID_NAME.search(name))


def _reuses(table: Table, name: str) -> int:
    """Count the rows that have an earlier row's value in this column, and yet are no copy of that row."""
    _, firsts, codes = np.unique(levels_of(table[name])[1], return_index=True, return_inverse=True)
    later = np.flatnonzero((firsts[codes] != np.arange(len(table))) & ~gaps_in(table[name]))
    differs = np.zeros(len(later), dtype=bool)
    for other in table:
        own, first = table[other][later], table[other][firsts[codes[later]]]
        unequal = (own != first) & ~(gaps_in(own) & gaps_in(first))
        # A row number differs even between copies.
        if not (unequal.all() and _numbers_the_rows(table, other)):
            differs |= unequal
        if differs.all():
            break
    return int(differs.sum())


def _numbers_the_rows(table: Table, name: str) -> bool:
    return distinct_count(table[name]) == len(table) and _is_spelled_like_ids(table, name, len(table))


def counting_words(texts: Array) -> Work[int]:
    """Return the size of a text column's vocabulary, up to the `MAX_WORDS` that a model can get."""
    from pyml.feature_extraction.text import CountVectorizer

    words_of, words = CountVectorizer()._analyzer(), set[str]()
    for start in range(0, len(texts), 500):
        words.update(words_of(" ".join(filter(None, texts[start : start + 500]))))
        if len(words) >= MAX_WORDS:
            return MAX_WORDS
        yield Step(start / len(texts))
    return len(words)


def leaving_out(settings: Settings, names: Sequence[str], label: str = "") -> Cure:
    """Return the button that unticks these columns."""
    dropped = [*settings.names("data.drop"), *names]
    kept = [name for name in settings.names("data.keep") if name not in names]
    changes = {"data.drop": names_setting(dropped), "data.keep": names_setting(kept)}
    return Cure(label or ("Leave it out" if len(names) == 1 else "Leave them out"), changes)


def names_setting(names: Sequence[str]) -> str | None:
    return json.dumps(names, ensure_ascii=False, separators=(",", ":")) if names else None
