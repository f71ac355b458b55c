"""Test rows that the model has already seen, because the table repeats them."""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Indices
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.data.dataset import finding_distinct_rows, refined_keys
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split

FEWEST_TWINS = 5
EXCESS_SHARE = 0.05


def duplicates(plan: Plan, split: Split) -> Work[list[Notice]]:
    """Count twins. Few columns of few values repeat by chance; shuffling each column shows how often."""
    table, random = plan.data.features, np.random.default_rng(0)
    rows = np.concatenate([split.train, split.test])
    keys = shuffled_keys = np.zeros(len(rows), dtype=np.intp)
    twins = 0
    for index, name in enumerate(table):
        column = table[name][rows]
        keys = refined_keys(keys, column)
        if (twins := _count_twins(keys, len(split.train))) < FEWEST_TWINS:
            return []
        yield Step(index / table.shape[1])
        shuffled_keys = refined_keys(shuffled_keys, random.permutation(column))
        yield Step((index + 0.5) / table.shape[1])
    by_chance = _count_twins(shuffled_keys, len(split.train))
    if table.shape[1] == 1 or twins - by_chance < EXCESS_SHARE * len(split.test):
        return []
    message = (
        f"{twins:,} of the {len(split.test):,} test rows also occur in the training set, where chance "
        f"explains {by_chance:,}. A model can predict those from memory, so the score may be too high."
    )
    # Rows that differ in a column that is left out are twins to the model, but are not repeated rows.
    distinct = yield from finding_distinct_rows(plan.data.table, plan.data.identifiers)
    has_repeats = len(distinct) < len(table)
    cures = (Cure("Drop repeated rows", {"data.duplicates": "drop"}),) if has_repeats else ()
    return [Notice("duplicates", message, (), cures)]


def _count_twins(keys: Indices, n_train: int) -> int:
    return int(np.isin(keys[n_train:], keys[:n_train]).sum())
