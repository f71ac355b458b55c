"""A table with its roles settled: the target, the task, the columns to learn from and the rows in use."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyml._core.check_inputs import encode_labels, is_missing
from pyml._core.columns import levels_of
from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Array, Indices, Mask
from pyml.table import Table
from pyml.table._table import no_such_column
from pyml.workbench.catalog.controls import EVERY_TASK, Need, Task
from pyml.workbench.catalog.data import GENERATOR_CONTROLS, SHARED_CONTROLS, Source
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.column_roles import (
    counting_words,
    is_identifier,
    is_whole,
    known_values,
    task_for_target,
)
from pyml.workbench.data.formulas import (
    Derived,
    check_formulas,
    deriving,
    filtering,
    formulas_in,
    noting_formulas,
)
from pyml.workbench.data.load import CLASS_NAMES, loading, source_of

MAX_CLASSES = 100
_MANY_ROWS = 2000
_MANY_CELLS = 50_000
DATA_DEFAULTS = {control.key: control.default for control in (*GENERATOR_CONTROLS, *SHARED_CONTROLS)}


@dataclass(frozen=True)
class Dataset:
    """`table` holds the rows in use, which are the `rows` of `whole`. `left_out` gives columns a reason:
    "chosen" (by the user), "id", "empty" or "split" (it groups the rows).

    `identifiers` are the columns that look like ids, ticked or not. `word_counts` has the size of the
    vocabulary of each text column in use.

    The last columns of `whole` are calculated by `formulas`, and `rows_filtered` of its rows meet the filter.
    `formula_notes` say what the formulas and the filter did.
    """

    key: str
    source: Source
    whole: Table
    table: Table
    rows: Indices
    target: str | None
    task: Task
    left_out: Mapping[str, str]
    is_sample: bool
    identifiers: list[str]
    word_counts: Mapping[str, int]
    formulas: Mapping[str, str]
    rows_filtered: int
    formula_notes: list[str]

    @property
    def is_made_up(self) -> bool:
        return self.source.kind in ("generator", "drawn")

    @property
    def sample_label(self) -> str | None:
        """The sentence that goes with every result of a sample."""
        label = f"This uses a random sample of {len(self.table):,} of the {self.rows_filtered:,} rows."
        return label if self.is_sample else None

    @property
    def is_large(self) -> bool:
        """Whether fitting many times over would take long enough that the user should be asked first."""
        n_rows, n_columns = self.features.shape
        return n_rows > _MANY_ROWS or n_rows * n_columns > _MANY_CELLS

    @cached_property
    def features(self) -> Table:
        return self.table[[name for name in self.table if name != self.target and name not in self.left_out]]

    @cached_property
    def holds(self) -> tuple[Need, ...]:
        """What the features hold that only some controls apply to."""
        features, kinds = self.features, self.features.kinds
        numbers = (known_values(features, name) for name in features if kinds[name] == "number")
        is_binary = (len(own) > 0 and np.isin(own, (0, 1)).all() and np.ptp(own) > 0 for own in numbers)
        has_gaps = (
            is_missing(features[name]).any() for name in features if kinds[name] in ("number", "date")
        )
        found: dict[Need, bool] = {
            "categories": "category" in kinds.values() or any(is_binary),
            "missing": any(has_gaps),
        }
        return tuple(need for need, is_held in found.items() if is_held)

    @cached_property
    def has_target(self) -> Mask:
        return ~is_missing(self.table[self.target]) if self.target else np.zeros(len(self.table), dtype=bool)

    @cached_property
    def y(self) -> Array:
        """The target of each row. A missing one is NaN among amounts, and -1 or None among classes."""
        values = self.table[self.target] if self.target else np.full(len(self.table), np.nan)
        if self.task != "classification" or values.dtype == object:
            return values
        known = values[self.has_target]
        if is_whole(known) and ((known >= 0) & (known < 2**31)).all():
            return np.where(self.has_target, values, -1).astype(np.int64)
        return np.array([None if np.isnan(value) else f"{value:.15g}" for value in values], dtype=object)

    @cached_property
    def classes(self) -> Array:
        return self._encoded[0]

    @cached_property
    def codes(self) -> Indices:
        """Each row's position in `classes`, or -1."""
        codes = np.full(len(self.table), -1, dtype=np.intp)
        codes[self.has_target & (self.task == "classification")] = self._encoded[1]
        return codes

    @cached_property
    def class_names(self) -> list[str]:
        return [str(label) for label in self.classes.tolist()]

    @cached_property
    def class_tones(self) -> list[int]:
        """The tone of each class. A drawn class has that of its button, whichever others have points."""
        if self.source.kind == "drawn" and self.target == self.source.target:
            return [CLASS_NAMES.index(name) for name in self.class_names]
        return list(range(len(self.classes)))

    def codes_of(self, labels: Array) -> Indices:
        """Return the position in `classes` of each of these labels, such as a model's `classes_`."""
        positions = {label: code for code, label in enumerate(self.classes.tolist())}
        return np.array([positions[label] for label in labels.tolist()], dtype=np.intp)

    @cached_property
    def _encoded(self) -> tuple[Array, Indices]:
        if self.task != "classification" or not self.has_target.any():
            return np.empty(0, dtype=object), np.empty(0, dtype=np.intp)
        return encode_labels(self.y[self.has_target])


