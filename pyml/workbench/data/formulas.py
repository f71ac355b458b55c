"""The settings `data.derive` and `data.filter`: columns calculated by formulas, and the rows to model.

`pyml.formula` is imported only where a setting has a formula, so that the first picture never waits for it.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from pyml._core.columns import gaps_in
from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Indices
from pyml._core.wording import counted, listed
from pyml.table import Table
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.column_roles import names_setting
from pyml.workbench.data.table_cache import remembering

NO_FILTER = Cure("Remove the filter", {"data.filter": None})
_MOST_SUGGESTIONS = 1000


@dataclass(frozen=True)
class Derived:
    """`table` has the source's columns, and then one for each of `formulas` that has no fault."""

    table: Table
    formulas: Mapping[str, str]
    faults: Mapping[str, str]


def formulas_in(settings: Settings) -> dict[str, str]:
    if not settings.text("data.derive").strip():
        return {}
    from pyml.formula._columns import checked_formulas

    try:
        return checked_formulas(settings.structure("data.derive"))
    except ValueError as error:
        cure = Cure("Remove the new columns", {"data.derive": None})
        raise Refusal(f"data.derive cannot be read. {error}", cure) from None


def formulas_setting(formulas: Mapping[str, str]) -> str | None:
    return json.dumps(formulas, ensure_ascii=False, separators=(",", ":")) if formulas else None


def deriving(table: Table, formulas: Mapping[str, str]) -> Work[Derived]:
    """Add the columns whose formulas work. A fault in one still leaves a table in which to look for it."""
    if not formulas:
        return Derived(table, {}, {})
    return (yield from remembering(table, tuple(formulas.items()), lambda: _deriving(table, formulas)))


def _deriving(table: Table, formulas: Mapping[str, str]) -> Work[Derived]:
    from pyml.formula._columns import adding_column

    table, faults = table[table.columns], {}
    for index, (name, formula) in enumerate(formulas.items()):
        try:
            table = yield from as_part(adding_column(table, name, formula), index, len(formulas))
        except ValueError as error:
            faults[name] = str(error)
    return Derived(table, formulas, faults)


def check_formulas(derived: Derived, settings: Settings) -> None:
    for name, fault in derived.faults.items():
        raise Refusal(f"The new column {name!r} cannot be calculated. {fault}", removing(settings, name))


def filtering(table: Table, settings: Settings) -> Work[Indices]:
    """Return the rows that the filter keeps."""
    if not (condition := settings.text("data.filter")).strip():
        return np.arange(len(table))
    try:
        rows = yield from rows_meeting(table, condition)
    except ValueError as error:
        raise Refusal(f"The filter cannot be used. {error}", NO_FILTER) from None
    if not len(rows):
        reasons = "".join(f" {note}" for note in absent_labels(table, condition))
        raise Refusal(f"No row meets the filter “{condition}”.{reasons}", NO_FILTER)
    return rows


def rows_meeting(table: Table, condition: str) -> Work[Indices]:
    from pyml.formula._columns import finding_rows

    return remembering(table, ("filter", condition), lambda: finding_rows(table, condition))


def removing(settings: Settings, name: str) -> Cure:
    """Return the button that removes a new column, with the formulas and the settings that depend on it."""
    formulas, gone = formulas_in(settings), {name}
    for other, formula in formulas.items():
        if gone & _read_by(formula):
            gone.add(other)
    changes = {
        "data.derive": formulas_setting({key: own for key, own in formulas.items() if key not in gone})
    }
    for key in ("data.drop", "data.keep"):
        if gone.intersection(names := settings.names(key)):
            changes[key] = names_setting([own for own in names if own not in gone])
    if settings.text("data.target") in gone:
        changes |= dict.fromkeys(["data.target", "data.task", "goal.positive", "goal.metric"])
    if settings.text("split.column") in gone:
        changes |= dict.fromkeys(["split.by", "split.column"])
    losses = [own for own in formulas if own in gone]
    if gone & _read_by(settings.text("data.filter")):
        changes, losses = changes | dict(NO_FILTER.changes), [*losses, "the filter"]
    return Cure(f"Remove {listed(losses)}", changes)


def _read_by(formula: str) -> set[str]:
    from pyml.formula._syntax import FormulaError, columns_in

    try:
        return set(columns_in(formula))
    except FormulaError:
        return set()


def lineage(names: Iterable[str], formulas: Mapping[str, str]) -> set[str]:
    """Return these columns, and all those that they are calculated from."""
    if not formulas:
        return set(names)
    from pyml.formula._columns import needed_for

    return needed_for(names, formulas)


def noting_formulas(derived: Derived, settings: Settings, n_kept: int) -> Work[list[str]]:
    table, notes = derived.table, []
    if condition := settings.text("data.filter").strip():
        notes.append(f"The filter “{condition}” keeps {n_kept:,} of the {counted(len(table), 'row')}.")
        notes += absent_labels(table, condition)
    for index, (name, formula) in enumerate(derived.formulas.items()):
        notes += notes_on_column(table, name, formula)
        yield Step(index / len(derived.formulas))
    return notes


def notes_on_column(table: Table, name: str, formula: str) -> list[str]:
    """Say what the user may not expect of a new column, which `table` has."""
    return [*absent_labels(table, formula), *undefined_results(table, name, formula)]


def undefined_results(table: Table, name: str, formula: str) -> Iterator[str]:
    undefined = gaps_in(table[name])
    for source in _read_by(formula):
        undefined &= ~gaps_in(table[source])
    if count := int(undefined.sum()):
        yield (
            f"{name} is missing in {counted(count, 'row')} where its formula has no result, as for a "
            "division by zero or the logarithm of zero."
        )


def absent_labels(table: Table, formula: str) -> Iterator[str]:
    """Point out a comparison with a label that no row has, since a misspelled one is no error."""
    from pyml.formula._syntax import parse, spelled

    program = parse(formula)
    for index, test in enumerate(program):
        sides = program[index - test.count : index]
        names = [one.word for one in sides if one.form == "column" and table[one.word].dtype == object]
        if test.word not in ("=", "!=", "in") or len(names) != 1 or any(one.count for one in sides):
            continue
        known = set(table[names[0]].tolist()) - {None}
        for label in (one.word for one in sides if one.form == "text" and one.word not in known):
            by_folded = {own.casefold(): own for own in sorted(known)[:_MOST_SUGGESTIONS]}
            close = get_close_matches(label.casefold(), by_folded, n=1)
            advice = f" Did you mean {by_folded[close[0]]!r}?" if close else ""
            advice = advice if label else f" For empty cells, write missing({spelled(names[0])})."
            yield f"No row has {label!r} in {names[0]}.{advice}"
