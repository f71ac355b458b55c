"""The formulas in the settings, and the trial of one while it is typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.formula import FormulaError
from pyml.formula._columns import adding_column, checked_formulas
from pyml.formula._operations import FUNCTIONS
from pyml.formula._syntax import spelled
from pyml.workbench.calls.table_preview.profile import profiling
from pyml.workbench.common.errors import Cure
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import percent
from pyml.workbench.data.dataset import loading_with_formulas
from pyml.workbench.data.formulas import (
    absent_labels,
    deriving,
    formulas_setting,
    notes_on_column,
    removing,
    rows_meeting,
)
from pyml.workbench.results.picture_types import Changes


@dataclass(frozen=True)
class NewColumn:
    name: str
    formula: str
    is_faulty: bool
    removal: Cure


@dataclass(frozen=True)
class Formulas:
    """`spellings` are the names of all the columns, as a formula needs them."""

    columns: list[NewColumn]
    spellings: list[str]
    functions: list[str]


@dataclass(frozen=True)
class FormulaTrial:
    """What a formula gives, with the `changes` that adopt it; or what is wrong, and at what `place`."""

    message: str
    notes: list[str] = field(default_factory=list)
    changes: Changes | None = None
    place: tuple[int, int] | None = None


def list_formulas(settings: Mapping[str, str]) -> Work[Formulas]:
    derived = yield from loading_with_formulas(settings)
    columns = [
        NewColumn(name, formula, name in derived.faults, removing(Settings(settings), name))
        for name, formula in derived.formulas.items()
    ]
    return Formulas(columns, list(map(spelled, derived.table)), list(FUNCTIONS))


def try_filter(settings: Mapping[str, str], formula: str) -> Work[FormulaTrial]:
    table = (yield from loading_with_formulas(settings)).table
    try:
        kept = len((yield from rows_meeting(table, formula)))
    except FormulaError as error:
        return FormulaTrial(error.problem, place=(error.start, error.stop))
    notes = list(absent_labels(table, formula))
    if not kept:
        return FormulaTrial("No row meets this condition.", notes)
    message = f"Keeps {kept:,} of {counted(len(table), 'row')} ({percent(kept / len(table))})."
    return FormulaTrial(message, notes, {"data.filter": formula.strip()})


def try_column(settings: Mapping[str, str], name: str, formula: str, is_new: bool) -> Work[FormulaTrial]:
    """A column without a name is called by its formula."""
    derived = yield from loading_with_formulas(settings)
    name = name.strip() or formula.strip() if is_new else name
    if is_new and name in (*derived.table, *derived.formulas):
        return FormulaTrial(f"There is already a column {name!r}. Give this one another name.")
    formulas = checked_formulas({**derived.formulas, name: formula.strip()})
    later = list(formulas)[list(formulas).index(name) :]
    earlier = derived.table.drop(
        own for own in later if own in derived.formulas and own not in derived.faults
    )
    try:
        table = yield from adding_column(earlier, name, formula)
    except FormulaError as error:
        return FormulaTrial(error.problem, place=(error.start, error.stop))
    for other, fault in (
        yield from deriving(table, {own: formulas[own] for own in later[1:]})
    ).faults.items():
        if other not in derived.faults:
            return FormulaTrial(f"Then the column {other!r} could not be calculated. {fault}")
    profile = yield from profiling(table[name], table.kinds[name])
    facts = [profile.extent, profile.middle, f"{profile.gaps:,} missing" if profile.gaps else ""]
    message = f"{table.kinds[name].capitalize()}: {', '.join(filter(None, facts))}."
    changes = {"data.derive": formulas_setting(formulas), "view.column": name, "view.other": None}
    return FormulaTrial(message, notes_on_column(table, name, formula), changes)