_datasets: Cache[Dataset] = Cache(2_000_000, lambda data: data.whole.shape[0] * data.whole.shape[1] + 250_000)


def dataset_for(given: Mapping[str, str]) -> Work[Dataset]:
    """Return the data that these settings describe, whatever the model."""
    source, settings = source_of(given), Settings(given, DATA_DEFAULTS)
    seeded = source.kind == "generator" or "data.sample" in given
    groups = ["data", "read", "seed"] if seeded else ["data", "read"]
    key = settings.fingerprint(only=groups) + json.dumps(_group_column(settings))
    return (yield from _datasets.get(key, lambda: _building(key, source, settings)))


def loading_with_formulas(given: Mapping[str, str]) -> Work[Derived]:
    """Return the whole table with those new columns that work, for calls that only show it."""
    settings = Settings(given, DATA_DEFAULTS)
    table = yield from loading(source_of(given), settings)
    try:
        formulas = formulas_in(settings)
    except Refusal:
        formulas = {}  # The fit reports it.
    return (yield from deriving(table, formulas))


def target_and_task(source: Source, table: Table, settings: Settings) -> tuple[str | None, Task]:
    is_curve = source.kind == "drawn" and "class" not in table.kinds
    target = settings.text("data.target", "y" if is_curve else source.target)
    if not target:
        return None, "unsupervised"
    if target not in table.kinds:
        raise Refusal(no_such_column(target, table.columns), Cure("Choose again", {"data.target": None}))
    natural = task_for_target(table, target)
    if natural is None:
        raise ValueError(f"{target!r} holds dates, which cannot be a target. Choose another column.")
    if "data.task" not in settings:
        return target, source.task if target == source.target else natural
    task = EVERY_TASK[EVERY_TASK.index(settings.choice("data.task", EVERY_TASK))]
    if task == "regression" and table.kinds[target] != "number":
        raise Refusal(
            f"Regression needs numbers, but {target!r} holds text.", Cure("Classify it", {"data.task": None})
        )
    return (None if task == "unsupervised" else target), task


