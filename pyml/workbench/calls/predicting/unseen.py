"""Notes on categories that a model has never seen, which say what it did with them."""

from typing import Any

from pyml._core.wording import counted, listed
from pyml.preprocessing import LevelAveragingPipeline, OneHotEncoder
from pyml.table import Table
from pyml.workbench.calls.predicting.saved import first_readers
from pyml.workbench.calls.predicting.schema import Schema
from pyml.workbench.fitting.final_model import bare


def notes_on_unseen(table: Table, schema: Schema, model: Any) -> list[str]:
    """`table` has the model's columns, in the model's order."""
    notes = []
    for name, known in schema.labels.items():
        if name not in table.kinds:  # Only a formula reads it.
            continue
        present = set(table[name])
        levels, treatment = _treatment(bare(model), table.columns, name)
        unseen = [repr(label[:40]) for label in sorted(present - {None, *known})]
        if None in present and levels is not None and None not in levels:
            unseen.insert(0, "an empty cell")
        if unseen:
            notes.append(f"Column {name!r}: the model has never seen {listed(unseen)}. {treatment}")
    return notes


def _treatment(model: Any, names: list[str], name: str) -> tuple[list[Any] | None, str]:
    """Return the levels that the model knows of a column, if it tells, and what it does with others."""
    if isinstance(model, LevelAveragingPipeline) and (position := names.index(name)) in model.levels_:
        levels = model.levels_[position].tolist()
        known = counted(len(levels), "known category", "known categories")
        weights = "each weighted by its share of the training rows"
        return levels, f"For those rows it averages its answers for the {known}, {weights}."
    for step, own, is_imputed in first_readers(model, names):
        if isinstance(step, OneHotEncoder) and name in own:
            index = own.index(name)
            return None if is_imputed else step.categories_[index].tolist(), _by_encoder(step, index)
    return None, "It has to guess for those rows."


def _by_encoder(encoder: OneHotEncoder, index: int) -> str:
    if encoder.infrequent_categories_[index] is not None and encoder.handle_unknown != "ignore":
        return "Those rows get its answer for the rare categories, which it has pooled."
    if encoder.drop_idx_ is None or (dropped := encoder.drop_idx_[index]) is None:
        return "Those rows count as having none of the known categories."
    return (
        f"Those rows get the answer for {encoder.categories_[index][dropped]!r}. "
        "A model from this release of pyml fit would average over the categories."
    )
