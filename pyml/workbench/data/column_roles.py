"""What a column is good for: which task it sets as a target, and whether it merely names the rows."""

import re

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.types import Array
from pyml.table import Table
from pyml.workbench.catalog.controls import Task

MOST_NUMBERED_CLASSES = 10
_FEWEST_ROWS_FOR_IDS = 20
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
    """Tell short text that is 95% distinct, and distinct integers that are in a run or named like an id."""
    values = known_values(table, name)
    if len(values) < _FEWEST_ROWS_FOR_IDS or table.kinds[name] == "date":
        return False
    if table.kinds[name] != "number":
        is_short = np.mean([len(text) for text in values[:1000]]) <= _SHORT_TEXT
        return bool(is_short) and distinct_count(values) >= 0.95 * len(values)
    if not is_whole(values) or distinct_count(values) < len(values):
        return False
    return bool(np.ptp(values) == len(values) - 1 or _ID_NAME.search(name))