def _building(key: str, source: Source, settings: Settings) -> Work[Dataset]:
    derived = yield from deriving((yield from loading(source, settings)), formulas_in(settings))
    check_formulas(derived, settings)
    whole = derived.table
    target, task = target_and_task(source, whole, settings)
    identifiers = (yield from _finding_identifiers(whole, target)) if source.kind == "file" else []
    left_out = yield from _choosing_columns(source, whole, target, identifiers, settings)
    rows = yield from filtering(whole, settings)
    by_formulas = derived.formulas, len(rows), (yield from noting_formulas(derived, settings, len(rows)))
    if settings.text("data.duplicates") and settings.choice("data.duplicates", ("keep", "drop")) == "drop":
        kept = whole if len(rows) == len(whole) else whole.take(rows)
        rows = rows[(yield from finding_distinct_rows(kept, identifiers))]
    size = (
        len(rows)
        if settings.text("data.sample", "all") == "all"
        else settings.count("data.sample", at_least=1)
    )
    if is_sample := size < len(rows):
        rows = np.sort(np.random.default_rng(settings.count("seed")).permutation(rows)[:size])
    table = whole if len(rows) == len(whole) else whole.take(rows)
    texts = [name for name, kind in table.kinds.items() if kind == "text" and name not in (*left_out, target)]
    word_counts = {}
    for index, name in enumerate(texts):
        word_counts[name] = yield from as_part(counting_words(table[name]), index, len(texts))
    data = Dataset(
        key,
        source,
        whole,
        table,
        rows,
        target,
        task,
        left_out,
        is_sample,
        identifiers,
        word_counts,
        *by_formulas,
    )
    if len(data.classes) > MAX_CLASSES:
        amounts = [Cure("Predict it as a number", {"data.task": "regression"})]
        raise Refusal(
            f"{target!r} has {len(data.classes):,} different values, and a classifier here takes at most "
            f"{MAX_CLASSES}. Choose another target.",
            *(amounts if whole.kinds[str(target)] == "number" else []),
        )
    return data


def finding_distinct_rows(table: Table, identifiers: list[str]) -> Work[Indices]:
    """Return the first of each set of equal rows. Whether two rows are equal does not depend on the ticks."""
    keys, names = np.zeros(len(table), dtype=np.intp), compared_columns(table, identifiers)
    for index, name in enumerate(names):
        keys = refined_keys(keys, table[name])
        yield Step((index + 1) / len(names))
        if keys.max(initial=0) == len(table) - 1:
            break
    return np.sort(np.unique(keys, return_index=True)[1])


def compared_columns(table: Table, identifiers: list[str]) -> list[str]:
    """A row that was entered twice may have two ids. But one other column is too little to compare by."""
    others = [name for name in table if name not in identifiers]
    return others if len(others) > 1 else table.columns


def refined_keys(keys: Indices, column: Array) -> Indices:
    """Tell apart those rows of one key that differ in this column."""
    levels, codes = levels_of(column)
    return np.unique(keys.astype(np.int64) * len(levels) + codes, return_inverse=True)[1].astype(np.intp)


def _finding_identifiers(table: Table, target: str | None) -> Work[list[str]]:
    found = []
    for index, name in enumerate(table):
        if name != target and is_identifier(table, name):
            found.append(name)
        yield Step((index + 1) / table.shape[1])
    return found


def _choosing_columns(
    source: Source, table: Table, target: str | None, identifiers: list[str], settings: Settings
) -> Work[dict[str, str]]:
    dropped, kept = set(settings.names("data.drop")), set(settings.names("data.keep"))
    for key, names in {"data.drop": dropped, "data.keep": kept}.items():
        for name in sorted(names.difference(table.columns)):
            raise Refusal(no_such_column(name, table.columns), Cure("Reset the columns", {key: None}))
    reasons = {}
    others = [name for name in table if name != target]
    for index, name in enumerate(others):
        if name in dropped or (name in source.unused and name not in kept):
            reasons[name] = "chosen"
        elif name == _group_column(settings) and name not in kept:
            reasons[name] = "split"
        elif source.kind == "file" and not len(known_values(table, name)):
            reasons[name] = "empty"
        elif name in identifiers and name not in kept:
            reasons[name] = "id"
        yield Step((index + 1) / len(others))
    if len(reasons) == len(others):
        return {name: reason for name, reason in reasons.items() if reason != "id"}
    return reasons


def _group_column(settings: Settings) -> str | None:
    return settings.text("split.column") if settings.text("split.by") == "group" else None
