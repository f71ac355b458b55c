"""Which rows a model learns from, which it is tested on, and which have no label to learn from."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.types import Indices
from pyml.model_selection import train_test_split
from pyml.table._table import no_such_column
from pyml.workbench.catalog.data import SPLIT_METHOD
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.fitting.plan import Plan

_NO_ROWS: Indices = np.empty(0, dtype=np.intp)
# Self-training starts from five nearest neighbours, also on a table of a dozen rows.
_FEWEST_TO_GUESS_FROM = 5


@dataclass(frozen=True)
class Split:
    """Positions in the dataset's table. `unlabelled` rows have no target, or have it hidden."""

    train: Indices
    test: Indices
    unlabelled: Indices


def split_rows(plan: Plan) -> Split:
    """Hold out the test rows, and then hide the labels that `data.labelled` takes away."""
    data = plan.data
    if not len(data.table):
        raise Refusal("There are no points yet. Click or tap the picture to add some.", prompt=True)
    if plan.task == "unsupervised":
        return Split(np.arange(len(data.table)), _NO_ROWS, _NO_ROWS)
    labelled, unlabelled = np.flatnonzero(data.has_target), np.flatnonzero(~data.has_target)
    if not len(labelled):
        raise Refusal(
            f"No row has a value of {data.target!r}, so there is nothing to learn. Label some rows, "
            "or choose a model that needs no target.",
            prompt=data.is_made_up,
        )
    train, test = labelled, _NO_ROWS
    if share := test_share(plan, len(labelled)):
        shape = split_shape(plan, labelled)
        train, test = train_test_split(labelled, test_size=share, random_state=plan.seed, **shape)
    if kept := labels_kept(plan, train):
        classes = data.codes[train]
        train, hidden = train_test_split(train, train_size=kept, random_state=plan.seed, stratify=classes)
        unlabelled = np.concatenate([unlabelled, hidden])
    return Split(train, test, unlabelled)


def test_share(plan: Plan, n_labelled: int) -> float:
    """Return the share of rows to hold out: none, where that would leave nothing to train on."""
    share = plan.settings.number("split.test", at_least=0, at_most=0.99)
    return share if math.ceil(share * n_labelled) < n_labelled else 0


def labels_kept(plan: Plan, train: Indices) -> int | None:
    """Return how many training rows keep their label, one of each class at least, or None for all."""
    if plan.task != "classification":
        return None
    share = plan.settings.number("data.labelled", at_least=0, at_most=1)
    fewest = _FEWEST_TO_GUESS_FROM if plan.entry.takes_unlabelled else 1
    kept = max(round(share * len(train)), len(np.unique(plan.data.codes[train])), fewest)
    return kept if kept < len(train) else None


def split_shape(plan: Plan, rows: Indices) -> dict[str, Any]:
    """Return the argument of `train_test_split` (stratify, groups or times) that shapes a split of `rows`."""
    method = plan.settings.choice(SPLIT_METHOD.key, SPLIT_METHOD.values)
    if method == "random":
        return {"stratify": plan.data.codes[rows]} if plan.task == "classification" else {}
    table, name = plan.data.table, plan.settings.text("split.column")
    at_random = Cure("Split at random", {"split.by": None, "split.column": None})
    if not name:
        raise Refusal(f"Choose the column that holds each row's {method}.", at_random, prompt=True)
    if name not in table.kinds:
        raise Refusal(no_such_column(name, table.columns), at_random)
    if method == "time" and table.kinds[name] not in ("number", "date"):
        raise Refusal(f"A split by time needs dates or numbers, but {name!r} holds text.", at_random)
    values = table[name][rows]
    if gaps := int(is_missing(values).sum()):
        raise Refusal(f"{name!r} is empty in {gaps:,} rows, so they have no {method} to split by.", at_random)
    return {"groups" if method == "group" else "times": values}
